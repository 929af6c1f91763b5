"""Where a named cell lies. Rows and columns count from 1; 0 and size + 1 are just outside."""

from functools import cache, lru_cache
from itertools import product

Cells = tuple[str, ...]
Place = tuple[int, int]  # a row and a column; or a move, down and to the right

# Only the moves that go forward in reading order, so that `pairs` gives each pair once.
SIDES = (0, 1), (1, 0)
KINGS_MOVES = *SIDES, (1, -1), (1, 1)


def name_at(row: int, column: int) -> str:
    return f"r{row}c{column}"


@cache
def place_of(cell: str) -> Place:
    """Return the row and the column of a cell such as `r1c4`."""
    row, column = cell[1:].split("c")
    return int(row), int(column)


@lru_cache(1024)
def in_reading_order(cells: Cells) -> Cells:
    return tuple(sorted(cells, key=place_of))


def ray(size: int, start: Place, move: Place) -> Cells:
    """Return the cells of the grid that repeating a move from `start` reaches, without `start`."""
    steps = range(1, size + 1)
    places = [(start[0] + step * move[0], start[1] + step * move[1]) for step in steps]
    return tuple(name_at(*place) for place in places if min(place) >= 1 and max(place) <= size)


def diagonal(size: int, *, is_rising: bool) -> Cells:
    return ray(size, (0, size + 1), (1, -1)) if is_rising else ray(size, (0, 0), (1, 1))


def inwards(size: int, start: Place) -> Place:
    """Return the move that leads from a place beside the grid into it.

    From a corner it is diagonal.
    """
    down, right = (1 if at == 0 else -1 if at == size + 1 else 0 for at in start)
    return down, right


@cache
def pairs(size: int, moves: tuple[Place, ...]) -> tuple[Cells, ...]:
    """Return every two cells that are one of these moves apart, each pair in reading order."""
    lines = range(1, size + 1)
    return tuple(
        (name_at(row, column), name_at(row + down, column + right))
        for row, column, (down, right) in product(lines, lines, moves)
        if row + down in lines and column + right in lines
    )


def squares(size: int) -> list[Cells]:
    """Return the four cells of each 2x2."""
    corners = product(range(1, size), repeat=2)
    return [tuple(map(name_at, (r, r, r + 1, r + 1), (c, c + 1) * 2)) for r, c in corners]
