"""Read a JSON document, which may be several values in a row; and tell it from other kinds."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from ..errors import PuzzleError
from .batch import Batch, Origin
from .collect import alphabet_for, collect
from .form import ReadOptions
from .json_shapes import SAMPLE_RECORDS, size_of
from .json_syntax import is_damaged_json, parse
from .json_walk import Walker
from .source import MAX_LINE
from .values import values_of

MAX_DOCUMENT = 256 * 1024 * 1024
_TOO_LARGE = "this JSON document is larger than the limit of 256 MiB; JSON Lines has no limit"
_HEAD = 16 * 1024  # characters in which a printed list will have shown that it is no JSON
_BATCH_LENGTH = 8192


def kind_of(start: str, preamble: int, texts: Iterator[str]) -> tuple[str, str]:
    """The kind of a file that has a bracket after its preamble, and the text taken to tell."""
    if _is_record(start[preamble:].partition("\n")[0]):
        return "JSON Lines", start
    while len(start) < preamble + _HEAD and (more := next(texts, None)):
        start += more
    head = start[preamble : start.rfind("\n", preamble, preamble + _HEAD) + 1]
    if re.match(r'\{".*[^[{\s]\s*\n\{".*\}\s*\n', head):  # its first record is damaged
        return "JSON Lines", start
    try:
        parse(head, 1)
    except PuzzleError as error:
        if not is_damaged_json(head, error):
            return "text", start
    return "a JSON document", start


def _is_record(line: str) -> bool:
    try:
        value = parse(line, 1)[0][1] if len(line) <= MAX_LINE else []
    except PuzzleError:
        return False
    is_row = isinstance(value, list) and len(value) <= 17  # of a printed grid
    return not is_row or any(isinstance(x, list | dict) or len(str(x)) > 4 for x in value)  # type: ignore[attr-defined]


def whole(texts: Iterable[str]) -> str:
    document = ""
    for text in texts:
        document += text  # CPython grows it in place, where a join would need it twice
        if len(document) > MAX_DOCUMENT:
            raise PuzzleError(_TOO_LARGE, 1)
    return document


def read(text: str, preamble: int, origin: Origin, options: ReadOptions) -> Iterator[Batch] | None:
    """None if it turns out to be printed lists."""
    above = text[:preamble]
    try:
        parsed = parse(re.sub(r"[^\n]", " ", above) + text[preamble:], 1)  # positions stay right
    except PuzzleError as error:
        if is_damaged_json(text, error):
            raise
        return None
    sample = [value for _, value in parsed[:SAMPLE_RECORDS]]
    values = values_of(size_of(sample, options), options.symbols)
    if cause := values.guard.objection(above):
        raise PuzzleError(f"in the comment above the JSON, {cause}", 1, 1)
    walker = Walker(values, options, origin.passed, sample)
    if len(parsed) > 1:
        records = chain.from_iterable(walker.in_line(value, line) for line, value in parsed)
    else:
        records = chain(walker.in_document(parsed[0][1], parsed[0][0]))
    first = list(islice(records, SAMPLE_RECORDS))
    origin = origin._replace(form=walker.describe("a JSON document"))
    alphabet = alphabet_for(first, values.size, options)
    groups = iter(lambda: list(islice(records, _BATCH_LENGTH)), [])
    return chain.from_iterable(
        collect(g, alphabet, options, origin) for g in chain([first], groups)
    )
