"""The engine, compiled and as plain Python, against the direct solver."""

import re
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random

import direct
import pytest
from builds import needs_speed, use_sources
from makers import (
    COCI_1,
    INKALA,
    NORVIG,
    TWO_WAYS,
    blanked,
    changed,
    full_grid,
    jigsaw,
    random_puzzle,
    shuffled,
)

from csp_sudoku.engine import Engine, Stopped
from csp_sudoku.engine.states import DUPLICATE, NO_SOLUTION, OUT_OF_BUDGET, SEVERAL_SOLUTIONS

WINDOWS = tuple(
    tuple((top + i // 3) * 9 + left + i % 3 for i in range(9)) for top in (1, 5) for left in (1, 5)
)


# Made for this project. It has many solutions, but a search must restart to find one.
JIGSAW_12 = (
    ".3............B....51......5...7.8...5..A9...........3B1.....B1.C..687.."
    ".......4..C........................78.4.9...7A....3.......8............."
)
REGIONS_12 = (
    "111122223333111122223333111422223333414455555666444455655566444458666669"
    "7777588869997777888899997777A8889999AAAAA8BBCCCCAAABBBBBCCCCAAABBBBBCCCC"
)


def digits(*grids):
    return bytes(("." + direct.DIGITS).index(cell) for grid in grids for cell in grid)


def solve(grids, size=9, units=None, limit=2, budget=10**6):
    engine = Engine(size, units or direct.houses(size))
    return engine.solve(digits(*grids), limit, budget, solutions=True)


def assert_counts_hold(grids, size, units):
    outcome = solve(grids, size, units, limit=12)
    assert list(outcome.counts) == [direct.count(grid, 12, units) for grid in grids]
    for index, grid in enumerate(grids):
        if outcome.counts[index]:
            assert_completes(grid, outcome.solutions[index * size**2 :][: size**2], units)


def assert_completes(grid, solution, units):
    text = "".join(("." + direct.DIGITS)[digit] for digit in solution)
    assert direct.verdict(text, units) == "OK"
    assert all(a in (".", b) and b != "." for a, b in zip(grid, text, strict=True))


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


def test_more_houses_than_a_word_has_bits(either_build):
    """Cells with different digits in one full grid make a house that it obeys."""
    random = Random(9)
    full = full_grid(6, random)
    places = [[cell for cell in range(36) if full[cell] == digit] for digit in "123456"]
    units = direct.houses(6) + tuple(tuple(map(random.choice, places)) for _ in range(64))
    assert_counts_hold([blanked(full, 0.9, random) for _ in range(4)], 6, units)
    pairs = [changed(changed("." * 36, 0, "1"), cell, "1") for cell in range(1, 36)]
    clashing = [grid for grid in pairs if direct.verdict(grid, units) == "GRESKA"]
    assert not any(solve(clashing, 6, units, budget=0).states)


def test_there_are_288_grids_of_4x4(either_build):
    assert solve(["." * 16], 4, limit=1000).counts[0] == 288


@needs_speed
def test_digits_that_nothing_tells_apart_are_counted_in_every_order():
    assert solve(["." * 36], 6, limit=10**9).counts[0] == 28_200_960
    random = Random(1)
    grids = [re.sub("[456]", ".", blanked(full_grid(6, random), 0.45, random)) for _ in range(8)]
    counts = [direct.count(grid, 10**6) for grid in grids]
    assert max(counts) > 128
    assert list(solve(grids, 6, limit=10**6).counts) == counts


@needs_speed
def test_an_empty_jigsaw_with_no_solution():
    regions = "dabbbbcccdaabbbcccdaaabffccdaaebfffcdadeeeeffdddehheffggggheeiighhhhiiiigggghhiii"
    assert solve(["." * 81], units=direct.houses(regions=regions)).states[0] == NO_SOLUTION


def test_a_full_latin_square_with_broken_boxes_is_no_solution(either_build):
    square = "".join(str((row + column) % 9 + 1) for row in range(9) for column in range(9))
    assert solve([square, changed(square, 0, ".")]).states == bytes([NO_SOLUTION] * 2)


def test_any_duplicate_fails_at_once(either_build):
    grids = ["GGG" + "." * 253, "11" + "." * 254, "1" + "." * 16 + "1" + "." * 238]
    grids.append("1" + "." * 239 + "1" + "." * 15)
    outcome = solve(grids, 16, budget=0)
    assert outcome.states == bytes([NO_SOLUTION] * 4)


def test_a_spent_budget_is_not_an_answer(either_build):
    needed = solve([INKALA]).dead_ends[0]
    assert solve([INKALA], budget=needed).states[0] == 1
    assert solve([INKALA], budget=needed - 1).states[0] == OUT_OF_BUDGET


@needs_speed
def test_norvigs_grid_is_refuted_quickly():
    random = Random(3)
    grids = [NORVIG] + [shuffled(NORVIG, random) for _ in range(200)]
    assert set(solve(grids, budget=20_000).states) == {NO_SOLUTION}


@needs_speed
def test_a_sparse_jigsaw_that_needs_restarts():
    units = direct.houses(12, regions=REGIONS_12)
    outcome = solve([JIGSAW_12], 12, units, budget=100_000)
    assert outcome.states[0] == SEVERAL_SOLUTIONS
    assert_completes(JIGSAW_12, outcome.solutions, units)


@needs_speed
@pytest.mark.parametrize("limit, budget", [(1, 10**6), (2, 10**6), (2, 7), (200, 60), (300, 900)])
def test_a_result_is_the_same_alone_and_in_any_bank(limit, budget):
    """A long bank gives a puzzle one lane; alone it gets them all."""
    random = Random(4)
    kinds = [COCI_1, TWO_WAYS, "." * 81, NORVIG, INKALA]
    kinds += [changed(INKALA, cell, symbol) for cell in (0, 11, 19) for symbol in ".1"]
    grids = [shuffled(grid, random) for grid in kinds * 5]
    engine = Engine(9, direct.houses())

    def results(grids):
        *numbers, solutions = engine.solve(digits(*grids), limit, budget, solutions=True)
        firsts = [solutions[start : start + 81] for start in range(0, len(solutions), 81)]
        return list(zip(*numbers, firsts, strict=True))

    alone = {grid: results([grid])[0] for grid in grids}
    bank = random.choices(grids, k=600)
    assert results(bank) == [alone[grid] for grid in bank]


def test_results_depend_on_neither_build_nor_width(monkeypatch):
    regions, full = jigsaw(6, Random(5))

    def outcomes():
        return [
            solve([COCI_1, TWO_WAYS, INKALA, changed(INKALA, 0, ".")], limit=5, budget=40),
            solve([NORVIG], budget=1500),
            solve(
                ["." * 36, blanked(full, 0.8, Random(6))], 6, direct.houses(6, None, regions), 300
            ),
        ]

    installed = outcomes()
    use_sources(monkeypatch, lanes=192)  # a width that no build has
    assert outcomes() == installed


def test_masks_rule_out_digits(either_build):
    random = Random(7)
    engine = Engine(4, direct.houses(4))
    grids = [digits(grid) for grid in direct.completions("." * 16)]
    for _ in range(40):
        masks = [random.choice([15, 15, 15, random.randrange(16)]) for _ in range(16)]
        fitting = [g for g in grids if all(m >> d - 1 & 1 for m, d in zip(masks, g, strict=True))]
        outcome = engine.solve(bytes(16), 300, 1000, solutions=True, masks=masks)
        assert outcome.counts[0] == len(fitting)
        assert outcome.solutions in (fitting or [bytes(16)])


def test_any_buffer_will_do_and_is_let_go(either_build):
    engine, bank = Engine(9, direct.houses()), bytearray(digits(COCI_1, TWO_WAYS))
    assert engine.solve(bank, 2, 9).states == bytes([1, 2])
    assert engine.solve(memoryview(bank)[81:], 2, 9).states == bytes([2])
    bank.clear()  # this raises while anything holds the buffer
    assert engine.solve(bank, 2, 9).states == b""


def test_threads_may_share_an_engine():
    engine, random = Engine(9, direct.houses()), Random(8)
    banks = [digits(*(random_puzzle(9, random, 0.6, 1) for _ in range(100))) for _ in range(8)]
    with ThreadPoolExecutor(4) as pool:
        outcomes = list(pool.map(lambda bank: engine.solve(bank, 3, 99), banks))
    assert outcomes == [engine.solve(bank, 3, 99) for bank in banks]


def test_ctrl_c_ends_a_search_and_leaves_the_engine_sound():
    engine = Engine(9, direct.houses())
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
        engine.solve(bytes(81), 10**18, 10**18)
    assert engine.solve(digits(TWO_WAYS), 9, 9).counts[0] == 2


def test_another_thread_can_call_a_search_off():
    engine, stop = Engine(9, direct.houses()), threading.Event()
    with pytest.raises(Stopped):
        threading.Timer(0.05, stop.set).start()
        engine.solve(bytes(81), 10**18, 10**18, stop=stop)
    assert engine.solve(digits(TWO_WAYS), 9, 9).counts[0] == 2


def test_duplicates_and_grades(either_build):
    engine = Engine(4, direct.houses(4))
    states = bytearray(2)
    engine.mark_duplicates(digits("1..1" + "." * 12, "1..2" + "." * 12), states)
    assert states == bytes([DUPLICATE, NO_SOLUTION])
    answers = ["1234341221434321", "2134341221434321", "1134341221434321", "12343412214343.."]
    answers.append("1534341221434321")
    assert list(engine.grades(digits("1" + "." * 15) * 5, digits(*answers))) == [0, 1, 2, 3, 4]


@pytest.mark.parametrize(
    "size, units",
    [
        (17, tuple(tuple(range(i, i + 17)) for i in range(0, 289, 17))),
        (2, ((0, 1), (2,), (3,))),
        (2, ((0, 1), (2, 2), (2, 3))),
        (2, ((0, 1), (2, 3), (3, 4))),
        (2, ((0, 1), (2, -1))),
        (2, ((0, 1), (1, 2))),
        (2, ((0, 1), (0, 2), (0, 3))),
    ],
)
def test_bad_houses_never_reach_the_search(size, units):
    with pytest.raises(ValueError, match=r"house|digits"):
        Engine(size, units).solve(bytes(size * size), 1, 1)


def test_bad_digits_and_lengths_do_no_harm(either_build):
    engine = Engine(4, direct.houses(4))
    assert not any(engine.solve(bytes([255] * 16 + [0] * 15 + [5]), 2, 10).states)
    assert engine.solve(bytes(16), 999, 999, masks=[0xFFFF] * 16).counts[0] == 288
    assert engine.solve(bytes(16), 999, 999, masks=[16] + [15] * 15).counts[0] == 0
    for call in (
        lambda: engine.solve(bytes(17), 2, 10),
        lambda: engine.solve(bytes(16), 2, 10, masks=[15] * 32),
        lambda: engine.mark_duplicates(bytes(16), bytearray(2)),
        lambda: engine.grades(bytes(32), bytes(16)),
    ):
        with pytest.raises(ValueError, match="puzzle"):
            call()
