"""Read what the fields of an ordinary record state: rules, names of variants, and a box shape."""

import re
from collections.abc import Iterator, Sequence
from math import isqrt
from typing import Any

from ..errors import PuzzleError
from ..layout import NO_ONE_BOX, SIZES_WITHOUT_BOXES, Box, Layout, boxed_layout, merged
from ..names import words_of
from ..rules.applied import with_more_rules
from ..wishes import ReadOptions
from ..wording import quoted
from .accounts import IGNORE_RULES, below
from .entries import SWITCHES, Entries
from .mentions import BOX_SIDES, SHORT, Sense, rule_key, sense_of, variants_in

Field = tuple[str, str, Any]  # the path of the object that has it, its name, and its value

_CLASSIC = {
    *("classic", "standard", "normal", "regular", "vanilla", "traditional", "basic", "default"),
    *("original", "none", "mini", "sudoku", "rules", "row", "rows", "column", "columns", "box"),
    *("boxes", "x", "easy", "medium", "hard", "expert", "the", "usual", "apply"),
}
_DIAGONALS = "diagonal", "diagonals", "x", "xsudoku", "sudokux"
_JIGSAWS = "jigsaw", "irregular"
_STEMS = {"kropki": ("difference", "ratio"), "evenodd": ("odd", "even"), "oddeven": ("odd", "even")}


def _box_in(fields: Sequence[Field], size: int) -> Box | None:
    """Two bare numbers may be in either order, so they must be those of the usual boxes."""
    sides, pairs = {}, set()
    for name, value in _box_fields(fields):
        numbers = tuple(map(int, re.findall(r"\d{1,9}", str(value))))
        side = BOX_SIDES.get(words_of(name)[-1]) if words_of(name) else None
        if side is not None and len(numbers) == 1:
            sides[side] = numbers[0]
        elif len(numbers) == 2 or (len(numbers) == 1 and words_of(name)[1:]):
            pairs.add((numbers[0], numbers[-1]))
    if sides:
        rows = sides.get(0) or size // (sides.get(1) or size + 1)
        return (
            (rows, size // rows)
            if rows and rows * sides.get(1, size // rows) == size
            else NO_ONE_BOX
        )
    usual = {(isqrt(size),) * 2} if size in SIZES_WITHOUT_BOXES else {boxed_layout(size).box}
    return None if pairs <= usual else NO_ONE_BOX


def _box_fields(fields: Sequence[Field]) -> Iterator[tuple[str, Any]]:
    for _, name, value in fields:
        if sense_of(name) is Sense.BOX:
            yield from (
                ((str(k), x) for k, x in value.items())
                if isinstance(value, dict)
                else [(name, value)]
            )


def layout_with(
    fields: Sequence[Field], options: ReadOptions, size: int, drawn: Box | None, regions: object
) -> Layout:
    boxes = {drawn, _box_in(fields, size)} - {None}
    box = NO_ONE_BOX if len(boxes) > 1 else next(iter(boxes), None)
    layout = options.layout_of(size, box, regions)
    return layout if options.ignores_rules else _with_rules(layout, fields)


def _with_rules(layout: Layout, fields: Sequence[Field]) -> Layout:
    reader = _Reader(layout)
    for path, name, value in fields:
        try:
            reader.take(path, name, value)
        except PuzzleError as error:
            raise below(path, error) from None
    layout = merged(layout, None, reader.has_diagonals)
    if (rules := reader.entries.all_rules()) or reader.prose:
        layout = with_more_rules(layout, rules, reader.prose)
    for path, variant in reader.named:
        if not _has(layout, variant):
            cause = f"this names the variant {quoted(variant)}, but its rules are not read here"
            raise PuzzleError(f"{cause}; {IGNORE_RULES}", path=path)
    return layout


class _Reader:
    def __init__(self, layout: Layout) -> None:
        self.entries, self.has_diagonals = Entries(layout), False
        self.prose: str | None = None
        self.named: list[tuple[str, str]] = []  # variants whose rules must be there, with paths

    def take(self, path: str, name: str, value: Any) -> None:
        sense, key = sense_of(name), rule_key(name)
        if sense is Sense.BOX or (
            key and value == 1 and not self._is_switch(key) and value is not True
        ):
            return
        texts = value if isinstance(value, list) else [value]
        if key == "diagonal" and value == 1:
            self.has_diagonals = True
        elif key and key != "diagonal":
            self.entries.read(key, value, name)
        elif sense is Sense.VARIANT and value == 1:
            self._take_text(path, name, name, is_rule=False)
        elif sense is Sense.RULES and isinstance(value, dict):
            self._take_object(f"{path}.{name}".lstrip("."), value)
        elif sense is Sense.RULES and value == 1:
            return
        elif sense not in (Sense.KEY, Sense.VARIANT) and all(isinstance(x, str) for x in texts):
            for text in texts:
                self._take_text(path, name, text, is_rule=sense is Sense.RULES)
            if sense is Sense.OTHER and not any(map(variants_in, texts)):
                raise _not_read(name)
        else:
            raise _not_read(name)

    def _is_switch(self, key: str) -> bool:
        return key in SWITCHES or key == "diagonal"

    def _take_object(self, path: str, rules: dict[Any, Any]) -> None:
        for name, value in rules.items():
            if value and rule_key(name):
                self.take(path, str(name), value)
            elif value is True:
                self._take_text("", path, str(name), is_rule=True)
            elif value:
                raise _not_read(str(name))

    def _take_text(self, path: str, name: str, text: str, *, is_rule: bool) -> None:
        """Where a field is for rules, a variant that needs no clues is switched on by its name."""
        for part in re.split(r"[,+&/;]| and ", text) if len(text) <= SHORT else [text]:
            words = [word for word in words_of(part) if word not in ("sudoku", "rules")]
            letters, variants = "".join(words), variants_in(part) if len(text) <= SHORT else []
            is_diagonal = letters in _DIAGONALS and not re.search(r"\d", part)
            if is_rule and (is_diagonal or letters in SWITCHES):
                self.take(path, "diagonal" if is_diagonal else letters, True)
            elif variants:
                self.named += [(f"{path}.{name}".lstrip("."), variant) for variant in variants[:1]]
            elif is_rule and (len(words_of(text)) > 3 or len(text) > SHORT):
                self.prose = name
            elif is_rule and len(letters) > 1 and not _CLASSIC.issuperset(words):
                raise _not_read(name)


def _not_read(name: str) -> PuzzleError:
    cause = f"{quoted(name)} holds rules in a form that is not read; {IGNORE_RULES}"
    return PuzzleError(cause, path=name)


def _has(layout: Layout, variant: str) -> bool:
    variant = variant if variant in _DIAGONALS else variant.removesuffix("sudoku")
    if variant in _JIGSAWS:
        return not layout.box
    kinds = {rule.kind for rule in layout.rules}
    if variant in _DIAGONALS:
        return layout.diagonal or any(kind.startswith("diagonal") for kind in kinds)
    stems = _STEMS.get(variant, [variant.removesuffix("s")])
    return any(stem in kind for stem in stems for kind in kinds)
