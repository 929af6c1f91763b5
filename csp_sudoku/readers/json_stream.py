"""Read a file that starts with a bracket: JSON Lines, one JSON document, or text after all."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from ..errors import PuzzleError, quoted
from .batches import Batch, Collector, alphabet_for
from .documents import MAX_DOCUMENT, Walker, check_nesting, parse
from .records import ReadOptions, Record
from .sizes import settle_size
from .source import BLOCK_SIZE, MAX_LINE, whole_lines
from .table import COMMENT_MARKS
from .text_stream import read_text

_BATCH_LENGTH = 2048
_OBJECT = re.compile(r"\{\s*(?:\"[^\"\n]*\"|'[^'\n]*')\s*:")


def read_bracketed(start: str, texts: Iterator[str], options: ReadOptions) -> Iterator[Batch]:
    """`start` is the text already taken from `texts`."""
    while "\n" not in start.lstrip() and len(start) <= MAX_LINE and (more := next(texts, None)):
        start += more
    line = start[: len(start) - len(start.lstrip())].count("\n") + 1
    first, line_end, rest = start.lstrip().partition("\n")
    texts = chain([start], texts)
    if line_end and len(first) <= MAX_LINE and _starts_json_lines(first, rest, line):
        return _read_lines(texts, options)
    if not _OBJECT.search(start) and _is_surely_text(start):
        return read_text(texts, options)

    document = _whole_document(texts).rstrip().removesuffix("```")
    try:
        value = parse(document, 1)
    except PuzzleError as error:
        if _OBJECT.search(document) or not error.__cause__ or _is_cut_short(error.__cause__):
            raise
        pieces = (document[i : i + BLOCK_SIZE] for i in range(0, len(document), BLOCK_SIZE))
        return read_text(pieces, options)  # Python's lists, say
    check_nesting(value, document, line)
    del document

    def records(walker: Walker) -> Iterator[Record]:
        return (_placed(record, None if record.path else line) for record in walker.records(value))

    return _collect(records, lambda walker: [records(walker)], options, "a JSON document")


def _starts_json_lines(first: str, rest: str, line: int) -> bool:
    try:
        value = parse(first, line)
    except PuzzleError as error:
        if not error.__cause__:
            raise
        # The first record is damaged if the next line is a whole one.
        second = rest.lstrip().partition("\n")[0].strip()
        is_record = first.startswith("{") and len(first) > 20
        return is_record and second.startswith('{"') and second.endswith("}")
    if isinstance(value, list) and len(value) <= 17:  # one row of a printed grid is no record
        return any(isinstance(item, list | dict) or len(str(item)) > 3 for item in value if item)
    return True


def _is_surely_text(start: str) -> bool:
    """Whether JSON goes wrong well before the end of what has been read."""
    try:
        parse(start, 1)
    except PuzzleError as error:
        fault = error.__cause__
        if not isinstance(fault, json.JSONDecodeError):
            raise
        rest = start[fault.pos :].rstrip()
        return rest != "```" and ("\n" in rest or fault.msg == "Extra data")
    return False


def _is_cut_short(fault: BaseException) -> bool:
    return isinstance(fault, json.JSONDecodeError) and (
        fault.pos >= len(fault.doc) or fault.msg.startswith("Unterminated")
    )


def _whole_document(texts: Iterator[str]) -> str:
    parts = []
    length = 0
    for text in texts:
        parts.append(text)
        length += len(text)
        if length > MAX_DOCUMENT:
            raise PuzzleError(
                "this JSON document is larger than the limit of 256 MiB; JSON Lines has no limit", 1
            )
    return "".join(parts)


def _read_lines(texts: Iterator[str], options: ReadOptions) -> Iterator[Batch]:
    blocks = whole_lines(texts)
    start = next(blocks)
    while not start.strip():
        start += next(blocks)
    line = 1

    def block_records(walker: Walker, block: str, first_line: int) -> Iterator[Record]:
        for number, text in enumerate(block.split("\n"), first_line):
            if text.strip() and not text.startswith(COMMENT_MARKS):
                yield from _line_records(walker, text, number)

    def groups(walker: Walker) -> Iterator[Iterator[Record]]:
        nonlocal line
        for block in chain([start], blocks):
            yield block_records(walker, block, line)
            line += block.count("\n")

    try:
        yield from _collect(lambda w: block_records(w, start, 1), groups, options, "JSON Lines")
    except PuzzleError as error:
        error.line = error.line or line
        raise


def _line_records(walker: Walker, text: str, line: int) -> list[Record]:
    try:
        value = parse(text, line)
        if isinstance(value, list | dict):
            check_nesting(value, text, line)
    except PuzzleError as error:
        if text.lstrip().startswith("[") and error.__cause__:
            value = text  # a Python list among lines that happened to be JSON
        else:
            return [Record("", line, error=error)]
    records = list(walker.records(value, is_item=True)) or [walker.missing("")]
    if len(records) == 1 and "[" not in (records[0].path or ""):
        return [_placed(records[0]._replace(path=None), line)]
    # A document saved on one line has only paths to tell its puzzles apart.
    return [_placed(record, line if line > 1 else None) for record in records]


def _placed(record: Record, line: int | None) -> Record:
    if record.error:
        record.error.line, record.error.path = line, record.path
    return record._replace(line=line) if line else record


def _collect(
    sample: Callable[[Walker], Iterator[Record]],
    groups: Callable[[Walker], Iterable[Iterator[Record]]],
    options: ReadOptions,
    form: str,
) -> Iterator[Batch]:
    """Settle on the `sample`, then yield batches, at the latest when each group ends."""
    size, _ = settle_size(lambda size: sample(Walker(size, options)), options)
    walker = Walker(size, options)
    first_records = list(islice(sample(walker), 100))
    if options.puzzle_field and not any(record.cells for record in first_records):
        raise PuzzleError(f"no field {quoted(options.puzzle_field)} holds a puzzle", 1)
    if options.answer_field and first_records and not walker.has_answers:
        raise PuzzleError(f"there is no field {quoted(options.answer_field)} beside the puzzles", 1)
    if key := options.puzzle_field or next(iter(walker.keys), None):
        form += f", field {quoted(key)}"
    collector = Collector(size, alphabet_for(first_records, size, options), options)
    for records in groups(walker):
        for record in records:
            collector.add(record)
            if collector.length == _BATCH_LENGTH:
                yield from collector.batches(form)
        yield from collector.batches(form)
