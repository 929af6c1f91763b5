"""Find the drawings in a puzzle editor's file that may stand for a rule that was not read.

A *decoration* is a line, cage, text or other shape that the editor only draws. It is *explained* if
it just depicts one of the rules that were read.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from csp_sudoku.layout import Rule
from csp_sudoku.rules.kinds import KINDS, LINE, OUTSIDE

from .validation import Decoration

_CAGES = "killercage", "extraregion"


def unexplained(decorations: list[Decoration], rules: list[Rule]) -> Iterator[Decoration]:
    """Yield the decorations that show none of these rules.

    One that the editor made for a rule must lie on rules of that kind. One that was drawn by hand
    must match a whole rule.
    """
    hand_drawings = (
        {drawn for rule in rules for drawn in _hand_drawings(rule)} if decorations else set()
    )
    # What the rules of each family cover. "" has all rules, for a decoration that names no kind.
    parts: dict[str, set[object]] = {}
    for rule in rules if decorations else ():
        for family in "", _family(rule.kind):
            parts.setdefault(family, set()).update(rule.cells, [rule.at], _steps(rule.cells))
    for decoration in decorations:
        own = (
            _steps(decoration.cells) if decoration.shape == "line" else frozenset(decoration.cells)
        )
        if decoration.made_for is None:
            is_explained = (decoration.shape, own, decoration.text) in hand_drawings
        else:
            is_explained = own <= parts.get(_family(decoration.made_for), set())
        if not (decoration.cells and is_explained):
            yield decoration


def _hand_drawings(rule: Rule) -> Iterator[tuple[str, frozenset[object], str]]:
    """Yield the shape, the cells or steps, and the text of what a setter may draw for a rule."""
    shape, value = KINDS[rule.kind].shape, "" if rule.value is None else str(rule.value)
    if shape == LINE:
        yield "line", _steps(rule.cells), ""
    elif shape == OUTSIDE:
        yield "text", frozenset([rule.at]), value
    elif rule.kind in _CAGES:
        yield from (("cage", frozenset(rule.cells), text) for text in ("", value))


def _steps(cells: Iterable[str]) -> frozenset[object]:
    """Return a line's *steps*: its pairs of consecutive cells, without order or direction."""
    return frozenset(map(frozenset, pairwise(cells)))


def _family(name: str) -> str:
    """Return the spelling that a kind of rule and its decorations share.

    `Region Sum Line` and `regionsumline` give the same.
    """
    letters = "".join(filter(str.isalpha, name.lower()))
    return "whispers" if "whisper" in letters else letters.removesuffix("line")
