"""Draw rules as setters know them: a method for each shape of clue, led by its kind's `Look`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import dist

from csp_sudoku.layout import Rule
from csp_sudoku.output.explain.picture import Clue, Mark
from csp_sudoku.output.explain.rule_sentences import change_words, value_text
from csp_sudoku.rules import kinds
from csp_sudoku.rules.geometry import Place, name_at, place_of
from csp_sudoku.rules.kinds import KINDS
from csp_sudoku.rules.looks import Figure, Look
from csp_sudoku.rules.python_constraint import with_known_kind

from . import primitives
from .cells import dotted, sign
from .primitives import CELL, CHARACTER, INK, WRONG, Point

_SHADE, _GREY = "#d4d4d4", "#555"
_LINE_WIDTH, _RING = 14.0, 22
_AROUND = (0, 1), (1, 0), (0, -1), (-1, 0)
_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"
_THIN_LINES = Figure.RINGS, Figure.DIAMONDS, Figure.ARROW


class Clues:
    """Draws a puzzle's clues when it is made. Its lists are layers of SVG, from the bottom up."""

    def __init__(self, clues: Iterable[Clue], size: int) -> None:
        self.shades: list[str] = []
        self.casings: list[str] = []
        self.lines: list[str] = []
        self.outlines: list[str] = []  # these and the labels lie on top of the grid's lines
        self.labels: list[str] = []
        self.faults: list[str] = []
        self.keys: dict[str, None] = {}  # what each label stands for, in order
        self.margin = 0.0  # that the clues outside the grid take
        self._size = size
        self._taken: Counter[object] = Counter()  # how many clues have been drawn at each place
        self._insets: dict[Place, set[int]] = {}
        self._clones: dict[frozenset[Place], str] = {}  # their letters
        self._line_values: dict[str, list[str]] = {}  # by kind: those that need a key
        self._kinds_on: dict[frozenset[str], list[str]] = {}  # by step
        clues = [clue._replace(rule=with_known_kind(clue.rule)) for clue in clues]
        self._dotted = {
            frozenset(x.rule.cells) for x in clues if KINDS[x.rule.kind].shape == kinds.EDGE
        }
        self._corners = {
            place_of(x.rule.at) for x in clues if KINDS[x.rule.kind].shape == kinds.CORNER
        }
        self._fortresses = {x.rule[:3] for x in clues if KINDS[x.rule.kind].exempts_same_kind}
        for rule in (x.rule for x in clues if KINDS[x.rule.kind].shape == kinds.LINE):
            for step in map(frozenset, pairwise(rule.cells)):
                self._kinds_on[step] = [*dict.fromkeys([*self._kinds_on.get(step, ()), rule.kind])]
        for clue in clues:
            _ROUTINES[KINDS[clue.rule.kind].shape](self, clue, KINDS[clue.rule.kind].look)

    def _count(self, *place: object) -> int:
        """Return how many clues have used this place, so that the next can make room."""
        self._taken[place] += 1
        return self._taken[place] - 1

    def _stress(self, clue: Clue, at: Point, radius: float) -> None:
        """Draw a ring around a small clue, if the explanation marks it."""
        if clue.mark is Mark.REDUNDANT_RULE:
            self.labels.append(primitives.circle(at, radius, **dotted(2.2)))
        elif clue.mark:
            self.faults.append(primitives.circle(at, radius, **_alarm(clue)))

    def _correct(self, clue: Clue, at: Point, size: float, *, is_left: bool = False) -> None:
        """Draw a clue's value struck out, and the right values beside it.

        `at` is the middle, or the left edge.
        """
        old = value_text(clue.rule)
        values = [value_text(clue.rule, value) for value in clue.new_values]
        new = "/".join(values[:2]) + ("…" if values[2:] else "")
        width = CHARACTER * size * len(old + new) + 12
        at = primitives.moved(at, width / 2 if is_left else 0, 0)
        self.faults.append(
            primitives.box(at, width, size + 6, "#fff", rx=4, stroke=WRONG, stroke_width=1.5)
        )
        self.faults.append(primitives.correction(at, old, new, size))

    def _advise(self, clue: Clue, at: Point) -> None:
        """Draw a note such as "→ reversed", if the clue is the wrong way round."""
        if clue.change:
            words = f"→ {change_words(clue.rule, clue.change).removeprefix('a ')}"
            width = 0.9 * CHARACTER * 12 * len(words) + 10
            self.faults.append(
                primitives.box(at, width, 17, "#fff", rx=4, stroke=WRONG, stroke_width=1.5)
            )
            self.faults.append(
                primitives.text(at, words, 12, fill=primitives.RIGHT, font_weight="bold")
            )

    def _explain(self, label: str, rule: Rule, value: str = "") -> None:
        """Note what a label stands for, for the key under the grid."""
        self.keys[f"{label}: {KINDS[rule.kind].noun} {value}".strip()] = None

    def _next_letter(self, kind: str) -> str:
        """Return a letter that no clue of this kind has had yet."""
        return _LETTERS[self._count("letter", kind) % len(_LETTERS)]

    def area(self, clue: Clue, look: Look) -> None:
        """Draw a cage or another set of cells.

        Cells that may lie apart get a letter that pairs them.
        """
        places = [place_of(cell) for cell in clue.rule.cells]
        if look.label:
            self._explain(look.label, clue.rule)
        if look.figure is Figure.CLONE:
            self._clone(clue, look, places)
        elif look.figure in (Figure.LETTERED, Figure.CIRCLES):
            label = look.label + self._next_letter(clue.rule.kind)
            if look.figure is Figure.LETTERED:
                self._patch(clue, look, frozenset(places))
            for place in places:
                self._corner_label(clue, place, label)
                if look.figure is Figure.CIRCLES:
                    self.lines.append(
                        primitives.circle(primitives.centre(*place), 21, stroke=look.colour)
                    )
                    self._stress(clue, primitives.centre(*place), 24)
        else:
            self._patch(clue, look, frozenset(places))
            self._corner_label(clue, min(places), look.label + value_text(clue.rule))

    def _clone(self, clue: Clue, look: Look, places: list[Place]) -> None:
        """Draw a clone's two areas.

        All copies of each other share a letter, and each is drawn once.
        """
        halves = frozenset(places[: len(places) // 2]), frozenset(places[len(places) // 2 :])
        label = next(filter(None, map(self._clones.get, halves)), "")
        label = label or self._next_letter(clue.rule.kind)
        for half in halves:
            if half not in self._clones or clue.mark is Mark.RULE:
                self._clones[half] = label
                self._patch(clue, look, half)
                self._corner_label(clue, min(half), label)

    def _patch(self, clue: Clue, look: Look, places: frozenset[Place]) -> None:
        """Draw an area's outline and shade, further in than the areas that it overlaps."""
        used = set[int]().union(*(self._insets.get(place, ()) for place in places))
        level = min(set(range(len(used) + 1)) - used)
        for place in places:
            self._insets.setdefault(place, set()).add(level)
        edge, fill = (
            _outline(places, 4 + 4 * (level % 4)),
            "" if look.figure is Figure.DASHED else look.colour,
        )
        if clue.mark is Mark.REDUNDANT_RULE and not clue.rule.value:
            self.outlines.append(
                primitives.path(edge, primitives.REDUNDANT_INK, 2.2, **dotted(2.2))
            )
        elif clue.mark and clue.mark is not Mark.REDUNDANT_RULE:
            fill = clue.mark.fill
            self.outlines.append(
                primitives.path(edge, WRONG, 3, stroke_linecap="square", **_alarm(clue))
            )
        else:
            self.outlines.append(
                primitives.path(edge, "#333", 1.1, stroke_dasharray="none" if fill else "4 3")
            )
        for place in sorted(places) if fill else ():
            self.shades.append(
                primitives.box(primitives.centre(*place), CELL, CELL, fill, opacity=0.7)
            )

    def _corner_label(self, clue: Clue, place: Place, label: str) -> None:
        """Write a total or a letter in a cell's corner, below any that are there already."""
        if not label:
            return
        left = primitives.moved(
            primitives.centre(*place), 2 - CELL / 2, 9 - CELL / 2 + 13 * self._count(place)
        )
        if (place[0] - 1, place[1] - 1) in self._corners:
            left = primitives.moved(left, 13, 0)
        width = CHARACTER * 12 * len(label) + 3
        at = primitives.moved(left, width / 2, 0)
        if clue.new_values:
            self._correct(clue, primitives.moved(left, -2, 1), 16, is_left=True)
        elif clue.mark is Mark.REDUNDANT_RULE and clue.rule.value:
            plate = primitives.box(
                primitives.moved(at, 2, 1), width + 7, 18, clue.mark.fill, rx=8, **dotted(1.8)
            )
            self.labels += [plate, primitives.text(primitives.moved(at, 2, 1), label, 12)]
        else:
            self.labels += [primitives.box(at, width, 13, "#fff"), primitives.text(at, label, 12)]

    def line(self, clue: Clue, look: Look) -> None:
        """Draw a line with its ends and its label.

        Different kinds that share a step run side by side.
        """
        rule = clue.rule
        beside = max(
            (self._kinds_on[frozenset(x)] for x in pairwise(rule.cells)),
            key=len,
            default=[rule.kind],
        )
        share = _LINE_WIDTH * (1 if len(beside) == 1 else 1.5 / len(beside))
        shift = share * (beside.index(rule.kind) - (len(beside) - 1) / 2)
        points = [
            primitives.moved(primitives.centre(*place_of(cell)), shift, shift * 0.8)
            for cell in rule.cells
        ]
        width = 3 if look.figure in _THIN_LINES else share
        track, ends = _track(points, rule, look)
        if clue.mark:
            self.casings.append(_casing(clue, track, width))
        self.lines += [primitives.stroke(track, look.colour, width), *ends]
        if look.figure is Figure.HOLLOW_BULB:
            self.lines.append(primitives.stroke(track, "#fff", width / 4))
        if look.label and len(points) > 1:
            steps = dict(zip(map(frozenset, pairwise(rule.cells)), pairwise(points), strict=True))
            free = min(steps, key=self._dotted.__contains__)
            start, end = steps[free]
            at = primitives.towards(
                start, end, (0.3 if free in self._dotted else 0.5) * dist(start, end)
            )
            self.labels.append(primitives.circle(at, 7, look.colour))  # it hides the grid's line
            self.labels.append(
                primitives.text(at, self._line_label(rule, look), 9.5, font_weight="bold")
            )
        self._advise(clue, primitives.moved(points[-1], 0, 21))
        for step in clue.steps:
            at = primitives.middle(primitives.centre(*place_of(cell)) for cell in step)
            self.faults += [
                primitives.circle(at, 11, "#fff", **_alarm(clue)),
                primitives.cross(at, 5, WRONG, 3),
            ]

    def _line_label(self, rule: Rule, look: Look) -> str:
        """Return a line's letter, with any unusual number.

        A longer value gets a number, which the key explains.
        """
        kind, value = KINDS[rule.kind], value_text(rule)
        if kind.text:
            values = self._line_values.setdefault(rule.kind, [])
            values += [] if value in values else [value]
            label = f"{look.label}{values.index(value) + 1}"
            self._explain(label, rule, value)
            return label
        self._explain(look.label, rule)
        is_usual = not kind.default or rule.value == kind.default(self._size)
        return look.label if is_usual else look.label + value

    def edge(self, clue: Clue, look: Look) -> None:
        """Draw a dot or a numeral between two cells.

        Further ones on that edge stand beside the first.
        """
        rule, default = clue.rule, KINDS[clue.rule.kind].default
        one, other = (primitives.centre(*place_of(cell)) for cell in rule.cells)
        along = (0, 16, -16)[self._count(rule.cells) % 3]
        at = primitives.moved(
            primitives.middle([one, other]), *((0, along) if one[1] == other[1] else (along, 0))
        )
        label = "" if default and rule.value == default(self._size) else value_text(rule)
        if look.figure is Figure.NUMERAL and label:
            self.labels += [
                primitives.box(at, 13, 16, "#fff"),
                primitives.text(at, label, 16, font_weight="bold"),
            ]
        elif look.figure is not Figure.NUMERAL:
            fill, ink = (INK, "#fff") if look.figure is Figure.BLACK_DOT else ("#fff", INK)
            dot = primitives.circle(at, 7.5 if label else 6, fill, stroke=INK, stroke_width=1.3)
            self.labels += [dot, primitives.text(at, label, 11, fill=ink)]
        if clue.new_values:
            self._correct(clue, at, 15)
        else:
            self._stress(clue, at, 12)
        self._advise(clue, primitives.moved(at, 0, -24))

    def corner(self, clue: Clue, _: Look) -> None:
        """Draw a circle with digits where four cells meet."""
        places = [place_of(cell) for cell in clue.rule.cells]
        rows, columns = (
            _meeting(lines, self._size) for lines in map(set, zip(*places, strict=True))
        )
        at, digits = (columns * CELL, rows * CELL), value_text(clue.rule).split()
        self.labels.append(primitives.circle(at, 15, "#fff", stroke=INK, stroke_width=1.2))
        parts = [digits[: len(digits) // 2], digits[len(digits) // 2 :]] if digits[2:] else [digits]
        for row, part in enumerate(parts):
            where = primitives.moved(at, 0, 11 * (row - (len(parts) - 1) / 2))
            self.labels.append(
                primitives.text(where, " ".join(part), 11 if self._size < 10 else 9.5)
            )
        self._stress(clue, at, 19)

    def cell(self, clue: Clue, look: Look) -> None:
        """Draw a clue that lies in one cell, such as the grey circle of an odd cell."""
        place = place_of(clue.rule.cells[0])
        at = primitives.centre(*place)
        if look.figure is Figure.CIRCLE:
            self.shades.append(primitives.circle(at, 21, _SHADE))
        elif look.figure is Figure.SQUARE:
            self.shades.append(primitives.box(at, 40, 40, _SHADE))
        elif look.figure is Figure.DIGITS:
            marks = value_text(clue.rule).replace(" ", "" if self._size < 10 else " ")
            size = min(11, (CELL - 6) / CHARACTER / max(len(marks), 1))
            self.labels.append(primitives.text(primitives.moved(at, 0, 20), marks, size))
        else:
            self.shades.append(primitives.box(at, CELL, CELL, look.colour, opacity=0.75))
        if look.label:
            self._explain(look.label, clue.rule)
            where = primitives.moved(at, 18 - 9 * self._count("label", place), 16)
            self.labels.append(
                primitives.text(where, look.label, 11, fill=_GREY, font_weight="bold")
            )
        if KINDS[clue.rule.kind].exempts_same_kind:
            self._chevrons(clue.rule, place, are_inwards=look.figure is Figure.POINTING_IN)
        if clue.mark is Mark.REDUNDANT_RULE:
            self.outlines.append(primitives.box(at, CELL - 7, CELL - 7, rx=5, **dotted(2.2)))
        elif clue.mark:
            self.faults.append(sign(clue.mark, at))

    def _chevrons(self, rule: Rule, place: Place, *, are_inwards: bool) -> None:
        """Draw the pointers of a minimum or maximum, on each side that faces out of its set."""
        for down, right in _AROUND:
            beside = place[0] + down, place[1] + right
            is_alike = (rule.kind, (name_at(*beside),), rule.value) in self._fortresses
            if min(beside) >= 1 and max(beside) <= self._size and not is_alike:
                near, far = (
                    primitives.moved(primitives.centre(*place), right * x, down * x)
                    for x in (19, 24)
                )
                barbs = (
                    primitives.head(far, near, 5) if are_inwards else primitives.head(near, far, 5)
                )
                self.outlines.append(primitives.stroke(barbs, INK, 1.5))

    def outside(self, clue: Clue, look: Look) -> None:
        """Draw a number beside the grid. Further clues at that place stand behind the first."""
        start, first = (
            primitives.centre(*place_of(cell)) for cell in (clue.rule.at, clue.rule.cells[0])
        )
        is_slanted = start[0] != first[0] and start[1] != first[1]
        behind = 32 * min(self._count(clue.rule.at, clue.rule.cells[0]), 3)
        at = primitives.towards(start, first, (10 if is_slanted else 7) - behind)
        self.margin = max(self.margin, 44 + behind)
        if is_slanted:
            tail, tip = (primitives.towards(start, first, distance) for distance in (24, 37))
            self.labels += [
                primitives.stroke(x, INK, 1.4) for x in ([tail, tip], primitives.head(tail, tip, 5))
            ]
        if look.figure is Figure.CIRCLE:
            self.labels.append(primitives.circle(at, 15, stroke=_GREY))
        elif look.figure is Figure.SQUARE:
            self.labels.append(primitives.box(at, 22, 28, stroke=_GREY))
        elif look.figure is Figure.DIAMOND:
            self.labels.append(primitives.diamond(at, 17, _GREY, 1))
        if clue.new_values:
            self._correct(clue, at, 17)
        else:
            is_bare = look.figure is Figure.PLAIN and not is_slanted
            self.labels.append(primitives.text(at, value_text(clue.rule), 20 if is_bare else 16))
        if clue.mark is Mark.REDUNDANT_RULE:  # a ring would pass for an X-sum's circle
            self.shades.append(primitives.box(at, 36, 36, clue.mark.fill, rx=4))
            underline = [primitives.moved(at, side * 16, 19) for side in (-1, 1)]
            self.labels.append(
                primitives.stroke(underline, primitives.REDUNDANT_INK, 2.6, **dotted(2.6))
            )
        elif not clue.new_values:
            self._stress(clue, at, 18)

    def nowhere(self, clue: Clue, look: Look) -> None:
        """Draw what shows of a rule with no clue: a diagonal, or the cells of a rule to change."""
        points = [primitives.centre(*place_of(cell)) for cell in clue.rule.cells]
        if look.figure is Figure.DIAGONAL:
            ends = [
                primitives.towards(points[a], points[b], -CELL / 2**0.5)
                for a, b in ((0, 1), (-1, -2))
            ]
            self.casings += [_casing(clue, ends, 1.5)] if clue.mark else []
            self.lines.append(primitives.stroke(ends, "#3a9fd0", 1.5))
        elif clue.mark is Mark.RULE:
            self.faults += [sign(clue.mark, at) for at in dict.fromkeys(points)]


_ROUTINES = {
    kinds.AREA: Clues.area,
    kinds.LINE: Clues.line,
    kinds.EDGE: Clues.edge,
    kinds.CORNER: Clues.corner,
    kinds.CELL: Clues.cell,
    kinds.OUTSIDE: Clues.outside,
    kinds.NOWHERE: Clues.nowhere,
}


def _alarm(clue: Clue) -> dict[str, str]:
    """Return the attributes of a red stroke.

    It is solid for a rule to change, and dashed for a broken one.
    """
    dashes = "none" if clue.mark is Mark.RULE else "7 5"
    return {"stroke": WRONG, "stroke_width": "3", "stroke_dasharray": dashes}


def _casing(clue: Clue, track: Sequence[Point], width: float) -> str:
    """Return a rim for both sides of a line: dotted if it could go, and red for a fault."""
    is_redundant = clue.mark is Mark.REDUNDANT_RULE
    dashes = "2 3" if is_redundant else _alarm(clue)["stroke_dasharray"]
    rim = primitives.stroke(
        track,
        primitives.REDUNDANT_INK if is_redundant else WRONG,
        width + 8,
        stroke_dasharray=dashes,
        stroke_linecap="round" if dashes == "none" else "butt",
    )
    return rim + primitives.stroke(track, "#fff", width + 3)


def _track(points: list[Point], rule: Rule, look: Look) -> tuple[list[Point], list[str]]:
    """Return the points that a line runs through, and the SVG for its bulb, head or other ends."""
    first, last, rim = points[0], points[-1], {"stroke": look.colour, "stroke_width": "2.5"}
    if look.figure in (Figure.BULB, Figure.HOLLOW_BULB):
        return points, [primitives.circle(first, 20, look.colour)]
    if look.figure is Figure.ARROW:
        bulb, shaft = points[: rule.number], points[rule.number :]
        width, height = (max(each) - min(each) + 2 * _RING for each in zip(*bulb, strict=True))
        pill = primitives.box(primitives.middle(bulb), width, height, rx=_RING, **rim)
        if not shaft:
            return bulb, [pill]
        start = min(bulb, key=lambda point: dist(point, shaft[0]))
        track = [primitives.towards(start, shaft[0], _RING), *shaft]
        return track, [
            pill,
            primitives.stroke(primitives.head(track[-2], last, 11), look.colour, 3),
        ]
    if look.figure in (Figure.RINGS, Figure.DIAMONDS):
        ends = [
            primitives.circle(x, _RING, **rim)
            if look.figure is Figure.RINGS
            else primitives.diamond(x, 26, look.colour, 2.5)
            for x in (first, last)
        ]
        inner = (
            [
                primitives.towards(first, points[1], _RING),
                *points[1:-1],
                primitives.towards(last, points[-2], _RING),
            ]
            if points[1:]
            else points
        )
        return inner, ends
    return points if points[1:] else points * 2, []


def _meeting(lines: set[int], size: int) -> int:
    """Return the number of the grid line between two rows or columns; or the border beside one."""
    return min(lines) if len(lines) > 1 or min(lines) == size else 0


def _outline(places: frozenset[Place], inset: float) -> str:
    """Return the path around a set of cells, this far inside their edge.

    Each open side of each cell is cut short at an outer corner, and drawn on at an inner one.
    """
    parts = []
    for row, column in sorted(places):
        for down, right in _AROUND:
            if (row + down, column + right) in places:
                continue
            side = primitives.moved(
                primitives.centre(row, column),
                right * (CELL / 2 - inset),
                down * (CELL / 2 - inset),
            )
            ends = []
            for way in 1, -1:
                onward = row + way * right, column + way * down
                is_inner = (onward[0] + down, onward[1] + right) in places
                reach = CELL / 2 + (-inset if onward not in places else inset if is_inner else 0)
                ends.append(primitives.moved(side, way * down * reach, way * right * reach))
            parts.append(primitives.through(ends))
    return "".join(parts)
