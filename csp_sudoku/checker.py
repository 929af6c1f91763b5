"""The verdict, the solvability and the grade: of one puzzle by the model, of many by the engine."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from .engine import DEFAULT_BUDGET, DUPLICATE, NO_SOLUTION, SPENT, Engine, engine_for
from .errors import BudgetError
from .layout import Layout
from .puzzle import Puzzle
from .readers import Batch
from .results import Conflict, Grade, Report, Solvability, Verdict

# By the engine's state and grade.
VERDICTS = (*[Verdict.OK] * len(Solvability), Verdict.GRESKA)
SOLVABILITIES = (*Solvability, Solvability.UNSOLVABLE)
GRADES = (*Grade, None)
CORRECT, UNGRADED = GRADES.index(Grade.CORRECT), GRADES.index(None)


class Questions(NamedTuple):
    """What is asked beyond the verdict. A solution or a count needs `solvability` too."""

    solvability: bool = False
    solution: bool = False
    count_up_to: int | None = None
    budget: int = DEFAULT_BUDGET
    grade: bool = False  # if not, only a stored solution is graded, and an empty one is none

    @property
    def limit(self) -> int:
        return max(self.count_up_to or 0, 2)


class Findings(NamedTuple):
    """The answers for a batch, in the engine's own terms."""

    batch: Batch
    questions: Questions
    states: bytearray
    counts: Sequence[int]
    solutions: bytes | bytearray
    grades: bytearray | None

    def counted(self) -> list[int | None]:
        """A count that the budget cut short is None."""
        limit = self.questions.count_up_to
        if limit is None:
            return [None] * self.batch.length
        pairs = zip(self.states, self.counts, strict=True)
        return [None if state == SPENT else min(count, limit) for state, count in pairs]

    def solved(self) -> Sequence[str | None]:
        if not self.questions.solution:
            return [None] * self.batch.length
        grids = self.batch.spelled(self.solutions)
        return [grid if count else None for grid, count in zip(grids, self.counts, strict=True)]

    def reports(self, puzzles: Iterable[tuple[int, Puzzle]]) -> Iterator[Report]:
        """A report for each of these puzzles of the batch, given with its index."""
        is_asked = self.questions.solvability
        counts, solutions = self.counted(), self.solved()
        for index, puzzle in puzzles:
            state, count, solution = self.states[index], counts[index], solutions[index]
            conflicts = conflicts_of(puzzle) if state == DUPLICATE else ()
            solvability = SOLVABILITIES[state] if is_asked else None
            yield Report(puzzle, VERDICTS[state], conflicts, solvability, count, solution)


def engine_of(layout: Layout) -> Engine:
    return engine_for(layout.size, layout.house_cells)


def conflicts_of(puzzle: Puzzle) -> tuple[Conflict, ...]:
    # python-constraint takes as long to import as 100,000 easy puzzles take to check.
    from .model import find_conflicts

    return find_conflicts(puzzle)


def examine(batch: Batch, questions: Questions) -> Findings:
    engine = engine_of(batch.layout)
    grades = None
    if batch.answers is not None:
        grades = engine.grades(batch.digits, batch.answers, are_stored=not questions.grade)
    if batch.length == 1 and not batch.errors:
        state, count, solution = _ask_model(batch.puzzle(0), questions)
        return Findings(batch, questions, bytearray([state]), [count], solution, grades)
    states, solutions = bytearray(batch.length), bytearray()
    counts: Sequence[int] = states
    if questions.solvability:
        states, counts, _, solutions = engine.solve(
            batch.digits, questions.limit, questions.budget, solutions=questions.solution
        )
    engine.mark_duplicates(batch.digits, states)
    return Findings(batch, questions, states, counts, solutions, grades)


def _ask_model(puzzle: Puzzle, questions: Questions) -> tuple[int, int, bytes]:
    """The state, the count and a solution, all blank if there is none."""
    from .model import build_problem
    from .solver import EngineSolver

    blank = bytes(len(puzzle.digits))
    if conflicts_of(puzzle):
        return DUPLICATE, 0, blank
    if not questions.solvability:
        return NO_SOLUTION, 0, blank
    solver = EngineSolver(puzzle.layout, questions.budget, questions.limit)
    solution = None
    with suppress(BudgetError):
        solution = build_problem(puzzle, solver).getSolution()
    assert solver.outcome is not None
    digits = bytes(solution.values()) if solution else blank
    return solver.outcome.states[0], solver.outcome.counts[0], digits


def batch_of(puzzles: Sequence[Puzzle]) -> Batch:
    """The puzzles must share a layout and symbols."""
    digits = b"".join([puzzle.digits for puzzle in puzzles])
    return Batch(puzzles[0].layout, puzzles[0].symbols, digits, [0] * len(puzzles), (), {})
