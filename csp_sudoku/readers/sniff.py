"""Settle the Form of a file that is read line by line, from its sample."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from ..errors import PuzzleError
from ..wording import quoted
from . import names
from .cells import border_marks, unedited
from .fields import choose_fields
from .form import DELIMITERS, SPACE, Fields, Form, ReadOptions, Table
from .guard import guard_for
from .rows import COMMENT, dashes_in
from .sizes import USUAL_SIZE, commonest, text_votes
from .survey import TITLE
from .symbols import is_packed
from .table import split_row
from .text import read_all
from .values import Values, values_of

_SAMPLE_LINES = 120  # not counting titles, or the further lines of a quoted field
_LONGEST_SAMPLE = 4 * 1024 * 1024
_SAMPLE_ROWS = 32
_PLAIN_PUZZLE = re.compile(
    r'[\d.]{81}|\{(?:[^\[\d.]|[\d.]{1,15}+(?![\d.]))*+(?<=")[\d.]{81}"[^\[]{,15}'
)

Rows = dict[int, list[str]]  # by line number


def take_sample(lines: Iterable[str], options: ReadOptions) -> list[str]:
    """A plain 9x9 puzzle at a file's start is enough, so that a slow pipe need not wait."""
    guard = guard_for(USUAL_SIZE, None)
    sample: list[str] = []
    counted = length = quotes = 0
    for line in lines:
        sample.append(line)
        length += len(line) + 200  # so that short lines end a sample too
        quotes += line.count('"')
        is_aside = not line.strip() or line.startswith(("# ", "//")) or guard.is_title(line)
        counted += not quotes % 2 and ('"' in line or not is_aside)
        is_plain = counted == 1 and _PLAIN_PUZZLE.fullmatch(line) and quotes == line.count('"')
        is_frame = counted == 13 and line.startswith("+---") and line == sample[-13] and not quotes
        if (is_plain or is_frame) and not any(options.fields):
            break
        if (counted >= _SAMPLE_LINES and not quotes % 2) or length > _LONGEST_SAMPLE:
            break
    return sample


def sniff(kind: str, sample: list[str], options: ReadOptions) -> Form:
    """`kind` is what the first line shows. Text may turn out to be a table."""
    if kind == "JSON Lines":
        from .json_lines import parsed_sample
        from .json_shapes import size_of

        return Form(kind, size_of(parsed_sample(sample), options), options.symbols)
    plain = [unedited(line) for line in sample]
    if kind == "XML":
        pieces = re.split(r"""[<>"'\n]""", "\n".join(plain))[:9999]
        plain = [piece for piece in pieces if not re.search(r"\d\|\d\|", piece)]  # no saved games
    size = options.size or commonest(text_votes(plain)) or USUAL_SIZE
    form = Form(kind, size, options.symbols, dashes=dashes_in(plain))
    values = values_of(size, options.symbols)
    table = _find_table(sample, values, options) if kind == "text" else None
    # Words parted by spaces are free text, unless their places have a meaning.
    is_loose = table and table.delimiter == SPACE and table.fields == Fields(table.fields.puzzle)
    if table and (table.header or any(options.fields) or not is_loose):
        return form._replace(kind="table", table=table)
    first = next((line for line in plain if line.strip()), "")
    form = form._replace(table=table, is_titled=kind == "text" and values.guard.is_title(first))
    if any(options.fields) and (records := read_all(sample, form)):
        cause = "this file has no fields to choose from: its puzzles are not in a table"
        raise PuzzleError(cause, records[0].line, 1)
    return form


def _find_table(sample: Sequence[str], values: Values, options: ReadOptions) -> Table | None:
    """The delimiter that gives the most whole puzzles, if most rows have one."""
    text = "\n".join(sample)
    if not re.search(r'[\w.*?-]{12}|E\+|"|\d.{30}', text):
        return None
    least = 1 if any(options.fields) else 2  # filled fields: one may just end with a comma
    marks = [mark for mark in DELIMITERS if mark in text.replace(": ", "")] + [SPACE]
    splits = {mark: _split(sample, mark) for mark in marks}
    grids = {mark: _grid_fields(splits[mark], mark, values, least) for mark in marks}

    def score(mark: str) -> tuple[int, int]:
        fields = [field for row in grids[mark].values() for field in row]
        return sum(_is_whole(field, values) for field in fields), len(fields)

    delimiter = max(marks, key=score)
    rows, numbers = splits[delimiter], list(grids[delimiter])
    unexplained = [
        number
        for number, row in rows.items()
        if number < max(numbers, default=0) or len(numbers) < _SAMPLE_ROWS
        if not (COMMENT.match(row[0]) or border_marks(sample[number - 1]))
        if not values.guard.survey(" ".join(row)[:999]) & TITLE
    ]
    if not numbers or 2 * len(numbers) < len(unexplained):
        return None
    try:
        return _table(delimiter, rows, numbers, values, options)
    except PuzzleError as error:
        raise PuzzleError(error.cause, numbers[0], 1) from None


def _split(sample: Sequence[str], delimiter: str) -> Rows:
    rows: Rows = {}
    number = 0
    while number < len(sample) and len(rows) < 10 * _SAMPLE_LINES:
        taken: list[str] = []
        more = map(sample.__getitem__, range(number + 1, len(sample)))
        try:
            row = split_row(sample[number], more, delimiter, taken)
        except PuzzleError:
            row, taken = sample[number].split(delimiter), []
        if any(row):
            rows[number + 1] = row
        number += 1 + len(taken)
    return rows


def _grid_fields(rows: Rows, delimiter: str, values: Values, least: int) -> Rows:
    """The first rows that have a few fields like grids, with only those fields."""

    def is_grid(field: str) -> bool:
        if delimiter in " :|" and "E+" not in field:  # these also part the words of a title
            return values.guard.is_nearly_whole(field)
        return ("E+" in field or len(field) > 2 * values.size + 2) and values.is_gridlike(field)

    found: Rows = {}
    for number, row in rows.items():
        is_row = len(row) > 1 and (sum(map(bool, row)) >= least or bool(found))
        if delimiter == SPACE:
            is_row = not COMMENT.fullmatch(row[0])
        if is_row and len(found) < _SAMPLE_ROWS:
            grids = list(filter(is_grid, row))
            found |= {number: grids} if 0 < len(grids) < 8 else {}
    return found


def _is_whole(field: str, values: Values) -> bool:
    """A puzzle among other words on one line is a sign of the wrong delimiter."""
    has_words = "\n" not in field and not is_packed(field) and re.search(r"[\w.*-]{16}", field)
    return not (has_words or values.read(field).error)


def _table(
    delimiter: str, rows: Rows, numbers: list[int], values: Values, options: ReadOptions
) -> Table:
    records = [rows[number] for number in numbers]
    width = Counter(map(len, records)).most_common(1)[0][0]
    above = {line: _uncommented(row) for line, row in rows.items() if line < numbers[0]}
    header_line = _header_line(above, width, delimiter, values)
    header = above.get(header_line, [])
    width = max(width, len(header))
    titles = header + [""] * (width - len(header) if header else max(map(len, records)))
    for field in options.fields:
        if field and names.find(field, titles) is None:
            known = ", ".join(map(quoted, header[:20])) or f"1 to {width}, and there is no header"
            raise PuzzleError(f"there is no field {quoted(field)}; the fields are {known}")
    fields = choose_fields(titles, records, values, options)
    if fields is None or (fields.puzzle == fields.answer and not options.wants_answers):
        raise PuzzleError("the puzzle and its answer need a field each: set --puzzle-field")
    width = max(width, fields.puzzle + 1, (fields.answer or 0) + 1)
    return Table(delimiter, fields, width, tuple(header), header_line)


def _uncommented(row: list[str]) -> list[str]:
    """A header may stand in a comment. Where `#` is all of the first name, it is one."""
    return [row[0].removeprefix("# "), *row[1:]]


def _header_line(above: Rows, width: int, delimiter: str, values: Values) -> int:
    """The last line that has a usual name for a field, or else the first with a name for each."""
    usual, others = [], []
    for number, row in above.items():
        if delimiter == SPACE:
            if row[0] == "#" and len(row) > width:
                del row[0]
            if len(row) != width or any(name[-1:] == ":" or name.isdecimal() for name in row):
                continue
        has_grid = any(values.is_gridlike(name) or name.count("\n") > 2 for name in row)
        if width < 2 or abs(len(row) - width) > 1 or has_grid:
            continue
        wordy = [name for name in row if any(map(str.isalpha, name))]
        is_numbered = row[-2:] in ([str(n), str(n + 1)] for n in (width - 3, width - 2))
        is_usual = any(names.is_usual(name) and name.count(" ") < 2 for name in wordy)
        if is_usual and (len(wordy) > 1 or not row[0]):  # pandas gives its index no name
            usual.append(number)
        elif delimiter != SPACE and (is_numbered or 1 < len(wordy) == sum(map(bool, row))):
            others.append(number)
    return usual[-1] if usual else others[0] if others else 0
