"""Every solution of a `Problem`, and what `explain` makes of them, against the direct solver."""

import copy
import re
import sys
import tracemalloc
from collections import Counter, deque
from functools import cache
from itertools import islice, pairwise
from random import Random

import direct
import pytest
from builds import needs_speed, use_sources
from makers import INKALA, SAMPLES, TWO_WAYS, blanked, changed, full_grid

from csp_sudoku import BudgetError, Layout, check, explain, grade, read, to_problem
from csp_sudoku.analysis import what_if

EMPTY = "." * 81


def spelled(solutions):
    return ["".join(direct.DIGITS[digit - 1] for digit in each.values()) for each in solutions]


def assert_lists(problem, expected):
    assert sorted(spelled(problem.getSolutions())) == sorted(expected)
    assert sorted(spelled(problem.getSolutionIter())) == sorted(expected)


@cache
def with_many_solutions(unused):
    """A 6x6 puzzle that lacks these digits, and its solutions: so many that a search restarts."""
    random = Random(len(unused))
    while True:
        puzzle = re.sub(f"[.{unused}]", ".", blanked(full_grid(6, random), 0.65, random))
        solutions = list(islice(direct.completions(puzzle), 400))
        if 128 < len(solutions) < 400:
            return puzzle, solutions


@cache
def with_thermometer(seed):
    """A 6x6 puzzle with many solutions, its layout, and those solutions."""
    random = Random(seed)
    full = full_grid(6, random)
    line = [full.index(digit, random.randrange(30)) for digit in "146"]
    names = [direct.name(cell, 6) for cell in line]
    layout = Layout(6, rules=[(lambda a, b: a < b, step) for step in pairwise(names)])
    puzzle = "".join(full[cell] if cell in range(0, 36, 5) else "." for cell in range(36))
    solutions = [x for x in direct.completions(puzzle) if x[line[0]] < x[line[1]] < x[line[2]]]
    return puzzle, layout, solutions


@pytest.mark.parametrize("lanes", [None, 64, 256], ids=["installed", "64 lanes", "256 lanes"])
@pytest.mark.parametrize("unused", ["", "56", "456"])
def test_each_solution_comes_once(monkeypatch, lanes, unused):
    if lanes:
        use_sources(monkeypatch, lanes)
    puzzle, expected = with_many_solutions(unused)
    assert_lists(to_problem(puzzle), expected)


@pytest.mark.parametrize("seed", range(3))
def test_each_solution_comes_once_with_rules(either_build, seed):
    puzzle, layout, expected = with_thermometer(seed)
    assert len(expected) > 2
    assert_lists(to_problem(puzzle, layout=layout), expected)


@pytest.mark.parametrize("unused", ["56", "456"])
def test_unused_digits_come_in_every_order_if_a_crowd_finds_the_first(monkeypatch, unused):
    use_sources(monkeypatch)
    search = sys.modules["csp_sudoku.engine.search"].Search
    usual = search._allowance

    def none_before_the_crowd(self, lane):
        return usual(self, lane) if self.puzzle[lane] == self.crowded else -1

    monkeypatch.setattr(search, "_allowance", none_before_the_crowd)
    puzzle, expected = with_many_solutions(unused)
    assert_lists(to_problem(puzzle), expected)


@needs_speed
def test_a_hopeless_empty_jigsaw_is_soon_known_to_have_none():
    regions = "dabbbbcccdaabbbcccdaaabffccdaaebfffcdadeeeeffdddehheffggggheeiighhhhiiiigggghhiii"
    assert to_problem(EMPTY, layout=Layout(regions=regions)).getSolutions() == []


@needs_speed
def test_a_long_list_has_no_twin_and_an_iterator_keeps_none():
    solutions = to_problem(EMPTY).getSolutionIter()
    assert len({bytes(each.values()) for each in islice(solutions, 70_000)}) == 70_000
    tracemalloc.start()
    deque(islice(solutions, 2000), maxlen=0)
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 2000 * 81 / 4


@needs_speed
def test_the_budget_is_for_the_way_to_each_solution():
    puzzle = changed(INKALA, 0, ".")
    count = check(puzzle, count=10**6).count
    assert check(puzzle, count=10**6, budget=150).count is None
    assert len(set(spelled(to_problem(puzzle, budget=150).getSolutions()))) == count
    with pytest.raises(BudgetError, match="after 0 dead ends"):
        to_problem(puzzle, budget=0).getSolutions()


def test_iterators_may_be_dropped_or_taken_in_turns(either_build):
    problem = to_problem("1" + "." * 15)
    expected = spelled(problem.getSolutions())
    for taken in range(1, 20, 3):
        assert spelled(islice(problem.getSolutionIter(), taken)) == expected[:taken]
        assert check("1..4..1..1..4.2.", count=9).count == 1
    for one, other in zip(problem.getSolutionIter(), problem.getSolutionIter(), strict=True):
        assert spelled([one, other]) == [expected.pop(0)] * 2
    assert not expected


def test_a_problem_can_be_copied():
    assert len(copy.deepcopy(to_problem(TWO_WAYS)).getSolutions()) == 2


@pytest.mark.parametrize("most_listed", [1, 7, 5000])
@pytest.mark.parametrize("seed", range(6))
def test_open_cells_and_the_extra_given_with_rules(monkeypatch, seed, most_listed):
    monkeypatch.setattr(what_if, "_MOST_LISTED", most_listed)
    puzzle, layout, solutions = with_thermometer(seed)
    taken = {direct.name(cell, 6): Counter(x[cell] for x in solutions) for cell in range(36)}
    lone = [(cell, d) for cell in taken for d in sorted(taken[cell]) if taken[cell][d] == 1]
    found = explain(puzzle, layout=layout)
    assert found.open_cells == {x: tuple(sorted(taken[x])) for x in taken if len(taken[x]) > 1}
    assert (found.extra_given, found.unknown) == (next(iter(lone), None), ())


def test_a_small_budget_leaves_open_cells_unknown_and_never_wrong():
    puzzle, layout, _ = with_thermometer(1)
    settled = explain(puzzle, layout=layout).open_cells
    found = [explain(puzzle, layout=layout, budget=budget) for budget in (0, 1, 3, 10, 100, 10**4)]
    found = [each for each in found if each.report.solvability == "multiple"]
    assert {"open_cells" in each.unknown for each in found} == {True, False}
    assert all(x.open_cells == (None if "open_cells" in x.unknown else settled) for x in found)


@needs_speed
def test_the_engine_heeds_the_rules_of_a_problem_with_a_variable_of_its_own():
    (puzzle,) = read(SAMPLES / "killer.json")
    problem = to_problem(puzzle, budget=1000)
    problem.addVariable("twice", range(20))
    problem.addConstraint(lambda digit, twice: twice == 2 * digit, ["r1c1", "twice"])
    (solution,) = problem.getSolutions()
    assert solution.pop("twice") == 2 * solution["r1c1"]
    assert grade(puzzle, solution) == "correct"
