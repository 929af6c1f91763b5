"""Take markup and words off the rows of a reply. The puzzle's size says what a row is."""

import re
from itertools import groupby
from operator import itemgetter

from ..record import Row

# What writers put around a grid, and what stands for it in plain text.
_MARKUP = (
    (r"\\(?:\\(?:\[\w+\])?\s*|(?:begin|end)\{\w+\*?\}(?:\{[^{}]{,99}\})?|n(?![a-z]{2}))", "\n"),
    (r"\\(?:(?:c?line|\w{,9}color)\{[\w-]*+\}|[a-zA-Z]+|[][()])", ""),
    (r"[${}`✓✔✅]", ""),
    (r"&", ","),
    (r"<[\w/|｜][^<>]{0,30}>", "\n"),  # HTML, and a model's end token
    (r"""\n(?<=[,\[]\n) *+(?=["']?\w{1,4}["']?,?\n)""", " "),  # JSON with a line for each cell
    (r"\*\*(?<![\w*]\*\*)(\w[^*\n]*+)\*\*(?![\w*])", r"\1"),
)
_BETWEEN = r"""[ ,|+/\[\]"']"""
_HAS_MORE_THAN_CELLS = re.compile(r"[a-zR-Z=]|^ *[-*•#]+ |^\W*[A-Z]\d+:")
_PROSE = re.compile(r"(?!.*(?:None|null|\w{40})).*[a-z]{2} [a-z]{2}")
_TITLE = "Words"


def plain_lines(text: str) -> list[str]:
    text = text.replace("\r\n", "\n").replace("\r", "\n") + "\n"
    for pattern, plain in _MARKUP:
        text = re.sub(pattern, plain, text)
    return text.split("\n")


def row_readings(lines: list[str], symbols: str) -> list[list[Row]]:
    """Rows with words around them may go on from bare ones, or be a list of their own."""
    marked = []
    for number, line in enumerate(lines, 1):
        rows = rows_in(line, symbols) if _HAS_MORE_THAN_CELLS.search(line) else []
        other = _TITLE if not rows and _PROSE.match(line) else line
        marked += [(bool(rows), (number, row)) for row in rows or [other]]
    groups = [[row for _, row in group] for _, group in groupby(marked, itemgetter(0))]
    together = [row for group in groups for row in group]
    apart = [row for group in groups for row in [*group, (0, _TITLE)]]
    return [apart, together] if len(groups) > 1 else [together]


def rows_in(line: str, symbols: str) -> list[str]:
    """A line's first run of cells that is as long as a row; or all its runs, if they make grids."""
    size, cell = len(symbols), rf"[\d._{symbols}]"
    rows: list[str] = []
    grids: list[str] = []
    for run in re.findall(rf"(?<!\w){cell}++(?:{_BETWEEN}{{1,6}}+{cell}++)*+(?!\w)", line):
        for text in (run, run.removesuffix(".")) if len(run) >= size else ():
            cells = _cells(re.split(f"{_BETWEEN}+", text), size)
            if len(cells) in (size, size * size):
                (rows if len(cells) == size else grids).append(" ".join(cells))
                break
    return grids or (rows if len(rows) == size else rows[:1])


def _cells(words: list[str], size: int) -> list[str]:
    """Each word is a cell, or else they are groups of equal length."""
    if len(words) in (size, size * size) and max(map(len, words)) <= len(str(size)):
        return words
    return list("".join(words)) if len(set(map(len, words))) == 1 else []
