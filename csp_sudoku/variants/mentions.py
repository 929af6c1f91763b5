"""Which fields of an ordinary record state a rule or a box shape, by name or by value."""

import re
from enum import Enum, auto
from functools import cache

from ..names import remembered, words_of

# The names of variants, as letters alone.
VARIANTS = (
    "anti(?:knight|king|queen|consecutive|diagonal)|nonconsecutive|consecutive|disjoint(?:groups?)?"
    "|diagonals?|xsudoku|sudokux|windoku|hyper|jigsaw|irregular|samurai|killer|cages?|thermo(?:meter)?s?"
    "|arrows?|kropki|sandwich|whispers?|renban|palindromes?|skyscrapers?|greaterthan|futoshiki|xv"
    "|evenodd|oddeven|miracle|fortress|quadruples?|asterisk|girandola|centerdot|argyle|entropy"
    "|knights?(?:move)?|kings?move"
)
SHORT = 60  # characters; a longer text is prose


class Sense(Enum):
    """What a field's name says."""

    KEY = auto()  # it is a key of the kinds of rule
    VARIANT = auto()  # it has the name of a variant in it
    RULES = auto()  # whatever it holds is a rule
    SORT = auto()  # it may hold a variant's name among other things
    BOX = auto()
    FACT = auto()  # whatever it holds is no rule
    OTHER = auto()


_RULES = {"rules", "rule", "ruleset", "constraints", "constraint", "variant", "variants"}
_SORTS = {"type", "kind", "mode", "tags", "category", "genre", "variation"}
_FACTS = {
    *("steps", "moves", "history", "hints", "path", "techniques", "trace", "log", "difficulty"),
    *("level", "empty", "blank", "blanks", "holes", "hidden", "masked", "removed", "given"),
    *("givens", "fixed", "filled", "clue", "clues", "errors", "conflicts", "violations"),
}
_BOXES = {"box", "boxes", "block", "subgrid", "sub"}
BOX_SIDES = {"rows": 0, "height": 0, "h": 0, "cols": 1, "columns": 1, "width": 1, "w": 1}
_BOX_WORDS = {*_BOXES, *BOX_SIDES, "grid", "size", "shape", "dim", "dims", "dimensions"}
_CELL = r"[rR]\d\d?[cC]\d\d?"


def rule_key(name: object) -> str | None:
    """`Cages`, `antiKnight` and `anti_knight` are usual keys too."""
    letters = str(name).lower().replace("_", "").replace(" ", "")
    return _keys().get(letters) or _keys().get(letters.replace("-", ""))


@cache
def _keys() -> dict[str, str]:
    from .entries import KEYS  # only now, for the start-up time

    return {key.lower(): key for key in (*KEYS, "diagonal")}


@remembered
def sense_of(name: str) -> Sense:
    words = words_of(name)
    if rule_key(name):
        return Sense.KEY
    if not _FACTS.isdisjoint(words) and not variants_in(name):
        return Sense.FACT
    if variants_in(name) or words == ["visual", "elements"]:
        return Sense.VARIANT
    if _BOXES.intersection(words) and _BOX_WORDS.issuperset(words):
        return Sense.BOX
    last = words[-1] if words else ""
    return Sense.RULES if last in _RULES else Sense.SORT if last in _SORTS else Sense.OTHER


def variants_in(text: str) -> list[str]:
    """Those that its words name, alone or two or three together."""
    words = words_of(text)
    runs = ("".join(words[at : at + count]) for at in range(len(words)) for count in (3, 2, 1))
    return [run for run in runs if _whole_name().fullmatch(run)]


@cache
def _whole_name() -> re.Pattern[str]:
    return re.compile(f"(?:{VARIANTS})(?:sudoku)?")


def states_rule(sense: Sense, value: object) -> bool:
    """For a field that holds no puzzle. `"ratio": 0.4` and `"cage_count": 30` are other facts."""
    if sense is Sense.OTHER:
        return _is_a_name(value) if isinstance(value, str) else _holds_groups(value)
    if not (isinstance(value, str | list | dict | int) and value) or sense is Sense.FACT:
        return False
    if sense is Sense.SORT:
        texts = value if isinstance(value, list) else [value]
        return any(isinstance(x, str) and len(x) <= SHORT and variants_in(x) for x in texts)
    return sense is Sense.BOX or not isinstance(value, int) or value == 1


def _is_a_name(text: str) -> bool:
    """Cheaply, as it is asked of every id and title."""
    if len(text) > SHORT or not text[-1:].isalpha():
        return False
    return bool(
        _whole_name().fullmatch(text.lower().replace(" ", "").replace("-", "").replace("_", ""))
    )


def _holds_groups(value: object) -> bool:
    """Several cells together: by name, or by row and column."""
    if not isinstance(value, list):
        return False
    if len(value) > 1 and all(map(_is_a_cell, value)):
        return True
    return any(_holds_groups(x) or (isinstance(x, str) and _is_a_name(x)) for x in value)


def _is_a_cell(value: object) -> bool:
    if isinstance(value, dict):
        is_place = set(value) in ({"r", "c"}, {"row", "col"}, {"row", "column"}, {"x", "y"})
        return is_place and _is_a_cell(list(value.values()))
    if isinstance(value, list):
        return len(value) == 2 and all(type(at) is int and 0 <= at <= 16 for at in value)
    return isinstance(value, str) and bool(re.fullmatch(_CELL, value))
