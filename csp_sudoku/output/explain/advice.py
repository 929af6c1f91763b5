"""Choose what to tell a setter: the likeliest repairs, and the redundant clues worth naming."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from csp_sudoku.layout import Layout, Rule
from csp_sudoku.results import RuleRepair
from csp_sudoku.rules.kinds import KINDS, USERS_KINDS
from csp_sudoku.rules.python_constraint import with_known_kind

# Of one kind, up to 3 redundant clues are named; or up to 12, if as many others are needed.
_ALWAYS_NAMED, _MOST_NAMED = 3, 12


class CluesOfKind(NamedTuple):
    """A puzzle's clues of one kind: those that could go, and those that are needed."""

    redundant: list[Rule]
    needed: list[Rule]


def by_likelihood(repairs: Iterable[RuleRepair]) -> list[RuleRepair]:
    """Sort repairs, the likeliest first.

    The order is: reverse a clue or swap its colour, change its number, cut its line, remove it.
    """
    return sorted(repairs, key=lambda each: (not each.change, not each.totals, not each.steps))


def sort_redundant(names: Sequence[str], layout: Layout) -> tuple[list[Rule], list[CluesOfKind]]:
    """Return the redundant rules to name one by one, and the kinds to summarise instead.

    `names` are those of all the redundant rules. A kind is summarised if so many of its clues could
    go that a list of them would not help.
    """
    redundant = set(names)
    by_noun: dict[str, CluesOfKind] = {}
    for rule in map(with_known_kind, layout.rules):
        noun = rule.name if rule.kind in USERS_KINDS else KINDS[rule.kind].noun
        alike = by_noun.setdefault(noun, CluesOfKind([], []))
        (alike.redundant if rule.name in redundant else alike.needed).append(rule)
    named, summed_up = [], []
    for alike in by_noun.values():
        count = len(alike.redundant)
        if count > _MOST_NAMED or count > max(_ALWAYS_NAMED, len(alike.needed)):
            summed_up.append(alike)
        else:
            named += alike.redundant
    return named, summed_up
