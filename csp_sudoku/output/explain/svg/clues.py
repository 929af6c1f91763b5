"""Draw rules as setters know them. A kind's shape picks the routine, and its `Look` the details."""

from collections.abc import Callable, Iterable
from functools import partial

from csp_sudoku.layout import Layout
from csp_sudoku.output.explain.picture import Clue, Mark
from csp_sudoku.rules import kinds
from csp_sudoku.rules.geometry import place_of
from csp_sudoku.rules.looks import Figure, Look
from csp_sudoku.rules.python_constraint import with_known_kind

from .areas import Areas
from .canvas import Canvas
from .cells import sign
from .lines import Lines, rim
from .primitives import CELL, centre, stroke, towards
from .small_clues import SmallClues


def draw_clues(clues: Iterable[Clue], layout: Layout) -> Canvas:
    """Return a canvas with the clues for all the rules of a layout."""
    clues = [clue._replace(rule=with_known_kind(clue.rule)) for clue in clues]
    canvas, rules = Canvas(layout.size), [clue.rule for clue in clues]
    small = SmallClues(canvas, layout)
    routines: dict[str, Callable[[Clue, Look], None]] = {
        kinds.AREA: Areas(canvas, rules).draw,
        kinds.LINE: Lines(canvas, rules).draw,
        kinds.EDGE: small.draw_on_edge,
        kinds.CORNER: small.draw_at_corner,
        kinds.CELL: small.draw_in_cell,
        kinds.OUTSIDE: small.draw_outside,
        kinds.NOWHERE: partial(_draw_unplaced, canvas),
    }
    for clue in clues:
        kind = kinds.KINDS[clue.rule.kind]
        routines[kind.shape](clue, kind.look)
    return canvas


def _draw_unplaced(canvas: Canvas, clue: Clue, look: Look) -> None:
    """Draw a rule that holds for the whole grid, or that the user wrote in Python.

    A diagonal gets its line. Any other rule shows only if the explanation blames it, as a sign in
    each of its cells.
    """
    points = [centre(*place_of(cell)) for cell in clue.rule.cells]
    if look.figure is Figure.DIAGONAL:
        ends = [towards(points[a], points[b], -CELL / 2**0.5) for a, b in ((0, 1), (-1, -2))]
        if clue.mark:
            canvas.rims.append(rim(clue, ends, 1.5))
        canvas.lines.append(stroke(ends, "#3a9fd0", 1.5))
    elif clue.mark is Mark.RULE:
        canvas.faults += [sign(clue.mark, at) for at in dict.fromkeys(points)]
