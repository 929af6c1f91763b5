"""Read the metadata of a SudokuPad puzzle.

It is either a JSON object, or hidden in invisible cages with a text such as `antiknight: true`.
"""

import re
from collections.abc import Iterable

from csp_sudoku.errors import PuzzleError

from .validation import reject_unknown_keys
from .variant_names import has_prose

_SWITCHES = "antiknight", "antiking"
_MESSAGES = "msgcorrect", "msgincorrect", "msgvalid", "msginvalid", "msgunknown"
_FIELD = re.compile(r"(?s)([A-Za-z]\w*):\s*(.*)")
_INVISIBLE = re.compile(r"(?i)#[0-9a-f]{6}00|#[0-9a-f]{3}0|transparent|none")


class Metadata:
    """Gathers the rules that the metadata switches on, its solutions, and any rules in words."""

    def __init__(self) -> None:
        self.switches: list[str] = []
        self.solutions: list[object] = []
        self.prose: str | None = None  # the path of the field with variant rules in words

    def take_all(self, fields: object) -> None:
        """Take an object of metadata, and raise for any key that is not known."""
        if not isinstance(fields, dict):
            raise PuzzleError("this must be an object")
        reject_unknown_keys(fields, {*_SWITCHES, *_MESSAGES, "solution", "rules"})
        self.switches += filter(fields.get, _SWITCHES)
        self.solutions.append(fields.get("solution"))
        self.prose = "metadata.rules" if has_prose(fields.get("rules")) else self.prose

    def take_cage(self, text: object, *, has_cells: bool, colours: Iterable[object]) -> bool:
        """Take any metadata in a cage's text, and return whether the cage needs no more reading.

        That is so if it holds metadata, or marks the cells that start lit in a fog-of-war puzzle.
        """
        if not isinstance(text, str):
            return False
        is_seen = has_cells and not all(_INVISIBLE.fullmatch(str(x or "none")) for x in colours)
        if (field := _FIELD.fullmatch(text)) and not is_seen:
            self.take_all({field[1]: field[2].strip() != "false" and field[2]})
            return True
        return text.upper() in ("FOW", "FOGLIGHT")
