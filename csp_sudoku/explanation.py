"""Which cells lie behind a result. Each part is a batch of small questions to the engine."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from .checker import solver_of
from .engine.states import NO_SOLUTION, ONE_SOLUTION, SPENT
from .grading import grade_of
from .layout import Rule
from .puzzle import MOST_TYPOS, Puzzle, lost_givens
from .results import Grade, Report, Solvability


class Repair(NamedTuple):
    """A given whose removal makes the grid solvable, and the digits that make it unique there."""

    cell: str
    digits: tuple[str, ...]


class RuleRepair(NamedTuple):
    """A rule whose removal makes the grid solvable; for a sum, the totals that make it unique."""

    rule: str
    cells: tuple[str, ...]
    totals: tuple[int, ...]


class Given(NamedTuple):
    cell: str
    digit: str


class Cause(NamedTuple):
    """A cell that no digit fits, or a digit that has no place in a house."""

    cell: str | None = None
    digit: str | None = None
    house: str | None = None

    def __str__(self) -> str:
        if self.cell:
            return f"no digit fits {self.cell}"
        return f"{self.digit} has no place in {self.house}"


class Analysis(NamedTuple):
    """A part is None if it does not apply, or if it is named in `unknown`."""

    report: Report
    repairs: tuple[Repair, ...] | None = None
    causes: tuple[Cause, ...] | None = None
    core: tuple[str, ...] | None = None
    open_cells: dict[str, tuple[str, ...]] | None = None
    extra_given: Given | None = None
    redundant: tuple[str, ...] | None = None
    unknown: tuple[str, ...] = ()
    typos: tuple[Given, ...] | None = None  # each with the digit that the answer has there
    rule_repairs: tuple[RuleRepair, ...] | None = None


def analyse(report: Report, budget: int, answer: bytes | None = None) -> Analysis:
    """Each part may use `budget` dead ends, over all its questions together."""
    puzzle = report.puzzle
    is_solved = answer and grade_of(puzzle._replace(digits=answer), answer) is Grade.CORRECT
    solved = answer if is_solved and report.solvability else None
    analysis = _analyse(report, budget, solved)
    return _with_typos(analysis, _Oracle(puzzle, budget), solved) if solved else analysis


def _analyse(report: Report, budget: int, solved: bytes | None) -> Analysis:
    puzzle = report.puzzle
    if report.solvability is Solvability.UNSOLVABLE:
        repairs = _repairs(_Oracle(puzzle, budget))
        core = _core(_Oracle(puzzle, budget), report, repairs or ())
        unknown = ("repairs",) * (repairs is None) + ("core",) * (core is None)
        causes = () if report.conflicts else _causes(puzzle)
        analysis = Analysis(report, repairs, causes, core, unknown=unknown)
        return (
            _with_rule_repairs(analysis, _Oracle(puzzle, budget))
            if puzzle.layout.rules
            else analysis
        )
    if report.solvability is Solvability.MULTIPLE:
        answer = None if lost_givens(puzzle.digits, solved or b"") else solved
        return _ambiguity(_Oracle(puzzle, budget), report, answer)
    if report.solvability is Solvability.UNIQUE:
        redundant = _redundant(_Oracle(puzzle, budget))
        return Analysis(report, redundant=redundant, unknown=("redundant",) * (redundant is None))
    return Analysis(report)


class _Oracle:
    """Answers questions about variations of one puzzle, out of one budget."""

    def __init__(self, puzzle: Puzzle, budget: int) -> None:
        self.puzzle = puzzle
        self.names = puzzle.layout.cell_names
        self.givens = [cell for cell, digit in enumerate(puzzle.digits) if digit]
        self._solve = solver_of(puzzle.layout)
        self._learnt: dict[Any, Any] = {}
        self._left = budget

    def ask(self, grids: Sequence[bytes], limit: int) -> tuple[list[int], list[int]]:
        """Each grid's state and count. What easy grids leave of the budget goes to hard ones."""
        states, counts = [SPENT] * len(grids), [0] * len(grids)
        pending = list(range(len(grids)))
        last_share = -1
        while pending and (share := max(self._left, 0) // len(pending)) > last_share:
            digits = b"".join(grids[index] for index in pending)
            outcome = self._solve(digits, limit, share)
            self._left -= sum(outcome.dead_ends)
            for index, state, count in zip(pending, outcome.states, outcome.counts, strict=True):
                states[index], counts[index] = state, count
            pending = [index for index in pending if states[index] == SPENT]
            last_share = share
        return states, counts

    def ask_changed(
        self, changes: Sequence[tuple[int, int]], limit: int
    ) -> tuple[list[int], list[int]]:
        """Ask about the puzzle with one cell set to a digit, or to 0, for each of `changes`."""
        return self.ask([_changed(self.puzzle.digits, *change) for change in changes], limit)

    def ask_under(self, rules: Sequence[Rule], limit: int) -> int:
        """The puzzle's state with other rules."""
        from .rules.compiler import solver_for

        layout = self.puzzle.layout.with_rules(rules)
        solve = solver_for(layout, layout.constraints, self._learnt)
        outcome = solve(self.puzzle.digits, limit, max(self._left, 0))
        self._left -= outcome.dead_ends[0]
        return outcome.states[0]


def _changed(digits: bytes, cell: int, digit: int) -> bytes:
    return digits[:cell] + bytes([digit]) + digits[cell + 1 :]


def _with_typos(analysis: Analysis, oracle: _Oracle, solved: bytes) -> Analysis:
    """A valid full grid that differs from a few givens, and would make the puzzle unique there."""
    puzzle = oracle.puzzle
    cells = lost_givens(puzzle.digits, solved)
    if not 0 < len(cells) <= MOST_TYPOS:
        return analysis
    mended = bytes(given and digit for given, digit in zip(puzzle.digits, solved, strict=True))
    (state,), _ = oracle.ask([mended], 2)
    if state == SPENT:
        return analysis._replace(unknown=(*analysis.unknown, "typos"))
    typos = tuple(Given(oracle.names[cell], puzzle.symbols[solved[cell] - 1]) for cell in cells)
    return analysis._replace(typos=typos if state == ONE_SOLUTION else None)


def _repairs(oracle: _Oracle) -> tuple[Repair, ...] | None:
    states, _ = oracle.ask_changed([(cell, 0) for cell in oracle.givens], 1)
    if SPENT in states:
        return None
    symbols = oracle.puzzle.symbols
    culprits = [cell for cell, state in zip(oracle.givens, states, strict=True) if state]
    changes = [
        (cell, digit)
        for cell in culprits
        for digit in range(1, len(symbols) + 1)
        if digit != oracle.puzzle.digits[cell]
    ]
    states, _ = oracle.ask_changed(changes, 2)
    if SPENT in states:
        return None
    mending = dict.fromkeys(culprits, "")
    for (cell, digit), state in zip(changes, states, strict=True):
        mending[cell] += symbols[digit - 1] * (state == ONE_SOLUTION)
    return tuple(Repair(oracle.names[cell], tuple(digits)) for cell, digits in mending.items())


def _with_rule_repairs(analysis: Analysis, oracle: _Oracle) -> Analysis:
    """Drop each rule in turn, or only its total if it is a sum. If that helps, try each total."""
    from .rules.constraints import total_of, with_total

    layout, repairs = oracle.puzzle.layout, []
    for index, rule in enumerate(layout.rules):
        others = [*layout.rules[:index], *layout.rules[index + 1 :]]
        is_sum = total_of(rule) is not None
        state = oracle.ask_under([*others, with_total(rule, None)] if is_sum else others, 1)
        most = len(rule.constraints[-1][1]) * layout.size
        totals = range(most + 1) if is_sum and state == ONE_SOLUTION else ()
        states = [oracle.ask_under([*others, with_total(rule, total)], 2) for total in totals]
        if SPENT in (state, *states):
            return analysis._replace(unknown=(*analysis.unknown, "rule_repairs"))
        if state == ONE_SOLUTION:
            mending = tuple(total for total in totals if states[total] == ONE_SOLUTION)
            repairs.append(RuleRepair(rule.name, rule.cells, mending))
    return analysis._replace(rule_repairs=tuple(repairs))


def _core(oracle: _Oracle, report: Report, repairs: Sequence[Repair]) -> tuple[str, ...] | None:
    """Drop each given in turn, and keep it only if the rest can then be completed."""
    grid = oracle.puzzle.digits
    if report.conflicts and not oracle.puzzle.layout.rules:
        # One given is as easy to complete as none, so a clashing pair has no cell to spare.
        states = [ONE_SOLUTION] if repairs else oracle.ask([bytes(len(grid))], 1)[0]
        return {ONE_SOLUTION: report.conflicts[0].cells[:2], NO_SOLUTION: ()}.get(states[0])
    needed = {repair.cell for repair in repairs}  # a repair is in every core
    for cell in oracle.givens:
        if oracle.names[cell] not in needed:
            without = _changed(grid, cell, 0)
            (state,), _ = oracle.ask([without], 1)
            if state == SPENT:
                return None
            grid = without if state == NO_SOLUTION else grid
    return tuple(name for name, digit in zip(oracle.names, grid, strict=True) if digit)


def _options(puzzle: Puzzle) -> dict[int, set[int]]:
    """For each blank, the digits that no given in its houses rules out, nor any rule."""
    every_digit = range(1, puzzle.layout.size + 1)
    options = {cell: set(every_digit) for cell, digit in enumerate(puzzle.digits) if not digit}
    for house in puzzle.layout.houses:
        taken = {puzzle.digits[cell] for cell in house.cells}
        for cell in options.keys() & house.cells:
            options[cell] -= taken
    if puzzle.layout.rules:
        from .model import digits_that_fit

        options = {cell: digits_that_fit(puzzle, cell, options[cell]) for cell in options}
    return options


def _causes(puzzle: Puzzle) -> tuple[Cause, ...]:
    options = _options(puzzle)
    causes = [Cause(puzzle.layout.cell_names[cell]) for cell in options if not options[cell]]
    for house in puzzle.layout.houses:
        placed = set().union(*(options.get(cell, {puzzle.digits[cell]}) for cell in house.cells))
        causes += [
            Cause(digit=symbol, house=house.name)
            for digit, symbol in enumerate(puzzle.symbols, 1)
            if digit not in placed
        ]
    return tuple(causes)


def _ambiguity(oracle: _Oracle, report: Report, answer: bytes | None) -> Analysis:
    """Try every digit in every blank: solvable means it is taken, unique that it would do."""
    symbols = oracle.puzzle.symbols
    options = _options(oracle.puzzle)
    changes = [(cell, digit) for cell in options for digit in sorted(options[cell])]
    taken: dict[str, tuple[str, ...]] = {}
    extra_given, unknown = None, set()
    for (cell, digit), state, count in zip(changes, *oracle.ask_changed(changes, 2), strict=True):
        name, symbol = oracle.names[cell], symbols[digit - 1]
        if count:
            taken[name] = (*taken.get(name, ()), symbol)
        if state == ONE_SOLUTION and (answer is None or answer[cell] == digit):
            extra_given = extra_given or Given(name, symbol)
        if state == SPENT:
            unknown |= {"extra_given"} if count else {"extra_given", "open_cells"}
    if extra_given:
        unknown.discard("extra_given")
    open_cells = {name: digits for name, digits in taken.items() if len(digits) > 1}
    return Analysis(
        report,
        open_cells=None if "open_cells" in unknown else open_cells,
        extra_given=extra_given,
        unknown=tuple(sorted(unknown, reverse=True)),
    )


def _redundant(oracle: _Oracle) -> tuple[str, ...] | None:
    states, _ = oracle.ask_changed([(cell, 0) for cell in oracle.givens], 2)
    if SPENT in states:
        return None
    pairs = zip(oracle.givens, states, strict=True)
    return tuple(oracle.names[cell] for cell, state in pairs if state == ONE_SOLUTION)
