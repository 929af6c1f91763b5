"""The clues to change and those that could go, against brute force; and how they are shown."""

import json
from itertools import pairwise
from random import Random
from xml.etree import ElementTree

import direct
import pytest
from clues import MAKERS, Setter, f_puzzles, with_clue
from makers import SAMPLES, blanked, full_grid

from csp_sudoku import Explanation, Layout, explain, read
from csp_sudoku.rules import compiler

GRIDS = [[int(digit) for digit in grid] for grid in direct.completions("." * 16)]
PUZZLE = "1..4..1..1..4.2."
SIDES = [(a, b) for a in range(16) for b in (a + 1, a + 4) if b < 16 and (b - a > 1 or b % 4)]


def count(puzzle, clues):
    """Each clue is its key, its cells and its value."""
    dots = [tuple(cells) for key, cells, _ in clues if key == "difference"]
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
            case "maximum":
                beside = [a + b - cells[0] for a, b in SIDES if cells[0] in (a, b)]
                return all(digits[0] > grid[cell] for cell in beside if cell not in maxima)
        return all(abs(grid[a] - grid[b]) != 1 for a, b in SIDES if (a, b) not in dots)

    fitting = (g for g in GRIDS if all(x in f".{d}" for x, d in zip(puzzle, g, strict=True)))
    return sum(all(holds(grid, *clue) for clue in clues) for grid in fitting)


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
            spare = [x for x, rest in zip(names, rests, strict=True) if count(puzzle, rest) == 1]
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


@pytest.mark.parametrize("total", [3, 4])
def test_the_questions_grow_far_more_slowly_than_the_rules(monkeypatch, total):
    asked, solver_for = [], compiler.solver_for
    monkeypatch.setattr(
        compiler, "solver_for", lambda *given: asked.append(1) or solver_for(*given)
    )
    cage = [{"cells": ["r1c1", "r1c2"], "sum": total}]
    found = explain({"puzzle": PUZZLE, "odd": [{"cell": "r1c1"}] * 2000, "cages": cage})
    assert len(found.redundant_rules or found.rule_repairs) in (2001, 1) and len(asked) < 50


def texts_in(svg):
    return [
        node.text for node in ElementTree.fromstring(svg).iter() if node.text and node.text.strip()
    ]


@pytest.mark.parametrize("kind", MAKERS)
def test_each_kind_is_drawn_whatever_its_fault(kind):
    random = Random(1)
    for _ in range(6):
        grid = full_grid(6, random)
        clue, _ = MAKERS[kind](Setter(kind, grid, random))
        found = explain(with_clue(blanked(grid, random.choice([0, 0.4, 0.8]), random), clue))
        plain = found.report._replace(conflicts=(), solvability=None)
        bare = plain._replace(puzzle=plain.puzzle._replace(layout=Layout(6)))
        drawn, empty = (Explanation(x).svg().partition(">r6<")[0] for x in (plain, bare))
        assert texts_in(found.svg()) and drawn.count("<") > empty.count("<")


def test_the_picture_has_the_totals_the_right_one_and_the_pencil_marks():
    (puzzle,) = read(SAMPLES / "killer-typo.json")
    found = explain(puzzle)
    (repair,) = [repair for repair in found.rule_repairs if repair.totals]
    totals = [str(rule.value) for rule in puzzle.layout.rules] + [str(repair.totals[0])]
    assert sorted(filter(str.isdecimal, texts_in(found.svg()))) == sorted(totals)
    texts = texts_in(explain(f_puzzles(4, "1" + "." * 15, antiknight=True)).svg())
    assert texts.count("234") > 5 and "rules: anti-knight" in texts


def test_a_name_stays_text():
    name = "<script>&\x1b"
    svg = explain(PUZZLE, layout=Layout(4, rules={name: (lambda a: a > 1, ["r1c1"])})).svg()
    assert "rules: <script>&\\x1b (to change)" in texts_in(svg)
