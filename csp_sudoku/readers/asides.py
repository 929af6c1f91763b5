"""What free text has beside its puzzles: titles, comments, numerals, a saved game's sections.

Each method that takes a line returns why it may not be passed over, or None if it may.
"""

import re
from collections import Counter

from ..layout import MIN_SIZE
from .cells import border_marks, split_cells
from .form import Form
from .guard import guard_for
from .records import SPREADSHEET_NUMBER, wrong_length
from .survey import DOUBT, PLURAL, TITLE
from .symbols import cell_of, strangers

_LIKE_ROWS = "this line and those above it could be the rows of a grid, but cannot be read"
_HEADING = r"(?i)[\W_]*(?:solutions|answers)[\W_]*"
_SAVED_GAME = r"(?i)\[(?:state|pencil ?marks|colou?rs)\]"  # SadMan's sections


class Asides:
    def __init__(self, form: Form, passed: Counter[str]) -> None:
        self.has_puzzles = False
        self.is_under_heading = False  # one that says that solutions follow
        self.numeral_line = 0  # of one that no puzzle has followed yet
        self._form = form
        self._guard = guard_for(form.size, form.symbols)
        self._passed = passed
        self._numerals: list[int] = []  # since the last puzzle
        self._last_numeral: int | None = None  # the one above that puzzle
        self._near_rows = 0  # titles since then that could be rows in other symbols
        self._has_sections = False
        self._hidden_rows = 0  # what is left of a saved game's section

    @property
    def is_idle(self) -> bool:
        is_waiting = self._numerals or self._hidden_rows or self.is_under_heading
        return self.has_puzzles and not is_waiting

    def note_puzzle(self) -> None:
        self._last_numeral = self._numerals[-1] if self._numerals else None
        self.has_puzzles, self._numerals = True, []
        self.numeral_line = self._near_rows = 0

    def hides(self, text: str) -> bool:
        """Whether a line is part of a saved game's section, which holds one grid at most."""
        size = self._form.size
        if not (self._hidden_rows and text and text[0] != "[" and len(text) <= size * size + size):
            self._hidden_rows = 0
            return False
        self._hidden_rows = 0 if len(text) == size * size else self._hidden_rows - 1
        return True

    def title(self, text: str, found: int) -> str | None:
        if self._is_cut_short(text):
            return wrong_length(text.split()[-1], self._form.size)
        self._has_sections |= text.lower().startswith("[puzzle")
        if self._has_sections and re.fullmatch(_SAVED_GAME, text):
            self._hidden_rows = self._form.size
            self._passed["section of a saved game"] += 1
        return self._words(text, found)

    def comment(self, line: str, text: str, found: int) -> str | None:
        """`text` comes after the mark. It may be a row or a border of a commented-out grid."""
        size = self._form.size
        if not found & TITLE and (text[:1].isspace() or " " not in text):
            cells = "".join(map(cell_of, split_cells(text, size).tokens))
            is_sound = len(cells) in (size, size**2) and not strangers(cells, self._guard.symbols)
            if (is_sound or border_marks(text)) and not self._near_rows:
                self._passed["commented-out row"] += not border_marks(text)
                return None
        cause = self._words(line if len(line) == size else text, found)  # `#` may be its blank
        return cause and f"in this comment, {cause}"

    def may_be_numeral(self, text: str) -> bool:
        """In a bank it may be a puzzle cut short, unless it opens the file or keeps the count."""
        digits = text.rstrip(".")
        if not (self._form.table and digits.isdecimal()):
            return True
        if not self.has_puzzles:
            return 2 * len(digits) < self._form.size**2 and not (len(digits) > 3 and text[0] == "0")
        return self._last_numeral is not None and int(digits) - self._last_numeral in (0, 1)

    def numeral(self, line: int, value: int) -> str | None:
        self.numeral_line = line if value else 0  # a contest's input may end with 0
        self._numerals.append(value)
        count, last_two = len(self._numerals), "".join(map(str, self._numerals[-2:]))
        return (
            _LIKE_ROWS if count == MIN_SIZE or len(last_two) >= self._guard.surveyor.part else None
        )

    def _words(self, text: str, found: int) -> str | None:
        """A row that passes for a title leaves its grid short, unless all of its rows do."""
        self.is_under_heading |= bool(found & PLURAL and re.fullmatch(_HEADING, text))
        del self._numerals[:-1]
        if not found & TITLE and self._guard.could_be_row(text):
            self._near_rows += 1
            if self._near_rows == self._form.size // 2 + 1:
                return _LIKE_ROWS
        return self._guard.objection(text) if found & DOUBT else None

    def _is_cut_short(self, text: str) -> bool:
        """Whether a line of a bank ends in a few cells, just where its puzzle would start."""
        *before, last = text.split() or [""]
        table = self._form.table
        if not (table and table.fields.puzzle == len(before) > 0 and self.has_puzzles):
            return False
        is_cells = not strangers(last, "123456789" + self._guard.symbols)
        is_title = before[0].isalpha() and last.isdecimal() and len(last) <= 4  # `Level 2`
        return (is_cells and not is_title) or bool(SPREADSHEET_NUMBER.fullmatch(last))
