"""A record's fields speak by their names: harmless ones change nothing, and no rule is lost."""

import json
from random import Random

import direct
import pytest
from clues import f_puzzles
from formats import RECORDS, as_csv, as_lists
from hypothesis import given, settings
from hypothesis import strategies as st
from links import link_to
from makers import COCI_1, changed

from csp_sudoku import PuzzleError, audit, check

PUZZLE, SOLUTION = "1..4..1..1..4.2.", "1234341221434321"
SOLVED = next(direct.completions(COCI_1))
WRITERS = {"json": json.dumps, "json lines": RECORDS["json lines"], "csv": as_csv}

ENTRIES = "".join(
    s if p == "." and at < 20 else "." for at, (p, s) in enumerate(zip(COCI_1, SOLVED, strict=True))
)
MARKS = [[[digit] if digit else [1, 2, 7] for digit in row] for row in as_lists(COCI_1)]

# Fields as apps and datasets have them, each with a few values.
HARMLESS = {
    "id": [7, "c9bf9e57-1685-4c89-bafb-ff5af830be8a", "5f1d7f3e2c9b4a0017c3d8e1"],
    "author": ["Knight", "Arrow", "X"],
    "title": ["Killer Queen", "Diagonal thinking", "Sudoku 9x9"],
    "difficulty": ["killer", "easy", 3, {"minimum": "easy", "type": "diagonal", "score": 1}],
    "symmetry": ["diagonal", "anti-diagonal", {"type": "diagonal"}, {"diagonal": True}],
    "symmetry_type": ["diagonal"],
    "diagonal_symmetry": [True],
    "tags": [["skyscraper", "x-wing"], ["daily"], []],
    "techniques": [["Skyscraper"], {"skyscraper": True, "xWing": 1}, [{"type": "skyscraper"}]],
    "steps": [[{"rule": "hidden single", "cells": ["r1c3", "r1c4"], "box": [0, 1]}]],
    "hints": [3, [{"type": "row", "arrows": [{"from": "r1c1", "to": "r1c3"}]}]],
    "hintCells": [[[0, 2], [0, 3]], ["r1c3", "r1c4"], [{"row": 0, "col": 2}, {"row": 0, "col": 3}]],
    "explanation": [[{"rule": "hidden_single", "cell": "r1c3"}]],
    "counts": [{"classic": 1, "diagonal": 1}],
    "symmetry.type": ["diagonal"],
    "variant_id": ["a81f", 4],
    "sub": ["auth0|12345"],
    "selected": [[2, 3], {"row": 2, "col": 3}],
    "variant": ["classic", "Standard 9x9", "9 x 9 Sudoku", "none", "", {"id": "classic"}],
    "rules": ["Normal 9x9 sudoku rules apply", ["row", "col", "box"], "Fill in what is missing.", ["unique_rows"]],
    "type": ["classic", "9x9", "daily", "X-Wing practice"],
    "mode": ["zen", "timed"],
    "prompt_variant": ["cot", "few-shot"],
    "scoring_rules": ["three points", {"mistake": -1}],
    "time_constraint": ["5 min"],
    "box_size": [3, 9, "3x3"],
    "size": [9, "9x9"],
    "ratio": [0.4, "40%", "3:4"],
    "killer": [False, "no", "N", 0.0],
    "cages": [[], None],
    "cage_count": [0, 30],
    "stats": [[{"cells": 81, "total": 42}], {"minimum": 1, "maximum": 9}],
    "image": ["images/sudoku_000120.png", "https://example.com/a/9f86d081884c7d65.png"],
    "created": ["2024-01-02T10:00:00.123Z", 1704189600123],
    "entries": [ENTRIES, as_lists(ENTRIES), as_lists("." * 81)],
    "candidates": [MARKS, [["".join(map(str, cell)) for cell in row] for row in MARKS]],
    "user_solution": [changed(SOLVED, 2, "5")],
    "model_output": [changed(SOLVED, 2, "5"), "I give up."],
}  # fmt: skip
harmless_fields = st.lists(st.sampled_from(sorted(HARMLESS)), max_size=6, unique=True)


def with_fields(record, names, random):
    fields = [*record.items(), *((x, random.choice(HARMLESS[x])) for x in names if x not in record)]
    return dict(random.sample(fields, len(fields)))


@pytest.mark.parametrize("form", WRITERS)
@pytest.mark.parametrize("name", HARMLESS)
def test_each_harmless_field_changes_nothing(run, form, name):
    for value in HARMLESS[name]:
        text = WRITERS[form]([{"puzzle": COCI_1, name: value}] * 2)
        assert run("-s", "--strict", text=text) == (0, "OK unique\n" * 2, ""), value


@pytest.mark.parametrize("form", WRITERS)
def test_harmless_fields_together_change_nothing(run, form):
    @settings(max_examples=60)
    @given(harmless_fields, st.booleans(), st.integers(0, 2**32))
    def changes_nothing(names, has_solution, seed):
        random = Random(seed)
        record = {"puzzle": random.choice([COCI_1, as_lists(COCI_1)])}
        record |= {"solution": SOLVED} if has_solution else {}
        text = WRITERS[form]([with_fields(record, names, random) for _ in range(3)])
        assert run("-s", "--strict", text=text) == (0, "OK unique\n" * 3, "")

    changes_nothing()


CAGES = [{"cells": ["r1c1", "r1c2"], "sum": 17}]  # COCI_1 has 5 and 2 there
# The puzzle's givens break each of these, or else it is a rule that is not read.
RULES = [
    {"cages": CAGES},
    {"cages": [{"cells": [[0, 0], [0, 1]], "sum": 17}]},
    {"killerCages": CAGES},
    {"regions_with_sums": CAGES},
    {"thermometer": [{"lines": [["r1c1", "r1c2"]]}]},
    {"antiKnight": True},
    {"constraints": {"anti_king": True}},
    {"variants": ["Killer Anti-Knight"]},
    {"kropki_dots": [["r1c1", "r1c2"]]},
    {"extraRegions": [[0, 1, 2]]},
    {"is_windoku": True},
    {"anti_knight": 1.0},
    {"settings.antiKnight": True},
    {"variant_id": "diagonal"},
    {"sudokuType": "X"},
    {"variant": "Nonconsécutif"},
    {"variant": "Anti-Knight, Anti-King, Non-Consecutive, Diagonal, Disjoint Groups"},
    {"variant": "Sum Frame Outside Sudoku"},
    {"cages_json": json.dumps(CAGES)},
    {"metadata": json.dumps({"cages": CAGES})},
    {"areas_": [{"Cells": ["r1c1", "r1c2"], "Target": 17}]},
    {"whiteDots": [["r1c1", "r1c2"]]},
    {"game_type": "killer"},
]
HOLDERS = ["meta", "clues", "level", "difficulty", "hints", "extra", "data", "config"]


@pytest.mark.parametrize("form", WRITERS)
def test_rules_are_never_lost(run, form):
    @settings(max_examples=100)
    @given(
        st.sampled_from(RULES),
        st.lists(st.tuples(st.sampled_from(HOLDERS), st.booleans()), max_size=3),
        harmless_fields,
        st.sampled_from([0, 1, 200]),
        st.integers(0, 2**32),
    )
    def is_not_lost(rules, holders, names, earlier, seed):
        random = Random(seed)
        for holder, is_in_a_list in holders:
            rules = {holder: [rules] if is_in_a_list else rules}
        puzzle = random.choice([COCI_1, link_to(f_puzzles(9, COCI_1))])
        record = with_fields({"puzzle": puzzle, **rules}, names, random)
        result = run(text=WRITERS[form]([{"puzzle": COCI_1}] * earlier + [record]))
        assert result.out in ("OK\n" * earlier + last for last in ("GRESKA\n", "ERROR\n"))

    is_not_lost()


@pytest.mark.parametrize("form", WRITERS)
@pytest.mark.parametrize("rules", RULES, ids=lambda rules: next(iter(rules)))
def test_each_way_to_state_a_rule(run, form, rules):
    assert run(text=WRITERS[form]([{"puzzle": COCI_1, **rules}])).out in ("GRESKA\n", "ERROR\n")


def test_a_column_for_cages_must_hold_json(run):
    result = run(text=f"puzzle,cages\n{COCI_1},r1c1+r1c2=17\n")
    assert (result.out, "'cages' holds rules in a form" in result.err) == ("ERROR\n", True)


def test_every_name_of_a_variant_counts():
    record = {"puzzle": ".1....1.........", "cages": [{"cells": ["r1c1"], "sum": 2}]}
    assert check(record | {"variant": "Killer"}).verdict == "OK"
    assert check(record | {"variant": "Killer Anti-King"}).verdict == "GRESKA"
    with pytest.raises(PuzzleError, match="the variant 'thermo'"):
        check(record | {"type": "Killer Thermo"})


LINK = link_to(f_puzzles(4, PUZZLE, killercage=[{"cells": ["R1C1", "R1C2"], "value": "3"}]))


@pytest.mark.parametrize("form", WRITERS)
@pytest.mark.parametrize(
    "beside, expected",
    [
        ({"rules": "Normal sudoku rules apply", "type": "killer"}, "OK unique"),
        ({"killercage": [{"cells": ["r1c1", "r1c2"], "sum": 4}]}, "OK unsolvable"),
        ({"diagonal": True}, "GRESKA unsolvable"),
        ({"regions": "1122112233443344", "solution": SOLUTION}, "OK unique"),
        ({"regions": "1112122233343444"}, "ERROR"),
        ({"type": "thermo"}, "ERROR"),
    ],
    ids=range(6),
)
def test_what_stands_beside_a_link_adds_to_it(run, form, beside, expected):
    assert run("-s", text=WRITERS[form]([{"puzzle": LINK, **beside}])).out == f"{expected}\n"


def test_a_link_keeps_its_rules_beside_others():
    record = {"puzzle": LINK, "killercage": [{"cells": ["r1c1", "r2c1"], "sum": 4}]}
    rules = check(record).puzzle.layout.rules
    assert [rule.value for rule in rules] == [3, 4] and rules[0].name != rules[1].name


@pytest.mark.parametrize("form", WRITERS)
def test_a_solution_in_a_link_and_one_beside_it_are_both_checked(run, form):
    wrong = "1234341221434312"
    for inside, beside, status in (SOLUTION, SOLUTION, 0), (wrong, SOLUTION, 2), (wrong, "", 1):
        record = {"puzzle": link_to(f_puzzles(4, PUZZLE, solution=inside)), "solution": beside}
        assert run("--strict", text=WRITERS[form]([record])).status == status


@pytest.mark.parametrize(
    "cells, expected",
    [
        ([[0, 1], [1, 1]], ("r1c2", "r2c2")),
        ([[3, 1], [4, 1]], ("r3c1", "r4c1")),
        ([{"row": 0, "col": 2}, {"row": 0, "col": 3}], ("r1c3", "r1c4")),
        ([{"row": 4, "column": 2}, "r3c2"], ("r3c2", "r4c2")),
    ],
)
def test_cells_as_numbers(cells, expected):
    (rule,) = check({"puzzle": PUZZLE, "cages": [{"cells": cells}]}).puzzle.layout.rules
    assert rule.cells == expected


def test_all_the_cells_of_a_record_say_what_they_count_from():
    record = {"puzzle": PUZZLE, "odd": [{"cell": [1, 1]}]}
    for line, cell in ([[0, 0], [1, 0]], "r2c2"), ([[1, 1], [1, 4]], "r1c1"):
        rules = check(record | {"thermometer": [{"lines": [line]}]}).puzzle.layout.rules
        assert rules[0].cells == (cell,)


@pytest.mark.parametrize(
    "cells, message",
    [
        ([[1, 1], [1, 2]], "neither 0 nor 4 occurs"),
        ([[0, 1], [4, 1]], "both 0 and 4 occur"),
        ([[0, 1], [0, 5]], "'\\[0, 5]' is not a cell"),
    ],
)
def test_cells_that_do_not_say_it(cells, message):
    with pytest.raises(PuzzleError, match=message):
        check({"puzzle": PUZZLE, "cages": [{"cells": cells}]})


@pytest.mark.parametrize("form", WRITERS)
@pytest.mark.parametrize(
    "name", ["expected_output", "output_grid", "correct_response", "raw_output"]
)
def test_the_full_grid_beside_a_puzzle_is_graded(run, form, name):
    records = [{"puzzle": COCI_1, name: grid} for grid in (SOLVED, changed(SOLVED, 2, "5"))]
    assert run("--strict", text=WRITERS[form](records)) == (1, "OK\nOK invalid\n", "")


@pytest.mark.parametrize("form", WRITERS)
def test_a_second_solution_must_be_the_same(run, form):
    record = {"puzzle": COCI_1, "solution": SOLVED, "expected_output": changed(SOLVED, 2, "5")}
    assert "two stored solutions" in run("--strict", text=WRITERS[form]([record])).err


WRONG = changed(SOLVED, 2, "5")


@pytest.mark.parametrize(
    "beside, grade",
    [
        ({"reward_model": {"style": "rule", "ground_truth": WRONG}}, "invalid"),
        ({"result": {"grid": WRONG}}, "invalid"),
        ({"output": {"grid": WRONG}}, "invalid"),
        ({"ground_truth": [WRONG]}, "invalid"),
        ({"expected": changed(SOLVED, 2, "0")}, "incomplete"),
        ({"solution": as_lists(SOLVED)[:8]}, "unreadable"),
        ({"solution": [*map(int, SOLVED[:80])]}, "unreadable"),
    ],
    ids=range(7),
)
def test_a_wrong_solution_is_graded_at_any_depth_and_in_any_shape(run, beside, grade):
    assert run("--strict", text=json.dumps({"puzzle": COCI_1, **beside})) == (
        1,
        f"OK {grade}\n",
        "",
    )


def test_rules_beside_a_solution_are_the_puzzles(run):
    record = {"puzzle": COCI_1, "solution": {"grid": SOLVED, "cages": CAGES}}
    assert run(text=json.dumps(record)).out == "GRESKA\n"


@pytest.mark.parametrize("form", WRITERS)
@pytest.mark.parametrize("name", ["board", "claude", "solver_output", "extracted_answer"])
def test_a_further_full_grid_beside_the_solution_is_an_attempt(run, form, name):
    record = {"puzzle": COCI_1, "solution": SOLVED, name: WRONG}
    assert run("--strict", text=WRITERS[form]([record])) == (0, "OK\n", "")


def test_the_initial_board_is_the_puzzle(run):
    record = {"board": changed(COCI_1, 2, "5"), "initialBoard": COCI_1, "solution": SOLVED}
    assert run("--strict", text=json.dumps(record)) == (0, "OK\n", "")


def test_a_sparse_puzzle_is_not_taken_for_entries(run):
    other = "..11" + "." * 77  # as it happens, it has digits only where COCI_1 has none
    assert run(text=json.dumps({"puzzle": COCI_1, "hard": other})).out == "OK\nGRESKA\n"
    assert run(text=json.dumps({"puzzle": COCI_1, "entries": other})).out == "OK\n"


@pytest.mark.parametrize("name", ["antiKnight", "diagonal", "is_anti_knight"])
@pytest.mark.parametrize("one", ["1", "1.0"])
def test_a_switch_may_be_a_number_in_quotes(name, one):
    as_text, as_number, off = ({"puzzle": COCI_1, name: x} for x in (one, 1, "0"))
    assert audit([as_text]) == audit([as_number]) != audit([off]) == audit([COCI_1])


@pytest.mark.parametrize(
    "fields", [{"box_width": 3.0}, {"box": {"w": 3.0, "h": 3.0}}, {"box": [3.0, 3.0]}]
)
def test_the_side_of_a_box_may_be_a_float(fields):
    assert check({"puzzle": COCI_1, **fields}).puzzle.layout.box == (3, 3)


@pytest.mark.parametrize("puzzle", ["1..4..1..1..4.2.", COCI_1])
@pytest.mark.parametrize(
    "cells", [["r1c1", "r1c2", "r1c3"], [["r1c1", "r2c3", "r3c2", "r4c4"]] * 4]
)
def test_names_of_cells_are_no_grid(puzzle, cells):
    assert str(check({"puzzle": puzzle, "highlight": cells}).puzzle) == puzzle
    with pytest.raises(PuzzleError, match="'thermos' holds rules in a form that is not read"):
        check({"puzzle": puzzle, "thermos": cells})
