"""Read JSON, JSON Lines, and dicts as Python prints them.

A *printed list* is a grid with brackets that is left to the text reader, such as `[5, 3, 0]` on
each line, or NumPy's `[[5 3 0]`.
"""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from csp_sudoku.errors import PuzzleError
from csp_sudoku.layout import MAX_SIZE
from csp_sudoku.readers.common.context import ReadContext
from csp_sudoku.readers.common.json_parse import parse
from csp_sudoku.readers.common.record import Record, Row, damaged
from csp_sudoku.readers.sources.decode import MAX_LINE
from csp_sudoku.readers.text.reader import read_text

from .find_puzzles import records_in
from .missing_puzzles import NO_PUZZLE

MAX_DOCUMENT = 256 * 1024 * 1024
_TOO_LARGE = "this JSON document is larger than the limit of 256 MiB; JSON Lines has no limit"
_HEAD = 16 * 1024  # characters in which a printed list will have shown that it is no JSON

_OBJECT = r"""\{\s*(?:"[^"\n]*"|'[^'\n]*')\s*:"""


def is_json_lines(start: str) -> bool:
    """Whether a file that starts with this text is JSON Lines.

    Its first line must be a whole JSON value that is no grid's row; or else a damaged object, with
    a whole one on the next line.
    """
    line = start[: start.index("\n")]
    with suppress(PuzzleError):
        return len(line) <= MAX_LINE and not _is_row(parse(line)[0][1])
    return bool(re.match(r'\{".*[^[{\s] *\n\{".*\} *\n', start))


def is_json(start: str) -> bool:
    """Whether the start of a file is meant as JSON, and is no printed list."""
    start = start[: start.rfind(",", 0, _HEAD)] if len(start) > _HEAD else start
    try:
        return not _is_row(parse(start)[0][1])
    except PuzzleError as error:
        syntax = error.__cause__
        if not isinstance(syntax, json.JSONDecodeError) or re.search(_OBJECT, start):
            return True
        is_cut_short = syntax.pos >= len(start.rstrip()) or syntax.msg.startswith("Unterminated")
        return is_cut_short or bool(re.match(r'\[\s*"[^"]{16}', start))


def _is_row(value: object) -> bool:
    """Whether a JSON value is one row of a printed grid, such as `[5, 3, 0]`."""
    cells = value if isinstance(value, list) else []
    return 0 < len(cells) <= MAX_SIZE + 1 and all(len(str(cell)) < 5 for cell in cells)


def parse_document(texts: Iterable[str], preamble: str) -> list[tuple[int, object]]:
    """Parse a whole JSON file, given in chunks. Return each value with its line's number.

    The `preamble`, the empty lines and comments with which the file starts, is skipped.
    """
    document = ""
    for text in texts:
        document += text  # CPython grows it in place, where a join would need it twice
        if len(document) > MAX_DOCUMENT:
            raise PuzzleError(_TOO_LARGE, 1)
    return parse(document[len(preamble) :], 1 + preamble.count("\n"))


def shortened(value: object, depth: int = 4) -> object:
    """Return a sample of a value: the first 300 items of each collection, `depth` levels down.

    That is enough for the 256 cells of the largest grid.
    """
    if isinstance(value, dict) and depth:
        return {key: shortened(value[key], depth - 1) for key in islice(value, 300)}
    if isinstance(value, list) and depth:
        return [shortened(item, depth - 1) for item in value[:300]]
    return value


def read_document(values: list[tuple[int, object]], context: ReadContext) -> Iterator[Record]:
    """Yield the records in the parsed values of a JSON file."""
    if len(values) > 1:
        for line, value in values:
            yield from _records_on_line(value, line, context)
        return
    line, value = values[0]
    for record in records_in(value, context):
        yield record.at(None if record.path else line, record.path)


def _records_on_line(value: object, line: int, context: ReadContext) -> list[Record]:
    """Return the records in one of a file's many values, or an error record if it has none.

    A lone record outside any list is located by the line. Others are located by their paths, and by
    the line too unless it is the first.
    """
    records = records_in(value, context) or [damaged(NO_PUZZLE)]
    if len(records) == 1 and "[" not in (records[0].path or ""):
        return [records[0].at(line)]
    return [record.at(line if line > 1 else None, record.path) for record in records]


def read_json_lines(lines: Iterable[Row], context: ReadContext) -> Iterator[Record]:
    """Yield the records of each line. A line that is no JSON is read as free text."""
    for number, line in lines:
        try:
            for _, value in parse(line, number):
                yield from _records_on_line(value, number, context)
        except PuzzleError as error:
            if error.__cause__ and not re.match(rf"[\s\[]*{_OBJECT}", line):
                yield from read_text([(number, line)], context)  # a comment, or a list with None
            else:
                yield damaged(error.cause, number, error.column)
