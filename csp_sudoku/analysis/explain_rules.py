"""Which rule to change in a puzzle with no solution, and which could go from a sound one."""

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
    """Drop each rule, or only the number that it shows. If that helps, try each other number."""
    rules = _Rules(what_if)
    is_solvable = rules.question(SOLVABLE)
    marks = {at for at in rules.marks() if not KINDS[rules.each[at].kind].values}
    found = [at for at in marks if is_solvable(rules.without_mark(at))]
    found += rules.whose_removal_matters(is_solvable, marks)
    return tuple(map(rules.repair, sorted(found)))


def redundant_rules(what_if: WhatIf) -> tuple[str, ...]:
    """Drop each rule, or only its total, and see whether the one solution stays the only one."""
    rules = _Rules(what_if)
    is_unique, marks = rules.question(UNIQUE), rules.marks()
    needed = set()
    for at in marks:  # without a mark a negative rule asks more, which the solution may not meet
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
        self._oracle, self._layout = what_if, what_if.puzzle.layout
        self.each = list(map(with_known_kind, self._layout.rules))
        self._by_rule = constraints_by_rule(self._layout)

    def question(self, limit: int) -> Question:
        """Return a test of whether the puzzle is SOLVABLE, or UNIQUE, under other constraints."""
        return lambda constraints: self._oracle.has_one_under(constraints, limit)

    def whose_removal_matters(self, is_changed: Question, left_out: set[int]) -> Iterator[int]:
        """Yield each rule whose removal makes `is_changed` true, by halving.

        If to remove a whole half changes nothing, no rule in it does. The rules in `left_out` are
        not tried.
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
        """Return the rules whose removal makes another one stricter.

        Under a negative constraint, a missing dot is a clue too.
        """
        bans = [
            rule.value.marks for rule in self.each if isinstance(rule.value, NegativeConstraint)
        ]
        lifting = frozenset().union(*bans)
        places = {
            at: rule[:3] if KINDS[rule.kind].exempts_same_kind else rule[:2]
            for at, rule in enumerate(self.each)
            if rule[:2] in lifting or KINDS[rule.kind].exempts_same_kind
        }
        copies = Counter(places.values())  # while a copy of a mark is left, nothing asks more
        return {at for at, place in places.items() if copies[place] == 1}

    def without_mark(self, index: int) -> list[Constrained]:
        """Return the puzzle's constraints as they would be if this rule had never been there."""
        rules = self._layout.rules
        return constraints_of(self._layout.with_rules(rules[:index] + rules[index + 1 :]))

    def repair(self, index: int) -> RuleRepair:
        """Return the ways to mend one rule: other numbers, cuts, or undoing a slip."""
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
    """Return a line as two, the second of which starts at this cell."""
    return [line._replace(cells=line.cells[:at]), line._replace(cells=line.cells[at:])]
