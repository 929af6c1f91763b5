"""Find the puzzles in a value of any shape. A key gives its value a `Role`."""

import re
from collections.abc import Iterator
from typing import Any

from ...errors import PuzzleError
from ...variants import RULE_KEYS
from ..form import Form
from ..record import Record, damaged
from ..symbols import is_full, strangers
from . import names
from .names import Role
from .partners import NOTHING, Found, grids_among, joined, passed_over, sort_grids
from .values import grid_in

MAX_NESTING = 32
TOO_DEEP = f"this JSON is nested deeper than the limit of {MAX_NESTING}"
NO_PUZZLE = "this record has no puzzle"

_COUNT_OR_FLAG = r"(?i)[\d.+]{0,5}|true|false|yes|no|none|unique|multiple"


def records_in(value: object, form: Form, path: str = "") -> list[Record]:
    """Each has its path, and no line yet."""
    puzzles, spares = search(value, path, form)
    records = list(puzzles)
    for role, name, spare in spares:
        for lone in records_in(spare, form, name) if role is Role.SOLUTION else ():
            if not form.options.wants_answers:
                lone = damaged("this solution has no puzzle")
            elif lone.error and isinstance(spare, str):  # a reply is read when it is graded
                lone = Record("." * form.size**2)
                lone.answer = spare
            records.append(lone.at(None, lone.path or name))
    return records


def search(value: object, path: str, form: Form, is_chosen: bool = False, depth: int = 0) -> Found:
    """`is_chosen` says that the value lies in the field that the user named for the puzzle."""
    if record := grid_in(value, form):
        record.path = path
        is_wanted = is_chosen or not form.options.puzzle_field
        return Found([record]) if is_wanted else passed_over(path, form)
    if not isinstance(value, list | dict):
        return NOTHING
    if depth >= MAX_NESTING:
        raise PuzzleError(TOO_DEEP, 1, 1)
    rules = {}
    if isinstance(value, dict) and not RULE_KEYS.isdisjoint(value):
        from ...variants.records import rules_in

        rules = rules_in(value, form.passed)
    if isinstance(value, dict):
        items, parts = {}, {}
        for position, key in enumerate(value, 1):
            if key not in rules:
                items[name := f"{path}.{key}" if path else str(key)] = value[key]
                parts[name] = _in_field(value, key, name, position, form, is_chosen, depth + 1)
    else:
        items = {f"{path}[{index}]": item for index, item in enumerate(value)}
        if is_chat(value):
            items = {name: item for name, item in items.items() if item["role"] != "assistant"}
        parts = {name: search(x, name, form, is_chosen, depth + 1) for name, x in items.items()}
        for name, (puzzles, spares) in parts.items():  # it is not plain whose such rules are
            if not puzzles and Role.RULES in [role for role, _, _ in spares]:
                parts[name] = Found([damaged("these rules have no puzzle").at(None, name)])
    holders = [name for name, part in parts.items() if part.puzzles]
    is_record = len(holders) == 1 and parts[holders[0]].puzzles[0].path == holders[0]
    if holders and not (is_record and isinstance(value, dict)) and not is_chat(value):
        _compare(items, parts, path, form)
    if rules and not form.options.ignores_rules:
        return joined([*parts.values(), Found(spares=[(Role.RULES, path, rules)])], form)
    return joined(parts.values(), form)


def _in_field(
    record: dict[Any, Any],
    key: Any,
    path: str,
    position: int,
    form: Form,
    is_chosen: bool,
    depth: int,
) -> Found:
    item, role = record[key], names.role(str(key))
    if len(str(key)) > 9 and (cause := form.guard.objection(str(key))):
        return Found([damaged(cause).at(None, path)])
    asked = _asked_role(path, position, form) if any(form.options.fields) else None
    is_beside_puzzle = (asked or role is Role.REPLY) and Role.PUZZLE in map(names.role, record)
    if asked in (Role.SOLUTION, Role.REGIONS):
        is_prompt = is_chat(item) and not is_beside_puzzle
        return Found(search(item, path, form).puzzles if is_prompt else (), [(asked, path, item)])
    if asked or role is Role.OTHER or role is Role.PUZZLE:
        return search(item, path, form, is_chosen or bool(asked), depth)
    if role is Role.REGIONS and names.is_region_map(item):
        return Found(spares=[(role, path, item)])
    if role is Role.REPLY and is_beside_puzzle and not _is_stored_output(item, path, form):
        return passed_over(path, form)
    if role is Role.SOLUTION or is_beside_puzzle:
        return _as_solution(item, path, form, depth)
    return search(item, path, form, is_chosen, depth)


def _asked_role(path: str, position: int, form: Form) -> Role | None:
    for role, field in zip(
        (Role.PUZZLE, Role.SOLUTION, Role.REGIONS), form.options.fields, strict=True
    ):
        if field and names.matches(field, path, position):
            form.fields_met.add(field)
            return role
    return None


def _is_stored_output(item: object, path: str, form: Form) -> bool:
    """Training data has just a full grid there; a model's attempt has words, or blanks."""
    is_bare = not any(map(str.isalpha, strangers(str(item)[:9999], form.symbols)))
    grid = grid_in(item, form) if is_bare and names.letters(path) == "output" else None
    return bool(grid and not grid.error and is_full(grid.cells))


def _as_solution(item: object, path: str, form: Form, depth: int) -> Found:
    """`solution: "oops"` is a bad one, but `solutions: 1` and `solution_time: "long"` are none."""
    puzzles, spares = found = search(item, path, form, True, depth)
    if puzzles and puzzles[0].path != path:
        if 2 * sum(is_full(record.cells) for record in puzzles) < len(puzzles):
            return found  # a collection of puzzles, whatever its name
    elif not (puzzles or spares):
        texts = [leaf for leaf in _leaves(item) if isinstance(leaf, str)]
        if all(re.fullmatch(_COUNT_OR_FLAG, x) for x in texts) or not names.is_only_solution(path):
            return NOTHING
    is_graded = not form.options.answer_field
    return Found(spares=[(Role.SOLUTION, path, item)]) if is_graded else passed_over(path, form)


def _compare(items: dict[str, Any], parts: dict[str, Found], path: str, form: Form) -> None:
    """Judge the parts of a value by each other, where it has several grids or a collection."""
    is_list, grids = next(iter(items)).endswith("]"), grids_among(parts)
    is_row = is_list and path.endswith("]")  # a record whose fields have no names
    if not is_list or len(grids) == 2:
        sort_grids(parts, form, has_names=not (is_row or any(map(str.isdecimal, grids))))
    holders = [name for name, part in parts.items() if part.puzzles]
    counts = {len(parts[name].puzzles) for name in holders} - {1}
    is_bank = 2 * len(holders) >= len(parts) and (len(holders) > 1 or (is_list and not is_row))
    for name, item in items.items():
        cause = None
        if isinstance(item, list | dict) and len(item) in counts and not is_list:
            parts[name] = NOTHING if name in grids and len(item) > 16 else parts[name]  # ratings
        elif parts[name].puzzles or name in grids or (parts[name].spares and not is_list):
            continue
        elif is_bank and _are_alike((name, item), (holders[0], items[holders[0]])):
            cause = NO_PUZZLE
        elif not grids.keys() >= set(holders) and _is_only_cells(item, form):
            cause = "these could be the cells of a puzzle, but cannot be read"
        if cause:
            parts[name] = Found([damaged(cause).at(None, name)])


def _are_alike(one: tuple[str, Any], other: tuple[str, Any]) -> bool:
    """Two fields have one name but for a number, or are records that share a key."""
    if isinstance(one[1], dict) and isinstance(other[1], dict) and one[1].keys() & other[1]:
        return True
    return names.letters(one[0]) == names.letters(other[0]) and not isinstance(one[1], int)


def _is_only_cells(group: object, form: Form) -> bool:
    """Whether it holds only cells, enough for a grid. A flat list of numbers may be ratings."""
    leaves = list(_leaves(group))
    numbers, cells = [leaf for leaf in leaves if isinstance(leaf, int)], "".join(map(str, leaves))
    is_group = isinstance(group, list | dict) and group != numbers and not form.options.puzzle_field
    are_small = cells.isdecimal() and max(numbers, default=0) <= form.size
    return is_group and are_small and len(cells) >= 2 * form.size


def _leaves(value: object) -> Iterator[object]:
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _leaves(item)
    else:
        yield value


def is_chat(value: object) -> bool:
    items = value if isinstance(value, list) else []
    return bool(items) and all(isinstance(item, dict) and "role" in item for item in items)
