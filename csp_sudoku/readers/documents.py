"""Find the puzzles in a JSON value, and account for all else in it.

An object is a *record* if one field is plainly its puzzle. Any other object, and any list, is a
*group*: each part of it is read.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from ..errors import PuzzleError, plural, quoted
from .fields import (
    SeveralPuzzlesError,
    choose_fields,
    find_field,
    is_regions_name,
    is_solution_name,
    is_state_of,
    is_usual_name,
)
from .form import Fields, ReadOptions
from .records import Record, damaged
from .sizes import Votes
from .symbols import is_full
from .values import Values, value_votes

MAX_NESTING = 32
SAMPLE_RECORDS = 32
_MOST_FIELDS = 64  # an object with more is a group

Flat = dict[str, object]
Choices = dict[tuple[str, ...], Fields]  # by the names of a record's fields


def too_deep() -> PuzzleError:
    return PuzzleError(f"this JSON is nested deeper than the limit of {MAX_NESTING}", 1, 1)


def document_votes(values: Iterable[object]) -> Votes:
    def grids(value: object, depth: int) -> Iterator[Votes]:
        votes = Counter() if isinstance(value, dict) else value_votes(value)
        if votes:
            yield votes
        elif isinstance(value, list | dict) and depth < MAX_NESTING:
            for part in islice(value.values() if isinstance(value, dict) else value, 1000):
                yield from grids(part, depth + 1)

    found = chain.from_iterable(grids(value, 0) for value in values)
    return sum(islice(found, 2 * SAMPLE_RECORDS), Counter())


class Walker:
    def __init__(self, values: Values, options: ReadOptions, passed: Counter[str]) -> None:
        self.size = values.size
        self.puzzle_field = options.puzzle_field  # for the summary
        self.found: set[str | None] = set()  # those of the options' fields that have been seen
        self._values = values
        self._options = options
        self._passed = passed

    def records(self, value: object, path: str = "", depth: int = 0) -> Iterator[Record]:
        if depth >= MAX_NESTING and isinstance(value, list | dict):
            raise too_deep()
        if self._values.is_gridlike(value):
            if not self._options.puzzle_field:
                yield self._values.read(value).at(None, path or None)
        elif isinstance(value, list):
            yield from self._in_list(value, path, depth + 1)
        elif isinstance(value, dict):
            yield from self.in_item(value, path, depth, {})

    def choices(self, items: Iterable[object]) -> Choices:
        """The fields of the records that a list starts with."""
        alike: dict[tuple[str, ...], list[list[object]]] = {}
        for item in islice(items, SAMPLE_RECORDS):
            if flat := self._flat(item):
                alike.setdefault(tuple(flat), []).append([*flat.values()])
        chosen = {names: self._choose(names, rows) for names, rows in alike.items()}
        return {names: fields for names, fields in chosen.items() if fields}

    def in_item(self, item: object, path: str, depth: int, choices: Choices) -> Iterable[Record]:
        if flat := self._flat(item):
            names, row = tuple(flat), [*flat.values()]
            fields = choices.get(names) or self._choose(names, [row])
            if fields and len(choices) < 1000:
                choices[names] = fields
            if fields and (records := self._in_record(names, row, fields, path, depth)):
                return records
        if isinstance(item, dict):
            return self._in_group(item, path, depth + 1)
        return self.records(item, path, depth)

    def lost(self, item: object, path: str) -> Record:
        """The error for an item that holds no puzzle, though its neighbours do."""
        if not isinstance(item, dict):
            return self._values.read(item).at(None, path or None)
        where = f" in a field {quoted(self.puzzle_field)}" if self.puzzle_field else ""
        size = self._values.size
        return damaged(f"this record has no {size}x{size} puzzle{where}", path=path or None)

    def _flat(self, item: object) -> Flat | None:
        """An object's fields by dotted path; or a list's by place, if it is one row of a table."""
        if isinstance(item, dict):
            if len(item) > _MOST_FIELDS:
                return None
            return _flattened(item, "", 0) if dict in map(type, item.values()) else item
        if not isinstance(item, list) or not 1 < len(item) <= 12 or self._values.is_gridlike(item):
            return None
        grids = [self._values.read(part) for part in item if self._values.is_gridlike(part)]
        is_pair = len(grids) == 2 and sum(is_full(g.cells) and not g.error for g in grids) == 1
        is_row = len(grids) == 1 and None not in item and "" not in item
        return {f"[{at}]": part for at, part in enumerate(item)} if is_pair or is_row else None

    def _choose(self, names: Sequence[str], rows: list[list[object]]) -> Fields | None:
        options = self._options
        try:
            titles = ["" if name.startswith("[") else name for name in names]
            fields = choose_fields(titles, rows, self._values, options)
        except SeveralPuzzlesError:
            return None
        value = fields and rows[0][fields.puzzle]
        if not fields or (isinstance(value, list) and not self._values.is_gridlike(value) and any(map(self._holds_grids, value[:9]))):
            return None
        if titles[fields.puzzle] and not self.puzzle_field and is_usual_name(names[fields.puzzle]):
            self.puzzle_field = names[fields.puzzle]
        self.found |= {options.puzzle_field}
        self.found |= {options.answer_field} if fields.answer is not None else set()
        self.found |= {options.regions_field} if fields.regions is not None else set()
        return fields

    def _holds_grids(self, value: object) -> bool:
        return isinstance(value, dict) or self._values.is_gridlike(value)

    def _in_record(
        self, names: Sequence[str], row: list[object], fields: Fields, path: str, depth: int
    ) -> Iterable[Record]:
        """Nothing if there is a second puzzle beside the first, so that it is read as a group."""
        values = self._values
        puzzle, answer, regions, beside = fields
        record = values.read(row[puzzle]).at(None, _join(path, names[puzzle]))
        if answer is not None or regions is not None:
            record = record._replace(
                answer=None if answer is None else row[answer],
                regions=None if regions is None else row[regions],
            )
        more: list[Iterable[Record]] = []
        for at, value in enumerate(row):
            if at == puzzle or at == answer or at in beside or at == regions:  # noqa: SIM109
                continue
            if values.is_gridlike(value):
                return ()
            if isinstance(value, list | dict) and value and not self._options.puzzle_field:
                others = self.records(value, _join(path, names[at]), depth + names[at].count(".") + 1)
                more.append(self._unless_states(record, others, names[at]))
        for at in beside:
            self._passed[f"field {quoted(names[at])}"] += 1
        return chain([record], *more) if more else (record,)

    def _unless_states(self, puzzle: Record, others: Iterable[Record], name: str) -> Iterator[Record]:
        """Pass over the steps of a game, which all keep its givens."""
        for other in others:
            if puzzle.cells and not is_full(puzzle.cells) and is_usual_name(puzzle.path or "") and not is_usual_name(name) and is_state_of(puzzle, other):
                self._passed[f"field {quoted(name)}"] += 1
            else:
                yield other

    def _in_list(self, items: list[object], path: str, depth: int) -> Iterator[Record]:
        """If one item holds a puzzle, an item that holds none has lost it."""
        choices = self.choices(items)
        silent: list[int] = []
        has_puzzles = False
        for index, item in enumerate(items):
            is_silent = True
            for record in self.in_item(item, f"{path}[{index}]", depth, choices):
                while silent:
                    yield self.lost(items[(at := silent.pop(0))], f"{path}[{at}]")
                has_puzzles, is_silent = True, False
                yield record
            if is_silent and not _is_empty_group(item):
                if has_puzzles:
                    yield self.lost(item, f"{path}[{index}]")
                else:
                    silent.append(index)

    def _in_group(self, group: dict[str, object], path: str, depth: int) -> Iterator[Record]:
        """Lists of solutions run parallel to the puzzles, and a region map is shared by them."""
        if depth > MAX_NESTING:
            raise too_deep()
        options, names = self._options, list(group)

        def named(field: str | None) -> list[str]:
            at = find_field(field, names) if field and not field.isdecimal() else None
            self.found |= set() if at is None else {field}
            return [] if at is None else [names[at]]

        chosen = named(options.puzzle_field)
        stored = named(options.answer_field)
        if not (options.answer_field or len(group) > _MOST_FIELDS):
            stored = [name for name in names if is_solution_name(name) and name not in chosen]
        maps = named(options.regions_field) or [n for n in names[:_MOST_FIELDS] if is_regions_name(n) and len(str(group[n])[:99]) >= 16]
        parts = {name: group[name] for name in chosen or names if name not in stored + maps}
        if options.answer_field:
            parts = {name: part for name, part in parts.items() if not is_solution_name(name)}
        walker = self
        if chosen:
            walker = Walker(self._values, options._replace(puzzle_field=None), self._passed)
        answers = [answer for name in stored for answer in self._answers(group[name], parts, depth)]
        if options.wants_answers and answers:
            yield from (Record("", None, _join(path, stored[0]), answer) for answer in answers)
            return

        count = 0
        for record in walker._in_parts(parts, path, depth):
            if maps and record.regions is None:
                record = record._replace(regions=group[maps[0]])
            yield record._replace(answer=answers[count]) if count < len(answers) else record
            count += 1
        if maps and not count and any(self.records(group[maps[0]], path, depth)):
            yield damaged("these regions have no puzzle beside them", path=_join(path, maps[0]))
        if answers and count != len(answers):
            cause = f"here are {plural(len(answers), 'solution')} for {plural(count, 'puzzle')}"
            yield damaged(cause, path=_join(path, stored[0])) if count else self.lost(group, path)

    def _in_parts(self, parts: dict[str, object], path: str, depth: int) -> Iterator[Record]:
        choices = self.choices(part for part in parts.values() if isinstance(part, dict))
        lengths = {len(part) for part in parts.values() if isinstance(part, list) and part and self._holds_grids(part[0])}
        series: set[str] = set()  # of the keys that hold puzzles, with # for any number
        for name, part in parts.items():
            where = _join(path, name)
            if isinstance(part, list) and len(part) in lengths and not any(map(self._holds_grids, part)) and not isinstance(part[0], list):
                continue  # a value for each puzzle, such as its rating
            found = self.in_item(part, where, depth, choices) if isinstance(part, dict) else self.records(part, where, depth)
            is_silent = True
            for record in found:
                is_silent = False
                yield record
            if not is_silent:
                series.add(re.sub(r"\d+", "#", name))
            elif re.sub(r"\d+", "#", name) in series and part != []:
                yield self.lost(part, where)

    def _answers(self, value: object, puzzles: dict[str, object], depth: int) -> list[object]:
        """The grids in a collection of solutions, in the order of the puzzles' keys."""
        if isinstance(value, dict) and depth < MAX_NESTING:
            twin = next((p for p in [puzzles, *puzzles.values()] if isinstance(p, dict) and p.keys() == value.keys()), value)
            return [a for key in twin for a in self._answers(value[key], {"": twin[key]}, depth + 1)]
        if self._values.is_gridlike(value):
            return [value]
        if not isinstance(value, list) or depth >= MAX_NESTING:
            return []
        found = [self._answers(item, {}, depth + 1) for item in value]
        return [a for item, some in zip(value, found, strict=True) for a in some or [item]] if any(found) else []


def _flattened(fields: dict[str, Any], prefix: str, depth: int) -> Flat:
    if depth >= MAX_NESTING:
        raise too_deep()
    flat: Flat = {}
    for name, value in fields.items():
        inner = {prefix + name: value}
        if isinstance(value, dict) and len(value) <= _MOST_FIELDS:
            inner = _flattened(value, f"{prefix}{name}.", depth + 1)
        for key, part in inner.items():
            flat[key + "'" * len(flat) if key in flat else key] = part  # `a.b` may be a key too
    return flat


def _is_empty_group(item: object) -> bool:
    if isinstance(item, dict):
        return any(value == [] and is_usual_name(name) and name.endswith("s") for name, value in item.items())
    return False


def _join(path: str, name: str) -> str:
    return f"{path}.{name}" if path and not name.startswith("[") else path + name
