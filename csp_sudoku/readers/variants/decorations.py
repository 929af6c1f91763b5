"""Whether a drawing only pictures a rule that is there. What any other means cannot be known."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from csp_sudoku.layout import Rule
from csp_sudoku.rules.kinds import KINDS, LINE, OUTSIDE

from .validation import Drawing

_CAGES = "killercage", "extraregion"


def unexplained(drawings: list[Drawing], rules: list[Rule]) -> Iterator[Drawing]:
    pictures = {picture for rule in rules for picture in _pictures(rule)} if drawings else set()
    parts: dict[str, set[object]] = {}
    for rule in rules if drawings else ():
        for family in "", _family(rule.kind):
            parts.setdefault(family, set()).update(rule.cells, [rule.at], _steps(rule.cells))
    for drawing in drawings:
        own = _steps(drawing.cells) if drawing.shape == "line" else frozenset(drawing.cells)
        if drawing.made_for is None:
            is_picture = (drawing.shape, own, drawing.text) in pictures
        else:
            is_picture = own <= parts.get(_family(drawing.made_for), set())
        if not (drawing.cells and is_picture):
            yield drawing


def _pictures(rule: Rule) -> Iterator[tuple[str, frozenset[object], str]]:
    """What a setter may draw for it by hand."""
    shape, value = KINDS[rule.kind].shape, "" if rule.value is None else str(rule.value)
    if shape == LINE:
        yield "line", _steps(rule.cells), ""
    elif shape == OUTSIDE:
        yield "text", frozenset([rule.at]), value
    elif rule.kind in _CAGES:
        yield from (("cage", frozenset(rule.cells), text) for text in ("", value))


def _steps(cells: Iterable[str]) -> frozenset[object]:
    return frozenset(map(frozenset, pairwise(cells)))


def _family(name: str) -> str:
    """`Region Sum Line` is drawn for `regionsumline`. Any whispers are stored as `whispers`."""
    letters = "".join(filter(str.isalpha, name.lower()))
    return "whispers" if "whisper" in letters else letters.removesuffix("line")
