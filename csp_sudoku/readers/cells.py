"""Split one line into cells, setting aside frames, brackets and separators.

The tokens may include row labels and empty edge columns. Only the whole grid can tell those apart.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from .symbols import NOT_A_CELL, cell_of

LIGHT_BARS = "|!│¦┆┊"
HEAVY_BARS = "║┃‖"

BAR = re.compile(f"[{LIGHT_BARS}{HEAVY_BARS}]")
_BRACKET = re.compile(r"[\[\](){}]")
_COMMENT = re.compile(r"\s(?:#|//)(?:\s|[A-Za-z]{2}).*")
_CODE = re.compile(r"^[^=:]*[=:]\s*(?=[\w.]*[\[({])|\b[A-Za-z][\w.]{0,20}\(|,\s*\w+=.*")
_LIST_ITEM = re.compile(r""""([^"]*)"|'([^']*)'|([^\s,;\[\](){}]+)""")
_INLINE_BORDER = re.compile(r"\+[-=+]{3,}\+|[─━═┌-╏╒-╬]{3,}|(?<!\S)-+(?:\+-+)+(?!\S)")


class Cells(NamedTuple):
    tokens: list[str]
    box_width: int = 0  # as drawn by bars
    is_even: bool = True  # False: groups of unequal length, so a cell may have slipped


def split_cells(line: str, size: int) -> Cells:
    """The cells of a row, or of a whole puzzle written on one line."""
    if "#" in line or "//" in line:
        line = _COMMENT.sub("", line)
    if "ow " in line:
        line = re.sub(r"^\s*[Rr]ow (?=\d)", "r", line)  # a label is one word
    if "=" in line:
        line = re.sub(r"^\s*\w+\s*=\s*(?=[\"'])", "", line)
    line = line.replace("vec![", "[")
    if BAR.search(line):
        return _framed(line, size)
    if _BRACKET.search(line):
        return _listed(line, size)
    delimiter = max(",;\t", key=line.count)
    if delimiter in line:
        fields = line.split(delimiter)
        if max(map(len, fields)) > 1 or " " in line:
            fields = [field.strip().strip("\"'").strip() for field in fields]
        if whole := _packed(list(filter(None, fields)), size * size):
            return whole
        if len(fields) >= size or max(map(len, fields)) <= 1:
            return Cells(fields)
    return _from_words(re.findall(r"[^\s,;/\"']+", line), size)


def _packed(words: list[str], total: int) -> Cells | None:
    """Words of equal length that have one character per cell, as in `53. .7. ...`."""
    text = "".join(words)
    if len(text) != total or len(set(map(len, words))) != 1:
        return None
    if len(words[0]) > 3 and all(cell_of(word) != NOT_A_CELL for word in words):
        return None  # four times `None` is not sixteen cells
    return Cells(list(text))


def _from_words(words: list[str], size: int) -> Cells:
    if cells := _packed(words, size * size) or _packed(words, size):
        return cells
    if len(words) >= size:
        return Cells(words)
    for start, stop in ((1, len(words)), (0, len(words) - 1), (1, len(words) - 1)):
        if cells := _packed(words[start:stop], size):
            return Cells(words[:start] + cells.tokens + words[stop:])
    if len(words) > size / 2:
        return Cells(words)
    return Cells(list("".join(words)), is_even=len(words) <= 1)


def _listed(line: str, size: int) -> Cells:
    groups = [
        ["".join(item).strip() for item in _LIST_ITEM.findall(part)]
        for part in _BRACKET.split(_CODE.sub("(", line))
    ]
    groups = [group for group in groups if group]
    cells = _from_words([word or "." for group in groups for word in group], size)
    if len(cells.tokens) == size * size and len(set(map(len, groups))) > 1:
        return cells._replace(is_even=False)
    return cells


def _framed(line: str, size: int) -> Cells:
    if len(line) > size * size:
        line = _INLINE_BORDER.sub(" ", line)
    if " " in line:
        line = line.replace("||", HEAVY_BARS[0])
    segments = BAR.split(line.replace(",", " ").replace(";", " "))
    head, *inner, tail = segments
    is_closed = not (head.strip() or tail.strip())
    words = " ".join(segments).split()

    if len(line) > size * size and (whole := _from_words(words, size)).is_even:
        lengths = {len("".join(segment.split())) for segment in segments} - {0}
        if len(whole.tokens) == size * size:
            return whole._replace(is_even=len(lengths) == 1 or size > 9)

    # `|1 | 4|` has as many parts as `1| | |4`, but they are boxes.
    is_two_boxes = len(inner) == 2 and not tail.strip() and len(inner[0]) in (2, 5)
    if len(segments) >= size and not is_two_boxes:  # a bar between every two cells
        is_table = is_closed and (len(inner) >= size or all(len(part) > 1 for part in inner))
        kept = inner if is_table else segments
        boxes = sum(bool(BAR.search(part)) for part in re.split(f"[{HEAVY_BARS}]", line)[1:-1])
        tokens = [re.sub(r"^\*\*(.+)\*\*$", r"\1", segment.strip()) for segment in kept]
        return Cells(tokens, size // boxes if boxes > 1 and size % boxes == 0 else 0)

    for before, boxed, after in (
        ([], [head] * bool(head.strip()) + inner + [tail] * bool(tail.strip()), []),
        ([], segments, []),
        ([head.strip()], inner + [tail] * bool(tail.strip()), []),
        ([head.strip()] * bool(head.strip()), inner, [tail.strip()]),
    ):
        if boxed and size % len(boxed) == 0 and (tokens := _in_boxes(boxed, size // len(boxed))):
            return Cells(before + tokens + after, size // len(boxed))
    return Cells(_from_words(words, size).tokens, is_even=False)


def _in_boxes(segments: list[str], width: int) -> list[str]:
    """`width` cells from each segment, or nothing if one of them has another number."""
    tokens: list[str] = []
    is_aligned = max(map(len, segments)) - min(map(len, segments)) <= (len(segments[0]) > width)
    for segment in segments:
        words = segment.split()
        if len(words) == width:
            tokens += words
        elif len(words) == 1 and len(words[0]) == width:
            tokens += words[0]
        elif is_aligned and (placed := _by_position(segment, width)):
            tokens += placed
        else:
            return []
    return tokens


@lru_cache(maxsize=4096)
def _by_position(segment: str, width: int) -> list[str]:
    """Where a space is a blank, only its place says which cell a digit is in."""
    if len(segment) == width:
        return [char.strip() for char in segment]
    pitch = max(len(segment) // width, 2)
    if abs(len(segment) - pitch * width) > 1:
        return []
    tokens = [""] * width
    phases = {0} if len(segment) < pitch * width else set()  # unpadded, a cell starts it
    for word in re.finditer(r"\S+", segment):
        slot, phase = divmod(word.end() - 1, pitch)
        phases.add(phase)
        if slot >= width or len(phases) > 1:
            return []
        tokens[slot] = word[0]
    return tokens


def column_of(line: str, tokens: list[str], index: int) -> int:
    """Where in `line` the token at `index` starts, counting from 1."""
    start = end = 0
    for token in tokens[: index + 1]:
        start = max(line.find(token, end), end)
        end = start + len(token)
    return start + 1
