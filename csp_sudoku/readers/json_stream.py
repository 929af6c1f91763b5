"""Parse JSON: one value per line, or a document, which may be several values in a row."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from ..errors import PuzzleError, quoted
from .documents import SAMPLE_RECORDS, Walker, too_deep
from .records import Bulk, Record, damaged
from .rows import COMMENT
from .source import MAX_LINE
from .text import COMMENTED_OUT
from .values import Values

MAX_DOCUMENT = 256 * 1024 * 1024

_OBJECT = re.compile(r"""\{\s*(?:"[^"\n]*"|'[^'\n]*')\s*:""")
_BETWEEN = re.compile(r"\s*(?:```\s*$)?")
_PYTHON = re.compile(r""""(?:[^"\\]|\\.)*+"|'((?:[^'\\]|\\.)*+)'|\b(?:None|True|False)\b|[()]""")
_AS_JSON = {"None": "null", "True": "true", "False": "false", "(": "[", ")": "]"}


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = dict(pairs)
    if len(fields) < len(pairs):  # `json` would keep only the last
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise PuzzleError(f"an object in this JSON has the key {quoted(key)} twice")
    return fields


_decode = json.JSONDecoder(object_pairs_hook=_object).raw_decode


def _as_json(found: re.Match[str]) -> str:
    if found[1] is None:
        return _AS_JSON.get(found[0], found[0])
    return '"' + found[1].replace("\\'", "'").replace('"', '\\"').replace("\\x", "\\u00") + '"'


def parse(text: str, line: int) -> list[tuple[int, object]]:
    """Each value, with the line that it starts on. A fault of syntax is the error's `__cause__`."""
    if text.lstrip(" \n[").startswith("{'"):  # as Python prints a dict
        text = _PYTHON.sub(_as_json, text)
    values = []
    counted, number = 0, line
    start = _BETWEEN.match(text).end()  # type: ignore[union-attr]
    try:
        while start < len(text):
            number += text.count("\n", counted, start)
            counted = start
            value, start = _decode(text, start)
            values.append((number, value))
            if start < len(text):
                start = _BETWEEN.match(text, start).end()  # type: ignore[union-attr]
    except RecursionError:
        raise PuzzleError(too_deep().cause, number, 1) from None
    except json.JSONDecodeError as error:
        cause = f"this is not valid JSON: {error.msg.lower().removesuffix(' at')}"
        raise PuzzleError(cause, line + error.lineno - 1, error.colno) from error
    except PuzzleError as error:
        raise PuzzleError(error.cause, number) from None
    except ValueError:
        raise PuzzleError("this JSON has a number with thousands of digits", number, 1) from None
    return values


def starts_json_lines(start: str) -> bool:
    """Whether text that starts with a bracket has a whole record on its first or second line."""
    first, _, rest = start.lstrip().partition("\n")
    if len(first) > MAX_LINE:
        return False
    try:
        (_, value), *more = parse(first, 1)
    except PuzzleError:
        second = rest.lstrip("\n").partition("\n")[0].rstrip()
        is_open = first.rstrip().endswith(("[", "{"))
        return first[:2] == second[:2] == '{"' and second.endswith("}") and not is_open
    if isinstance(value, list) and len(value) <= 17:  # one row of a printed grid is no record
        return any(isinstance(item, list | dict) or len(str(item)) > 4 for item in value if item)
    return True


def is_json(text: str, fault: PuzzleError) -> bool:
    """Whether text that fails to parse is damaged JSON, and not a list as a program prints it."""
    syntax = fault.__cause__
    if not isinstance(syntax, json.JSONDecodeError) or _OBJECT.search(text):
        return True
    return syntax.pos >= len(text.rstrip()) or syntax.msg.startswith("Unterminated")


def whole_document(texts: Iterable[str]) -> str:
    parts = []
    length = 0
    for text in texts:
        parts.append(text)
        length += len(text)
        if length > MAX_DOCUMENT:
            cause = "this JSON document is larger than the limit of 256 MiB; JSON Lines has no limit"
            raise PuzzleError(cause, 1)
    return "".join(parts)


def document_records(parsed: list[tuple[int, object]], walker: Walker) -> Iterator[Record]:
    if len(parsed) > 1:
        choices = walker.choices(value for _, value in parsed)
        for line, value in parsed:
            yield from _placed([*walker.in_item(value, "", 0, choices)] or [walker.lost(value, "")], line)
        return
    ((line, value),) = parsed
    for record in walker.records(value):
        yield record if record.path else _placed([record], line)[0]


def _placed(records: list[Record], line: int) -> list[Record]:
    """One record needs only its line. A document on the first line needs only its paths."""
    is_alone = len(records) == 1 and "[" not in (records[0].path or "")
    if line == 1 and not is_alone:
        return records
    placed = [Record(r.cells, line, None if is_alone else r.path, *r[3:]) for r in records]
    for record in placed:
        if record.error:
            record.error.line, record.error.path = line, record.path
    return placed


def sample_lines(lines: Iterable[str]) -> Iterator[object]:
    """The first values. One with a plain 9x9 puzzle is enough, so a slow pipe need not wait."""
    count = 0
    for line in lines:
        try:
            yield from (value for _, value in parse(line, 1))
        except PuzzleError:
            pass
        count += bool(line.strip())
        is_plain = count == 1 and re.fullmatch(r'[^\[]*"[\d.]{81}"[^\[]*', line[:999]) and len(re.findall(r"[\d.]{16,}", line)) == 1
        if is_plain or count == SAMPLE_RECORDS:
            return


class JsonLinesReader:
    """Takes lines one at a time, and appends to `records`."""

    is_idle = False

    def __init__(self, walker: Walker, sample: list[object], values: Values, passed: Counter[str]) -> None:
        self.records: list[Record | Bulk] = []
        self._walker = walker
        self._choices = walker.choices(sample)
        self._values = values
        self._passed = passed

    def take(self, number: int, line: str) -> None:
        if line[:1] != "{" and (mark := COMMENT.match(line.lstrip())):
            return self._take_comment(number, line.lstrip()[mark.end() :])
        try:
            for _, value in parse(line, number):
                found = [*self._walker.in_item(value, "", 0, self._choices)]
                self.records += _placed(found or [self._walker.lost(value, "")], number)
        except PuzzleError as error:
            record = damaged(error.cause, number, error.column)
            if error.__cause__ and line.lstrip().startswith("[") and not _OBJECT.search(line):
                record = self._values.read(line).at(number)  # a Python list, as None is no JSON
            self.records.append(record)
        return None

    def finish(self) -> None:
        pass

    def _take_comment(self, number: int, text: str) -> None:
        if cause := self._values.guard.objection(text):
            if text.lstrip()[:1] in "[{" and starts_json_lines(text):
                self._passed[COMMENTED_OUT] += 1
            else:
                self.records.append(damaged(f"in this comment, {cause}", number, 1))
