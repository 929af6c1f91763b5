"""The python-constraint model, against the library's own solvers."""

from itertools import islice
from random import Random

import constraint
import direct
import pytest
from makers import COCI_1, COCI_2, INKALA, TWO_WAYS, random_puzzle

from csp_sudoku import BudgetError, check, check_all, to_problem


def spelled(solutions, size=9):
    names = [direct.name(cell, size) for cell in range(size * size)]
    return sorted("".join(str(solution[name]) for name in names) for solution in solutions)


def with_stock_solver(problem):
    problem.setSolver(constraint.BacktrackingSolver())
    return problem


@pytest.mark.parametrize("size, blanks", [(4, 0.75), (6, 0.5), (9, 0.5)])
def test_counts_and_solutions_match_the_stock_solver(size, blanks):
    random = Random(size)
    grids = [random_puzzle(size, random, blanks, random.randrange(2)) for _ in range(25)]
    for grid, in_bulk in zip(grids, check_all(grids, count=1000), strict=True):
        expected = spelled(with_stock_solver(to_problem(grid)).getSolutions(), size)
        assert spelled(to_problem(grid).getSolutions(), size) == expected
        assert check(grid, count=1000) == in_bulk
        assert in_bulk.count == len(expected)
        assert in_bulk.solvability == ["unsolvable", "unique", "multiple"][min(len(expected), 2)]
        assert in_bulk.solution in (expected or [None])


def test_it_is_a_real_problem():
    problem = to_problem(COCI_1)
    assert isinstance(problem, constraint.Problem)
    assert problem.getSolution()["r1c1"] == 5
    assert to_problem(COCI_2).getSolution() is None
    assert len(set(spelled(islice(to_problem("." * 81).getSolutionIter(), 50)))) == 50


@pytest.mark.parametrize("total, solutions", [(3, 1), (6, 1), (4, 0)])
def test_an_added_sum_is_honoured(total, solutions):
    problem = to_problem(TWO_WAYS)
    problem.addConstraint(constraint.ExactSumConstraint(total + 4), ["r4c1", "r4c2"])
    assert [solution["r4c1"] for solution in problem.getSolutions()] == [total] * solutions


@pytest.mark.parametrize(
    "rule, cells",
    [
        (constraint.AllDifferentConstraint(), ["r1c1", "r3c3"]),
        (constraint.AllDifferentConstraint(), ["r1c1", "r2c2", "r3c3", "r4c4"]),
        (constraint.AllDifferentConstraint(), ["r1c1", "r1c2", "r1c3", "r1c4", "r1c1"]),
        (constraint.AllEqualConstraint(), ["r1c2", "r4c4"]),
        (constraint.InSetConstraint({2, 3}), ["r4c4"]),
        (lambda a, b: a > b, ["r2c3", "r3c2"]),
        ("r2c3 + r3c2 == 5", None),
    ],
)
def test_any_added_constraint_gives_what_the_stock_solver_gives(rule, cells):
    problems = [to_problem("1" + "." * 15), with_stock_solver(to_problem("1" + "." * 15))]
    for problem in problems:
        problem.addConstraint(rule, cells)
    ours, theirs = (spelled(problem.getSolutions(), 4) for problem in problems)
    assert ours == theirs
    assert len(ours) < 72


def test_solutions_have_one_key_order_with_added_constraints():
    problem = to_problem("1" + "." * 15)
    problem.addConstraint(constraint.ExactSumConstraint(5), ["r2c3", "r4c4"])
    solutions = problem.getSolutions()
    assert len(solutions) > 1
    assert {tuple(each) for each in solutions} == {tuple(direct.name(c, 4) for c in range(16))}
    rows = ["".join(map(str, row)) for row in problem.getSolutionsOrderedList()]
    assert sorted(rows) == spelled(solutions, 4)


def test_a_sum_on_a_hard_puzzle_is_quick_to_answer():
    solution = check(INKALA, solvability=True).solution
    problem = to_problem(INKALA, budget=20_000)
    total = int(solution[1]) + int(solution[80])
    problem.addConstraint(constraint.ExactSumConstraint(total), ["r1c2", "r9c9"])
    assert spelled(problem.getSolutions()) == [solution]


def test_added_variables_and_a_reset_problem():
    problem = to_problem(COCI_1)
    problem.addVariable("colour", ["red", "blue"])
    assert {solution["colour"] for solution in problem.getSolutions()} == {"red", "blue"}
    problem.reset()
    problem.addVariables("ab", [10, 20])
    problem.addConstraint(constraint.AllDifferentConstraint())
    assert len(problem.getSolutions()) == 2


@pytest.mark.parametrize("has_sum", [False, True])
def test_a_spent_budget_raises(has_sum):
    problem = to_problem(INKALA, budget=1)
    if has_sum:
        problem.addConstraint(constraint.MaxSumConstraint(17), ["r1c2", "r9c9"])
    with pytest.raises(BudgetError):
        problem.getSolutions()
