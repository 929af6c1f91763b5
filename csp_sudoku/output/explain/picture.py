"""What an explanation marks in the grid, for both the terminal and SVG."""

from collections.abc import Iterable, Sequence
from enum import Enum
from itertools import chain
from typing import NamedTuple

from csp_sudoku.analysis.explain_givens import Analysis
from csp_sudoku.analysis.grading import Grading
from csp_sudoku.layout import Rule
from csp_sudoku.puzzle import Puzzle
from csp_sudoku.results import Conflict, RuleRepair, Solvability


class Mark(Enum):
    """A way to mark a cell or a clue.

    Each has its words for the legend, its brackets for plain text, a terminal's style and an SVG
    fill.
    """

    CONFLICT = "duplicate", "[]", "bold yellow", "#fdd29b"
    REPAIR = "wrong given, and its repair", "", "bold red", "#f8b4b4"
    BROKEN = "broken rule", "**", "bold yellow", "#fdd29b"
    RULE = "rule to change", "<>", "bold red", "#f9c9a8"
    CORE = "core", "{}", "bold magenta", "#e3c2f5"
    DEAD = "no digit fits", "!!", "bold blue", "#c7d2fe"
    OPEN = "open", "()", "bold yellow", "#fef6d5"
    REDUNDANT = "redundant", "()", "cyan", "#bfe3f7"
    REDUNDANT_RULE = "clue that could go", "", "cyan", "#bfe3f7"
    WRONG = "wrong in the answer", "[]", "bold red", "#f8b4b4"

    def __init__(self, words: str, brackets: str, style: str, fill: str) -> None:
        self.words = words
        self.brackets = brackets
        self.style = style
        self.fill = fill


class Clue(NamedTuple):
    """A rule to draw, with its mark and any repair.

    A repair is other numbers for it, steps of its line to cut, or a change such as reversing it.
    """

    rule: Rule
    mark: Mark | None = None
    new_values: tuple[int, ...] = ()
    steps: tuple[tuple[str, str], ...] = ()
    change: str | None = None


class Picture(NamedTuple):
    """A grid, with its marked cells by index, and its clues."""

    grid: Puzzle
    marks: dict[int, Mark]
    replacements: dict[int, str]  # for the cells to repair: a digit, or `.` to remove the given
    clues: list[Clue]
    pencil_marks: dict[int, tuple[str, ...]]
    forced: dict[int, str]  # the blanks of an ambiguous puzzle on which all completions agree

    @property
    def legend(self) -> list[Mark]:
        """The marks that some cell has."""
        return [mark for mark in Mark if mark in self.marks.values()]

    def has_wall(self, row: int, column: int, *, above: bool) -> bool:
        """Whether a thick line runs above this cell, or else to its left.

        The cell may be off the grid.
        """
        neighbour = (row - 1, column) if above else (row, column - 1)
        return self._region(row, column) != self._region(*neighbour)

    def _region(self, row: int, column: int) -> str | None:
        """Return the label of a cell's box or region; None off the grid."""
        layout = self.grid.layout
        is_inside = 0 <= row < layout.size and 0 <= column < layout.size
        return layout.region_of_cell[row * layout.size + column] if is_inside else None


def picture_of(analysis: Analysis, grading: Grading | None = None) -> Picture:
    """Return the picture of the puzzle with its marks, or of the answer if that is at fault."""
    report, layers = analysis.report, _layers(analysis)
    grid, clues = report.puzzle, _clues(analysis, analysis.report.conflicts)
    repairs = {cell: [*digits, "."][0] for cell, digits in analysis.repairs or ()}
    is_puzzle_at_fault = report.conflicts or report.solvability is Solvability.UNSOLVABLE
    if analysis.typos:
        repairs, layers = dict(analysis.typos), {Mark.CONFLICT: layers[Mark.CONFLICT]}
        clues = _clues(Analysis(report), report.conflicts)
    elif grading and grading.answer and grading.cells and not is_puzzle_at_fault:
        grid, layers = grading.answer, {Mark.WRONG: grading.cells}
        clues = _clues(Analysis(report), grading.conflicts)
    layers[Mark.REPAIR] = repairs
    index = grid.layout.cell_names.index
    marks = {index(name): mark for mark, names in layers.items() for name in names or ()}
    replacements = {index(name): digit for name, digit in repairs.items()}
    open_cells = analysis.open_cells if Mark.OPEN in layers and analysis.open_cells else {}
    pencil_marks = {index(name): digits for name, digits in open_cells.items()}
    forced = {index(name): digit for name, digit in (analysis.forced or {}).items() if open_cells}
    return Picture(grid, marks, replacements, clues, pencil_marks, forced)


def _clues(analysis: Analysis, conflicts: Iterable[Conflict]) -> list[Clue]:
    """Return each rule of the puzzle with its mark: to change, broken, redundant, or none."""
    marks = {}
    if analysis.redundant_rules:
        from .advice import sort_redundant  # only now, as a classic puzzle needs no kinds of rule

        named, _ = sort_redundant(analysis.redundant_rules, analysis.report.puzzle.layout)
        marks = {rule.name: Mark.REDUNDANT_RULE for rule in named}
    marks |= {conflict.house: Mark.BROKEN for conflict in conflicts}
    repairs = {repair.rule: repair for repair in _likeliest(analysis)}
    return [
        Clue(rule, Mark.RULE, *repairs[rule.name][2:])
        if rule.name in repairs
        else Clue(rule, marks.get(rule.name))
        for rule in analysis.report.puzzle.layout.rules
    ]


def _likeliest(analysis: Analysis) -> Sequence[RuleRepair]:
    """Return the repairs of rules to draw: only those of the likeliest sort.

    Reversed lines and swapped colours come first, then wrong numbers. Removals come last, and only
    if no change of a given makes the puzzle unique.
    """
    repairs = analysis.rule_repairs or ()
    is_a_given = any(repair.digits for repair in analysis.repairs or ())
    slips = [repair._replace(totals=(), steps=()) for repair in repairs if repair.change]
    numbers = [repair for repair in repairs if repair.totals]
    return slips or numbers or (() if is_a_given else repairs)


def _layers(analysis: Analysis) -> dict[Mark, Iterable[str] | None]:
    """Return the names of the cells that have each mark. A later mark covers an earlier one."""
    conflicts, rule_repairs = analysis.report.conflicts, analysis.rule_repairs or ()
    return {
        Mark.REDUNDANT: analysis.redundant,
        Mark.OPEN: analysis.open_cells,
        Mark.CORE: None if analysis.repairs or rule_repairs else analysis.core,
        Mark.DEAD: [cause.cell for cause in analysis.causes or () if cause.cell],
        Mark.BROKEN: [cell for each in conflicts if not each.digit for cell in each.cells],
        Mark.RULE: [cell for x in _likeliest(analysis) for cell in [*chain(*x.steps)] or x.cells],
        Mark.CONFLICT: [cell for each in conflicts if each.digit for cell in each.cells],
    }
