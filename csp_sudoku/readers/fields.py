"""Choose which field of a record is its puzzle, for a table's columns and JSON's paths alike."""

import re
from collections.abc import Sequence

from ..errors import PuzzleError, quoted
from .form import Fields, ReadOptions
from .records import Record
from .symbols import BLANKS, is_full
from .values import Values

# The earlier a name, the more it is trusted.
PUZZLE_NAMES = (
    *("puzzle", "puzzles", "quiz", "quizzes", "question", "problem", "givens", "clues", "unsolved"),
    *("initial", "start", "mission", "grid", "board", "sudoku", "input"),
)
_SOLUTION_NAMES = ("solution", "solutions", "solved", "answer", "answers")
_REGION_NAMES = ("regions", "areas")
MOST_TYPOS = 3


class SeveralPuzzlesError(PuzzleError):
    """A record has several fields that could be its puzzle."""


def _words(name: str) -> list[str]:
    return re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def is_solution_name(name: str) -> bool:
    return any(word in _SOLUTION_NAMES for word in _words(name))


def is_usual_name(name: str) -> bool:
    return is_solution_name(name) or _rank(name) < len(PUZZLE_NAMES) * 2


def is_regions_name(name: str) -> bool:
    return name.rpartition(".")[2].lower() in _REGION_NAMES


def _rank(name: str) -> int:
    """A name that is a usual one comes before one that only has such a word."""
    words = _words(name.rpartition(".")[2])
    ranks = [PUZZLE_NAMES.index(word) for word in _words(name) if word in PUZZLE_NAMES]
    if len(words) == 1 and words[0] in PUZZLE_NAMES:
        return PUZZLE_NAMES.index(words[0])
    return len(PUZZLE_NAMES) + min(ranks, default=len(PUZZLE_NAMES))


def find_field(field: str, names: Sequence[str]) -> int | None:
    """By position from 1, or by name in any case. The end of a dotted path will do."""
    if re.fullmatch(r"[1-9][0-9]{0,5}", field):
        return int(field) - 1 if int(field) <= len(names) else None
    if field in names:
        return names.index(field)
    folded = [f".{name.casefold()}" for name in names]
    found = [at for at, name in enumerate(folded) if name.endswith(f".{field.casefold()}")]
    return min(found, key=lambda at: folded[at].count("."), default=None)


def lost_givens(puzzle: str, other: str) -> int:
    """How many of a puzzle's givens another grid does not have."""
    pairs = zip(puzzle.upper(), other.upper(), strict=False)
    return sum(given != cell and given not in BLANKS for given, cell in pairs)


def is_state_of(puzzle: Record, other: Record) -> bool:
    """Whether a grid is a puzzle's mask, or a state of play."""
    is_mask = not other.cells.strip("01") or other.cells.count("1") > len(other.cells) // 2
    return not other.error and (is_mask or lost_givens(puzzle.cells, other.cells) == 0)


def choose_fields(
    names: Sequence[str], rows: Sequence[Sequence[object]], values: Values, options: ReadOptions
) -> Fields | None:
    """The option, else a usual name, else the only field with blanks. None if no field will do."""
    grids: dict[int, dict[int, Record]] = {}  # by field, then by row
    for number, row in enumerate(rows):
        for at, value in enumerate(row[: len(names)]):
            if values.is_gridlike(value):
                grids.setdefault(at, {})[number] = values.read(value)
    most = max(map(len, grids.values()), default=0)
    grids = dict(sorted(grids.items()))

    def named(field: str | None) -> int | None:
        return find_field(field, names) if field else None

    puzzle, answer, regions = map(named, (options.puzzle_field, options.answer_field, options.regions_field))
    if regions is None and not (options.layout and options.layout.box is None):
        regions = next((at for at, name in enumerate(names) if is_regions_name(name) and _may_be_map(at, rows)), None)
    stored = [
        at
        for at, name in enumerate(names)
        if at not in (puzzle, regions) and is_solution_name(name)
        if at in grids or (_words(name)[-1] in _SOLUTION_NAMES and len(_words(name.rpartition(".")[2])) == 1 and _holds_text(at, rows))
    ]
    stored.sort(key=lambda at: (at not in grids, "answer" in names[at].lower()))
    if puzzle is None and not options.puzzle_field:
        others = {at: grids[at] for at in grids if 2 * len(grids[at]) >= most and at not in (answer, regions, *stored) and not is_regions_name(names[at])}
        puzzle = _choose_puzzle(names, others, is_needed=bool(stored))
    if puzzle is None and options.wants_answers and stored:
        return Fields(stored[0], stored[0])
    if puzzle is None:
        return None

    own = grids.get(puzzle, {})
    beside = set()
    for at in grids.keys() - {puzzle, answer, regions}:
        pairs = [(own[number], grid) for number, grid in grids[at].items() if number in own]
        whole = [pair for pair in pairs if not (pair[0].error or pair[1].error)]
        full = [(p, grid) for p, grid in whole if is_full(grid.cells)]
        completing = sum(lost_givens(p.cells, grid.cells) <= MOST_TYPOS for p, grid in full)
        is_solution = 2 * (completing if names[at] else len(full)) > len(whole)
        stored += [at] * is_solution
        is_regular = 2 * len(grids[at]) > len(rows) > 1 and len(grids[at]) > 1
        is_marks = all(isinstance(rows[n][at], list) and g.error for n, g in grids[at].items())
        is_state = is_marks or (bool(pairs) and all(is_state_of(*pair) for pair in pairs))
        if is_regular or is_state or at in stored or options.puzzle_field:
            beside.add(at)
    if answer is None and stored and not options.answer_field:
        answer = stored[0]
    return Fields(puzzle, answer, regions, frozenset(beside - {answer}))


def _holds_text(at: int, rows: Sequence[Sequence[object]]) -> bool:
    """Whether a field could hold answers, and is not a count or a flag."""
    held = [row[at] for row in rows if at < len(row)]
    return not all(re.fullmatch(r"(?i)[\d.+]{1,9}|true|false|yes|no|unique|multiple", str(x)[:10]) for x in held)


def _may_be_map(at: int, rows: Sequence[Sequence[object]]) -> bool:
    return any(at < len(row) and len(str(row[at])[:99]) >= 16 for row in rows)


def _choose_puzzle(names: Sequence[str], grids: dict[int, dict[int, Record]], *, is_needed: bool) -> int | None:
    with_blanks = [at for at in grids if any(r.cells and not is_full(r.cells) for r in grids[at].values())]
    unreadable = [at for at in grids if all(record.error for record in grids[at].values())]
    usual = len(PUZZLE_NAMES)
    # A full grid must not stand in for a puzzle that cannot be read.
    candidates = [*with_blanks, *(at for at in unreadable if _rank(names[at]) < usual)]
    candidates = candidates or [at for at in grids if _rank(names[at]) < usual and not unreadable]
    if not candidates and (grids or is_needed):
        candidates = [at for at, name in enumerate(names) if _rank(name) < usual and at not in grids and not is_solution_name(name)]
        candidates = unreadable or candidates or list(grids)
    ranks = [_rank(names[at]) for at in candidates]
    best = [at for at in candidates if _rank(names[at]) == min(ranks)]
    if len(best) > 1 and not with_blanks and not any(names[at] for at in best):
        del best[1:]  # all are damaged or full, so any will show what is wrong
    if len(best) > 1:
        listed = ", ".join(quoted(names[at]) if names[at] else str(at + 1) for at in best[:20])
        raise SeveralPuzzlesError(f"the fields {listed} are all puzzles: choose one with --puzzle-field")
    return best[0] if best else None
