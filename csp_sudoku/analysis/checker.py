"""Find the verdict, solvability and grade for each puzzle of a batch.

The *model* is the python-constraint problem of `model.py`, and the *engine* is this package's own
solver. *Rules* are variant constraints beyond the houses. *Prose* is rules written in words, which
are not read. A puzzle's *state* is a code from `engine/states.py`, or DAMAGED. Here the state
DUPLICATE stands for any verdict of GRESKA: a digit twice in a house, or givens that break a rule.
"""

from collections.abc import Iterable, Iterator, Mapping, MutableSequence, Sequence
from contextlib import suppress
from functools import cache
from operator import index as as_int
from threading import Event
from typing import Any, NamedTuple

from csp_sudoku.batch import Batch
from csp_sudoku.engine import DEFAULT_BUDGET, Engine, Stages, engine_for
from csp_sudoku.engine.states import (
    ALTERED,
    CORRECT,
    DUPLICATE,
    INCOMPLETE,
    NO_SOLUTION,
    NOT_SEARCHED,
    OUT_OF_BUDGET,
    RULE_BROKEN,
    SEVERAL_SOLUTIONS,
    UNGRADED,
)
from csp_sudoku.errors import BudgetError, PuzzleError
from csp_sudoku.layout import Layout
from csp_sudoku.puzzle import Digits, Puzzle
from csp_sudoku.results import Conflict, Grade, Report, Solvability, Verdict
from csp_sudoku.wording import quoted

DAMAGED = NOT_SEARCHED + 1  # the state of a record that could not be read

# Indexed by state: the four results of a search, then DUPLICATE, NOT_SEARCHED and DAMAGED.
VERDICTS = (*[Verdict.OK] * len(Solvability), Verdict.GRESKA, Verdict.OK, None)
SOLVABILITIES = (*Solvability, Solvability.UNSOLVABLE, None, None)
# Indexed by the engine's code for a grade, of which the last is UNGRADED.
GRADES = (*Grade, None)

_FLAWS_THAT_PROSE_MAY_MEND = {
    NO_SOLUTION: Solvability.UNSOLVABLE,
    SEVERAL_SOLUTIONS: Solvability.MULTIPLE,
    DUPLICATE: Verdict.GRESKA,
}


class Questions(NamedTuple):
    """What the user wants to know beyond the verdict. A solution or a count needs `solvability`."""

    solvability: bool = False
    solution: bool = False
    count_up_to: int | None = None
    budget: int = DEFAULT_BUDGET
    grade: bool = False  # the user named the answers; if not, they are a file's stored solutions

    @property
    def limit(self) -> int:
        """The solutions to count: at least 2, to tell `unique` from `multiple`."""
        return max(self.count_up_to or 0, 2)


def questions_for(solvability: bool, count: int | None, budget: int) -> Questions:
    """Validate a public function's arguments, and return them as `Questions`."""
    if count is not None and as_int(count) < 1:
        raise ValueError("count must be 1 or more")
    if as_int(budget) < 0:
        raise ValueError("budget must be 0 or more")
    solvability = bool(solvability) or count is not None
    return Questions(solvability, solvability, count and as_int(count), as_int(budget))


class Findings(NamedTuple):
    """The results for a batch.

    `states` and `grades` have a code per puzzle, from `engine/states.py`. `counts` has each
    puzzle's number of solutions, and `solutions` a grid per puzzle, if those were asked for.
    """

    batch: Batch
    questions: Questions
    states: bytearray
    counts: Sequence[int]
    solutions: bytes | bytearray
    grades: bytearray | None
    conflicts: Mapping[int, tuple[Conflict, ...]]  # those that the model has found

    def solvabilities(self) -> Sequence[Solvability | None]:
        """Return a table from state to solvability; all None if solvability was not wanted."""
        return SOLVABILITIES if self.questions.solvability else [None] * len(SOLVABILITIES)

    def counted(self) -> list[int | None]:
        """Return each puzzle's count of solutions; None if not wanted, or out of budget."""
        limit = self.questions.count_up_to
        if limit is None:
            return [None] * self.batch.length
        pairs = zip(self.states, self.counts, strict=True)
        return [
            None if state in (OUT_OF_BUDGET, DAMAGED) else min(count, limit)
            for state, count in pairs
        ]

    def solved(self) -> Sequence[str | None]:
        """Return each puzzle's solution as text; None if it was not wanted, or there is none."""
        if not self.questions.solution:
            return [None] * self.batch.length
        grids = self.batch.spelled(self.solutions)
        return [grid if count else None for grid, count in zip(grids, self.counts, strict=True)]

    def full_grids(self) -> list[int]:
        """Return the index of each puzzle that is already solved, if solvability was wanted."""
        if not self.questions.solvability:
            return []
        return engine_of(self.batch.layout).full_grids(self.batch.digits, self.states)

    def conflicts_at(self, index: int) -> tuple[Conflict, ...]:
        """Return one puzzle's conflicts: those that the model found, or else its duplicates."""
        if index in self.conflicts or self.states[index] != DUPLICATE:
            return self.conflicts.get(index, ())
        layout, symbols = self.batch.layout, self.batch.symbols
        clashes = engine_of(layout).clashes(self.batch.grid(self.batch.digits, index))
        name_of = layout.cell_names.__getitem__
        return tuple(
            Conflict(layout.houses[house].name, symbols[digit - 1], tuple(map(name_of, cells)))
            for house, digit, cells in clashes
        )

    def reports(self, puzzles: Iterable[tuple[int, Puzzle]]) -> Iterator[Report]:
        """Yield a report for each of these puzzles of the batch, given with its index."""
        counts, solutions, solvabilities = self.counted(), self.solved(), self.solvabilities()
        for index, puzzle in puzzles:
            state = self.states[index]
            verdict = Verdict.GRESKA if state == DUPLICATE else Verdict.OK
            conflicts = self.conflicts_at(index) if state == DUPLICATE else ()
            solvability = solvabilities[state]
            yield Report(puzzle, verdict, conflicts, solvability, counts[index], solutions[index])


def engine_of(layout: Layout) -> Engine:
    return engine_for(layout.size, layout.house_cells)


def compiled_rules(
    layout: Layout, budget: int, learnt: dict[Any, Any] | None = None
) -> Stages | None:
    """Return a layout's rules as the engine's propagators, or None if it has none.

    `learnt` caches the propagators for the user's own functions, between calls about one puzzle.
    """
    if not layout.rules:
        return None
    from csp_sudoku.rules.compile.compiler import compile_rules
    from csp_sudoku.rules.expand import constraints_of

    return compile_rules(layout, constraints_of(layout), budget, learnt)


def examine_in_bulk(batch: Batch, questions: Questions, stop: Event | None = None) -> Findings:
    """Judge a whole batch with the engine.

    If the layout has rules, the model checks them against the givens of each puzzle for which no
    solution was found. Setting `stop` ends the search from another thread.
    """
    engine = engine_of(batch.layout)
    states, solutions = bytearray([NOT_SEARCHED]) * batch.length, bytearray()
    counts: MutableSequence[int] = []
    if questions.solvability:
        states, counts, _, solutions = engine.solve(
            batch.digits,
            questions.limit,
            questions.budget,
            solutions=questions.solution,
            rules=compiled_rules(batch.layout, questions.budget),
            stop=stop,
        )
    for index in batch.errors:
        states[index] = DAMAGED
    engine.mark_duplicates(batch.digits, states)
    conflicts = {}
    for index, state in enumerate(states if batch.layout.rules else ()):
        is_in_doubt = state != DAMAGED and not (counts and counts[index])
        if is_in_doubt and (found := _model().find_conflicts(batch.puzzle(index))):
            states[index], conflicts[index] = DUPLICATE, found
    return _findings(batch, questions, states, counts, solutions, conflicts)


@cache
def _model() -> Any:
    """Import the module `model` on first use, and return it.

    python-constraint takes as long to import as 100,000 easy puzzles take to check.
    """
    from csp_sudoku import model

    return model


def examine_by_model(batch: Batch, questions: Questions) -> Findings:
    """Judge each puzzle of a batch through python-constraint, with the engine as its solver."""
    model = _model()
    states, counts = bytearray([NOT_SEARCHED]) * batch.length, [0] * batch.length
    solutions, conflicts = [], {}
    for index in range(batch.length):
        puzzle, solution = batch.puzzle(index), None
        if index in batch.errors:
            states[index] = DAMAGED
        elif found := model.find_conflicts(puzzle):
            states[index], conflicts[index] = DUPLICATE, found
        elif questions.solvability:
            from csp_sudoku.solver import EngineSolver

            solver = EngineSolver(puzzle.layout, questions.budget, questions.limit)
            with suppress(BudgetError):
                solution = model.build_problem(puzzle, solver).getSolution()
            assert solver.outcome is not None
            states[index], counts[index] = solver.outcome.states[0], solver.outcome.counts[0]
        solutions.append(bytes(solution.values() if solution else len(puzzle.digits)))
    return _findings(batch, questions, states, counts, bytearray().join(solutions), conflicts)


def _findings(
    batch: Batch,
    questions: Questions,
    states: bytearray,
    counts: MutableSequence[int],
    solutions: bytearray,
    conflicts: Mapping[int, tuple[Conflict, ...]],
) -> Findings:
    """Grade the batch's answers, and return all the results as `Findings`.

    A puzzle whose bad result may be due to its unread prose becomes DAMAGED, with an error in
    `batch.errors`.
    """
    for index in range(batch.length) if batch.layout.prose else ():
        if error := _doubt_from_prose(batch.puzzle(index), states[index]):
            batch.errors[index], states[index] = error, DAMAGED
            if questions.solvability:
                counts[index] = 0
            if questions.solution:
                solutions[index * batch.cells : (index + 1) * batch.cells] = bytes(batch.cells)
    grades = _grades(batch, questions)
    return Findings(batch, questions, states, counts, solutions, grades, conflicts)


def _doubt_from_prose(puzzle: Puzzle, state: int) -> PuzzleError | None:
    """Return an error if the puzzle's unread prose may be why its result is bad; else None.

    That holds for no solution, several solutions or a broken rule, but not for a digit twice in
    a house.
    """
    flaw = _FLAWS_THAT_PROSE_MAY_MEND.get(state)
    if not flaw or (state == DUPLICATE and engine_of(puzzle.layout).clashes(puzzle.digits)):
        return None
    field = quoted(puzzle.layout.prose or "")
    cause = (
        f"by the rules that were read this puzzle is {flaw}, but {field} may hold more, "
        "and prose is not read; --ignore-prose judges it by those rules"
    )
    return PuzzleError(cause, puzzle.line, None, puzzle.path, puzzle.source)


def _grades(batch: Batch, questions: Questions) -> bytearray | None:
    """Return the grade of each record's answer, or None if the batch has no answers."""
    if not batch.answers:
        return None
    grades = grades_of(batch.layout, batch.digits, batch.answers, are_stored=not questions.grade)
    for index in batch.errors:
        grades[index] = UNGRADED
    return grades


def grades_of(
    layout: Layout, digits: Digits, answers: Digits, *, are_stored: bool = False
) -> bytearray:
    """Return the code of each answer's grade.

    The engine checks the houses, and the model the rules. An answer that both changes a given and
    breaks a rule is `altered`, or `invalid` if the answers `are_stored` as a file's own solutions.
    """
    grades = engine_of(layout).grades(digits, answers, are_stored=are_stored)
    in_doubt = (CORRECT, INCOMPLETE, ALTERED) if are_stored else (CORRECT, INCOMPLETE)
    for index, grade in enumerate(grades if layout.rules else ()):
        answer = bytes(answers[index * layout.size**2 : (index + 1) * layout.size**2])
        if grade in in_doubt and _model().find_conflicts(Puzzle(answer, layout, "?" * layout.size)):
            grades[index] = RULE_BROKEN
    return grades


def batch_of(puzzles: Sequence[Puzzle]) -> Batch:
    """Return a batch of some puzzles, which must share a layout and symbols."""
    digits = b"".join([puzzle.digits for puzzle in puzzles])
    return Batch(puzzles[0].layout, puzzles[0].symbols, digits)
