"""Draw a picture with characters."""

from typing import NamedTuple, TextIO

from .picture import Mark, Picture

# By the walls that meet: 1 up, 2 down, 4 left, 8 right.
_UNICODE_JOINTS = " │││─┘┐┤─└┌├─┴┬┼"
_ASCII_JOINTS = " |||-+++-+++-+++"


class Look(NamedTuple):
    has_unicode: bool = True
    has_colour: bool = False


def look_of(stream: TextIO) -> Look:
    encoded = f"→{_UNICODE_JOINTS}".encode(stream.encoding or "utf-8", "replace")
    has_unicode = b"?" not in encoded
    if not stream.isatty():
        return Look(has_unicode)
    from rich.console import Console

    console = Console(file=stream)
    has_colour = bool(console.color_system) and not (console.no_color or console.legacy_windows)
    return Look(has_unicode, has_colour)


def draw(picture: Picture, look: Look) -> list[str]:
    """Walls take up room only between those rows and columns that have any."""
    size = picture.grid.layout.size
    joints = _UNICODE_JOINTS if look.has_unicode else _ASCII_JOINTS
    edges = range(size + 1)
    walled_rows = {r for r in edges for c in edges if picture.has_wall(r, c, above=True)}
    walled_columns = {c for r in edges for c in edges if picture.has_wall(r, c, above=False)}

    numbers = "".join(" " * (c in walled_columns) + f"{c + 1:>2} " for c in range(size))
    lines = ["   " + numbers]
    for row in edges:
        rule, cells = "   ", f"{row + 1:>2} "
        for column in edges:
            left = picture.has_wall(row, column, above=False)
            above = picture.has_wall(row, column, above=True)
            if column in walled_columns:
                upwards = picture.has_wall(row - 1, column, above=False)
                leftwards = picture.has_wall(row, column - 1, above=True)
                rule += joints[upwards + 2 * left + 4 * leftwards + 8 * above]
                cells += joints[3 * left]
            if column < size:
                rule += joints[12 * above] * 3
                cells += _cell(picture, row, column, look) if row < size else ""
        lines += [rule] * (row in walled_rows) + [cells] * (row < size)

    legend = [
        f"{_marked('a' if mark is Mark.REPAIR else ' ', mark, look, 'b')} {mark.words}"
        for mark in picture.legend
    ]
    legend += ["\\ / diagonals"] * picture.grid.layout.diagonal
    legend += ["~ extra house"] * bool(picture.grid.layout.extra)
    return [line.rstrip() for line in lines] + ["   " + "   ".join(legend)] * bool(legend)


def _cell(picture: Picture, row: int, column: int, look: Look) -> str:
    layout = picture.grid.layout
    cell = row * layout.size + column
    symbol = ("." + picture.grid.symbols)[picture.grid.digits[cell]]
    if mark := picture.marks.get(cell):
        return _marked(symbol, mark, look, picture.replacements.get(cell, ""))
    falls = layout.diagonal and row == column
    rises = layout.diagonal and row + column == layout.size - 1
    if falls or rises:
        return ("\\" if falls else "/") + symbol + ("/" if rises else "\\")
    return ("~" if any(cell in house.cells for house in layout.extra) else " ") + symbol + " "


def _marked(symbol: str, mark: Mark, look: Look, replacement: str) -> str:
    if mark is not Mark.REPAIR:
        return _styled(symbol.join(mark.brackets), mark.style, look)
    arrow = "→" if look.has_unicode else ">"
    return _styled(symbol, mark.style, look) + arrow + _styled(replacement, "bold green", look)


def _styled(text: str, style: str, look: Look) -> str:
    if not look.has_colour:
        return text
    from rich.style import Style

    return Style.parse(style).render(text)
