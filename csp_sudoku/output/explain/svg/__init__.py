"""Draw a picture as SVG: the grid with its clues, and under it the legend and the notes."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from csp_sudoku.output.explain.picture import Mark, Picture
from csp_sudoku.output.explain.rule_sentences import rule_words_with_value
from csp_sudoku.rules.kinds import KINDS, NOWHERE, OUTSIDE, USERS_KINDS
from csp_sudoku.rules.looks import Figure
from csp_sudoku.rules.python_constraint import with_known_kind

from .canvas import Canvas
from .cells import centre_of, contents, dotted, forced_digit, pencil_marks, sign
from .clues import draw_clues
from .primitives import CELL, INK, Point, box, correction, moved, path, tag, text

_MARGIN, _LINE, _FONT = 30, 20, 14
_NARROWEST = 9 * CELL
_MOST_LINES = 14  # of notes, and of the rules that are named
_REMARKS: dict[Mark | None, str] = {
    Mark.REDUNDANT_RULE: " (could go)",
    Mark.RULE: " (to change)",
    Mark.BROKEN: " (broken)",
}
_OF_RULES = Mark.RULE, Mark.BROKEN  # these show on the clue, and not on its cells


def draw_svg(picture: Picture, notes: Sequence[str]) -> str:
    """Return a whole SVG document. `notes` are the lines to print under the grid."""
    side = picture.grid.layout.size * CELL
    canvas = draw_clues(picture.clues, picture.grid.layout)
    margin = _MARGIN + canvas.margin
    parts = [
        *_fills(picture),
        *canvas.shades,
        *canvas.rims,
        *canvas.lines,
        *_lines(picture),
        *canvas.outlines,
        *_signs(picture),
        *canvas.labels,
        *contents(picture),
        *canvas.faults,
        *_numbers(picture.grid.layout.size, margin - 16),
    ]
    room = max(side, _NARROWEST)
    y = side + canvas.margin + 6
    for mark in _legend(picture):
        y += _LINE
        parts += [_sample(mark, (9, y)), text((26, y), mark.words, _FONT, text_anchor="start")]
    if picture.forced:
        y += _LINE
        parts += [
            forced_digit((9, y), "1", 16),
            text((26, y), "forced", _FONT, text_anchor="start"),
        ]
    for paragraph, colour in (
        (_captions(picture, canvas), "#444"),
        (_without_clue_lists(notes), INK),
    ):
        y += 6
        for line in _wrapped(paragraph, room):
            y += _LINE
            parts.append(text((0, y), line, _FONT, text_anchor="start", fill=colour))

    width, height = room + 2 * margin, y + margin + _MARGIN
    page = tag("rect", width=width, height=height, fill="#fff")
    body = "\n".join(["", *filter(None, parts), ""])
    content = tag("g", body, transform=f"translate({margin:g} {margin:g})")
    sizes = {"width": width, "height": height, "viewBox": f"0 0 {width:g} {height:g}"}
    looks = {"xmlns": "http://www.w3.org/2000/svg", "font_family": "sans-serif", "fill": INK}
    return tag("svg", f"\n{page}\n{content}\n", **looks | sizes) + "\n"


def _cell_marks(picture: Picture) -> dict[int, Mark]:
    """Return the marks, such as CONFLICT, to draw in cells.

    A rule's mark is drawn on its clue instead, unless a broken rule has no clue to draw.
    """
    is_unplaced = any(
        x.mark is Mark.BROKEN and KINDS[x.rule.kind].shape == NOWHERE for x in picture.clues
    )
    hidden = [Mark.RULE] if is_unplaced else _OF_RULES
    return {cell: mark for cell, mark in picture.marks.items() if mark not in hidden}


def _fills(picture: Picture) -> list[str]:
    """Return a coloured square for each marked cell, and a grey one for each in an extra house."""
    fills = {cell: "#e8e8e8" for house in picture.grid.layout.extra for cell in house.cells}
    fills |= {cell: mark.fill for cell, mark in _cell_marks(picture).items()}
    return [box(centre_of(cell, picture), CELL, CELL, fills[cell]) for cell in sorted(fills)]


def _signs(picture: Picture) -> list[str]:
    """Return the shape that shows each cell's mark without colour."""
    return [sign(mark, centre_of(cell, picture)) for cell, mark in _cell_marks(picture).items()]


def _lines(picture: Picture) -> list[str]:
    """Return the grid's thin lines with any diagonals, and its thick ones."""
    size = picture.grid.layout.size
    side = size * CELL
    thin = "".join(f"M0 {at}h{side}M{at} 0v{side}" for at in range(CELL, side, CELL))
    if picture.grid.layout.diagonal:
        thin += f"M0 0L{side} {side}M0 {side}L{side} 0"
    walls = "".join(
        f"M{column * CELL} {row * CELL}{'h' if above else 'v'}{CELL}"
        for row in range(size + 1)
        for column in range(size + 1)
        for above in (True, False)
        if picture.has_wall(row, column, above=above)
    )
    return [path(thin, "#999", 1), path(walls, INK, 3, stroke_linecap="square")]


def _numbers(size: int, distance: float) -> Iterator[str]:
    """Yield `r1`, `c1` and so on, this far outside the grid. Bare numbers would pass for clues."""
    for number in range(1, size + 1):
        middle = (number - 0.5) * CELL
        yield text((middle, -distance), f"c{number}", 11, fill="#777")
        yield text((-distance - 1, middle), f"r{number}", 11, fill="#777")


def _legend(picture: Picture) -> list[Mark]:
    """Return the marks that occur in the picture."""
    used = {*_cell_marks(picture).values(), *(clue.mark for clue in picture.clues)}
    return [mark for mark in Mark if mark in used]


def _sample(mark: Mark, at: Point) -> str:
    """Return a mark as the legend shows it."""
    if mark is Mark.REDUNDANT_RULE:
        return box(at, 17, 13, mark.fill, rx=6, **dotted(1.6))
    inside = "".join(pencil_marks(moved(at, 0, -2), "12")) if mark is Mark.OPEN else ""
    inside = correction(at, "a", "b", 12) if mark is Mark.REPAIR else inside
    return box(at, 18, 18, mark.fill) + sign(mark, at, 18) + inside


def _captions(picture: Picture, canvas: Canvas) -> list[str]:
    """Return lines that name the rules with no drawn clue, the labels and the outside clues."""
    unplaced, outside = [], []
    for rule, mark, *_ in picture.clues:
        kind = KINDS[rule.kind]
        if kind.shape == NOWHERE:
            name = (
                rule_words_with_value(with_known_kind(rule))
                if rule.kind in USERS_KINDS
                else kind.noun
            )
            unplaced.append(name + _REMARKS.get(mark, ""))
        elif kind.shape == OUTSIDE:
            figure = kind.look.figure
            outside.append(
                kind.noun + ("" if figure is Figure.PLAIN else f" in a {figure.name.lower()}")
            )
    lists = [("rules: ", unplaced), ("", list(canvas.legend)), ("outside: ", outside)]
    return [title + ", ".join(dict.fromkeys(items)) for title, items in lists if items]


def _without_clue_lists(notes: Sequence[str]) -> list[str]:
    """Return the notes without their indented lists of clues, as the picture shows those."""
    return [note.removesuffix(":") for note in notes if not note.startswith(" ")]


def _wrapped(paragraphs: list[str], room: float) -> list[str]:
    """Break paragraphs into lines that fit this width, and cut them off if they are too many."""
    lines = [line for each in paragraphs for line in wrap(each, int(room / (0.55 * _FONT)))]
    return lines if len(lines) <= _MOST_LINES else [*lines[: _MOST_LINES - 1], "…"]
