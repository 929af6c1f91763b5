"""A rule as a setter would speak of it: its kind, its place and its value."""

from collections.abc import Iterator, Sequence

from ..layout import Layout, Rule
from ..results import RuleRepair
from ..rules.kinds import AREA, EDGE, KINDS, LINE, NOWHERE, USERS_KINDS
from ..rules.library import as_known
from ..wording import either, printable

_NUMERALS = {5: "V", 10: "X"}


def rules_by_name(layout: Layout) -> dict[str, Rule]:
    return {rule.name: as_known(rule) for rule in layout.rules}


def shown(rule: Rule, value: object = None) -> str:
    """The value as the clue shows it, or another in its place. Nothing, if it shows none."""
    kind, value = KINDS[rule.kind], rule.value if value is None else value
    if value is None:
        return ""
    if "numeral" in kind.look:
        return _NUMERALS.get(value, "") if isinstance(value, int) else ""
    if isinstance(value, tuple) and "digits" in kind.look:
        return " ".join("".join(map(str, x)) if isinstance(x, tuple) else str(x) for x in value)
    return str(value) if kind.values or kind.takes_value or "number" in kind.look else ""


def placed(rule: Rule) -> str:
    kind = KINDS[rule.kind]
    if not rule.at:
        return printable(rule.name) if rule.kind in USERS_KINDS else f"the rule '{kind.noun}'"
    if kind.shape == EDGE:
        return f"the {kind.noun} between {' and '.join(rule.cells)}"
    place = f"from {rule.at} to {rule.cells[-1]}" if kind.shape == LINE else f"at {rule.at}"
    return f"the {kind.noun} {place}"


def with_value(rule: Rule) -> str:
    return f"{placed(rule)} ({value})" if (value := shown(rule)) else placed(rule)


def what_goes(rule: Rule) -> str:
    """From a cage, or a sum of the user's, only the total goes."""
    kind = KINDS[rule.kind]
    has_total = kind.values and kind.shape in (AREA, NOWHERE) and rule.value is not None
    return f"the total of {with_value(rule)}" if has_total else with_value(rule)


def repair_sentences(repairs: Sequence[RuleRepair], layout: Layout) -> Iterator[str]:
    """A repair that gives one solution is the likeliest typo."""
    rules = rules_by_name(layout)
    for repair in sorted(repairs, key=lambda each: (not each.totals, not each.steps)):
        rule = rules[repair.rule]
        if repair.totals:
            values = either([shown(rule, total) for total in repair.totals])
            old = f", not {shown(rule)}" if shown(rule) else ""
            yield f"repair: {placed(rule)} should {KINDS[rule.kind].verb} {values}{old}"
        elif repair.steps:
            steps = either([f"from {one} to {other}" for one, other in repair.steps])
            change = f"drop the step {steps} of {with_value(rule)}"
            yield f"repair: {change}, and the puzzle can be solved"
        else:
            verb = "change or remove" if KINDS[rule.kind].shape == EDGE else "remove"
            yield f"repair: {verb} {what_goes(rule)}, and the puzzle can be solved"
