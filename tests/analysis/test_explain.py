"""Explanations against their naive definitions, and grades against the direct checker."""

import json
from itertools import islice
from random import Random
from xml.etree import ElementTree

import direct
import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st
from makers import (
    COCI_1,
    COCI_2,
    COCI_3,
    INKALA,
    NORVIG,
    TWO_WAYS,
    blanked,
    changed,
    full_grid,
    jigsaw,
    random_puzzle,
)

from csp_sudoku import Layout, explain, grade
from csp_sudoku.output.explain.picture import picture_of
from csp_sudoku.output.explain.terminal import Display, draw

sizes = st.sampled_from([4, 6, 9])
seeds = st.integers(0, 2**32)


def first_with(count, size, seed, typos=0):
    """A random puzzle with 0, 1, or at least 2 solutions, and its givens."""
    random = Random(seed)
    while True:
        grid = random_puzzle(size, random, {4: 0.65, 6: 0.55, 9: 0.45}[size], typos)
        if direct.count(grid, 2) == count:
            return grid, [cell for cell, digit in enumerate(grid) if digit != "."]


@given(sizes, seeds, st.integers(1, 3))
def test_repairs_and_core(size, seed, typos):
    grid, givens = first_with(0, size, seed, typos)
    found = explain(grid)
    assert list(found.repairs) == [
        (
            direct.name(cell, size),
            tuple(d for d in direct.DIGITS[:size] if direct.count(changed(grid, cell, d), 2) == 1),
        )
        for cell in givens
        if direct.count(changed(grid, cell, "."), 1)
    ]
    cells = [cell for cell in givens if direct.name(cell, size) in found.core]
    assert len(cells) == len(found.core)
    assume(size < 9 or len(cells) == 2)  # the direct solver is too slow on sparse 9x9 grids
    core = "".join(digit if cell in cells else "." for cell, digit in enumerate(grid))
    assert direct.count(core, 1) == 0
    assert all(direct.count(changed(core, cell, "."), 1) for cell in cells)


@given(sizes, seeds)
def test_open_cells_and_the_extra_given(size, seed):
    grid, _ = first_with(2, size, seed)
    completions = list(islice(direct.completions(grid), 500))
    assume(len(completions) < 500)
    columns = {
        direct.name(c, size): column for c, column in enumerate(zip(*completions, strict=True))
    }
    found = explain(grid)
    assert found.open_cells == {
        name: tuple(sorted(set(column))) for name, column in columns.items() if len(set(column)) > 1
    }
    enough = [(name, d) for name, column in columns.items() for d in column if column.count(d) == 1]
    assert found.extra_given in (enough or [None])


@given(sizes, seeds)
def test_redundant_givens(size, seed):
    grid, givens = first_with(1, size, seed)
    assert list(explain(grid).redundant) == [
        direct.name(cell, size) for cell in givens if direct.count(changed(grid, cell, "."), 2) == 1
    ]


def test_known_repairs():
    assert explain(COCI_2).repairs == (("r7c9", ("8",)),)
    typo = explain(changed(COCI_1, 0, "6"))
    assert (typo.report.verdict, typo.report.solvability) == ("OK", "unsolvable")
    assert typo.repairs == (("r1c1", ("5",)), ("r2c3", ("4",)))


def test_known_open_cells():
    assert explain(TWO_WAYS).open_cells == dict.fromkeys(
        ["r4c1", "r4c6", "r6c1", "r6c6"], ("3", "6")
    )
    assert [grade(TWO_WAYS, answer) for answer in direct.completions(TWO_WAYS)] == ["correct"] * 2


@pytest.mark.parametrize(
    "grid, words",
    [
        (".23456789" + "1" + "." * 71, "no digit fits r1c1"),
        (".23456789" + "1" + "." * 71, "1 has no place in row 1"),
        (COCI_3, "core: these givens cannot be completed together: r3c2, r5c2"),
        (NORVIG, "repair: remove the 5 from r1c6"),
        (TWO_WAYS, "add 3 at r4c1, and the puzzle has one solution"),
        ("." * 81, "81 of the 81 blanks are open"),
        (INKALA, "minimal"),
    ],
)
def test_words(grid, words):
    assert words in str(explain(grid))


def test_a_part_cut_short_by_the_budget_is_unknown_not_partial(run):
    grid = changed(INKALA, 0, ".")
    budget = next(b for b in range(999) if explain(INKALA, budget=b).report.solvability == "unique")
    found = explain(INKALA, budget=budget)
    assert (found.redundant, found.unknown) == (None, ("redundant",))
    assert "the redundant givens are unknown" in str(found)
    record = json.loads(run("-s", "-e", "--json", "--budget", 20, text=grid).out)
    assert "open_cells" not in record
    assert "open_cells" in record["unknown"]


def test_no_spoilers_without_solve(run, tmp_path):
    solution = next(direct.completions(COCI_1))
    shown = run("-s", "-e", "--svg", "out.svg", text=COCI_1).out + run("-se", "--json", "in").out
    assert solution not in shown + (tmp_path / "out.svg").read_text()
    assert solution in run("--solve", "-e", "in").out


def test_a_drawing_in_ascii_with_jigsaw_walls():
    layout = Layout(regions="1112 1222 3334 3444", diagonal=True)
    picture = picture_of(explain("1...1...........", layout=layout, solvability=False))
    assert list(draw(picture, Display(has_unicode=False))) == [
        "     1   2  3   4",
        "   +----------+---+",
        " 1 |[1]  .  . |/./|",
        "   |   +------+   |",
        " 2 |[1]|\\.\\/./  . |",
        "   +---+------+---+",
        " 3 | .  /./\\.\\| . |",
        "   |   +------+   |",
        " 4 |/./| .  .  \\.\\|",
        "   +---+----------+",
        "   [ ] duplicate   \\ / diagonals",
    ]
    assert "\x1b[" in "".join(draw(picture, Display(has_colour=True)))


@pytest.mark.parametrize("size", [4, 6, 9, 16])
def test_svg_shows_each_given_and_keeps_names_as_text(size):
    random = Random(size)
    regions, full = jigsaw(size, random)
    grid = "11" + blanked(full, 0.2, random)[2:]
    top_row = [direct.name(cell, size) for cell in range(size)]
    layout = Layout(regions=regions, extra={"<b>\x07&": top_row})
    root = ElementTree.fromstring(explain(grid, layout=layout, budget=1000)._repr_svg_())
    texts = [element for element in root.iter() if element.tag.endswith("text")]
    assert "".join(t.text for t in texts if t.get("font-size") == "30") == grid.replace(".", "")
    assert any(text.text.startswith("<b>\\x07& has 1") for text in texts)


@given(st.sampled_from([4, 9, 16]), seeds, st.integers(0, 2), st.sampled_from([0, 0.02]))
def test_grades(size, seed, typos, blanks):
    random = Random(seed)
    answer = full_grid(size, random)
    puzzle = blanked(answer, 0.7, random)
    for _ in range(typos):
        answer = changed(answer, random.randrange(size * size), "1")
    answer = blanked(answer, blanks, random)
    assert grade(puzzle, answer) == direct.grade(puzzle, answer)


def explained(run, puzzle, answer, *options):
    return run("-s", "-e", *options, text=f"puzzle,solution\n{puzzle},{answer}\n").out


@pytest.mark.parametrize("answer", list(direct.completions(TWO_WAYS)))
def test_the_extra_given_is_the_answers(run, answer):
    record = json.loads(explained(run, TWO_WAYS, answer, "--json"))
    assert record["extra_given"] == {"cell": "r4c1", "digit": answer[27]}


@given(seeds, st.integers(1, 4))
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_typos_are_found_against_the_answer(run, seed, count):
    random = Random(seed)
    answer = next(direct.completions(COCI_1))
    cells = sorted(random.sample([cell for cell in range(81) if COCI_1[cell] != "."], count))
    puzzle = COCI_1
    for cell in cells:
        puzzle = changed(puzzle, cell, random.choice("123456789".replace(answer[cell], "")))
    typos = [{"cell": direct.name(cell, 9), "digit": answer[cell]} for cell in cells]
    assert json.loads(explained(run, puzzle, answer, "--json")).get("typos") == (
        typos if count <= 3 else None
    )
    assert ("the answer has" in explained(run, puzzle, answer)) == (count > 3)


def test_no_typo_is_claimed_if_the_puzzle_would_stay_ambiguous(run):
    answer = next(direct.completions(TWO_WAYS))
    assert "typos" not in explained(run, changed(TWO_WAYS, 1, "7"), answer, "--json")


def test_a_wrong_digit_is_drawn_with_its_replacement(run, tmp_path):
    shown = explained(
        run, changed(COCI_1, 0, "6"), next(direct.completions(COCI_1)), "--svg", "a.svg"
    )
    assert "│6→5 2  . │" in shown
    assert "typo: change r1c1 from 6 to 5" in shown
    root = ElementTree.parse(tmp_path / "a.svg").getroot()
    coloured = [
        (t.text, t.get("fill")) for t in root.iter() if t.get("font-size") in ("30", "31.5")
    ]
    assert coloured[:3] == [("6", "#b91c1c"), ("5", "#14632e"), ("2", None)]


def test_grading_names_the_offending_cells(run):
    good = next(direct.completions(COCI_1))
    answers = [good, changed(good, 0, "9"), changed(good, 2, "5"), changed(good, 2, "."), "?"]
    table = "puzzle,answer\n" + "".join(f"{COCI_1},{answer}\n" for answer in answers)
    records = map(
        json.loads, run("--answer-field", "answer", "-e", "--json", text=table).out.splitlines()
    )
    assert [(record["grade"], record.get("offending_cells")) for record in records] == [
        ("correct", None),
        ("altered", ["r1c1"]),
        ("invalid", ["r1c1", "r1c3", "r5c3"]),
        ("incomplete", ["r1c3"]),
        ("unreadable", None),
    ]
    assert (
        "the answer has 9 at r1c1, where 5 is given" in run("--answer-field", "2", "-e", "in").out
    )
