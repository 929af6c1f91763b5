"""Put the analysis of a puzzle, and the grading of its answer, into lines of text.

- A *repair* is a change to one given or rule that makes an unsolvable puzzle solvable.
- A *cause* is a cell that no digit fits, or a digit that has no place in a house.
- The *core* is a minimal set of givens that cannot be completed together.
- An *open cell* is a blank on which the solutions differ.
- The *budget* is the number of dead ends that the searches for each of these may hit.
"""

from collections.abc import Iterator, Sequence

from csp_sudoku.analysis.explain_givens import Analysis, Given, Repair
from csp_sudoku.analysis.grading import Grading
from csp_sudoku.puzzle import Puzzle
from csp_sudoku.results import Conflict, Grade, Solvability
from csp_sudoku.wording import either, plural, printable

_MOST_OPEN_CELLS = 40
_MOST_CAUSES = 3
_UNKNOWN_PARTS = {
    "repairs": "the repairs are",
    "rule_repairs": "the repairs of the rules are",
    "core": "the core is",
    "open_cells": "the open cells are",
    "extra_given": "whether one more given would make it unique is",
    "redundant": "the redundant givens are",
    "redundant_rules": "the clues that could go are",
    "typos": "whether the answer shows a typo is",
}


def sentences(analysis: Analysis, grading: Grading | None = None) -> Iterator[str]:
    """Yield the lines that explain a puzzle, and its answer if it has one. Faults come first."""
    report = analysis.report
    yield from _conflicts(report.conflicts, report.puzzle)
    if analysis.typos:
        yield from _typos(analysis.typos, report.puzzle)
        return
    # A puzzle with one solution has no fault, so any fault is in the answer, which then goes first.
    of_answer = [*_grading(grading, report.puzzle)] if grading else []
    if report.solvability is Solvability.UNIQUE:
        yield from [*of_answer, *_of_puzzle(analysis, grading)]
    else:
        yield from [*_of_puzzle(analysis, grading), *of_answer]


def _of_puzzle(analysis: Analysis, grading: Grading | None) -> Iterator[str]:
    """Yield the lines about the puzzle's solvability, and about what the budget left unknown."""
    report = analysis.report
    if report.solvability is Solvability.UNSOLVABLE:
        yield from _unsolvable(analysis)
    elif report.solvability is Solvability.MULTIPLE:
        yield from _multiple(analysis, is_solved=bool(grading and grading.grade is Grade.CORRECT))
    elif report.solvability is Solvability.UNKNOWN:
        yield "the budget ran out, so the solvability is unknown"
    elif report.solvability is Solvability.UNIQUE:
        yield from _redundancy(analysis)
    elif report.solvability is None and not report.conflicts:
        yield "the puzzle has no duplicate (-s tells whether it can be solved)"
    for part in analysis.unknown:
        yield f"the budget ran out, so {_UNKNOWN_PARTS[part]} unknown"


def _redundancy(analysis: Analysis) -> Iterator[str]:
    """Yield the lines for a puzzle with one solution: the givens and clues it does not need."""
    layout = analysis.report.puzzle.layout
    if analysis.redundant:
        yield f"redundant, each on its own: {', '.join(analysis.redundant)}"
    if analysis.redundant_rules:
        from .rule_sentences import redundancy_sentences

        yield from redundancy_sentences(analysis.redundant_rules, layout)
    elif analysis.redundant == () and "redundant_rules" not in analysis.unknown:
        yield f"minimal: every given{' and every rule' if layout.rules else ''} is needed"


def _symbol_at(puzzle: Puzzle, cell: str) -> str:
    return str(puzzle)[puzzle.layout.cell_names.index(cell)]


def _conflicts(conflicts: Sequence[Conflict], puzzle: Puzzle) -> Iterator[str]:
    """Yield a line for each digit that stands twice, and for each broken rule."""
    titles = {}
    if conflicts and puzzle.layout.rules:
        from .rule_sentences import rule_words_with_value, rules_by_name

        titles = {
            name: rule_words_with_value(rule) for name, rule in rules_by_name(puzzle.layout).items()
        }
    for house, digit, cells in conflicts:
        times = "twice" if len(cells) == 2 else f"{len(cells)} times"
        fault = "is broken" if digit is None else f"has {digit} {times}"
        yield f"{titles.get(house) or printable(house)} {fault}: {', '.join(cells)}"


def _repair(repair: Repair, puzzle: Puzzle) -> str:
    """Return the sentence that says how to change or remove one given."""
    old = _symbol_at(puzzle, repair.cell)
    if not repair.digits:
        return f"repair: remove the {old} from {repair.cell}, and the puzzle has several solutions"
    change = f"change {repair.cell} from {old} to {either(repair.digits)}"
    return f"repair: {change}, and the puzzle has one solution"


def _typos(typos: Sequence[Given], puzzle: Puzzle) -> Iterator[str]:
    """Yield a line for each given that the answer shows to be mistyped."""
    for cell, digit in typos:
        yield f"typo: change {cell} from {_symbol_at(puzzle, cell)} to {digit}, as in the answer"
    yield "then the puzzle has one solution, which is the answer"


def _unsolvable(analysis: Analysis) -> Iterator[str]:
    """Yield the lines for a puzzle with no solution: repairs, causes, and else its core."""
    puzzle = analysis.report.puzzle
    if analysis.rule_repairs:
        from .rule_sentences import repair_sentences

        yield from repair_sentences(analysis.rule_repairs, puzzle.layout)
    for repair in sorted(analysis.repairs or (), key=lambda repair: not repair.digits):
        yield _repair(repair, puzzle)
    if analysis.repairs == () and not analysis.rule_repairs:
        what = "given" if analysis.rule_repairs is None else "given or rule"
        yield f"no change to a single {what} makes it solvable"
    if causes := analysis.causes:
        more = f"; and {len(causes) - _MOST_CAUSES} more" if len(causes) > _MOST_CAUSES else ""
        yield f"cause: {printable('; '.join(map(str, causes[:_MOST_CAUSES])))}{more}"
    if analysis.core == () and not analysis.rule_repairs:
        yield "this layout has no solution, even with no givens"
    elif analysis.core and not (analysis.repairs or analysis.rule_repairs):
        yield f"core: these givens cannot be completed together: {', '.join(analysis.core)}"


def _multiple(analysis: Analysis, *, is_solved: bool) -> Iterator[str]:
    """Yield the lines for an ambiguous puzzle: its open cells, and a given that would settle it.

    `is_solved` says that it came with a correct answer, from which that given must then be taken.
    """
    open_cells = analysis.open_cells or {}
    if len(open_cells) > _MOST_OPEN_CELLS:
        blanks = analysis.report.puzzle.digits.count(0)
        yield f"{len(open_cells)} of the {blanks} blanks are open: completions differ there"
    elif open_cells:
        by_digits: dict[tuple[str, ...], list[str]] = {}
        for cell, digits in open_cells.items():
            by_digits.setdefault(digits, []).append(cell)
        for digits, cells in by_digits.items():
            verb = "can each be" if len(cells) > 1 else "can be"
            yield f"open: {', '.join(cells)} {verb} {either(digits)}"
    if given := analysis.extra_given:
        yield f"add {given.digit} at {given.cell}, and the puzzle has one solution"
    elif "extra_given" not in analysis.unknown:
        yield f"no single extra given{' from the answer' if is_solved else ''} makes it unique"


def _grading(grading: Grading, puzzle: Puzzle) -> Iterator[str]:
    """Yield the lines that say why an answer is not correct."""
    if grading.answer is None:
        size = puzzle.layout.size
        yield f"the answer cannot be read as one {size}x{size} grid"
    elif grading.grade is Grade.ALTERED:
        for cell in grading.cells:
            found = _symbol_at(grading.answer, cell).replace(".", "a blank")
            yield f"the answer has {found} at {cell}, where {_symbol_at(puzzle, cell)} is given"
    elif grading.grade is Grade.INCOMPLETE:
        blanks = plural(len(grading.cells), "cell")
        yield f"the answer leaves {blanks} blank: {', '.join(grading.cells)}"
    for conflict in _conflicts(grading.conflicts, puzzle):
        yield f"in the answer, {conflict}"
