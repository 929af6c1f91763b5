"""Read an answer. In free text it is the writer's final one, and never an earlier draft."""

import re
from functools import partial

from ..puzzle import INVALID
from .loops import cells_of_list, tag_starts
from .records import Record
from .symbols import BLANK_WORDS, alphabet_of, is_packed, strangers
from .unwrap import one_value
from .values import Values, values_of

_TAG = r"(?i)<(/?)(answer|think)(?:ing)?(?:\s[^<>]{0,200})?>(?!\W{0,3}(?:tags?|element)\b)"
_LIST = r"\[\s*\[(?:[^][]*\][\s,]*\[)*[^][]*\][\s,]*\]|\[[^][]{31,}\]"
_LONGEST_GRID = 16 * 1024  # characters

# What writers put around a grid, and what stands for it in plain text.
_LATEX = (
    (r"\\\\(?:\[\w+\])?\s*|\\(?:begin|end)\{\w+\*?\}(?:\{[^{}]*\})?", "\n"),
    (r"\\(?:c?line|\w*color)\{[^{}]*\}|\\[a-zA-Z]+|\\[][()]|[${}]", ""),
    (r"&", ","),
)
_MARKUP = (
    (r"<[\w/|][^<>]{0,30}>", "\n"),
    (r"(?m)[`✓✔✅]|^ *#+ ", ""),
    (r"(?mi)^\W*(?:col(?:umn)?|box|block) ?\d.*", "checked"),
    (r"(?m)^(?!\W*(?i:row))([^:\n]{0,200}[a-z]{2}[^:\n]{0,9}:\**) +(?=[\d|][^a-z\n]*$)", "\\1\n"),
)


def answer_digits(answer: object, symbols: str) -> bytes:
    """An answer's digits, with INVALID among them if it cannot be read."""
    size = len(symbols)
    if not (cells := _plain_cells(answer, size)):
        values, answer = values_of(size, symbols), one_value(answer)
        is_text = isinstance(answer, str)
        record = _last_grid(_final_part(str(answer)), values) if is_text else values.read(answer)
        if record is None or len(cells := record.cells) != size * size:
            return bytes([INVALID]) * size**2
    return alphabet_of(symbols).digits(cells)


def stored_digits(solution: object, symbols: str) -> bytes:
    """The same, or nothing if it is empty. A second puzzle on its line is not passed over."""
    if cells := _plain_cells(solution, len(symbols)):
        return alphabet_of(symbols).digits(cells)
    if isinstance(solution, str) and "\n" not in solution:
        if solution.strip().lower() in (*BLANK_WORDS, "n/a"):
            return b""
        record = values_of(len(symbols), symbols).read(solution)
        solution = record.cells if record.answer else solution
    return b"" if solution is None or solution == [] else answer_digits(solution, symbols)


def _plain_cells(answer: object, size: int) -> str:
    if isinstance(answer, str):
        return answer if len(answer) == size * size and is_packed(answer) else ""
    return cells_of_list(answer, size) if isinstance(answer, list) else ""


def _final_part(text: str) -> str:
    """What stands in the last <answer> element, or else all that is outside <think>."""
    outside: list[str] = []
    answer = None
    start, inside = 0, ""
    for tag in filter(None, map(partial(re.compile(_TAG).match, text), tag_starts(text))):
        is_closing, name = tag[1], tag[2].lower()
        if name == "think" and is_closing:
            if inside != "think":  # the prompt had the opening tag
                outside, answer = [], None
            inside = ""
        elif inside == "think":
            continue
        elif inside == "answer" and is_closing:
            answer, inside = text[start : tag.start()], ""
        else:
            outside.append(text[start : tag.start()])
            inside = "" if is_closing else name
        start = tag.end()
    if inside == "answer":
        return text[start:]
    if answer is not None:
        return answer
    return "\n".join([*filter(None, outside), "" if inside else text[start:]])


def _last_grid(text: str, values: Values) -> Record | None:
    """Go up from the end, stretch by stretch of lines that are not plain words."""
    if len(text) < _LONGEST_GRID // 4 and (record := values.drawn(text)):
        return record
    end = len(text)
    while end > 0:
        start, end = _last_stretch(text, end, values)
        stretch = text[start:end]
        if record := values.drawn(stretch) or _last_in(_plain(stretch, values.size), values):
            return record
        end = start - 1
    return None


def _last_stretch(text: str, end: int, values: Values) -> tuple[int, int]:
    is_title = values.guard.is_title
    start = end + 1
    while start > 0 and end - start < _LONGEST_GRID:
        above = text.rfind("\n", 0, start - 1) + 1
        line = text[above : start - 1]
        if "```" in line[:3] or (is_title(line) and "\\" not in line):
            if text[start:end].strip():
                break
            end = max(above - 1, 0)
        start = above
    return start, end


def _plain(text: str, size: int) -> str:
    """Without LaTeX, markup and full stops, and with each long list on a line of its own."""

    def on_one_line(found: re.Match[str]) -> str:
        is_long = found[0].count(",") > 3 * size
        return "\n{}\n".format(" ".join(found[0].split())) if is_long else found[0]

    for pattern, plain in _LATEX * ("\\" in text) + _MARKUP:
        text = re.sub(pattern, plain, text)
    text = re.sub(rf"(?m)^ *[*•] (?=(?:\S+ +){{{size - 1}}}\S+ *$)", "", text)  # bullets
    if not re.search(r"\*{3}|(?<!\*)\*(?!\*)", text):  # else stars are blanks
        text = text.replace("**", "")
    text = re.sub(rf"(?<![\w.])([^\W0_xX]{{{size * size}}})\.(?!\S)", r"\1", text)
    return re.sub(_LIST, on_one_line, text)


def _last_in(text: str, values: Values) -> Record | None:
    """The last grid, be it whole or damaged; but rows that are only talked about are none."""
    lines = text.split("\n")
    following = len(lines) + 1
    for record in reversed(values.records_in(text)):
        if len(record.cells) == values.size**2:
            return Record(record.answer) if isinstance(record.answer, str) else record
        written = "".join(lines[(record.line or 1) - 1 : following - 1])
        if record.error and _is_an_attempt(written, values):
            return record
        following = record.line or following
    return None


def _is_an_attempt(text: str, values: Values) -> bool:
    """Two bare rows are, or over half of the labelled ones; and prose with digits in it is not."""
    bare = re.sub(r"(?i)row ?\d+", "", text)
    others = strangers(re.sub(r"\W", "", bare), values.guard.symbols)
    cells = len(re.findall(r"[\w.]", bare)) - len(others)
    least = 2 * values.size if bare == text and not others else values.size**2 // 2 + 1
    return cells >= least and len(others) < cells
