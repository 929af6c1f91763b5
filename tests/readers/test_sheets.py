"""Many grids in one run of rows: parted by empty rows, or by nothing."""

import json
from random import Random

import pytest
from direct import BOXES
from formats import chunks, rows_of
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from makers import COCI_1, COCI_2, bank, changed


def sheet(grids, separator=",", blank="", gaps=(1,), margin=""):
    """`gaps` are the numbers of empty rows below the grids, in turn. The last grid has none."""
    lines = []
    for index, grid in enumerate(grids):
        rows = rows_of(grid, blank, numbers=True)
        rows += [[""] * len(rows)] * (gaps[index % len(gaps)] if grids[index + 1 :] else 0)
        lines += [margin + separator.join(row) + "\n" for row in rows]
    return "".join(lines)


def found(run, text):
    records = map(json.loads, run("--json", text=text).out.splitlines())
    return [record.get("puzzle", "ERROR") for record in records]


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("blank", ["", "0", "."])
def test_a_sheet_reads_back(run, separator, blank):
    @settings(max_examples=30)
    @given(st.integers(1, 30), st.integers(0, 2**32), st.sampled_from([0.3, 0.45, 0.6]))
    def reads_back(count, seed, blanks):
        grids, _ = bank(9, Random(seed), count, blanks)
        # Only the spacing shows a grid that starts or ends with an empty row: see the next tests.
        assume(blank or not any("." * 9 in (grid[:9], grid[-9:]) for grid in grids))
        assert found(run, sheet(grids, separator, blank)) == grids

    reads_back()


@pytest.mark.parametrize("size", BOXES)
@pytest.mark.parametrize("gap", [1, 2, 3])
def test_any_even_spacing_at_any_size(run, size, gap):
    for count in range(2, size + 3):
        grids, _ = bank(size, Random(count), count, 0.3)
        text = sheet(grids, gaps=[gap])
        empty = "," * (size - 1) + "\n"
        assert found(run, text) == found(run, empty + text + empty) == grids


def test_sparse_grids_have_empty_rows_of_their_own(run):
    for count in range(1, 31):
        grids, _ = bank(9, Random(count), count, 0.8)
        assert found(run, sheet(grids)) == grids


def test_a_margin(run):
    grids, _ = bank(9, Random(1), 9)
    assert found(run, sheet(grids, margin=",")) == grids


def test_uneven_spacing_is_read_or_refused(run):
    hollow = changed(COCI_1[:18] + "." * 9 + COCI_1[27:], 0, "5")
    for count in range(2, 20):
        assert found(run, sheet([COCI_1] * count, gaps=[1, 2])) == [COCI_1] * count
        grids = [COCI_1, hollow] * count
        assert found(run, sheet(grids, gaps=[1, 2])) in (grids, ["ERROR"])
    grids = [COCI_1, "." * 81, COCI_1, COCI_2]
    assert found(run, sheet(grids, gaps=[1, 2])) == ["ERROR"]


def test_empty_rows_between_the_bands(run):
    bands = [sheet([COCI_1]).splitlines(True)[at : at + 3] for at in (0, 3, 6)]
    text = "".join(line for band in bands for line in [*band, ",,,,,,,,\n"])
    assert found(run, text * 3) == [COCI_1] * 3


@pytest.mark.parametrize("separator, blank, gap", [("", ".", 0), (" ", "0", 0), (",", "", 1)])
def test_a_long_run_gives_verdicts_only_if_it_is_whole(run, separator, blank, gap):
    grids, _ = bank(9, Random(1), 300)
    lines = sheet(grids, separator, blank, [gap]).splitlines(True)
    after = "\n" + "\n".join(chunks(COCI_2, 9))
    assert found(run, "".join(["300\n" * (not gap), *lines, after])) == [*grids, COCI_2]
    for lost in (2000, len(lines) - 1):
        assert found(run, "".join([*lines[:lost], *lines[lost + 1 :], after])) == ["ERROR", COCI_2]


@pytest.mark.parametrize("separator, blank", [(",", ""), ("", "-"), ("", "."), (" ", "0")])
def test_a_grid_of_blanks_among_unparted_rows(run, separator, blank):
    for count in 3, 5, 20, 200:
        for empty in 0, 1, count - 1:
            grids, _ = bank(9, Random(count), count)
            grids[empty] = "." * 81
            assert found(run, sheet(grids, separator, blank, [0])) == grids


def test_unparted_grids_that_all_start_with_an_empty_row(run):
    grids = ["." * 9 + grid[9:] for grid in bank(9, Random(1), 9, 0.3)[0]]
    assert found(run, sheet(grids, gaps=[0])) == grids


@pytest.mark.parametrize("gap", ["", " "])
@pytest.mark.parametrize("grid", [COCI_1, COCI_2])
def test_spaces_for_blanks_are_named_as_the_cause(run, gap, grid):
    result = run(text=sheet([grid], gap, " "))
    assert (result.status, "in:1:1: these rows seem to have spaces" in result.err) == (2, True)


def test_empty_rows_that_could_hide_a_grid_of_blanks_are_an_error(run):
    status, _, message = run(text=sheet([COCI_1] * 4, gaps=(1, 9, 8)))
    assert status == 2 and "not plain which empty rows part these grids" in message


def test_empty_columns_beside_packed_rows_are_no_blanks(run):
    text = "".join(f"{row},,,\n" for row in chunks(COCI_1.replace(".", "0"), 9))
    assert found(run, text) == [COCI_1]


def test_a_frame_below_its_column_numbers_starts_at_its_top_border(run):
    border, rows = (
        "+-----+-----+\n",
        ["| 1 . | . 4 |\n| . . | 1 . |\n", "| . 1 | . . |\n| 4 . | 2 . |\n"],
    )
    frame = "  1 2   3 4\n" + border + border.join(rows) + border
    record = json.loads(run("--json", text=frame).out)
    assert (record["line"], record["puzzle"]) == (2, "1..4..1..1..4.2.")
