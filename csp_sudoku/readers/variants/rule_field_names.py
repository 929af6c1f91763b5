"""Which fields of a record state a rule or a box shape. A field's whole name decides.

This is for ordinary records, as of a dataset or an app. Editors' formats have their own readers.
"""

import re
from enum import Enum, auto
from functools import cache

from csp_sudoku.readers.common.field_names import cached_by_shape, words_of

from .variant_names import PLAIN_LABELS, describe, split_variants


class RuleRole(Enum):
    """What a field's name says about rules."""

    KEY = auto()  # `cages`, `antiKnight`: the key of a kind of rule in f-puzzles
    VARIANT = auto()  # `is_windoku`, `kropki_dots`: a variant's switch or clues
    RULES = auto()  # `rules`, `variant`: rules, or their names
    CATEGORY = auto()  # `type`, `game_mode`: a variant's name, or any other word
    BOX = auto()  # `box_width`: the shape of the boxes
    OTHER = auto()


_RULES = {"rules", "rule", "ruleset", "constraints", "constraint", "variant", "variants"}
_CATEGORIES = {"type", "types", "subtype", "kind", "mode", "variation", "modifiers", "features"}
_IDS = {"id", "ids", "key", "slug", "label"}  # `variant_id` may hold a name, or any other word
# Words that change nothing in a name: `extra_rules` is as `rules`, but `scoring_rules` is not.
_NEUTRAL = {
    *("sudoku", "puzzle", "puzzles", "game", "grid", "board", "name", "names", "text", "set"),
    *("list", "data", "extra", "additional", "special", "custom", "global", "local", "active"),
    *("is", "has", "use", "with", "enable", "enabled", "json"),
    *("meta", "metadata", "info", "config", "settings", "options"),
}
_CLUES = {
    *("line", "lines", "dot", "dots", "cell", "cells", "clue", "clues", "sum", "sums", "pair"),
    *("pairs", "sign", "signs", "marks", "region", "regions", "groups", "little", "german"),
    *("path", "paths", "totals", "layout", "map", "defs", "definitions"),
    *("main", "positive", "negative"),
}
_BESIDE_A_VARIANT = _RULES | _CATEGORIES | _IDS | _NEUTRAL | _CLUES | PLAIN_LABELS

_BOXES = {"box", "boxes", "block", "subgrid", "sub"}
BOX_SIDES = {"rows": 0, "height": 0, "h": 0, "cols": 1, "columns": 1, "width": 1, "w": 1}
_BOX_WORDS = {*_BOXES, *BOX_SIDES, "grid", "size", "shape", "dim", "dims", "dimensions"}

# A step of a solver's log has a `type`, and a symmetry may be `diagonal`. Neither is the puzzle's.
_OTHER_SUBJECTS = {
    *("step", "steps", "move", "moves", "history", "hint", "hints", "path", "trace", "log"),
    *("technique", "techniques", "strategies", "difficulty", "rating", "symmetry"),
    *("errors", "conflicts", "violations", "explanation", "deductions", "analysis", "reasoning"),
    *("symmetries", "counts", "stats", "statistics"),
}
_EVERYDAY_NAMES = {
    *_CATEGORIES,
    *("rule", "constraint", "box", "block", "diagonal", "skyscraper", "arrow", "arrows"),
    *("minimum", "maximum"),
}
_TOTALS = {"sum", "total", "target", "targetsum", "target_sum"}
ONE_AS_TEXT = "1", "1.0"  # as a database or a form stores a switch that is on
_NO_OR_A_NUMBER = re.compile(r"(?i)\s*(?:|f|false|n|no|off|none|null|nan|n/?a|[-+.,:/%\d]{1,6})\s*")


def rule_key(name: object) -> str | None:
    """Return the f-puzzles key that a name such as `antiKnight` or `anti_knight` spells."""
    letters = str(name).rpartition(".")[2].lower().replace("_", "").replace(" ", "")
    return _keys().get(letters) or _keys().get(letters.replace("-", ""))


@cache
def _keys() -> dict[str, str]:
    """Return each key of a kind of rule, by its letters in lower case."""
    from .rule_entries import KEYS  # only now, for the start-up time

    return {key.lower(): key for key in (*KEYS, "diagonal")} | {"killercages": "cages"}


@cached_by_shape
def rule_role_of(name: str) -> RuleRole:
    """Return what a field's whole name says about rules."""
    holder, _, name = name.rpartition(".")  # as pandas names the columns of nested records
    if speaks_of_its_holder(name, holder):
        return RuleRole.OTHER
    if rule_key(name):
        return RuleRole.KEY
    words = words_of(name)
    variants, others = split_variants(name)
    if (variants and _BESIDE_A_VARIANT.issuperset(others)) or words == ["visual", "elements"]:
        return RuleRole.VARIANT
    if _BOXES.intersection(words) and _BOX_WORDS.issuperset(words) and words != ["sub"]:
        return RuleRole.BOX
    telling = set(words) - _NEUTRAL
    if telling <= _IDS or not telling <= _RULES | _CATEGORIES | _IDS:
        return RuleRole.OTHER
    return RuleRole.RULES if telling & _RULES and not telling & _IDS else RuleRole.CATEGORY


def speaks_of_its_holder(name: str, holder: str) -> bool:
    """Whether an everyday name, such as `type`, is about its parent and not the puzzle.

    That is so under a few known parents, such as `symmetry` and `steps`.
    """
    is_everyday = "".join(words_of(name)) in _EVERYDAY_NAMES
    return is_everyday and not _OTHER_SUBJECTS.isdisjoint(words_of(holder))


def states_rule(rule_role: RuleRole, value: object) -> bool:
    """Whether a field with this role and value constrains the puzzle.

    `"cages": []`, `"ratio": 0.4` and `"variant": "classic"` do not.
    """
    if rule_role is RuleRole.OTHER or not (
        value and isinstance(value, str | list | dict | int | float)
    ):
        return False
    if rule_role is RuleRole.RULES and isinstance(value, str):
        return any(describe(value))
    if rule_role is RuleRole.CATEGORY:
        texts = value if isinstance(value, list) else [value]
        return any(isinstance(text, str) and variants_named(text) for text in texts)
    if rule_role is RuleRole.BOX:
        return True
    if isinstance(value, str):
        return value in ONE_AS_TEXT or not _NO_OR_A_NUMBER.fullmatch(value)
    return not isinstance(value, int | float) or value == 1


def variants_named(text: str) -> list[str]:
    """Return the variants that the text of a field such as `type` names."""
    description = describe(text)
    return [*description.listed, *description.mentioned]


def is_list_of_sums(value: object) -> bool:
    """Whether a value lists objects with `cells` and a `sum` or `total`, as cages are written."""
    if not (isinstance(value, list) and value and isinstance(value[0], dict)):
        return False
    entries = ({str(k).lower(): v for k, v in x.items()} for x in value if isinstance(x, dict))
    return any(isinstance(x.get("cells"), list) and not _TOTALS.isdisjoint(x) for x in entries)
