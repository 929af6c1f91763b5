"""Grade an answer by the rules and the givens, and find the cells that spoil it."""

from typing import NamedTuple

from csp_sudoku.puzzle import Puzzle, lost_givens
from csp_sudoku.results import Conflict, Grade

from .checker import GRADES, grades_of


class Grading(NamedTuple):
    """A grade with the cells behind it. `answer` is None if it could not be read."""

    grade: Grade
    answer: Puzzle | None = None
    cells: tuple[str, ...] = ()
    conflicts: tuple[Conflict, ...] = ()


def grade_of(puzzle: Puzzle, answer: bytes) -> Grade:
    """Return the grade of one answer, given as digits."""
    return GRADES[grades_of(puzzle.layout, puzzle.digits, answer)[0]] or Grade.UNREADABLE


def explain_grade(puzzle: Puzzle, digits: bytes, grade: Grade) -> Grading:
    """Return a grade with the cells that cause it: clashing, changed or blank ones."""
    from csp_sudoku.model import find_conflicts

    if grade is Grade.UNREADABLE:
        return Grading(grade)
    answer, names = puzzle._replace(digits=digits), puzzle.layout.cell_names
    if grade is Grade.INVALID:
        conflicts = find_conflicts(answer)
        clashing = {name for conflict in conflicts for name in conflict.cells}
        return Grading(grade, answer, tuple(sorted(clashing, key=names.index)), conflicts)
    cells = lost_givens(puzzle.digits, digits) or [at for at, d in enumerate(digits) if not d]
    return Grading(grade, answer, tuple(names[cell] for cell in cells))
