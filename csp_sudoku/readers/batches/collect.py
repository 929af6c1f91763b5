"""Turn records into digits, and gather them into batches.

A *record* is one grid as a file has it, with a character per cell, or the error in its place. An
*alphabet* maps those characters to digits. A *batch* is consecutive puzzles in one buffer.
"""

from collections.abc import Iterable

from csp_sudoku.batch import Batch, Origin
from csp_sudoku.errors import PuzzleError
from csp_sudoku.layout import Layout, boxed_layout
from csp_sudoku.puzzle import INVALID, Puzzle
from csp_sudoku.readers.answers import answer_digits, stored_digits
from csp_sudoku.readers.common.options import ReadOptions
from csp_sudoku.readers.common.record import Record
from csp_sudoku.readers.common.symbols import (
    FROM_ONE,
    Alphabet,
    alphabet_of,
    is_packed,
    settle_alphabet,
    token_of,
)

_SOLUTIONS_DIFFER = (
    "this puzzle has two stored solutions that differ: choose one with --answer-field"
)


def alphabet_for(records: Iterable[Record], size: int, options: ReadOptions) -> Alphabet:
    """Return the alphabet for these records: that of the options, or the one that they fit."""
    if size <= 9 or options.symbols:
        return alphabet_of(options.symbols or FROM_ONE[:size])
    whole = [record for record in records if len(record.cells) == size * size]
    answers = [r.answer for r in whole if isinstance(r.answer, str) and len(r.answer) == size**2]
    try:
        return settle_alphabet(size, [*(r.cells for r in whole), *filter(is_packed, answers)])
    except PuzzleError as error:
        raise whole[0].fault(error.cause) from None


def puzzle_of(record: Record, options: ReadOptions, alphabet: Alphabet | None = None) -> Puzzle:
    """Return a record's puzzle. Raise if it is damaged, or its layout or a character is wrong."""
    if record.error:
        raise record.error
    try:
        layout = _layout(record, options)
    except PuzzleError as error:
        placed = PuzzleError(error.cause, record.line, None, error.path)
        raise placed if error.path else record.fault(error.cause) from None
    if options.ignores_prose:
        layout = layout.without_prose()
    if alphabet is None or layout.size != len(alphabet.symbols):
        alphabet = alphabet_for([record], layout.size, options)
    digits = alphabet.digits(record.cells)
    if (cell := digits.find(INVALID)) < 0:
        return Puzzle(digits, layout, alphabet.symbols, None, record.line, record.path)
    complaint = alphabet.complaint(token_of((record.tokens or record.cells)[cell]))
    cause = f"{layout.cell_names[cell]}: {complaint}"
    raise PuzzleError(cause, *record.position_of(cell), record.path)


def _layout(record: Record, options: ReadOptions) -> Layout:
    """Return a record's layout: that of the options, with the record's own boxes and rules."""
    if not (record.rule_fields or (record.layout and record.regions)):
        return record.layout or options.layout_of(record.size, record.box, record.regions)
    from csp_sudoku.readers.variants.rule_fields import layout_with

    own = record.layout, record.box, record.regions
    return layout_with(record.rule_fields, options, record.size, *own)


def collect(
    records: Iterable[Record | Batch], alphabet: Alphabet, options: ReadOptions, origin: Origin
) -> list[Batch]:
    """Return the records in batches of one layout each. An error keeps its record's place.

    A batch among the records was read in bulk by `readers.fast_path`, and is taken as it is.
    """
    plain = options.layout_if_any(len(alphabet.symbols))
    # If the size has no boxes, errors still need some layout to keep their places in.
    batches = [Batch(plain, alphabet.symbols) if plain else Batch(boxed_layout(9), FROM_ONE[:9])]
    for record in records:
        if isinstance(record, Batch):
            if batches[-1].length and _are_alike(batches[-1], record):
                batches[-1].extend(record)
            else:
                batches.append(record)
            continue
        try:
            puzzle = puzzle_of(record, options, alphabet)
            digits, answer = puzzle.digits, _answer(record, puzzle, options)
            if not _are_alike(batches[-1], puzzle):
                batches.append(Batch(puzzle.layout, puzzle.symbols))
        except PuzzleError as error:
            error.source = error.source or origin.source
            batches[-1].errors[batches[-1].length] = error.with_traceback(None)
            digits = bytes([INVALID]) * batches[-1].cells
            answer = digits if options.answer_field else b""
        batches[-1].append(digits, answer, record.line, record.path, record.is_labelled)
    for batch in batches:
        batch.origin = origin
    return [batch for batch in batches if batch.length]


def _are_alike(batch: Batch, other: Batch | Puzzle) -> bool:
    """Whether a batch can take a puzzle or another batch: the layout and symbols are the same."""
    return (batch.layout, batch.symbols) == (other.layout, other.symbols)


def _answer(record: Record, puzzle: Puzzle, options: ReadOptions) -> bytes:
    """Return the digits of a record's answer or stored solution; empty if it has none."""
    if options.answer_field or (options.wants_answers and record.answer is not None):
        try:
            return answer_digits(record.answer, puzzle, may_raise=True)
        except PuzzleError as error:
            raise record.fault(error.cause) from None
    answer = b"" if record.answer is None else _stored_solution(record.answer, record, puzzle)
    for solution in record.other_solutions:
        other = _stored_solution(solution, record, puzzle)
        if answer and other and other != answer:
            raise record.fault(_SOLUTIONS_DIFFER)
        answer = answer or other
    return answer


def _stored_solution(solution: object, record: Record, puzzle: Puzzle) -> bytes:
    """Return the digits of a solution that the file has beside the puzzle.

    Raise if it could be a puzzle of its own, which would then go unchecked.
    """
    if (digits := stored_digits(solution, puzzle)) is None:
        raise record.fault("the solution stored with this puzzle could be another puzzle")
    return digits
