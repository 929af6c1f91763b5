"""From a file or a string to batches, whatever its form."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from ..errors import PuzzleError
from ..puzzle import Puzzle
from .batches import Batch
from .records import ReadOptions
from .source import BLOCK_SIZE, MAX_LINE, decode
from .text_stream import read_text

# What may stand above JSON: empty lines, comments, a code fence.
_PREAMBLE = re.compile(r"(?:\s|(?:#|//|```).*\n)*+")


def read_bytes(
    chunks: Iterable[bytes], source: str | None, options: ReadOptions
) -> Iterator[Batch]:
    """A damaged record is an error inside its batch; a fault of the whole file is raised."""
    is_empty = True
    try:
        for batch in _read(filter(None, decode(chunks)), options):
            is_empty = False
            for error in batch.errors.values():
                error.source = source
            yield batch._replace(source=source)
        if is_empty:
            raise PuzzleError("no puzzle found", 1, 1)
    except PuzzleError as error:
        error.source = source
        raise


def read_string(text: str, options: ReadOptions, source: str | None = None) -> Iterator[Batch]:
    pieces = (text[start : start + BLOCK_SIZE] for start in range(0, len(text), BLOCK_SIZE))
    return read_bytes((piece.encode(errors="replace") for piece in pieces), source, options)


def _read(texts: Iterator[str], options: ReadOptions) -> Iterator[Batch]:
    start, preamble = "", 0
    while len(start) <= MAX_LINE and (more := next(texts, None)):
        start += more
        preamble = _PREAMBLE.match(start, preamble).end()  # type: ignore[union-attr]
        if start[preamble : preamble + 1] not in ("", "#", "/", "`"):
            break
    if start.startswith(("[", "{"), preamble):
        from .json_stream import read_bracketed  # only now, for the start-up time

        blanked = re.sub(r"[^\n]", " ", start[:preamble])  # so that positions stay right
        return read_bracketed(blanked + start[preamble:], texts, options)
    return read_text(chain([start], texts), options)


def puzzles_of(batches: Iterable[Batch]) -> Iterator[Puzzle]:
    """Unlike a generator, this iterator can go on after it has raised for a damaged record."""
    return map(_puzzle, ((batch, index) for batch in batches for index in range(batch.length)))


def _puzzle(place: tuple[Batch, int]) -> Puzzle:
    batch, index = place
    if index in batch.errors:
        raise batch.errors[index]
    return batch.puzzle(index)
