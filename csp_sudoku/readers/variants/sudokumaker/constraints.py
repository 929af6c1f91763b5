"""Sudoku Maker's constraints, each of a numbered type, as rules."""

import json
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from csp_sudoku.errors import PuzzleError
from csp_sudoku.layout import Layout, Rule
from csp_sudoku.readers.variants.sudokupad_metadata import Metadata
from csp_sudoku.readers.variants.validation import (
    IGNORE_RULES,
    Drawing,
    Json,
    account_for,
    digits,
    listed,
    number,
)
from csp_sudoku.rules.definitions import Ban
from csp_sudoku.rules.geometry import Cells, diagonal, in_reading_order
from csp_sudoku.rules.kinds import KINDS

from .coordinates import Places, figures

REGIONS, ROWS_AND_COLUMNS, _SCRIPT = 1, 2003, 1000
_FOG = 4000, 4001
_USUAL_DIFFERENCE = 5  # of a whisper line, at every size
_MOST_BANNED = 200  # values, in all the negative rules of a puzzle
_NAMED_GROUPINGS = "entropicline", "modularline", "parity line"


class Types:
    def __init__(self, layout: Layout, *, drops_zeros: bool) -> None:
        self._size, self._places, self._drops_zeros = layout.size, Places(layout), drops_zeros
        self._rules: list[Rule] = []
        self._dotted: list[tuple[Json, list[Rule]]] = []  # each constraint of dots, with its own
        self._path = ""
        self._seen: set[str] = set()
        self.drawings: list[Drawing] = []
        self.metadata = Metadata()

    def read(self, constraint: Json, path: str) -> None:
        kind, self._path = constraint.get("type"), path
        if type(kind) is int and kind in _FOG:
            return
        if constraint.get("solverIgnored"):
            self.drawings.append(Drawing(path, "constraint", ()))
            return
        if type(kind) is not int or kind not in _TYPES:
            what = "a rule in JavaScript" if kind == _SCRIPT else f"the type {str(kind)[:9]!r}"
            raise PuzzleError(f"{what} is not read; {IGNORE_RULES}")
        reading, name, fields = _TYPES[kind]
        account_for(constraint, ["type", *fields.split()])
        if (text := json.dumps(constraint, default=str)) not in self._seen:  # a copy adds nothing
            self._seen.add(text)
            self._rules += reading(self, name, constraint)

    def all_rules(self) -> list[Rule]:
        if sum(len(_banned_values(constraint)) for constraint, _ in self._dotted) > _MOST_BANNED:
            raise PuzzleError(f"these negative rules are past the limit of {_MOST_BANNED} values")
        dots = [(constraint, dot) for constraint, own in self._dotted for dot in own]
        bans = [rule for each in self._dotted for rule in self._bans(*each, dots)]
        return [*self._rules, *dict.fromkeys([*bans, *map(Rule, self.metadata.switches)])]

    def _entries(self, constraint: Json, key: str, *fields: str) -> Iterator[Json]:
        for entry in listed(constraint, key, dict):
            account_for(entry, fields)
            yield entry

    def _lists(self, constraint: Json, key: str) -> list[Cells]:
        return [self._places.cells(ids) for ids in listed(constraint, key, list) if ids]

    def _nothing(self, *_: object) -> list[Rule]:
        return []

    def _switch(self, kind: str, _: Json) -> list[Rule]:
        is_diagonal = kind.startswith("diagonal")
        return [Rule(kind, diagonal(self._size, is_rising=kind[-1] == "+") if is_diagonal else ())]

    def _groups(self, constraint: Json) -> tuple[int, ...]:
        every_digit = (2 << self._size) - 2
        groups = tuple(number(mask) & every_digit for mask in listed(constraint, "groups"))
        if len(groups) > self._size or any(one & other for one, other in combinations(groups, 2)):
            raise PuzzleError(f"groups that share a digit are not read; {IGNORE_RULES}")
        return groups

    def _global_groups(self, kind: str, constraint: Json) -> list[Rule]:
        """With over four groups a 2x2 cannot have one of each, so its digits' groups differ."""
        groups = self._groups(constraint)
        if len(groups) > 4 and sum(groups).bit_count() < self._size:
            raise PuzzleError(
                f"over four groups that leave out a digit are not read; {IGNORE_RULES}"
            )
        return [Rule("diverse groups" if len(groups) > 4 else kind, value=groups)]

    def _single_cells(self, kind: str, constraint: Json) -> list[Rule]:
        """A minimum or maximum knows the others of its list by their value."""
        default = KINDS[kind].default
        value = default(self._size) if default else len(self._rules)
        return [Rule(kind, (x,), value, x) for x in self._places.cells(listed(constraint, "cells"))]

    def _dots(self, kind: str, constraint: Json) -> list[Rule]:
        dots = []
        for clue in self._entries(constraint, "clues", "edge", "value"):
            cells, value = self._places.edge(clue.get("edge")), number(clue.get("value"))
            is_mark_only = kind == "xv" and value not in (5, 10)
            dots.append(Rule(kind, cells, None if is_mark_only else value, cells[0]))
        self._dotted.append((constraint, dots))
        return dots

    def _bans(
        self, constraint: Json, own: list[Rule], dots: list[tuple[Json, Rule]]
    ) -> Iterator[Rule]:
        """A constraint's negative rules. Its own dots lift them, and so do some of all the dots."""
        kind, values = _TYPES[constraint["type"]][1], _banned_values(constraint)
        by_marks: dict[frozenset[tuple[str, Cells]], list[int]] = {}
        for value in values:
            others = [dot for owner, dot in dots if self._lifts(owner, dot, kind, value, values)]
            by_marks.setdefault(frozenset(dot[:2] for dot in own + others), []).append(value)
        name = kind if kind == "nonconsecutive" else f"negative {kind}"
        return (Rule(name, value=Ban(tuple(each), marks)) for marks, each in by_marks.items())

    def _lifts(self, owner: Json, dot: Rule, kind: str, value: int, banned: list[int]) -> bool:
        if kind == "ratio":
            return dot.kind == "difference" and bool(owner.get("overrideNegativeRatios", True))
        if kind == "xv" or dot.kind == "xv":
            return False
        if dot.kind == "difference":
            return dot.value == value == 1
        differences = {
            low * (dot.value - 1) for low in range(1, self._size // max(dot.value, 1) + 1)
        }
        overrides = owner.get("overrideNegativeDifferences", True)
        return bool(overrides and differences.intersection(banned))

    def _lines(self, kind: str, constraint: Json, value: object = None) -> list[Rule]:
        if value is None and (default := KINDS[kind].default):
            value = default(self._size)
        shortest = 3 if kind == "doublearrow" else 1
        lines = [line for line in self._lists(constraint, "lines") if len(line) >= shortest]
        return [Rule(kind, line, value, line[0]) for line in lines]

    def _renbans(self, kind: str, constraint: Json) -> list[Rule]:
        """Lines that share a cell are one renban."""
        return [Rule(kind, x, None, x[0]) for x in figures(self._lists(constraint, "lines"))]

    def _whispers(self, kind: str, constraint: Json) -> list[Rule]:
        gap = number(constraint.get("minDifference", _USUAL_DIFFERENCE))
        return self._lines(kind, constraint, gap)

    def _grouped_lines(self, kind: str, constraint: Json) -> list[Rule]:
        """Lines with the usual groups of digits get the usual name, such as entropic."""
        groups = self._groups(constraint)
        for name in _NAMED_GROUPINGS:
            if (usual := KINDS[name].default) and sorted(usual(self._size)) == sorted(groups):
                return self._lines(name, constraint)
        return self._lines(kind, constraint, groups) if groups else []

    def _thermometers(self, _: str, constraint: Json) -> list[Rule]:
        kind = "slowthermometer" if constraint.get("slow") else "thermometer"
        return self._lines(kind, {"lines": constraint.get("thermometers")})

    def _region_sums(self, kind: str, constraint: Json) -> list[Rule]:
        is_by_region = bool(constraint.get("singleRegionTotals"))
        return [
            Rule(kind, x, is_by_region, x[0]) for x in figures(self._lists(constraint, "lines"))
        ]

    def _arrows(self, kind: str, constraint: Json) -> Iterator[Rule]:
        for entry in self._entries(constraint, "bulbsWithArrows", "bulbCells", "arrows"):
            bulb = in_reading_order(self._places.cells(listed(entry, "bulbCells")))
            for line in self._lists(entry, "arrows") if bulb else ():
                yield Rule(kind, bulb + line[1:], len(bulb), bulb[0])

    def _area(self, kind: str, ids: list[Any], value: object = None) -> list[Rule]:
        cells = in_reading_order(self._places.cells(ids))
        return [Rule(kind, cells, value, cells[0])] if cells else []

    def _cages(self, kind: str, constraint: Json) -> Iterator[Rule]:
        for cage in self._entries(constraint, "cages", "cells", "value"):
            written = cage.get("value")
            value = number(written or 0) or None if kind == "killercage" else _counts(written)
            yield from self._area(kind, listed(cage, "cells"), value)

    def _same_digits(self, kind: str, constraint: Json) -> list[Rule]:
        return [
            rule for ids in listed(constraint, "groups", list) for rule in self._area(kind, ids)
        ]

    def _one_area(self, kind: str, constraint: Json) -> list[Rule]:
        return self._area(kind, list(dict.fromkeys(map(number, listed(constraint, "cells")))))

    def _quadruples(self, kind: str, constraint: Json) -> Iterator[Rule]:
        for clue in self._entries(constraint, "clues", "corner", "digits"):
            cells = self._places.corner(clue.get("corner"))
            yield Rule(kind, cells, digits(listed(clue, "digits"), self._size), cells[0])

    def _outside(self, kind: str, constraint: Json) -> Iterator[Rule]:
        may_slant = kind in ("littlekillersum", "xsum")
        for clue in self._entries(
            constraint, "clues", "outerCell", "value", "diagonal" if may_slant else ""
        ):
            value = None if clue.get("value") in (None, "?") else number(clue["value"])
            if value is not None and (value or kind == "sandwichsum" or not self._drops_zeros):
                if kind == "littlekillersum" and not clue.get("diagonal"):
                    raise PuzzleError("a little killer needs a 'diagonal'")
                at, cells = self._places.outside(clue.get("outerCell"), clue.get("diagonal") or 0)
                yield Rule(kind, cells, value, at)

    def _drawn_lines(self, shape: str, constraint: Json) -> list[Rule]:
        for points in filter(None, listed(constraint, "lines", list)):
            self.drawings.append(Drawing(self._path, shape, self._places.under(points)))
        return []

    def _drawn_cages(self, shape: str, constraint: Json) -> list[Rule]:
        style = constraint.get("style")
        parts = style.values() if isinstance(style, dict) else [{"color": "black"}]
        colours = [part.get("color") for part in parts if isinstance(part, dict)]
        for cage in listed(constraint, "cages", dict):
            cells, text = self._places.cells(listed(cage, "cells")), cage.get("value") or ""
            if not self.metadata.take_cage(text, has_cells=bool(cells), colours=colours) and cells:
                self.drawings.append(Drawing(self._path, shape, cells, str(text)))
        return []

    def _drawn_symbols(self, shape: str, constraint: Json) -> list[Rule]:
        self.drawings += [Drawing(self._path, shape, ()) for _ in listed(constraint, "symbols")]
        return []


def _banned_values(constraint: Json) -> list[int]:
    """The differences, ratios or sums that a constraint bans where it has no dot."""
    if _TYPES[constraint["type"]][1] == "nonconsecutive":
        return [1]
    return sorted(set(map(number, listed(constraint, "negative"))))


def _counts(text: object) -> tuple[tuple[int, int], ...]:
    """`2315` asks for two 3s and one 5."""
    text = str(text or "")
    if len(text) % 2 or text.strip("0123456789"):
        raise PuzzleError("a counting cage needs pairs of a count and a digit")
    return tuple(zip(map(int, text[::2]), map(int, text[1::2]), strict=True))


# By number: how it is read, its kind, and its fields.
_TYPES: dict[int, tuple[Any, str, str]] = {
    0: (Types._nothing, "", ""),
    REGIONS: (Types._nothing, "", "regions"),
    10: (Types._switch, "diagonal-", ""),
    11: (Types._switch, "diagonal+", ""),
    12: (Types._switch, "antiking", ""),
    13: (Types._switch, "antiknight", ""),
    14: (Types._switch, "disjointgroups", ""),
    15: (Types._dots, "nonconsecutive", ""),
    16: (Types._global_groups, "global groups", "groups"),
    100: (Types._single_cells, "even", "cells"),
    101: (Types._single_cells, "odd", "cells"),
    102: (Types._single_cells, "maximum", "cells"),
    103: (Types._single_cells, "minimum", "cells"),
    200: (Types._dots, "difference", "clues negative overrideNegativeRatios"),
    201: (Types._dots, "ratio", "clues negative overrideNegativeDifferences"),
    202: (Types._dots, "xv", "clues negative"),
    300: (Types._thermometers, "", "thermometers slow"),
    301: (Types._cages, "killercage", "cages"),
    302: (Types._same_digits, "same digit", "groups"),
    303: (Types._quadruples, "quadruple", "clues"),
    304: (Types._cages, "counting cage", "cages"),
    305: (Types._one_area, "extraregion", "cells"),
    306: (Types._one_area, "counting circles", "cells"),
    400: (Types._renbans, "renban", "lines"),
    401: (Types._whispers, "whispers", "lines minDifference"),
    402: (Types._lines, "palindrome", "lines"),
    403: (Types._lines, "betweenline", "lines"),
    404: (Types._region_sums, "region sum figure", "lines singleRegionTotals"),
    405: (Types._lines, "sequence line", "lines"),
    406: (Types._grouped_lines, "grouped line", "lines groups"),
    407: (Types._lines, "lockout", "lines"),
    408: (Types._arrows, "arrow", "bulbsWithArrows"),
    409: (Types._lines, "doublearrow", "lines"),
    500: (Types._outside, "littlekillersum", "clues"),
    501: (Types._outside, "sandwichsum", "clues"),
    502: (Types._outside, "xsum", "clues"),
    503: (Types._outside, "skyscraper", "clues"),
    504: (Types._outside, "numbered room", "clues"),
    600: (Types._single_cells, "rowindexer", "cells"),
    601: (Types._single_cells, "columnindexer", "cells"),
    2000: (Types._drawn_lines, "line", "lines"),
    2001: (Types._drawn_cages, "cage", "cages"),
    2002: (Types._drawn_symbols, "symbol", "symbols params"),
    ROWS_AND_COLUMNS: (Types._nothing, "", ""),
}
