"""Explain a result by the puzzle's cells: which given to change, to add, or to drop."""

from collections.abc import Callable, Sequence
from itertools import compress
from typing import Any, NamedTuple

from csp_sudoku.engine.states import ONE_SOLUTION, OUT_OF_BUDGET
from csp_sudoku.errors import BudgetError
from csp_sudoku.puzzle import MOST_TYPOS, Puzzle, lost_givens
from csp_sudoku.results import Grade, Report, RuleRepair, Solvability

from .grading import grade_of
from .what_if import SOLVABLE, UNIQUE, WhatIf, changed


class Repair(NamedTuple):
    """A given whose removal makes the grid solvable.

    Each of the `digits`, put in its place, makes the puzzle unique.
    """

    cell: str
    digits: tuple[str, ...]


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
    """The parts of an explanation.

    A part is None if it does not apply, or if its budget ran out, in which case `unknown` names it.
    """

    report: Report
    repairs: tuple[Repair, ...] | None = None
    causes: tuple[Cause, ...] | None = None
    core: tuple[str, ...] | None = None  # a minimal set of givens that has no solution
    open_cells: dict[str, tuple[str, ...]] | None = None  # the blanks where completions differ
    extra_given: Given | None = None  # one that would make the puzzle unique
    redundant: tuple[str, ...] | None = None  # givens that can each go, and leave it unique
    unknown: tuple[str, ...] = ()
    typos: tuple[Given, ...] | None = None  # each with the digit that the answer has there
    rule_repairs: tuple[RuleRepair, ...] | None = None
    redundant_rules: tuple[str, ...] | None = None
    forced: dict[str, str] | None = None  # the blanks on which all completions agree


def analyse(report: Report, budget: int, answer: bytes | None = None) -> Analysis:
    """Work out each part of the explanation that applies to a report.

    Each part may use `budget` dead ends, over all its searches together.
    """
    puzzle, solvability = report.puzzle, report.solvability
    is_solved = answer and grade_of(puzzle._replace(digits=answer), answer) is Grade.CORRECT
    solved = answer if is_solved and solvability else None
    parts: dict[str, Any] = {"unknown": ()}

    def find(name: str, finder: Callable[..., object], *arguments: object) -> None:
        """Store the part that `finder` returns, or name it as unknown if its budget runs out."""
        try:
            parts[name] = finder(WhatIf(puzzle, budget), *arguments)
        except BudgetError:
            parts["unknown"] += (name,)

    if solvability is Solvability.UNSOLVABLE:
        parts["causes"] = () if report.conflicts else _causes(puzzle)
        find("repairs", _repairs)
        find("core", _core, report, parts.get("repairs", ()))
        if puzzle.layout.rules:
            from .explain_rules import rule_repairs

            find("rule_repairs", rule_repairs)
    elif solvability is Solvability.MULTIPLE:
        has_typos = lost_givens(puzzle.digits, solved or b"")
        parts |= _ambiguity(WhatIf(puzzle, budget), None if has_typos else solved)
    elif solvability is Solvability.UNIQUE:
        find("redundant", _redundant)
        if puzzle.layout.rules:
            from .explain_rules import redundant_rules

            find("redundant_rules", redundant_rules)
    if solved:
        find("typos", _typos, solved)
    return Analysis(report, **parts)


def _redundant(what_if: WhatIf) -> tuple[str, ...]:
    """Return each given without which the puzzle is still unique."""
    return tuple(what_if.names[cell] for cell in what_if.removable_givens(UNIQUE))


def _typos(what_if: WhatIf, solved: bytes) -> tuple[Given, ...] | None:
    """Return the few givens that a valid answer differs from, as likely typos.

    They count only if the answer's digits in their place make the puzzle unique.
    """
    puzzle = what_if.puzzle
    cells = lost_givens(puzzle.digits, solved)
    mended = bytes(given and digit for given, digit in zip(puzzle.digits, solved, strict=True))
    if not (0 < len(cells) <= MOST_TYPOS and what_if.have_one([mended], UNIQUE)[0]):
        return None
    return tuple(Given(what_if.names[cell], puzzle.symbols[solved[cell] - 1]) for cell in cells)


def _repairs(what_if: WhatIf) -> tuple[Repair, ...]:
    """Return each given whose removal makes the grid solvable, with the digits to put there."""
    grid, symbols = what_if.puzzle.digits, what_if.puzzle.symbols
    mending: dict[int, tuple[str, ...]] = dict.fromkeys(what_if.removable_givens(SOLVABLE), ())
    changes = [(at, d) for at in mending for d in range(1, len(symbols) + 1) if d != grid[at]]
    are_unique = what_if.have_one([changed(grid, *change) for change in changes], UNIQUE)
    for cell, digit in compress(changes, are_unique):
        mending[cell] += (symbols[digit - 1],)
    return tuple(Repair(what_if.names[cell], digits) for cell, digits in mending.items())


def _core(what_if: WhatIf, report: Report, repairs: Sequence[Repair]) -> tuple[str, ...]:
    """Return the cells of an unsatisfiable core: givens that have no solution, with none to spare.

    It is empty if even the grid with no givens has no solution.
    """
    grid = what_if.puzzle.digits
    if report.conflicts and not what_if.puzzle.layout.rules:
        # Digits can be relabelled, so one given is solvable if the empty grid is. Then two
        # givens that clash are a core.
        can_be_filled = repairs or what_if.have_one([bytes(len(grid))], SOLVABLE)[0]
        return report.conflicts[0].cells[:2] if can_be_filled else ()
    needed = {repair.cell for repair in repairs}  # a repair is in every core
    for cell in what_if.givens:
        without = changed(grid, cell, 0)
        if what_if.names[cell] not in needed and not what_if.have_one([without], SOLVABLE)[0]:
            grid = without
    return tuple(compress(what_if.names, grid))


def _candidates(puzzle: Puzzle) -> dict[int, set[int]]:
    """Return for each blank the digits that no given in its houses rules out, nor any rule."""
    every_digit = range(1, puzzle.layout.size + 1)
    candidates = {cell: set(every_digit) for cell, digit in enumerate(puzzle.digits) if not digit}
    for house in puzzle.layout.houses:
        taken = {puzzle.digits[cell] for cell in house.cells}
        for cell in candidates.keys() & house.cells:
            candidates[cell] -= taken
    if puzzle.layout.rules:
        candidates = {
            cell: _allowed_by_rules(puzzle, cell, candidates[cell]) for cell in candidates
        }
    return candidates


def _allowed_by_rules(puzzle: Puzzle, cell: int, digits: set[int]) -> set[int]:
    """Return those of the digits that break no rule in this blank, with the givens alone."""
    from csp_sudoku.model import givens_of  # only now, as they import python-constraint
    from csp_sudoku.rules.expand import constraints_of
    from csp_sudoku.rules.python_constraint import is_broken

    layout, name, givens = puzzle.layout, puzzle.layout.cell_names[cell], givens_of(puzzle)
    for constraint, cells in constraints_of(layout):
        if name in cells:
            digits = {
                digit
                for digit in digits
                if not is_broken(constraint, cells, givens | {name: digit}, layout.size)
            }
    return digits


def _causes(puzzle: Puzzle) -> tuple[Cause, ...]:
    """Return each cell that no digit fits, and each digit that has no place in a house."""
    candidates = _candidates(puzzle)
    causes = [Cause(puzzle.layout.cell_names[cell]) for cell in candidates if not candidates[cell]]
    for house in puzzle.layout.houses:
        placed = set().union(*(candidates.get(cell, {puzzle.digits[cell]}) for cell in house.cells))
        causes += [
            Cause(digit=symbol, house=house.name)
            for digit, symbol in enumerate(puzzle.symbols, 1)
            if digit not in placed
        ]
    return tuple(causes)


def _ambiguity(what_if: WhatIf, answer: bytes | None) -> dict[str, object]:
    """Return the parts of an `Analysis` for a puzzle with several solutions, by field name.

    With a correct `answer`, the extra given is one of its digits.
    """
    puzzle, candidates = what_if.puzzle, _candidates(what_if.puzzle)
    changes = [(cell, digit) for cell in candidates for digit in sorted(candidates[cell])]
    results = what_if.attempt_changes(changes)
    possible: dict[str, tuple[str, ...]] = {}
    extra_given, unknown = None, set()
    for (cell, digit), state, count in zip(changes, *results, strict=True):
        name, symbol = what_if.names[cell], puzzle.symbols[digit - 1]
        if count:
            possible[name] = (*possible.get(name, ()), symbol)
        if state == ONE_SOLUTION and (answer is None or answer[cell] == digit):
            extra_given = extra_given or Given(name, symbol)
        if state == OUT_OF_BUDGET:
            unknown |= {"extra_given"} if count else {"extra_given", "open_cells"}
    if extra_given:
        unknown.discard("extra_given")
    open_cells = {name: digits for name, digits in possible.items() if len(digits) > 1}
    forced = {name: digits[0] for name, digits in possible.items() if len(digits) == 1}
    return {
        "open_cells": None if "open_cells" in unknown else open_cells,
        "forced": None if "open_cells" in unknown else forced,
        "extra_given": extra_given,
        "unknown": tuple(sorted(unknown, reverse=True)),
    }
