"""Read a file or a string: pick its reader, run it, and gather the records in batches.

A *record* is one grid as written, or an error in its place. A *trial* reads only the first lines,
to find the grid size. A *bundle* is the records that are turned into batches in one go.
"""

from collections.abc import Iterable, Iterator
from functools import partial

from csp_sudoku.batch import Batch, Origin
from csp_sudoku.errors import PuzzleError

from .batches.collect import alphabet_for, collect
from .batches.pair_solutions import pair_solutions
from .common.context import ReadContext
from .common.options import ReadOptions
from .common.record import HOLD, KEEP, MARKS, Record
from .detect.file_kind import JSON_DOCUMENT, JSON_LINES, TEXT, XML, kind_of, reader_for, sample_of
from .detect.grid_size import best_trial, widths_of
from .fast_path.detect_repetition import with_fast_path
from .sources.archives import CHUNK_SIZE
from .sources.decode import Lines, decode
from .text.lines import COMMENT, row_with_spaces_for_blanks

_LARGEST_BUNDLE = 4096
_SPACES_FOR_BLANKS = (
    "these rows seem to have spaces for blanks, which are read only inside a frame: write . or 0"
)

Items = Iterable[Record | Batch | None]  # None where the reader may have to wait


def read_bytes(chunks: Iterable[bytes], name: str | None, options: ReadOptions) -> Iterator[Batch]:
    """Yield a file's batches. A damaged record is an error in its batch; a damaged file raises."""
    batch = None
    try:
        for batch in _read(decode(chunks), name, options):
            yield batch
        if batch is None:
            raise PuzzleError("no puzzle found", 1, 1)
    except PuzzleError as error:
        error.source = name
        raise


def read_string(text: str, options: ReadOptions, name: str | None = None) -> Iterator[Batch]:
    """Yield the batches of a text, as if it were a file."""
    pieces = (text[start : start + CHUNK_SIZE] for start in range(0, len(text), CHUNK_SIZE))
    return read_bytes((piece.encode(errors="replace") for piece in pieces), name, options)


def _read(chunks: Iterator[str], name: str | None, options: ReadOptions) -> Iterator[Batch]:
    """Yield the batches of a decoded file.

    Its first lines decide the reader, the size and the symbols.
    """
    sample, chunks, is_short = sample_of(chunks, options)
    kind, preamble = kind_of(sample)
    read, start, whole = reader_for(kind, sample, preamble, chunks)
    context, first = best_trial(partial(read, start), options, widths_of(sample))
    if kind == JSON_DOCUMENT and (cause := context.guard.objection(preamble)):
        raise PuzzleError(f"in the comment above the JSON, {cause}", 1, 1)
    is_unread_text = kind == TEXT and all(record.error for record in first)
    if is_unread_text and (line := row_with_spaces_for_blanks(sample)):
        raise PuzzleError(_SPACES_FOR_BLANKS, line, 1)
    _settle(context, first, sample)

    items: Items = first
    is_one_grid = is_short and kind == TEXT and len(first) == 1 and not first[0].error
    if not is_one_grid:  # which the trial has read already
        context.skipped.clear()  # or what the trial skipped would be counted twice
        items = read(whole, context)
        if kind == TEXT:
            items = with_fast_path(items, whole, context)
        if isinstance(whole, Lines):
            items = _with_pauses(items, whole, context)
    faults: list[PuzzleError] = []
    origin = Origin(name, _described(kind, context, first), context.skipped)
    batches = _batches(_bundles(items, faults), context, origin)
    if kind in (JSON_LINES, JSON_DOCUMENT) or (context.table and context.table.answer is not None):
        yield from batches
    else:
        is_book = bool(first) and first[0].line != 1 and any(map(str.isalpha, sample[0] + preamble))
        has_puzzles = kind == XML or context.has_unread_puzzles
        yield from pair_solutions(batches, options, is_book=is_book, has_puzzles=has_puzzles)
    if faults:
        raise faults[0]


def _described(kind: str, context: ReadContext, first: list[Record]) -> str:
    """Return the words in which `--summary` says how a file was read."""
    if context.table or kind != TEXT:
        return str(context.table or kind)
    return "one puzzle per line" if first and first[0].column else "grids"


def _settle(context: ReadContext, first: list[Record], sample: list[str]) -> None:
    """Complete the context from a file's first records: its symbols, and whether lines have ids.

    An id is whatever stands before the puzzle on its line. Raise if the records lack a field that
    the options name.
    """
    if cause := context.missing_field():
        raise PuzzleError(cause, 1, 1)
    context.has_ids = any(x.cells and x.column != 1 and not x.rows for x in first)
    context.has_marked_ids = all(
        COMMENT.match(sample[x.line - 1]) for x in first if x.line and x.column
    )
    context.alphabet = alphabet_for(first, context.size, context.options)


def _with_pauses(items: Items, lines: Lines, context: ReadContext) -> Items:
    """Yield the items, with a None wherever the input may keep the reader waiting.

    That is after a record near the end of a chunk, and after the first record of a new one.
    """
    chunk = None
    for item in items:
        yield item
        is_late = chunk is not None and chunk is not lines.chunk
        if is_late or len(lines.chunk) - lines.position < context.size**2:
            yield None
        chunk = lines.chunk


def _bundles(items: Items, faults: list[PuzzleError]) -> Iterator[list[Record | Batch]]:
    """Gather items in lists. One ends at each None, so that a slow pipe gets its verdicts.

    An error that ends the reading is put in `faults`, so that the records before it come first.
    """
    bundle: list[Record | Batch] = []
    try:
        for item in items:
            if item:
                bundle.append(item)
            if bundle and (item is None or item in MARKS or len(bundle) >= _LARGEST_BUNDLE):
                yield bundle
                bundle = []
    except PuzzleError as error:
        faults.append(error)
    yield bundle


def _batches(
    bundles: Iterable[list[Record | Batch]], context: ReadContext, origin: Origin
) -> Iterator[Batch]:
    """Yield the batches of each bundle.

    The text reader sends the marker HOLD before a very long run of rows. Its batches are held back
    until KEEP releases them, or DROP discards them because the rows made no whole number of grids.
    """
    held: list[Batch] | None = None
    for bundle in bundles:
        mark = bundle.pop() if bundle and bundle[-1] in MARKS else None
        batches = collect(bundle, context.alphabet, context.options, origin)
        if held is None:
            yield from batches
        else:
            held += batches
        if mark:
            yield from held if held and mark is KEEP else ()
            held = [] if mark is HOLD else None
