"""The library path and the bulk path, each against the direct checker."""

from itertools import combinations
from random import Random

import direct
import pytest
from hypothesis import given
from hypothesis import strategies as st
from makers import COCI_1, COCI_2, COCI_3, blanked, changed, jigsaw, random_puzzle

from csp_sudoku import Conflict, Layout, check, check_all

EMPTY = "." * 81


def assert_both_paths_agree(grids, units=None, **options):
    expected = [direct.verdict(grid, units) for grid in grids]
    alone = [check(grid, **options) for grid in grids]
    assert [report.verdict for report in alone] == expected
    assert list(check_all(grids, **options)) == alone
    reports = check_all(grids, solvability=True, budget=100, **options)
    assert [report.verdict for report in reports] == expected
    return expected


def test_samples():
    assert assert_both_paths_agree([COCI_1, COCI_2, COCI_3]) == ["OK", "GRESKA", "GRESKA"]


def test_conflicts_name_house_digit_and_cells():
    assert check(COCI_2).conflicts == (
        Conflict("column 9", "5", ("r5c9", "r7c9")),
        Conflict("box 9", "5", ("r7c9", "r9c7")),
    )
    assert [conflict[:2] for conflict in check(COCI_3).conflicts] == [
        ("column 2", "2"),
        ("column 7", "6"),
    ]


@pytest.mark.parametrize("holds, grid, verdict", [(False, COCI_1, "GRESKA"), (True, COCI_2, "OK")])
def test_the_constraint_decides(monkeypatch, run, holds, grid, verdict):
    monkeypatch.setattr("csp_sudoku.model.AllDifferentConstraint", lambda: lambda *_: holds)
    assert check(grid).verdict == run(text=grid).out.strip() == verdict
    assert bool(check(grid).conflicts) != holds
    assert run("-e", text=f"{grid}\n{grid}").out.count(verdict) == 2


def test_the_constraint_names_the_cells(monkeypatch):
    def rule(cells, _, givens):
        return not {"r1c1", "r1c2"} <= set(cells)

    monkeypatch.setattr("csp_sudoku.model.AllDifferentConstraint", lambda: rule)
    assert {cell for found in check(COCI_1).conflicts for cell in found.cells} == {"r1c1", "r1c2"}


def test_a_duplicate_at_every_pair_of_cells():
    grids = [
        changed(changed(EMPTY, a, digit), b, digit)
        for a, b in combinations(range(81), 2)
        for digit in [str((a + b) % 9 + 1)]
    ]
    assert assert_both_paths_agree(grids).count("GRESKA") == 810


@pytest.mark.parametrize("group", [{"row"}, {"column"}, {"box"}, {"row", "column", "box"}])
def test_the_contest_groups(group):
    random = Random(1)
    units = direct.houses()
    kinds = {
        "row": [unit for unit in units if unit[-1] - unit[0] == 8],
        "column": [unit for unit in units if unit[-1] - unit[0] == 72],
        "box": [unit for unit in units if unit[-1] - unit[0] == 20],
    }
    grids = []
    while len(grids) < 20:
        grid = random_puzzle(9, random, 0.7, typos=len(group))
        if {kind for kind in kinds if direct.verdict(grid, kinds[kind]) == "GRESKA"} == group:
            grids.append(grid)
    assert set(assert_both_paths_agree(grids)) == {"GRESKA"}
    for report in check_all(grids):
        assert {conflict.house.split()[0] for conflict in report.conflicts} == group


@given(st.sampled_from(list(direct.BOXES)), st.integers(), st.booleans())
def test_generated_grids(size, seed, diagonal):
    random = Random(seed)
    grids = [random_puzzle(size, random, random.random(), random.randrange(3)) for _ in range(8)]
    units = direct.houses(size, diagonal=diagonal)
    assert_both_paths_agree(grids, units, layout=Layout(size, diagonal=diagonal))


@given(st.sampled_from([6, 9, 16]), st.integers())
def test_generated_jigsaws(size, seed):
    random = Random(seed)
    regions, full = jigsaw(size, random)
    grids = [changed(blanked(full, 0.7, random), cell, "1") for cell in range(8)]
    layout = Layout(regions=regions)
    assert_both_paths_agree(grids, direct.houses(size, regions=regions), layout=layout)
