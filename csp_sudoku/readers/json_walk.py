"""Find the puzzles in a JSON value, and account for all else in it.

An object or a short list is a *record* if one field is plainly its puzzle. Any other is a *group*:
each part of it is read.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from ..errors import PuzzleError
from ..wording import plural, quoted
from . import names
from .fields import SeveralPuzzlesError, choose_fields, is_state_of
from .form import Fields, ReadOptions
from .json_shapes import (
    MOST_FIELDS,
    PLACES,
    SAMPLE_RECORDS,
    Shape,
    are_solutions,
    fields_of,
    is_collection,
    is_empty_group,
    is_in_another_shape,
    is_numbers,
    joined,
    parts_of,
    solutions_in,
)
from .json_syntax import MAX_NESTING, TOO_DEEP
from .records import Record, damaged
from .values import Values

Choices = dict[Shape, Fields]


class Walker:
    def __init__(
        self, values: Values, options: ReadOptions, passed: Counter[str], sample: Iterable[object]
    ) -> None:
        self._values = values
        self._options = options
        self._passed = passed
        self._puzzle_field = options.puzzle_field
        self._seen: set[str | None] = {None}  # of the fields that the options name
        self._line: int | None = None
        self._choices = self._choices_for(sample)

    def describe(self, kind: str) -> str:
        """For the summary, once the first records are read. They must have the options' fields."""
        options = self._options
        for field in (options.puzzle_field, options.answer_field, options.regions_field):
            if field not in self._seen:
                raise PuzzleError(f"there is no field {quoted(field or '')} beside the puzzles", 1)
        return f"{kind}, field {quoted(self._puzzle_field)}" if self._puzzle_field else kind

    def in_document(self, value: object, line: int) -> Iterator[Record]:
        for record in self._in_value(value, "", 0):
            yield record if record.path else record.at(line)

    def in_line(self, value: object, line: int) -> Iterable[Record]:
        """One record needs only its line; a document on the first line needs only its paths."""
        self._line = line
        found = self._in_item(value, "", 0, self._choices)
        self._line = None
        if isinstance(found, tuple):
            return found
        records = list(found) or [self._lost(value, "")]
        if len(records) == 1 and "[" not in (records[0].path or ""):
            return [records[0].at(line)]
        return [record.at(line if line > 1 else None, record.path) for record in records]

    def _in_value(self, value: object, path: str, depth: int) -> Iterable[Record]:
        if self._values.is_gridlike(value):
            if not self._options.puzzle_field:
                return [self._values.read(value).at(None, path or None)]
            return [self._lost({}, path)] if path.endswith("]") else []
        if isinstance(value, list):
            return self._in_list(value, path, depth + 1)
        return self._in_item(value, path, depth, {}) if isinstance(value, dict) else []

    def _in_item(self, item: object, path: str, depth: int, choices: Choices) -> Iterable[Record]:
        if depth >= MAX_NESTING and isinstance(item, (list, dict)):
            raise PuzzleError(TOO_DEEP, 1, 1)
        shape, row = fields_of(item)
        fields = choices.get(shape) if shape else None
        if shape and not fields and (fields := self._choose(shape, [row])) and len(choices) < 999:
            choices[shape] = fields
        if fields and (records := self._in_record(shape, row, fields, path, depth)):
            return records
        if isinstance(item, dict):
            return self._in_group(item, path, depth + 1)
        return self._in_value(item, path, depth)

    def _choices_for(self, items: Iterable[object]) -> Choices:
        """The fields of each shape of record among the first items of a collection."""
        alike: dict[Shape, list[list[object]]] = {}
        for shape, row in map(fields_of, islice(items, SAMPLE_RECORDS)):
            alike.setdefault(shape, []).append(row)
        chosen = {shape: self._choose(shape, rows) for shape, rows in alike.items() if shape}
        return {shape: fields for shape, fields in chosen.items() if fields}

    def _choose(self, shape: Shape, rows: list[list[object]]) -> Fields | None:
        options, is_list = self._options, shape[0] == PLACES[0]
        if is_list and (None in rows[0] or "" in rows[0] or self._values.is_gridlike(rows[0])):
            return None
        try:
            fields = choose_fields(
                [""] * len(shape) if is_list else shape, rows, self._values, options
            )
        except SeveralPuzzlesError:
            return None
        if not fields or any(map(self._values.guard.is_nearly_whole, shape)):
            return None
        # Beside a collection, only a usual name makes a field the puzzle.
        is_sure = names.is_puzzle(shape[fields.puzzle]) or options.puzzle_field
        doubted = [rows[0][fields.puzzle]] if is_sure else rows[0]
        if any(is_collection(value, self._values) for value in doubted):
            return None
        if not self._puzzle_field and names.is_usual(shape[fields.puzzle]):
            self._puzzle_field = shape[fields.puzzle]
        named = options.puzzle_field, options.answer_field, options.regions_field
        self._seen |= {field for field, at in zip(named, fields, strict=False) if at is not None}
        return fields

    def _in_record(
        self, shape: Shape, row: list[object], fields: Fields, path: str, depth: int
    ) -> Iterable[Record]:
        """Nothing if there is a second puzzle beside the first, so that it is read as a group."""
        puzzle, answer, regions, beside = fields
        further = []
        for at, value in enumerate(row):
            if at != puzzle and at != answer and at != regions and at not in beside:
                if self._values.is_gridlike(value):
                    return ()
                if isinstance(value, (list, dict)) and not self._options.puzzle_field:
                    further.append(at)
        for at in beside:
            self._passed[f"field {quoted(shape[at])}"] += 1
        line = None if path or further else self._line
        record = self._values.read(row[puzzle]).at(
            line,
            None if line else joined(path, shape[puzzle]),
            None if answer is None else row[answer],
            None if regions is None else row[regions],
        )
        if not further:
            return (record,)
        more = (self._beside(record, shape[at], row[at], path, depth) for at in further)
        return chain([record], chain.from_iterable(more))

    def _beside(
        self, puzzle: Record, name: str, value: object, path: str, depth: int
    ) -> Iterator[Record]:
        """The puzzles in a collection beside a puzzle, unless they are the steps of its game."""
        may_be_steps = names.is_usual(puzzle.path or "") and not names.is_usual(name)
        for other in self._in_value(value, joined(path, name), depth + name.count(".") + 1):
            if may_be_steps and puzzle.cells and is_state_of(puzzle, other):
                self._passed[f"field {quoted(name)}"] += 1
            else:
                yield other

    def _in_list(self, items: list[object], path: str, depth: int) -> Iterator[Record]:
        """If one item holds a puzzle, an item that holds none has lost it."""
        choices = self._choices_for(items)
        first = None  # the index of the first item with a puzzle
        for index, item in enumerate(items):
            record = None
            for record in self._in_item(item, f"{path}[{index}]", depth, choices):
                if first is None:
                    first = index
                    lost = (at for at in range(index) if not is_empty_group(items[at]))
                    yield from (self._lost(items[at], f"{path}[{at}]") for at in lost)
                yield record
            if record is None and first is not None and not is_empty_group(item):
                yield self._lost(item, f"{path}[{index}]")

    def _lost(self, item: object, path: str) -> Record:
        if not isinstance(item, dict):
            return self._values.read(item).at(None, path or None)
        where = f" in a field {quoted(self._puzzle_field)}" if self._puzzle_field else ""
        size = self._values.size
        return damaged(f"this record has no {size}x{size} puzzle{where}", path=path or None)

    def _in_group(self, group: dict[str, object], path: str, depth: int) -> Iterator[Record]:
        """Its solutions run parallel to its puzzles, and its region map is shared by them."""
        options, keys = self._options, list(group)[:MOST_FIELDS]
        chosen = self._named(options.puzzle_field, keys)
        solutions = [key for key in keys if are_solutions(key, group[key]) and key not in chosen]
        stored = self._named(options.answer_field, keys) if options.answer_field else solutions
        maps = self._named(options.regions_field, keys)
        maps = maps or [key for key in keys if names.is_region_map(key, group[key])]
        parts = {key: group[key] for key in chosen or group if key not in stored + solutions + maps}
        answers = [each for key in stored for each in solutions_in(group[key], parts, self._values)]
        if not answers and stored and names.is_only_solution(stored[0]):  # all of them are ruined
            answers = [part for part in parts_of(group[stored[0]]) if isinstance(part, str)]
        if options.wants_answers and answers:
            yield from (Record("", None, joined(path, stored[0]), answer) for answer in answers)
            return

        walker = self
        if chosen:  # all that it holds is chosen with it
            walker = Walker(self._values, options._replace(puzzle_field=None), self._passed, ())
        count = 0
        for count, record in enumerate(walker._in_parts(parts, path, depth), 1):
            answer = answers[count - 1] if count <= len(answers) else None
            if None not in (answer, record.answer) and answer != record.answer:
                record = damaged("this puzzle has two different solutions stored", path=record.path)
            regions = group[maps[0]] if maps and record.regions is None else record.regions
            yield record.at(None, record.path, answer, regions) if answers or maps else record
        if answers and count != len(answers):
            cause = f"here are {plural(len(answers), 'solution')} for {plural(count, 'puzzle')}"
            yield damaged(cause, path=joined(path, stored[0])) if count else self._lost(group, path)
        elif maps and not count and any(self._in_value(group[maps[0]], path, depth)):
            yield self._lost(group, path)

    def _named(self, field: str | None, keys: list[str]) -> list[str]:
        at = names.find(field, keys) if field and not field.isdecimal() else None
        self._seen.add(None if at is None else field)
        return [] if at is None else [keys[at]]

    def _in_parts(self, parts: dict[str, Any], path: str, depth: int) -> Iterator[Record]:
        choices = self._choices_for(part for part in parts.values() if isinstance(part, dict))
        lengths = {len(part) for part in parts.values() if is_collection(part, self._values)}
        series = set()  # the keys that have held puzzles, without their numbers
        for key, part in parts.items():
            where, stem, record = joined(path, key), key.rstrip("0123456789"), None
            if isinstance(part, list) and len(part) in lengths and is_numbers(part):
                continue  # one for each puzzle, such as its rating
            for record in self._in_part(key, part, where, depth, choices):
                yield record
            if record:
                series.add(stem)
            elif stem in series and stem != key and part != []:
                yield self._lost(part, where)
            elif not self._options.puzzle_field and is_in_another_shape(part, self._values.size):
                yield damaged(
                    "this could be a puzzle, but is no string or list of rows", path=where
                )

    def _in_part(
        self, key: str, part: object, path: str, depth: int, choices: Choices
    ) -> Iterable[Record]:
        values = self._values
        if values.guard.is_nearly_whole(key):  # a puzzle, with its solution or its rating
            return [values.read(key).at(None, path, part if values.is_gridlike(part) else None)]
        if isinstance(part, dict):
            return self._in_item(part, path, depth, choices)
        return self._in_value(part, path, depth)
