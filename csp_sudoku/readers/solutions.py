"""Pass over what a text file stores about its puzzles: solutions, and a saved game's state."""

import re

from .records import Record, field_name
from .symbols import BLANKS, is_full

SOLUTION_LABEL = re.compile(r"(?:.*<|\W*)(?:solution|answer|solved)s?\b", re.IGNORECASE)
ANY_LABEL = re.compile(r"\W*(?:puzzle|quiz|question|problem|solution|answer)\b", re.IGNORECASE)
_SECTION = re.compile(r"\[([A-Za-z]{4}[\w ]*)\]")
_SAVED_GAME = ("state", "pencilmarks", "colours", "colors")


class StoredSolutions:
    def __init__(self, *, are_wanted: bool) -> None:
        self._are_wanted = are_wanted
        self._label_line = 0  # of a label that announces the next record as a solution
        self._is_heading = False  # the label stands over all later records
        self._puzzle: Record | None = None  # the last record that had no such label
        self._is_saved_game = False

    @property
    def is_idle(self) -> bool:
        return not (self._label_line or self._is_saved_game)

    def hides(self, text: str) -> bool:
        """Whether this line is in one of a saved game's sections after the puzzle."""
        if section := _SECTION.fullmatch(text):
            self._is_saved_game = field_name(section[1]) in _SAVED_GAME
        return self._is_saved_game

    def announce(self, number: int, label: str) -> None:
        self._label_line = number
        self._is_heading |= field_name(label) in ("solutions", "answers")

    def is_solution(self, record: Record) -> bool:
        """Call this with every record, in order."""
        puzzle = self._puzzle
        if not 0 < self._label_line <= (record.line or 0):
            self._puzzle = record
            return False
        if not self._is_heading:
            self._label_line, self._puzzle = 0, None
        if puzzle is None or self._are_wanted or record.error or not is_full(record.cells):
            return False
        pairs = zip(puzzle.cells, record.cells, strict=False)
        agrees = [given == digit for given, digit in pairs if given not in BLANKS]
        return self._is_heading or bool(puzzle.error) or 2 * sum(agrees) >= len(agrees)
