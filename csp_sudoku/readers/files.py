"""From a file or a string to batches, whatever its kind."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from ..errors import PuzzleError
from ..puzzle import Puzzle
from .batches import Batch, Collector, Origin, alphabet_for
from .form import ReadOptions
from .guard import guard_for
from .records import Record
from .sizes import USUAL_SIZE
from .sniff import sniff, take_sample
from .solutions import with_solutions
from .source import BLOCK_SIZE, MAX_LINE, Lines, decode, refuse_other_files
from .stream import read_lines
from .table import TableReader
from .text import TextReader

# What may stand above JSON or XML: empty lines, comments, a code fence.
_PREAMBLE = re.compile(r"(?:\s|(?:#|//|```).*\n)*+")
_MARKUP = re.compile(r"<(?:\?xml|!--|!DOCTYPE|[A-Za-z][\w:-]*[\s>/])")


def read_bytes(
    chunks: Iterable[bytes], source: str | None, options: ReadOptions
) -> Iterator[Batch]:
    """A damaged record is an error inside its batch; a fault of the whole file is raised."""
    is_empty = True
    try:
        for batch in _read(filter(None, decode(chunks)), Origin(source, "", Counter()), options):
            is_empty = False
            yield batch
        if is_empty:
            raise PuzzleError("no puzzle found", 1, 1)
    except PuzzleError as error:
        error.source = source
        raise


def read_string(text: str, options: ReadOptions, source: str | None = None) -> Iterator[Batch]:
    pieces = (text[start : start + BLOCK_SIZE] for start in range(0, len(text), BLOCK_SIZE))
    return read_bytes((piece.encode(errors="replace") for piece in pieces), source, options)


def _read(texts: Iterator[str], origin: Origin, options: ReadOptions) -> Iterator[Batch]:
    start, preamble = _first_line(texts)
    # A comment that could hold a puzzle is no mere preamble.
    is_harmless = not preamble or not guard_for(USUAL_SIZE, None).objection(start[:preamble])
    if is_harmless and (start.startswith(("[", "{"), preamble) or _MARKUP.match(start, preamble)):
        from . import structured  # only now, for the start-up time

        blanked = re.sub(r"[^\n]", " ", start[:preamble]) + start[preamble:]  # positions stay right
        read = structured.read_markup if start[preamble] == "<" else structured.read_json
        return read(blanked, texts, origin, options)
    return read_text(chain([start], texts), origin, options)


def _first_line(texts: Iterator[str]) -> tuple[str, int]:
    """Text to the end of the first line after the preamble at least, and where that line starts."""
    start, preamble = "", 0
    while len(start) - preamble <= MAX_LINE > preamble and (more := next(texts, None)):
        start += more
        if "\n" in more:
            preamble = _PREAMBLE.match(start, preamble).end()  # type: ignore[union-attr]
            if start.find("\n", preamble) > 0:
                break
    preamble = _PREAMBLE.match(start, preamble).end()  # type: ignore[union-attr]
    refuse_other_files(start[: start.find("\n", preamble) + 1 or None][:512])
    return start, preamble


def read_text(texts: Iterable[str], origin: Origin, options: ReadOptions) -> Iterator[Batch]:
    lines = Lines(texts)
    sample = take_sample(lines.preview(), options)
    form = sniff(sample, options)

    def reader_of(lines: Lines, passed: Counter[str]) -> TableReader | TextReader:
        return TableReader(form, lines, passed) if form.kind == "table" else TextReader(form, passed)

    def first_records() -> Iterator[Record]:
        again = Lines(["\n".join(sample)])
        reader = reader_of(again, Counter())
        for line in again:
            reader.take(again.number, line)
        reader.finish()
        yield from (record for record in reader.records if isinstance(record, Record))

    alphabet = alphabet_for(first_records(), form.size, options)
    collector = Collector(alphabet, options, origin._replace(form=str(form)))
    batches = read_lines(lines, reader_of(lines, origin.passed), form, collector)
    if form.table and form.table.fields.answer is not None:
        return batches
    return with_solutions(batches, is_graded=options.wants_grades, is_book=form.is_titled and form.kind == "text")


def puzzles_of(batches: Iterable[Batch]) -> Iterator[Puzzle]:
    """Unlike a generator, this iterator can go on after it has raised for a damaged record."""
    return map(_puzzle, ((batch, index) for batch in batches for index in range(batch.length)))


def _puzzle(place: tuple[Batch, int]) -> Puzzle:
    batch, index = place
    if index in batch.errors:
        raise batch.errors[index]
    return batch.puzzle(index)
