"""Decode the numbers by which the editor Sudoku Maker names cells, edges and other places."""

from collections.abc import Iterable
from itertools import pairwise, product
from typing import Any

from csp_sudoku.errors import PuzzleError
from csp_sudoku.layout import Layout
from csp_sudoku.readers.variants.rule_entries import CellCounter
from csp_sudoku.readers.variants.validation import whole_number
from csp_sudoku.rules.geometry import Cells, Place, inwards, name_at, ray
from csp_sudoku.wording import quoted


class Coordinates(CellCounter):
    """Turns those numbers into cell names such as "r1c1", and raises for one outside the grid.

    `counted`, from the base class, raises if a puzzle's rules name too many cells.
    """

    def __init__(self, layout: Layout) -> None:
        super().__init__()
        self._size = layout.size

    def cells(self, ids: list[Any]) -> Cells:
        """Return the cells with these numbers, which count from 0, row by row."""
        places = (divmod(whole_number(cell), self._size) for cell in ids)
        return self._in_grid([(row + 1, column + 1) for row, column in places], ids)

    def edge(self, edge: object) -> Cells:
        """Return the two cells beside the edge with this number.

        Edges count from 0, row by row: the left edge of each cell, then the bottom edge of each.
        """
        row, at = divmod(whole_number(edge), 2 * self._size)
        if at < self._size:
            return self._in_grid([(row + 1, at), (row + 1, at + 1)], edge)
        return self._in_grid([(row + down, at - self._size + 1) for down in (1, 2)], edge)

    def corner(self, corner: object) -> Cells:
        """Return the cells that touch the corner with this number."""
        row, column = divmod(whole_number(corner), self._size + 1)
        around = list(product((row, row + 1), (column, column + 1)))
        return self._in_grid(list(filter(self._is_inside, around)) or around, corner)

    def outside(self, place: object, slant: object) -> tuple[str, Cells]:
        """Return an outside clue's place, such as "r0c3", and the cells that it looks along.

        `place` counts from 0, row by row, over the grid with a ring of cells around it. `slant` is
        0 for a row or column, -1 for a falling diagonal, and 1 for a rising one.
        """
        start = divmod(whole_number(place), self._size + 2)
        down, right = inwards(self._size, start)
        is_corner = bool(down and right)
        if slant in (-1, 1):
            turn = 1 if slant == -1 else -1
            down, right = (down, down * turn) if down else (right * turn, right)
        cells = ray(self._size, start, (down, right))
        if not (cells and (down or right)) or (slant not in (-1, 1) and (slant or is_corner)):
            raise PuzzleError("this rule does not point into the grid from just outside it")
        return name_at(*start), self.counted(cells)

    def under(self, points: list[Any]) -> Cells:
        """Return the cells that a drawn line's points are the centres of; () if any is off centre.

        The centre of r1c1 is `{"x": 0.5, "y": 0.5}`.
        """
        centres = {at - 0.5: at for at in range(1, self._size + 1)}
        try:
            return tuple(name_at(centres[point["y"]], centres[point["x"]]) for point in points)
        except (KeyError, TypeError):
            return ()

    def _is_inside(self, place: Place) -> bool:
        return min(place) >= 1 and max(place) <= self._size

    def _in_grid(self, places: list[Place], written: object) -> Cells:
        """Return the names of some places, or raise an error that quotes `written`."""
        if not all(map(self._is_inside, places)):
            raise PuzzleError(f"{quoted(str(written))} does not lie in the grid")
        return self.counted(tuple(name_at(*place) for place in places))


def connected_walks(lines: Iterable[Cells]) -> list[Cells]:
    """Join lines that share a cell, and return one sequence of cells for each connected group.

    The sequence covers every step between two cells, and doubles back where the group branches:
    the lines a-b-c and b-d give a, b, c, b, d.
    """
    neighbours: dict[str, list[str]] = {}
    for line in lines:
        neighbours.setdefault(line[0], [])
        for one, other in pairwise(line):
            neighbours.setdefault(one, []).append(other)
            neighbours.setdefault(other, []).append(one)
    walks = []
    while neighbours:
        walks.append(_walk(next(iter(neighbours)), neighbours))
        for cell in set(walks[-1]):
            del neighbours[cell]
    return walks


def _walk(start: str, neighbours: dict[str, list[str]]) -> Cells:
    """Return a depth-first walk over every step that can be reached from `start`.

    The steps that it takes are removed from `neighbours`.
    """
    walk, way, length = [start], [start], 1
    while way:
        if neighbours[way[-1]]:
            neighbours[onward := neighbours[way[-1]].pop(0)].remove(way[-1])
            way.append(onward)
            length = len(walk) + 1
        else:
            way.pop()
        walk += way[-1:]
    return tuple(walk[:length])
