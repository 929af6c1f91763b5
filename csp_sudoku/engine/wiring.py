"""Turn a list of houses into the index tables that the engine's `Board` loops over.

The tables describe how houses intersect, in these words:

- The *blocks* are houses that partition the grid, usually the boxes.
- Every other house is a *line*, such as a row, a column or a diagonal.
- A *segment* is the cells that a line has in one block. Its *mates* are the line's other segments.
- A *family* is a set of segments that partition a block, such as the three rows of a box. Any cells
  that the family's lines miss make one more segment, which has no mates.
- A cell's *position* is its index when cells are counted block by block, and not row by row.
"""

from array import array
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain
from typing import TYPE_CHECKING, NamedTuple

Houses = tuple[tuple[int, ...], ...]
Cells = frozenset[int]
if TYPE_CHECKING:
    Numbers = array[int]
else:  # at run time `array[int]` needs Python 3.12, and in quotes it would slow the start-up
    Numbers = array

_MOST_HOUSES = 128  # in `Wiring.houses`, which branching and `DigitSets` look at
# The rows and then the columns of a 3x3 box.
_THREE_BY_THREE = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8]]


class Wiring(NamedTuple):
    """The index tables.

    A field marked "a table" packs lists into one array: list `i` is `t[t[i] : t[i + 1]]`.
    """

    is_classic: bool  # nine blocks of 3x3, arranged in bands and stacks
    cells: Numbers  # position -> cell
    positions: Numbers  # cell -> position
    first_family: Numbers  # block -> its first family
    first_segment: Numbers  # family -> its first segment
    members: Numbers  # a table: segment -> its positions
    mates: Numbers  # a table: segment -> its mates
    segments: Numbers  # a table: position -> its segments
    houses: Numbers  # the positions of the first houses, one house after the other


def wire(size: int, houses: Houses) -> Wiring:
    """Return the tables for these houses, some of which must partition the grid."""
    sets = list(map(frozenset, houses))
    blocks = _blocks(size, sets)
    if size == 9:  # propagation is a little faster if consecutive boxes share no line
        blocks = [blocks[4 * index % 9] for index in range(9)]
    lines = [house for house in dict.fromkeys(sets) if house not in blocks]
    cells = [cell for block in blocks for cell in sorted(block)]
    positions = sorted(range(size * size), key=cells.__getitem__)

    first_family, first_segment = [0], [0]
    members: list[list[int]] = []
    on_line: dict[Cells, list[int]] = {line: [] for line in lines}
    for block in blocks:
        for family in _families([line for line in lines if line & block] or [block], block):
            for line in family:
                on_line.get(line, []).append(len(members))
                members.append(sorted(positions[cell] for cell in line & block))
            if on_no_line := block.difference(*family):
                members.append(sorted(positions[cell] for cell in on_no_line))
            first_segment.append(len(members))
        first_family.append(len(first_segment) - 1)

    line_of = {segment: line for line in on_line.values() for segment in line}
    mates = [[mate for mate in line_of.get(s, ()) if mate != s] for s in range(len(members))]
    return Wiring(
        _is_classic(members, mates),
        array("i", cells),
        array("i", positions),
        array("i", first_family),
        array("i", first_segment),
        _table(members),
        _table(mates),
        _table(_inverse(members, size * size)),
        array("i", [positions[cell] for house in houses[:_MOST_HOUSES] for cell in house]),
    )


def _blocks(size: int, houses: list[Cells]) -> list[Cells]:
    """Return the houses that partition the grid with the fewest segments: usually the boxes."""
    grid = frozenset(range(size * size))
    partitions = [family for family in _families(houses, grid) if len(family) == size]
    if not partitions:
        raise ValueError("some of the houses must part the grid, as its rows do")
    return max(partitions, key=lambda blocks: sum(sum(map(b.isdisjoint, houses)) for b in blocks))


def _families(houses: list[Cells], within: Cells) -> list[list[Cells]]:
    """Group houses so that no two in a group share a cell that lies in `within`.

    Each house goes into the first group that it fits.
    """
    families: list[tuple[list[Cells], set[int]]] = []
    for house in houses:
        for family, covered in families:
            if covered.isdisjoint(house):
                family.append(house)
                covered |= house & within
                break
        else:
            families.append(([house], set(house & within)))
    return [family for family, _ in families]


def _is_classic(members: list[list[int]], mates: list[list[int]]) -> bool:
    """Whether the segments are those of nine 3x3 boxes, for which the board has quicker code."""
    if members != [[9 * b + m for m in part] for b in range(9) for part in _THREE_BY_THREE]:
        return False
    return all(len(row) == 2 for row in mates) and all(
        row == [mate // 3 * 3 + s % 3 for mate in mates[s // 3 * 3]] for s, row in enumerate(mates)
    )


def house_bits(houses: Houses, cell_count: int) -> Numbers:
    """Return for each cell a bit mask of the houses that it is in.

    House `h` is bit `h % 64` of entry `h // 64 * cell_count + cell`.
    """
    bits = array("Q", [0]) * (cell_count * -(-len(houses) // 64))
    for number, house in enumerate(houses):
        for cell in house:
            bits[number // 64 * cell_count + cell] |= 1 << number % 64
    return bits


def _inverse(rows: Iterable[list[int]], member_count: int) -> list[list[int]]:
    """Return for each member the indexes of the rows that have it."""
    owners: list[list[int]] = [[] for _ in range(member_count)]
    for index, row in enumerate(rows):
        for member in row:
            owners[member].append(index)
    return owners


def _table(rows: Sequence[list[int]]) -> Numbers:
    """Pack rows into one array `t`, so that row `i` is `t[t[i] : t[i + 1]]`."""
    return array("i", [*accumulate(map(len, rows), initial=len(rows) + 1), *chain(*rows)])
