"""Choose which field of a record is its puzzle, for a table's columns and JSON's paths alike."""

import re
from collections.abc import Sequence

from ..errors import PuzzleError
from ..puzzle import MOST_TYPOS, lost_givens
from ..wording import quoted
from . import names
from .form import Fields, ReadOptions
from .records import Record
from .symbols import BLANKS, NOT_A_CELL, is_full
from .values import Values

_COUNT_OR_FLAG = r"(?i)[\d.+]{1,5}|true|false|yes|no|unique|multiple"

Column = dict[int, Record]  # the grids that a field holds, by row


class SeveralPuzzlesError(PuzzleError):
    """A record has several fields that could be its puzzle."""


def choose_fields(
    titles: Sequence[str], rows: Sequence[Sequence[object]], values: Values, options: ReadOptions
) -> Fields | None:
    """The option, else a usual name, else the only field with blanks. None if no field will do."""
    held = [[row[at] if at < len(row) else None for row in rows] for at in range(len(titles))]
    columns = [
        {row: values.read(value) for row, value in enumerate(field) if values.is_gridlike(value)}
        for field in held
    ]
    puzzle, answer, regions = (
        names.find(field, titles) if field else None for field in options.fields
    )
    free = [at for at in range(len(titles)) if at not in (puzzle, answer, regions)]
    maps = [at for at in free if any(names.is_region_map(titles[at], x) for x in held[at])]
    stored = [at for at in free if _holds_solutions(titles[at], held[at], columns[at])]
    stored.sort(
        key=lambda at: (
            not columns[at],
            not names.is_only_solution(titles[at]),
            "answer" in titles[at].lower(),
        )
    )
    if not options.puzzle_field:
        candidates = {at: columns[at] for at in free if at not in maps + stored}
        puzzle = _puzzle_field(titles, candidates, has_solutions=bool(stored))
    if puzzle is None:
        return Fields(stored[0], stored[0]) if options.wants_answers and stored else None
    if regions is None and maps and (options.layout is None or options.layout.box):
        regions = maps[0]

    replies = [at for at in free if names.is_reply(titles[at]) and names.is_puzzle(titles[puzzle])]
    beside = set(replies)
    for at in (at for at in free if columns[at] and at not in (puzzle, regions)):
        own = columns[puzzle]
        pairs = [(own[row], grid) for row, grid in columns[at].items() if row in own]
        if at not in maps + replies and _completes_most(pairs, is_named=bool(titles[at])):
            stored.append(at)
        is_in_each_record = 2 * len(columns[at]) > len(rows) and len(columns[at]) > 1
        # Beside a usual name, a list that is no grid holds pencil marks, moves or the like.
        is_other_list = isinstance(held[at][0], list) and all(g.error for _, g in pairs)
        is_state = is_other_list and names.is_puzzle(titles[puzzle])
        is_state = bool(pairs) and (is_state or all(is_state_of(*pair) for pair in pairs))
        has_blanks = any(not (grid.error or is_full(grid.cells)) for _, grid in pairs)
        if names.is_puzzle(titles[at]) and has_blanks and not (is_state or options.puzzle_field):
            raise _several(titles, sorted([puzzle, at]))
        is_set_aside = at in maps or options.puzzle_field or (options.answer_field and at in stored)
        if is_in_each_record or is_state or is_set_aside:
            beside.add(at)
    if stored and not options.answer_field:
        answer = stored[0]
    return Fields(puzzle, answer, regions, frozenset(beside - {answer}))


def _holds_solutions(title: str, held: list[object], column: Column) -> bool:
    if column:
        return names.is_solution(title)
    are_counts = (re.fullmatch(_COUNT_OR_FLAG, str(value)[:10]) for value in held)
    return names.is_only_solution(title) and not all(are_counts)


def _puzzle_field(
    titles: Sequence[str], columns: dict[int, Column], *, has_solutions: bool
) -> int | None:
    """A full grid never stands in for a puzzle that is missing or cannot be read."""
    most = max(map(len, columns.values()), default=0)
    grids = [at for at, column in columns.items() if column and 2 * len(column) >= most]
    unreadable = [at for at in grids if all(record.error for record in columns[at].values())]
    with_blanks = [at for at in grids if not all(is_full(r.cells) for r in columns[at].values())]
    usual = [at for at in columns if names.is_puzzle(titles[at])]
    candidates = (
        with_blanks + [at for at in unreadable if at in usual]
        or unreadable
        or [at for at in grids if at in usual]
        or usual * bool(grids or has_solutions)
        or grids
    )
    first = min((names.rank(titles[at]) for at in candidates), default=None)
    best = [at for at in candidates if names.rank(titles[at]) == first]
    if len(best) > 1 and best != unreadable:
        raise _several(titles, best)
    return best[0] if best else None


def _several(titles: Sequence[str], fields: list[int]) -> SeveralPuzzlesError:
    listed = ", ".join(quoted(titles[at]) if titles[at] else str(at + 1) for at in fields[:20])
    return SeveralPuzzlesError(
        f"the fields {listed} are all puzzles: choose one with --puzzle-field"
    )


def _lost_givens(puzzle: Record, other: Record) -> int:
    givens = [0 if cell in BLANKS else ord(cell) for cell in puzzle.cells.upper()]
    return len(lost_givens(givens, [*map(ord, other.cells.upper())]))


def _completes_most(pairs: list[tuple[Record, Record]], *, is_named: bool) -> bool:
    """With no name to say otherwise, any full grid beside a puzzle is taken for its solution."""
    whole = [(puzzle, grid) for puzzle, grid in pairs if not grid.error]
    full = [(puzzle, grid) for puzzle, grid in whole if is_full(grid.cells)]
    completing = sum(not is_named or _lost_givens(*pair) <= MOST_TYPOS for pair in full)
    return 2 * completing > len(whole)


def is_state_of(puzzle: Record, other: Record) -> bool:
    """Whether a grid is a puzzle's mask, or a state of play."""
    is_mask = not other.cells.strip(f"01{NOT_A_CELL}")  # of numbers, or of true and false
    return not other.error and (is_mask or not _lost_givens(puzzle, other))
