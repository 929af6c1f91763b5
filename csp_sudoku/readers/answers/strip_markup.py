"""Take markup and words off the rows of a reply. The puzzle's size says what a row is."""

import re

from csp_sudoku.readers.common.record import Row
from csp_sudoku.readers.common.symbols import BLANKS, possible_symbols, squeezed, strangers

# What writers put around a grid, and what stands for it in plain text.
_MARKUP = (
    (r"\\(?:\\(?:\[\w+\])?\s*|(?:begin|end)\{\w+\*?\}(?:\{[^{}]{,99}\})?|n(?![a-z]{2}))", "\n"),
    (r"\\(?:(?:c?line|\w{,9}color)\{[\w-]*+\}|[a-zA-Z]+|[][()])", ""),
    (r"[${}`✓✔✅]|\.(?<=[])]\.)(?!\S)", ""),  # with the full stop after a list
    (r"&|</td>\s*<td[^<>]{0,30}>", ","),
    (r"<[\w/|｜][^<>]{0,30}>", "\n"),  # HTML, and a model's end token
    (r"""\n(?<=[,\[]\n) *+(?=["']?(?:\w\w?|null|None)["']?,?\n)""", " "),  # a line for each cell
    (r"\*\*(?<![\w*]\*\*)(\w[^*\n]*+)\*\*(?![\w*])", r"\1"),
)
_BETWEEN = r"""[ \t,|+/\[\]"']"""
_BULLET_OR_LABEL = re.compile(r" *[-*•#]+ |\W*[A-Z]\d+ ?[:=]")
_PROSE = re.compile(r"(?!.*(?:None|null|\w{40})).*[a-z]{2} [a-z]{2}")
_HEADING = re.compile(r"\D{,20}\d+:\W*")
_TITLE = (0, "Words")


def plain_lines(text: str) -> list[str]:
    """Return a reply's lines, with LaTeX, HTML and Markdown turned into plain text."""
    text = text.replace("\r\n", "\n").replace("\r", "\n") + "\n"
    for pattern, plain in _MARKUP:
        text = re.sub(pattern, plain, text)
    return text.split("\n")


def row_readings(lines: list[str], symbols: str) -> list[list[Row]]:
    """Return the lines in two ways for the text reader, with the words taken off any rows.

    In the first, rows that had words around them are a grid of their own. In the second, they go on
    from the rows before them.
    """
    apart: list[Row] = []
    together: list[Row] = []
    listed = 0  # rows with words, one after the other
    for number, line in enumerate(lines, 1):
        has_words = strangers(cells := squeezed(line), symbols + possible_symbols(len(symbols)))
        rows = _rows_in(line, symbols) if has_words or _BULLET_OR_LABEL.match(line) else []
        for row in rows:
            apart += [(number, row)] if listed % len(symbols) else [_TITLE, (number, row)]
            together.append((number, row))
            listed = listed + 1 if row.count(" ") < len(symbols) else 0  # or it is a whole grid
        if not rows:
            is_dots = "." in cells and not cells.strip(BLANKS) and len(cells) != len(symbols)
            other = _TITLE if is_dots or (has_words and _PROSE.match(line)) else (number, line)
            apart += [_TITLE, other] if cells and (listed or has_words) else [other]
            together += [] if _HEADING.fullmatch(line) else [other]
            listed = 0 if cells else listed
    return [apart, together]


def _rows_in(line: str, symbols: str) -> list[str]:
    """Return the rows among a line's words: its first, or all of them if they make whole grids."""
    size, cell = len(symbols), rf"[\d._{symbols}]"
    rows: list[str] = []
    grids: list[str] = []
    for run in re.findall(rf"(?<!\w){cell}++(?:{_BETWEEN}{{1,6}}+{cell}++)*+(?!\w)", line):
        for text in (run, run.removesuffix(".")) if len(run) >= size else ():
            cells = _cells(re.sub(_BETWEEN, " ", text).split(), size)
            if len(cells) in (size, size * size):
                (rows if len(cells) == size else grids).append(" ".join(cells))
                break
    return grids or (rows if len(rows) == size else rows[:1])


def _cells(words: list[str], size: int) -> list[str]:
    """Return the cells in some words: one per word, or per character if all are as long."""
    if len(words) in (size, size * size) and max(map(len, words)) <= len(str(size)):
        return words
    return list("".join(words)) if len(set(map(len, words))) == 1 else []
