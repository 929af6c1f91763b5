"""Decode links that hold a whole puzzle, as f-puzzles' do: JSON, compressed by lz-string.

No link is ever fetched.
"""

import re
from functools import lru_cache
from string import ascii_lowercase, ascii_uppercase, digits
from typing import Any
from urllib.parse import unquote

from csp_sudoku.errors import PuzzleError
from csp_sudoku.readers.common.json_parse import parse
from csp_sudoku.readers.common.link_patterns import LINK

MAX_DECODED = 1_000_000  # characters

# The compressed part of a link; `{}` takes a pattern for its start. A JSON object starts with "N4".
_PACKED = r"(?:[?&](?:load|puzzle)=(?!fpuz)|fpuz(?:zles)?)({}[\w+/=%$-]*)"
_BITS = {
    char: f"{at:06b}" for at, char in enumerate(f"{ascii_uppercase}{ascii_lowercase}{digits}+/")
}
_BITS |= {"-": _BITS["/"], " ": _BITS["+"], "=": "", "$": ""}
_BYTE, _WIDE_CHARACTER, _END = range(3)  # the codes that stand for no earlier text


@lru_cache(64)  # the start of a file is read more than once
def document_in(link: str) -> Any:
    """Return the JSON value that a link holds, or raise `PuzzleError` if it holds none."""
    match = re.search(_PACKED.format("N4"), link)
    if not match and LINK.search(link):
        raise PuzzleError("this link has a puzzle in a form that is not read")
    if not (match := match or re.search(_PACKED.format("[^.]"), link)):
        raise PuzzleError("this link holds no puzzle, and is not fetched")
    try:
        if len(match[1]) > MAX_DECODED:
            raise OverflowError
        text = _unpack("".join([_BITS[char] for char in unquote(match[1])]))
    except OverflowError:
        raise PuzzleError(
            f"this link unpacks to over the limit of {MAX_DECODED} characters"
        ) from None
    except (LookupError, ValueError):
        raise PuzzleError("this link is broken: it may have been cut short") from None
    values = parse(text)
    return values[0][1] if len(values) == 1 else None


def _unpack(bits: str) -> str:
    """Return the text that lz-string has packed into these bits.

    Each code stands for a new character, or for a phrase: an earlier piece and the character after
    it.
    """
    at = length = 0

    def take(width: int) -> int:
        """Return the next so many bits as a number, the lowest first."""
        nonlocal at
        at += width
        return int(bits[at - width : at][::-1], 2)  # past the end, this raises

    phrases, pieces = ["", "", ""], [""]
    while (code := take(len(phrases).bit_length())) != _END:
        if code in (_BYTE, _WIDE_CHARACTER):
            phrases.append(chr(take(8 if code == _BYTE else 16)))
            code = len(phrases) - 1
        last = pieces[-1]
        pieces.append(last + last[0] if code == len(phrases) else phrases[code])
        if last:
            phrases.append(last + pieces[-1][0])
        if (length := length + len(pieces[-1])) > MAX_DECODED:
            raise OverflowError
    return "".join(pieces)
