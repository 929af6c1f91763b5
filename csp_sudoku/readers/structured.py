"""Sniff and read a file that starts with a bracket: JSON, XML, or text after all."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from ..errors import PuzzleError, quoted
from .batches import Batch, Collector, Origin, alphabet_for
from .documents import SAMPLE_RECORDS, Walker, document_votes
from .files import read_text
from .form import Form, ReadOptions
from .json_stream import (
    JsonLinesReader,
    document_records,
    is_json,
    parse,
    sample_lines,
    starts_json_lines,
    whole_document,
)
from .records import Record
from .sizes import USUAL_SIZE, commonest
from .solutions import with_solutions
from .source import Lines
from .stream import read_lines
from .values import Values, values_of

_BATCH_LENGTH = 8192
_HEAD = 16 * 1024  # characters in which a printed list will have shown that it is no JSON


def read_json(start: str, texts: Iterator[str], origin: Origin, options: ReadOptions) -> Iterator[Batch]:
    """`start` is the text already taken from `texts`."""
    if not starts_json_lines(start[: start.find("\n", len(start) - len(start.lstrip())) + 1 or None]):
        start = _at_least(start, texts, _HEAD)
    if starts_json_lines(start):
        return _read_json_lines(Lines(chain([start], texts)), origin, options)
    text = start[: start.rfind("\n", 0, _HEAD) + 1]
    try:
        parse(text, 1)
    except PuzzleError as error:
        if not is_json(text, error):
            return read_text(chain([start], texts), origin, options)
    text = whole_document(chain([start], texts))
    try:
        parsed = parse(text, 1)
    except PuzzleError as error:
        if is_json(text, error):
            raise
        return read_text([text], origin, options)
    values = _values([value for _, value in parsed[:SAMPLE_RECORDS]], options)
    walker = Walker(values, options, origin.passed)
    records = document_records(parsed, walker)
    first = list(islice(records, SAMPLE_RECORDS))
    collector = _collector("a JSON document", first, walker, origin, options)
    records = chain(first, records)
    groups = iter(lambda: list(islice(records, _BATCH_LENGTH)), [])
    return chain.from_iterable(map(collector.batches, groups))


def _at_least(start: str, texts: Iterator[str], length: int) -> str:
    while len(start) < length and (more := next(texts, None)):
        start += more
    return start


def _values(sample: Iterable[object], options: ReadOptions) -> Values:
    votes = document_votes(sample)
    try:
        size = options.size or commonest(votes) or USUAL_SIZE
    except PuzzleError:
        if max(votes) > 16 and len(votes) == 1:
            raise
        size = min(max(votes, key=lambda size: (votes[size], size == USUAL_SIZE)), 16)
    return values_of(size, options.symbols)


def _collector(kind: str, first: list[Record], walker: Walker, origin: Origin, options: ReadOptions) -> Collector:
    for field in (options.puzzle_field, options.answer_field, options.regions_field):
        if field and field not in walker.found:
            raise PuzzleError(f"there is no field {quoted(field)} in the first records", 1)
    form = f"{kind}, field {quoted(walker.puzzle_field)}" if walker.puzzle_field else kind
    return Collector(alphabet_for(first, walker.size, options), options, origin._replace(form=form))


def _read_json_lines(lines: Lines, origin: Origin, options: ReadOptions) -> Iterator[Batch]:
    sample = list(sample_lines(lines.preview()))
    values = _values(sample, options)
    trial = Walker(values, options, Counter())
    found = chain.from_iterable(trial.in_item(value, "", 0, {}) for value in sample)
    collector = _collector("JSON Lines", list(islice(found, SAMPLE_RECORDS)), trial, origin, options)
    reader = JsonLinesReader(Walker(values, options, origin.passed), sample, values, origin.passed)
    return read_lines(lines, reader, Form("JSON Lines", values.size), collector)


def read_markup(start: str, texts: Iterator[str], origin: Origin, options: ReadOptions) -> Iterator[Batch]:
    from .markup import Piece, markup_records, pieces_in

    if options.names_fields:
        raise PuzzleError("this file has no fields to choose from: it is XML", 1, 1)
    groups = pieces_in(_at_least(start, texts, _HEAD), texts)
    head: list[Piece] = []
    fault = None
    try:
        while len(head) < 4 * SAMPLE_RECORDS and (group := next(groups, None)) is not None:
            head += group
    except PuzzleError as error:
        fault = error
    sample = head[: 4 * SAMPLE_RECORDS]
    values = _values([piece.text for piece in sample], options)
    alphabet = alphabet_for(markup_records(sample, values, Counter()), values.size, options)
    collector = Collector(alphabet, options, origin._replace(form="XML"))

    def batches() -> Iterator[Batch]:
        for pieces in chain([head], groups):
            yield from collector.batches(markup_records(pieces, values, origin.passed))
        if fault:
            raise fault

    return with_solutions(batches(), is_graded=options.wants_grades, is_book=False)
