"""Strip the markup and words around a grid's rows in a language model's reply.

A row is recognised by its number of cells, as the puzzle's size is known.
"""

import re

from csp_sudoku.readers.common.record import Row
from csp_sudoku.readers.common.symbols import BLANKS, possible_symbols, squeezed, strangers

# Patterns for LaTeX, HTML and Markdown, each with its replacement, applied in this order.
_MARKUP = (
    (r"\\(?:\\(?:\[\w+\])?\s*|(?:begin|end)\{\w+\*?\}(?:\{[^{}]{,99}\})?|n(?![a-z]{2}))", "\n"),
    (r"\\(?:(?:c?line|\w{,9}color)\{[\w-]*+\}|[a-zA-Z]+|[][()])", ""),
    (r"[${}`✓✔✅]|\.(?<=[])]\.)(?!\S)", ""),  # with the full stop after a list
    (r"&|</td>\s*<td[^<>]{0,30}>", ","),
    (r"<[\w/|｜][^<>]{0,30}>", "\n"),  # HTML, and a model's end token
    (r"""\n(?<=[,\[]\n) *+(?=["']?(?:\w\w?|null|None)["']?,?\n)""", " "),  # JSON, a cell a line
    (r"\*\*(?<![\w*]\*\*)(\w[^*\n]*+)\*\*(?![\w*])", r"\1"),
)
_BETWEEN = r"""[ \t,|+/\[\]"']"""
_BULLET_OR_LABEL = re.compile(r" *[-*•#]+ |\W*[A-Z]\d+ ?[:=]")
_PROSE = re.compile(r"(?!.*(?:None|null|\w{40})).*[a-z]{2} [a-z]{2}")
_HEADING = re.compile(r"\D{,20}\d+:\W*")
_GRID_BREAK = (0, "Words")  # a made-up title line, at which the text reader ends a grid


def plain_lines(text: str) -> list[str]:
    """Return a reply's lines, with LaTeX, HTML and Markdown turned into plain text."""
    text = text.replace("\r\n", "\n").replace("\r", "\n") + "\n"
    for pattern, plain in _MARKUP:
        text = re.sub(pattern, plain, text)
    return text.split("\n")


def row_readings(lines: list[str], symbols: str) -> list[list[Row]]:
    """Return two versions of the lines, numbered for the text reader, with rows stripped of words.

    At size 4, "Row 2 is 3 4 1 2" becomes "3 4 1 2". In the first version, such rows start a grid
    of their own. In the second, they continue the bare rows before them.
    """
    apart: list[Row] = []
    together: list[Row] = []
    listed = 0  # how many consecutive rows have had words around them
    for number, line in enumerate(lines, 1):
        has_words = strangers(cells := squeezed(line), symbols + possible_symbols(len(symbols)))
        rows = _rows_in(line, symbols) if has_words or _BULLET_OR_LABEL.match(line) else []
        for row in rows:
            apart += [(number, row)] if listed % len(symbols) else [_GRID_BREAK, (number, row)]
            together.append((number, row))
            listed = listed + 1 if row.count(" ") < len(symbols) else 0  # or it is a whole grid
        if not rows:
            is_dots = "." in cells and not cells.strip(BLANKS) and len(cells) != len(symbols)
            other = _GRID_BREAK if is_dots or (has_words and _PROSE.match(line)) else (number, line)
            apart += [_GRID_BREAK, other] if cells and (listed or has_words) else [other]
            together += [] if _HEADING.fullmatch(line) else [other]
            listed = 0 if cells else listed
    return [apart, together]


def _rows_in(line: str, symbols: str) -> list[str]:
    """Return the runs of cells among a line's words, each with spaces between its cells.

    Runs as long as a grid win. Otherwise only the first row counts, unless the line has exactly a
    grid's worth of rows.
    """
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
    """Return a cell per word, or per character if the words are equally long: "530 070 000"."""
    if len(words) in (size, size * size) and max(map(len, words)) <= len(str(size)):
        return words
    return list("".join(words)) if len(set(map(len, words))) == 1 else []
