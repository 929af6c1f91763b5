import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from random import Random

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from formats import as_lists, chunks
from makers import COCI_1, COCI_2, INKALA, SAMPLES, TWO_WAYS, changed, pattern, shuffled

from csp_sudoku import Layout, Puzzle, PuzzleError, check, check_all, explain, grade, read

ROWS = as_lists(COCI_1)
ARRAY = np.array(ROWS)


@pytest.mark.parametrize(
    "value",
    [
        (SAMPLES / "coci-1.txt").read_text(),
        COCI_1 + "\n",
        COCI_1.encode(),
        str(ARRAY),
        ROWS,
        tuple(map(tuple, ROWS)),
        list(COCI_1),
        chunks(COCI_1, 9),
        [[digit or None for digit in row] for row in ROWS],
        ARRAY,
        list(ARRAY),
        ARRAY.reshape(1, 81),
        ARRAY.reshape(1, 9, 9),
        ARRAY.reshape(9, 9, 1),
        pa.scalar(COCI_1),
        pa.scalar(ROWS),
        pa.array(ARRAY.ravel()),
        pd.DataFrame(ROWS),
        ARRAY.ravel().astype(np.uint8),
        np.where(ARRAY, ARRAY, np.nan),
        next(read(SAMPLES / "coci-1.txt")),
    ],
    ids=lambda value: type(value).__name__,
)
def test_kinds_of_input(value):
    assert str(check(value).puzzle) == COCI_1
    assert grade(value, value) == "incomplete"


@pytest.mark.parametrize(
    "value, message",
    [
        (None, "nothing"),
        ("", "no puzzle found"),
        (ROWS[:8], "8 rows"),
        ([*ROWS[:8], [0] * 8], "row 9 has 8 cells"),
        (ARRAY * 2, "r1c1: '10' is too large"),
        (ARRAY / 2, "r1c1: '2.5'"),
        (ARRAY - 2, "'-2'"),
        (ARRAY > 0, "'True'"),
        (np.zeros((25, 25)), "past the limits"),
        (np.zeros((9, 9, 9)), "pencil marks"),
        (f"{COCI_1}\n{COCI_2}", "more than one puzzle"),
        (Puzzle(bytes(80), Layout(), "123456789"), "81 digits"),
        (Puzzle(bytes([10] * 81), Layout(), "123456789"), "from 0 to 9"),
        (Puzzle(bytes(81), Layout(), "1234"), "9 symbols"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unreadable_input(value, message):
    with pytest.raises(PuzzleError, match=message):
        check(value)


def test_an_error_carries_its_position_through_pickle():
    with pytest.raises(ValueError, match="2:4: r1c4") as caught:
        check("Title\n" + changed(COCI_1, 3, "o"))
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.line, copy.column, str(copy)) == (2, 4, str(caught.value))


def test_results_are_immutable_and_pickle():
    found = explain(TWO_WAYS, layout=Layout(extra=[[f"r1c{i}" for i in range(1, 10)]]))
    report = found.report
    for value, field in [(found, "core"), (report, "verdict"), (report.puzzle, "digits")]:
        assert pickle.loads(pickle.dumps(value)) == value
        with pytest.raises(AttributeError):
            setattr(value, field, None)
    with pytest.raises(AttributeError):
        report.puzzle.layout.size = 99
    assert len({report, pickle.loads(pickle.dumps(report))}) == 1


def test_check_all_is_lazy_and_in_order():
    taken = count()
    endless = ([COCI_1, COCI_2, pattern(4)][index % 3] for index in taken)
    verdicts = [report.verdict for report in islice(check_all(endless), 6)]
    assert verdicts == ["OK", "GRESKA", "OK"] * 2
    assert next(taken) < 20


def test_iterators_go_on_after_a_bad_record(tmp_path):
    items = [COCI_1, COCI_1[:80], COCI_2]
    (tmp_path / "bank").write_text("\n".join(items))
    for reports, place in [
        (check_all(items), "item 2"),
        (check_all(read(tmp_path / "bank")), "bank:2"),
    ]:
        assert next(reports).verdict == "OK"
        with pytest.raises(PuzzleError, match=place):
            next(reports)
        assert [report.verdict for report in reports] == ["GRESKA"]


def test_check_all_takes_text_and_stacked_arrays():
    for puzzles in (f"{COCI_1}\n{COCI_2}", np.array([ROWS, as_lists(COCI_2)])):
        assert [report.verdict for report in check_all(puzzles)] == ["OK", "GRESKA"]


def test_a_wrong_call_says_what_to_call():
    with pytest.raises(TypeError, match="use check"):
        check_all(check(COCI_1).puzzle)
    for name in (SAMPLES / "lines.txt", str(SAMPLES / "lines.txt")):
        with pytest.raises(PuzzleError, match=r"read\(name\)"):
            check_all(name)
    with pytest.raises(FileNotFoundError):
        read("no such file")


def test_many_threads():
    random = Random(1)
    grids = [shuffled(grid, random) for grid in [COCI_1, COCI_2, TWO_WAYS, INKALA] * 10]
    with ThreadPoolExecutor(8) as pool:
        reports = list(pool.map(lambda grid: check(grid, count=5), grids))
    assert reports == list(check_all(grids, count=5))


@pytest.mark.parametrize(
    "options",
    [
        {"size": 17},
        {"size": 3},
        {"size": 7},
        {"size": 9, "box": (2, 3)},
        {"box": (-2, -3)},
        {"box": (2, 2), "regions": "1122112233443344"},
        {"regions": "1122112233443345"},
        {"regions": ""},
        {"regions": [[1, 1, 2, 2], 1]},
        {"extra": [["r1c1"] * 9]},
        {"extra": [["r1c10"]]},
        {"size": 4, "extra": [["r1c1", "r1c2", "r1c3", "r1c4"]] * 65},
    ],
)
def test_a_bad_layout(options):
    with pytest.raises(PuzzleError):
        Layout(**options)


def test_region_maps_in_any_form():
    rows = [[1, 1, 1, 2], [1, 2, 2, 2], [3, 3, 3, 4], [3, 4, 4, 4]]
    forms = [
        "1112122233343444",
        "1112\n1222\n3334\n3444\n",
        str(rows),
        rows,
        np.array(rows).ravel(),
    ]
    assert len({Layout(regions=form) for form in forms}) == 1


def test_bad_options():
    for options in ({"count": 0}, {"budget": -1}, {"symbols": "1123"}):
        with pytest.raises(ValueError, match=next(iter(options))):
            check(COCI_1, **options)
    with pytest.raises(PuzzleError, match="9x9, but the options are for 6x6"):
        check(check(COCI_1).puzzle, layout=Layout(6))
