"""Which characters are digits, which are blanks, and which only stand between cells.

A *token* is a cell as a file writes it, such as `12` or `None`. Readers turn each into one
character, so `cells` is a string with a character per cell. `symbols` are the characters for the
digits, in order.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from csp_sudoku.errors import PuzzleError
from csp_sudoku.layout import MAX_SIZE
from csp_sudoku.puzzle import INVALID
from csp_sudoku.readers.sources.decode import NOT_UTF8
from csp_sudoku.wording import quoted

FROM_ONE = "123456789ABCDEFG"
FROM_ZERO = "0123456789ABCDEF"
LETTERS = "ABCDEFGHIJKLMNOP"
CELL_NAME = re.compile(r"[rR]([0-9]{1,2})[cC]([0-9]{1,2})")
BLANKS = ".0_*-xX?·•□"
BLANK_WORDS = {"", "none", "null", "nan", "na", "<na>", "-1", "-1.", "-1.0"}

BARS = "|!│¦┆┊║┃‖"
SEPARATORS = " \t\n,;:/&()[]{}\"'>" + BARS

NOT_A_CELL = "\uffff"
_FRAME = "+=" + "".join(map(chr, range(ord("─"), ord("╿") + 1)))
_TO_SQUEEZE = str.maketrans("", "", SEPARATORS + _FRAME)
_ASCII_BLANKS = BLANKS.encode("ascii", "ignore")
_PACKED = bytes(code for code in range(128) if chr(code).isalnum() or chr(code) in BLANKS)


class Alphabet:
    """The characters that a file uses for the digits, in order."""

    def __init__(self, symbols: str, zero_is_blank: bool = True) -> None:
        self.symbols = symbols
        self._digit = {blank: 0 for blank in BLANKS if zero_is_blank or blank != "0"}
        for digit, symbol in enumerate(symbols, 1):
            self._digit[symbol] = self._digit[symbol.lower()] = digit
        self.table = bytes(self._digit.get(chr(code), INVALID) for code in range(128))
        self.table += bytes([INVALID]) * 128

    def digits(self, cells: str) -> bytes:
        """Return a byte per character: its digit, 0 for a blank, or INVALID."""
        if cells.isascii():
            return cells.encode().translate(self.table)
        return bytes(self._digit.get(cell, INVALID) for cell in cells)

    def complaint(self, token: str) -> str:
        """Return the message that says why `token` is not a cell."""
        size = len(self.symbols)
        if "\ufffd" in token or "\0" in token:
            return NOT_UTF8
        if token.isdecimal() and len(token) > (2 if size > 9 else 1):
            return f"{quoted(token)} is too large for {size}x{size}, or is pencil marks"
        if token.isdecimal() and int(token) > size:
            return f"{quoted(token)} is too large for {size}x{size}"
        advice = "; --symbols sets other digits" if size > 9 else ""
        return f"{quoted(token)} is neither a blank nor one of {self.symbols}{advice}"


alphabet_of = lru_cache(maxsize=64)(Alphabet)


def numbers_alphabet(symbols: str) -> Alphabet:
    """Return the alphabet for cells that a file has as numbers, once `cell_of` has read them.

    It is 1-9 and A-G whatever the `symbols`, unless they have 0 as a digit.
    """
    return alphabet_of(symbols if "0" in symbols else FROM_ONE[: len(symbols)])


@lru_cache(maxsize=4096)
def cell_of(token: str) -> str:
    """Return the one character for a token, or NOT_A_CELL.

    `12` gives `C`, both `5.0` and `**5**` give `5`, and `None` gives `.`.
    """
    token = token[2:-2] if re.fullmatch(r"\*\*\w+\*\*", token) else token
    if len(token) == 1:
        return token
    if token.lower() in BLANK_WORDS or token in ("..", "--", "__"):
        return "."
    number = re.fullmatch(r"([0-9]{1,2})(?:\.0*)?(?:e\+0([01]))?|1\.([1-6])0*e\+01", token.lower())
    if number:
        value = 10 + int(number[3]) if number[3] else int(number[1]) * 10 ** int(number[2] or 0)
        if value <= MAX_SIZE:
            return ("0" + FROM_ONE)[value]
    return NOT_A_CELL


def possible_symbols(size: int, symbols: str | None = None) -> str:
    """Return every character that may be a digit, before a file's alphabet is known."""
    possible = symbols or FROM_ONE[:size] + (LETTERS[:size] if size > 9 else "")
    return "".join(dict.fromkeys(possible + possible.lower()))


def squeezed(text: str) -> str:
    """Return a text without its frames and separators."""
    return text.translate(_TO_SQUEEZE)


def strangers(cells: str, symbols: str) -> str:
    """Return the characters of `cells` that are neither blanks nor among `symbols`."""
    if cells.isascii():
        return cells.encode().translate(None, symbols.encode() + _ASCII_BLANKS).decode()
    return cells.translate(str.maketrans("", "", symbols + BLANKS))


def is_packed(text: str) -> bool:
    """Whether a text has only letters, digits and blanks, with nothing between them."""
    return text.isascii() and not text.encode().translate(None, _PACKED)


def cell_of_item(item: object) -> str:
    """Return one character for a list's item, or NOT_A_CELL if it can be no cell."""
    return NOT_A_CELL if isinstance(item, list | dict | set) else cell_of(token_of(item))


def token_of(item: object) -> str:
    """Return a list's item as text, such as `5` or `None`.

    A nested list is pencil marks: `[1, 2, 3]` gives `123`, and `[5]` keeps its brackets.
    """
    if isinstance(item, list):
        marks = [cell_of_item(x) for x in item[:MAX_SIZE] if isinstance(x, int | float | str)]
        return "".join(marks if len(marks) > 1 else ["[", *marks, "]"])
    if isinstance(item, int) and item.bit_length() > 64:
        return "9" * 20
    return (item.decode(errors="replace") if isinstance(item, bytes) else str(item)).strip()


def count_blanks(cells: str) -> int:
    return len(cells) - len(strangers(cells, ""))


def is_full(cells: str) -> bool:
    """Whether a grid has no blank. In 0-F, zero is a digit that comes once per row."""
    if "." in cells or (len(cells) <= 81 and "0" in cells):
        return False
    zeros_are_digits = len(cells) > 81 and cells.count("0") ** 2 <= 2 * len(cells)
    return count_blanks(cells) == (cells.count("0") if zeros_are_digits else 0)


def settle_alphabet(size: int, grids: Sequence[str]) -> Alphabet:
    """Return the alphabet that a file's first grids fit best, for sizes above 9x9.

    For 16x16 that is 1-G, A-P or 0-F. Raise `PuzzleError` if 0 fits both as a digit and as a blank.
    """
    from_one, from_zero = FROM_ONE[:size], FROM_ZERO[:size]
    if not grids:
        return alphabet_of(from_one)
    # Where other blanks are in use, a later 0 may well be a digit: it must not pass as a blank.
    choices = [
        alphabet_of(from_one, zero_is_blank=False),
        alphabet_of(LETTERS[:size]),
        alphabet_of(from_zero),
        alphabet_of(from_one),
    ]
    faults = [[choice.digits(grid).count(INVALID) for grid in grids] for choice in choices]
    # Read as a digit, 0 cannot come much more often than once per row.
    faults[2] = [
        count + max(0, grid.count("0") - 2 * size)
        for count, grid in zip(faults[2], grids, strict=True)
    ]
    # Nor is it likely to be a blank in a grid that has other blanks.
    faults[3] = [
        count + (grid.count("0") if count_blanks(grid) > grid.count("0") else 0)
        for count, grid in zip(faults[3], grids, strict=True)
    ]
    totals = [sum(counts) for counts in faults]
    best = totals.index(min(totals))
    if best == 2 and totals[3] == totals[2] and any(grid.count("0") != size for grid in grids):
        raise PuzzleError(
            f"0 may be a digit or a blank here: say which with --symbols {from_zero} "
            f"or --symbols {from_one}"
        )
    return choices[best]


def is_cell_name(value: object) -> bool:
    """Whether a value is the name of a cell, such as `r1c4`."""
    return isinstance(value, str) and bool(CELL_NAME.fullmatch(value))
