"""Check Sudoku puzzles: duplicates, solvability, and which cell to fix."""

import sys
import warnings
from typing import TYPE_CHECKING

from .errors import BudgetError, PuzzleError
from .layout import Layout
from .puzzle import Puzzle
from .results import Conflict, Grade, Report, Solvability, Verdict

if TYPE_CHECKING:
    from .api.audit import audit
    from .api.functions import Explanation, check, check_all, explain, grade, read, to_problem
    from .readers.python.one import PuzzleLike
    from .rules.relations import Steps
else:

    def __getattr__(name: str) -> object:
        """The functions are imported on first use, as the command needs none of them."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from .api import audit, functions

        return globals().setdefault(name, getattr(audit if name == "audit" else functions, name))

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__version__ = "2.0.0"

# On free-threaded Python, importing python-constraint turns the GIL on. The engine runs without it.
if not getattr(sys, "_is_gil_enabled", lambda: True)():
    warnings.filterwarnings("ignore", r"The global interpreter lock .* 'constraint\.")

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
    "Steps",
    "Verdict",
    "audit",
    "check",
    "check_all",
    "explain",
    "grade",
    "read",
    "to_problem",
]
