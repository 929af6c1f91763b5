"""A stored solution is graded without being asked."""

import json

import direct
import pytest
from makers import COCI_1, COCI_2, TWO_WAYS, changed, pattern

FIRST, SECOND = (next(direct.completions(grid)) for grid in (COCI_1, TWO_WAYS))
FORMS = {
    "columns": "puzzle,solution\n{p},{s}\n{q},{t}",
    "no header": "{p} {s}\n{q} {t}",
    "labels": "Puzzle: {p}\nAnswer: {s}\nPuzzle: {q}\nAnswer: {t}",
    "comments": "{p}\n# solution: {s}\n{q}\n# solution: {t}",
    "at the back": "Puzzle 1\n{p}\nPuzzle 2\n{q}\nSolution 1\n{s}\nSolution 2\n{t}",
    "under a heading": "Puzzles\n{p}\n{q}\nSolutions\n{s}\n{t}",
    "before": "- answer: {s}\n  puzzle: {p}\n- answer: {t}\n  puzzle: {q}",
    "xml": "<a><puzzle>{p}</puzzle><solution>{s}</solution><b puzzle='{q}' answer='{t}'/></a>",
    "keys": '{{"puzzles": {{"a": "{p}", "b": "{q}"}}, "solutions": {{"b": "{t}", "a": "{s}"}}}}',
    "nested": '{{"answer": "{s}", "m": {{"grid": "{p}"}}}}\n'
    '{{"grid": "{q}", "m": {{"answer": "{t}"}}}}',
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    "second, grade", [(SECOND, "correct"), ("1" * 81, "invalid"), (pattern(9), "altered")]
)
def test_the_grade_shows_where_it_matters(run, form, second, grade):
    text = FORMS[form].format(p=COCI_1, q=TWO_WAYS, s=FIRST, t=second)
    assert run(text=text) == (0, "OK\nOK\n", "")
    flaw = f" {grade}" * (grade != "correct")
    assert run("--strict", "in") == (bool(flaw), f"OK\nOK{flaw}\n", "")
    records = map(json.loads, run("--json", "in").out.splitlines())
    assert [record["grade"] for record in records] == ["correct", grade]


@pytest.mark.parametrize("empty", ["", "0" * 81])
def test_an_empty_solution_is_not_stored(run, empty):
    text = f"puzzle,solution\n{COCI_1},{FIRST}\n{COCI_1},{empty}\n"
    assert run("--strict", text=text) == (0, "OK\nOK\n", "")
    assert "grade: 1 correct\n" in run("--summary", "in").out
    assert run("--strict", "--answer-field", "solution", "in").status == 1


def test_a_count_of_solutions_is_no_solution(run):
    assert run("--strict", text=f"puzzle,solutions\n{COCI_1},1\n").status == 0


def test_an_unlabelled_full_grid_is_a_solution_only_all_through_the_file(run):
    assert run("--strict", text=f"{COCI_1}\n{FIRST}\n{TWO_WAYS}\n{SECOND}").out == "OK\nOK\n"
    assert run(text=f"{COCI_1}\n{FIRST}\n{TWO_WAYS}\n{COCI_2}").out == "OK\nOK\nOK\nGRESKA\n"
    wrong = changed(FIRST, 2, "5")
    assert (
        run("--strict", text=f"{COCI_1}\n{wrong}\n{TWO_WAYS}\n{SECOND}").out == "OK invalid\nOK\n"
    )


def test_a_solution_far_from_its_puzzle_is_an_error_if_it_is_to_be_graded(run):
    text = f"{COCI_1}\n{TWO_WAYS}\nSolutions\n{FIRST}\n{SECOND}"
    assert run(text=text) == (0, "OK\nOK\n", "")
    result = run("--strict", "in")
    assert (result.status, "--answers" in result.err) == (2, True)


def test_a_grid_with_blanks_is_never_a_solution(run):
    text = f"{COCI_1}\nSolution: {changed(COCI_1, 2, '5')}\n"
    assert run(text=text) == (0, "OK\nGRESKA\n", "")


@pytest.mark.parametrize("words", ["# no solution", "One solution", "Not the answer"])
def test_a_label_starts_with_its_word(run, words):
    assert run(text=f"{COCI_1}\n{words}\n{'1' * 81}\n").out == "OK\nGRESKA\n"


@pytest.mark.parametrize("label", ["Solution 1", "# The solution", "**Final answer:**"])
def test_a_labelled_full_grid_is_a_solution(run, label):
    assert run("--strict", text=f"{COCI_1}\n{label}\n{'1' * 81}\n").out == "OK invalid\n"


def test_a_full_grid_is_no_puzzle(run):
    text = f"{FIRST}\n{COCI_1}\n{FIRST}\n{'1' * 81}\n{SECOND}\n"
    assert run("--strict", text=f"{FIRST}\n") == (0, "OK\n", "")
    assert run("-s", "--duplicates", text=text) == (
        0,
        "OK unique full\nOK unique\nOK unique full same-as in:1\n"
        "GRESKA unsolvable\nOK unique full\n",
        "",
    )
    records = map(json.loads, run("-s", "--json", "in").out.splitlines())
    assert [record.get("full") for record in records] == [True, None, True, None, True]
    assert "5 puzzles, 4 flawed" in (summary := run("-s", "--summary", "in").out)
    assert "  full: 3 grids with no blank\n" in summary
    totals = run("-s", "--summary", "--json", "in").out.splitlines()[-1]
    assert json.loads(totals)["summary"]["full"] == 3


def test_strict_says_once_what_to_do_about_full_grids(run):
    result = run("-s", "--strict", text=f"{FIRST}\n{SECOND}\n")
    assert (result.status, result.out) == (1, "OK unique full\n" * 2)
    assert result.err.count("--answers") == result.err.count("\n") == 1
    graded = run("-s", "--answer-field", "a", text=json.dumps({"grid": FIRST, "a": FIRST}))
    assert graded.out == "OK unique correct full\n"


@pytest.mark.parametrize("pairs, grades", [(3, [None] * 6), (4, ["altered"] * 4)])
def test_full_grids_that_fit_no_puzzle_are_solutions_from_four_pairs_on(run, pairs, grades):
    records = run("--json", text=f"{COCI_1}\n{pattern(9)}\n" * pairs).out.splitlines()
    assert [json.loads(record).get("grade") for record in records] == grades
