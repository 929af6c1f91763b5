"""From a file or a string to batches, whatever its kind."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain

from ..errors import PuzzleError
from ..puzzle import Puzzle
from .batch import Batch, Origin
from .collect import alphabet_for, collect
from .form import Form, ReadOptions
from .reader import Reader
from .records import Record
from .shortcuts import GridShortcut, RowShortcut
from .sniff import sniff, take_sample
from .solutions import with_solutions
from .source import BLOCK_SIZE, MAX_LINE, Lines, decode, refuse_other_files
from .table import TableReader
from .text import TextReader
from .values import TEMPLATES

# What may stand above JSON or XML: empty lines, comments, a code fence.
_PREAMBLE = re.compile(r"(?:\s|(?:#|//|```).*\n)*+")
_MARKUP = r"<(?:\?xml|!--|!DOCTYPE|[A-Za-z][\w:-]*[\s>/])"


def read_bytes(
    chunks: Iterable[bytes], source: str | None, options: ReadOptions
) -> Iterator[Batch]:
    """A damaged record is an error inside its batch; a fault of the whole file is raised."""
    batch = None
    try:
        for batch in _read(filter(None, decode(chunks)), Origin(source, "", Counter()), options):
            yield batch
        if batch is None:
            raise PuzzleError("no puzzle found", 1, 1)
    except PuzzleError as error:
        error.source = source
        raise


def read_string(text: str, options: ReadOptions, source: str | None = None) -> Iterator[Batch]:
    pieces = (text[start : start + BLOCK_SIZE] for start in range(0, len(text), BLOCK_SIZE))
    return read_bytes((piece.encode(errors="replace") for piece in pieces), source, options)


def read_short(data: bytes, source: str, options: ReadOptions) -> Iterable[Batch]:
    """Short files come in numbers, mostly with one grid each, and all drawn alike."""
    record = TEMPLATES.read("".join(decode([data])), options.size, options.symbols)
    if record and not any(options.fields):
        with suppress(PuzzleError):  # read as a file, it gets an error with its position
            alphabet = alphabet_for([record], record.size, options)
            return collect([record], alphabet, options, Origin(source, "grids", Counter()))
    return read_bytes([data], source, options)


def _read(texts: Iterator[str], origin: Origin, options: ReadOptions) -> Iterator[Batch]:
    start, preamble = _first_line(texts)
    kind = "XML" if re.match(_MARKUP, start[preamble:]) else "text"
    if start.startswith(("[", "{"), preamble):
        from . import json_document  # only now, for the start-up time

        kind, start = json_document.kind_of(start, preamble, texts)
        if kind == "a JSON document":
            start, texts = json_document.whole(chain([start], texts)), iter(())
            if batches := json_document.read(start, preamble, origin, options):
                return batches
            kind = "text"
    return _read_lines(kind, Lines(chain([start], texts)), origin, options)


def _first_line(texts: Iterator[str]) -> tuple[str, int]:
    """Text to the end of the first line after the preamble at least; and where that starts."""
    start, preamble = "", 0
    for more in texts:
        start += more
        preamble = _PREAMBLE.match(start, preamble).end()  # type: ignore[union-attr]
        if len(start) > MAX_LINE or ("\n" in more and "\n" in start[preamble:]):
            break
    refuse_other_files(start[: start.find("\n", preamble) + 1 or None][:512])
    return start, preamble


def _read_lines(kind: str, lines: Lines, origin: Origin, options: ReadOptions) -> Iterator[Batch]:
    sample = take_sample(lines.preview(), options)
    form = sniff(kind, sample, options)

    def first_records() -> Iterator[Record]:
        again = Lines(["\n".join(sample)])
        trial = _reader(form, sample, again, options, Counter())
        for _ in _feed(again, trial, None):
            yield from (record for record in trial.taken() if isinstance(record, Record))

    reader = _reader(form, sample, lines, options, origin.passed)
    alphabet = alphabet_for(first_records(), form.size, options)
    shortcut = None
    if form.table:
        shortcut = RowShortcut(reader, alphabet, options).take
    elif isinstance(reader, TextReader):
        shortcut = GridShortcut(reader, alphabet, options).take
        if TEMPLATES.is_due():
            TEMPLATES.learn(sample, form, alphabet)

    origin = origin._replace(form=reader.description)
    batches = chain.from_iterable(
        collect(reader.taken(), alphabet, options, origin) for _ in _feed(lines, reader, shortcut)
    )
    if kind == "JSON Lines" or (form.table and form.table.fields.answer is not None):
        yield from batches
    else:
        yield from with_solutions(batches, is_graded=options.wants_grades, is_book=form.is_titled)
    if lines.fault:
        raise lines.fault


def _feed(lines: Lines, reader: Reader, shortcut: Callable[[Lines], bool] | None) -> Iterator[None]:
    """Pause before waiting for each block, and at the end."""
    try:
        while lines.position < len(lines.block) or lines.load():
            block = lines.block
            while lines.position < len(lines.block) and lines.block is block:
                if not (shortcut and shortcut(lines)):
                    reader.take(lines.number + 1, next(lines))
            yield
        reader.finish()
    except PuzzleError as error:
        lines.fault = lines.fault or error
    yield


def _reader(
    form: Form, sample: list[str], lines: Lines, options: ReadOptions, passed: Counter[str]
) -> Reader:
    if form.kind == "XML":
        from .markup import MarkupReader

        return MarkupReader(form, passed)
    if form.kind == "JSON Lines":
        from .json_lines import JsonLinesReader

        return JsonLinesReader(form, sample, options, passed)
    return TableReader(form, lines, passed) if form.kind == "table" else TextReader(form, passed)


def puzzles_of(batches: Iterable[Batch]) -> Iterator[Puzzle]:
    """Unlike a generator, this iterator can go on after it has raised for a damaged record."""
    return map(_puzzle, ((batch, index) for batch in batches for index in range(batch.length)))


def _puzzle(place: tuple[Batch, int]) -> Puzzle:
    batch, index = place
    if index in batch.errors:
        raise batch.errors[index]
    return batch.puzzle(index)
