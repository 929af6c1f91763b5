"""Banks: rows in which one field, the same in every row, is a whole puzzle."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ..errors import PuzzleError, quoted
from .cells import split_cells
from .records import (
    DATE,
    PUZZLE_NAMES,
    SOLUTION_NAME,
    SPREADSHEET_NUMBER,
    ReadOptions,
    field_name,
    position_of,
)
from .source import MAX_LINE
from .symbols import Likeness, cell_of, is_full

DELIMITERS = {"\t": "tabs", ",": "commas", ";": "semicolons", "|": "bars", ":": "colons"}
SPACE = " "
_PARTING = r"[\s,;:|\"'`<>=()\[\]{}]+"
COMMENT_MARKS = ("#", "//", "%", "```", "~~~")


class Table(NamedTuple):
    delimiter: str
    column: int
    answer_column: int | None
    width: int
    grid_columns: frozenset[int]
    header: list[str]
    header_line: int  # 0 without one

    def __str__(self) -> str:
        if self.width == 1:
            return "one puzzle per line"
        name = self.header[self.column] if self.column < len(self.header) else ""
        field = quoted(name) if name else self.column + 1
        return f"field {field} of rows parted by {DELIMITERS.get(self.delimiter, 'spaces')}"


def is_comment(text: str) -> bool:
    """A row whose id is `#7` is not one."""
    return text.startswith(COMMENT_MARKS) and not re.match(r"#\w{1,12}[,;\t ].*[\d.]{16}", text)


def split_fields(line: str, delimiter: str) -> list[str]:
    if delimiter == SPACE:
        fields = [word.rstrip(",") for word in line.split()]
    elif '"' in line:
        import csv  # only now, for the start-up time

        csv.field_size_limit(max(csv.field_size_limit(), 4 * MAX_LINE))
        fields = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    else:
        fields = line.split(delimiter)
    # Spreadsheets mark text as '0043 or ="0043".
    return [field.strip().strip("=\"'`{}") for field in fields]


def field_cells(field: str, size: int, likeness: Likeness) -> str | None:
    """The cells of a field that is a whole puzzle or nearly one; None for any other field."""
    total = size * size
    if len(field) < total * 3 // 4:
        return field if SPREADSHEET_NUMBER.fullmatch(field) else None
    if len(field) > total + 2 and re.search(r"[\s,|/]", field):
        cells = split_cells(field, size)
        if len(cells.tokens) != total or not cells.is_even:
            return None
        field = "".join(map(cell_of, cells.tokens))
    elif SPREADSHEET_NUMBER.fullmatch(field):
        return field
    elif re.search(_PARTING, field) and (len(field) != total or likeness.share(field) < 0.97):
        return None
    is_border = not field.strip("-_*+") and (len(field) != total or "+" in field)
    is_other = is_border or DATE.match(field)
    return field if likeness.share(field) >= 0.85 and not is_other else None


def long_words(line: str, size: int, likeness: Likeness) -> list[str]:
    """Each whole puzzle, or nearly one, wherever it stands in the line."""
    words = re.split(_PARTING, line)
    return list(filter(None, (field_cells(word, size, likeness) for word in words)))


def settle_table(
    lines: Sequence[str], size: int, likeness: Likeness, options: ReadOptions
) -> Table | None:
    """Find the delimiter and the puzzle's column from a file's first lines, if it is a bank."""
    lines = _with_quotes_joined(lines)
    numbered = [
        (index, line)
        for index, line in enumerate(lines)
        if len(line) >= size * size * 3 // 4 or SPREADSHEET_NUMBER.search(line)
        if not (is_comment(line.lstrip()) or line.lstrip().startswith("<"))
    ][:64]
    best: tuple[int, str, dict[int, list[tuple[int, str]]]] = (0, SPACE, {})
    for delimiter in (*DELIMITERS, SPACE):
        if delimiter != SPACE and 2 * sum(delimiter in line for _, line in numbered) < len(
            numbered
        ):
            continue
        columns = defaultdict(list)
        for index, line in numbered:
            for column, field in enumerate(split_fields(line, delimiter)):
                if cells := field_cells(field, size, likeness):
                    columns[column].append((index, cells))
        if (found := sum(map(len, columns.values()))) > best[0]:
            best = found, delimiter, columns
    found, delimiter, by_column = best
    # If no delimiter finds them all, it may have found the solutions and missed the puzzles.
    words = sum(len(long_words(line, size, likeness)) for _, line in numbered)
    if not found or (2 * found <= words and not (options.puzzle_field or options.answer_field)):
        return None

    if delimiter in ":|" and any(line.count("[[") > 1 for _, line in numbered):
        return None  # it has cut through program text
    first_row = min(grids[0][0] for grids in by_column.values())
    width = len(split_fields(lines[first_row], delimiter))
    header_line, header = _find_header(lines[:first_row], delimiter, width)
    grids = {column: [cells for _, cells in by_column[column]] for column in sorted(by_column)}
    answer_column = None
    if options.answer_field:
        answer_column = _named_column(options.answer_field, header, width, first_row + 1)
    if options.puzzle_field:
        column = _named_column(options.puzzle_field, header, width, first_row + 1)
    else:
        others = {column: cells for column, cells in grids.items() if column != answer_column}
        rows = {column: {index for index, _ in by_column[column]} for column in others}
        column = _choose_column(others, rows, header, size, options.prefers_solutions)
    if column == answer_column or column < 0:
        cause = "the puzzle and its answer need a field each: set --puzzle-field"
        if (column < 0 and answer_column is None) or len(grids) > 2:
            cause = "several fields of this row are puzzles: choose one with --puzzle-field"
        raise PuzzleError(cause, first_row + 1, 1)
    # A stray second puzzle, or one that slipped to another field, does not make a column.
    own_rows = {index for index, _ in by_column.get(column, [])}
    beside = [
        other
        for other, found in by_column.items()
        if (shared := sum(index in own_rows for index, _ in found))
        and (2 * shared > len(own_rows) or all(map(is_full, grids[other])))
    ]
    return Table(delimiter, column, answer_column, width, frozenset(beside), header, header_line)


def _with_quotes_joined(lines: Sequence[str]) -> list[str]:
    """Put a row whose quoted field spans lines on the first of them."""
    joined = list(lines)
    odd = [index for index, line in enumerate(lines) if line.count('"') % 2 and '"""' not in line]
    for start, end in zip(odd[::2], odd[1::2], strict=False):
        if re.search(r'(?:^|[,;\t])"[^"]*$', lines[start]) and end - start < 40:
            joined[start : end + 1] = [" ".join(lines[start : end + 1])] + [""] * (end - start)
    return joined


def _find_header(above: Sequence[str], delimiter: str, width: int) -> tuple[int, list[str]]:
    for index in reversed(range(len(above))):
        line = above[index]
        names = split_fields(line.lstrip("# ") if line.startswith("# ") else line, delimiter)
        wordy = sum(any(map(str.isalpha, name)) for name in names)
        is_numbered = names[-2:] == [str(width - 3), str(width - 2)] or names[:2] == ["0", "1"]
        if width - 1 <= len(names) <= width + 1 and (wordy >= min(width, 2) or is_numbered):
            return index + 1, names
    return 0, []


def _named_column(field: str, header: list[str], width: int, line: int) -> int:
    names = [name.casefold() for name in header]
    if field.casefold() in names and not field.isdecimal():
        return names.index(field.casefold())
    position = position_of(field)
    if position is not None and position < max(width, len(header)):
        return position
    known = ", ".join(map(quoted, header[:20])) or f"1 to {width}, and there is no header"
    raise PuzzleError(f"there is no field {quoted(field)}; the fields are {known}", line, 1)


def _choose_column(
    grids: dict[int, list[str]],
    rows: dict[int, set[int]],
    header: list[str],
    size: int,
    prefers_solutions: bool,
) -> int:
    """The puzzle's column among those that hold grids, or -1 if there is no telling."""
    names = dict(enumerate(map(field_name, header)))
    by_name = [column for name in PUZZLE_NAMES for column in names if names[column] == name]
    solutions = [
        column
        for column, cells in grids.items()
        if SOLUTION_NAME.search(names.get(column, ""))
        or (column not in by_name and 2 * sum(map(is_full, cells)) > len(cells))
    ]
    if prefers_solutions and solutions:
        return solutions[0]
    if named := [column for column in by_name if column in grids]:
        return named[0]
    puzzles = [column for column in grids if column not in solutions]
    # Long ids and times can pass for damaged puzzles, but not beside whole ones.
    whole = [c for c in puzzles if any(len(cells) == size * size for cells in grids[c])]
    if not puzzles:
        is_named_solution = any(SOLUTION_NAME.search(names.get(c, "")) for c in solutions)
        return next(iter(by_name * is_named_solution + solutions), -1)
    best = max(whole or puzzles, key=lambda column: len(rows[column]))
    rivals = [c for c in whole if c != best and 2 * len(rows[c] & rows[best]) > len(rows[best])]
    return -1 if rivals else best
