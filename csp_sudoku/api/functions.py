"""The public functions.

A puzzle from an editor may have *drawings* that match no rule that was read, and *prose*, which is
rules in words. Either may hide a rule. So a drawing raises `PuzzleError`, and so does prose if the
puzzle breaks a rule, is unsolvable or has several solutions. `ignore_drawings` and `ignore_prose`
judge by the rules that were read. `symbols` lists the digits in order, as in "0123456789ABCDEF".
"""

import os
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from operator import attrgetter
from typing import TYPE_CHECKING

from csp_sudoku.analysis.checker import (
    Findings,
    Questions,
    batch_of,
    examine_by_model,
    examine_in_bulk,
    questions_for,
)
from csp_sudoku.analysis.explain_givens import Analysis, analyse
from csp_sudoku.analysis.grading import grade_of
from csp_sudoku.batch import puzzles_of
from csp_sudoku.engine import DEFAULT_BUDGET
from csp_sudoku.errors import PuzzleError, raised
from csp_sudoku.layout import Layout
from csp_sudoku.output.explain import explanation_lines, explanation_svg
from csp_sudoku.output.explain.terminal import Display
from csp_sudoku.puzzle import Puzzle
from csp_sudoku.readers.answers import answer_digits
from csp_sudoku.readers.common.options import ReadOptions, read_options
from csp_sudoku.readers.files import read_bytes, read_string
from csp_sudoku.readers.python.many import as_collection
from csp_sudoku.readers.python.one import PuzzleLike, as_puzzle
from csp_sudoku.readers.sources.archives import unpacked
from csp_sudoku.readers.sources.folders import files_below
from csp_sudoku.results import Grade, Report
from csp_sudoku.rules.relations import Steps as Steps

if TYPE_CHECKING:
    from constraint import Problem

_LARGEST_BATCH = 2048


class Explanation(Analysis):
    """The cells and clues behind a result. It prints as a grid, and draws itself in a notebook."""

    __slots__ = ()

    def __str__(self) -> str:
        return "\n".join([self._heading(), *explanation_lines((self, None), Display())])

    def svg(self) -> str:
        """Return the picture of the grid with its clues and marks, as SVG."""
        return explanation_svg((self, None), self._heading())

    _repr_svg_ = svg

    def _heading(self) -> str:
        return " ".join(filter(None, [self.report.verdict, self.report.solvability]))


def check(
    puzzle: PuzzleLike,
    *,
    solvability: bool = False,
    count: int | None = None,
    budget: int = DEFAULT_BUDGET,
    layout: Layout | None = None,
    symbols: str | None = None,
    ignore_drawings: bool = False,
    ignore_prose: bool = False,
) -> Report:
    """Check one puzzle: text, flat or nested lists, a NumPy array, a `Puzzle` or a `Problem`.

    The verdict is GRESKA if a digit stands twice in a house or the givens break a rule, else OK.
    With `solvability`, the report has that and one solution. With `count`, it also has the number
    of solutions, up to that many. After `budget` dead ends the solvability is `unknown`.
    """
    questions = questions_for(solvability, count, budget)
    parsed = as_puzzle(puzzle, read_options(layout, symbols, ignore_drawings, ignore_prose))
    return raised(next(_reports(examine_by_model(batch_of([parsed]), questions), [parsed])))


def check_all(
    puzzles: Iterable[PuzzleLike],
    *,
    solvability: bool = False,
    count: int | None = None,
    budget: int = DEFAULT_BUDGET,
    layout: Layout | None = None,
    symbols: str | None = None,
    ignore_drawings: bool = False,
    ignore_prose: bool = False,
) -> Iterator[Report]:
    """`check` each of `puzzles`, or each puzzle in a text: lazily, in order and at bulk speed.

    An unreadable one raises `PuzzleError` in its turn, and the iterator can go on after it.
    """
    questions = questions_for(solvability, count, budget)
    options = read_options(layout, symbols, ignore_drawings, ignore_prose)._replace(
        wants_grades=False
    )
    puzzles = as_collection(puzzles)
    items = puzzles_of(read_string(puzzles, options)) if isinstance(puzzles, str) else iter(puzzles)
    return map(raised, _check_in_batches(items, options, questions))


def read(
    path: str | os.PathLike[str],
    *,
    layout: Layout | None = None,
    symbols: str | None = None,
    ignore_drawings: bool = False,
    ignore_prose: bool = False,
    puzzle_field: str | int | None = None,
    regions_field: str | int | None = None,
    exclude: str | Iterable[str] = (),
) -> Iterator[Puzzle]:
    """The puzzles of a file or a folder, lazily. `exclude` has globs for what to leave out.

    A damaged record raises `PuzzleError` in its turn, and the iterator can go on after it.
    """
    field, regions = (None if name is None else str(name) for name in (puzzle_field, regions_field))
    options = read_options(layout, symbols, ignore_drawings, ignore_prose)._replace(
        puzzle_field=field, regions_field=regions, wants_grades=False
    )

    os.stat(name := os.fsdecode(path))  # so that a missing file raises here, and not in a loop

    def chunks(name: str | PuzzleError) -> Iterator[bytes]:
        """Yield the bytes of one file, unpacked, or raise a folder's error."""
        name = raised(name)
        with open(name, "rb", buffering=0) as file:
            yield from unpacked(file, name)

    globs = [exclude] if isinstance(exclude, str) else list(exclude)
    names = files_below(name, globs).files if os.path.isdir(name) else [name]
    files = (read_bytes(chunks(x), x if isinstance(x, str) else x.source, options) for x in names)
    return chain.from_iterable(map(puzzles_of, files))


def explain(
    puzzle: PuzzleLike,
    *,
    solvability: bool = True,
    budget: int = DEFAULT_BUDGET,
    layout: Layout | None = None,
    symbols: str | None = None,
    ignore_drawings: bool = False,
    ignore_prose: bool = False,
) -> Explanation:
    """Name the cells behind a puzzle's verdict and, unless told not to, its solvability."""
    report = check(
        puzzle,
        solvability=solvability,
        budget=budget,
        layout=layout,
        symbols=symbols,
        ignore_drawings=ignore_drawings,
        ignore_prose=ignore_prose,
    )
    return Explanation(*analyse(report, budget))


def grade(
    puzzle: PuzzleLike,
    answer: object,
    *,
    layout: Layout | None = None,
    symbols: str | None = None,
    ignore_drawings: bool = False,
    ignore_prose: bool = False,
) -> Grade:
    """Grade an answer, which is a grid or a reply with one, by the puzzle's rules and givens.

    An answer that cannot be read is `unreadable`. A puzzle that cannot be read raises.
    """
    parsed = as_puzzle(puzzle, read_options(layout, symbols, ignore_drawings, ignore_prose))
    return grade_of(parsed, answer_digits(answer, parsed))


def to_problem(
    puzzle: PuzzleLike,
    *,
    budget: int = DEFAULT_BUDGET,
    layout: Layout | None = None,
    symbols: str | None = None,
    ignore_drawings: bool = False,
    ignore_prose: bool = False,
) -> "Problem":
    """The puzzle as a `constraint.Problem` with variables `"r1c1"`... and values from 1 up.

    Constraints that you add are honoured. Solving raises `BudgetError` after `budget` dead ends.
    """
    from csp_sudoku.model import build_problem
    from csp_sudoku.solver import EngineSolver

    parsed = as_puzzle(puzzle, read_options(layout, symbols, ignore_drawings, ignore_prose))
    solver = EngineSolver(parsed.layout, questions_for(True, None, budget).budget)
    return build_problem(parsed, solver)


def _check_in_batches(
    items: Iterator[object], options: ReadOptions, questions: Questions
) -> Iterator[Report | Exception]:
    """Yield a report or an error for each item, in order.

    Batches start small and double, so that the first report needs little of the input.
    """
    position, length = 0, 2
    is_finished = False
    while not is_finished:
        puzzles: list[Puzzle] = []
        fault: Exception | None = None
        reported = position
        try:
            while len(puzzles) < length:
                position += 1
                puzzles.append(as_puzzle(next(items), options))
        except StopIteration:
            is_finished = True
        except Exception as error:  # the reports so far come first
            fault = _with_source(error, position)
        for _, alike in groupby(puzzles, attrgetter("layout", "symbols")):
            same_layout = list(alike)
            for report in _reports(examine_in_bulk(batch_of(same_layout), questions), same_layout):
                reported += 1
                yield _with_source(report, reported) if isinstance(report, PuzzleError) else report
        if fault:
            yield fault
        length = min(2 * length, _LARGEST_BATCH)


def _reports(findings: Findings, puzzles: list[Puzzle]) -> Iterator[Report | PuzzleError]:
    """Yield a report for each puzzle; or an error, with its place, for one that gets no verdict."""
    errors = findings.batch.errors
    for index, report in enumerate(findings.reports(enumerate(puzzles))):
        if index in errors:
            puzzle = report.puzzle
            yield PuzzleError(errors[index].cause, puzzle.line, None, puzzle.path, puzzle.source)
        else:
            yield report


def _with_source(error: Exception, position: int) -> Exception:
    """Return the error, with a source such as "item 3" if it is a `PuzzleError` that has none."""
    if isinstance(error, PuzzleError) and not error.source:
        error.source = f"item {position}"
    return error
