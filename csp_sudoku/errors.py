"""The errors that users of the package may have to catch."""

from typing import TypeVar

from .wording import place

T = TypeVar("T")


class PuzzleError(ValueError):
    """Input that cannot be read. Lines and columns count from 1; `path` is a place in JSON."""

    def __init__(
        self,
        cause: str,
        line: int | None = None,
        column: int | None = None,
        path: str | None = None,
        source: str | None = None,
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line
        self.column = column
        self.path = path
        self.source = source

    def __str__(self) -> str:
        where = place(self.source, self.line, self.column, self.path)
        return f"{where}: {self.cause}" if where else self.cause


class BudgetError(RuntimeError):
    """A search used up its budget of dead ends, so more solutions may or may not exist."""


def raised(result: T | Exception) -> T:
    """Return a result, or raise it if it is an exception.

    Unlike a generator, `map(raised, results)` can go on to the next result after it has raised.
    """
    if isinstance(result, Exception):
        raise result
    return result
