"""The loops over Python objects that are worth compiling. The C types are in `loops.pxd`."""

from typing import Any


def cells_of_list(items: list[Any], size: int) -> str:
    """The cells of a grid, flat or in rows, that has only plain digits and blanks; else nothing."""
    cells = [0] * 256
    cell, is_flat = 0, len(items) == size * size
    for value in [items] if is_flat else items:
        row = list(value) if type(value) is str else value if type(value) is list else []
        if size > 16 or not (is_flat or len(row) == len(items) == size):
            return ""
        for item in row:
            number = 0 if item is None else -1
            if type(item) is int:
                try:
                    number = item
                except OverflowError:
                    return ""
            if 0 <= number <= size:
                cells[cell] = number + (ord("0") if number < 10 else ord("A") - 10)
            elif type(item) is str and len(item) == 1 and (code := ord(item)) in b".0123456789":
                cells[cell] = code
            else:
                return ""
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
        cells = cells_of_list(value, len(value)) if is_rows else ""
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
