"""Settle the Form of a text file or table from its sample."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ..errors import PuzzleError, quoted
from .cells import border_marks, unedited
from .fields import choose_fields, find_field, is_usual_name
from .form import DELIMITERS, SPACE, Fields, Form, ReadOptions, Table
from .guard import DOUBT, TITLE, guard_for
from .rows import COMMENT
from .sizes import USUAL_SIZE, commonest, text_votes
from .symbols import strangers
from .table import split_row
from .text import dashes_in, text_records
from .values import Values, is_packed, values_of

_SAMPLE_LINES = 120  # not counting titles, and the further lines of a quoted field
_LONGEST_SAMPLE = 4 * 1024 * 1024
_SAMPLE_ROWS = 32

Rows = dict[int, list[str]]  # by line number


def take_sample(lines: Iterable[str], options: ReadOptions) -> list[str]:
    """A file's first lines. A plain 9x9 puzzle at its start is enough, so a slow pipe need not wait."""
    guard = guard_for(USUAL_SIZE, None)
    sample: list[str] = []
    counted = length = quotes = 0
    for line in lines:
        sample.append(line)
        length += len(line) + 1
        quotes += line.count('"')
        is_title = guard.survey(line[:200]) & (TITLE | DOUBT) == TITLE and "," not in line
        counted += not (quotes % 2 or is_title or not line.strip() or line.startswith(("# ", "//")))
        if (counted >= _SAMPLE_LINES and not quotes % 2) or length > _LONGEST_SAMPLE:
            break
        is_whole_line = counted == 1 and len(line) == USUAL_SIZE**2 and not strangers(line, "123456789")
        is_whole_frame = counted == 13 and line.startswith("+---+") and line in sample[-13:-12]
        if (is_whole_line or is_whole_frame) and not (quotes or options.names_fields):
            break
    return sample


def sniff(sample: Sequence[str], options: ReadOptions) -> Form:
    plain = [unedited(line) for line in sample]
    size = options.size or commonest(text_votes(plain)) or USUAL_SIZE
    values = values_of(size, options.symbols)
    table = _find_table(sample, values, options)
    first = next((line for line in plain if line.strip()), "")
    is_titled = bool(values.guard.survey(first[:200]) & TITLE)
    form = Form("text", size, options.symbols, table, dashes_in(plain), is_titled)
    if table and (table.delimiter != SPACE or table.header or table.fields[1:] != Fields(0)[1:] or options.names_fields):
        return form._replace(kind="table")
    if options.names_fields and (records := text_records(sample, form)):
        cause = "this file has no fields to choose from: its puzzles are not in a table"
        raise PuzzleError(cause, records[0].line, 1)
    return form


def _find_table(sample: Sequence[str], values: Values, options: ReadOptions) -> Table | None:
    """The delimiter that gives the most whole puzzles, and then the header and the fields."""
    if not any(values.guard.survey(line) & DOUBT or "E+" in line or '"' in line or len(line) >= 16 > values.size**2 - 1 for line in sample):
        return None
    text = "\n".join(sample)
    delimiters = [mark for mark in DELIMITERS if mark in text and not (mark == ":" and ": " in text and not re.search(r"\S:\S{16}|\S{16}:\S", text))]
    splits = {mark: _split(sample, mark) for mark in (*delimiters, SPACE)}
    scored = {mark: _puzzle_rows(rows, mark, values) for mark, rows in splits.items()}
    delimiter = max(scored, key=lambda mark: scored[mark][0])
    rows, numbers = splits[delimiter], scored[delimiter][1]
    others = [
        number
        for number, row in rows.items()
        if not (values.guard.survey(" ".join(row)[:999]) & TITLE or COMMENT.match(row[0]) or border_marks(sample[number - 1]))
    ]
    if 2 * len(numbers) < len(others) or not numbers:
        return None

    records = [rows[number] for number in numbers]
    width = Counter(map(len, records)).most_common(1)[0][0]
    header_line = _find_header({n: row for n, row in rows.items() if n < numbers[0]}, width, delimiter, values)
    header = _names(rows[header_line], delimiter) if header_line else []
    width = max(width, len(header))
    names = [*header, *[""] * (max(map(len, records)) * (not header) or width - len(header))]
    for field in filter(None, (options.puzzle_field, options.answer_field, options.regions_field)):
        if find_field(field, names) is None:
            known = ", ".join(map(quoted, header[:20])) or f"1 to {width}, and there is no header"
            raise PuzzleError(f"there is no field {quoted(field)}; the fields are {known}", numbers[0], 1)
    try:
        fields = choose_fields(names, records[:_SAMPLE_ROWS], values, options)
    except PuzzleError as error:
        raise PuzzleError(error.cause, numbers[0], 1) from None
    if fields is None or (fields.puzzle == fields.answer and not options.wants_answers):
        cause = "the puzzle and its answer need a field each: set --puzzle-field"
        raise PuzzleError(cause, numbers[0], 1)
    width = max(width, (fields.answer or 0) + 1)
    return Table(delimiter, fields, width, tuple(header), header_line)


def _split(sample: Sequence[str], delimiter: str) -> Rows:
    rows = {}
    number = 0
    while number < len(sample) and len(rows) < 10 * _SAMPLE_LINES:
        taken: list[str] = []
        more: Iterator[str] = map(sample.__getitem__, range(number + 1, len(sample)))
        try:
            row = split_row(sample[number], more, delimiter, taken)
        except PuzzleError:
            row, taken = sample[number].split(delimiter), []
        if any(row):
            rows[number + 1] = row
        number += 1 + len(taken)
    return rows


def _puzzle_rows(rows: Rows, delimiter: str, values: Values) -> tuple[tuple[int, int], list[int]]:
    """How many fields are whole grids and how many are like grids; and the rows that have any."""
    whole = like = 0
    numbers = []
    for number, row in rows.items():
        if (len(row) == 1 and delimiter != SPACE) or len(numbers) > _SAMPLE_ROWS:
            numbers += [number] * (len(numbers) > _SAMPLE_ROWS)
            continue
        grids = [field for field in row if len(field) > 7 and _is_field(field, delimiter, values)]
        if 0 < len(grids) < 8 and not (delimiter == SPACE and COMMENT.fullmatch(row[0]) and len(row) == 2 and numbers[:0]):
            like += len(grids)
            whole += sum(_is_whole(field, values) for field in grids)
            numbers.append(number)
    return (whole, like), numbers


def _is_field(field: str, delimiter: str, values: Values) -> bool:
    if "E+" in field:
        return values.is_gridlike(field)
    is_long = len(field) >= values.size**2 * 3 // 4
    if delimiter in " :|":
        return is_long and values.guard.is_nearly_whole(field)
    return (is_long or len(field) > 2 * values.size + 2) and values.is_gridlike(field)


def _is_whole(field: str, values: Values) -> bool:
    """A puzzle among other words on one line is a sign of the wrong delimiter."""
    is_among_words = "\n" not in field and not is_packed(field) and re.search(r"[^\s,;:|\"']{16}", field)
    return not (is_among_words or values.read(field).error)


def _names(row: list[str], delimiter: str) -> list[str]:
    """A header may stand in a comment."""
    first = row[0].removeprefix("#").strip() if row[0] != "#" or delimiter == SPACE else row[0]
    return [first, *row[1:]] if first or not row[0] else row[1:]


def _find_header(above: Rows, width: int, delimiter: str, values: Values) -> int:
    """The last line that has a usual name for a field, or else the first with a name for each."""
    usual, others = [], []
    for number, row in above.items():
        names = _names(row, delimiter)
        is_numbered = names[-2:] in ([str(width - 3), str(width - 2)], [str(width - 2), str(width - 1)])
        wordy = sum(any(map(str.isalpha, name)) for name in names)
        is_exact = delimiter != SPACE or (len(names) == width and not any(n[-1:] == ":" or n.isdecimal() for n in names))
        if width > 1 and abs(len(names) - width) <= 1 and is_exact and not any(map(values.is_gridlike, names)):
            if any(is_usual_name(name) and len(name.split()) < 3 for name in names) and wordy > 1:
                usual.append(number)
            elif (wordy == sum(map(bool, names)) > 1 or is_numbered) and delimiter != SPACE:
                others.append(number)
    return usual[-1] if usual else others[0] if others else 0
