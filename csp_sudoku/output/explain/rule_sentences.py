"""Put variant rules into a setter's words, for sentences on redundant clues and on repairs.

A *rule* is one clue, such as a cage, and its `kind` is a key of the table `KINDS`. A clue
"could go" if it is redundant. A *repair* is a change to one clue that makes the puzzle solvable.
"""

from collections.abc import Iterator, Sequence

from csp_sudoku.layout import Layout, Rule
from csp_sudoku.results import RuleRepair
from csp_sudoku.rules.kinds import AREA, EDGE, KINDS, LINE, NOWHERE, REVERSE, USERS_KINDS
from csp_sudoku.rules.python_constraint import with_known_kind
from csp_sudoku.wording import either, plural, printable

from .advice import CluesOfKind, by_likelihood, sort_redundant

_MOST_EXCEPTIONS = 6  # needed clues that are named, among many that could go


def rules_by_name(layout: Layout) -> dict[str, Rule]:
    """Return a layout's rules by name.

    A user's own constraint that is a plain sum gets the kind "sum", so that it has a total to show.
    """
    return {rule.name: with_known_kind(rule) for rule in layout.rules}


def value_text(rule: Rule, value: object = None) -> str:
    """Return the text that a rule's clue shows, such as a cage's "12"; or "" if it shows none.

    If `value` is given, it is written in place of the rule's own.
    """
    kind, value = KINDS[rule.kind], rule.value if value is None else value
    if value is None:
        return ""
    if kind.text:
        return kind.text(value)
    return str(value) if kind.values or kind.takes_value else ""


def rule_words(rule: Rule) -> str:
    """Return the words for a rule, such as "the cage at r1c1"."""
    kind = KINDS[rule.kind]
    if not rule.at:
        return printable(rule.name) if rule.kind in USERS_KINDS else f"the rule '{kind.noun}'"
    return f"the {kind.noun} {_where(rule)}"


def _where(rule: Rule) -> str:
    """Return the words for a rule's place, such as "at r1c1" or "from r1c1 to r1c3"."""
    shape = KINDS[rule.kind].shape
    if shape == EDGE:
        return f"between {' and '.join(rule.cells)}"
    return f"from {rule.at} to {rule.cells[-1]}" if shape == LINE else f"at {rule.at}"


def rule_words_with_value(rule: Rule) -> str:
    """Return the words for a rule with any value, such as "the cage at r1c1 (12)"."""
    return f"{rule_words(rule)} ({value})" if (value := value_text(rule)) else rule_words(rule)


def _loses_only_its_total(rule: Rule) -> bool:
    """Whether removing this clue means erasing only its total, as a cage keeps its outline."""
    kind = KINDS[rule.kind]
    return bool(kind.values) and kind.shape in (AREA, NOWHERE) and rule.value is not None


def removed_part_words(rule: Rule) -> str:
    """Return the words for what is removed of a rule: all of it, or a cage's total."""
    return (
        f"the total of {rule_words_with_value(rule)}"
        if _loses_only_its_total(rule)
        else rule_words_with_value(rule)
    )


def redundancy_sentences(names: Sequence[str], layout: Layout) -> Iterator[str]:
    """Say which clues could go: once for a kind that has many such, and then the others by name."""
    named, summed_up = sort_redundant(names, layout)
    yield from map(_kind_sentence, summed_up)
    if named:
        count = plural(len(named), "other clue" if summed_up else "clue")
        yield f"{count} could go{', each on its own' if named[1:] else ''}:"
        yield from (f"  {removed_part_words(rule)}" for rule in named)


def _kind_sentence(clues_of_kind: CluesOfKind) -> str:
    """Return a sentence such as "any one of the 12 white dots could go".

    If a few clues of the kind are needed, it names them as exceptions.
    """
    redundant, needed = clues_of_kind
    noun, of, rest = KINDS[redundant[0].kind].noun.partition(" of ")
    clues = f"the {plural(len(redundant) + len(needed), noun)}{of}{rest}"
    clues = f"any one of {len(redundant)} of {clues}" if needed else f"any one of {clues}"
    sentence = f"{'the total of ' if _loses_only_its_total(redundant[0]) else ''}{clues} could go"
    if 0 < len(needed) <= _MOST_EXCEPTIONS:
        return f"{sentence}, but not that {either([_where(rule) for rule in needed])}"
    return f"{sentence} (--json lists them)" if needed else sentence


def change_words(rule: Rule, change: str) -> str:
    """Return the words after "should be" for a `RuleRepair.change`: "reversed", "a white dot"."""
    slip = KINDS[rule.kind].slip
    changed = slip.undo(rule) if slip else None
    return "reversed" if change == REVERSE or not changed else f"a {KINDS[changed.kind].noun}"


def repair_sentences(repairs: Sequence[RuleRepair], layout: Layout) -> Iterator[str]:
    """Yield a sentence for each repair, the likeliest first."""
    rules = rules_by_name(layout)
    for repair in by_likelihood(repairs):
        rule = rules[repair.rule]
        if repair.change:
            yield f"repair: {rule_words(rule)} should be {change_words(rule, repair.change)}"
        elif repair.totals:
            values = either([value_text(rule, total) for total in repair.totals])
            old = f", not {value_text(rule)}" if value_text(rule) else ""
            yield f"repair: {rule_words(rule)} should {KINDS[rule.kind].verb} {values}{old}"
        elif repair.steps:
            steps = either([f"from {one} to {other}" for one, other in repair.steps])
            change = f"drop the step {steps} of {rule_words_with_value(rule)}"
            yield f"repair: {change}, and the puzzle can be solved"
        else:
            verb = "change or remove" if KINDS[rule.kind].shape == EDGE else "remove"
            yield f"repair: {verb} {removed_part_words(rule)}, and the puzzle can be solved"
