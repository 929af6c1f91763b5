"""Draw the clues that are sets of cells, such as cages and clones."""

from collections.abc import Iterable, Sequence

from csp_sudoku.layout import Rule
from csp_sudoku.output.explain.picture import Clue, Mark
from csp_sudoku.output.explain.rule_sentences import value_text
from csp_sudoku.rules.geometry import Place, place_of
from csp_sudoku.rules.kinds import CORNER, KINDS
from csp_sudoku.rules.looks import Figure, Look

from .canvas import Canvas, red_stroke
from .cells import dotted
from .primitives import (
    CELL,
    CHARACTER,
    DIRECTIONS,
    REDUNDANT_INK,
    WRONG,
    box,
    centre,
    circle,
    moved,
    path,
    text,
    through,
)

_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"

_Area = frozenset[Place]


class Areas:
    """Draws a puzzle's areas, so that their outlines and labels keep clear of each other."""

    def __init__(self, canvas: Canvas, rules: Sequence[Rule]) -> None:
        self._canvas = canvas
        self._insets: dict[Place, set[int]] = {}  # how far in the outlines around each cell run
        self._corner_clues = {place_of(x.at) for x in rules if KINDS[x.kind].shape == CORNER}
        self._copies = _copies(x for x in rules if KINDS[x.kind].look.figure is Figure.CLONE)
        self._clone_letters: dict[_Area, str] = {}  # of the areas that have been drawn

    def draw(self, clue: Clue, look: Look) -> None:
        """Draw an area. Cells that may lie apart get a letter that ties them together."""
        places = [place_of(cell) for cell in clue.rule.cells]
        if look.label:
            self._canvas.add_to_legend(look.label, clue.rule)
        if look.figure is Figure.CLONE:
            self._draw_clone(clue, look)
        elif look.figure in (Figure.LETTERED, Figure.CIRCLES):
            label = look.label + self._next_letter(clue.rule.kind)
            if look.figure is Figure.LETTERED:
                self._draw_patch(clue, look, frozenset(places))
            for place in places:
                self._draw_label(clue, place, label)
                if look.figure is Figure.CIRCLES:
                    self._canvas.lines.append(circle(centre(*place), 21, stroke=look.colour))
                    self._canvas.draw_ring(clue, centre(*place), 24)
        else:
            self._draw_patch(clue, look, frozenset(places))
            self._draw_label(clue, min(places), look.label + value_text(clue.rule))

    def _next_letter(self, kind: str) -> str:
        """Return the next letter for a clue of this kind. After Z they start again."""
        return _LETTERS[self._canvas.take_slot("letter", kind) % len(_LETTERS)]

    def _draw_clone(self, clue: Clue, look: Look) -> None:
        """Draw a clone's two areas. All copies of one area share a letter."""
        halves = _halves(clue.rule)
        label = next(filter(None, map(self._clone_letters.get, self._copies[halves[0]])), "")
        label = label or self._next_letter(clue.rule.kind)
        for half in halves:
            if half not in self._clone_letters or clue.mark is Mark.RULE:
                self._clone_letters[half] = label
                self._draw_patch(clue, look, half)
                self._draw_label(clue, min(half), label)

    def _draw_patch(self, clue: Clue, look: Look, places: _Area) -> None:
        """Draw an area's outline and shade, further in than the areas that it overlaps."""
        used = set[int]().union(*(self._insets.get(place, ()) for place in places))
        level = min(set(range(len(used) + 1)) - used)
        for place in places:
            self._insets.setdefault(place, set()).add(level)
        edge = _outline(places, 4 + 4 * (level % 4))
        fill = "" if look.figure is Figure.DASHED else look.colour
        if clue.mark is Mark.REDUNDANT_RULE and not clue.rule.value:
            outline = path(edge, REDUNDANT_INK, 2.2, **dotted(2.2))
        elif clue.mark and clue.mark is not Mark.REDUNDANT_RULE:
            fill = clue.mark.fill
            outline = path(edge, WRONG, 3, stroke_linecap="square", **red_stroke(clue))
        else:
            outline = path(edge, "#333", 1.1, stroke_dasharray="none" if fill else "4 3")
        self._canvas.outlines.append(outline)
        if fill:
            for place in sorted(places):
                self._canvas.shades.append(box(centre(*place), CELL, CELL, fill, opacity=0.7))

    def _draw_label(self, clue: Clue, place: Place, label: str) -> None:
        """Write a total or a letter in a cell's corner, below any that are there already."""
        if not label:
            return
        canvas = self._canvas
        left = moved(centre(*place), 2 - CELL / 2, 9 - CELL / 2 + 13 * canvas.take_slot(place))
        if (place[0] - 1, place[1] - 1) in self._corner_clues:
            left = moved(left, 13, 0)
        width = CHARACTER * 12 * len(label) + 3
        at = moved(left, width / 2, 0)
        if clue.new_values:
            canvas.draw_new_values(clue, moved(left, -2, 1), 16, is_left=True)
        elif clue.mark is Mark.REDUNDANT_RULE and clue.rule.value:
            plate = box(moved(at, 2, 1), width + 7, 18, clue.mark.fill, rx=8, **dotted(1.8))
            canvas.labels += [plate, text(moved(at, 2, 1), label, 12)]
        else:
            canvas.labels += [box(at, width, 13, "#fff"), text(at, label, 12)]


def _halves(clone: Rule) -> tuple[_Area, _Area]:
    """Return the two areas of a clone."""
    places = [place_of(cell) for cell in clone.cells]
    return frozenset(places[: len(places) // 2]), frozenset(places[len(places) // 2 :])


def _copies(clones: Iterable[Rule]) -> dict[_Area, set[_Area]]:
    """Return, for each area of these clones, all the areas that a chain of them makes equal."""
    copies: dict[_Area, set[_Area]] = {}
    for one, other in map(_halves, clones):
        joined = copies.get(one, {one}) | copies.get(other, {other})
        copies |= dict.fromkeys(joined, joined)
    return copies


def _outline(places: _Area, inset: float) -> str:
    """Return the path around a set of cells, this far inside their edge.

    Each open side of each cell is cut short at an outer corner, and drawn on at an inner one.
    """
    parts = []
    to_side = CELL / 2 - inset
    for row, column in sorted(places):
        for down, right in DIRECTIONS:
            if (row + down, column + right) in places:
                continue
            side = moved(centre(row, column), right * to_side, down * to_side)
            ends = []
            for way in 1, -1:
                onward = row + way * right, column + way * down
                is_inner = (onward[0] + down, onward[1] + right) in places
                reach = CELL / 2 + (-inset if onward not in places else inset if is_inner else 0)
                ends.append(moved(side, way * down * reach, way * right * reach))
            parts.append(through(ends))
    return "".join(parts)
