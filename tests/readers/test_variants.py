"""Rules in files. Each kind is held to a check of its own, written from the rule's plain words."""
# ruff: noqa: E501 (a case reads best on one line)

import json
import pickle
from itertools import combinations, pairwise
from random import Random

import direct
import pytest
from clues import f_puzzles as document
from links import link_to
from makers import blanked, full_grid, killer

import csp_sudoku
from csp_sudoku import Layout, PuzzleError, audit, check, check_all, grade

PUZZLE, SOLUTION = "1..4..1..1..4.2.", "1234341221434321"
GRIDS_4 = list(direct.completions("." * 16))


def cells(text):
    return [f"R{word[0]}C{word[1]}" for word in text.split()]


def line(text, **more):
    return [{"lines": [cells(text)], **more}]


def group(text, **more):
    return [{"cells": cells(text), **more}]


class Digits:
    """`d[12]` is the digit at r1c2."""

    def __init__(self, grid):
        self.size = round(len(grid) ** 0.5)
        self.at = {
            10 * (c // self.size + 1) + c % self.size + 1: int(d) for c, d in enumerate(grid)
        }

    def __getitem__(self, places):
        return (
            [self.at[place] for place in places] if isinstance(places, tuple) else self.at[places]
        )

    def apart(self, *steps, but=()):
        pairs = [(a, a + step) for a in self.at for step in steps if a + step in self.at]
        return [self[pair] for pair in pairs if pair not in but]


def filling(digits):
    first, last = sorted([digits.index(1), digits.index(len(digits))])
    return sum(digits[first + 1 : last])


def differ(digits):
    return all(a != b for a, b in combinations(digits, 2))


# Each case: the keys, and what they ask of a 4x4 grid.
KINDS = [
    ({"killercage": group("12 13 22 23", value="10")}, lambda d: differ(d[12, 13, 22, 23])),
    ({"killercage": group("12 23 22", value="7")}, lambda d: sorted(d[12, 23, 22]) == [1, 2, 4]),
    ({"killercage": group("22 33")}, lambda d: d[22] != d[33]),
    ({"cages": group("11 12", total=5)}, lambda d: d[11] + d[12] == 5),
    ({"littlekillersum": [{"cell": "R0C1", "direction": "DR", "value": "6"}]}, lambda d: sum(d[12, 23, 34]) == 6),
    ({"littlekillersum": [{"cell": "R5C0", "direction": "UR", "value": "8"}]}, lambda d: sum(d[41, 32, 23, 14]) == 8),
    ({"sandwichsum": [{"cell": "R2C0", "value": "3"}]}, lambda d: filling(d[21, 22, 23, 24]) == 3),
    ({"sandwichsum": [{"cell": "R5C3", "value": "0"}]}, lambda d: filling(d[13, 23, 33, 43]) == 0),
    ({"thermometer": line("11 22 33")}, lambda d: d[11] < d[22] < d[33]),
    ({"arrow": line("11 22 33", cells=cells("11"))}, lambda d: d[11] == d[22] + d[33]),
    ({"arrow": line("12 22 23 33 34 44", cells=cells("11 12"))}, lambda d: 10 * d[11] + d[12] == sum(d[22, 23, 33, 34, 44])),
    ({"difference": group("11 12")}, lambda d: abs(d[11] - d[12]) == 1),
    ({"difference": group("11 21", value="2")}, lambda d: abs(d[11] - d[21]) == 2),
    ({"ratio": group("11 12")}, lambda d: {*d[11, 12]} in ({1, 2}, {2, 4})),
    ({"ratio": group("11 12", value="3")}, lambda d: {*d[11, 12]} == {1, 3}),
    ({"xv": group("11 12", value="V")}, lambda d: d[11] + d[12] == 5),
    ({"negative": ["xv"]}, lambda d: all(a + b != 5 for a, b in d.apart(1, 10))),
    ({"antiknight": True}, lambda d: all(a != b for a, b in d.apart(8, 12, 19, 21))),
    ({"diagonal+": True}, lambda d: differ(d[41, 32, 23, 14])),
    ({"diagonal-": True}, lambda d: differ(d[11, 22, 33, 44])),
    ({"diagonal": True}, lambda d: differ(d[11, 22, 33, 44]) and differ(d[41, 32, 23, 14])),
    ({"disjointgroups": True}, lambda d: all(differ(d[at, at + 2, at + 20, at + 22]) for at in (11, 12, 21, 22))),
    ({"extraregion": group("22 23 32 33")}, lambda d: differ(d[22, 23, 32, 33])),
    ({"odd": [{"cell": "R1C2"}]}, lambda d: d[12] in (1, 3)),
    ({"even": [{"cell": "R1C2"}]}, lambda d: d[12] in (2, 4)),
    ({"givenPencilMarks": [{"cell": "R1C2", "values": [1, 4]}]}, lambda d: d[12] in (1, 4)),
    ({"minimum": [{"cell": "R1C2"}]}, lambda d: d[12] < min(d[11, 13, 22])),
    ({"maximum": [{"cell": "R1C1"}, {"cell": "R1C2"}]}, lambda d: d[11] > d[21] and d[12] > max(d[13, 22])),
    ({"quadruple": group("22 23 32 33", values=[1, 2, 1])}, lambda d: d[22, 23, 32, 33].count(1) == 2 and 2 in d[22, 23, 32, 33]),
    ({"palindrome": line("11 12 13 23 24")}, lambda d: d[11] == d[24] and d[12] == d[23]),
    ({"clone": group("11 12", cloneCells=cells("33 34"))}, lambda d: d[11, 12] == d[33, 34]),
    ({"betweenline": line("11 22 33 44")}, lambda d: all(min(d[11, 44]) < x < max(d[11, 44]) for x in d[22, 33])),
    ({"renban": line("11 22 33")}, lambda d: sorted(d[11, 22, 33]) in ([1, 2, 3], [2, 3, 4])),
    ({"whispers": line("11 22 33")}, lambda d: all(abs(a - b) >= 2 for a, b in pairwise(d[11, 22, 33]))),
    ({"whispers": line("11 12", value="3")}, lambda d: {*d[11, 12]} == {1, 4}),
]  # fmt: skip


@pytest.mark.parametrize(
    "keys, holds", KINDS, ids=lambda case: "".join(case) if type(case) is dict else ""
)
def test_each_kind_on_every_4x4_grid(keys, holds):
    obeys = [holds(Digits(grid)) for grid in GRIDS_4]
    assert 0 < sum(obeys) < 288
    report = check({"puzzle": "." * 16, **keys}, count=300)
    assert (
        report.count
        == sum(obeys)
        == check(
            document(**keys) if "givenPencilMarks" not in keys else report.puzzle, count=300
        ).count
    )
    columns = audit(GRIDS_4, layout=report.puzzle.layout, solvability=True)
    assert columns["verdict"] == ["OK" if each else "GRESKA" for each in obeys]
    assert columns["solvability"] == ["unique" if each else "unsolvable" for each in obeys]


def dots(d, fits):
    pairs = [(a, a + step) for a in d.at for step in (1, 10) if a + step in d.at]
    return [pair for pair in pairs if fits(*d[pair])]


@pytest.mark.parametrize(
    "switch, key, fits",
    [
        ({"nonconsecutive": True}, "difference", lambda a, b: abs(a - b) == 1),
        ({"negative": ["ratio"]}, "ratio", lambda a, b: a == 2 * b or b == 2 * a),
        ({"negative": ["xv"]}, "xv", lambda a, b: a + b in (5, 10)),
    ],
)
def test_negative_rules_hold_wherever_there_is_no_mark(switch, key, fits):
    grid = full_grid(6, Random(1))
    d = Digits(grid)
    values = {"xv": {5: "V", 10: "X"}}.get(key, {})
    marks = [group(f"{b} {a}", value=values.get(d[a] + d[b]))[0] for a, b in dots(d, fits)]
    assert check({"puzzle": grid, **switch, key: marks}, solvability=True).solvability == "unique"
    for at in range(len(marks)):
        report = check({"puzzle": grid, **switch, key: marks[:at] + marks[at + 1 :]})
        assert [{*each.cells} for each in report.conflicts] == [
            {*map(str.lower, marks[at]["cells"])}
        ]


def test_a_dot_of_either_colour_lifts_both_negative_rules():
    dot = {"puzzle": "12" + "." * 14, "nonconsecutive": True, "negative": ["ratio"]}
    assert check(dot).verdict == "GRESKA"
    assert check(dot | {"ratio": group("11 12")}).verdict == "OK"
    assert check(dot | {"difference": group("11 12")}).verdict == "OK"


def test_anti_king():
    solution = check({"puzzle": "." * 36, "antiking": True}, solvability=True).solution
    grids = [solution, *(full_grid(6, Random(seed)) for seed in range(20))]
    obeys = [all(a != b for a, b in Digits(grid).apart(9, 11)) for grid in grids]
    assert [grade({"puzzle": "." * 36, "antiking": True}, g) == "correct" for g in grids] == obeys
    assert obeys[0] and not all(obeys)


def test_long_rules_on_a_large_grid():
    grid = full_grid(16, Random(1))
    digits = [int(digit, 17) for digit in grid]
    rows = [digits[at : at + 16] for at in range(0, 256, 16)]
    keys = {
        "sandwichsum": [
            {"cell": f"R{at}C0", "value": filling(row)} for at, row in enumerate(rows, 1)
        ],
        "littlekillersum": [{"cell": "R0C0", "direction": "DR", "value": sum(digits[::17])}],
        "renban": [{"lines": [[f"R1C{at}" for at in range(1, 17) if rows[0][at - 1] < 16]]}],
    }
    puzzle = document(16, blanked(grid, 0.5, Random(2)), **keys)
    assert grade(puzzle, check(puzzle, solvability=True).solution) == "correct"


def test_more_cells_than_digits_cannot_differ():
    every_cell = [direct.name(cell, 16) for cell in range(256)]
    puzzle = document(16, extraregion=[{"cells": every_cell[::15]}])
    assert check(puzzle, solvability=True, budget=0).solvability == "unsolvable"


def test_a_documents_grid():
    value = document(4, PUZZLE, solution=[*map(int, SOLUTION)], title="R1C1")
    value["grid"][0][1] = {"value": 3, "centerPencilMarks": [3]}  # a player's mistake
    assert check(value, solvability=True)[1:4] == ("OK", (), "unique")
    assert str(check(value).puzzle) == PUZZLE
    value["grid"][0][1] = {"givenPencilMarks": [1, 3]}
    assert check(value, solvability=True).solvability == "unsolvable"
    jigsaw = document()
    jigsaw["grid"][1][1], jigsaw["grid"][0][2] = {"region": 1}, {"region": 0}
    expected = direct.count("." * 16, 999, direct.houses(4, regions="0001011122332233"))
    assert check(jigsaw, count=999).count == expected != 288
    assert check(document(5, "12345" * 1 + "." * 20), count=2000).count == 1344  # Latin squares


CAGED = document(4, PUZZLE, killercage=group("11 12", value="4"))
LINK = link_to(CAGED)
SUDOKUPAD = (
    "https://sudokupad.app/fpuzzles" + LINK.partition("=")[2].replace("/", "%2F") + "?setting=1"
)


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(CAGED, indent=1),
        json.dumps({"puzzles": [CAGED]}),
        LINK,
        SUDOKUPAD,
        SUDOKUPAD.replace("fpuzzles", "fpuz"),
        f"Monday: {LINK}",
        json.dumps({"id": 1, "url": LINK}),
        json.dumps([LINK]),
        f"id,link\n1,{LINK}",
        json.dumps({"puzzle": PUZZLE, "killercage": CAGED["killercage"]}),
        json.dumps({"puzzles": [PUZZLE], "cages": group("11 12", sum=4)}),
        json.dumps({"puzzle": PUZZLE, "extra": {"cages": group("11 12", value=4)}}),
        f'puzzle,cages\n{PUZZLE},"[{{""cells"": [""r1c1"", ""r1c2""], ""sum"": 4}}]"',
    ],
)
def test_rules_are_read_wherever_they_stand(run, text):
    assert run("-s", "--strict", text=text)[:2] == (1, "OK unsolvable\n")
    assert run("-s", "--strict", "--ignore-rules", text=text)[:2] == (0, "OK unique\n")
    assert [each.solvability for each in check_all(csp_sudoku.read("in"), count=2)] == [
        "unsolvable"
    ]


def test_a_link_as_an_argument_and_in_python(run):
    assert run("-s", LINK).out == run("-s", SUDOKUPAD).out == "OK unsolvable\n"
    assert audit([LINK, CAGED, PUZZLE], solvability=True)["solvability"] == ["unsolvable"] * 2 + [
        "unique"
    ]
    report = check(LINK)
    assert pickle.loads(pickle.dumps(report)) == report
    assert check(link_to(CAGED | {"title": "Šđ😀"})).puzzle == report.puzzle


@pytest.mark.parametrize(
    "lines",
    [
        [PUZZLE] * 50 + [LINK] + [PUZZLE] * 50,
        [f"{PUZZLE} a comment"] * 50 + [f"{PUZZLE} {LINK}"] * 9,
        ["puzzle,note"] + [f"{PUZZLE},none"] * 50 + [f"{PUZZLE},{LINK}"],
        ["puzzle,source"] + [f"{PUZZLE},{LINK}"] * 50,
        ["puzzle,cages"] + [f"{PUZZLE},"] * 50 + [f"{PUZZLE},r1c1=2"],
        [json.dumps({"puzzle": PUZZLE, "source": LINK})] * 50,
        [json.dumps({"puzzle": PUZZLE, "antiking": at == 50}) for at in range(60)],
        [json.dumps([{"puzzle": PUZZLE}, {"cages": group("11 12", sum=3)}])],
    ],
)
def test_no_rule_is_dropped_from_a_bank(run, lines):
    assert run("-s", "--strict", text="\n".join(lines) + "\n").status in (1, 2)


def test_other_facts_are_no_rules(run):
    facts = {"ratio": 0.4, "cages": [], "diagonal": False, "rules": "The usual.", "arrows": None}
    record = {"puzzle": PUZZLE, "url": "https://sudokupad.app/abc123", "text": "R1C1", **facts}
    assert run("-s", "--strict", text=json.dumps(record))[:2] == (0, "OK unique\n")


@pytest.mark.parametrize("key", ["antiKing", "anti_king", "Anti-King", "ANTI KING"])
def test_a_key_may_be_spelt_as_people_do(run, key):
    kings = ".1....1........."
    assert run(text=json.dumps({"puzzle": kings, key: True})).out == "GRESKA\n"
    assert run(text=f"puzzle,{key}\n{kings},true\n").out == "GRESKA\n"


def test_a_key_in_two_spellings_loses_no_rule(run):
    record = {"puzzle": PUZZLE, "odd": [{"cell": "R1C1"}], "Odd": [{"cell": "R1C4"}]}
    assert run(text=json.dumps(record)).out == "GRESKA\n"


@pytest.mark.parametrize(
    "keys, message",
    [
        ({"spiral": line("11 12")}, "'spiral' may hold a rule, and is not read"),
        ({"negative": ["knight"]}, "negative[0]: only 'ratio' and 'xv'"),
        ({"odd": [{"cell": "R1C1"}, {"cell": "R5C1"}]}, "odd[1]: 'R5C1' is not a cell"),
        ({"killercage": group("11 12", value="?")}, "killercage[0]: '?' is not a whole number"),
        ({"killercage": group("11 11")}, "a cell twice"),
        ({"cages": group("11 12", target=3)}, "cages[0]: 'target' may hold a rule"),
        ({"cages": [[3, [0, 0], [0, 1]]]}, "cages: 'cages' holds"),
        ({"cages": [{"cells": [[0, 0]], "sum": 1}]}, "'[0, 0]' is not a cell"),
        ({"antiking": "maybe"}, "antiking: 'antiking' must be true"),
        ({"sandwichsum": [{"cell": "R0C0", "value": 3}]}, "does not point into the grid"),
        ({"littlekillersum": [{"cell": "R0C1", "direction": "UP"}]}, "'direction'"),
        ({"thermometer": line("11 12 " * 129)}, "past the limit of 256"),
        (
            {"thermometer": line("11 12") * 2501},
            "thermometer[2500]: these rules are past the limit",
        ),
        ({"arrow": line("11 12", cells=cells("11 12 13 14"))}, "bulb may have 3 cells"),
        ({"quadruple": group("11 12", values=[1])}, "needs 4 cells"),
        ({"size": 9}, "as many rows"),
    ],
)
def test_bad_rules_are_errors_with_their_place(run, keys, message):
    result = run("--strict", text=json.dumps(document(4, PUZZLE) | keys))
    assert (result.status, result.out) == (2, "ERROR\n")
    assert message in result.err


@pytest.mark.parametrize(
    "key", ["constraints", "visual_elements", "thermos", "arrows", "kropki", "rules"]
)
def test_other_notations_are_errors(run, key):
    text = json.dumps({"puzzles": [{"puzzle": PUZZLE, key: [["r1c1", "r1c2"]]}]})
    assert f"puzzles[0].{key}: '{key}' holds rules" in run(text=text).err
    assert run("--ignore-rules", text=text).out == "OK\n"


@pytest.mark.parametrize(
    "link, message",
    [
        (LINK[:-40], "this link is broken"),
        ("https://www.f-puzzles.com/?load=%%%", "this link is broken"),
        ("https://sudokupad.app/b7qHMHR8mD", "holds no puzzle"),
        (link_to({"title": "a" * 1_100_000}), "limit of 1000000 characters"),
        (link_to({"title": "No grid"}), "as many rows"),
    ],
    ids=range(5),
)
def test_bad_links(run, link, message):
    result = run(text=f"{PUZZLE}\n{link}\n")
    assert (result.status, result.out) == (2, "OK\nERROR\n")
    assert "in:2:1: " in result.err and message in result.err
    assert message in run(link).err


def test_damaged_rules_give_a_result_or_an_error():
    random = Random(1)
    junk = [None, 0, -1, 2.5, True, "", "R1C1", "x", [], [[]], ["R1C1"], {}, {"cell": 1}, 10**30]

    def damaged(value):
        if not isinstance(value, list | dict) or not value or random.random() < 0.25:
            return random.choice(junk)
        key = random.choice([*value] if isinstance(value, dict) else range(len(value)))
        value[key] = damaged(value[key])
        return value

    errors = 0
    for _ in range(1500):
        keys = {key: value for keys, _ in random.sample(KINDS, 3) for key, value in keys.items()}
        try:
            check(damaged(json.loads(json.dumps(document(4, PUZZLE, **keys)))), solvability=True)
        except PuzzleError:
            errors += 1
    assert 500 < errors < 1500


def test_repeats_need_the_same_rules(run):
    cages = [group("11 12", sum=3), group("12 11", total="3"), group("11 12", sum=4), []]
    text = "\n".join(json.dumps({"puzzle": PUZZLE, "cages": each}) for each in cages)
    assert run("--duplicates", text=text).out == "OK\nOK same-as in:1\nOK\nOK\n"


def test_the_command_names_a_wrong_total(run):
    grid, cages = killer(4, Random(3), largest=2)
    record = {
        "puzzle": grid[:6].ljust(16, "."),
        "cages": [{"cells": c, "sum": s} for c, s in cages],
    }
    record["cages"][-1]["sum"] += 1
    (found,) = map(json.loads, run("-s", "-e", "--json", text=json.dumps(record)).out.splitlines())
    names, total = cages[-1]
    assert {"rule": f"cage at {names[0]}", "cells": names, "totals": [total]} in found[
        "rule_repairs"
    ]


def test_an_answer_that_breaks_a_rule(run):
    record = json.dumps({"puzzle": PUZZLE, "reply": SOLUTION, "odd": [{"cell": "r1c2"}]})
    found = json.loads(run("-e", "--json", "--answer-field", "reply", text=record).out)
    assert (found["grade"], found["offending_cells"]) == ("invalid", ["r1c2"])
    assert "the odd cell at r1c2 is broken" in run("-e", "--answer-field", "reply", text=record).out


def test_a_sandwich_has_a_total_too():
    found = csp_sudoku.explain({"puzzle": PUZZLE, "sandwichsum": [{"cell": "r1c0", "value": 2}]})
    assert [(each.rule, each.totals) for each in found.rule_repairs] == [
        ("sandwichsum at r1c0", (5,))
    ]


def test_a_puzzle_keeps_its_rules_under_another_layout():
    cages = [{"cells": ["r1c1", "r1c2"], "sum": 4}]
    puzzle = check({"puzzle": "12" + "." * 14, "cages": cages}).puzzle
    assert check(puzzle, layout=Layout(4, diagonal=True)).verdict == "GRESKA"
