"""What the shape of a JSON value says about it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from ..layout import check_size
from . import names
from .form import ReadOptions
from .json_syntax import MAX_NESTING
from .sizes import USUAL_SIZE, Votes, value_votes
from .symbols import cell_of_item, count_blanks, strangers
from .values import Values

SAMPLE_RECORDS = 32
MOST_FIELDS = 64  # an object with more is no record
PLACES = tuple(f"[{place}]" for place in range(12))  # the names of a short list's fields

Shape = tuple[str, ...]  # the dotted paths of a record's fields


def size_of(sample: list[object], options: ReadOptions) -> int:
    """A tie is no fault here, as a list of rows may have a size of its own."""

    def grids(values: Iterable[object], depth: int) -> Iterator[Votes]:
        for value in islice(values, 1000 * (depth <= MAX_NESTING)):
            votes = value_votes(value)
            yield from [votes] if votes else grids(parts_of(value), depth + 1)

    votes = sum(islice(grids(sample, 0), 2 * SAMPLE_RECORDS), Counter({USUAL_SIZE: 1}))
    return check_size(options.size or votes.most_common(1)[0][0], line=1)


def parts_of(value: object) -> Iterable[object]:
    return value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()


def fields_of(item: object) -> tuple[Shape, list[object]]:
    """An object's fields by dotted path, or a short list's by place."""
    if isinstance(item, dict) and len(item) <= MOST_FIELDS:
        if dict not in map(type, item.values()):
            return tuple(item), [*item.values()]
        flat = list(_flattened(item, "", 1))
        return tuple(name for name, _ in flat), [value for _, value in flat]
    if isinstance(item, list) and 1 < len(item) <= len(PLACES):
        return PLACES[: len(item)], item
    return (), []


def _flattened(fields: dict[str, object], prefix: str, depth: int) -> Iterator[tuple[str, object]]:
    for key, value in fields.items():
        if isinstance(value, dict) and len(value) <= MOST_FIELDS and depth < MAX_NESTING:
            yield from _flattened(value, f"{prefix}{key}.", depth + 1)
        else:
            yield prefix + key, value


def joined(path: str, key: str) -> str:
    return f"{path}.{key}" if path and key not in PLACES else path + key


def is_collection(value: object, values: Values) -> bool:
    parts = () if values.is_gridlike(value) else islice(parts_of(value), 9)
    return any(isinstance(part, dict) or values.is_gridlike(part) for part in parts)


def is_numbers(value: object) -> bool:
    """Such as ratings. If many are 0, they may be a flat puzzle."""
    items = list(parts_of(value))
    are_small = all(isinstance(item, int | float) and item < 1e12 for item in items)
    return are_small and items.count(0) < len(items) / 4


def is_only_cells(value: object, values: Values) -> bool:
    """Whether a collection has only digits and blanks, in any notation, enough for a grid."""
    if not (isinstance(value, dict) or (isinstance(value, list) and not is_numbers(value))):
        return False
    leaves = islice(_leaves(value, 0), 4 * values.size**2)
    cells = "".join(leaf if isinstance(leaf, str) else cell_of_item(leaf) for leaf in leaves)
    is_enough = len(cells) - count_blanks(cells) >= 2 * values.size - 1
    return is_enough and not strangers(cells, values.guard.symbols)


def _leaves(value: object, depth: int) -> Iterator[object]:
    if not isinstance(value, list | dict) or depth > MAX_NESTING:
        return iter([value])
    return chain.from_iterable(_leaves(part, depth + 1) for part in parts_of(value))


def are_solutions(key: str, value: object) -> bool:
    """A group named `solved` may as well hold records with puzzles."""
    first = next(iter(parts_of(value)), None)
    has_puzzle = isinstance(first, dict) and any(map(names.is_puzzle, first))
    return names.is_solution(key) and not has_puzzle


def is_empty_group(item: object) -> bool:
    """Such as `{"name": "hard", "puzzles": []}`."""
    fields = item.items() if isinstance(item, dict) else ()
    return any(value == [] and key.endswith("s") and names.is_usual(key) for key, value in fields)


def solutions_in(
    value: object, puzzles: dict[str, object], values: Values, depth: int = 0
) -> list[object]:
    """The grids in a collection of solutions, in the order of the puzzles' keys."""
    if values.is_gridlike(value) or depth > MAX_NESTING:
        return [value]
    if isinstance(value, dict):
        twins = [part for part in (puzzles, *puzzles.values()) if isinstance(part, dict)]
        twin = next((twin for twin in twins if twin.keys() & value.keys()), value)
        if twin.keys() != value.keys():  # a puzzle may have none, but a spare one must show
            return [*map(value.get, twin), *(value[key] for key in value if key not in twin)]
        found = [solutions_in(value[key], {"": twin[key]}, values, depth + 1) for key in twin]
        return list(chain.from_iterable(found))
    found = [solutions_in(part, {}, values, depth + 1) for part in parts_of(value)]
    pairs = zip(parts_of(value), found, strict=True) if any(found) else ()
    return [solution for part, solutions in pairs for solution in solutions or [part]]
