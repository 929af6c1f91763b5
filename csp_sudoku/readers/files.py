"""From a file or a string to batches, whatever its kind."""

from collections.abc import Iterable, Iterator
from functools import partial

from csp_sudoku.batch import Batch, Origin
from csp_sudoku.errors import PuzzleError

from .batches.collect import alphabet_for, collect
from .batches.pair_solutions import with_solutions
from .common.context import Form
from .common.options import ReadOptions
from .common.record import HOLD, KEEP, MARKS, Record
from .detect.file_kind import JSON_DOCUMENT, JSON_LINES, TEXT, XML, kind_of, reader_for, sample_of
from .detect.grid_size import best_trial, widths_of
from .fast_path.detect_repetition import with_echo
from .sources.archives import BLOCK_SIZE
from .sources.decode import Lines, decode
from .text.lines import COMMENT, row_with_spaces_for_blanks

_LARGEST_GROUP = 4096
_SPACES_FOR_BLANKS = (
    "these rows seem to have spaces for blanks, which are read only inside a frame: write . or 0"
)

Items = Iterable[Record | Batch | None]  # None where the reader may have to wait


def read_bytes(chunks: Iterable[bytes], name: str | None, options: ReadOptions) -> Iterator[Batch]:
    """A damaged record is an error inside its batch; a fault of the whole file is raised."""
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
    pieces = (text[start : start + BLOCK_SIZE] for start in range(0, len(text), BLOCK_SIZE))
    return read_bytes((piece.encode(errors="replace") for piece in pieces), name, options)


def _read(blocks: Iterator[str], name: str | None, options: ReadOptions) -> Iterator[Batch]:
    sample, blocks, is_short = sample_of(blocks, options)
    kind, preamble = kind_of(sample)
    read, start, whole = reader_for(kind, sample, preamble, blocks)
    form, first = best_trial(partial(read, start), options, widths_of(sample))
    if kind == JSON_DOCUMENT and (cause := form.guard.objection(preamble)):
        raise PuzzleError(f"in the comment above the JSON, {cause}", 1, 1)
    if (
        kind == TEXT
        and all(x.error for x in first)
        and (line := row_with_spaces_for_blanks(sample))
    ):
        raise PuzzleError(_SPACES_FOR_BLANKS, line, 1)
    _settle(form, first, sample)

    items: Items = first
    if not (is_short and kind == TEXT and len(first) == 1 and not first[0].error):
        form.passed.clear()  # of what the trial has counted
        items = with_echo(read(whole, form), whole, form) if kind == TEXT else read(whole, form)
        items = _with_pauses(items, whole, form) if isinstance(whole, Lines) else items
    faults: list[PuzzleError] = []
    origin = Origin(name, _described(kind, form, first), form.passed)
    batches = _batches(_groups(items, faults), form, origin)
    if kind in (JSON_LINES, JSON_DOCUMENT) or (form.table and form.table.answer is not None):
        yield from batches
    else:
        is_book = bool(first) and first[0].line != 1 and any(map(str.isalpha, sample[0] + preamble))
        has_puzzles = kind == XML or form.has_unread_puzzles
        yield from with_solutions(batches, options, is_book=is_book, has_puzzles=has_puzzles)
    if faults:
        raise faults[0]


def _described(kind: str, form: Form, first: list[Record]) -> str:
    if form.table or kind != TEXT:
        return str(form.table or kind)
    return "one puzzle per line" if first and first[0].column else "grids"


def _settle(form: Form, first: list[Record], sample: list[str]) -> None:
    """The first records must have the options' fields. They show the symbols and the ids."""
    if cause := form.missing_field():
        raise PuzzleError(cause, 1, 1)
    form.has_ids = any(x.cells and x.column != 1 and not x.rows for x in first)
    form.has_marked_ids = all(
        COMMENT.match(sample[x.line - 1]) for x in first if x.line and x.column
    )
    form.alphabet = alphabet_for(first, form.size, form.options)


def _with_pauses(items: Items, lines: Lines, form: Form) -> Items:
    """A pause follows a record if the next may have to be waited for, or if this one was."""
    block = None
    for item in items:
        yield item
        is_late = block is not None and block is not lines.block
        if is_late or len(lines.block) - lines.position < form.size**2:
            yield None
        block = lines.block


def _groups(items: Items, faults: list[PuzzleError]) -> Iterator[list[Record | Batch]]:
    """A group ends at each pause, so that a slow pipe gets its verdicts."""
    group: list[Record | Batch] = []
    try:
        for item in items:
            if item:
                group.append(item)
            if group and (item is None or item in MARKS or len(group) >= _LARGEST_GROUP):
                yield group
                group = []
    except PuzzleError as error:
        faults.append(error)  # the records before it come first
    yield group


def _batches(groups: Iterable[list[Record | Batch]], form: Form, origin: Origin) -> Iterator[Batch]:
    """The grids of a long run wait, as digits, until it has proved whole."""
    held: list[Batch] | None = None
    for group in groups:
        mark = group.pop() if group and group[-1] in MARKS else None
        batches = collect(group, form.alphabet, form.options, origin)
        if held is None:
            yield from batches
        else:
            held += batches
        if mark:
            yield from held if held and mark is KEEP else ()
            held = [] if mark is HOLD else None
