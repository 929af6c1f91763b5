"""A puzzle may be *packed* in a notation of its own, such as base 64 or a list of its given cells.

That is not read. But the full grid beside it is then its solution, and must not be judged for it.
"""

import re

from .. import names
from .record import Record, damaged
from .symbols import is_full

PACKED = "this could be a puzzle, but cannot be read; a full grid beside it may be its solution"
_HARMLESS = re.compile(
    r"""(?x) https?:// | (?:19|20)\d\d\W\d\d\W\d\d | \w{8}(?:-\w{4}){3}-    # a link, a date, a UUID
    | (?: [^\d=]+ | -?\d+\.\d+ | \d{,15} ) $                               # words, or a number
    """
)
_NUMBER, _WORD = re.compile(r"[\d.]+"), re.compile(r"""[^\s'"]{7,}""")


def may_be_packed(name: str, value: object, size: int) -> bool:
    """It has many numbers, or a long word of no known kind."""
    if isinstance(value, dict) and not any(map(str.isdecimal, "".join(map(str, value)))):
        return any(may_be_packed(str(key), item, size) for key, item in value.items())
    text, long = str(value).strip(), min(2 * size - 1, 14)
    if len(text) < long or names.is_id(name) or _HARMLESS.match(text):
        return False
    many = size if text[0] in "[{" else max(size, len(text) // 8)
    codes = [word for word in _WORD.findall(text) if len(word) >= long]
    return len(_NUMBER.findall(text)) >= many or not all(map(_HARMLESS.match, codes))


class Lookout:
    """For a file with no bounds to its records: a packed field is for the next grid."""

    def __init__(self, size: int) -> None:
        self._size, self._line, self._follows_puzzle = size, 0, False

    def note(self, name: str, value: str, line: int) -> str | None:
        """Why this field, which is no grid, may not be passed over."""
        if not may_be_packed(name, value, self._size):
            return None
        self._line = line
        return PACKED if names.role(name) == names.PUZZLE else None

    def checked(self, record: Record) -> Record:
        is_solved = not record.error and is_full(record.cells)
        line = self._line if is_solved and not self._follows_puzzle else 0
        self._line, self._follows_puzzle = 0, not is_solved
        return damaged(PACKED, line, 1, record.fit) if line else record
