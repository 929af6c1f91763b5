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
from . import json_shapes as shapes
from . import names
from .fields import SeveralPuzzlesError, choose_fields, is_state_of
from .form import Fields, ReadOptions
from .json_shapes import MOST_FIELDS, PLACES, SAMPLE_RECORDS, Shape, fields_of, joined
from .json_syntax import MAX_NESTING, TOO_DEEP
from .records import Record, damaged
from .values import Values

_TWO_SOLUTIONS = "this puzzle has two different solutions stored"
_OTHER_NOTATION = "these numbers could be a puzzle: write it as rows, or give --puzzle-field"

Choices = dict[Shape, Fields]


class Walker:
    def __init__(
        self, values: Values, options: ReadOptions, passed: Counter[str], sample: Iterable[object]
    ) -> None:
        self._values, self._options, self._passed = values, options, passed
        self._puzzle_field = options.puzzle_field
        self._seen: set[str | None] = {None}  # of the fields that the options name
        self._choices = self._choices_for(sample)

    def describe(self, kind: str) -> str:
        """For the summary, once the first records are read. They must have the options' fields."""
        for field in self._options.fields:
            if field not in self._seen:
                raise PuzzleError(f"there is no field {quoted(field or '')} beside the puzzles", 1)
        return f"{kind}, field {quoted(self._puzzle_field)}" if self._puzzle_field else kind

    def in_document(self, value: object, line: int) -> Iterator[Record]:
        for record in self._in_value(value, "", 0, {}):
            yield record if record.path else record.at(line)

    def in_line(self, value: object, line: int) -> list[Record]:
        """One record needs only its line; a document on the first line needs only its paths."""
        records = [*self._in_item(value, "", 0, self._choices)] or [self._lost(value, "")]
        if len(records) == 1 and "[" not in (records[0].path or ""):
            return [records[0].at(line)]
        return [record.at(line if line > 1 else None, record.path) for record in records]

    def _in_value(self, value: object, path: str, depth: int, choices: Choices) -> Iterable[Record]:
        if self._values.is_gridlike(value):
            if not self._options.puzzle_field:
                return [self._values.read(value).at(None, path)]
            return [self._lost({}, path)] if path.endswith("]") else []
        if isinstance(value, list):
            return self._in_list(value, path, depth + 1)
        return self._in_item(value, path, depth, choices) if isinstance(value, dict) else []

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
        return self._in_value(item, path, depth, choices)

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
        titles = [""] * len(shape) if is_list else shape
        try:
            fields = choose_fields(titles, rows, self._values, options)
        except SeveralPuzzlesError:
            return None
        if not fields or any(map(self._values.guard.is_nearly_whole, shape)):
            return None
        # Beside a collection, only a usual name makes a field the puzzle.
        is_sure = names.is_puzzle(shape[fields.puzzle]) or options.puzzle_field
        doubted = [rows[0][fields.puzzle]] if is_sure else rows[0]
        if any(shapes.is_collection(value, self._values) for value in doubted):
            return None
        if not self._puzzle_field and names.is_usual(shape[fields.puzzle]):
            self._puzzle_field = shape[fields.puzzle]
        named = zip(options.fields, fields, strict=False)
        self._seen |= {field for field, at in named if at is not None}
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
        record = self._values.read(row[puzzle]).at(None, joined(path, shape[puzzle]))
        if answer is not None and row[answer] is not None:
            record.answer = row[answer]
        if regions is not None:
            record.regions = row[regions]
        if not further:
            return (record,)
        more = (self._beside(record, shape[at], row[at], path, depth) for at in further)
        return chain([record], chain.from_iterable(more))

    def _beside(
        self, puzzle: Record, name: str, value: object, path: str, depth: int
    ) -> Iterator[Record]:
        """The puzzles in a collection beside a puzzle, unless they are the steps of its game."""
        may_be_steps = names.is_usual(puzzle.path or "") and not names.is_usual(name)
        for other in self._in_value(value, joined(path, name), depth + name.count(".") + 1, {}):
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
                    lost = (at for at in range(index) if not shapes.is_empty_group(items[at]))
                    yield from (self._lost(items[at], f"{path}[{at}]") for at in lost)
                yield record
            if record is None and first is not None and not shapes.is_empty_group(item):
                yield self._lost(item, f"{path}[{index}]")

    def _lost(self, item: object, path: str) -> Record:
        where = f" in a field {quoted(self._puzzle_field)}" if self._puzzle_field else ""
        lack = damaged(f"this record has no {self._values.size}x{self._values.size} puzzle{where}")
        return (lack if isinstance(item, dict) else self._values.read(item)).at(None, path)

    def _in_group(self, group: dict[str, object], path: str, depth: int) -> Iterator[Record]:
        """Its solutions run parallel to its puzzles, and its region map is shared by them."""
        options, values, keys = self._options, self._values, list(group)[:MOST_FIELDS]
        chosen, stored, maps = (self._named(field, keys) for field in options.fields)
        solutions = [key for key in keys if shapes.are_solutions(key, group[key])]
        solutions = [key for key in solutions if key not in chosen]
        stored = stored if options.answer_field else solutions
        maps = maps or [key for key in keys if names.is_region_map(key, group[key])]
        parts = {key: group[key] for key in chosen or group if key not in stored + solutions + maps}
        answers = [x for key in stored for x in shapes.solutions_in(group[key], parts, values)]
        if not answers and stored and names.is_only_solution(stored[0]):  # all of them are ruined
            answers = [part for part in shapes.parts_of(group[stored[0]]) if isinstance(part, str)]

        walker = self
        if chosen:  # all that it holds is chosen with it
            walker = Walker(values, options._replace(puzzle_field=None), self._passed, ())
        records = walker._in_parts(parts, path, depth)
        if options.wants_answers and answers:  # they need no puzzles
            records = (Record("").at(None, joined(path, stored[0])) for _ in answers)
        count = 0
        for count, record in enumerate(records, 1):
            answer = answers[count - 1] if count <= len(answers) else None
            if record.answer is None:
                record.answer = answer
            elif answer and values.read(answer).cells != values.read(record.answer).cells:
                record = damaged(_TWO_SOLUTIONS).at(None, record.path)
            if maps and record.regions is None:
                record.regions = group[maps[0]]
            yield record
        if count and answers and count != len(answers):
            cause = f"here are {plural(len(answers), 'solution')} for {plural(count, 'puzzle')}"
            yield damaged(cause).at(None, joined(path, stored[0]))
        elif not count and (answers or (maps and shapes.solutions_in(group[maps[0]], {}, values))):
            yield self._lost(group, path)

    def _named(self, field: str | None, keys: list[str]) -> list[str]:
        at = names.find(field, keys) if field and not field.isdecimal() else None
        self._seen.add(None if at is None else field)
        return [] if at is None else [keys[at]]

    def _in_parts(self, parts: dict[str, Any], path: str, depth: int) -> Iterator[Record]:
        values = self._values
        choices = self._choices_for(part for part in parts.values() if isinstance(part, dict))
        lengths = {len(part) for part in parts.values() if shapes.is_collection(part, values)}
        series = set()  # the keys that have held puzzles, without their numbers
        for key, part in parts.items():
            where, stem, record = joined(path, key), key.rstrip("0123456789"), None
            if isinstance(part, list | dict) and len(part) in lengths and shapes.is_numbers(part):
                continue  # one for each puzzle, such as its rating
            if values.guard.is_nearly_whole(key):  # a puzzle, with its solution or its rating
                record = values.read(key).at(None, where)
                record.answer = part if values.is_gridlike(part) else None
                yield record
                continue
            for record in self._in_value(part, where, depth, choices):
                yield record
            if record:
                series.add(stem)
            elif stem in series and stem != key and part != []:
                yield self._lost(part, where)
            elif not self._options.puzzle_field and shapes.is_only_cells(part, values):
                yield damaged(_OTHER_NOTATION).at(None, where)
