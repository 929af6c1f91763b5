"""Of a puzzle from an editor, or a record with rules, every key, type and drawing is accounted for."""

import json
from itertools import chain

import pytest
from clues import f_puzzles, sudoku_maker
from links import link_to

from csp_sudoku import PuzzleError, audit, check, check_all, explain, read

PUZZLE, SOLUTION, WRONG = "1..4..1..1..4.2.", "1234341221434321", "1234341221434312"
LINE = {"lines": [["R1C1", "R1C2", "R1C3"]]}
CAGE = {"cells": ["R1C1", "R1C2"], "value": "3"}
CENTRES = [{"x": x + 0.5, "y": 0.5} for x in range(3)]


def fp(**keys):
    return f_puzzles(4, PUZZLE, **keys)


def sm(*constraints, **body):
    return sudoku_maker(4, PUZZLE, constraints, **body)


def with_cell(cell, at=1):
    document = fp()
    document["grid"][0][at] |= cell
    return document


def sm_link(document):
    packed = link_to(document).partition("=")[2].replace("+", "%2B").replace("/", "-")
    return f"https://sudokumaker.app/?puzzle={packed}"


JUDGED = [
    fp(fogofwar=["R1C1"], foglight=["R2C2"], negative=["foglight"], triggereffect=[{"a": 1}]),
    fp(xv=[{"cells": ["R1C1", "R1C2"]}], skyscraper=[{"cell": "R0C1"}]),
    fp(title="Killer", antiqueen=False, spiral=[], disabledlogic=["tuples"]),
    fp(metadata={"msgcorrect": "Yes", "solution": SOLUTION}, solution=[*map(int, SOLUTION)]),
    fp(cage=[{"cells": ["R1C1"], "value": "FOW"}, {"value": "title: Mine"}]),
    fp(renban=[LINE], line=[{"lines": [LINE["lines"][0][::-1]], "outlineC": "#f0f"}]),
    fp(renban=[LINE], line=[{"lines": [["R1C1", "R1C2"]], "fromConstraint": "Renban"}]),
    fp(killercage=[CAGE], cage=[CAGE | {"outlineC": "#f00"}]),
    fp(xsum=[{"cell": "R0C1", "value": 1}], text=[{"cells": ["R0C1"], "value": "1"}]),
    with_cell({"c": "#FFA0A0", "parity": "Even", "centerPencilMarks": [1]}),
    sm({"type": 4000, "cells": [0]}, {"type": 1000, "disabled": True}, name="Mine"),
    sm({"type": 400, "lines": [[0, 1, 2]]}, {"type": 2000, "lines": [CENTRES]}),
    sm({"type": 2003}, type="custom", width=4, height=4, maxDigit=4),
    sm() | {"formatVersion": "1.6.0"},
    sm({"type": 502, "clues": [{"outerCell": 1, "value": "?"}]}),
    fp(
        successMessage="Yes",
        xsum=[{"cell": "R0C1", "value": "?"}],
        sandwichsum=[{"cell": "R0C2", "value": "?"}],
    ),
    with_cell({"region": 0, "_region": 0}),
    {"formatVersion": "1.2.0", "sudoku": sm()["puzzle"]},
]


@pytest.mark.parametrize("document", JUDGED, ids=range(len(JUDGED)))
def test_what_asks_nothing_more_is_judged(run, document):
    link = sm_link(document) if "formatVersion" in document else link_to(document)
    for text in json.dumps(document), link, f"id,link\n1,{link}", json.dumps([{"a": document}]):
        assert run("-s", "--strict", text=text) == (0, "OK unique\n", "")
    assert check(link).puzzle[:2] == check(document).puzzle[:2]


REFUSED = [
    (fp(antiqueen=True), "'antiqueen' may hold a rule"),
    (fp(rules=["anti-knight"]), "'rules' may hold"),
    (fp(renban=[LINE | {"loop": True}]), "renban[0]: 'loop' may hold"),
    (fp(lockout=[LINE | {"value": 3}]), "lockout[0]: 'value' may hold"),
    (fp(killercage=[CAGE | {"unique": False}]), "digits may repeat"),
    (fp(killercage=[CAGE | {"sum": 4}]), "two values"),
    (fp(doublearrow=[{"lines": [["R1C1", "R1C2"]]}]), "solvers disagree"),
    (fp(metadata={"norowcol": True}), "metadata: 'norowcol' may hold"),
    (fp(cage=[{"value": "toroidal: true"}]), "'toroidal' may hold"),
    (with_cell({"parity": "prime"}), "grid.r1c2: 'parity' may hold"),
    (with_cell({"doubler": True}), "'doubler' may hold"),
    (sm({"type": 1000, "definition": {"code": "1"}}), "constraints[2]: a rule in JavaScript"),
    (sm({"type": 307, "cells": [0]}), "the type '307' is not read"),
    (fp(xsum=[{"cell": "R0C1", "value": "<9"}]), "'<9' is not a whole number"),
    (sm({"type": 400, "lines": [[0, 1]], "wraps": True}), "'wraps' may hold"),
    (sm({"type": 301, "cages": [{"cells": [0], "op": "*"}]}), "'op' may hold"),
    (sm({"type": 200, "clues": [{"edge": 8, "value": 1}]}), "does not lie in the grid"),
    (sm({"type": 2003, "areas": [1]}), "'areas' may hold"),
    (sm(wraps=True), "'wraps' may hold"),
]


@pytest.mark.parametrize("document, message", REFUSED, ids=range(len(REFUSED)))
def test_anything_else_is_named(run, document, message):
    result = run("--ignore-drawings", text=json.dumps(document))
    assert (result.status, result.out, message in result.err) == (2, "ERROR\n", True)
    assert run("-s", "--ignore-rules", "in") == (0, "OK unique\n", "")


@pytest.mark.parametrize(
    "document, message",
    [
        (sm(type="custom", width=4, height=4, maxDigit=4), "only a square grid whose rows"),
        (sm({"type": 2003}, type="custom", width=4, height=4), "only a square grid whose rows"),
        (sm() | {"formatVersion": "2.0.0"}, "formats 1.x are read"),
        (
            sm({"type": 2003}, type="custom", width=4, height=4, maxDigit=4, minDigit=0),
            "only a square",
        ),
        (sudoku_maker(6, None, [{"type": 16, "groups": [2, 4, 8, 16, 32]}]), "leave out a digit"),
        (sm(*({"type": 200, "negative": [x]} for x in range(201))), "limit of 200 values"),
        (fp(solution=SOLUTION, metadata={"solution": WRONG}), "two stored solutions"),
    ],
)
def test_a_grid_that_is_not_read(run, document, message):
    assert message in run(text=json.dumps(document)).err


DRAWN = [
    fp(line=[LINE]),
    fp(line=[LINE | {"fromConstraint": "Renban"}]),
    fp(thermometer=[LINE], line=[LINE | {"fromConstraint": "Renban"}]),
    fp(thermometer=[LINE], line=[{"lines": [["R1C1", "R1C2"]]}]),
    fp(killercage=[CAGE], cage=[CAGE | {"value": "4", "outlineC": "#000"}]),
    fp(cage=[CAGE | {"value": "sum: 3", "outlineC": "#000"}]),
    fp(text=[{"cells": ["R1C1", "R1C2"], "value": "<"}]),
    fp(circle=[{"cells": ["R1C1"]}]),
    sm({"type": 2000, "lines": [CENTRES]}),
    sm({"type": 2001, "cages": [{"cells": [0, 1], "value": "3"}]}),
    sm({"type": 2002, "symbols": [[0.5, 0.5]]}),
    sm({"type": 13, "solverIgnored": True}),
]


@pytest.mark.parametrize("document", DRAWN, ids=range(len(DRAWN)))
def test_a_drawing_may_be_a_rule(run, document):
    result = run(text=json.dumps(document))
    assert (result.status, "--ignore-drawings" in result.err) == (2, True)
    result = run("-s", "--summary", "--strict", "--ignore-drawings", "in")
    assert (result.status, "drawings (1)" in result.out) == (0, True)
    assert check(document, solvability=True, ignore_drawings=True).solvability == "unique"


def entered(document, grid):
    cells = document["puzzle"]["cells"] if "puzzle" in document else chain(*document["grid"])
    for cell, digit in zip(cells, grid, strict=True):
        cell.setdefault("value", int(digit))
    return document


@pytest.mark.parametrize(
    "store",
    [
        lambda grid: fp(metadata={"solution": grid}),
        lambda grid: fp(cage=[{"cells": [], "value": f"solution: {grid}"}]),
        lambda grid: fp(killercage=[{"value": f"solution: {grid}"}]),
        lambda grid: entered(fp(), grid),
        lambda grid: entered(sm(), grid),
        lambda grid: sm(export={"sudokuPad": {"solution": {"type": "string", "value": grid}}}),
    ],
)
def test_a_solution_is_checked_wherever_it_is_stored(run, store):
    assert run("--strict", text=json.dumps(store(SOLUTION))) == (0, "OK\n", "")
    assert run("--strict", text=json.dumps(store("1334" + SOLUTION[4:]))).out == "OK invalid\n"


@pytest.mark.parametrize(
    "document, field",
    [
        (f_puzzles(ruleset="Odd digits are never lonely."), "'ruleset'"),
        (f_puzzles(metadata={"rules": "Odd digits are never lonely."}), "'metadata.rules'"),
        (sudoku_maker(comment="Odd digits are never lonely."), "'comment'"),
        ({"puzzle": "." * 16, "rules": "Odd digits are never lonely."}, "'rules'"),
    ],
)
def test_a_flaw_that_prose_may_mend_is_an_error(run, document, field):
    assert run(text=json.dumps(document)) == (0, "OK\n", "")
    for options in ["-s"], ["--solve", "--count", "9"]:
        result = run(*options, "in")
        assert (result.status, result.out) == (2, "ERROR\n")
        assert all(x in result.err for x in ("is multiple", field, "--ignore-prose"))
    assert run("-s", text=f"{json.dumps(document)}\n" * 3)[:2] == (2, "ERROR\n" * 3)
    for option in "--ignore-prose", "--ignore-rules":
        assert run("-s", option, "in") == (0, "OK multiple\n" * 3, "")


PROSE = {"ruleset": "Odd digits are never lonely."}


@pytest.mark.parametrize(
    "document, expected",
    [
        (fp(**PROSE), "OK unique"),
        (fp(odd=[{"cell": "R1C2"}], **PROSE), "ERROR"),
        (fp(even=[{"cell": "R1C1"}], **PROSE), "ERROR"),
        (f_puzzles(4, "11" + "." * 14, even=[{"cell": "R1C1"}], **PROSE), "GRESKA unsolvable"),
        (f_puzzles(ruleset="Normal sudoku rules apply.<br>"), "OK multiple"),
        (f_puzzles(ruleset="Digits cannot repeat in a row, column or box."), "OK multiple"),
        (f_puzzles(ruleset="Digits can repeat in a box."), "ERROR"),
    ],
    ids=range(7),
)
def test_which_results_prose_puts_in_doubt(run, document, expected):
    for count in 1, 2:  # one puzzle goes through the model, and a bank straight to the engine
        assert run("-s", text=f"{json.dumps(document)}\n" * count).out == f"{expected}\n" * count


def test_prose_in_python(tmp_path):
    document = f_puzzles(**PROSE)
    for call in explain, lambda x: check(x, count=2):
        with pytest.raises(PuzzleError, match="is multiple, but 'ruleset'"):
            call(document)
    reports = check_all([PUZZLE, document, PUZZLE], solvability=True)
    assert next(reports).solvability == "unique"
    with pytest.raises(PuzzleError, match="item 2: by the rules"):
        next(reports)
    assert next(reports).solvability == "unique"
    columns = audit([document], solve=True)
    assert columns["solution"] == columns["verdict"] == [None] and "ruleset" in columns["error"][0]
    assert explain(check(document).puzzle, ignore_prose=True).open_cells
    assert audit([document], solvability=True, ignore_prose=True)["solvability"] == ["multiple"]
    (tmp_path / "a").write_text(json.dumps(document))
    assert check(next(read(tmp_path / "a", ignore_prose=True)), count=2).count == 2


def test_entered_digits_are_no_solution_if_the_export_says_so(run):
    document = entered(sm(export={"sudokuPad": {"solution": {"type": "none"}}}), WRONG)
    assert run("--strict", text=json.dumps(document)) == (0, "OK\n", "")


def test_a_width_on_a_sudoku_is_its_size():
    document = sm(width=4, height=4)
    del document["puzzle"]["size"]
    assert str(check(document).puzzle) == PUZZLE


def test_an_outside_clue_of_0_in_the_first_format():
    clues = [{"type": kind, "clues": [{"outerCell": 6, "value": 0}]} for kind in (501, 502)]
    document = sm(*clues) | {"formatVersion": "1.0.0"}
    assert [rule.kind for rule in check(document).puzzle.layout.rules] == ["sandwichsum"]


@pytest.mark.parametrize(
    "link",
    [
        "https://sigh.github.io/Interactive-Sudoku-Solver/?q=.Shape~4x4.~R1C1_1",
        "https://sudokustudio.github.io/SudokuStudio/?b=N4IgDg",
        "see https://sudokupad.app/sclN4IgDg",
        "https://swaroopg92.github.io/penpa-edit/#m=solve&p=7VRNb",
    ],
)
def test_a_puzzle_in_another_form_is_an_error(run, link):
    result = run(text=f"{PUZZLE}\n{link}\n")
    assert (result.status, result.out, "is not read" in result.err) == (2, "OK\nERROR\n", True)


def test_a_link_may_be_escaped_or_labelled(run):
    link = next(x for n in range(99) if "+" in (x := link_to(fp(title="~" * n))))
    for text in link.replace("+", "%20"), f"[fpuzzles]({link})":
        assert run("-s", text=text) == (0, "OK unique\n", "")


def test_cells_in_no_region():
    document = f_puzzles()
    for row in document["grid"][:2]:
        row[:2] = [{"region": None}, {"region": -1}]
    assert check(document, count=999).count == 288
    latin = sudoku_maker()
    del latin["puzzle"]["constraints"][1]
    assert check(latin, count=999).count == 576


def test_a_negative_rule_counts_once_and_rules_have_a_limit():
    assert len(check(f_puzzles(16, negative=["xv"] * 10**4)).puzzle.layout.rules) == 1
    assert len(check(sudoku_maker(9, None, [{"type": 15}] * 20_000)).puzzle.layout.rules) == 1
    bans = [{"type": 200, "negative": [difference]} for difference in range(100)]
    with pytest.raises(PuzzleError, match="limit of 20000 constraints"):
        check(sudoku_maker(16, None, bans))


CAGES = [{"cells": ["r1c1", "r1c2"], "sum": 3}]
KINGS = ".1....1........."  # only anti-king and the like forbid this


@pytest.mark.parametrize(
    "fields, expected",
    [
        ({"variant": "anti-king"}, "GRESKA"),
        ({"variant": "Anti-King Sudoku"}, "GRESKA"),
        ({"rules": ["diagonal", "antiking"]}, "GRESKA"),
        ({"rules": "diagonal + anti king"}, "GRESKA"),
        ({"constraints": {"rows": True, "antiKing": True}}, "GRESKA"),
        ({"variant": "classic", "type": "9x9", "difficulty": "killer", "cage_count": 30}, "OK"),
        ({"solved": True, "steps": [{"cells": ["r1c1", "r1c2"]}], "blanks": [[0, 0], [0, 2]]}, "OK"),
        ({"type": "killer", "title": "Killer Sudoku", "cages": CAGES}, "OK"),
        ({"type": "jigsaw", "regions": "1112122233343444"}, "OK"),
        ({"type": "killer"}, "ERROR"),
        ({"type": "jigsaw"}, "ERROR"),
        ({"variant": "toroidal"}, "ERROR"),
        ({"rules": "No anti-king rule"}, "ERROR"),
        ({"windoku": True}, "ERROR"),
        ({"is_killer": True}, "ERROR"),
        ({"variant": "anti-king: none"}, "ERROR"),
        ({"groups": [{"cells": [[0, 0], [0, 1]], "total": 3}]}, "ERROR"),
    ],
    ids=json.dumps,
)  # fmt: skip
def test_the_fields_of_an_ordinary_record(run, fields, expected):
    assert run(text=json.dumps({"puzzle": KINGS, **fields})).out == f"{expected}\n"


def test_a_variant_may_be_named_late_in_a_table_or_by_its_group(run):
    text = "puzzle,variant\n" + f"{KINGS},classic\n" * 99 + f"{KINGS},anti-king\n{KINGS},killer\n"
    assert run(text=text).out == "OK\n" * 99 + "GRESKA\nERROR\n"
    assert run(text=json.dumps({"easy": [KINGS], "killer": [KINGS]})).out == "OK\nERROR\n"


@pytest.mark.parametrize(
    "cells, kinds",
    [([], []), (["R1C1"], ["digital root"]), (["R1C1", "R1C2", "R1C3", "R1C4"], ["digital root"])],
)
def test_a_digital_root_cage_has_from_one_cell_to_a_house(cells, kinds):
    report = check(fp(cage=[{"cells": cells, "value": "DR1"}]))
    assert ([rule.kind for rule in report.puzzle.layout.rules], report.verdict) == (kinds, "OK")
