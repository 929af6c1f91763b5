"""Which rule to change in a puzzle with no solution, and which could go from a unique one.

A *rule* is one variant clue, such as a cage. To remove a rule that shows a number is to erase only
the number. A *mark* is a rule whose absence is a clue too: a dot under a negative constraint, or a
minimum or maximum cell, which exempts its neighbours of the same kind.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, pairwise

from csp_sudoku.layout import Constrained, NegativeConstraint, Rule
from csp_sudoku.results import RuleRepair
from csp_sudoku.rules.expand import constraints_by_rule, constraints_of
from csp_sudoku.rules.kinds import KINDS
from csp_sudoku.rules.python_constraint import with_known_kind

from .what_if import SOLVABLE, UNIQUE, WhatIf


def rule_repairs(what_if: WhatIf) -> tuple[RuleRepair, ...]:
    """Return a repair for each rule whose removal makes an unsolvable puzzle solvable."""
    rules = _Rules(what_if)
    is_solvable = rules.question(SOLVABLE)
    marks = {at for at in rules.marks() if not KINDS[rules.each[at].kind].values}
    found = [at for at in marks if is_solvable(rules.without_mark(at))]
    found += rules.whose_removal_matters(is_solvable, marks)
    return tuple(map(rules.repair, sorted(found)))


def redundant_rules(what_if: WhatIf) -> tuple[str, ...]:
    """Return the name of each rule without which the puzzle's solution is still the only one."""
    rules = _Rules(what_if)
    is_unique, marks = rules.question(UNIQUE), rules.marks()
    needed = set()
    # Removing a mark adds constraints, so the one solution that is left may be a different one.
    # It is the same only if it also meets the original constraints.
    for at in marks:
        without = rules.without_mark(at)
        if not (
            is_unique(without) and is_unique([*without, *constraints_of(what_if.puzzle.layout)])
        ):
            needed.add(at)
    needed.update(
        rules.whose_removal_matters(lambda constraints: not is_unique(constraints), marks)
    )
    return tuple(rule.name for at, rule in enumerate(rules.each) if at not in needed)


Question = Callable[[Sequence[Constrained]], bool]


class _Rules:
    """A puzzle's rules, by their indexes, and the constraints that are left if some are changed."""

    def __init__(self, what_if: WhatIf) -> None:
        self._what_if, self._layout = what_if, what_if.puzzle.layout
        self.each = list(map(with_known_kind, self._layout.rules))
        self._by_rule = constraints_by_rule(self._layout)

    def question(self, limit: int) -> Question:
        """Return a test of whether the puzzle is SOLVABLE, or UNIQUE, under other constraints."""
        return lambda constraints: self._what_if.has_one_under(constraints, limit)

    def whose_removal_matters(self, is_changed: Question, left_out: set[int]) -> Iterator[int]:
        """Yield each rule whose removal makes `is_changed` true, by its index.

        The search bisects: if removing a whole group changes nothing, no one rule in it does. The
        rules in `left_out` are not tried.
        """
        pending = [[at for at in range(len(self.each)) if at not in left_out]]
        while pending:
            part = pending.pop()
            if part and is_changed(
                self._constraints_with({at: self._remainder(at) for at in part})
            ):
                half = len(part) // 2
                pending += [part[half:], part[:half]] if half else []
                yield from [] if half else part

    def marks(self) -> set[int]:
        """Return the indexes of the marks: the rules whose removal makes another one stricter."""
        bans = [
            rule.value.marks for rule in self.each if isinstance(rule.value, NegativeConstraint)
        ]
        lifting = frozenset().union(*bans)
        places = {  # a rule starts with its kind, cells and value
            at: rule[:3] if KINDS[rule.kind].exempts_same_kind else rule[:2]
            for at, rule in enumerate(self.each)
            if rule[:2] in lifting or KINDS[rule.kind].exempts_same_kind
        }
        copies = Counter(places.values())  # removing one of two copies makes nothing stricter
        return {at for at, place in places.items() if copies[place] == 1}

    def without_mark(self, index: int) -> list[Constrained]:
        """Return the puzzle's constraints as they would be if this rule had never been there."""
        rules = self._layout.rules
        return constraints_of(self._layout.with_rules(rules[:index] + rules[index + 1 :]))

    def repair(self, index: int) -> RuleRepair:
        """Return the ways to mend one rule: another number, a cut in its line, or undoing a slip.

        A slip is a usual mistake of entry, such as a thermometer drawn from the wrong end.
        """
        rule, kind = self.each[index], KINDS[self.each[index].kind]
        is_unique, is_solvable = self.question(UNIQUE), self.question(SOLVABLE)
        values = kind.values(rule, self._layout.size) if kind.values else ()
        totals = [
            x
            for x in values
            if is_unique(self._constraints_with({index: [rule._replace(value=x)]}))
        ]
        steps = [
            step
            for at, step in enumerate(pairwise(rule.cells) if kind.is_stepwise else (), 1)
            if is_solvable(self._constraints_with({index: _cut(rule, at)}))
        ]
        cells = rule.cells or dict.fromkeys(x for _, cells in self._by_rule[index] for x in cells)
        change = None
        if (
            kind.slip
            and (undone := kind.slip.undo(rule))
            and is_unique(self._constraints_with({index: [undone]}))
        ):
            change = kind.slip.change
        return RuleRepair(rule.name, tuple(cells), tuple(totals), tuple(steps), change)

    def _remainder(self, index: int) -> list[Rule]:
        """Return what stays of a removed rule: a cage with no total still has no digit twice."""
        rule = self.each[index]
        has_number = KINDS[rule.kind].values and rule.value is not None
        return [rule._replace(value=None)] if has_number else []

    def _constraints_with(self, replacements: dict[int, list[Rule]]) -> list[Constrained]:
        """Return the puzzle's constraints, with some rules each replaced by a list of others."""
        by_rule = self._by_rule[:]
        for index, rules in replacements.items():
            by_rule[index] = [
                x for rule in rules for x in KINDS[rule.kind].constraints(rule, self._layout)
            ]
        return list(chain.from_iterable(by_rule))


def _cut(line: Rule, at: int) -> list[Rule]:
    """Split a line in two, so that the second part starts with the cell at index `at`."""
    return [line._replace(cells=line.cells[:at]), line._replace(cells=line.cells[at:])]
