"""Turn a list of houses into the index tables that the search loops over.

Locked candidates are a small network of unions. Where two houses overlap in two cells or more,
what is left of each must hold the same digits, so a digit that only one rest can take is struck
from it. Rests are put together from *segments*: the overlaps themselves, and single cells where
those do not fit.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

Houses = tuple[tuple[int, ...], ...]
Cells = frozenset[int]

# Past this the network costs more than it saves. Any subset of overlaps is sound.
MAX_OVERLAPS = 400


class Table(NamedTuple):
    """Rows of indexes, flattened. Short rows are padded to `width`."""

    entries: list[int]
    width: int


class Wiring(NamedTuple):
    swept: Table  # house -> its cells, for the houses that are swept
    houses_of_cell: Table  # cell -> swept houses; padded with one house past the last
    segments: Table  # segment -> its cells
    rests: Table  # 2 * overlap, 2 * overlap + 1 -> the segments of its two rests
    overlaps_of_segment: Table  # segment -> overlaps with it in a rest; padded likewise
    segments_of_cell: Table  # cell -> segments; padded likewise


def wire(houses: Houses, cell_count: int) -> Wiring:
    distinct = list(dict.fromkeys(map(frozenset, houses)))
    overlaps = [(a, b) for a, b in combinations(distinct, 2) if len(a & b) > 1][:MAX_OVERLAPS]
    swept = _houses_to_sweep(distinct, overlaps)

    shared = sorted(dict.fromkeys(a & b for a, b in overlaps), key=len, reverse=True)
    rests = [_cover(rest, shared) for a, b in overlaps for rest in (a - b, b - a)]
    segments = list(dict.fromkeys(segment for rest in rests for segment in rest))
    number = {segment: index for index, segment in enumerate(segments)}
    numbered_rests = [[number[segment] for segment in rest] for rest in rests]
    both_rests = [a + b for a, b in zip(numbered_rests[::2], numbered_rests[1::2], strict=True)]

    swept_cells = [sorted(house) for house in swept]
    segment_cells = [sorted(segment) for segment in segments]
    return Wiring(
        _table(swept_cells),
        _inverse(swept_cells, cell_count),
        _table(segment_cells),
        _table(numbered_rests),
        _inverse(both_rests, len(segments)),
        _inverse(segment_cells, cell_count),
    )


def _houses_to_sweep(houses: list[Cells], overlaps: list[tuple[Cells, Cells]]) -> list[Cells]:
    """Leave out each house that is wholly covered by its overlaps with swept ones.

    Locked candidates carry its duplicates and singles over to those houses, so a sweep of it would
    find nothing new. In a plain Sudoku this spares the boxes.
    """
    swept: list[Cells] = []
    for house in houses:
        if house.difference(*(a for a, b in overlaps if b is house and a in swept)):
            swept.append(house)
    return swept


def _cover(rest: Cells, shared: list[Cells]) -> list[Cells]:
    parts = []
    for segment in shared:
        if segment <= rest:
            parts.append(segment)
            rest -= segment
    return parts + [frozenset([cell]) for cell in sorted(rest)]


def _table(rows: Sequence[list[int]], padding: int | None = None) -> Table:
    """Without `padding`, a row repeats its first entry, which leaves a union as it is."""
    width = max(map(len, rows), default=0) or 1
    entries = []
    for row in rows:
        entries += row + [row[0] if padding is None else padding] * (width - len(row))
    return Table(entries, width)


def _inverse(groups: Sequence[list[int]], member_count: int) -> Table:
    owners: list[list[int]] = [[] for _ in range(member_count)]
    for index, group in enumerate(groups):
        for member in group:
            owners[member].append(index)
    return _table(owners, padding=len(groups))
