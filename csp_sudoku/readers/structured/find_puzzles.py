"""Find the puzzles in a JSON value of any shape.

A field's name gives its *role*: whether it holds a puzzle, a solution, regions, rules or a model's
reply. A *path* is a value's place in the document, such as `levels[2].grid`.
"""

import re
from collections.abc import Sequence
from typing import Any

from csp_sudoku.errors import PuzzleError
from csp_sudoku.readers.common import field_names
from csp_sudoku.readers.common.context import ReadContext
from csp_sudoku.readers.common.field_names import PUZZLE, REGIONS, REPLY, RULES, SOLUTION
from csp_sudoku.readers.common.json_parse import MAX_NESTING, TOO_DEEP, value_in
from csp_sudoku.readers.common.options import ReadOptions
from csp_sudoku.readers.common.record import SOLUTION_WITHOUT_PUZZLE, Record, damaged
from csp_sudoku.readers.common.speakers import MODEL_ROLES
from csp_sudoku.readers.common.symbols import is_full, strangers
from csp_sudoku.readers.variants.rule_field_names import (
    RuleRole,
    is_list_of_sums,
    rule_role_of,
    speaks_of_its_holder,
    states_rule,
)

from .attach_solutions import NOTHING, Found, error_at, pair_up, skip_field
from .grid_values import grid_in
from .missing_puzzles import compare_fields, compare_items, doubt_full_grid, leaves
from .saved_games import are_pencil_marks

_COUNT_OR_FLAG = r"(?i)[\d.+]{0,5}|true|false|yes|no|none|unique|multiple"
# Looking up an enum's member is slow, and these are needed for every field.
_KEY, _VARIANT, _OTHER = RuleRole.KEY, RuleRole.VARIANT, RuleRole.OTHER


def records_in(value: object, context: ReadContext, path: str = "") -> list[Record]:
    """Return a record for each puzzle or error in a value. The caller sets their line numbers.

    A solution with no puzzle is an error, unless a file of answers is being read.
    """
    found = search(value, path, context)
    records = found.puzzles[:]
    for role, name, loose in found.unpaired:
        for lone in records_in(loose, context, name) if role == SOLUTION else ():
            if not context.options.wants_answers:
                lone = damaged(SOLUTION_WITHOUT_PUZZLE)
            elif lone.error and isinstance(loose, str):  # a reply is read when it is graded
                lone = Record("." * context.size**2)
                lone.answer = loose
            records.append(lone.at(None, lone.path or name))
    return records


def search(
    value: object, path: str, context: ReadContext, is_chosen: bool = False, depth: int = 0
) -> Found:
    """Return a value's puzzles, and the solutions, regions and rules that have none yet.

    It looks at every depth. `is_chosen` says that the value lies in the field that the user has
    named for the puzzle.
    """
    if record := grid_in(value, context):
        record.path = path
        is_wanted = is_chosen or not context.options.puzzle_field
        return Found([record], []) if is_wanted else skip_field(path, context)
    if not isinstance(value, (list, dict)):
        return NOTHING
    if depth >= MAX_NESTING:
        raise PuzzleError(TOO_DEEP, 1, 1)
    in_parts = _in_object if isinstance(value, dict) else _in_list
    return pair_up(in_parts(value, path, context, is_chosen, depth + 1).values(), context)


def _in_list(
    value: Any, path: str, context: ReadContext, is_chosen: bool, depth: int
) -> dict[str, Found]:
    """Return what each item of a list holds, by path. In a chat, the model's turns are left out."""
    items = {f"{path}[{index}]": item for index, item in enumerate(value)}
    if has_messages := is_chat(value):
        items = {name: item for name, item in items.items() if item["role"] not in MODEL_ROLES}
    parts = {name: search(item, name, context, is_chosen, depth) for name, item in items.items()}
    if not has_messages and any(part.puzzles for part in parts.values()):
        for name, part in parts.items():
            has_lone_rules = not part.puzzles and any(x[0] == RULES for x in part.unpaired)
            if has_lone_rules and not context.options.ignores_rules:
                parts[name] = error_at(name, "these rules have no puzzle")
        compare_items(items, parts, path, context)
    return parts


def _in_object(
    value: Any, path: str, context: ReadContext, is_chosen: bool, depth: int
) -> dict[str, Found]:
    """Return what each field of an object holds, by path."""
    parts, holders, has_collection = {}, [], False
    for position, (key, item) in enumerate(value.items(), 1):
        key = str(key)  # a dict from Python may have others
        name = f"{path}.{key}" if path else key
        role, rule_role, is_for_marks = _meaning_of(key)
        is_rule = rule_role is _KEY and states_rule(rule_role, item)
        if is_rule or (type(item) is list and is_list_of_sums(item)):
            part = Found([], [(RULES, path, (key, item))])
        elif len(key) > 9 and (cause := context.guard.objection(key)):
            part = error_at(name, cause)
        elif context.has_fields and (chosen_role := _role_in_options(name, position, context)):
            part = _as_chosen(chosen_role, value, item, name, context, depth)
        elif role == SOLUTION:
            part = _as_solution(item, name, context, depth)
        elif role == REPLY and _has_usual_name(value):
            part = _as_reply(item, name, context, depth)
        elif role == REGIONS and field_names.is_region_map(item):
            part = Found([], [(role, name, item)])
        elif is_for_marks and are_pencil_marks(item, context.size):
            part = skip_field(name, context)
        else:
            part = search(item, name, context, is_chosen, depth)
            if part.puzzles and rule_role is _VARIANT:  # as in {"killer": [...]}
                part = pair_up([part, Found([], [(RULES, path, (key, True))])], context)
            elif not part.puzzles and rule_role is not _OTHER and states_rule(rule_role, item):
                part = Found([], [(RULES, path, (key, item))])
            elif not part.puzzles and part.unpaired:
                part = _without_fields_about_key(part, key)
            elif part is NOTHING and type(item) is str and item[:1] == "{":  # JSON, stored as text
                part = _as_rules(rule_fields_in(key, value_in(item), context.size))
        parts[name] = part
        if part.puzzles:
            holders.append(name)
            has_collection = has_collection or part.puzzles[0].path != name
    if len(holders) > 1 or has_collection:
        compare_fields(dict(zip(parts, value.values(), strict=True)), parts, context)
    if len(holders) == 1:
        doubt_full_grid(holders[0], value.values(), parts, context)
    return parts


@field_names.cached_by_shape
def _meaning_of(key: str) -> tuple[str | None, RuleRole, bool]:
    """Return a key's role, what it says about rules, and whether it is one for pencil marks."""
    return field_names.role(key), rule_role_of(key), field_names.is_pencil_marks(key)


def _without_fields_about_key(part: Found, key: str) -> Found:
    """Return what was found under a key, less fields that are about the key itself.

    The `type` inside `symmetry` is no type of the puzzle.
    """
    kept = [
        (role, path, value)
        for role, path, value in part.unpaired
        if role != RULES or not speaks_of_its_holder(value[0], key)
    ]
    return Found([], kept) if kept else NOTHING


def rule_fields_in(name: str, value: object, size: int) -> list[tuple[str, str, Any]]:
    """Return the path, name and value of each field that states a rule, inside one field."""
    if not isinstance(value, list | dict):
        return [("", name, value)] if states_rule(rule_role_of(name), value) else []
    found = search({name: value}, "", ReadContext(size, ReadOptions()))
    loose = [(path, field[0], field[1]) for role, path, field in found.unpaired if role == RULES]
    return [*loose, *(field for record in found.puzzles[:1] for field in record.rule_fields)]


def _as_rules(fields: Sequence[tuple[str, str, Any]]) -> Found:
    """Wrap fields that state rules in a `Found`, to be attached to the puzzles beside them."""
    rules = [(RULES, path, (name, value)) for path, name, value in fields]
    return Found([], [*rules]) if rules else NOTHING


def _has_usual_name(fields: dict[object, object]) -> bool:
    """Whether an object has a key that is usual for a puzzle, such as `grid`."""
    return any(field_names.role(str(key)) == PUZZLE for key in fields)


def _as_chosen(
    role: str, parent: Any, item: object, path: str, context: ReadContext, depth: int
) -> Found:
    """Read a field that the user has named as the puzzle, the answer or the regions.

    A chat that holds the answer may hold the puzzle too.
    """
    if role == PUZZLE:
        return search(item, path, context, True, depth)
    is_prompt = is_chat(item) and not _has_usual_name(parent)
    return Found(search(item, path, context).puzzles if is_prompt else [], [(role, path, item)])


def _role_in_options(path: str, position: int, context: ReadContext) -> str | None:
    """Return the role that the options give a field, or None, and note that it was met."""
    for role, field in zip((PUZZLE, SOLUTION, REGIONS), context.options.fields, strict=True):
        if field and field_names.matches(field, path, position):
            context.fields_met.add(field)
            return role
    return None


def _as_reply(item: object, path: str, context: ReadContext, depth: int) -> Found:
    """Skip a model's reply. But an `output` that is just a full grid is a stored solution."""
    if context.options.answer_field and isinstance(item, list | dict):  # the answer may lie within
        return Found([], search(item, path, context, False, depth).unpaired)
    is_output = not field_names.is_attempt(path)
    if is_output and isinstance(item, dict):
        item = next(
            (x for key, x in item.items() if field_names.role(str(key)) in (PUZZLE, SOLUTION)), ""
        )
    is_bare = is_output and not any(map(str.isalpha, strangers(str(item)[:9999], context.symbols)))
    if is_bare and (grid := grid_in(item, context)) and not grid.error and is_full(grid.cells):
        return _as_solution(item, path, context, depth)
    return skip_field(path, context)


def _as_solution(item: object, path: str, context: ReadContext, depth: int) -> Found:
    """Read a field that is named for a solution.

    `solution: "oops"` is a bad solution, but `solutions: 1` and `solution_time: "long"` are
    ignored. If most grids in the field have blanks, they are puzzles.
    """
    found = search(item, path, context, True, depth)
    puzzles = found.puzzles
    if puzzles and puzzles[0].path == path:
        is_read = puzzles[0].fit and not puzzles[0].error
        item = puzzles[0].cells if is_read and isinstance(item, list) else item
    elif puzzles:
        if 2 * sum(is_full(record.cells) for record in puzzles) < len(puzzles):
            return found  # a collection of puzzles, whatever its name
    elif not found.unpaired:
        texts = [leaf for leaf in leaves(item) if isinstance(leaf, str)]
        if all(re.fullmatch(_COUNT_OR_FLAG, x) for x in texts) or not field_names.is_only_solution(
            path
        ):
            return NOTHING
    is_graded = not context.options.answer_field
    solution = Found([], [(SOLUTION, path, item)]) if is_graded else skip_field(path, context)
    if puzzles and puzzles[0].rule_fields:  # rules that stand beside the solution are the puzzle's
        return pair_up([solution, _as_rules(puzzles[0].rule_fields)], context)
    return solution


def is_chat(value: object) -> bool:
    """Whether a value is a list of messages, each with a `role`."""
    items = value if isinstance(value, list) else []
    return bool(items) and all(isinstance(item, dict) and "role" in item for item in items)
