"""A shortcut through a file of many grids that are all drawn alike.

The text from one grid to the next becomes a regular expression with a group for each cell. Whatever
departs from it is left for `TextReader` to judge.
"""

import re
from collections import defaultdict
from collections.abc import Sequence

from .cells import BAR
from .records import Record
from .symbols import Alphabet

_FEWEST_GRIDS = 20  # below this, compiling the expression costs more than it saves


def learn_template(
    lines: Sequence[str], records: Sequence[Record], alphabet: Alphabet
) -> re.Pattern[str] | None:
    """From a file's first lines and their records."""
    if len(records) < _FEWEST_GRIDS:
        return None
    size = len(alphabet.symbols)
    model, following = records[1:3]
    if not (model.locate and model.line and following.line):
        return None
    places = defaultdict(list)
    used = set("".join(record.cells for record in records)).intersection(alphabet.characters)
    for index in range(size * size):
        line, column, token = model.locate(index)
        if line and not token and BAR.search(lines[line - 1]):  # a space in a frame
            column, token = _column_elsewhere(records, index, lines, len(lines[line - 1])), " "
            used.add(" ")
        places[line].append(((column or 0) - 1, token))
    if len(places) != size:
        return None
    cell = f"[{re.escape(''.join(sorted(used)))}]"

    parts = []
    for number in range(model.line, following.line):
        text = lines[number - 1]
        part = _row(text, places[number], cell) if number in places else _between(text, size)
        if part is None:
            return None
        parts.append(part + "\n")
    return re.compile("".join(parts))


def _column_elsewhere(
    records: Sequence[Record], index: int, lines: Sequence[str], length: int
) -> int:
    """Where other grids have this cell, if they agree and their rows are as long; else 0."""
    found = [record.locate(index) for record in records[:_FEWEST_GRIDS] if record.locate]
    columns = {column for _, column, token in found if token}
    is_regular = all(line and len(lines[line - 1]) == length for line, _, _ in found)
    return (columns.pop() or 0) if is_regular and len(columns) == 1 else 0


def _row(text: str, tokens: list[tuple[int, str]], cell: str) -> str | None:
    for delimiter in ",;\t":
        if text.split(delimiter) == [token for _, token in tokens]:
            return delimiter.join([f"({cell})?"] * len(tokens))
    pattern, end = "", 0
    for start, token in tokens:
        if len(token) != 1 or start < end or text[start : start + 1] != token:
            return None
        pattern += f"{re.escape(text[end:start])}({cell})"
        end = start + 1
    return None if re.search(r"\w\(", text) else pattern + re.escape(text[end:])


def _between(text: str, size: int) -> str | None:
    """A border or a title. Its numbers may change, but never grow as long as a row."""
    if len(re.findall(r"\d+", text)) > 2 or len(re.findall(r"\d", text)) >= size:
        return None
    longest = 9 if re.search(r"[A-Za-z]{3}", text) else size - 2
    return f"[0-9]{{1,{longest}}}".join(map(re.escape, re.split(r"[0-9]+", text)))
