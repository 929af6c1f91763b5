"""Draw a picture as SVG."""

from collections.abc import Sequence
from html import escape
from textwrap import wrap

from .picture import Picture

_CELL = 40
_MARGIN = 28
_LINE = 19  # of text
_WRONG, _RIGHT = "#b91c1c", "#14632e"
_CHARACTER = 7.6  # a generous width for one character of a note


def draw_svg(picture: Picture, notes: Sequence[str]) -> str:
    """The grid, with its legend and the `notes` below it."""
    side = picture.grid.layout.size * _CELL
    width = max(side, 9 * _CELL) + 2 * _MARGIN
    parts = [*_fills(picture), *_lines(picture), *_symbols(picture)]

    y = side + 10
    for mark in picture.legend:
        y += _LINE
        parts.append(f'<rect y="{y - 11}" width="13" height="13" fill="{mark.fill}"/>')
        parts.append(_text(19, y, mark.words))
    y += 6
    for note in notes:
        for line in wrap(note, int((width - _MARGIN) / _CHARACTER)):
            y += _LINE
            parts.append(_text(0, y, line))

    height = y + 2 * _MARGIN - 10
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13" fill="#111">',
            f'<rect width="{width}" height="{height}" fill="#fff"/>',
            f'<g transform="translate({_MARGIN} {_MARGIN})">',
            *parts,
            "</g>\n</svg>\n",
        ]
    )


def _text(x: float, y: float, text: str, attributes: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}"{attributes}>{escape(text)}</text>'


def _fills(picture: Picture) -> list[str]:
    layout = picture.grid.layout
    fills = {cell: "#e8e8e8" for house in layout.extra for cell in house.cells}
    fills |= {cell: mark.fill for cell, mark in picture.marks.items()}
    return [
        f'<rect x="{cell % layout.size * _CELL}" y="{cell // layout.size * _CELL}" '
        f'width="{_CELL}" height="{_CELL}" fill="{fill}"/>'
        for cell, fill in sorted(fills.items())
    ]


def _lines(picture: Picture) -> list[str]:
    size = picture.grid.layout.size
    side = size * _CELL
    thin = "".join(f"M0 {at}h{side}M{at} 0v{side}" for at in range(_CELL, side, _CELL))
    if picture.grid.layout.diagonal:
        thin += f"M0 0L{side} {side}M0 {side}L{side} 0"
    walls = "".join(
        f"M{column * _CELL} {row * _CELL}{'h' if above else 'v'}{_CELL}"
        for row in range(size + 1)
        for column in range(size + 1)
        for above in (True, False)
        if picture.has_wall(row, column, above=above)
    )
    return [
        f'<path d="{thin}" fill="none" stroke="#aaa"/>',
        f'<path d="{walls}" fill="none" stroke="#111" stroke-width="2.5" stroke-linecap="square"/>',
    ]


def _symbols(picture: Picture) -> list[str]:
    size = picture.grid.layout.size
    label = ' text-anchor="middle" font-size="11" fill="#666"'
    parts = []
    for index in range(size):
        middle = (index + 0.5) * _CELL
        parts += [
            _text(middle, -9, str(index + 1), label),
            _text(-13, middle + 4, str(index + 1), label),
        ]
    for cell, symbol in enumerate(str(picture.grid)):
        x, y = (cell % size + 0.5) * _CELL, (cell // size + 0.5) * _CELL + 8
        digit = ' text-anchor="middle" font-size="22"'
        if replacement := picture.replacements.get(cell):
            x = x if replacement == "." else x - 9  # to make room for the new digit
            parts.append(_text(x, y, symbol, f'{digit} fill="{_WRONG}"'))
            stroke = f'stroke="{_WRONG}" stroke-width="2"'
            parts.append(f'<path d="M{x - 8:g} {y + 1:g}l16 -18" {stroke}/>')
            if replacement != ".":
                right = f' text-anchor="middle" font-size="23" font-weight="bold" fill="{_RIGHT}"'
                parts.append(_text(x + 18, y, replacement, right))
        elif symbol != ".":
            parts.append(_text(x, y, symbol, digit))
    return parts
