"""The one test on all that a reader would pass over: could this be a puzzle, or much of one?"""

import re
from collections import Counter
from functools import lru_cache

from ..layout import MAX_SIZE, MIN_SIZE
from ..wording import quoted
from .cells import BAR
from .records import SPREADSHEET_NUMBER
from .source import NOT_UTF8
from .survey import DOUBT, SEPARATORS, TITLE, Surveyor
from .symbols import BLANKS, possible_symbols, strangers

_CONTROL = r"[\0-\x08\x0e-\x19\x1b-\x1f]"
_ORDINARY = r"""(?x)
    (?:19|20)\d\d[-/.]\d\d[-/.]\d\d (?:[T ][\d:]{5,8}(?:\.\d{1,9})?)? (?![\d.])  # a date
    | (?<![\w.]) \d{1,10}\.\d{3,20} (?![\d.])                              # a fraction
    | (?i: \b(?=[\d-]{0,63}[a-f]) (?!.{0,62}--) [\da-f-]{12,64} (?![\w.*?-]) )  # a hash, a UUID
    | array2d\([\d., ]{,24}                                                # MiniZinc's bounds
    | \b(?=\d{0,19}[5-9]) \d{1,20} \b(?![.*?-])(?<=\d{12})                   # a long id
    | (?<!\S) ([-=*_#~])\1+ (?!\S) | \*\*[A-Za-z][^*]{0,60}\*\*            # decoration
    """
_BLANKS_IN_A_ROW = r"([._*?xX-])\1.*\1|([._*?xX-]).*\2\2"  # as no number has them
_SIDES = {size * size: size for size in range(MIN_SIZE, MAX_SIZE + 1)}
_SQUEEZED = str.maketrans("", "", SEPARATORS)


class Guard:
    def __init__(self, size: int, symbols: str | None) -> None:
        self.size = size
        self.symbols = possible_symbols(size, symbols)
        self.surveyor = Surveyor(size, self.symbols)
        self.survey = self.surveyor.survey
        self._digit = f"[1-9{self.symbols}]"
        self._cell = f"[0-9{self.symbols}{re.escape(BLANKS)}]"

    def is_title(self, text: str) -> bool:
        """Whether text is plainly words, with no row or puzzle in it."""
        return self.survey(text) & (TITLE | DOUBT) == TITLE

    def objection(self, text: str) -> str | None:
        """Why this text may not be passed over, or None if it may."""
        if not (self.survey(text) & DOUBT or self.has_other_blank(text)):
            return None
        if "\0" in text:
            return f"{NOT_UTF8} (the encoding changes here)"
        if control := re.search(_CONTROL, text):
            return f"this text has the control character {quoted(control[0])}"
        if self.has_other_blank(text) or self._could_be_grid(text):
            return f"{quoted(text.strip())} could be a puzzle, or part of one, but cannot be read"
        return None

    def has_other_blank(self, text: str) -> bool:
        """Whether text is just a puzzle, but for one unknown sign such as `#` or a space."""
        others = strangers(text, self.symbols) if len(text) == self.size**2 else ""
        is_one_sign = len(set(others)) == 1 and not others.isalnum()
        return is_one_sign and len(re.findall(self._digit, text)) >= self.size

    def is_gridlike(self, text: str) -> bool:
        """Whether a field is meant as a grid, be it whole, damaged or of another size."""
        side = _SIDES.get(len(text))
        if side and (side == self.size or not text.isalpha()):
            symbols = self.symbols if side == self.size else possible_symbols(side)
            if not strangers(text, symbols):
                return True
        is_number = "+" in text and SPREADSHEET_NUMBER.fullmatch(text)
        return bool(is_number or self.objection(text))

    def is_nearly_whole(self, word: str) -> bool:
        """Whether a word is a puzzle but for a few cells."""
        if len(word) < self.size**2 * 3 // 4:
            return False
        is_close = len(strangers(word, "123456789" + self.symbols)) <= len(word) // 7
        is_close &= not re.fullmatch(r"\d\.\d+e\+0\d", word)  # as NumPy writes a cell
        return is_close and (self._is_no_id(word) or not re.fullmatch(_ORDINARY, word))

    def could_be_row(self, text: str) -> bool:
        squeezed = re.sub(_ORDINARY, "§", text).translate(_SQUEEZED)
        is_parted = max(map(text.count, ",;\t")) >= self.size - 1 or len(BAR.findall(text)) > 1
        if is_parted or self.size in (len(squeezed), len(text.split())):
            return True
        cells = text.translate(_SQUEEZED) if self.size > 9 or "--" in text else squeezed
        return bool(re.search(f"(?:{self._cell}|None|null){{{self.size}}}", cells))

    def _could_be_grid(self, text: str) -> bool:
        whole = self.surveyor.whole
        rest = re.sub(_ORDINARY, lambda found: found[0] if self._is_no_id(found[0]) else "§¶", text)
        for run in self._runs(rest.translate(_SQUEEZED), max(self.size, 8)):
            if len(run) >= self.surveyor.part or re.search(_BLANKS_IN_A_ROW, run):
                return True
        if any(
            self._is_whole(word) and self._runs(re.sub(r"\W", ".", word), whole)
            for word in text.split()
        ):
            return True
        text = text if self.size >= 9 else rest  # no ordinary word is as long as a 9x9 puzzle
        # In other symbols: few kinds of character, or one kind for the blanks, a space included.
        for word in re.findall(rf"[^{re.escape(SEPARATORS)}]{{{whole},}}", text):
            if 1 < len(set(word)) <= self.size + 2 and sum(map(str.isalnum, word)) > 2 * self.size:
                return True
        for blank, _ in Counter(re.sub(self._cell, "", text)).most_common(2):
            runs = self._runs(text.replace(blank, ".").translate(_SQUEEZED), whole)
            fewest = 4 if blank in SEPARATORS else 1  # padding is not a grid
            if any(len(re.findall(f"{self._digit}+", run)) >= fewest for run in runs):
                return blank not in SEPARATORS or blank * 2 in text
        return False

    def _is_no_id(self, word: str) -> bool:
        """It has the look of an id; but it is just a puzzle's length, or too poor in letters."""
        return self._is_whole(word) or 40 < len(word) > 10 * sum(map(str.isalpha, word)) > 0

    def _is_whole(self, word: str) -> bool:
        return len(word) == self.size**2 and len(set(word)) <= self.size + 2

    def _runs(self, text: str, length: int) -> list[str]:
        """The stretches of cells that are so long, and have the two givens that a flaw needs."""
        runs = re.findall(f"{self._cell}{{{length},}}", text)
        return [run for run in runs if len(re.findall(self._digit, run)) > 1]


guard_for = lru_cache(maxsize=64)(Guard)
