"""Draw the clues that stand at one spot: on an edge, at a corner, in a cell, or outside."""

from csp_sudoku.layout import Layout, Rule
from csp_sudoku.output.explain.picture import Clue, Mark
from csp_sudoku.output.explain.rule_sentences import value_text
from csp_sudoku.rules.definitions import outside_fortress
from csp_sudoku.rules.geometry import Place, place_of
from csp_sudoku.rules.kinds import KINDS
from csp_sudoku.rules.looks import Figure, Look

from .canvas import Canvas
from .cells import dotted, sign
from .primitives import (
    CELL,
    CHARACTER,
    DIRECTIONS,
    INK,
    REDUNDANT_INK,
    box,
    centre,
    circle,
    diamond,
    head,
    middle,
    moved,
    stroke,
    text,
    towards,
)

_SHADE, _GREY = "#d4d4d4", "#555"


class SmallClues:
    """Draws a puzzle's small clues. Those that share a spot stand side by side."""

    def __init__(self, canvas: Canvas, layout: Layout) -> None:
        self._canvas, self._layout = canvas, layout

    def draw_on_edge(self, clue: Clue, look: Look) -> None:
        """Draw a dot or a numeral between two cells."""
        canvas, rule, default = self._canvas, clue.rule, KINDS[clue.rule.kind].default
        one, other = (centre(*place_of(cell)) for cell in rule.cells)
        along = (0, 16, -16)[canvas.take_slot(rule.cells) % 3]
        at = moved(middle([one, other]), *((0, along) if one[1] == other[1] else (along, 0)))
        label = "" if default and rule.value == default(canvas.size) else value_text(rule)
        if look.figure is Figure.NUMERAL and label:
            canvas.labels += [box(at, 13, 16, "#fff"), text(at, label, 16, font_weight="bold")]
        elif look.figure is not Figure.NUMERAL:
            fill, ink = (INK, "#fff") if look.figure is Figure.BLACK_DOT else ("#fff", INK)
            dot = circle(at, 7.5 if label else 6, fill, stroke=INK, stroke_width=1.3)
            canvas.labels += [dot, text(at, label, 11, fill=ink)]
        if clue.new_values:
            canvas.draw_new_values(clue, at, 15)
        else:
            canvas.draw_ring(clue, at, 12)
        canvas.draw_change(clue, moved(at, 0, -24))

    def draw_at_corner(self, clue: Clue, _: Look) -> None:
        """Draw a circle with digits where four cells meet."""
        canvas = self._canvas
        rows, columns = map(set, zip(*map(place_of, clue.rule.cells), strict=True))
        at = _grid_line(columns, canvas.size) * CELL, _grid_line(rows, canvas.size) * CELL
        canvas.labels.append(circle(at, 15, "#fff", stroke=INK, stroke_width=1.2))
        digits = value_text(clue.rule).split()
        parts = [digits[: len(digits) // 2], digits[len(digits) // 2 :]] if digits[2:] else [digits]
        for row, part in enumerate(parts):
            where = moved(at, 0, 11 * (row - (len(parts) - 1) / 2))
            canvas.labels.append(text(where, " ".join(part), 11 if canvas.size < 10 else 9.5))
        canvas.draw_ring(clue, at, 19)

    def draw_in_cell(self, clue: Clue, look: Look) -> None:
        """Draw a clue that lies in one cell, such as the grey circle of an odd cell."""
        canvas, place = self._canvas, place_of(clue.rule.cells[0])
        at = centre(*place)
        if look.figure is Figure.CIRCLE:
            canvas.shades.append(circle(at, 21, _SHADE))
        elif look.figure is Figure.SQUARE:
            canvas.shades.append(box(at, 40, 40, _SHADE))
        elif look.figure is Figure.DIGITS:
            digits = value_text(clue.rule).replace(" ", "" if canvas.size < 10 else " ")
            size = min(11, (CELL - 6) / CHARACTER / max(len(digits), 1))
            canvas.labels.append(text(moved(at, 0, 20), digits, size))
        else:
            canvas.shades.append(box(at, CELL, CELL, look.colour, opacity=0.75))
        if look.label:
            canvas.add_to_legend(look.label, clue.rule)
            where = moved(at, 18 - 9 * canvas.take_slot("label", place), 16)
            canvas.labels.append(text(where, look.label, 11, fill=_GREY, font_weight="bold"))
        if KINDS[clue.rule.kind].exempts_same_kind:
            self._draw_chevrons(clue.rule, place, are_inwards=look.figure is Figure.POINTING_IN)
        if clue.mark is Mark.REDUNDANT_RULE:
            canvas.outlines.append(box(at, CELL - 7, CELL - 7, rx=5, **dotted(2.2)))
        elif clue.mark:
            canvas.faults.append(sign(clue.mark, at))

    def _draw_chevrons(self, rule: Rule, place: Place, *, are_inwards: bool) -> None:
        """Draw a fortress cell's pointers, on each side that faces out of its fortress."""
        outside = outside_fortress(rule, self._layout)
        for down, right in DIRECTIONS:
            if (place[0] + down, place[1] + right) in outside:
                near, far = (moved(centre(*place), right * x, down * x) for x in (19, 24))
                barbs = head(far, near, 5) if are_inwards else head(near, far, 5)
                self._canvas.outlines.append(stroke(barbs, INK, 1.5))

    def draw_outside(self, clue: Clue, look: Look) -> None:
        """Draw a number beside the grid. Further clues at that place stand behind the first."""
        canvas, rule = self._canvas, clue.rule
        start, first = centre(*place_of(rule.at)), centre(*place_of(rule.cells[0]))
        is_slanted = start[0] != first[0] and start[1] != first[1]
        behind = 32 * min(canvas.take_slot(rule.at, rule.cells[0]), 3)
        at = towards(start, first, (10 if is_slanted else 7) - behind)
        canvas.margin = max(canvas.margin, 44 + behind)
        if is_slanted:
            tail, tip = towards(start, first, 24), towards(start, first, 37)
            canvas.labels += [stroke([tail, tip], INK, 1.4), stroke(head(tail, tip, 5), INK, 1.4)]
        if look.figure is Figure.CIRCLE:
            canvas.labels.append(circle(at, 15, stroke=_GREY))
        elif look.figure is Figure.SQUARE:
            canvas.labels.append(box(at, 22, 28, stroke=_GREY))
        elif look.figure is Figure.DIAMOND:
            canvas.labels.append(diamond(at, 17, _GREY, 1))
        if clue.new_values:
            canvas.draw_new_values(clue, at, 17)
        else:
            is_bare = look.figure is Figure.PLAIN and not is_slanted
            canvas.labels.append(text(at, value_text(rule), 20 if is_bare else 16))
        if clue.mark is Mark.REDUNDANT_RULE:  # a ring would pass for an X-sum's circle
            canvas.shades.append(box(at, 36, 36, clue.mark.fill, rx=4))
            underline = [moved(at, side * 16, 19) for side in (-1, 1)]
            canvas.labels.append(stroke(underline, REDUNDANT_INK, 2.6, **dotted(2.6)))
        elif not clue.new_values:
            canvas.draw_ring(clue, at, 18)


def _grid_line(numbers: set[int], size: int) -> int:
    """Return the number of the grid line between two rows or columns, or the border beside one."""
    return min(numbers) if len(numbers) > 1 or min(numbers) == size else 0
