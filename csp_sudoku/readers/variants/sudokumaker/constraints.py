"""Turn Sudoku Maker's constraints into rules.

A constraint has a numbered `type`. The table at the end says which method reads it. Each such
method takes the kind of rule and the constraint, and gives rules.

Here a *constraint* is one JSON object of the editor's, such as all the killer cages, and a *rule*
is one clue, such as a cage. A *decoration* is only drawn. A *dot* is any clue on the edge between
two cells, XV included. A *negative rule* bans some differences, ratios or sums on every edge,
except where a dot *lifts* the ban.
"""

import json
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from csp_sudoku.errors import PuzzleError
from csp_sudoku.layout import Layout, NegativeConstraint, Rule, RuleValue
from csp_sudoku.readers.variants.sudokupad_metadata import Metadata
from csp_sudoku.readers.variants.validation import (
    IGNORE_RULES,
    Decoration,
    Json,
    list_field,
    reject_unknown_keys,
    sorted_digits,
    whole_number,
)
from csp_sudoku.rules.geometry import Cells, diagonal, in_reading_order
from csp_sudoku.rules.kinds import KINDS

from .coordinates import Coordinates, connected_walks

REGIONS, ROWS_AND_COLUMNS, _SCRIPT = 1, 2003, 1000
_FOG = 4000, 4001
_USUAL_DIFFERENCE = 5  # of a whisper line, at every size
_MOST_BANNED = 200  # values, in all the negative rules of a puzzle
_NAMED_GROUPINGS = "entropicline", "modularline", "parity line"


class ConstraintReader:
    """Gathers a puzzle's rules and decorations, one constraint at a time.

    With `drops_zeros`, as for format 1.0.0, a 0 outside the grid is no clue, except for a sandwich.
    """

    def __init__(self, layout: Layout, *, drops_zeros: bool) -> None:
        self._size = layout.size
        self._coordinates = Coordinates(layout)
        self._drops_zeros = drops_zeros
        self._rules: list[Rule] = []
        self._dotted: list[tuple[Json, list[Rule]]] = []  # each constraint of dots, and its dots
        self._path = ""
        self._seen: set[str] = set()
        self.decorations: list[Decoration] = []
        self.metadata = Metadata()

    def read(self, constraint: Json, path: str) -> None:
        """Add the rules of one constraint, or raise if its type or one of its keys is not known."""
        kind, self._path = constraint.get("type"), path
        if type(kind) is int and kind in _FOG:
            return
        if constraint.get("solverIgnored"):
            self.decorations.append(Decoration(path, "constraint", ()))
            return
        if type(kind) is not int or kind not in _READINGS_BY_TYPE:
            what = "a rule in JavaScript" if kind == _SCRIPT else f"the type {str(kind)[:9]!r}"
            raise PuzzleError(f"{what} is not read; {IGNORE_RULES}")
        reading, name, fields = _READINGS_BY_TYPE[kind]
        reject_unknown_keys(constraint, ["type", *fields.split()])
        if (text := json.dumps(constraint, default=str)) not in self._seen:  # a copy adds nothing
            self._seen.add(text)
            self._rules += reading(self, name, constraint)

    def all_rules(self) -> list[Rule]:
        """Return every rule. The negative ones come last, as they depend on all the dots."""
        if sum(len(_banned_values(constraint)) for constraint, _ in self._dotted) > _MOST_BANNED:
            raise PuzzleError(f"these negative rules are past the limit of {_MOST_BANNED} values")
        dots = [(constraint, dot) for constraint, own in self._dotted for dot in own]
        negative_rules = [
            rule for each in self._dotted for rule in self._negative_rules(*each, dots)
        ]
        return [*self._rules, *dict.fromkeys([*negative_rules, *map(Rule, self.metadata.switches)])]

    def _entries(self, constraint: Json, key: str, *fields: str) -> Iterator[Json]:
        """Yield the objects listed under a key, each of which may have only these fields."""
        for entry in list_field(constraint, key, dict):
            reject_unknown_keys(entry, fields)
            yield entry

    def _lists(self, constraint: Json, key: str) -> list[Cells]:
        """Return the cells of each list of cell numbers under a key."""
        return [self._coordinates.cells(ids) for ids in list_field(constraint, key, list) if ids]

    def _nothing(self, *_: object) -> list[Rule]:
        """Read a type that the grid has dealt with already, such as its regions."""
        return []

    def _whole_grid_rule(self, kind: str, _: Json) -> list[Rule]:
        """Read a rule that has no fields, such as anti-knight or a diagonal."""
        is_diagonal = kind.startswith("diagonal")
        return [Rule(kind, diagonal(self._size, is_rising=kind[-1] == "+") if is_diagonal else ())]

    def _groups(self, constraint: Json) -> tuple[int, ...]:
        """Return a constraint's groups of digits, as masks with bit d for the digit d."""
        every_digit = (2 << self._size) - 2
        groups = tuple(
            whole_number(mask) & every_digit for mask in list_field(constraint, "groups")
        )
        if len(groups) > self._size or any(one & other for one, other in combinations(groups, 2)):
            raise PuzzleError(f"groups that share a digit are not read; {IGNORE_RULES}")
        return groups

    def _global_groups(self, kind: str, constraint: Json) -> list[Rule]:
        """Read a rule on groups of digits that holds in every 2x2 square, such as global entropy.

        A square has a digit from each group. With over four groups, it has no two from one group.
        """
        groups = self._groups(constraint)
        if len(groups) > 4 and sum(groups).bit_count() < self._size:
            raise PuzzleError(
                f"over four groups that leave out a digit are not read; {IGNORE_RULES}"
            )
        return [Rule("diverse groups" if len(groups) > 4 else kind, value=groups)]

    def _single_cells(self, kind: str, constraint: Json) -> list[Rule]:
        """Read a rule for each listed cell, such as even or maximum.

        If the kind has no default value, the cells get an id for their list instead. Neighbouring
        minima or maxima with the same id are not compared with each other.
        """
        default = KINDS[kind].default
        value = default(self._size) if default else len(self._rules)
        return [
            Rule(kind, (x,), value, x)
            for x in self._coordinates.cells(list_field(constraint, "cells"))
        ]

    def _dots(self, kind: str, constraint: Json) -> list[Rule]:
        """Read dots or XV letters, and keep the constraint, whose negative rules are made last."""
        dots = []
        for clue in self._entries(constraint, "clues", "edge", "value"):
            cells, value = self._coordinates.edge(clue.get("edge")), whole_number(clue.get("value"))
            is_mark_only = kind == "xv" and value not in (5, 10)
            dots.append(Rule(kind, cells, None if is_mark_only else value, cells[0]))
        self._dotted.append((constraint, dots))
        return dots

    def _negative_rules(
        self, constraint: Json, own: list[Rule], dots: list[tuple[Json, Rule]]
    ) -> Iterator[Rule]:
        """Yield a constraint's negative rules.

        The constraint's `own` dots always lift its bans. `dots` has all the puzzle's dots, each
        with its constraint, and some of those do too. Values lifted by the same dots share a rule.
        """
        kind, values = _READINGS_BY_TYPE[constraint["type"]][1], _banned_values(constraint)
        by_marks: dict[frozenset[tuple[str, Cells]], list[int]] = {}
        for value in values:
            others = [dot for owner, dot in dots if self._lifts(owner, dot, kind, value, values)]
            by_marks.setdefault(frozenset(dot[:2] for dot in own + others), []).append(value)
        name = kind if kind == "nonconsecutive" else f"negative {kind}"
        return (
            Rule(name, value=NegativeConstraint(tuple(each), marks))
            for marks, each in by_marks.items()
        )

    def _lifts(self, owner: Json, dot: Rule, kind: str, value: int, banned: list[int]) -> bool:
        """Whether a dot of the constraint `owner` lifts the ban on `value`.

        The ban is by a constraint of this `kind`, and `banned` has all the values that it bans.
        """
        if kind == "ratio":
            return dot.kind == "difference" and bool(owner.get("overrideNegativeRatios", True))
        if kind == "xv" or dot.kind == "xv":
            return False
        if dot.kind == "difference":
            return dot.value == value == 1
        differences = {
            low * (dot.number - 1) for low in range(1, self._size // max(dot.number, 1) + 1)
        }
        overrides = owner.get("overrideNegativeDifferences", True)
        return bool(overrides and differences.intersection(banned))

    def _lines(self, kind: str, constraint: Json, value: RuleValue = None) -> list[Rule]:
        """Read a rule for each line, with this value or else the kind's default."""
        if value is None and (default := KINDS[kind].default):
            value = default(self._size)
        shortest = 3 if kind == "doublearrow" else 1
        lines = [line for line in self._lists(constraint, "lines") if len(line) >= shortest]
        return [Rule(kind, line, value, line[0]) for line in lines]

    def _renbans(self, kind: str, constraint: Json) -> list[Rule]:
        """Read renban lines. Those that share a cell are one renban."""
        return [
            Rule(kind, x, None, x[0]) for x in connected_walks(self._lists(constraint, "lines"))
        ]

    def _whispers(self, kind: str, constraint: Json) -> list[Rule]:
        """Read whisper lines, with their least difference."""
        gap = whole_number(constraint.get("minDifference", _USUAL_DIFFERENCE))
        return self._lines(kind, constraint, gap)

    def _grouped_lines(self, kind: str, constraint: Json) -> list[Rule]:
        """Read lines that go by groups of digits.

        The usual groups give a kind of their own, such as entropic.
        """
        groups = self._groups(constraint)
        for name in _NAMED_GROUPINGS:
            default = KINDS[name].default
            usual = default and default(self._size)
            if isinstance(usual, tuple) and sorted(usual) == sorted(groups):
                return self._lines(name, constraint)
        return self._lines(kind, constraint, groups) if groups else []

    def _thermometers(self, _: str, constraint: Json) -> list[Rule]:
        """Read thermometers, which may be slow."""
        kind = "slowthermometer" if constraint.get("slow") else "thermometer"
        return self._lines(kind, {"lines": constraint.get("thermometers")})

    def _region_sums(self, kind: str, constraint: Json) -> list[Rule]:
        """Read region sum lines. Those that share a cell are one rule."""
        is_by_region = bool(constraint.get("singleRegionTotals"))
        return [
            Rule(kind, x, is_by_region, x[0])
            for x in connected_walks(self._lists(constraint, "lines"))
        ]

    def _arrows(self, kind: str, constraint: Json) -> Iterator[Rule]:
        """Read a rule for each arrow of each bulb."""
        for entry in self._entries(constraint, "bulbsWithArrows", "bulbCells", "arrows"):
            bulb = in_reading_order(self._coordinates.cells(list_field(entry, "bulbCells")))
            for line in self._lists(entry, "arrows") if bulb else ():
                yield Rule(kind, bulb + line[1:], len(bulb), bulb[0])

    def _area(self, kind: str, ids: list[Any], value: RuleValue = None) -> list[Rule]:
        """Return the one rule on the cells with these numbers; none if there are no cells."""
        cells = in_reading_order(self._coordinates.cells(ids))
        return [Rule(kind, cells, value, cells[0])] if cells else []

    def _cages(self, kind: str, constraint: Json) -> Iterator[Rule]:
        """Read killer cages, or cages that count digits."""
        for cage in self._entries(constraint, "cages", "cells", "value"):
            written = cage.get("value")
            value = whole_number(written or 0) or None if kind == "killercage" else _counts(written)
            yield from self._area(kind, list_field(cage, "cells"), value)

    def _same_digits(self, kind: str, constraint: Json) -> list[Rule]:
        """Read sets of cells that must all hold the same digit, which the editor calls clones."""
        return [
            rule for ids in list_field(constraint, "groups", list) for rule in self._area(kind, ids)
        ]

    def _one_area(self, kind: str, constraint: Json) -> list[Rule]:
        """Read a rule on one set of cells, such as counting circles."""
        return self._area(
            kind, list(dict.fromkeys(map(whole_number, list_field(constraint, "cells"))))
        )

    def _quadruples(self, kind: str, constraint: Json) -> Iterator[Rule]:
        """Read the digits that must stand around each corner."""
        for clue in self._entries(constraint, "clues", "corner", "digits"):
            cells = self._coordinates.corner(clue.get("corner"))
            yield Rule(kind, cells, sorted_digits(list_field(clue, "digits"), self._size), cells[0])

    def _outside(self, kind: str, constraint: Json) -> Iterator[Rule]:
        """Read clues beside the grid. One with no value, or with `?`, constrains nothing."""
        may_slant = kind in ("littlekillersum", "xsum")
        for clue in self._entries(
            constraint, "clues", "outerCell", "value", "diagonal" if may_slant else ""
        ):
            value = None if clue.get("value") in (None, "?") else whole_number(clue["value"])
            if value is not None and (value or kind == "sandwichsum" or not self._drops_zeros):
                if kind == "littlekillersum" and not clue.get("diagonal"):
                    raise PuzzleError("a little killer needs a 'diagonal'")
                at, cells = self._coordinates.outside(
                    clue.get("outerCell"), clue.get("diagonal") or 0
                )
                yield Rule(kind, cells, value, at)

    def _drawn_lines(self, shape: str, constraint: Json) -> list[Rule]:
        """Note cosmetic lines as decorations."""
        for points in filter(None, list_field(constraint, "lines", list)):
            self.decorations.append(Decoration(self._path, shape, self._coordinates.under(points)))
        return []

    def _drawn_cages(self, shape: str, constraint: Json) -> list[Rule]:
        """Note cosmetic cages as decorations, but for those that hold metadata."""
        style = constraint.get("style")
        parts = style.values() if isinstance(style, dict) else [{"color": "black"}]
        colours = [part.get("color") for part in parts if isinstance(part, dict)]
        for cage in list_field(constraint, "cages", dict):
            cells = self._coordinates.cells(list_field(cage, "cells"))
            text = cage.get("value") or ""
            if not self.metadata.take_cage(text, has_cells=bool(cells), colours=colours) and cells:
                self.decorations.append(Decoration(self._path, shape, cells, str(text)))
        return []

    def _drawn_symbols(self, shape: str, constraint: Json) -> list[Rule]:
        """Note cosmetic symbols as decorations."""
        self.decorations += [
            Decoration(self._path, shape, ()) for _ in list_field(constraint, "symbols")
        ]
        return []


def _banned_values(constraint: Json) -> list[int]:
    """Return the differences, ratios or sums that a constraint bans where it has no dot."""
    if _READINGS_BY_TYPE[constraint["type"]][1] == "nonconsecutive":
        return [1]
    return sorted(set(map(whole_number, list_field(constraint, "negative"))))


def _counts(text: object) -> tuple[tuple[int, int], ...]:
    """Return the pairs of a count and a digit in a cage's text: `2315` is two 3s and one 5."""
    text = str(text or "")
    if len(text) % 2 or text.strip("0123456789"):
        raise PuzzleError("a counting cage needs pairs of a count and a digit")
    return tuple(zip(map(int, text[::2]), map(int, text[1::2]), strict=True))


# By type: the method that reads it, its kind of rule or shape of decoration, and its allowed keys.
_READINGS_BY_TYPE: dict[int, tuple[Any, str, str]] = {
    0: (ConstraintReader._nothing, "", ""),
    REGIONS: (ConstraintReader._nothing, "", "regions"),
    10: (ConstraintReader._whole_grid_rule, "diagonal-", ""),
    11: (ConstraintReader._whole_grid_rule, "diagonal+", ""),
    12: (ConstraintReader._whole_grid_rule, "antiking", ""),
    13: (ConstraintReader._whole_grid_rule, "antiknight", ""),
    14: (ConstraintReader._whole_grid_rule, "disjointgroups", ""),
    15: (ConstraintReader._dots, "nonconsecutive", ""),
    16: (ConstraintReader._global_groups, "global groups", "groups"),
    100: (ConstraintReader._single_cells, "even", "cells"),
    101: (ConstraintReader._single_cells, "odd", "cells"),
    102: (ConstraintReader._single_cells, "maximum", "cells"),
    103: (ConstraintReader._single_cells, "minimum", "cells"),
    200: (ConstraintReader._dots, "difference", "clues negative overrideNegativeRatios"),
    201: (ConstraintReader._dots, "ratio", "clues negative overrideNegativeDifferences"),
    202: (ConstraintReader._dots, "xv", "clues negative"),
    300: (ConstraintReader._thermometers, "", "thermometers slow"),
    301: (ConstraintReader._cages, "killercage", "cages"),
    302: (ConstraintReader._same_digits, "same digit", "groups"),
    303: (ConstraintReader._quadruples, "quadruple", "clues"),
    304: (ConstraintReader._cages, "counting cage", "cages"),
    305: (ConstraintReader._one_area, "extraregion", "cells"),
    306: (ConstraintReader._one_area, "counting circles", "cells"),
    400: (ConstraintReader._renbans, "renban", "lines"),
    401: (ConstraintReader._whispers, "whispers", "lines minDifference"),
    402: (ConstraintReader._lines, "palindrome", "lines"),
    403: (ConstraintReader._lines, "betweenline", "lines"),
    404: (ConstraintReader._region_sums, "region sum figure", "lines singleRegionTotals"),
    405: (ConstraintReader._lines, "sequence line", "lines"),
    406: (ConstraintReader._grouped_lines, "grouped line", "lines groups"),
    407: (ConstraintReader._lines, "lockout", "lines"),
    408: (ConstraintReader._arrows, "arrow", "bulbsWithArrows"),
    409: (ConstraintReader._lines, "doublearrow", "lines"),
    500: (ConstraintReader._outside, "littlekillersum", "clues"),
    501: (ConstraintReader._outside, "sandwichsum", "clues"),
    502: (ConstraintReader._outside, "xsum", "clues"),
    503: (ConstraintReader._outside, "skyscraper", "clues"),
    504: (ConstraintReader._outside, "numbered room", "clues"),
    600: (ConstraintReader._single_cells, "rowindexer", "cells"),
    601: (ConstraintReader._single_cells, "columnindexer", "cells"),
    2000: (ConstraintReader._drawn_lines, "line", "lines"),
    2001: (ConstraintReader._drawn_cages, "cage", "cages"),
    2002: (ConstraintReader._drawn_symbols, "symbol", "symbols params"),
    ROWS_AND_COLUMNS: (ConstraintReader._nothing, "", ""),
}
