"""Expand a layout's rules into the constraints that they stand for.

A *rule* is one clue, such as a thermometer. Its *constraints* are relations, each with its cells,
such as one "less than" for each step of the thermometer.
"""

from collections.abc import Iterable
from itertools import chain

from csp_sudoku.errors import PuzzleError
from csp_sudoku.layout import Constrained, Layout, Rule

MAX_CONSTRAINTS = 20_000


def constraints_by_rule(layout: Layout) -> list[list[Constrained]]:
    """Return a list of constraints for each rule. They are made once, and kept in the layout."""
    if not layout.rules:
        return []
    if "constraints" not in layout.derived:
        from .kinds import KINDS  # imported late, so that a classic puzzle starts up quickly

        by_rule, left = [], MAX_CONSTRAINTS
        for rule in layout.rules:
            try:
                by_rule.append(list(KINDS[rule.kind].constraints(rule, layout)))
            except PuzzleError as error:
                raise PuzzleError(f"{rule.name}: {error.cause}") from None
            if (left := left - len(by_rule[-1])) < 0:
                raise PuzzleError(
                    f"these rules are past the limit of {MAX_CONSTRAINTS} constraints"
                )
        layout.derived["constraints"] = by_rule
    return layout.derived["constraints"]  # type: ignore[no-any-return]


def constraints_of(layout: Layout) -> list[Constrained]:
    """Return the constraints of all a layout's rules, each with its cells."""
    return list(chain.from_iterable(constraints_by_rule(layout)))


def with_more_rules(layout: Layout, rules: Iterable[Rule], prose: str | None = None) -> Layout:
    """Return the layout with these rules added, each under a name that no other has.

    `prose` names the field, if any, in which the puzzle has rules in words. Raise `PuzzleError` if
    a rule cannot be applied, or the rules are past the limit.
    """
    named = {rule.name: rule for rule in layout.rules}
    for rule in rules:
        name = rule.name or (f"{rule.kind} at {rule.at}" if rule.at else rule.kind)
        if name in named:
            name = stem = f"{name} to {rule.cells[-1]}" if rule.cells[1:] else name
            name = f"{stem} ({len(named) + 1})" if stem in named else stem
        named[name] = Rule(rule.kind, rule.cells, rule.value, rule.at, name)
    layout = layout.with_rules(named.values(), prose)
    constraints_by_rule(layout)  # so that a bad rule raises now
    return layout
