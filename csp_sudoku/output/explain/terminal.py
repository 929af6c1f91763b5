"""Draw a `Picture`, the grid of an explanation with its marked cells, as text for a terminal."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TextIO

from .picture import Mark, Picture

_UP, _DOWN, _LEFT, _RIGHT = 1, 2, 4, 8  # the walls that meet add up to a joint's index
_UNICODE_JOINTS = " │││─┘┐┤─└┌├─┴┬┼"
_ASCII_JOINTS = " |||-+++-+++-+++"


class Display(NamedTuple):
    """What the output can show."""

    has_unicode: bool = True
    has_colour: bool = False


def display_of(stream: TextIO) -> Display:
    """Find out whether a stream can show box-drawing characters, and colour."""
    encoded = f"→{_UNICODE_JOINTS}".encode(stream.encoding or "utf-8", "replace")
    has_unicode = b"?" not in encoded
    if not stream.isatty():
        return Display(has_unicode)
    from rich.console import Console

    console = Console(file=stream)
    has_colour = bool(console.color_system) and not (console.no_color or console.legacy_windows)
    return Display(has_unicode, has_colour)


def draw(picture: Picture, display: Display) -> Iterator[str]:
    """Yield the lines of the grid and its legend.

    A *wall* is the edge of a box or region. Walls take up room only between rows and columns that
    have any.
    """
    size = picture.grid.layout.size
    joints = _UNICODE_JOINTS if display.has_unicode else _ASCII_JOINTS
    edges = range(size + 1)
    walls = [[_walls_at(picture, row, column) for column in edges] for row in edges]
    is_walled = [any(row[column] & _DOWN for row in walls) for column in edges]

    def line(margin: str, between: Sequence[str], cells: Sequence[str]) -> str:
        """Return one line: the margin, then each cell after any wall to its left."""
        cells = [*cells, ""]  # none follows the last wall
        parts = [(between[at] if is_walled[at] else "") + cells[at] for at in edges]
        return f"{margin:>2} {''.join(parts)}".rstrip()

    yield line("", " " * len(edges), [f"{column + 1:>2} " for column in range(size)])
    for row, corners in enumerate(walls):
        if any(corner & _RIGHT for corner in corners):
            dashes = [joints[corner & _RIGHT] * 3 for corner in corners]
            yield line("", [joints[corner] for corner in corners], dashes)
        if row < size:
            cells = [_cell(picture, row, column, display) for column in range(size)]
            yield line(str(row + 1), [joints[corner & _DOWN] for corner in corners], cells)
    if legend := "   ".join(_legend(picture, display)):
        yield f"   {legend}"


def _walls_at(picture: Picture, row: int, column: int) -> int:
    """Return which walls meet at a cell's upper left corner, as a sum of _UP, _DOWN and so on."""
    walls = {
        _UP: picture.has_wall(row - 1, column, above=False),
        _DOWN: picture.has_wall(row, column, above=False),
        _LEFT: picture.has_wall(row, column - 1, above=True),
        _RIGHT: picture.has_wall(row, column, above=True),
    }
    return sum(filter(walls.get, walls))


def _legend(picture: Picture, display: Display) -> Iterator[str]:
    """Yield a sample of each mark in the picture, with its words."""
    for mark in picture.legend:
        yield f"{_marked('a' if mark is Mark.REPAIR else ' ', mark, display, 'b')} {mark.words}"
    if picture.grid.layout.diagonal:
        yield "\\ / diagonals"
    if picture.grid.layout.extra:
        yield "~ extra house"


def _cell(picture: Picture, row: int, column: int, display: Display) -> str:
    """Return the three characters of a cell: its digit, inside any mark or sign of a diagonal."""
    layout = picture.grid.layout
    cell = row * layout.size + column
    symbol = ("." + picture.grid.symbols)[picture.grid.digits[cell]]
    if mark := picture.marks.get(cell):
        return _marked(symbol, mark, display, picture.replacements.get(cell, ""))
    falls = layout.diagonal and row == column
    rises = layout.diagonal and row + column == layout.size - 1
    if falls or rises:
        return ("\\" if falls else "/") + symbol + ("/" if rises else "\\")
    return ("~" if any(cell in house.cells for house in layout.extra) else " ") + symbol + " "


def _marked(symbol: str, mark: Mark, display: Display, replacement: str) -> str:
    """Return a digit in its mark's brackets, or with an arrow to its replacement."""
    if mark is not Mark.REPAIR:
        return _styled(symbol.join(mark.brackets), mark.style, display)
    arrow = "→" if display.has_unicode else ">"
    return (
        _styled(symbol, mark.style, display) + arrow + _styled(replacement, "bold green", display)
    )


def _styled(text: str, style: str, display: Display) -> str:
    """Return the text in a colour, if the display has any."""
    if not display.has_colour:
        return text
    from rich.style import Style

    return Style.parse(style).render(text)
