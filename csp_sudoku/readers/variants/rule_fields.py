"""Read the rules, variant names and box shape in the fields beside a puzzle, as in JSON or CSV.

Examples are `"cages": [...]`, `"variant": "anti-knight"` and `"box_width": 3`. An *editor* is
f-puzzles or Sudoku Maker. *Prose* is rules in words, which are noted but not read.
"""

from collections.abc import Sequence
from functools import cache, partial
from typing import Any

from csp_sudoku.errors import PuzzleError
from csp_sudoku.layout import NO_ONE_BOX, Box, Layout, merged
from csp_sudoku.readers.common.options import ReadOptions
from csp_sudoku.rules.expand import with_more_rules
from csp_sudoku.wording import quoted

from .box_fields import box_in
from .cell_numbers import first_number
from .rule_entries import SWITCHES, RuleEntries
from .rule_field_names import (
    ONE_AS_TEXT,
    RuleRole,
    is_list_of_sums,
    rule_key,
    rule_role_of,
    variants_named,
)
from .validation import IGNORE_RULES, with_path
from .variant_names import describe, split_variants

Field = tuple[str, str, Any]  # the path of the object that has it, its name, and its value

_DIAGONALS = "diagonal", "diagonals", "x", "xsudoku", "sudokux"
_JIGSAWS = "jigsaw", "irregular"
# For a variant whose own name is not part of its rules' kinds: the words that are.
_STEMS = {"kropki": ("difference", "ratio"), "evenodd": ("odd", "even"), "oddeven": ("odd", "even")}


def layout_with(
    fields: Sequence[Field],
    options: ReadOptions,
    size: int,
    from_editor: Layout | None,
    frame_box: Box | None,
    regions: object,
) -> Layout:
    """Return a puzzle's layout, with the boxes, regions and rules that its record's fields give.

    `from_editor` is the layout of a puzzle that came as a link or a document, and `frame_box` the
    box shape shown by the lines drawn in a text grid.
    """
    box_fields = [(name, value) for _, name, value in fields if rule_role_of(name) is RuleRole.BOX]
    boxes = {frame_box, box_in(box_fields, size) if box_fields else None} - {None}
    box = NO_ONE_BOX if len(boxes) > 1 else next(iter(boxes), None)
    if from_editor and (box or regions):
        _check_same_regions(from_editor, options.layout_of(size, box, regions))
    layout = from_editor or options.layout_of(size, box, regions)
    return layout if options.ignores_rules else _with_rules(layout, fields)


def _check_same_regions(from_editor: Layout, beside: Layout) -> None:
    """Raise if the regions beside an editor's puzzle differ from its own."""
    if set(from_editor.regions.values()) != set(beside.regions.values()):
        raise PuzzleError("the regions beside this puzzle are not those that its editor gave it")


def _with_rules(layout: Layout, fields: Sequence[Field]) -> Layout:
    """Return the layout with the fields' rules.

    Raise if they name a variant whose clues are missing.
    """
    values = [value for _, _, value in fields]
    reader = _Reader(RuleEntries(layout, cache(partial(first_number, values, layout.size))))
    for path, name, value in fields:
        try:
            reader.take(path, name, value)
        except PuzzleError as error:
            raise with_path(path, error) from None
    layout = merged(layout, None, reader.has_diagonals)
    if (rules := reader.entries.all_rules()) or reader.prose:
        layout = with_more_rules(layout, rules, reader.prose)
    for path, variant in reader.required:
        if not _has_variant(layout, variant):
            cause = f"this names the variant {quoted(variant)}, but its rules are not read here"
            raise PuzzleError(f"{cause}; {IGNORE_RULES}", path=path)
    return layout


class _Reader:
    """Takes a record's fields one by one, and gathers their rules."""

    def __init__(self, entries: RuleEntries) -> None:
        self.entries, self.has_diagonals = entries, False
        self.prose: str | None = None  # the name of a field with rules in words
        self.required: list[tuple[str, str]] = []  # variants whose rules must be there, with paths

    def take(self, path: str, name: str, value: Any) -> None:
        """Read one field, or raise if its rules are written in an unknown way.

        `path` leads to the object that holds the field.
        """
        rule_role, key = rule_role_of(name), rule_key(name)
        own_path = f"{path}.{name}".lstrip(".")
        if value in ONE_AS_TEXT and rule_role in (RuleRole.KEY, RuleRole.VARIANT):
            value = 1
        texts = value if isinstance(value, list) else [value]
        if key:
            self._take_key(key, name, value)
        elif is_list_of_sums(value):
            cause = f"{quoted(name)} holds sums of cells: if their digits differ, name it 'cages'"
            raise PuzzleError(f"{cause}; {IGNORE_RULES}", path=name)
        elif rule_role is RuleRole.VARIANT and value == 1:
            self._require(own_path, split_variants(name)[0])
        elif rule_role is RuleRole.CATEGORY:
            self._require(own_path, [x for text in texts for x in variants_named(str(text))])
        elif rule_role is RuleRole.RULES and isinstance(value, dict):
            self._take_object(own_path, value)
        elif rule_role is RuleRole.RULES and all(isinstance(text, str) for text in texts):
            for text in texts:
                self._take_text(own_path, name, text)
        elif rule_role is not RuleRole.BOX and value != 1:
            raise _not_read(name)

    def _take_key(self, key: str, name: str, value: Any) -> None:
        """Read a field named for a kind of rule. `key` is that name as f-puzzles spells it."""
        is_count = type(value) in (int, float) and key not in SWITCHES  # as in `"minimum": 1`
        if key == "diagonal" and value == 1:
            self.has_diagonals = True
        elif key == "diagonal":
            raise _not_read(name)
        elif not is_count:
            self.entries.read(key, value, name)

    def _take_object(self, path: str, rules: dict[Any, Any]) -> None:
        """Read an object of rules, such as `{"antiKnight": true, "cages": [...]}`."""
        for name, value in rules.items():
            if value and (key := rule_key(name)):
                self._take_key(key, str(name), value)
            elif value is True:
                self._take_text(path, path, str(name))
            elif isinstance(value, str) and name in ("id", "name", "type"):
                self._take_text(path, path, value)
            elif value:
                raise _not_read(str(name))

    def _take_text(self, path: str, name: str, text: str) -> None:
        """Read a text such as "Killer, Anti-Knight" from a field like `rules` or `variant`.

        A listed variant that needs no clues is switched on. Any other must get its clues from
        another field. Prose is only noted.
        """
        description = describe(text)
        if description.has_unknown_name:
            raise _not_read(name)
        if description.is_prose:
            self.prose = name
        for variant in description.listed:
            if variant in _DIAGONALS:
                self.has_diagonals = True
            elif variant in SWITCHES:
                self.entries.read(variant, True, name)
        self._require(path, description.listed + description.mentioned)

    def _require(self, path: str, variants: Sequence[str]) -> None:
        """Note that the field at this path names variants, whose clues must then be there."""
        self.required += [(path, variant) for variant in variants]


def _not_read(name: str) -> PuzzleError:
    """Return the error for a field whose rules are written in an unknown way."""
    cause = f"{quoted(name)} holds rules in a form that is not read; {IGNORE_RULES}"
    return PuzzleError(cause, path=name)


def _has_variant(layout: Layout, variant: str) -> bool:
    """Whether a layout has rules or houses of the sort that this variant is known by."""
    if variant in _JIGSAWS:
        return not layout.box
    kinds = {rule.kind for rule in layout.rules}
    if variant in _DIAGONALS:
        return layout.diagonal or any(kind.startswith("diagonal") for kind in kinds)
    stems = _STEMS.get(variant, [variant.removesuffix("s")])
    return any(stem in kind for stem in stems for kind in kinds)
