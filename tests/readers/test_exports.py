"""What pandas, NumPy and `json` write, at sizes and counts that invite another reading."""

import json
from random import Random

import numpy as np
import pandas as pd
import pytest
from formats import as_lists, chunks, write_grids
from makers import bank

from csp_sudoku import check, grade

VALUES = {
    "rows of numbers": as_lists,
    "a flat list": lambda grid: np.ravel(as_lists(grid)).tolist(),
    "a string per row": lambda grid: chunks(grid, len(as_lists(grid))),
    "spaced numbers": lambda grid: " ".join(map(str, np.ravel(as_lists(grid)))),
    "a printed flat array": lambda grid: str(np.ravel(as_lists(grid))),
}
EXPORTS = {
    "csv": lambda frame: frame.to_csv(),
    "records": lambda frame: frame.to_json(orient="records"),
    "values": lambda frame: frame.to_json(orient="values"),
    "lists": lambda frame: json.dumps(frame.to_dict("list")),
}


def judged(run, text):
    result = run("--json", text=text)
    assert (result.status, result.err) == (0, "")
    return [(x["puzzle"], x.get("grade")) for x in map(json.loads, result.out.splitlines())]


@pytest.mark.parametrize("size, count", [(4, 4), (6, 2), (9, 5), (9, 9), (16, 2)])
@pytest.mark.parametrize("export", EXPORTS)
@pytest.mark.parametrize("value", VALUES)
def test_a_frame_of_puzzles_and_solutions(run, value, export, size, count):
    puzzles, solutions = bank(size, Random(count), count)
    columns = {"puzzle": puzzles, "solution": solutions}
    frame = pd.DataFrame({"id": range(count), **columns, "level": "easy"})
    for name in columns:
        frame[name] = frame[name].map(VALUES[value])
    assert judged(run, EXPORTS[export](frame)) == [(puzzle, "correct") for puzzle in puzzles]


@pytest.mark.parametrize("size", [4, 9])
@pytest.mark.parametrize("count", range(1, 15))
def test_a_list_of_grids_is_no_grid(run, size, count):
    puzzles, _ = bank(size, Random(count), count)
    assert judged(run, json.dumps([*map(as_lists, puzzles)])) == [(x, None) for x in puzzles]


def test_a_one_hot_grid_is_no_list_of_grids(run):
    (puzzle,), _ = bank(9, Random(1), 1)
    one_hot = np.eye(10, dtype=int)[as_lists(puzzle)][..., 1:]
    assert run(text=json.dumps(one_hot.tolist()))[:2] == (2, "ERROR\n")


@pytest.mark.parametrize("size", [4, 6, 8, 9, 12, 16])
@pytest.mark.parametrize("labels", [range(16), range(1, 17), "ABCDEFGHIJKLMNOP"])
def test_a_frame_s_labels_are_no_cells(run, size, labels):
    (puzzle,), _ = bank(size, Random(size), 1)
    text = pd.DataFrame(as_lists(puzzle), list(labels[:size]), list(labels[:size])).to_csv()
    assert judged(run, text) == [(puzzle, None)]
    assert str(check(text).puzzle) == puzzle


@pytest.mark.parametrize("size, count", [(4, 45), (8, 9), (8, 45), (9, 10), (16, 9)])
@pytest.mark.parametrize("has_header", [False, True])
def test_numbered_rows_with_nothing_between_the_grids(run, size, count, has_header):
    puzzles, _ = bank(size, Random(count), count)
    frames = [pd.DataFrame(as_lists(puzzle), range(1, size + 1)) for puzzle in puzzles]
    text = "".join(frame.to_csv(header=has_header) for frame in frames)
    assert judged(run, text) == [(puzzle, None) for puzzle in puzzles]


@pytest.mark.parametrize("size", [4, 6, 9, 16])
@pytest.mark.parametrize("header", ["numbers", "cells"])
def test_a_column_per_cell_with_empty_blanks(run, size, header):
    """The characters of `5.0`, or the givens alone, can be as many as some grid has cells."""
    _, (solution,) = bank(size, Random(size), 1)
    names = [f"r{row + 1}c{column + 1}" for row in range(size) for column in range(size)]
    for count in (size**2 // 3, 9 * size**2 // 16):
        given = Random(count).sample(range(size**2), count)
        puzzle = "".join(digit if at in given else "." for at, digit in enumerate(solution))
        frame = pd.DataFrame([np.ravel(as_lists(puzzle))] * 2).replace(0, np.nan).astype(float)
        text = frame.to_csv(index=False, header=names if header == "cells" else True)
        assert judged(run, text) == [(puzzle, None)] * 2


def test_labelled_grids_that_the_sample_cuts_short(run):
    puzzles, _ = bank(16, Random(8), 8)
    assert judged(run, write_grids("labelled", puzzles)) == [(x, None) for x in puzzles]


@pytest.mark.parametrize("size", [9, 16])
@pytest.mark.parametrize("title", ["09/03/2024 10:11", "2024-03-09 10:11", "Example 1:"])
def test_titles_that_are_made_of_cells(run, size, title):
    puzzles, _ = bank(size, Random(size), 3)
    text = write_grids("bare", puzzles, titles=[title] * 3)
    assert judged(run, text) == [(puzzle, None) for puzzle in puzzles]


@pytest.mark.parametrize("size", [9, 16])
@pytest.mark.parametrize("value", VALUES)
def test_an_answer_is_read_as_a_puzzle_is(value, size):
    (puzzle,), (solution,) = bank(size, Random(size), 1)
    assert grade(puzzle, VALUES[value](solution)) == "correct"
