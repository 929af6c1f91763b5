"""Give the puzzles of a record or a collection the solutions and regions that stand beside them."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from ...puzzle import MOST_TYPOS
from ..form import Form
from ..record import Record, damaged
from ..symbols import BLANKS, NOT_A_CELL, is_full
from . import names
from .names import PUZZLE, REGIONS, RULES, SOLUTION

Spare = tuple[str, str, object]  # the role, path and value of what has no puzzle yet


class Found:
    def __init__(self, puzzles: list[Record], spares: list[Spare]) -> None:
        self.puzzles, self.spares = puzzles, spares


NOTHING = Found([], [])


def grids_among(parts: dict[str, Found]) -> dict[str, Record]:
    """Those parts that are themselves a grid, by path."""
    firsts = {path: part.puzzles[0] for path, part in parts.items() if part.puzzles}
    return {path: record for path, record in firsts.items() if record.path == path}


def passed_over(path: str, form: Form) -> Found:
    form.passed[f"field {names.without_positions(path)!r}"] += 1
    return NOTHING


def error_at(path: str, cause: str) -> Found:
    return Found([damaged(cause).at(None, path)], [])


def sort_grids(parts: dict[str, Found], form: Form, *, has_names: bool) -> None:
    """Beside a puzzle, a full grid is its solution; its mask or a state of play is no puzzle."""
    grids = grids_among(parts)
    unsolved = [path for path, grid in grids.items() if grid.error or not is_full(grid.cells)]
    usual = [path for path in unsolved if path[-1:] != "]" and names.role(path) == PUZZLE]
    if not (usual or len(unsolved) == 1):
        return
    main = min(usual, key=names.rank) if usual else unsolved[0]
    for path, part in parts.items():
        if path == main or not part.puzzles or part.puzzles[0].rules:
            continue
        other, is_solved = part.puzzles[0], path in grids and path not in unsolved
        is_lesser = bool(usual) or is_solved  # by its name, or as it has no blanks
        if is_solved and _is_solution(other, grids[main], form, has_names=has_names):
            parts[path] = Found([], [(SOLUTION, path, other.cells)])
        elif names.letters(path) == names.letters(main):
            continue  # they are two of a bank
        elif _is_further(part, path, grids[main] if is_lesser else None, form):
            parts[path] = passed_over(path, form)
        elif path in grids and path not in usual:
            other.is_further = is_lesser


def _is_solution(grid: Record, puzzle: Record, form: Form, *, has_names: bool) -> bool:
    """Under a name that does not say so, it must have nearly all the givens."""
    is_alike = not has_names or _lost_givens(puzzle, grid) <= MOST_TYPOS
    return is_alike and not form.options.answer_field


def _is_further(part: Found, path: str, puzzle: Record | None, form: Form) -> bool:
    """It holds only states of the puzzle, or is a grid in a field that most records have."""
    if puzzle and all(_is_state(grid, puzzle) for grid in part.puzzles):
        return True
    return part.puzzles[0].path == path and names.without_positions(path) in form.further_grids


def _is_state(grid: Record, puzzle: Record) -> bool:
    """It is the puzzle's mask, or has all its givens."""
    is_mask = not grid.cells.strip(f"01{NOT_A_CELL}")  # of numbers, or of true and false
    has_givens = bool(puzzle.cells.strip(BLANKS))
    return has_givens and not grid.error and (is_mask or not _lost_givens(puzzle, grid))


def _lost_givens(puzzle: Record, other: Record) -> int:
    pairs = zip_longest(puzzle.cells.upper(), other.cells.upper(), fillvalue=".")
    return sum(given != cell and given not in BLANKS for given, cell in pairs)


def joined(parts: Iterable[Found], form: Form) -> Found:
    """What finds no partner here is left for the value around this one."""
    puzzles: list[Record] = []
    spares: list[Spare] = []
    for part in parts:
        puzzles += part.puzzles
        spares += part.spares
    if not (puzzles and spares):
        return Found(puzzles, spares) if puzzles or spares else NOTHING
    if len(spares) > 1:
        spares.sort(key=lambda spare: not names.is_only_solution(spare[1]))
    left, is_answered = [], False
    for role, path, value in spares:
        if role == REGIONS:
            for record in puzzles:
                record.regions, record.regions_path = record.regions or value, path
        elif role == RULES:
            for record in puzzles:
                record.rules = [*record.rules, (path, value)]
        elif is_answered:
            passed_over(path, form)
        elif answers := _one_each(value, puzzles):
            is_answered = True
            for index, record in enumerate(puzzles):
                record.answer, record.answer_path = answers[index], path
        else:
            left.append((role, path, value))
    return Found(puzzles, left)


def _one_each(value: object, puzzles: Sequence[Record]) -> list[object] | None:
    """Solutions may run parallel to the puzzles, by key or by position. None has a second."""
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
