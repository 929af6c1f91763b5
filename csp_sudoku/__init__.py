"""Check Sudoku puzzles: duplicates, solvability, and which cell to fix."""

import warnings

from .api import Explanation, check, check_all, explain, grade, read, to_problem
from .auditing import audit
from .errors import BudgetError, PuzzleError
from .layout import Layout
from .puzzle import Puzzle
from .readers import PuzzleLike
from .results import Conflict, Grade, Report, Solvability, Verdict

__version__ = "1.0.0"

# On free-threaded Python, importing python-constraint turns the GIL on. The engine runs without it.
warnings.filterwarnings("ignore", r"The global interpreter lock .* 'constraint\.", RuntimeWarning)

__all__ = [
    "BudgetError",
    "Conflict",
    "Explanation",
    "Grade",
    "Layout",
    "Puzzle",
    "PuzzleError",
    "PuzzleLike",
    "Report",
    "Solvability",
    "Verdict",
    "audit",
    "check",
    "check_all",
    "explain",
    "grade",
    "read",
    "to_problem",
]
