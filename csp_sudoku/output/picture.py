"""What a drawing shows, whatever it is drawn with."""

from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

from ..explanation import Analysis
from ..grading import Grading
from ..puzzle import Puzzle
from ..results import Solvability


class Mark(Enum):
    """Its words in a legend, its brackets without colour, and its colours in a terminal and SVG."""

    CONFLICT = "duplicate", "[]", "bold yellow", "#fdd29b"
    REPAIR = "wrong given, and its repair", "", "bold red", "#f8b4b4"
    BROKEN = "broken rule", "**", "bold yellow", "#fdd29b"
    RULE = "rule to change", "<>", "bold red", "#f9c9a8"
    CORE = "core", "{}", "bold magenta", "#e3c2f5"
    DEAD = "no digit fits", "!!", "bold blue", "#c7d2fe"
    OPEN = "open", "()", "bold yellow", "#fde68a"
    REDUNDANT = "redundant", "()", "cyan", "#bfe3f7"
    WRONG = "wrong in the answer", "[]", "bold red", "#f8b4b4"

    def __init__(self, words: str, brackets: str, style: str, fill: str) -> None:
        self.words = words
        self.brackets = brackets
        self.style = style
        self.fill = fill


class Picture(NamedTuple):
    grid: Puzzle
    marks: dict[int, Mark]
    replacements: dict[int, str]  # for the cells to repair: a digit, or `.` to remove the given

    @property
    def legend(self) -> list[Mark]:
        return [mark for mark in Mark if mark in self.marks.values()]

    def has_wall(self, row: int, column: int, *, above: bool) -> bool:
        """Whether a region ends above this cell, or else to its left. It may be off the grid."""
        neighbour = (row - 1, column) if above else (row, column - 1)
        return self._region(row, column) != self._region(*neighbour)

    def _region(self, row: int, column: int) -> str | None:
        layout = self.grid.layout
        is_inside = 0 <= row < layout.size and 0 <= column < layout.size
        return layout.region_of_cell[row * layout.size + column] if is_inside else None


def picture_of(analysis: Analysis, grading: Grading | None = None) -> Picture:
    """The puzzle with its marks; or the answer, if that is where the fault lies."""
    report, layers = analysis.report, _layers(analysis)
    grid = report.puzzle
    repairs = {cell: [*digits, "."][0] for cell, digits in analysis.repairs or ()}
    is_puzzle_at_fault = report.conflicts or report.solvability is Solvability.UNSOLVABLE
    if analysis.typos:
        repairs, layers = dict(analysis.typos), {Mark.CONFLICT: layers[Mark.CONFLICT]}
    elif grading and grading.answer and grading.cells and not is_puzzle_at_fault:
        grid, layers = grading.answer, {Mark.WRONG: grading.cells}
    layers[Mark.REPAIR] = repairs
    index = grid.layout.cell_names.index
    marks = {index(name): mark for mark, names in layers.items() for name in names or ()}
    return Picture(grid, marks, {index(name): digit for name, digit in repairs.items()})


def _layers(analysis: Analysis) -> dict[Mark, Iterable[str] | None]:
    """The cells of each mark. A later one covers an earlier one."""
    conflicts, rule_repairs = analysis.report.conflicts, analysis.rule_repairs or ()
    likeliest = [repair for repair in rule_repairs if repair.totals] or rule_repairs
    return {
        Mark.REDUNDANT: analysis.redundant,
        Mark.OPEN: analysis.open_cells,
        Mark.CORE: None if analysis.repairs or rule_repairs else analysis.core,
        Mark.DEAD: [cause.cell for cause in analysis.causes or () if cause.cell],
        Mark.BROKEN: [cell for each in conflicts if not each.digit for cell in each.cells],
        Mark.RULE: [cell for repair in likeliest for cell in repair.cells],
        Mark.CONFLICT: [cell for each in conflicts if each.digit for cell in each.cells],
    }
