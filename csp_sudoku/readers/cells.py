"""Split one line into cells, setting aside frames, brackets and separators.

The tokens may include row labels and empty edge columns. Only the whole grid can tell those apart.
"""

import re
from typing import NamedTuple
from unicodedata import normalize

from .symbols import NOT_A_CELL, cell_of

_LIGHT_BARS = "|!│¦┆┊"
_HEAVY_BARS = "║┃‖"

BAR = re.compile(f"[{_LIGHT_BARS}{_HEAVY_BARS}]")
_BRACKET = re.compile(r"[\[\](){}]")
_COMMENT = r"\s(?:#|//)(?:\s|[A-Za-z]{2}).{0,60}$"
_CODE = (  # what a program writes around its rows: `grid = array(`, `, dtype=int8)`
    r"""^(?:\w+ ?= ?\d+; *)?[^=:]{1,40}[=:]\s*(?:array2d\([\d., ]{0,24})?(?=[\w.!]*[\[({"'])"""
    r"|\b[A-Za-z][\w.]{0,20}\(|\bvec!|,\s*dtype=[\w.'<]+|(?<=\[)\||\|(?=\])"
)
_ROW_LABEL = re.compile(
    r"(?i)[\s>*-]*(?:(?:row ?|r)\d\d?\**[:.)]?|\d\d?[:)])\**\s(?!\s*[rR]\w{0,3} ?\d)"
)
_LIST_ITEM = r""""([^"]*)"|'([^']*)'|([^\s,;\[\](){}]+)"""
_EMPTY_FIELD = r"""(?<![^,;\t])(?![^,;\t])|(?<=')(?=')|(?<=")(?=")"""
_FOLD = r"(?<=[+|│║┃┐┤┘╗╣╝])\s(?=[+|│║┃┌├└╔╠╚])"
_BORDER = re.compile(r"[-+=*_~]+|(?=.*---)[-+=*:.']+|(?=.*-)[-:]+")
_TO_MARKS = dict.fromkeys(range(ord("─"), ord("╿") + 1), "=")  # the characters that draw boxes
_TO_MARKS |= dict.fromkeys(map(ord, f" \t,;{_LIGHT_BARS}{_HEAVY_BARS}"), "")
_EDITED = str.maketrans("–—", "--", "\ufeff\u200b\ufe0f\u20e3")


class Cells(NamedTuple):
    tokens: list[str]
    box_width: int = 0  # as drawn by bars
    is_even: bool = True  # False: groups of unequal length, so a cell may have slipped


def unedited(line: str) -> str:
    """Undo what editors do to text: wide digits, special spaces, `…` for three dots."""
    return line if line.isascii() else normalize("NFKC", line).translate(_EDITED)


def unfolded(line: str) -> list[str]:
    """The lines of a frame that has been flattened onto one; any other line as it is."""
    if len(line) < 32 or not re.search(r"[-─═]{2}[+┐╗] [|│║]", line):
        return [line]
    return re.split(_FOLD, re.sub(r"^[^+|┌╔]*[A-Za-z][^+|┌╔]*", r"\g<0>+ ", line))


def border_marks(line: str) -> str:
    """A border without its bars and spaces, or nothing for any other line."""
    marks = line.translate(_TO_MARKS)
    return marks if _BORDER.fullmatch(marks) else ""


def split_cells(line: str, size: int = 0) -> Cells:
    """The cells of a row, or of a whole puzzle on one line.

    Only a frame whose blanks are spaces needs the `size`.
    """
    if "#" in line or "//" in line:
        line = re.sub(_COMMENT, "", line)
    if label := _ROW_LABEL.match(line):
        cells = split_cells(line[label.end() :], size)
        return cells._replace(tokens=[label[0].strip(), *cells.tokens])
    if "=" in line or "(" in line or "|]" in line or "![" in line or ":" in line:
        line = re.sub(_CODE, "(", line)
    if "," in line:
        line = line.strip(" |") if line.count("|") <= 2 < line.count(",") else line
    if BAR.search(line):
        return _framed(line, size)
    if _BRACKET.search(line):
        return _listed(line)
    delimiter = max(",;\t", key=line.count)
    if line.count(delimiter) > 2:
        fields = [field.strip(" \t\"'") for field in line.split(delimiter)]
        if len(written := list(filter(None, fields))) < 4 or not _are_packed(written):
            return Cells(fields)
    return _from_words(re.findall(r"[^\s,;/\"']+", line))


def _are_packed(words: list[str]) -> bool:
    """Whether words are of equal length with one character per cell, as in `53. .7. ...`."""
    is_too_few = len(words) < 4 and len(words[0]) <= 2
    return len(set(map(len, words))) == 1 and (is_too_few or NOT_A_CELL in map(cell_of, words))


def _from_words(words: list[str]) -> Cells:
    if len(words) >= 4 and NOT_A_CELL not in map(cell_of, words[1:-1]) and not _are_packed(words):
        return Cells(words)
    for start, stop in ((0, 0), (1, 0), (0, 1), (1, 1)):  # with a label at either end, or none
        middle = words[start : len(words) - stop]
        if middle and len(middle[0]) > 1 and len("".join(middle)) > 3 and _are_packed(middle):
            return Cells([*words[:start], *"".join(middle), *words[len(words) - stop :]])
    if len(words) >= 4:
        return Cells(words)
    return Cells(list("".join(words)), is_even=len(words) <= 1)


def _listed(line: str) -> Cells:
    groups = [
        ["".join(item).strip() for item in re.findall(_LIST_ITEM, part)]
        for part in _BRACKET.split(line)
    ]
    groups = [group for group in groups if group]
    words = [word for group in groups for word in group]
    is_plain = len(words) > 1 and NOT_A_CELL not in map(cell_of, words)
    cells = Cells(words) if is_plain else _from_words(words)
    if 3 < len(groups) < len(cells.tokens) / 2 and len(set(map(len, groups))) > 1:
        return cells._replace(is_even=False)
    return cells


def _framed(line: str, size: int) -> Cells:
    if " " in line:
        line = line.replace("||", _HEAVY_BARS[0])
    segments = BAR.split(re.sub(r"[,;()\[\]]", " ", line))
    head, *inner, tail = segments
    words = " ".join(segments).split()
    counted = _from_words(words)
    if not size or len(counted.tokens) == size * size:
        lengths = {len("".join(segment.split())) for segment in segments} - {0}
        return counted._replace(is_even=counted.is_even and (len(lengths) == 1 or size > 9))

    # `|1 | 4|` has as many parts as `1| | |4`, but they are boxes.
    is_two_boxes = len(inner) == 2 and not tail.strip() and len(inner[0]) in (2, 5)
    if len(segments) >= size and not is_two_boxes:  # a bar between every two cells
        is_closed = not (head.strip() or tail.strip())
        is_padded = all(len(part) > 1 for part in inner)  # then a blank has some width too
        is_table = is_closed and (len(inner) >= size or is_padded)
        boxes = sum(bool(BAR.search(part)) for part in re.split(f"[{_HEAVY_BARS}]", line)[1:-1])
        kept = inner if is_table else segments[is_padded and not head :]
        tokens = [re.sub(r"^\*\*(.+)\*\*$", r"\1", segment.strip()) for segment in kept]
        return Cells(tokens, size // boxes if boxes > 1 and size % boxes == 0 else 0)

    label, *first = head.split(maxsplit=1) or [""]
    last = [tail] * bool(tail.strip())
    for before, boxed, after in (
        ([], [head] * bool(label) + inner + last, []),
        ([], segments, []),
        ([label], first + inner + last, []),
        ([label] * bool(label), first + inner, [tail.strip()]),
    ):
        if (
            len(boxed) > 1 - bool(inner)
            and size % len(boxed) == 0
            and (tokens := _in_boxes(boxed, size // len(boxed)))
        ):
            return Cells(before + tokens + after, size // len(boxed))
    return Cells(counted.tokens if len(words) >= size - 1 else [*"".join(words)], is_even=False)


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


def _by_position(segment: str, width: int) -> list[str]:
    """Where a space is a blank, only its place says which cell a digit is in."""
    if len(segment) == width:
        return [char.strip() for char in segment]
    pitch = max((len(segment) + (width > 2)) // width, 2)
    if abs(len(segment) - pitch * width) > 1:
        return []
    tokens = [""] * width
    phases = {(pitch - 2) // 2} if len(segment) < pitch * width else set()  # unpadded, or centred
    for word in re.finditer(r"\S+", segment):
        slot, phase = divmod(word.end() - 1, pitch)
        phases.add(phase)
        if slot >= width or len(phases) > 1:
            return []
        tokens[slot] = word[0]
    return tokens


def columns_of(line: str, tokens: list[str]) -> list[tuple[int, int]]:
    """Where in `line` each token starts and stops, counting from 0."""
    spans = [(-1, 0)]
    for token in tokens:
        start = max(spans[-1][0] + 1, spans[-1][1])
        found = re.compile(re.escape(token) or _EMPTY_FIELD).search(line, start)
        spans.append(found.span() if found else (start, start))
    return spans[1:]
