"""Give the puzzles in a JSON value the solutions, regions and rules that stand beside them.

A value's *parts* are its fields or items, and `parts` maps the path of each to what was found in
it. An *attempt* is a field whose name says that a player or a model wrote it, as `model_answer`
does. *Twins* are fields whose names have the same letters, such as `grid1` and `grid2`.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from csp_sudoku.errors import PuzzleError
from csp_sudoku.puzzle import MOST_TYPOS
from csp_sudoku.readers.common import field_names
from csp_sudoku.readers.common.context import ReadContext
from csp_sudoku.readers.common.field_names import PUZZLE, REGIONS, RULES, SOLUTION
from csp_sudoku.readers.common.record import Record, damaged
from csp_sudoku.readers.common.speakers import SEVERAL_ANSWERS
from csp_sudoku.readers.common.symbols import NOT_A_CELL, is_full
from csp_sudoku.wording import quoted

from .grid_values import grid_in
from .saved_games import count_lost_givens, is_game_state, is_mask

Unpaired = tuple[str, str, Any]  # the role, path and value of what has no puzzle yet
Grids = dict[str, Record]  # by path


class Found:
    """What a part of a JSON value holds: puzzles, and things that are for a puzzle further out."""

    def __init__(self, puzzles: list[Record], unpaired: list[Unpaired]) -> None:
        self.puzzles, self.unpaired = puzzles, unpaired


NOTHING = Found([], [])


def grids_among(parts: dict[str, Found]) -> Grids:
    """Return the record of each part that is itself a grid, and does not only contain one."""
    return {at: x.puzzles[0] for at, x in parts.items() if x.puzzles and x.puzzles[0].path == at}


def skip_field(path: str, context: ReadContext) -> Found:
    """Count a field as passed over, for the summary, and return that nothing was found in it."""
    context.skipped[f"field {field_names.without_positions(path)!r}"] += 1
    return NOTHING


def error_at(path: str, cause: str, fit: float = 0) -> Found:
    """Return a `Found` that holds only an error at this path. For `fit`, see `Record`."""
    return Found([damaged(cause, fit=fit).at(None, path)], [])


def sort_grids(
    parts: dict[str, Found], grids: Grids, context: ReadContext, *, has_names: bool
) -> None:
    """Decide what each grid beside the likeliest puzzle is, and change `parts` to say so.

    A full grid is its solution. A mask (1 and 0 for givens and blanks) or a game in progress is
    skipped. Any other stays a puzzle. `has_names` says that twins are likely to be separate
    puzzles, so that a full twin is the solution only if it agrees with nearly all the givens.
    """
    unsolved = [path for path, grid in grids.items() if grid.error or not is_full(grid.cells)]
    usual = [path for path in unsolved if path[-1:] != "]" and field_names.role(path) == PUZZLE]
    likely = usual or [path for path in unsolved if grids[path].cells.strip("01")] or unsolved
    if not (usual or len(likely) == 1):
        return
    puzzle = grids[main := min(likely, key=field_names.rank)]
    for path, part in parts.items():
        if path == main or not part.puzzles or part.puzzles[0].layout:
            continue
        other = part.puzzles[0]
        is_solved = path not in unsolved if path in grids else _holds_a_solution(part, puzzle)
        is_twin = field_names.letters(path) == field_names.letters(main)
        if is_solved and not is_mask(other, puzzle):
            is_doubtful = (is_twin and has_names) or NOT_A_CELL in other.cells
            if context.options.answer_field or field_names.is_attempt(path):
                parts[path] = part if is_twin else skip_field(path, context)
            elif not is_doubtful or count_lost_givens(puzzle, other) <= MOST_TYPOS:
                parts[path] = Found([], [(SOLUTION, path, other.cells)])
        elif not is_twin and all(
            is_game_state(path, grid, puzzle) if usual else is_mask(grid, puzzle)
            for grid in part.puzzles
        ):
            parts[path] = skip_field(path, context)


def _holds_a_solution(part: Found, puzzle: Record) -> bool:
    """Whether a nested value has just one grid, which is full and keeps the puzzle's givens."""
    grid, *others = part.puzzles
    is_bare = not (others or grid.error or grid.answer or grid.rule_fields or part.unpaired)
    is_played = field_names.is_attempt(grid.path or "")
    return is_bare and not is_played and is_full(grid.cells) and not count_lost_givens(puzzle, grid)


def pair_up(parts: Iterable[Found], context: ReadContext) -> Found:
    """Combine the parts of one value, giving its puzzles the solutions, regions and rules in it.

    What finds no puzzle here stays unpaired, for the value around this one.
    """
    puzzles: list[Record] = []
    unpaired: list[Unpaired] = []
    for part in parts:
        puzzles += part.puzzles
        unpaired += part.unpaired
    if not (puzzles and unpaired):
        return Found(puzzles, unpaired) if puzzles or unpaired else NOTHING
    if len(unpaired) > 1:
        unpaired.sort(key=lambda loose: not field_names.is_only_solution(loose[1]))
    left, is_answered = [], False
    for role, path, value in unpaired:
        if role == REGIONS:
            for record in puzzles:
                record.regions, record.regions_path = record.regions or value, path
        elif role == RULES:
            for record in puzzles:
                record.rule_fields = [*record.rule_fields, (path, value[0], value[1])]
        elif field_names.is_attempt(path) and not context.options.grades_attempts:
            skip_field(path, context)
        elif is_answered:
            _take_second_answer(path, value, puzzles, context)
        elif answers := _answer_for_each(value, puzzles):
            is_answered = True
            for index, record in enumerate(puzzles):
                record.answer, record.answer_path = answers[index], path
        else:
            left.append((role, path, value))
    return Found(puzzles, left)


def _take_second_answer(
    path: str, value: object, puzzles: list[Record], context: ReadContext
) -> None:
    """Handle a further solution for puzzles that have one already.

    It is kept for comparison with the first, becomes the puzzle's error, or is skipped.
    """
    puzzle = puzzles[0]
    grid = None if len(puzzles) > 1 or field_names.is_attempt(path) else grid_in(value, context)
    if context.options.answer_field:
        puzzle.error = PuzzleError(SEVERAL_ANSWERS)
    elif grid and not grid.error and not is_game_state(path, grid, puzzle):
        cause = f"{quoted(path)} is a second solution, and does not fit the puzzle"
        puzzle.error = PuzzleError(f"{cause}: choose one with --answer-field")
    elif grid and is_second_solution(path, grid):
        puzzle.other_solutions = [*puzzle.other_solutions, grid.cells]
    else:
        skip_field(path, context)


def is_second_solution(name: str, grid: Record) -> bool:
    """Whether a further grid beside a puzzle is full, and is named as the setter's solution."""
    is_stored = field_names.role(name) == SOLUTION and not field_names.is_attempt(name)
    return is_stored and not (grid.error or NOT_A_CELL in grid.cells) and is_full(grid.cells)


def _answer_for_each(value: object, puzzles: Sequence[Record]) -> list[object] | None:
    """Return the answer that a value has for each puzzle, by key or by position.

    Return None if it does not fit them, or if they have answers already.
    """
    for record in puzzles:
        if record.answer is not None:
            return None
    if isinstance(value, dict):
        keys = [(record.path or "").rpartition(".")[2] for record in puzzles]
        if not value.keys().isdisjoint(keys):
            return list(map(value.get, keys)) if value.keys() <= set(keys) else None
    is_in_list = (puzzles[0].path or "").endswith("]")
    if len(puzzles) == 1 and not (is_in_list and isinstance(value, list) and len(value) < 4):
        return [value]
    return value if isinstance(value, list) and len(value) == len(puzzles) else None
