"""Read an answer. In free text it is the writer's final one, and never an earlier draft."""

import re
from functools import partial

from ..puzzle import INVALID
from .loops import tag_starts
from .records import Record
from .symbols import alphabet_of, is_packed, strangers
from .unwrap import one_value
from .values import Values, values_of

_TAG = re.compile(r"(?i)<(/?)(answer|think)(?:ing)?(?:\s[^<>]{0,200})?>")
_LATEX = r"\\(begin|end)\{\w+\*?\}(?:\{[^{}]*\})?|\\c?line\{[^{}]*\}|\\[a-zA-Z]+|\\[][()]|[${}]"
_LIST = r"\[\s*\[(?:[^][]*\][\s,]*\[)*[^][]*\][\s,]*\]|\[[^][]{31,}\]"
_LONGEST_GRID = 16 * 1024  # characters


def answer_digits(answer: object, symbols: str) -> bytes:
    """An answer's digits, with INVALID among them if it cannot be read."""
    size = len(symbols)
    if isinstance(answer, str) and len(answer) == size * size and is_packed(answer):
        return alphabet_of(symbols).digits(answer)
    values, answer = values_of(size, symbols), one_value(answer)
    is_text = isinstance(answer, str)
    record = _last_grid(_final_part(str(answer)), values) if is_text else values.read(answer)
    if record is None or len(record.cells) != size * size:
        return bytes([INVALID]) * size**2
    return alphabet_of(symbols).digits(record.cells)


def _final_part(text: str) -> str:
    """What stands in the last <answer> element, or else all that is outside <think>."""
    outside: list[str] = []
    answer = None
    start, inside = 0, ""
    for tag in filter(None, map(partial(_TAG.match, text), tag_starts(text))):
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
    if len(text) < _LONGEST_GRID // 4 and (record := values.drawings.read(text)):
        return record
    end = len(text)
    while end > 0:
        start, end = _last_stretch(text, end, values)
        stretch = text[start:end]
        if record := values.drawings.read(stretch) or _last_in(
            _plain(stretch, values.size), values
        ):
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
    """Without LaTeX, bold type and full stops, and with each long list on lines of its own."""
    if "\\" in text:
        text = re.sub(r"\\\\(?:\[\w+\])?\s*", "\n", text).replace("&", ",")
        text = re.sub(_LATEX, lambda tag: "\n" if tag[1] else "", text)
    text = re.sub(
        _LIST, lambda list_: f"\n{list_[0]}\n" if list_[0].count(",") > 3 * size else list_[0], text
    )
    if not re.search(r"\*{3}|(?<!\*)\*(?!\*)", text):  # else stars are blanks
        text = text.replace("**", "")
    return re.sub(rf"(?<![\w.])([^\W0_xX]{{{size * size}}})\.(?!\S)", r"\1", text)


def _last_in(text: str, values: Values) -> Record | None:
    """The last grid, be it whole or damaged; but a row or two that are talked about are none."""
    lines = text.split("\n")
    following = len(lines) + 1
    for record in reversed(values.records_in(text)):
        if len(record.cells) == values.size**2:
            return Record(record.answer) if isinstance(record.answer, str) else record
        written = "".join(lines[(record.line or 1) - 1 : following - 1])
        if record.error and _is_mostly_grid(written, values):
            return record
        following = record.line or following
    return None


def _is_mostly_grid(text: str, values: Values) -> bool:
    """Whether text has a good share of a grid's digits, and few words."""
    others = strangers(re.sub(r"\W|[Rr]ow", "", text), values.guard.symbols)
    cells = len(re.findall(r"[\w.]", text)) - len(others)
    return cells >= values.size**2 // 3 and len(others) < cells
