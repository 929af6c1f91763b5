"""Draw the clues that are lines, such as thermometers and arrows."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import dist

from csp_sudoku.layout import Rule
from csp_sudoku.output.explain.picture import Clue, Mark
from csp_sudoku.output.explain.rule_sentences import value_text
from csp_sudoku.rules.geometry import place_of
from csp_sudoku.rules.kinds import EDGE, KINDS, LINE
from csp_sudoku.rules.looks import Figure, Look

from .canvas import Canvas, red_stroke
from .primitives import (
    REDUNDANT_INK,
    WRONG,
    Point,
    box,
    centre,
    circle,
    cross,
    diamond,
    head,
    middle,
    moved,
    stroke,
    text,
    towards,
)

_WIDTH, _RING_RADIUS = 14.0, 22
_THIN_LINES = Figure.RINGS, Figure.DIAMONDS, Figure.ARROW

_Step = frozenset[str]  # two cells that follow each other on a line


class Lines:
    """Draws a puzzle's lines. Different kinds that share a step run side by side."""

    def __init__(self, canvas: Canvas, rules: Iterable[Rule]) -> None:
        self._canvas = canvas
        self._long_values: dict[str, list[str]] = {}  # by kind: those that the legend spells out
        self._steps_with_dots: set[_Step] = set()
        self._kinds_on: dict[_Step, list[str]] = {}
        for rule in rules:
            if KINDS[rule.kind].shape == EDGE:
                self._steps_with_dots.add(frozenset(rule.cells))
            elif KINDS[rule.kind].shape == LINE:
                for step in _steps(rule):
                    kinds = self._kinds_on.setdefault(step, [])
                    if rule.kind not in kinds:
                        kinds.append(rule.kind)

    def draw(self, clue: Clue, look: Look) -> None:
        """Draw a line with its ends and its label, and a cross wherever it could be cut."""
        canvas, rule = self._canvas, clue.rule
        beside = max((self._kinds_on[x] for x in _steps(rule)), key=len, default=[rule.kind])
        share = _WIDTH * (1 if len(beside) == 1 else 1.5 / len(beside))
        shift = share * (beside.index(rule.kind) - (len(beside) - 1) / 2)
        points = [moved(centre(*place_of(cell)), shift, shift * 0.8) for cell in rule.cells]
        width = 3 if look.figure in _THIN_LINES else share
        track, ends = _track_and_ends(points, rule, look)
        if clue.mark:
            canvas.rims.append(rim(clue, track, width))
        canvas.lines += [stroke(track, look.colour, width), *ends]
        if look.figure is Figure.HOLLOW_BULB:
            canvas.lines.append(stroke(track, "#fff", width / 4))
        if look.label and len(points) > 1:
            self._draw_label(rule, look, points)
        canvas.draw_change(clue, moved(points[-1], 0, 21))
        for step in clue.steps:
            at = middle(centre(*place_of(cell)) for cell in step)
            canvas.faults += [circle(at, 11, "#fff", **red_stroke(clue)), cross(at, 5, WRONG, 3)]

    def _draw_label(self, rule: Rule, look: Look, points: list[Point]) -> None:
        """Write a line's label on its first step that has no dot, or else beside a dot."""
        ends_of = dict(zip(_steps(rule), pairwise(points), strict=True))
        step = min(ends_of, key=self._steps_with_dots.__contains__)
        start, end = ends_of[step]
        at = towards(start, end, (0.3 if step in self._steps_with_dots else 0.5) * dist(start, end))
        self._canvas.labels.append(circle(at, 7, look.colour))  # it hides the grid's line
        self._canvas.labels.append(text(at, self._label(rule, look), 9.5, font_weight="bold"))

    def _label(self, rule: Rule, look: Look) -> str:
        """Return a line's letter with any unusual number, and add it to the legend.

        A value that is no number, such as groups of digits, gets an index that the legend explains.
        """
        kind, value = KINDS[rule.kind], value_text(rule)
        if kind.text:
            values = self._long_values.setdefault(rule.kind, [])
            if value not in values:
                values.append(value)
            label = f"{look.label}{values.index(value) + 1}"
            self._canvas.add_to_legend(label, rule, value)
            return label
        self._canvas.add_to_legend(look.label, rule)
        is_usual = not kind.default or rule.value == kind.default(self._canvas.size)
        return look.label if is_usual else look.label + value


def _steps(line: Rule) -> Iterable[_Step]:
    return map(frozenset, pairwise(line.cells))


def rim(clue: Clue, track: Sequence[Point], width: float) -> str:
    """Return a rim for both sides of a line: dotted if it is redundant, and red for a fault."""
    is_redundant = clue.mark is Mark.REDUNDANT_RULE
    colour = REDUNDANT_INK if is_redundant else WRONG
    dashes = "2 3" if is_redundant else red_stroke(clue)["stroke_dasharray"]
    cap = "round" if dashes == "none" else "butt"
    outer = stroke(track, colour, width + 8, stroke_dasharray=dashes, stroke_linecap=cap)
    return outer + stroke(track, "#fff", width + 3)


def _track_and_ends(points: list[Point], rule: Rule, look: Look) -> tuple[list[Point], list[str]]:
    """Return the points that a line runs through, and the SVG for its bulb, head or other ends."""
    first, last = points[0], points[-1]
    edge = {"stroke": look.colour, "stroke_width": "2.5"}
    if look.figure in (Figure.BULB, Figure.HOLLOW_BULB):
        return points, [circle(first, 20, look.colour)]
    if look.figure is Figure.ARROW:
        bulb, shaft = points[: rule.number], points[rule.number :]
        width, height = (max(xs) - min(xs) + 2 * _RING_RADIUS for xs in zip(*bulb, strict=True))
        pill = box(middle(bulb), width, height, rx=_RING_RADIUS, **edge)
        if not shaft:
            return bulb, [pill]
        start = min(bulb, key=lambda point: dist(point, shaft[0]))
        track = [towards(start, shaft[0], _RING_RADIUS), *shaft]
        return track, [pill, stroke(head(track[-2], last, 11), look.colour, 3)]
    if look.figure is Figure.RINGS:
        return _between_ends(points), [circle(x, _RING_RADIUS, **edge) for x in (first, last)]
    if look.figure is Figure.DIAMONDS:
        return _between_ends(points), [diamond(x, 26, look.colour, 2.5) for x in (first, last)]
    return points if points[1:] else points * 2, []


def _between_ends(points: list[Point]) -> list[Point]:
    """Shorten a track, so that it stops at the rings or diamonds around its ends."""
    if len(points) == 1:
        return points
    start = towards(points[0], points[1], _RING_RADIUS)
    stop = towards(points[-1], points[-2], _RING_RADIUS)
    return [start, *points[1:-1], stop]
