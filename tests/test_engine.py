"""The engine, compiled and as plain Python, against the direct solver."""

import importlib.util
import sys
from array import array
from pathlib import Path
from random import Random

import direct
import pytest
from makers import (
    COCI_1,
    INKALA,
    NORVIG,
    TWO_WAYS,
    blanked,
    changed,
    jigsaw,
    random_puzzle,
    shuffled,
)

from csp_sudoku import engine as package
from csp_sudoku.engine import DUPLICATE, NO_SOLUTION, SPENT, Engine

WINDOWS = tuple(
    tuple((top + i // 3) * 9 + left + i % 3 for i in range(9)) for top in (1, 5) for left in (1, 5)
)


def use_sources(monkeypatch):
    monkeypatch.setitem(sys.modules, "cython", None)
    for name in ("Search", "Screen"):
        path = Path(package.__file__).with_name(f"{name.lower()}.py")
        spec = importlib.util.spec_from_file_location(f"{package.__name__}.plain", path)
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        assert not module.cython.compiled
        monkeypatch.setattr(package, name, getattr(module, name))


@pytest.fixture(params=["installed", "uncompiled"])
def either_build(request, monkeypatch):
    if request.param == "uncompiled":
        use_sources(monkeypatch)


def digits(*grids):
    return bytes(("." + direct.DIGITS).index(cell) for grid in grids for cell in grid)


def solve(grids, size=9, units=None, limit=2, budget=10**6):
    engine = Engine(size, size * size, units or direct.houses(size))
    return engine.solve(engine.masks(digits(*grids)), limit, budget, solutions=True)


def assert_counts_hold(grids, size, units):
    outcome = solve(grids, size, units, limit=12)
    assert list(outcome.counts) == [direct.count(grid, 12, units) for grid in grids]
    text = "".join(("." + direct.DIGITS)[digit] for digit in outcome.solutions)
    for index, grid in enumerate(grids):
        solution = text[index * size**2 :][: size**2]
        if outcome.counts[index]:
            assert direct.verdict(solution, units) == "OK"
            assert all(a in (".", b) and b != "." for a, b in zip(grid, solution, strict=True))


@pytest.mark.parametrize("size, blanks", [(4, 0.8), (6, 0.65), (8, 0.55), (9, 0.55), (16, 0.3)])
def test_counts_and_solutions(either_build, size, blanks):
    random = Random(size)
    grids = [random_puzzle(size, random, blanks, random.randrange(2)) for _ in range(40)]
    assert_counts_hold(grids, size, direct.houses(size))


@pytest.mark.parametrize("size", [4, 6, 9])
def test_jigsaws(either_build, size):
    random = Random(size)
    for _ in range(4):
        regions, full = jigsaw(size, random)
        grids = [blanked(full, 0.55, random) for _ in range(8)]
        grids += [changed(grid, random.randrange(size**2), "1") for grid in grids]
        assert_counts_hold(grids, size, direct.houses(size, regions=regions))


@pytest.mark.parametrize("units", [direct.houses(diagonal=True), direct.houses() + WINDOWS])
def test_extra_houses(either_build, units):
    random = Random(2)
    full = "".join(map(str, solve(["." * 81], units=units).solutions))
    grids = [changed(blanked(full, 0.6, random), cell, ".1"[cell % 2]) for cell in range(20)]
    assert_counts_hold(grids, 9, units)


def test_there_are_288_grids_of_4x4(either_build):
    assert solve(["." * 16], 4, limit=1000).counts[0] == 288


def test_a_full_latin_square_with_broken_boxes_is_no_solution(either_build):
    square = "".join(str((row + column) % 9 + 1) for row in range(9) for column in range(9))
    assert solve([square, changed(square, 0, ".")]).states == bytes([NO_SOLUTION] * 2)


def test_any_duplicate_fails_at_once(either_build):
    grids = ["GGG" + "." * 253, "11" + "." * 254, "1" + "." * 16 + "1" + "." * 238]
    outcome = solve(grids, 16, budget=0)
    assert outcome.states == bytes([NO_SOLUTION] * 3)


def test_a_spent_budget_is_not_an_answer(either_build):
    needed = solve([INKALA]).dead_ends[0]
    assert solve([INKALA], budget=needed).states[0] == 1
    assert solve([INKALA], budget=needed // 2).states[0] == SPENT


def test_norvigs_grid_is_refuted_quickly(either_build, request):
    random = Random(3)
    is_fast = package.COMPILED and "installed" in request.node.name
    grids = [NORVIG] + [shuffled(NORVIG, random) for _ in range(200 if is_fast else 1)]
    assert set(solve(grids, budget=10_000).states) == {NO_SOLUTION}


def test_results_depend_on_neither_neighbours_nor_build(monkeypatch):
    random = Random(4)
    grids = [shuffled(grid, random) for grid in [COCI_1, TWO_WAYS, "." * 81] * 12 + [INKALA] * 3]
    together = solve(grids, limit=5, budget=40)
    alone = [solve([grid], limit=5, budget=40) for grid in grids]
    for field, joined in enumerate(together):
        assert list(joined) == [value for outcome in alone for value in outcome[field]]
    use_sources(monkeypatch)
    assert solve(grids, limit=5, budget=40) == together


def test_duplicates_and_grades(either_build):
    engine = Engine(4, 16, direct.houses(4))
    states = bytearray(2)
    engine.mark_duplicates(digits("1..1" + "." * 12, "1..2" + "." * 12), states)
    assert states == bytes([DUPLICATE, NO_SOLUTION])
    answers = ["1234341221434321", "2134341221434321", "1134341221434321", "12343412214343.."]
    answers.append("1534341221434321")
    assert list(engine.grades(digits("1" + "." * 15) * 5, digits(*answers))) == [0, 1, 2, 3, 4]


@pytest.mark.parametrize(
    "size, cells, units",
    [
        (17, 17, (tuple(range(17)),)),
        (4, 260, tuple(tuple(range(i, i + 4)) for i in range(0, 260, 4))),
        (4, 4, ((0, 1, 2),)),
        (4, 4, ((0, 1, 2, 2), (0, 1, 2, 3))),
        (4, 4, ((0, 1, 2, 4),)),
        (4, 4, ((0, 1, 2, -1),)),
        (4, 5, ((0, 1, 2, 3),)),
    ],
)
def test_bad_houses_never_reach_the_search(size, cells, units):
    with pytest.raises(ValueError, match=r"house|digits"):
        Engine(size, cells, units)


def test_bad_digits_and_lengths_do_no_harm(either_build):
    engine = Engine(4, 16, direct.houses(4))
    assert engine.solve(engine.masks(bytes([255] * 16)), 2, 10).counts[0] == 0
    assert engine.solve(array("H", [0xFFFF] * 16), 999, 999).counts[0] == 288
    for call in (
        lambda: engine.solve(array("H", [1] * 17), 2, 10),
        lambda: engine.mark_duplicates(bytes(16), bytearray(2)),
        lambda: engine.grades(bytes(32), bytes(16)),
    ):
        with pytest.raises(ValueError, match="puzzle"):
            call()
