"""Report the parts of a JSON value that should have a puzzle, judging by their siblings.

Otherwise a puzzle that cannot be read would be skipped in silence. A *part* is a field or an item.
`items` has their values and `parts` what was found in each, by path; these functions replace
entries of `parts` with errors. A *holder* is a part with a puzzle in it, and a *collection* is a
holder that is not itself a grid. A *bank* is an object with several holders, at least half of its
fields.
"""

import re
from collections.abc import Iterator
from typing import Any

from csp_sudoku.readers.common import field_names
from csp_sudoku.readers.common.context import ReadContext
from csp_sudoku.readers.common.symbols import is_full
from csp_sudoku.wording import quoted

from .attach_solutions import NOTHING, Found, error_at, grids_among, sort_grids

NO_PUZZLE = "this record has no puzzle"
LOOSE_CELLS = "these could be the cells of a puzzle, but cannot be read"
_UNREAD_PUZZLE = "{} could be a puzzle, but cannot be read; the full grid may be its solution"
_LIST_AS_TEXT = re.compile(r"(?s)\[.*|[\d ,;]+")
_WHOLE_NUMBER = re.compile(r"(?<![\w.])(?:\d{1,3}|True|False|true|false)(?![\w.])")


def doubt_full_grid(holder: str, items: Any, parts: dict[str, Found], context: ReadContext) -> None:
    """Refuse a record's one grid if it is full, and a field beside it could be its puzzle.

    `holder` is the path of the part that has the grid, and `items` are the values of all parts.
    """
    found = parts[holder].puzzles
    if len(found) != 1 or not is_full((grid := found[0]).cells) or grid.error or grid.layout:
        return
    path = grid.path or ""
    if "[" in path[len(holder) :] or context.options.puzzle_field or context.options.wants_answers:
        return
    others = zip(parts, items, strict=True)
    for name, item in (
        x for x in others if parts[x[0]] is NOTHING and not field_names.is_attempt(x[0])
    ):
        is_rival = field_names.role(name) == field_names.PUZZLE != field_names.role(path)
        if is_rival or _has_list_of_numbers(item, context.size):
            cause = _UNREAD_PUZZLE.format(quoted(name.rpartition(".")[2]))
            parts[holder], parts[name] = NOTHING, error_at(name, cause, grid.fit)
            return


def _has_list_of_numbers(value: object, least: int) -> bool:
    """Whether a value lists `least` or more small whole numbers, as a list of givens would."""
    if isinstance(value, dict) and not any(map(str.isdecimal, "".join(map(str, value)))):
        return any(_has_list_of_numbers(item, least) for item in value.values())
    is_list = isinstance(value, list | dict) or _LIST_AS_TEXT.fullmatch(str(value))
    return bool(is_list) and len(_WHOLE_NUMBER.findall(str(value))) >= least


def compare_items(
    items: dict[str, Any], parts: dict[str, Found], path: str, context: ReadContext
) -> None:
    """In a list with puzzles, report the items that have none, if most have one.

    A list inside another may be one record, such as a pair of a puzzle and its solution.
    """
    grids, is_record = grids_among(parts), path.endswith("]")
    if len(grids) == 2:
        sort_grids(parts, grids, context, has_names=not is_record)
    elif is_record and len(holding := [name for name in parts if parts[name].puzzles]) == 1:
        doubt_full_grid(holding[0], items.values(), parts, context)
    holders = sum(bool(part.puzzles) for part in parts.values())
    if 2 * holders >= len(parts) and (holders > 1 or not is_record):
        for name, item in items.items():
            if not (parts[name].puzzles or name in grids or isinstance(item, int)):
                parts[name] = error_at(name, NO_PUZZLE)


def compare_fields(items: dict[str, Any], parts: dict[str, Found], context: ReadContext) -> None:
    """In an object with several grids or a collection, report the fields that lack a puzzle.

    A field with one value for each puzzle, such as their ratings, is not reported. If it is long
    and was read as a grid, that grid is dropped.
    """
    grids = grids_among(parts)
    sort_grids(parts, grids, context, has_names=not any(map(str.isdecimal, grids)))
    holders = [name for name, part in parts.items() if part.puzzles]
    lengths = {len(parts[name].puzzles) for name in holders} - {1}
    is_bank = len(holders) > 1 and 2 * len(holders) >= len(parts)
    has_collection = any(name not in grids for name in holders)
    for name, item in items.items():
        if isinstance(item, list | dict) and len(item) in lengths:  # a value for each puzzle
            is_ratings = name in grids and len(item) > 16
            parts[name] = NOTHING if is_ratings else parts[name]
        elif parts[name] is NOTHING and name not in grids:
            if holders and _should_have_puzzle(name, holders[0], items, parts, is_bank):
                parts[name] = error_at(name, NO_PUZZLE)
            elif (
                has_collection
                and not context.options.puzzle_field
                and _is_only_cells(item, context)
            ):
                parts[name] = error_at(name, LOOSE_CELLS)


def _should_have_puzzle(
    name: str, holder: str, items: dict[str, Any], parts: dict[str, Found], is_bank: bool
) -> bool:
    """Whether a field should have a puzzle because `holder` has.

    Their names differ only in a number, or they are objects with a key in common. Outside a bank,
    both must be objects, and only the key that has the holder's puzzle counts.
    """
    item, is_twin = items[name], field_names.letters(name) == field_names.letters(holder)
    if not (isinstance(item, dict) and isinstance(items[holder], dict)):
        return is_bank and is_twin and not isinstance(item, int)
    own_key = (parts[holder].puzzles[0].path or "").removeprefix(f"{holder}.")
    return is_twin or not item.keys().isdisjoint(items[holder] if is_bank else [own_key])


def _is_only_cells(collection: object, context: ReadContext) -> bool:
    """Whether nested values are all small numbers, and enough of them to be a puzzle's cells."""
    values = list(leaves(collection))
    numbers, cells = [x for x in values if isinstance(x, int)], "".join(map(str, values))
    are_small = cells.isdecimal() and max(numbers, default=0) <= context.size
    is_nested = isinstance(collection, list | dict) and collection != numbers
    return is_nested and are_small and len(cells) >= 2 * context.size


def leaves(value: object) -> Iterator[object]:
    """Yield every value inside nested lists and objects that is neither."""
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from leaves(item)
    else:
        yield value
