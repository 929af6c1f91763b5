"""Choose a file's reader from its *sample*, which is its first lines.

A *trial* runs that reader on the sample alone, once for each grid size that is tried.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Any

from csp_sudoku.readers.common.context import DELIMITERS, ReadContext
from csp_sudoku.readers.common.options import ReadOptions
from csp_sudoku.readers.common.record import Record, Row
from csp_sudoku.readers.common.symbols import squeezed
from csp_sudoku.readers.sources.decode import MAX_LINE, Lines, refuse_other_files
from csp_sudoku.readers.text.lines import LONGEST_GRID
from csp_sudoku.readers.text.reader import read_text

TEXT, XML, JSON_LINES, JSON_DOCUMENT = "text", "XML", "JSON Lines", "a JSON document"

_SAMPLE_LINES = 120  # not counting titles, or the further lines of a quoted field
_SHORT_FILE, _LONGEST_SAMPLE = 12 * 1024, 4 * 1024 * 1024
# 81 cells alone on a line, or as a string in a line of JSON.
_PLAIN_PUZZLE = re.compile(
    r'[\d.]{81}|\{(?:[^\[\d.]|[\d.]{1,15}+(?![\d.]))*+(?<=")[\d.]{81}"[^\[]{,15}'
)
# The top and bottom of a framed grid of 13 lines, as in the COCI contest's "Sudoku" task.
_CONTEST_BORDER = r"(?:\+---){3}\+|(?:\+-{7}){3}\+"
# An empty line, a comment or a title.
_ASIDE = re.compile(r'|(?:# |//).*|[A-Za-z][a-z]{2}[^,;\t"]{,60}')
_PREAMBLE = re.compile(r"(?:\s|(?:#|//|```).*\n)*+")
_MARKUP = r"<(?:\?xml|!--|!DOCTYPE|[A-Za-z][\w:-]*[\s>/])"


def sample_of(chunks: Iterator[str], options: ReadOptions) -> tuple[list[str], Iterator[str], bool]:
    """Return a file's first lines, all its chunks again, and whether it is short and all sampled.

    A plain 9x9 puzzle at the start is enough of a sample, so that a slow pipe need not wait.
    """
    seen, sample = [], []
    counted = length = quotes = 0
    for chunk in filter(None, chunks):
        seen.append(chunk)
        for line in chunk.removesuffix("\n").split("\n"):
            sample.append(line[: MAX_LINE + 1])
            length += len(line) + 40  # so that short lines end a sample too
            quotes += line.count('"')
            is_enough = length > _LONGEST_SAMPLE or len(line) > MAX_LINE
            if quotes % 2 == 0 and not _ASIDE.fullmatch(line):
                counted += 1
                is_enough |= _is_plain(sample, counted, quotes) and not any(options.fields)
            if is_enough or counted >= _SAMPLE_LINES:
                return sample, chain(iter(seen), chunks), False  # `iter` lets go of them once read
    return sample, iter(seen), length < _SHORT_FILE


def _is_plain(sample: list[str], counted: int, quotes: int) -> bool:
    """Whether the sample so far is one 9x9 puzzle: a line of cells or of JSON, or a framed grid.

    `counted` is its number of data lines, and `quotes` its number of double quotes.
    """
    line = sample[-1]
    if counted == 13 and not quotes:
        return line == sample[-13] and bool(re.fullmatch(_CONTEST_BORDER, line))
    return counted == 1 and quotes == line.count('"') and bool(_PLAIN_PUZZLE.fullmatch(line))


def kind_of(sample: list[str]) -> tuple[str, str]:
    """Return a file's kind, and its *preamble*: the empty lines and comments above the data."""
    head = "\n".join(sample) + "\n"
    preamble = head[: _PREAMBLE.match(head).end()]  # type: ignore[union-attr]
    start = head[len(preamble) :]
    refuse_other_files(head[: head.find("\n", len(preamble))][:512])
    if start[:1] == "<" and re.match(_MARKUP, start):
        return XML, ""
    if start[:1] in ("[", "{"):
        from csp_sudoku.readers.structured.json_files import is_json, is_json_lines

        if is_json_lines(start):
            return JSON_LINES, preamble
        if is_json(start):
            return JSON_DOCUMENT, preamble
    return TEXT, preamble


def reader_for(
    kind: str, sample: list[str], preamble: str, chunks: Iterator[str]
) -> tuple[Callable[[Any, ReadContext], Iterator[Any]], object, Any]:
    """Return the reader for a kind of file, with its input for a trial and for the file."""
    if kind == XML:  # readers are imported on demand, to keep the start-up quick
        from csp_sudoku.readers.structured.xml_files import read_xml

        return read_xml, ["\n".join(sample)], chunks
    start = list(enumerate(sample, 1))
    if kind == TEXT:  # trials get long lines cut short, unless that could split a quoted field
        start = [(at, x if 0 < x.count('"') < 999 else x[:LONGEST_GRID]) for at, x in start]
        return partial(_read_lines, start), start, Lines(chunks)
    from csp_sudoku.readers.structured import json_files

    if kind == JSON_LINES:
        return json_files.read_json_lines, start, Lines(chunks)
    values = json_files.parse_document(chunks, preamble)
    shortened = [(line, json_files.shortened(value)) for line, value in values[:99]]
    return json_files.read_document, shortened, values


def _read_lines(start: list[Row], lines: Iterable[Row], context: ReadContext) -> Iterator[Record]:
    """Read lines as a table if they are one, and else as free text.

    Only a trial, which reads `start`, looks for a table. It leaves what it finds in the context.
    """
    if lines is start and (delimiters := _delimiters(start, context)):
        from csp_sudoku.readers.structured.csv_columns import find_table

        context.table = find_table(start, delimiters, context)
    if context.table:
        from csp_sudoku.readers.structured.csv_rows import read_table

        return read_table(lines, context, context.table)
    is_cut = lines is start and len(start) >= _SAMPLE_LINES
    return read_text(lines, context, is_cut=is_cut, is_file=lines is not start)


def _delimiters(sample: list[Row], context: ReadContext) -> dict[str, int]:
    """Return each possible CSV delimiter, with the number of fields that a row needs at least.

    There are none unless the sample has a line of half a grid, a quote, or a number like 1E+80.
    """
    text = "\n".join(line for _, line in sample)
    is_long = any(len(squeezed(line[:999])) >= context.guard.half_of_cells for _, line in sample)
    if not (is_long or '"' in text or "E+" in text):
        return {}
    fewest = {mark: 2 for mark in DELIMITERS if mark in text}
    return fewest | {",": 1} if context.has_fields and "," not in text else fewest
