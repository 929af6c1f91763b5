"""Which characters are digits and which are blanks."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ..errors import PuzzleError
from ..layout import MAX_SIZE, MIN_SIZE
from ..puzzle import INVALID
from ..wording import quoted
from .source import NOT_UTF8

FROM_ONE = "123456789ABCDEFG"
FROM_ZERO = "0123456789ABCDEF"
LETTERS = "ABCDEFGHIJKLMNOP"
BLANKS = ".0_*-xX?·•□"
BLANK_WORDS = {"", "none", "null", "nan", "na", "<na>", "-1", "-1.", "-1.0"}

NOT_A_CELL = "\uffff"


class Alphabet:
    def __init__(self, symbols: str, zero_is_blank: bool = True) -> None:
        self.symbols = symbols
        self._digit = {blank: 0 for blank in BLANKS if zero_is_blank or blank != "0"}
        for digit, symbol in enumerate(symbols, 1):
            self._digit[symbol] = self._digit[symbol.lower()] = digit
        self.table = bytes(self._digit.get(chr(code), INVALID) for code in range(128))
        self.table += bytes([INVALID]) * 128

    def digits(self, cells: str) -> bytes:
        if cells.isascii():
            return cells.encode().translate(self.table)
        return bytes(self._digit.get(cell, INVALID) for cell in cells)

    def complaint(self, token: str) -> str:
        """Why `token` is not a cell."""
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


@lru_cache(maxsize=64)
def checked_symbols(text: str) -> str:
    symbols = "".join(re.split(r"[\s,]+", text)).upper()
    if not (MIN_SIZE <= len(set(symbols)) == len(symbols) <= MAX_SIZE and symbols.isalnum()):
        raise PuzzleError(
            f"the symbols {quoted(text)} are not {MIN_SIZE} to {MAX_SIZE} different letters "
            "or digits"
        )
    return symbols


@lru_cache(maxsize=4096)
def cell_of(token: str) -> str:
    """One character for a cell that may be written with several: `12`, `5.0`, `None`, `..`."""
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


@lru_cache(maxsize=64)
def possible_symbols(size: int, symbols: str | None = None) -> str:
    """Every character that may be a digit, before it is known which alphabet a file uses."""
    possible = symbols or FROM_ONE[:size] + LETTERS[:size] * (size > 9)
    return possible + possible.lower()


@lru_cache(maxsize=64)
def _dropping(characters: str) -> dict[int, int | None]:
    return str.maketrans("", "", characters + BLANKS)


def strangers(cells: str, symbols: str) -> str:
    """Those of `cells` that are neither blanks nor among `symbols`."""
    return cells.translate(_dropping(symbols))


def count_blanks(cells: str) -> int:
    return sum(map(cells.count, BLANKS))


def is_full(cells: str) -> bool:
    """Whether a grid has no blank. In 0-F, zero is a digit that comes once per row."""
    zeros_are_digits = len(cells) > 81 and cells.count("0") ** 2 <= 2 * len(cells)
    return count_blanks(cells) == (cells.count("0") if zeros_are_digits else 0)


def settle_alphabet(size: int, symbols: str | None, grids: Sequence[str]) -> Alphabet:
    """The alphabet that most of a file's first grids fit."""
    if symbols or size <= 9 or not grids:
        return alphabet_of(symbols or FROM_ONE[:size])
    from_one, from_zero = FROM_ONE[:size], FROM_ZERO[:size]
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
