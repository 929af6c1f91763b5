"""The clues to change and those that could go, against brute force."""

import json
from itertools import pairwise
from random import Random

import direct
import pytest
from clues import Setter
from makers import ROOT, SAMPLES, blanked, full_grid

from csp_sudoku import check, explain, read
from csp_sudoku.rules.compile import compiler

GRIDS = [[int(digit) for digit in grid] for grid in direct.completions("." * 16)]
PUZZLE, SOLUTION = "1..4..1..1..4.2.", "1234341221434321"
SIDES = [(a, b) for a in range(16) for b in (a + 1, a + 4) if b < 16 and (b - a > 1 or b % 4)]


def count(puzzle, clues):
    return len(solutions(puzzle, clues))


def solutions(puzzle, clues):
    """Each clue is its key, its cells and its value."""
    dots = [tuple(cells) for key, cells, _ in clues if key in ("difference", "ratio")]
    maxima = [cells[0] for key, cells, _ in clues if key == "maximum"]

    def holds(grid, key, cells, value):
        digits = [grid[cell] for cell in cells]
        steps = list(pairwise(digits))
        match key:
            case "killercage":
                return len(set(digits)) == len(digits) and value in (None, sum(digits))
            case "thermometer":
                return all(a < b for a, b in steps)
            case "whispers":
                return all(abs(a - b) > 1 for a, b in steps)
            case "difference":
                return abs(digits[0] - digits[1]) == 1
            case "ratio":
                return max(digits) == 2 * min(digits)
            case "maximum":
                beside = [a + b - cells[0] for a, b in SIDES if cells[0] in (a, b)]
                return all(digits[0] > grid[cell] for cell in beside if cell not in maxima)
        return all(abs(grid[a] - grid[b]) != 1 for a, b in SIDES if (a, b) not in dots)

    fitting = (g for g in GRIDS if all(x in f".{d}" for x, d in zip(puzzle, g, strict=True)))
    return [grid for grid in fitting if all(holds(grid, *clue) for clue in clues)]


def random_clues(random, grid, wrong_lines):
    setter, clues = Setter(None, grid, random), []
    digits = setter.digits
    if random.random() < 0.25:
        clues += [("difference", x, None) for x in SIDES if abs(digits[x[0]] - digits[x[1]]) == 1]
        clues.append(("nonconsecutive", (), None))
    for _ in range(60):
        key = random.choice(["killercage", "thermometer", "whispers", "maximum"])
        cells = setter.path(*(1, 1) if key == "maximum" else (2, 4))
        clue = key, cells, sum(digits[cell] for cell in cells) if key == "killercage" else None
        is_new = (key, cells[0], min(cells)) not in [
            (x[0], *x[1][:1], min(x[1] or [0])) for x in clues
        ]
        if is_new and count(grid, [*clues, clue]) and len(clues) % 8 < 7:
            clues.append(clue)
    return (
        clues
        + [(random.choice(["thermometer", "whispers"]), setter.path(3, 4), None)] * wrong_lines
    )


def explained(puzzle, clues):
    """With the name of each clue."""
    record = {"puzzle": puzzle}
    for key, cells, value in clues:
        names = [direct.name(cell, 4) for cell in cells]
        entry = {"lines": [names]} if key in ("thermometer", "whispers") else {"cells": names}
        record[key] = [*record.get(key, ()), entry | {"value": value}] if cells else True
    found = explain(record)
    keys = list(record)
    order = sorted(clues, key=lambda clue: (not clue[1], keys.index(clue[0])))
    names = [rule.name for rule in found.report.puzzle.layout.rules]
    return found, [names.pop(0) for _ in order], order


def test_the_clues_that_could_go():
    sizes = []
    for seed in range(60):
        random = Random(seed)
        grid = full_grid(4, random)
        puzzle = blanked(grid, 0.9, random)
        found, names, clues = explained(puzzle, random_clues(random, grid, 0))
        if count(puzzle, clues) == 1:
            rests = [
                [*clues[:at], *clues[at + 1 :], *[(key, cells, None)] * (key == "killercage")]
                for at, (key, cells, _) in enumerate(clues)
            ]
            only = solutions(puzzle, clues)
            spare = [
                x for x, rest in zip(names, rests, strict=True) if solutions(puzzle, rest) == only
            ]
            assert (list(found.redundant_rules), seed) == (spare, seed)
            assert ("minimal" in str(found)) == (not spare and not found.redundant)
            sizes.append(len(spare) / len(clues))
    assert len(sizes) > 30 and min(sizes) < 0.5 < max(sizes)


def test_the_steps_to_blame():
    counts = set()
    for seed in range(60):
        random = Random(seed)
        grid = full_grid(4, random)
        found, names, clues = explained("." * 16, random_clues(random, grid, 1))
        repairs = {repair.rule: repair.steps for repair in found.rule_repairs or ()}
        for at, (key, cells, _) in enumerate(clues):
            if key in ("thermometer", "whispers") and not count("." * 16, clues):
                rest = clues[:at] + clues[at + 1 :]
                steps = [
                    tuple(direct.name(cell, 4) for cell in cells[cut - 1 : cut + 1])
                    for cut in range(1, len(cells))
                    if count("." * 16, [*rest, (key, cells[:cut], 0), (key, cells[cut:], 0)])
                ]
                expected = tuple(steps) if count("." * 16, rest) else None
                assert (repairs.get(names[at]), seed) == (expected, seed)
                counts.add(expected and len(expected))
    assert {None, (), 1, 2} <= counts


def slipped(clue):
    key, cells, value = clue
    other_key = {"difference": "ratio", "ratio": "difference"}.get(key, key)
    return other_key, cells[::-1] if key == "thermometer" else cells, value


def test_a_reversed_line_or_a_dot_of_the_wrong_colour():
    changes = {"thermometer": "reverse", "difference": "swap colour", "ratio": "swap colour"}
    seen = []
    for seed in range(120):
        random = Random(seed)
        grid = full_grid(4, random)
        puzzle, clues = blanked(grid, 0.8, random), random_clues(random, grid, 0)
        clues += [("ratio", x, None) for x in SIDES if {grid[x[0]], grid[x[1]]} == {"2", "4"}][:2]
        if not (victims := [at for at, clue in enumerate(clues) if clue[0] in changes]):
            continue
        victim = random.choice(victims)
        clues[victim] = slipped(clues[victim])
        if count(puzzle, clues):
            continue
        found, names, clues = explained(puzzle, clues)
        expected = {
            names[at]: changes[clue[0]]
            for at, clue in enumerate(clues)
            if clue[0] in changes
            and count(puzzle, [*clues[:at], slipped(clue), *clues[at + 1 :]]) == 1
        }
        assert {x.rule: x.change for x in found.rule_repairs if x.change} == expected, seed
        seen += expected.values() or [None]
    assert min(map(seen.count, ["reverse", "swap colour", None])) > 5


@pytest.mark.parametrize(
    "clue, change, words",
    [
        ({"thermometer": [{"lines": [["r1c4", "r1c3", "r1c2"]]}]}, "reverse", "the thermometer from r1c4 to r1c2 should be reversed"),
        ({"arrow": [{"cells": ["r1c1"], "lines": [["r1c1", "r1c2", "r2c1"]]}]}, "reverse", "the arrow from r1c1 to r2c1 should be reversed"),
        ({"ratio": [{"cells": ["r3c3", "r3c4"]}]}, "swap colour", "the black dot between r3c3 and r3c4 should be a white dot"),
        ({"difference": [{"cells": ["r1c2", "r2c2"]}]}, "swap colour", "the white dot between r1c2 and r2c2 should be a black dot"),
    ],
)  # fmt: skip
def test_the_change_leads_the_advice(run, clue, change, words):
    lines = run("-se", text=json.dumps({"puzzle": PUZZLE, **clue})).out.splitlines()
    assert next(x for x in lines if "repair:" in x) == f"  repair: {words}"
    assert json.loads(run("-se", "--json", "in").out)["rule_repairs"][0]["change"] == change


def test_a_dot_is_needed_if_the_puzzle_has_another_solution_without_it():
    document = json.loads((ROOT / "tests/analysis/spare-dot.json").read_text())
    dots, found = document["ratio"], explain(document)
    without_each = [document | {"ratio": dots[:at] + dots[at + 1 :]} for at in range(len(dots))]
    (other,) = [x for each in without_each if (x := check(each, count=2)).count == 1]
    assert other.solution != found.report.solution
    assert not [name for name in found.redundant_rules if name.startswith("ratio")]


def test_a_doubled_mark_could_go():
    sides = [x for x in SIDES if abs(int(SOLUTION[x[0]]) - int(SOLUTION[x[1]])) == 1]
    clues = [("difference", x, None) for x in [sides[0], *sides]] + [("nonconsecutive", (), None)]
    found, names, _ = explained(PUZZLE, clues)
    assert found.redundant_rules == (*names[:2], "nonconsecutive")
    found, names, _ = explained(PUZZLE, [*clues, *[("difference", (1, 5), None)] * 2])
    assert found.rule_repairs == ()


@pytest.mark.parametrize(
    "puzzle, cells, totals",
    [
        (PUZZLE, ["r1c3", "r1c4"], (7,)),
        (PUZZLE, ["r1c1", "r1c2"], (3,)),
        ("1" + "." * 15, ["r1c1"], ()),
    ],
)
def test_a_total_is_offered_only_if_it_makes_the_puzzle_unique(puzzle, cells, totals):
    found = explain({"puzzle": puzzle, "cages": [{"cells": cells, "sum": 9}]})
    assert [repair.totals for repair in found.rule_repairs] == [totals]


def test_many_clues_of_a_kind_are_summed_up(run):
    killer = run("-se", SAMPLES / "killer.json").out
    assert killer.endswith("\n  the total of any one of the 30 cages could go\n")
    assert (
        len(json.loads(run("-se", "--json", SAMPLES / "killer.json").out)["redundant_rules"]) == 30
    )
    odd = [{"cell": cell} for cell in ("r1c1", "r2c3", "r3c2", "r4c4", "r1c3")]
    text = json.dumps({"puzzle": "1..4..1..1..4...", "odd": odd, "even": [{"cell": "r1c4"}]})
    assert run("-se", text=text).out.splitlines()[-3:] == [
        "  any one of 4 of the 5 odd cells could go, but not that at r1c3",
        "  1 other clue could go:",
        "    the even cell at r1c4",
    ]


def test_an_xv_can_only_be_x_or_v(run):
    def clue(*cells):
        return json.dumps({"puzzle": PUZZLE, "xv": [{"cells": cells, "value": "X"}]})

    assert "between r2c3 and r3c3 should be V, not X" in run("-se", text=clue("r2c3", "r3c3")).out
    found = json.loads(run("-se", "--json", text=clue("r1c1", "r1c2")).out)
    assert found["rule_repairs"] == [
        {"rule": "xv at r1c1", "cells": ["r1c1", "r1c2"], "totals": []}
    ]


def test_a_thermometer_that_is_a_cell_too_long(run):
    text = json.dumps(
        {"puzzle": PUZZLE, "thermometer": [{"lines": [["r1c2", "r1c3", "r1c4", "r2c4"]]}]}
    )
    assert "drop the step from r1c4 to r2c4 of the thermometer" in run("-se", text=text).out
    assert json.loads(run("-se", "--json", "in").out)["rule_repairs"][0]["steps"] == [
        ["r1c4", "r2c4"]
    ]


def test_each_spare_clue_is_listed_with_its_value(run):
    text = json.dumps({"puzzle": PUZZLE, "cages": [{"cells": ["r1c1", "r1c2"], "sum": 3}]})
    assert "1 clue could go:\n    the total of the cage at r1c1 (3)\n" in run("-se", text=text).out
    assert json.loads(run("-se", "--json", "in").out)["redundant_rules"] == ["cage at r1c1"]


def test_a_part_that_runs_out_of_budget_is_unknown():
    (puzzle,) = read(SAMPLES / "killer.json")
    found = next(
        x for n in range(99) if (x := explain(puzzle, budget=n)).report.solvability == "unique"
    )
    assert (found.redundant_rules, "redundant_rules" in found.unknown) == (None, True)
    assert "minimal" not in str(found) and "clues that could go are unknown" in str(found)


@pytest.mark.parametrize(
    "total, part, length", [(3, "redundant_rules", 2001), (4, "rule_repairs", 1)]
)
@pytest.mark.parametrize("copied", ["odd", "minimum"])
def test_the_questions_grow_far_more_slowly_than_the_rules(
    monkeypatch, total, part, length, copied
):
    asked, compile_rules = [], compiler.compile_rules
    monkeypatch.setattr(
        compiler, "compile_rules", lambda *given: asked.append(1) or compile_rules(*given)
    )
    cage = [{"cells": ["r1c1", "r1c2"], "sum": total}]
    found = explain({"puzzle": PUZZLE, copied: [{"cell": "r1c1"}] * 2000, "cages": cage})
    assert len(getattr(found, part)) == length and len(asked) < 50
