"""What the readers of variant rules share: result types, and checks on keys and values.

An *editor* is f-puzzles or Sudoku Maker, and a *document* is its JSON for one puzzle. A *path* is a
place inside JSON, such as `cage[2]`.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from csp_sudoku.errors import PuzzleError
from csp_sudoku.layout import Layout, Rule
from csp_sudoku.wording import quoted

Json = dict[str, Any]

# Keys that say who made a puzzle or how it looks, in any object.
COSMETIC_KEYS = {
    *("id", "name", "title", "author", "date", "source", "url", "difficulty", "label", "style"),
    *("color", "colour", "outlineC", "fontC", "baseC"),
}
IGNORE_RULES = "--ignore-rules judges by the digits alone"


class Decoration(NamedTuple):
    """A line, cage or other drawing in an editor's puzzle that carries no rule itself.

    `cells` is empty if it does not lie on any.
    """

    path: str
    shape: str  # "line", "cage", or any other word
    cells: tuple[str, ...]
    text: str = ""
    # The kind of rule that the editor drew it for: "" if unnamed, and None if a person drew it.
    made_for: str | None = None


class EditorRules(NamedTuple):
    """What an editor's document says beyond its givens and regions."""

    rules: list[Rule]
    decorations: list[Decoration]
    solutions: list[object]
    prose: str | None  # the name of a field with rules in words


class EditorGrid(NamedTuple):
    """The digits and the regions of an editor's document."""

    givens: list[object]  # None for a blank
    entered: list[object]  # what the cells hold, given or not
    layout: Layout
    solution: object = None
    may_be_solved: bool = True  # whether the entered digits are the solution, if they fill it


def reject_unknown_keys(fields: Json, known: Collection[str]) -> None:
    """Raise for a key that has a value, and is neither known nor cosmetic: it may be a rule."""
    for key, value in fields.items():
        if value and key not in known and key not in COSMETIC_KEYS:
            raise not_read(key)


def not_read(key: object) -> PuzzleError:
    """Return the error for a key that may hold a rule."""
    return PuzzleError(f"{quoted(str(key))} may hold a rule, and is not read; {IGNORE_RULES}")


@contextmanager
def errors_under(path: str) -> Iterator[None]:
    """Prefix `path` to the path of any `PuzzleError` that is raised in the `with` block."""
    try:
        yield
    except PuzzleError as error:
        raise with_path(path, error) from None


def with_path(path: str, error: PuzzleError) -> PuzzleError:
    """Return the error with this path before its own."""
    return PuzzleError(error.cause, path=".".join(filter(None, [path, error.path])))


def list_field(fields: Json, key: str, kind: type | None = None) -> list[Any]:
    """Return the list under a key, or an empty one. Raise if it is no list of this kind of item."""
    values = fields.get(key) or []
    if type(values) is not list or (kind and not all(isinstance(x, kind) for x in values)):
        raise PuzzleError(f"{quoted(key)} holds rules in a form that is not read; {IGNORE_RULES}")
    return values


def whole_number(value: object) -> int:
    """Return a value as a number from 0 to 999999, which may be written as text, or raise."""
    if type(value) is int and 0 <= value <= 999_999:
        return value
    if not re.fullmatch(r"[0-9]{1,6}(\.0)?", str(value).strip()):
        raise PuzzleError(f"{quoted(str(value))} is not a whole number from 0 to 999999")
    return int(float(str(value)))


def sorted_digits(values: Iterable[object], size: int) -> tuple[int, ...]:
    """Return a clue's digits in order, or raise if they do not fit a grid of this size."""
    found = sorted(map(whole_number, values))
    if len(found) > size or not all(1 <= digit <= size for digit in found):
        raise PuzzleError(f"this rule needs up to {size} digits from 1 to {size}")
    return tuple(found)
