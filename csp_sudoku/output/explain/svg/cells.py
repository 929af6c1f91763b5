"""What SVG shows in a cell. Each mark has a shape of its own, so that it needs no colour."""

from collections.abc import Iterator

from csp_sudoku.output.explain.picture import Mark, Picture

from .primitives import (
    CELL,
    INK,
    REDUNDANT_INK,
    WRONG,
    Point,
    box,
    centre,
    circle,
    correction,
    cross,
    diamond,
    moved,
    text,
)

_DIGIT, _PENCIL = 30, "#1d4ed8"


def sign(mark: Mark, at: Point, side: float = CELL) -> str:
    """Return the shape for a mark. It fits a square of this side, in a cell or in the legend."""
    inner, width = 0.72 * side, max(side / 22, 1.4)
    if mark in (Mark.CONFLICT, Mark.WRONG):
        return box(at, inner, inner, stroke=INK, stroke_width=width)
    if mark in (Mark.BROKEN, Mark.RULE):
        dashes = "none" if mark is Mark.RULE else f"{3 * width:g} {width:g}"
        return box(
            at, side - 4, side - 4, stroke=WRONG, stroke_width=1.3 * width, stroke_dasharray=dashes
        )
    if mark in (Mark.REDUNDANT, Mark.REDUNDANT_RULE):
        return circle(at, inner / 2, **dotted(width))
    if mark is Mark.CORE:
        return diamond(at, 0.45 * side, INK, width / 1.5)
    return cross(at, side / 5, INK, width) if mark is Mark.DEAD else ""


def dotted(width: float) -> dict[str, str]:
    """Return the attributes of the dotted stroke that marks whatever could go."""
    dots = {"stroke_dasharray": f"0.1 {1.8 * width:.3g}", "stroke_linecap": "round"}
    return {"stroke": REDUNDANT_INK, "stroke_width": f"{width:.3g}"} | dots


def centre_of(cell: int, picture: Picture) -> Point:
    """Return the middle of the cell with this index."""
    row, column = divmod(cell, picture.grid.layout.size)
    return centre(row + 1, column + 1)


def contents(picture: Picture) -> Iterator[str]:
    """Yield what is written in the cells: givens, corrections, forced digits and pencil marks."""
    for cell, symbol in enumerate(str(picture.grid)):
        at = centre_of(cell, picture)
        if replacement := picture.replacements.get(cell):
            yield correction(at, symbol, replacement.strip("."), _DIGIT)
        elif symbol != ".":
            yield text(at, symbol, _DIGIT)
        elif cell in picture.forced:
            yield forced_digit(at, picture.forced[cell], _DIGIT - 4)
        yield from pencil_marks(at, "".join(picture.pencil_marks.get(cell, ())))


def forced_digit(at: Point, digit: str, size: float) -> str:
    """Return a digit that is not given but follows. Its slant shows that without colour too."""
    return text(at, digit, size, fill=_PENCIL, font_style="italic")


def pencil_marks(at: Point, digits: str) -> Iterator[str]:
    """Yield a cell's possible digits, in its middle, which leaves the corners to the cages."""
    count = -(-len(digits) // (5 if len(digits) <= 10 else 6))
    size = 15 if len(digits) < 5 else 13 if count < 3 else 10.5
    for row in range(count):
        part = digits[row * len(digits) // count : (row + 1) * len(digits) // count]
        yield text(moved(at, 0, 2 + size * (row - (count - 1) / 2)), part, size, fill=_PENCIL)
