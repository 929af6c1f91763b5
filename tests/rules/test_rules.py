"""Rules from Python, against python-constraint's own solver and against plain loops."""

import json
import pickle
import signal
import sys
import threading
from itertools import islice, product
from math import isqrt
from random import Random

import constraint
import direct
import pytest
from builds import use_sources
from makers import INKALA, TWO_WAYS, blanked, changed, full_grid, killer, random_puzzle

import csp_sudoku
from csp_sudoku import (
    Conflict,
    Layout,
    PuzzleError,
    Steps,
    audit,
    check,
    explain,
    grade,
    to_problem,
)
from csp_sudoku.engine import Engine
from csp_sudoku.engine.propagators.automata import Automaton, SumWalk
from csp_sudoku.engine.propagators.digit_sets import DigitSets
from csp_sudoku.engine.propagators.pairs import Pair
from csp_sudoku.rules.compile import propagators
from csp_sudoku.rules.expand import constraints_of

EMPTY_4 = "." * 16
SOLVED_4 = "1234341221434321"


def compiler():
    """The one that is in use, be it compiled or not."""
    return sys.modules["csp_sudoku.rules.compile.compiler"]


def names_of(size):
    return [direct.name(cell, size) for cell in range(size * size)]


class NoRise(constraint.Constraint):
    """It objects as soon as it can, and needs no forward check."""

    def __call__(self, variables, domains, assignments, forwardcheck=False):
        digits = [assignments[name] for name in variables if name in assignments]
        return digits == sorted(digits, reverse=True)


def random_constraint(random, full, size):
    """Most fit the full grid, so that several of them still leave solutions."""
    cells = random.sample(range(size * size), random.randint(1, 4))
    names, digits = [direct.name(cell, size) for cell in cells], [int(full[c]) for c in cells]
    total, factors = sum(digits) + (random.random() < 0.1), [random.randint(-2, 3) for _ in cells]
    weighted = sum(a * b for a, b in zip(digits, factors, strict=True))
    return random.choice(
        [
            (constraint.ExactSumConstraint(total), names),
            (constraint.ExactSumConstraint(total / 2, [0.5] * len(names)), names),
            (constraint.ExactSumConstraint(weighted, factors), names),
            (constraint.MaxSumConstraint(total), names),
            (constraint.MinSumConstraint(total), names),
            (constraint.AllDifferentConstraint(), names),
            (constraint.AllEqualConstraint(), names[:2]),
            (constraint.InSetConstraint({*digits, 1}), names),
            (constraint.NotInSetConstraint({1, 2, 3} - {*digits}), names),
            (constraint.SomeInSetConstraint({digits[0]}), names),
            (
                constraint.VariableExactSumConstraint("r2c2", ["r1c1", "r3c4"]),
                ["r2c2", "r1c1", "r3c4"],
            ),
            (NoRise(), names[:3]),
            (lambda *each: sum(each) % 3 == total % 3, names),
            (lambda *each, first=digits[0]: min(each) <= first, names),
            (lambda a, b, c: a + b >= c, [names[0], names[-1], names[0]]),
        ]
    )


def stock_solutions(grid, rules):
    size = round(len(grid) ** 0.5)
    names, problem = names_of(size), constraint.Problem(constraint.BacktrackingSolver())
    for name, given in zip(names, grid, strict=True):
        problem.addVariable(name, range(1, size + 1) if given == "." else [int(given)])
    for house in direct.houses(size):
        problem.addConstraint(constraint.AllDifferentConstraint(), [names[c] for c in house])
    for rule, cells in rules:
        problem.addConstraint(rule, cells)
    try:
        solutions = problem.getSolutions()
    except ValueError as error:  # the library trips over a domain that it has emptied
        assert "empty" in str(error)
        return []
    return sorted("".join(str(found[name]) for name in names) for found in solutions)


@pytest.mark.parametrize("form", ["automata", "tests"])
@pytest.mark.parametrize("size, blanks", [(4, 0.9), (6, 0.7)])
def test_counts_match_the_stock_solver(either_build, monkeypatch, form, size, blanks):
    if form == "tests":
        monkeypatch.setattr(compiler(), "_MOST_CALLS", (0, 0, 0))
    counts = set()
    for seed in range(8 if compiler().__file__.endswith(".py") else 40):

        def case(seed=seed):  # afresh each time, as the library's sums keep state
            random = Random(seed)
            full = full_grid(size, random)
            grid = blanked(full, blanks, random)
            return grid, [
                random_constraint(random, full, size) for _ in range(random.randint(1, 5))
            ]

        expected = stock_solutions(*case())
        grid, rules = case()
        report = check(grid, count=10**6, layout=Layout(size, rules=rules))
        assert (report.count, seed) == (len(expected), seed)
        assert report.solution in (expected or [None])
        assert [report] == list(csp_sudoku.check_all([report.puzzle], count=10**6))
        problem = to_problem(grid)
        for rule, cells in rules:
            problem.addConstraint(rule, cells)
        found = ["".join(map(str, each.values())) for each in islice(problem.getSolutionIter(), 12)]
        assert len({*found} & {*expected}) == len(found) == min(len(expected), 12)
        counts.add(min(len(expected), 2))
    assert {0, 2} <= counts


def cage_rules(cages):
    rules = {}
    for cells, total in cages:
        rules[f"cage at {cells[0]}"] = constraint.ExactSumConstraint(total), cells
        rules[f"no repeat from {cells[0]}"] = constraint.AllDifferentConstraint(), cells
    return rules


@pytest.mark.parametrize("seed", range(6))
def test_implied_sums_lose_no_solution(monkeypatch, seed):
    _, cages = killer(6, Random(seed), largest=5)
    layout = Layout(6, rules=cage_rules(cages[seed % 3 :]))
    count = check("." * 36, count=10**6, layout=layout).count
    monkeypatch.setattr(compiler(), "_MOST_IMPLIED_AS_SETS", (0, 0, 0))
    assert check("." * 36, count=10**6, layout=layout).count == count > 0


def total(grid, cells):
    names = names_of(isqrt(len(grid)))
    return sum(int(grid[names.index(cell)]) for cell in cells)


def killer_without(left_out, size, random):
    """A full grid, and cages that cover all but the cells with these digits."""
    full, cages = killer(size, random, largest=5)
    caged = {
        name for name, digit in zip(names_of(size), full, strict=True) if digit not in left_out
    }
    kept = [[name for name in cells if name in caged] for cells, _ in cages]
    return full, [(cells, total(full, cells)) for cells in kept if cells]


@pytest.mark.parametrize("left_out", ["1", "6", "12", "56", "16"])
@pytest.mark.parametrize("seed", range(4))
def test_sums_at_an_extreme_lose_no_solution(seed, left_out):
    random = Random(seed)
    full, sums = killer_without(left_out, 6, random)
    puzzle = blanked(full, 0.75, random)
    count = sum(all(total(x, cells) == t for cells, t in sums) for x in direct.completions(puzzle))
    layout = Layout(6, rules=[(constraint.ExactSumConstraint(t), cells) for cells, t in sums])
    assert check(puzzle, count=10**6, layout=layout).count == count > 0


@pytest.mark.parametrize("digit", "19")
def test_cells_that_cages_leave_at_an_extreme_get_groups(digit):
    full, sums = killer_without(digit, 9, Random(1))
    layout = Layout(9, rules=cage_rules(sums))
    stages = compiler().compile_rules(layout, constraints_of(layout), 0)
    alone = {
        cells[0] for form, cells in stages(0) if isinstance(form, DigitSets) and len(cells) == 1
    }
    assert alone >= {at for at in range(81) if full[at] == digit}


def test_results_depend_on_neither_build_nor_company(monkeypatch):
    full, cages = killer(6, Random(2), largest=6)
    layout = Layout(6, rules=cage_rules(cages[4:]))
    grids = [
        bytes(36),
        *(bytes(int(d) * (at % n == 0) for at, d in enumerate(full)) for n in (7, 9)),
    ]

    def outcome(digits):
        rules = compiler().compile_rules(layout, constraints_of(layout), 10**6)
        return Engine(6, layout.house_cells).solve(digits, 150, 10**6, solutions=True, rules=rules)

    together = outcome(b"".join(grids))
    assert max(together.counts) == 150  # so many are counted by the crowd
    assert [outcome(grid).dead_ends[0] for grid in grids] == list(together.dead_ends)
    use_sources(monkeypatch, lanes=192)
    assert outcome(b"".join(grids)) == together


@pytest.mark.parametrize("size", [4, 6, 8, 9, 12, 16])
def test_every_size(size):
    random = Random(size)
    full, cages = killer(size, random, largest=3)
    layout = Layout(size, rules=cage_rules(cages))
    solution = check(blanked(full, 0.6, random), solvability=True, layout=layout).solution
    digits = dict(zip(names_of(size), [int(digit, 17) for digit in solution], strict=True))
    assert direct.verdict(solution) == "OK"
    assert all(sum(map(digits.get, cells)) == total for cells, total in cages)


def test_a_function_too_large_to_compile():
    cells = names_of(9)[::6]
    rule = lambda *digits: sum(digit * digit for digit in digits) % 11 == 3
    solution = check("." * 81, solvability=True, layout=Layout(rules=[(rule, cells)])).solution
    assert rule(*map(int, solution[::6]))


@pytest.mark.parametrize(
    "grid, verdict, conflicts",
    [
        ("12" + "." * 14, "GRESKA", [Conflict("cage", None, ("r1c1", "r1c2"))]),
        ("1" + "." * 15, "OK", []),  # it only cannot be completed
        (".." + "3" + "." * 9 + "3...", "GRESKA", [Conflict("apart", "3", ("r1c3", "r4c1"))]),
    ],
)
def test_the_verdict(grid, verdict, conflicts):
    rules = {
        "cage": (constraint.ExactSumConstraint(7), ["r1c1", "r1c2"]),
        "apart": (constraint.AllDifferentConstraint(), ["r1c3", "r2c2", "r4c1"]),
    }
    report = check(grid, solvability=True, layout=Layout(4, rules=rules))
    assert report[1:4] == (verdict, tuple(conflicts), "unsolvable")
    assert list(csp_sudoku.check_all([report.puzzle], solvability=True)) == [report]
    assert audit([report.puzzle], layout=report.puzzle.layout)["verdict"] == [verdict]


def test_grades():
    layout = Layout(4, rules={"falling": (lambda a, b: a > b, ["r1c1", "r1c2"])})
    answers = [SOLVED_4, "2134341212434321", "12" + "." * 14, "1" + "." * 15]
    expected = ["invalid", "correct", "invalid", "incomplete"]
    assert [grade(EMPTY_4, answer, layout=layout) for answer in answers] == expected
    assert audit([EMPTY_4] * 4, answers, layout=layout)["grade"] == expected


def test_a_problem_is_a_puzzle():
    problem = to_problem(TWO_WAYS)
    assert check(problem, solvability=True).solvability == "multiple"
    one, other = sorted(problem.getSolutions(), key=lambda found: found["r4c1"])
    problem.addConstraint("r4c1 < 2 * r4c2 - 3")
    problem.setSolver(constraint.BacktrackingSolver())
    assert problem.getSolutions() == [one]  # and the library's pruning leaves no trace
    report = check(problem, solvability=True)
    assert (str(report.puzzle), report.solvability) == (TWO_WAYS, "unique")
    assert [grade(problem, one), grade(problem, other)] == ["correct", "invalid"]
    assert check(one).puzzle.digits == bytes(one.values())
    assert explain(problem).report[1:] == report[1:]


def test_a_problem_that_is_no_puzzle():
    problem = to_problem(TWO_WAYS)
    problem.addVariable("colour", ["red"])
    for value in problem, constraint.Problem():
        with pytest.raises(PuzzleError, match="this Problem"):
            check(value)


def test_added_variables_may_meet_cells():
    problem = to_problem("1" + "." * 15)
    problem.addVariable("total", [3, 7])
    problem.addConstraint(lambda a, b, total: a + b == total, ["r3c3", "r4c4", "total"])
    sums = [int(grid[10]) + int(grid[15]) for grid in direct.completions("1" + "." * 15)]
    found = sorted(solution["total"] for solution in problem.getSolutions())
    assert found == sorted(total for total in sums if total in (3, 7))


def test_an_exception_reaches_the_user():
    rule = lambda a, b: a / (b - b) > 0, ["r1c2", "r1c3"]
    layout = Layout(4, rules=[rule])
    problem = to_problem(EMPTY_4)
    problem.addConstraint(*rule)
    wide = Layout(rules=[(lambda *digits: 1 / 0, names_of(9)[::4])])
    for call in (
        problem.getSolution,
        lambda: check(SOLVED_4, layout=layout),
        lambda: check(EMPTY_4, solvability=True, layout=layout),
        lambda: check(INKALA, solvability=True, layout=wide),
        lambda: grade(EMPTY_4, SOLVED_4, layout=layout),
        lambda: audit([EMPTY_4] * 300, solvability=True, layout=layout),
    ):
        with pytest.raises(ZeroDivisionError):
            call()


def test_a_problem_may_have_a_function_that_is_defined_only_for_its_givens():
    problem = to_problem("2" + "." * 15)
    problem.addConstraint(lambda a, b: {2: 3}[a] == b, ["r1c1", "r1c2"])
    assert {found["r1c2"] for found in problem.getSolutions()} == {3}


def test_a_function_is_asked_anew_in_each_call():
    wanted = [1]
    layout = Layout(4, rules=[(lambda digit: digit == wanted[0], ["r1c1"])])
    for wanted[0] in 1, 2:
        assert check(EMPTY_4, solvability=True, layout=layout).solution[0] == str(wanted[0])


def test_budgets_and_ctrl_c():
    layout = Layout(rules=[(constraint.MaxSumConstraint(17), ["r1c2", "r9c9"])])
    assert check(INKALA, solvability=True, budget=3, layout=layout).solvability == "unknown"
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
        check("." * 81, count=10**18, budget=10**18, layout=layout)
    assert check(INKALA, solvability=True, layout=layout).solvability == "unique"


@pytest.mark.parametrize(
    "rules, message",
    [
        ([(max, ["r0c1"])], "rule 1: 'r0c1' is not a cell"),
        ({"mine": (max, "r1c1")}, "mine needs a list of cells"),
        ({"mine": (max, ["r1c1"] * 257)}, "limit of 256"),
        ([("r1c1 > 2", ["r1c1"])], "a rule is a pair"),
        (iter(lambda: (max, ["r1c1"]), None), "limit of 2000"),
    ],
)
def test_bad_rules(rules, message):
    with pytest.raises(PuzzleError, match=message):
        Layout(rules=rules)


def test_bad_forms_never_reach_the_search():
    engine, pair = Engine(4, direct.houses(4)), Automaton(SumWalk(5, [1, 1], 4), 4, [0, 0], 99)
    wider = Automaton(SumWalk(5, [1, 1], 6), 6, [0, 0], 99)
    rules = [(pair, b"\0\x10"), (pair, b"\0"), (wider, b"\0\1"), (all, b"\x10")]
    for size in 4, 6:
        cells = [b"\0\1"] if size == 6 else [b"\0\x10", b"\0\1\2"]
        forms = Pair(SumWalk(5, [1, 1], size), size, False), DigitSets([0b11], 2, size)
        rules += product(forms, cells)
    for rule in [*rules, (DigitSets([0b11], 2, 4), b"\1\1")]:
        with pytest.raises(ValueError, match="cell"):
            engine.solve(bytes(16), 1, 1, rules=lambda _, rule=rule: [rule])


@pytest.mark.parametrize("seed", range(8))
def test_a_mistyped_total_is_found(seed):
    random = Random(seed)
    while True:
        _, cages = killer(6, random, largest=3)
        if check("." * 36, count=2, layout=Layout(6, rules=cage_rules(cages))).count == 1:
            break
    cells, total = cages.pop(random.randrange(len(cages)))
    found = explain("." * 36, layout=Layout(6, rules=cage_rules([*cages, (cells, total + 1)])))
    assert (f"cage at {cells[0]}", tuple(cells), (total,), (), None) in found.rule_repairs
    words = f"repair: cage at {cells[0]} should add up to {total}, not {total + 1}"
    assert words in str(found)
    assert "rule to change" in found.svg()


def test_the_other_parts_of_an_explanation_honour_rules():
    def holds(grid):
        return int(grid[0]) + int(grid[5]) + int(grid[10]) == 7 and grid[3] < grid[12]

    def count(grid):
        return sum(map(holds, direct.completions(grid)))

    rules = [(lambda *three: sum(three) == 7, ["r1c1", "r2c2", "r3c3"])]
    layout = Layout(4, rules=[*rules, (lambda a, b: a < b, ["r1c4", "r4c1"])])
    random, names, seen = Random(1), names_of(4), set()
    for _ in range(60):
        grid = random_puzzle(4, random, 0.75)
        found = explain(grid, layout=layout)
        without = {names[c]: count(changed(grid, c, ".")) for c in range(16) if grid[c] != "."}
        seen.add(found.report.solvability)
        if count(grid) == 0:
            assert [each.cell for each in found.repairs] == [n for n in without if without[n]]
            assert not count(
                "".join(d if n in found.core else "." for n, d in zip(names, grid, strict=True))
            )
        elif count(grid) == 1:
            assert list(found.redundant) == [name for name in without if without[name] == 1]
        else:
            columns = zip(names, *filter(holds, direct.completions(grid)), strict=True)
            assert found.open_cells == {n: (*sorted({*d}),) for n, *d in columns if len({*d}) > 1}
    assert len(seen) == 3


def test_a_cell_that_the_rules_leave_no_digit_is_a_cause():
    layout = Layout(4, rules={"rising": (lambda a, b: a < b, ["r1c1", "r3c3"])})
    found = explain("4" + "." * 15, layout=layout)
    assert "no digit fits r3c3" in map(str, found.causes)
    assert found.rule_repairs == (("rising", ("r1c1", "r3c3"), (), (), None),)
    assert "repair: remove rising" in str(found)


def test_what_is_wrong_comes_before_the_redundant_givens(run):
    record = json.dumps({"puzzle": "12" + SOLVED_4[2:12] + "....", "solution": "1" * 16})
    lines = [line.split()[0] for line in run("-s", "-e", text=record).out.splitlines()]
    assert lines[-1] == "redundant," and lines[-2] == "in"


def test_rules_tell_repeats_apart():
    layout = Layout(4, rules=[(max, ["r1c1", "r1c2"])])
    grids = ["1..4..1..1..4.2.", "2..4..2..2..4.1.", "bad", "bad", "1..4..1..1..4.2."]
    assert audit(grids, duplicates=True)["repeats"] == [None, 0, None, None, 0]
    assert audit(grids, duplicates=True, layout=layout)["repeats"] == [None] * 4 + [0]


def test_a_layout_with_rules_can_be_pickled():
    layout = Layout(4, rules=[(max, ["r1c1", "r1c2"])])
    assert pickle.loads(pickle.dumps(layout)) == layout != Layout(4)


def count_4x4(holds):
    return sum(holds([int(digit) for digit in grid]) for grid in direct.completions(EMPTY_4))


def test_steps_work_wherever_a_function_does():
    def rising(last, digit, left):
        return digit if digit > last else None

    rule = Steps(rising, 0), ["r1c1", "r2c2", "r3c3"]
    expected = count_4x4(lambda d: d[0] < d[5] < d[10])
    problem = to_problem(EMPTY_4)
    problem.addConstraint(*rule)
    assert check(EMPTY_4, count=999, layout=Layout(4, rules=[rule])).count == expected
    assert len(problem.getSolutions()) == check(problem, count=999).count == expected
    assert grade(problem, SOLVED_4) == "invalid"


def test_steps_are_asked_anew_in_each_call():
    wanted = [1]
    layout = Layout(4, rules=[(Steps(lambda _, d, __: d == wanted[0] or None, 0), ["r1c1"])])
    for wanted[0] in 1, 2:
        assert check(EMPTY_4, solvability=True, layout=layout).solution[0] == str(wanted[0])


def test_functions_from_one_line_differ_by_what_they_close_over():
    def is_digit(wanted):
        return lambda digit: digit == wanted

    rules = [(is_digit(1), ["r1c1"]), (is_digit(2), ["r2c2"]), (is_digit(3), ["r3c3"])]
    report = check(EMPTY_4, count=999, layout=Layout(4, rules=rules))
    assert report.count == count_4x4(lambda d: (d[0], d[5], d[10]) == (1, 2, 3))


def test_cells_differ_although_their_sum_is_too_large_to_mind_that(monkeypatch):
    monkeypatch.setattr(propagators, "_MOST_MOVES_WITH_HOUSES", 0)
    monkeypatch.setattr(propagators, "_fixed_automaton", propagators._fixed_automaton.__wrapped__)
    cells = ["r1c1", "r2c3", "r3c2"]
    rules = [(constraint.AllDifferentConstraint(), cells), (constraint.MaxSumConstraint(7), cells)]
    expected = count_4x4(lambda d: len({d[0], d[6], d[9]}) == 3 and d[0] + d[6] + d[9] <= 7)
    assert check(EMPTY_4, count=999, layout=Layout(4, rules=rules)).count == expected


def test_a_constraint_that_hides_values_leaves_no_trace():
    class Hiding(constraint.Constraint):
        def __call__(self, variables, domains, assignments, forwardcheck=False):
            if 1 in domains["r1c1"]:
                domains["r1c1"].hideValue(1)
            return True

    class MayBeOne(constraint.Constraint):
        def __call__(self, variables, domains, assignments, forwardcheck=False):
            return 1 in domains["r1c1"]

    for rule in Hiding(), MayBeOne():
        assert check(EMPTY_4, count=999, layout=Layout(4, rules=[(rule, ["r1c1"])])).count == 288


@pytest.mark.parametrize(
    "rule, cells, holds",
    [
        (constraint.MinSumConstraint(5), "11", lambda d: False),
        (constraint.MinProdConstraint(17), "11 12", lambda d: False),
        (constraint.ExactProdConstraint(5), "11", lambda d: False),
        (constraint.ExactSumConstraint(5), "11 11 12", lambda d: 2 * d[0] + d[1] == 5),
        (constraint.MaxSumConstraint(1, [2, -1, 1]), "11 12 11", lambda d: 3 * d[0] - d[1] <= 1),
        (constraint.MinSumConstraint(2.5, [0.5, 0.25]), "11 22", lambda d: 2 * d[0] + d[5] >= 10),
        (constraint.AllDifferentConstraint(), "11 11", lambda d: False),
        (constraint.VariableMaxSumConstraint("r1c1", ["r1c2", "r2c3"]), "11 12 23", lambda d: d[1] + d[6] <= d[0]),
        (constraint.VariableMinSumConstraint("r1c1", ["r1c2", "r2c3"]), "11 12 23", lambda d: d[1] + d[6] >= d[0]),
        (constraint.VariableExactSumConstraint("r1c1", ["r1c2"], [2, 1]), "11 12", lambda d: 2 * d[1] == d[0]),
    ],
    ids=range(10),
)  # fmt: skip
def test_the_edges_of_the_librarys_constraints(rule, cells, holds):
    layout = Layout(4, rules=[(rule, [f"r{cell[0]}c{cell[1]}" for cell in cells.split()])])
    assert check(EMPTY_4, count=999, layout=layout).count == count_4x4(holds)


def test_a_cell_twice_where_the_library_would_go_wrong():
    layout = Layout(4, rules=[(constraint.ExactProdConstraint(4), ["r1c1", "r1c1"])])
    with pytest.raises(PuzzleError, match="cannot have a cell twice"):
        check(EMPTY_4, solvability=True, layout=layout)


def test_the_budget_bounds_the_calls_ahead_of_the_search():
    calls = []
    cells = names_of(9)[1::10]
    rules = [(lambda *digits, n=n: calls.append(n) or True, cells[n:][:6]) for n in range(3)] * 9
    report = check(INKALA, solvability=True, budget=10, layout=Layout(rules=rules))
    assert (report.solvability, len(calls) < 300_000) == ("unknown", True)


def test_a_function_may_close_over_a_variable_with_no_value():
    def rises(a, b):
        return a < b or (a > 9 and unassigned)

    report = check(EMPTY_4, count=999, layout=Layout(4, rules=[(rises, ["r1c1", "r1c2"])]))
    assert report.count == 144
    unassigned = True
