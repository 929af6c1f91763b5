"""The layers that clues are drawn on, and the marks that any shape of clue can get."""

from collections import Counter

from csp_sudoku.layout import Rule
from csp_sudoku.output.explain.picture import Clue, Mark
from csp_sudoku.output.explain.rule_sentences import change_words, value_text
from csp_sudoku.rules.kinds import KINDS

from .cells import dotted
from .primitives import CHARACTER, RIGHT, WRONG, Point, box, circle, correction, moved, text


class Canvas:
    """Lists of SVG elements, one for each layer, from the bottom up."""

    def __init__(self, size: int) -> None:
        self.size = size  # of the grid, in cells
        self.shades: list[str] = []
        self.rims: list[str] = []  # along the lines that an explanation marks
        self.lines: list[str] = []
        self.outlines: list[str] = []  # from here on, the layers lie on top of the grid's lines
        self.labels: list[str] = []
        self.faults: list[str] = []
        self.legend: dict[str, None] = {}  # what each label stands for, in order
        self.margin = 0.0  # the room that clues outside the grid take
        self._taken: Counter[object] = Counter()

    def take_slot(self, *place: object) -> int:
        """Return the next free slot at a place, counting from 0, so that no clue hides another."""
        self._taken[place] += 1
        return self._taken[place] - 1

    def add_to_legend(self, label: str, rule: Rule, value: str = "") -> None:
        """Note that a label stands for this rule's kind."""
        self.legend[f"{label}: {KINDS[rule.kind].noun} {value}".strip()] = None

    def draw_ring(self, clue: Clue, at: Point, radius: float) -> None:
        """Draw a ring around a small clue, if the explanation marks it."""
        if clue.mark is Mark.REDUNDANT_RULE:
            self.labels.append(circle(at, radius, **dotted(2.2)))
        elif clue.mark:
            self.faults.append(circle(at, radius, **red_stroke(clue)))

    def draw_new_values(self, clue: Clue, at: Point, size: float, *, is_left: bool = False) -> None:
        """Draw a clue's value struck out, and the right values beside it.

        `at` is the middle of all that, or with `is_left` its left edge.
        """
        old = value_text(clue.rule)
        values = [value_text(clue.rule, value) for value in clue.new_values]
        new = "/".join(values[:2]) + ("…" if values[2:] else "")
        width = CHARACTER * size * len(old + new) + 12
        at = moved(at, width / 2 if is_left else 0, 0)
        self.faults += [_plate(at, width, size + 6), correction(at, old, new, size)]

    def draw_change(self, clue: Clue, at: Point) -> None:
        """Draw a note such as "→ reversed", if the clue is the wrong way round."""
        if clue.change:
            words = f"→ {change_words(clue.rule, clue.change).removeprefix('a ')}"
            width = 0.9 * CHARACTER * 12 * len(words) + 10
            self.faults.append(_plate(at, width, 17))
            self.faults.append(text(at, words, 12, fill=RIGHT, font_weight="bold"))


def red_stroke(clue: Clue) -> dict[str, str]:
    """Return a red stroke's attributes: solid for a rule to change, dashed for a broken one."""
    dashes = "none" if clue.mark is Mark.RULE else "7 5"
    return {"stroke": WRONG, "stroke_width": "3", "stroke_dasharray": dashes}


def _plate(at: Point, width: float, height: float) -> str:
    """Return a white box with a red edge, to write a repair on."""
    return box(at, width, height, "#fff", rx=4, stroke=WRONG, stroke_width=1.5)
