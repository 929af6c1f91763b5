"""Check a whole column of puzzles, and give the results as columns."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from typing import Any

from csp_sudoku.analysis.checker import GRADES, VERDICTS, Findings, examine_in_bulk, questions_for
from csp_sudoku.analysis.parallel import Item, Pipeline
from csp_sudoku.duplicates import Repeats
from csp_sudoku.engine import DEFAULT_BUDGET
from csp_sudoku.errors import PuzzleError
from csp_sudoku.layout import Layout
from csp_sudoku.readers.common.options import read_options
from csp_sudoku.readers.python.many import answers_in, batches_in, column_of
from csp_sudoku.readers.python.one import PuzzleLike
from csp_sudoku.results import Grade
from csp_sudoku.wording import plural

Columns = dict[str, Any]


def audit(
    puzzles: Iterable[PuzzleLike],
    answers: Iterable[object] | None = None,
    *,
    solvability: bool = False,
    solve: bool = False,
    count: int | None = None,
    duplicates: bool = False,
    budget: int = DEFAULT_BUDGET,
    jobs: int | None = None,
    layout: Layout | None = None,
    symbols: str | None = None,
    ignore_drawings: bool = False,
    ignore_prose: bool = False,
) -> Columns:
    """A dict of columns with an entry per puzzle, for pandas, polars or pyarrow.

    `puzzles` and `answers` are sequences, columns, or arrays of integers with a grid per row. A bad
    record never raises: it has an `error`, or the grade `unreadable`.

    The columns are `verdict` and `error`, and as the arguments ask for them `solvability`, `count`,
    `solution`, `grade`, `score` and `repeats`.
    """
    if jobs is not None and jobs < 1:
        raise ValueError("jobs must be 1 or more")
    questions = questions_for(solvability or solve, count, budget)
    is_scored = questions.solvability and answers is not None
    questions = questions._replace(solution=solve or is_scored, grade=True)
    options = read_options(layout, symbols, ignore_drawings, ignore_prose)
    grids = column_of(puzzles)
    replies = None if answers is None else column_of(answers)
    if replies is not None and len(replies) != len(grids):
        raise ValueError(f"{plural(len(grids), 'puzzle')} have {plural(len(replies), 'answer')}")

    is_array = not isinstance(grids, list)
    wanted = {
        "solvability": questions.solvability,
        "count": count is not None,
        "solution": solve,
        "grade": replies is not None,
        "score": is_scored,
        "repeats": duplicates,
    }
    columns: Columns = {name: [] for name in ("verdict", "error", *filter(wanted.get, wanted))}
    repeats = Repeats()
    done = 0

    def plan(batch: Item) -> Callable[[], Columns]:
        """Find a batch's duplicates now, as order matters; return a function that checks it."""
        nonlocal done
        assert not isinstance(batch, PuzzleError)
        start, done = done, done + batch.length
        firsts = repeats.add(batch.layout, batch.digits)[0] if duplicates else ()

        def work() -> Columns:
            if replies is not None:
                batch.set_answers(0, answers_in(replies[start : start + batch.length], batch))
            findings = examine_in_bulk(batch, questions, pipeline.closed)
            return _columns(findings, firsts, columns, is_array=is_array)

        return work

    pipeline: Pipeline[Columns] = Pipeline(batches_in(grids, options), plan, jobs)
    with closing(pipeline.results()) as results:
        for result in filter(None, results):
            for name, values in result.items():
                columns[name] += values
    if solve and is_array:
        columns["solution"] = _like(grids, b"".join(columns["solution"]))
    return columns


def _columns(
    findings: Findings, firsts: Sequence[int], names: Iterable[str], *, is_array: bool
) -> Columns:
    """Return the named columns for one batch's findings."""
    batch = findings.batch
    makers: dict[str, Callable[[], Iterable[object]]] = {
        "verdict": lambda: _words(findings.states, VERDICTS),
        "error": lambda: _errors(batch.errors, batch.length),
        "solvability": lambda: _words(findings.states, findings.solvabilities()),
        "count": findings.counted,
        "solution": (lambda: [findings.solutions]) if is_array else findings.solved,
        "grade": lambda: _words(findings.grades or b"", GRADES),
        "score": lambda: list(_scores(findings)),
        "repeats": lambda: [None if first < 0 else first for first in firsts],
    }
    return {name: makers[name]() for name in names}


def _words(codes: bytes | bytearray, words: Sequence[str | None]) -> list[str | None]:
    """Return the word for each code, as a plain string."""
    plain = [word and str(word) for word in words]  # the frame libraries know no enums
    if codes.count(codes[0]) == len(codes):
        return [plain[codes[0]]] * len(codes)
    return [plain[code] for code in codes]


def _errors(errors: dict[int, PuzzleError], length: int) -> list[str | None]:
    """Return a column with the message of each unreadable record, and None for the others."""
    column: list[str | None] = [None] * length
    for index, error in errors.items():
        column[index] = str(error)
    return column


def _scores(findings: Findings) -> Iterator[float | None]:
    """Yield each answer's partial credit: the share of the blanks that match the solution found."""
    batch = findings.batch
    fixed = {Grade.CORRECT: 1.0, Grade.ALTERED: 0.0, Grade.UNREADABLE: 0.0, None: None}
    for index, code in enumerate(findings.grades or b""):
        if GRADES[code] in fixed or not findings.counts[index]:
            yield fixed.get(GRADES[code])
            continue
        buffers = batch.digits, batch.answers, findings.solutions
        cells = zip(*(batch.grid(buffer, index) for buffer in buffers), strict=True)
        matches = [answer == solution for given, answer, solution in cells if not given]
        yield sum(matches) / len(matches)


def _like(array: Any, digits: bytes) -> Any:
    """Return the digits as an array of another's shape and type, without importing NumPy."""
    solutions = array.copy(order="C")
    # If the array's shape is no grid's, every record is an error.
    solutions.reshape(-1)[:] = memoryview(digits) if len(digits) == array.size else 0
    return solutions
