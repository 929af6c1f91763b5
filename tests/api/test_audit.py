import os
import signal
import threading
from random import Random

import direct
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from formats import as_lists
from makers import COCI_1, COCI_2, SAMPLES, TWO_WAYS, bank, changed, pattern, shuffled

from csp_sudoku import Layout, PuzzleError, audit, check, check_all, grade, read
from csp_sudoku.api import audit as auditing

SOLVED = next(direct.completions(COCI_1))
PUZZLES = [COCI_1, COCI_2, TWO_WAYS, "1" * 80, shuffled(COCI_1, Random(1)), COCI_1, None]
ANSWERS = [f"<answer>{SOLVED}</answer>", COCI_2, SOLVED, SOLVED, None, changed(SOLVED, 2, "."), ""]
EVERYTHING = {"solve": True, "count": 5, "duplicates": True}


@pytest.mark.parametrize("column", [list, tuple, iter, pd.Series, pl.Series, pa.array, np.array])
def test_every_column(column):
    found = audit(column(PUZZLES), column(ANSWERS), **EVERYTHING)
    errors, solutions = found.pop("error"), found.pop("solution")
    assert found == {
        "verdict": ["OK", "GRESKA", "OK", None, "OK", "OK", None],
        "solvability": ["unique", "unsolvable", "multiple", None, "unique", "unique", None],
        "count": [1, 0, 2, None, 1, 1, None],
        "grade": ["correct", "invalid", "altered", None, "unreadable", "incomplete", None],
        "score": [1.0, None, 0.0, None, 0.0, 1 - 1 / COCI_1.count("."), None],
        "repeats": [None, None, None, None, 0, 0, None],
    }
    assert [index for index, error in enumerate(errors) if error] == [3, 6]
    assert "80 cells" in errors[3]
    assert solutions[:4] == [SOLVED, None, check(TWO_WAYS, solvability=True).solution, None]


def test_only_what_is_asked_for_and_nothing_at_all():
    assert audit([COCI_1]) == {"verdict": ["OK"], "error": [None]}
    assert audit([], []) == {"verdict": [], "error": [], "grade": []}


def test_the_frame_libraries_take_the_result():
    columns = audit(PUZZLES, ANSWERS, **EVERYTHING)
    assert (
        pl.DataFrame(columns).to_dict(as_series=False) == pa.table(columns).to_pydict() == columns
    )
    frame = pd.DataFrame(columns)
    assert (frame.shape, frame.grade[0], frame["count"].sum()) == ((7, 8), "correct", 5)


@pytest.mark.parametrize("size", [4, 9, 16])
@pytest.mark.parametrize("dtype", ["uint8", "int8", "int64"])
@pytest.mark.parametrize("is_flat", [True, False])
def test_arrays(size, dtype, is_flat):
    texts, solved = bank(size, Random(size), 20, 0.3)
    texts[5] = "11" + texts[5][2:]
    shape = (20, size * size) if is_flat else (20, size, size)
    puzzles, answers = (
        np.array([*map(as_lists, grids)], dtype).reshape(shape) for grids in (texts, solved)
    )
    found, expected = audit(puzzles, answers, solve=True), audit(texts, solved, solve=True)
    solutions = found.pop("solution")
    assert (solutions.shape, solutions.dtype) == (shape, dtype)
    assert solutions.reshape(20, size, size).tolist() == [
        as_lists(grid or "." * size**2) for grid in expected.pop("solution")
    ]
    assert found == expected


def test_odd_numbers_in_an_array():
    puzzles = np.array([as_lists(COCI_1)] * 4)
    puzzles[1][puzzles[1] == 0] = -1
    puzzles[2, 0, 0] = 256 + 5
    answers = np.array([as_lists(SOLVED)] * 4)
    answers[3, 0, 0] = 254
    found = audit(puzzles[:, :, ::-1], answers[:, :, ::-1])
    assert found["grade"] == ["correct", "correct", None, "unreadable"]
    assert "r1c9: '261' is too large" in found["error"][2]


def test_a_long_column_keeps_its_order_on_any_number_of_cores(monkeypatch):
    monkeypatch.setattr("csp_sudoku.analysis.parallel.available_cores", lambda: 4)
    monkeypatch.setattr("csp_sudoku.readers.python.many._SLICE", 100)
    puzzles, solutions = bank(4, Random(1), 700)
    puzzles[333] = pattern(6)
    found = audit(puzzles, solutions, solvability=True, duplicates=True)
    assert found == audit(puzzles, solutions, solvability=True, duplicates=True, jobs=1)
    assert found["solvability"] == [r.solvability for r in check_all(puzzles, solvability=True)]
    assert [at for at, word in enumerate(found["grade"]) if word != "correct"] == [333]


def test_files_layouts_and_wrong_calls(tmp_path):
    (tmp_path / "bank").write_text(f"{COCI_1}\n{COCI_1[:80]}\n{COCI_2}\n")
    assert audit(read(tmp_path / "bank"))["verdict"] == ["OK", None, "GRESKA"]
    assert audit([pattern(9)], layout=Layout(diagonal=True))["verdict"] == ["GRESKA"]
    with pytest.raises(ValueError, match="2 puzzles have 1 answer"):
        audit([COCI_1] * 2, [SOLVED])
    with pytest.raises(ValueError, match="read"):
        audit(SAMPLES / "lines.txt")
    with pytest.raises(TypeError, match="list of puzzles"):
        audit(COCI_1)


class Tensor:
    """Like one of torch that needs a gradient: it has a shape and lists, but gives no array."""

    def __init__(self, array):
        self.shape, self.tolist, self.items = array.shape, array.tolist, array

    def __array__(self):
        raise RuntimeError("Can't call numpy() on Tensor that requires grad")

    def __iter__(self):
        return map(Tensor, self.items)


def wide(array):
    return pd.DataFrame(array.reshape(len(array), -1)).add_prefix("c")


KINDS = {
    "masked": lambda array: np.ma.array(np.where(array, array, 7), mask=array == 0),
    "tensor": lambda array: Tensor(array.astype(float)),
    "pandas": wide,
    "polars": lambda array: pl.from_pandas(wide(array)),
    "arrow": lambda array: pa.table(wide(array)),
    "characters": lambda array: array.astype("S1"),
}


@pytest.mark.parametrize("kind", KINDS)
def test_all_functions_take_the_same_values(kind):
    make, puzzles = KINDS[kind], np.array([as_lists(COCI_1), as_lists(COCI_2)])
    answers = np.array([as_lists(changed(SOLVED, 2, ".")), as_lists(SOLVED)])
    found = audit(make(puzzles), make(answers))
    assert (found["verdict"], found["grade"]) == (["OK", "GRESKA"], ["incomplete", "altered"])
    assert [str(report.puzzle) for report in check_all(make(puzzles))] == [COCI_1, COCI_2]
    assert str(check(make(puzzles[0])).puzzle) == COCI_1
    assert grade(make(puzzles[0]), make(answers[0])) == "incomplete"


@pytest.mark.parametrize("shape", [(2, 80), (2, 9, 8), (2, 9, 9, 9), (2,)])
@pytest.mark.parametrize("dtype", [int, "uint8"])
def test_an_array_that_can_hold_no_grid_raises(shape, dtype):
    for arguments in ([np.zeros(shape, dtype)], [[COCI_1] * 2, np.zeros(shape, dtype)]):
        with pytest.raises(ValueError, match="array"):
            audit(*arguments)


def test_a_dict_or_a_narrow_frame_of_answers_is_refused():
    for answers in ({SOLVED: 1}, pd.DataFrame({"id": [1], "answer": [SOLVED]})):
        with pytest.raises(TypeError, match="pass"):
            audit([COCI_1], answers)


@pytest.mark.parametrize("kind", [list, np.array])
def test_an_integer_means_itself(kind):
    answer = as_lists(pattern(16))
    puzzle = [[cell % 16 for cell in row] for row in answer]
    assert grade(kind(puzzle), kind(answer)) == "correct"
    assert audit([kind(puzzle)], [kind(answer)])["grade"] == ["correct"]
    assert audit(kind([puzzle]), kind([answer]))["grade"] == ["correct"]
    letters = pattern(16).translate(str.maketrans("123456789ABCDEFG", "ABCDEFGHIJKLMNOP"))
    assert grade(changed(letters, 0, "."), kind(answer)) == "correct"


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_ctrl_c_ends_the_workers(monkeypatch):
    monkeypatch.setattr("csp_sudoku.analysis.parallel.available_cores", lambda: 2)
    examine, before = auditing.examine_in_bulk, set(threading.enumerate())

    def interrupting(batch, *others):
        if threading.current_thread() not in before and batch.length == 1:
            os.kill(os.getpid(), signal.SIGINT)
        return examine(batch, *others)

    monkeypatch.setattr(auditing, "examine_in_bulk", interrupting)
    with pytest.raises(KeyboardInterrupt):
        audit([pattern(4)] * 100 + ["." * 81], count=10**15, budget=10**15, jobs=2)
    for worker in set(threading.enumerate()) - before:
        worker.join(60)
        assert not worker.is_alive()


def test_no_puzzle_is_lost_behind_an_error_that_ends_a_generator(tmp_path):
    (tmp_path / "bank").write_text(f"{COCI_1}\n{COCI_1[3:]}\n{COCI_1}\n")
    assert audit(map(str, read(tmp_path / "bank")))["verdict"] == ["OK", None, "OK"]
    with pytest.raises(PuzzleError, match="78 cells"):
        audit(puzzle for puzzle in read(tmp_path / "bank"))
