"""Find the puzzles in JSON: a document, or one value per line."""

import json
import re
from ast import literal_eval
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from math import isqrt
from typing import Any
from warnings import catch_warnings

from ..errors import PuzzleError, quoted
from .records import (
    DATE,
    PUZZLE_NAMES,
    SOLUTION_NAME,
    ReadOptions,
    Record,
    damaged,
    field_name,
    position_of,
)
from .source import MAX_LINE
from .symbols import count_blanks, is_full, likeness_of
from .values import grid_record, is_packed

MAX_DOCUMENT = 256 * 1024 * 1024
MAX_NESTING = 32

_NOT_PUZZLES = re.compile(
    r"region|mask|candidate|pencil|note|cage|colou?r|step|history|move|state|current"
)


def too_deep(line: int) -> PuzzleError:
    return PuzzleError(f"this JSON is nested deeper than the limit of {MAX_NESTING}", line, 1)


def parse(text: str, line: int) -> object:
    """The JSON value that starts on `line`. An error in its syntax is the `__cause__`."""
    try:
        return _DECODER.decode(text)
    except RecursionError:
        raise too_deep(line) from None
    except json.JSONDecodeError as error:
        if (value := _nearly_json(text, error)) is not None:
            return value
        cause = f"this is not valid JSON: {error.msg.lower().removesuffix(' at')}"
        raise PuzzleError(cause, line + error.lineno - 1, error.colno) from error
    except PuzzleError as error:
        raise PuzzleError(error.cause, line) from None
    except ValueError:
        raise PuzzleError("this JSON has a number with thousands of digits", line, 1) from None


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = dict(pairs)
    if len(fields) < len(pairs):  # `json` would keep only the last
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise PuzzleError(f"an object in this JSON has the key {quoted(key)} twice")
    return fields


_DECODER = json.JSONDecoder(object_pairs_hook=_object)


def _nearly_json(text: str, error: json.JSONDecodeError) -> object:
    """Objects one after another, as jq prints them, or dicts as Python prints them; or None."""
    with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        if error.msg == "Extra data" and "\n}\n{" in text:
            return _DECODER.decode("[" + text.replace("\n}\n{", "\n},\n{") + "]")
        if "{'" in text and len(text) <= MAX_LINE:
            with catch_warnings(action="ignore"):
                return json.loads(json.dumps(literal_eval(text.strip())))
    return None


def check_nesting(value: object, text: str, line: int) -> None:
    if text.count("[") + text.count("{") <= MAX_NESTING:
        return
    level: list[Any] = [value]
    for _ in range(MAX_NESTING):
        level = [
            child
            for parent in level
            for child in (parent.values() if type(parent) is dict else parent)
            if type(child) is list or type(child) is dict
        ]
    if level:
        raise too_deep(line)


class Walker:
    """Walks JSON values for grids of one size, and remembers which keys have held them."""

    def __init__(self, size: int, options: ReadOptions) -> None:
        self.size = size
        self.options = options
        self.keys: dict[str, None] = {}  # in the order found
        self.has_answers = False
        self._has_puzzles = False
        self._likeness = likeness_of(size, options.symbols)

    def records(
        self, value: object, path: str = "", answers: object = None, *, is_item: bool = False
    ) -> Iterator[Record]:
        """`answers` has the same shape as `value`, where the two are stored side by side."""
        if self._is_grid(value):
            yield self._record(value, path, answers)
        elif isinstance(value, dict):
            yield from self._in_object(value, path, answers)
        elif isinstance(value, list) and is_item and self._is_row(value):
            yield from self._in_object(dict(enumerate(value)), path, None)
        elif isinstance(value, list):
            yield from self._in_list(value, path, answers)

    def missing(self, path: str) -> Record:
        field = self.options.puzzle_field or next(iter(self.keys), None)
        where = f" in a field {quoted(field)}" if field else ""
        cause = f"this record has no {self.size}x{self.size} puzzle{where}"
        return damaged(cause, None, path=path)

    def _in_list(self, items: list[object], path: str, answers: object) -> Iterator[Record]:
        """Once one item holds a puzzle, an item that holds none has lost it."""
        has_puzzles = False
        for index, item in enumerate(items):
            is_silent = True
            answer = answers[index] if isinstance(answers, list) and index < len(answers) else None
            for record in self.records(item, f"{path}[{index}]", answer, is_item=True):
                if not has_puzzles:
                    for earlier in range(index):
                        yield from self._lost(items[earlier], f"{path}[{earlier}]")
                has_puzzles, is_silent = True, False
                yield record
            if is_silent and has_puzzles:
                yield from self._lost(item, f"{path}[{index}]")

    def _lost(self, item: object, path: str) -> Iterator[Record]:
        if not isinstance(item, dict):
            yield self._record(item, path)
        elif [] not in item.values():  # an empty group of puzzles is in order
            yield self.missing(path)

    def _is_row(self, items: list[object]) -> bool:
        """Whether a list is one puzzle among ids and a solution, as a table row is."""
        if len(items) > 12:
            return False
        grids = [self._read(item) for item in items if self._is_grid(item)]
        return len(grids) == 1 or (len(grids) == 2 and any(is_full(g.cells) for g in grids))

    def _in_object(self, fields: dict[Any, object], path: str, answers: object) -> Iterator[Record]:
        answer_key = _key(fields, self.options.answer_field)
        self.has_answers |= answer_key is not None
        keys = self._puzzle_keys(fields, answer_key)
        # In a record, further grids beside the puzzle are its steps or states.
        is_record = keys and ("[" in path or self.options.puzzle_field)
        is_silent = True
        for key, value in fields.items():
            answer = answers.get(key) if isinstance(answers, dict) else fields.get(answer_key)
            found: Iterable[Record] = ()
            if key in keys and self.options.puzzle_field and self._holds_several(value):
                found = self._unrestricted().records(value, _join(path, key), answer)
            elif key in keys:
                found = [self._record(value, _join(path, key), answer)]
            elif not is_record and key != answer_key and self._may_hold_more(key, value):
                found = self.records(value, _join(path, key), answer)
            for record in found:
                is_silent, self._has_puzzles = False, True
                yield record
        if is_silent and not self.options.puzzle_field:
            yield from self._last_resort(fields, path)

    def _unrestricted(self) -> "Walker":
        return Walker(self.size, self.options._replace(puzzle_field=None))

    def _may_hold_more(self, key: object, value: object) -> bool:
        is_wanted = self.options.prefers_solutions or not _is_auxiliary(key)
        return isinstance(value, dict | list) and is_wanted and not self._is_grid(value)

    def _puzzle_keys(self, fields: dict[Any, object], answer_key: object) -> Collection[Any]:
        if self.options.puzzle_field:
            key = _key(fields, self.options.puzzle_field)
            value = fields.get(key)
            is_named = key is not None and position_of(self.options.puzzle_field) is None
            return [key] if is_named or self._is_grid(value) else []
        for key in self.keys:
            if key in fields and not self._holds_several(fields[key]):
                return [key]

        names = {field_name(str(key)): key for key in fields if key != answer_key}
        ranked = [names[name] for name in PUZZLE_NAMES if name in names]
        if self.options.prefers_solutions:
            ranked = [key for name, key in names.items() if SOLUTION_NAME.search(name)] + ranked
        for key in ranked:
            if self._is_grid(fields[key]):
                self.keys[key] = None
                return [key]

        grids = {
            key: self._read(value)
            for key, value in fields.items()
            if key != answer_key and not _is_auxiliary(key) and self._is_grid(value)
        }
        with_blanks = [key for key, grid in grids.items() if grid.error or not is_full(grid.cells)]
        if len(grids) == 2 and len(with_blanks) == 1:
            return [key for key in grids if (key in with_blanks) != self.options.prefers_solutions]
        # Among numbered or lettered keys, one whose value is no grid has lost its puzzle.
        series = Counter(map(_series, grids))
        return {key for key in fields if key in grids or series[_series(key)] > 1}

    def _holds_several(self, value: object) -> bool:
        is_container = isinstance(value, dict | list) and not self._is_grid(value)
        return is_container and next(self._unrestricted().records(value), None) is not None

    def _last_resort(self, fields: dict[Any, object], path: str) -> Iterator[Record]:
        """With no puzzle found: name the field that should be one, or check the solutions."""
        for key, value in fields.items():
            if field_name(str(key)) in PUZZLE_NAMES and isinstance(value, str | float | list):
                if any(map(self._is_grid, fields.values())) or "0" in str(value)[:99]:
                    yield self._record(value, _join(path, key))
                return
        if not self._has_puzzles:
            for key, value in fields.items():
                if SOLUTION_NAME.search(field_name(str(key))):
                    yield from self.records(value, _join(path, key))

    def _is_grid(self, value: object) -> bool:
        """Whether a value is a grid, perhaps damaged or of another size."""
        size, total = self.size, self.size**2
        if isinstance(value, int):
            return size >= 6 and 10 ** (total * 3 // 4) < value < 10**total
        if isinstance(value, str):
            side = isqrt(len(value))
            if side >= 4 and side * side == len(value) and is_packed(value):
                other = likeness_of(min(side, 16), self.options.symbols)
                if other.is_valid(value) and (side == size or count_blanks(value) > side):
                    return True
            is_long = total * 3 // 4 <= len(value) <= 100 * total and not DATE.match(value)
            return is_long and self._likeness.share(self._read(value).cells) >= 0.85
        if not isinstance(value, list) or len(value) < 3:
            return False
        middle = value[len(value) // 2]
        if isinstance(middle, list):
            lengths = [len(row) for row in value[:40] if isinstance(row, list)]
            usual = sorted(lengths)[len(lengths) // 2]
            is_square = usual == len(value) >= 4 or (usual == size and len(value) < 2 * size)
            is_flat = not all(isinstance(cell, list | dict) for cell in middle)
            is_bank = usual == total
            return is_square and is_flat and not is_bank and not any(map(self._is_grid, middle))
        if isinstance(middle, str) and len(middle) > 3 and len(value) < 2 * size:  # rows as text?
            return not any(map(self._is_grid, value)) and len(self._read(value).cells) > total / 2
        if isinstance(middle, dict) or abs(len(value) - total) > total // 8:
            return False
        return self._likeness.share(self._read(value).cells) >= 0.85

    def _read(self, value: object) -> Record:
        return grid_record(value, self.size, self.options.symbols)

    def _record(self, value: object, path: str, answer: object = None) -> Record:
        record = self._read(value)
        error = record.error and PuzzleError(record.error.cause, path=path or None)
        return Record(record.cells, None, path or None, error, record.locate, record.box, answer)


def _is_auxiliary(key: object) -> bool:
    name = field_name(str(key))
    return bool(SOLUTION_NAME.search(name) or _NOT_PUZZLES.search(name))


def _series(key: object) -> object:
    return re.sub(r"\d+|^.$", "#", key) if isinstance(key, str) else key


def _key(fields: dict[Any, object], field: str | None) -> object:
    """The key that a field's name or position stands for, if this object has it."""
    if field is None or field in fields:
        return field
    position = position_of(field)
    if position is not None:
        return list(fields)[position] if position < len(fields) else None
    return next((key for key in fields if str(key).casefold() == field.casefold()), None)


def _join(path: str, key: object) -> str:
    if isinstance(key, int):
        return f"{path}[{key}]"
    return f"{path}.{key}" if path else str(key)
