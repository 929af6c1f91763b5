"""The loops over Python objects that are worth compiling. The C types are in `loops.pxd`."""

from typing import Any


def cells_of_numbers(rows: list[Any], size: int) -> str:
    """The cells of a list of rows that has nothing but numbers up to `size`; or else nothing."""
    cells = [0] * 256
    cell = 0
    for value in rows:
        if type(value) is not list or not len(value) == len(rows) == size <= 16:
            return ""
        row = value
        for item in row:
            number = 0 if item is None else -1
            if type(item) is int:
                try:
                    number = item
                except OverflowError:
                    return ""
            if not 0 <= number <= size:
                return ""
            cells[cell] = number + (ord("0") if number < 10 else ord("A") - 10)
            cell += 1
    return bytes(cells[:cell]).decode()


class Square(str):
    """The cells of a list of rows. Unlike any other packed string, it has shown its own size."""


def compact_object(pairs: list[tuple[str, Any]]) -> dict[str, object]:
    """A JSON object whose grids of numbers take a byte per cell, and not twenty."""
    fields = {}
    for key, value in pairs:
        # Sixteen lists of sixteen may as well be sixteen flat 4x4 puzzles.
        is_rows = type(value) is list and 4 <= len(value) < 16
        cells = cells_of_numbers(value, len(value)) if is_rows else ""
        fields[key] = Square(cells) if cells else value
    return fields


def tag_starts(text: str) -> list[int]:
    """Where a `<` may open a tag. On pages of reasoning, a regular expression is far slower."""
    starts = []
    start = text.find("<")
    while 0 <= start < len(text) - 1:
        if text[start + 1] in "/aAtT":
            starts.append(start)
        start = text.find("<", start + 1)
    return starts
