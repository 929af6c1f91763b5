"""Puzzles written in each form read back unchanged, and damage stays in its record."""

import json
from random import Random

import pytest
from direct import BOXES
from formats import BANKS, GRIDS, chunks, names_for, write, write_grids
from hypothesis import example, given, settings
from hypothesis import strategies as st
from listing import everything
from makers import bank, changed

from csp_sudoku import PuzzleError
from csp_sudoku.readers.common.options import ReadOptions
from csp_sudoku.readers.files import read_bytes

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
@settings(max_examples=6)
@given(sizes, seeds)
def test_stored_solutions_travel_with_their_puzzles(form, size, seed):
    random = Random(seed)
    puzzles, solutions = bank(size, random, 8)
    names = names_for(8, random)
    text = write(form, puzzles, solutions, names)
    batches = list(read_bytes([text.encode()], "in", ReadOptions()))
    assert [grid for batch in batches for grid in batch.spelled(batch.digits)] == puzzles
    stored = [grid for batch in batches for grid in batch.spelled(batch.answers or b"")]
    has_solutions = write(form, puzzles, solutions[::-1], names) != text
    assert stored == solutions * has_solutions


@pytest.mark.parametrize("form", [*GRIDS, *BANKS])
@pytest.mark.parametrize("size", BOXES)
def test_it_does_not_matter_how_the_bytes_arrive(form, size):
    random = Random(size)
    for blanks in (0.5, 0.97):
        data = write(form, *bank(size, random, 7, blanks)).encode()
        whole = everything([data])
        assert everything(data.splitlines(keepends=True)) == whole
        assert everything(chunks(data, random.randrange(1, 40))) == whole


@pytest.mark.parametrize("form", ["unicode", "commas", "kaggle", "json records"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_encodings_and_line_ends(form, encoding, line_end):
    puzzles, solutions = bank(9, Random(1), 3)
    text = write(form, puzzles, solutions)
    assert read_back(("\ufeff" + text.replace("\n", line_end)).encode(encoding)) == puzzles


@pytest.mark.parametrize("form", GRIDS)
@given(sizes, seeds, st.integers(0, 2), st.sampled_from(["letter", "short", "long", "no row"]))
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
    found = read_back(write_grids(form, puzzles, damage))
    is_unparted = form in ("labelled", "banded") and kind == "no row"
    if is_unparted or (size == 4 and kind in ("no row", "short")):
        # Nothing shows where the damaged grid ends, so one error may stand for a neighbour too.
        assert "ERROR" in found
        assert set(found) <= set(expected)
    else:
        assert found == expected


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
