"""Two loops over Python objects that are worth compiling. The C types are in `loops.pxd`."""

from typing import Any


def cells_of_numbers(rows: list[Any], size: int) -> str:
    """The cells of a list of rows that has nothing but numbers up to `size`; or else nothing."""
    cells = bytearray(size * size)
    cell = 0
    for row in rows:
        if type(row) is not list or not len(row) == len(rows) == size:
            return ""
        for item in row:
            try:
                number = item if type(item) is int else 0 if item is None else -1
            except OverflowError:
                return ""
            if not 0 <= number <= size:
                return ""
            cells[cell] = number + (ord("0") if number < 10 else ord("A") - 10)
            cell += 1
    return cells.decode() if cell else ""


def tag_starts(text: str) -> list[int]:
    """Where a `<` may open a tag. On pages of reasoning, a regular expression is far slower."""
    starts = []
    start = text.find("<")
    while 0 <= start < len(text) - 1:
        if text[start + 1] in "/aAtT":
            starts.append(start)
        start = text.find("<", start + 1)
    return starts
