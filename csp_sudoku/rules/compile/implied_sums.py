# cython: infer_types=True
"""Work out what the houses mean for rules: which cells must differ, and which sums cages imply.

A cell is its index, and a set of cells is `bytes`. `peers[a * cell_count + b]` is 1 if cells `a`
and `b` must differ. An *area* is a union of disjoint houses, so its total is known. The sums are
the "innies and outies" of killer Sudoku. The C types are in `implied_sums.pxd`.
"""

from array import array
from collections.abc import Iterable, Sequence

from csp_sudoku.engine.wiring import Houses

_MOST_IF_EXTREME = 16  # the most cells in an implied sum whose total is very high or low
_LONGEST_RUN = 4  # the most houses in an area, other than the whole grid
# A cell's *place*: whether it is in the area, and whether its cage is taken off the area's total.
_OUTSIDE, _INSIDE, _CAGED_OUTSIDE, _CAGED_INSIDE = range(4)


class HouseGeometry:
    """The houses of one layout, as `peers` and as *areas* whose total is known."""

    def __init__(self, size: int, houses: Houses, names: Sequence[str]) -> None:
        self.cell_of = {name: cell for cell, name in enumerate(names)}
        self.size, self.cell_count = size, size * size
        self.peers = self.with_all_different(bytes(self.cell_count**2), map(bytes, houses))
        # The areas: the whole grid, and each run of consecutive houses that share no cell.
        self.areas = [bytes([_INSIDE]) * self.cell_count]
        for first in range(len(houses)):
            area = bytearray(self.cell_count)
            for house in houses[first : first + _LONGEST_RUN]:
                if any([area[cell] for cell in house]):  # noqa: C419 (a generator compiles badly)
                    break
                for cell in house:
                    area[cell] = _INSIDE
                self.areas.append(bytes(area))

    def cells(self, names: Sequence[str]) -> bytes:
        """Return the indexes of the cells with these names."""
        return bytes([self.cell_of[name] for name in names])

    def in_order(self, cells: bytes) -> bytes:
        """Return the cells sorted."""
        for index in range(1, len(cells)):
            if cells[index - 1] > cells[index]:
                return bytes(sorted(cells))
        return cells

    def has_cell_twice(self, cells: bytes) -> bool:
        for index in range(len(cells)):
            for earlier in range(index):
                if cells[earlier] == cells[index]:
                    return True
        return False

    def all_must_differ(self, cells: bytes, peers: bytes | None) -> bool:
        """Whether every two of the cells must differ. `peers=None` means that all cells must."""
        for index in range(len(cells)):
            for earlier in range(index):
                if peers is not None and not peers[cells[index] * self.cell_count + cells[earlier]]:
                    return False
        return True

    def with_all_different(self, peers: bytes, cell_sets: Iterable[bytes]) -> bytes:
        """Return `peers`, with every two cells in each of these sets made to differ too."""
        more = bytearray(peers)
        for cell_set in cell_sets:
            for cell in cell_set:
                for other in cell_set:
                    more[cell * self.cell_count + other] = 0 if cell == other else 1
        return bytes(more)

    def must_differ_from(self, cells: bytes, peers: bytes | None) -> tuple[int, ...]:
        """Return a mask for each cell of the later cells that it must differ from.

        As `Automaton` wants it, mask `i` has bit `size * k` for the cell at index `i + 1 + k`.
        """
        must_differ_from = []
        for index in range(len(cells)):
            bits = 0
            for later in range(len(cells) - 1, index, -1):
                is_peer = peers is None or peers[cells[index] * self.cell_count + cells[later]] != 0
                bits = bits << self.size | is_peer
            must_differ_from.append(bits)
        return tuple(must_differ_from)

    def in_clusters(self, cells: bytes, peers: bytes) -> list[bytes]:
        """Part the cells into a few *clusters*, in each of which all the cells must differ."""
        clusters: list[bytes] = []
        for index in range(len(cells)):
            cell = cells[index : index + 1]
            for at in range(len(clusters)):
                if self.all_must_differ(clusters[at] + cell, peers):
                    clusters[at] += cell
                    break
            else:
                clusters.append(cell)
        return clusters

    def implied_sums(
        self, cages: Sequence[tuple[bytes, int]], most_cells: int
    ) -> list[tuple[bytes, bytes, int]]:
        """Return the sums that the cages imply: cells to add, cells to take off, and a total.

        An area's total is known, and so is that of the cages that lie mostly in it. So the area's
        other cells, less the cages' cells outside it, have a known total too. A sum of more
        than `most_cells` cells prunes little, so it is kept only if its total is extreme.
        """
        sums, places, totals = [], bytearray(self.cell_count), array("q", [x for _, x in cages])
        # Each cage is its length less 1, so that 256 fits in a byte, and then its cells.
        listed = b"".join([bytes([len(cells) - 1]) + cells for cells, _ in cages])
        for area in self.areas:
            count = start = 0
            for cell in range(self.cell_count):
                places[cell] = area[cell]
                count += area[cell]
            total = whole = count * (self.size + 1) // 2
            net = count  # the cells that count for the total, less those that count against it
            for cage in range(len(totals)):
                length = listed[start] + 1
                inside = self._inside(listed, start + 1, length, places)
                if 2 * inside > length:
                    total, count = total - totals[cage], count + length - 2 * inside
                    net -= length
                    for index in range(start + 1, start + 1 + length):
                        places[listed[index]] += _CAGED_OUTSIDE
                start += 1 + length
            is_telling = count <= most_cells or self._is_extreme(total, count, net)
            if count == 0 and total != 0:
                sums.append((b"\0", b"", 0))  # the cages contradict; no digit meets this sum either
            elif count and is_telling and total != whole:
                plus, minus = self._where(places, _INSIDE), self._where(places, _CAGED_OUTSIDE)
                sums.append((plus, minus, total))
        return sums

    def _is_extreme(self, total: int, count: int, net: int) -> bool:
        """Whether a total puts the average digit at least half way from the middle to an end.

        The sum has `count` cells, and `net` is the number added less the number taken off.
        """
        twice_distance = abs(2 * total - net * (self.size + 1))
        return count <= _MOST_IF_EXTREME and 2 * twice_distance >= count * (self.size + 1)

    def _inside(self, listed: bytes, start: int, length: int, places: bytearray) -> int:
        """Count a cage's cells in the area; 0 if it meets a cage that has been taken already."""
        inside = met = 0
        for index in range(start, start + length):
            met |= places[listed[index]]
            inside += places[listed[index]]
        return 0 if met >= _CAGED_OUTSIDE else inside

    def _where(self, places: bytearray, place: int) -> bytes:
        """Return the cells that have this place, such as _INSIDE."""
        return bytes([cell for cell in range(self.cell_count) if places[cell] == place])
