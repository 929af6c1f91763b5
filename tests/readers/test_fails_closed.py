"""`--strict` never passes a file with a flawed puzzle in it."""

import json
from pathlib import Path

import direct
import pytest
from formats import chunks
from makers import COCI_1, COCI_2, TWO_WAYS
from planting import damaged_file, misses, passes

DAMAGED = sorted(Path(__file__).with_name("damaged").iterdir())


@pytest.mark.parametrize("first", range(0, 1000, 200))
def test_a_planted_puzzle_is_found_whatever_the_damage(first):
    assert [seed for seed in range(first, first + 200) if misses(*damaged_file(seed))] == []


@pytest.mark.parametrize("path", DAMAGED, ids=lambda path: path.name)
def test_rare_damage(path):
    """Each of these files has a flawed puzzle that some version of the readers lost."""
    assert passes(path.read_bytes()) is passes(path.read_bytes(), strict=False) is None


def test_the_planting_agrees_with_the_command(run):
    assert passes(COCI_1.encode()) == [COCI_1]
    for seed in range(40):
        _, data, _ = damaged_file(seed)
        assert (run("--strict", text=data).status == 0) == (passes(data) is not None)


@pytest.mark.parametrize(
    "key", ["regional", "state", "notes", "mask", "history", "solutions", "answer", "regions", ""]
)
def test_no_key_hides_a_puzzle(run, key):
    for document in (
        {"easy": [COCI_1], key: [COCI_2]},
        {"puzzle": COCI_1, key: COCI_2},
        {"easy": {"grid": COCI_1}, key: {"board": COCI_2}},
        [{"puzzle": COCI_1}, {key: COCI_2}],
        [{"puzzle": COCI_1}, {"puzzle": COCI_1, key: COCI_2}],
        [{"preview": COCI_1, key: [COCI_1, COCI_2]}],
    ):
        assert run("--strict", text=json.dumps(document)).status, document


SOLVED = next(direct.completions(COCI_1))
OTHER = next(direct.completions(TWO_WAYS))
GIVENS = [(cell, digit) for cell, digit in enumerate(COCI_2) if digit != "."]
SPACED = chunks(COCI_2.replace(".", " "), 9)
HTML_ROWS = ["</td><td>".join(row) for row in SPACED]
HIDDEN = {
    "another usual name": json.dumps([{"easy": {"puzzle": COCI_1}, "hard": {"grid": COCI_2}}] * 3),
    "a target of ones": "puzzle,target\n" + f"{COCI_1},{'1' * 81}\n" * 3,
    "a solution cut short": f"puzzle,solution\n{COCI_1},{SOLVED[:9]}\n",
    "ruined solutions": json.dumps({"puzzles": [COCI_1], "solutions": ["oops"]}),
    "solutions under other keys": json.dumps(
        {"puzzles": {"a": COCI_1}, "solutions": {"a": SOLVED, "b": OTHER}}
    ),
    "swapped solutions": f"Book\n{COCI_1}\n{TWO_WAYS}\nSolution 1\n{OTHER}\nSolution 2\n{SOLVED}\n",
    "a quote that swallows a row": f'puzzle,solution\n{COCI_1},"{SOLVED}\n{COCI_2},{SOLVED}"\n',
    "a puzzle in the solution": f"puzzle,solution\n{COCI_1},{SOLVED}\n{COCI_1},{COCI_2} {SOLVED}\n",
    "a puzzle as a key": json.dumps({COCI_2: SOLVED}),
    "cells as objects": json.dumps(
        {"a": [COCI_1], "b": [[{"r": n // 9, "c": n % 9, "v": int(v)} for n, v in GIVENS]]}
    ),
    "cells as keys": json.dumps({"a": [COCI_1], "b": {f"cell {n}": int(v) for n, v in GIVENS}}),
    "blanks stripped": json.dumps({"a": [COCI_1], "b": [COCI_2.replace(".", "")]}),
    "two solutions": json.dumps(
        {"puzzles": [{"grid": COCI_1, "solution": SOLVED}], "solutions": [OTHER]}
    ),
    "a wrong solution first": f"answer: {OTHER}\npuzzle: {COCI_1}\n",
    "an HTML table": f"{COCI_1}\n" + "".join(f"<tr><td>{row}</td></tr>\n" for row in HTML_ROWS),
    "a LaTeX table": f"{COCI_1}\n" + "".join(f"{' & '.join(row)} \\\\ \\hline\n" for row in SPACED),
    "rows as keys": json.dumps(
        {"a": [COCI_1], "b": {f"r{n}": COCI_2[9 * n :][:9] for n in range(9)}}
    ),
}


@pytest.mark.parametrize("case", HIDDEN)
def test_nothing_hides_a_flaw(run, case):
    assert run("--strict", text=HIDDEN[case]).status
