"""Puzzles written in each form read back unchanged, and damage stays in its record."""

import json
from random import Random

import pytest
from direct import BOXES
from forms import BANKS, GRIDS, write_grids
from hypothesis import example, given
from hypothesis import strategies as st
from makers import blanked, changed, full_grid

from csp_sudoku import PuzzleError
from csp_sudoku.readers import ReadOptions, read_bytes

sizes = st.sampled_from([9, 9, *BOXES])
seeds = st.integers(0, 2**32)


def read_back(data, piece=1 << 18):
    """Each record's grid, or "ERROR"."""
    data = data.encode() if isinstance(data, str) else data
    pieces = [data[start : start + piece] for start in range(0, len(data), piece)]
    return [
        "ERROR" if index in batch.errors else str(batch.puzzle(index))
        for batch in read_bytes(pieces, "in", ReadOptions())
        for index in range(batch.length)
    ]


def bank(size, random, count):
    """Each puzzle has a blank, and the highest digit, which settles the symbols."""
    solutions = [full_grid(size, random) for _ in range(count)]
    puzzles = []
    for solution in solutions:
        highest = solution.index(max(solution))
        puzzle = changed(blanked(solution, 0.5, random), highest, solution[highest])
        puzzles.append(changed(puzzle, solution.index("1"), "."))
    return puzzles, solutions


@pytest.mark.parametrize("form", GRIDS)
@given(sizes, seeds, st.integers(1, 4))
def test_grids_read_back(form, size, seed, count):
    puzzles, _ = bank(size, Random(seed), count)
    assert read_back(write_grids(form, puzzles)) == puzzles


@pytest.mark.parametrize("form", BANKS)
@given(sizes, seeds, st.integers(2, 20))
def test_banks_read_back(form, size, seed, count):
    puzzles, solutions = bank(size, Random(seed), count)
    assert read_back(BANKS[form](puzzles, solutions)) == puzzles


@pytest.mark.parametrize("form", [*GRIDS, *BANKS])
@pytest.mark.parametrize("piece", [7, 333])
def test_it_does_not_matter_how_the_bytes_arrive(form, piece):
    puzzles, solutions = bank(9, Random(piece), 12)
    text = write_grids(form, puzzles) if form in GRIDS else BANKS[form](puzzles, solutions)
    assert read_back(text, piece) == puzzles


@pytest.mark.parametrize("form", ["unicode", "commas", "kaggle", "json records"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_encodings_and_line_ends(form, encoding, line_end):
    puzzles, solutions = bank(9, Random(1), 3)
    text = write_grids(form, puzzles) if form in GRIDS else BANKS[form](puzzles, solutions)
    assert read_back(("\ufeff" + text.replace("\n", line_end)).encode(encoding)) == puzzles


@pytest.mark.parametrize("form", GRIDS)
@given(sizes, seeds, st.integers(0, 2), st.sampled_from(["letter", "short", "long", "no row"]))
@example(4, 105, 1, "no row")  # the next grid has a row that counts up like labels
@example(4, 199, 0, "short")  # the next grid has an empty row
def test_a_damaged_grid_leaves_its_neighbours_alone(form, size, seed, victim, kind):
    random = Random(seed)
    puzzles, _ = bank(size, random, 3)

    def damage(index, rows):
        if index == victim:
            row = random.choice(rows)
            if kind == "letter":
                row[random.randrange(size)] = "Q"
            elif kind == "short":
                del row[random.randrange(size)]
            elif kind == "long":
                row.insert(random.randrange(size), "1")
            else:
                rows.remove(row)
        return rows

    expected = [*puzzles[:victim], "ERROR", *puzzles[victim + 1 :]]
    assert read_back(write_grids(form, puzzles, damage)) == expected


@pytest.mark.parametrize("form", BANKS)
@given(sizes, seeds, st.integers(0, 3), st.sampled_from(["Q", "", "11"]))
def test_a_damaged_row_of_a_bank_leaves_its_neighbours_alone(form, size, seed, victim, cell):
    random = Random(seed)
    puzzles, solutions = bank(size, random, 4)
    written = list(puzzles)
    written[victim] = changed(puzzles[victim], random.randrange(size * size), cell)
    expected = [*puzzles[:victim], "ERROR", *puzzles[victim + 1 :]]
    assert read_back(BANKS[form](written, solutions)) == expected


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text("0123.x ", max_size=17),
    lambda inner: (
        st.lists(inner, max_size=5)
        | st.dictionaries(st.sampled_from(["puzzle", "solution", "grid", "a"]), inner)
    ),
)


@given(
    st.binary()
    | st.text('0123.,;|-+[]{}"# \t\nxG<>:').map(str.encode)
    | json_values.map(lambda value: json.dumps(value).encode())
)
def test_any_bytes_give_a_result_or_a_puzzle_error(data):
    try:
        assert read_back(data)
    except PuzzleError as error:
        assert str(error).startswith("in:")
