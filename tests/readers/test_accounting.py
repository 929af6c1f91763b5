"""What is not recognised is never passed over: a field, a size, or the shape of the boxes."""

import json
from base64 import b64encode
from random import Random

import direct
import pytest
from formats import RECORDS, as_lists, chunks, framed, labelled, rows_of
from makers import COCI_1, COCI_2, TWO_WAYS, bank, changed

from csp_sudoku import Layout, check

SOLVED, OTHER = (next(direct.completions(grid)) for grid in (COCI_1, TWO_WAYS))
PACKED = b64encode(COCI_1.encode()).decode()
PLACES = [cell for cell, digit in enumerate(COCI_1) if digit != "."]
MASK = "".join("0" if digit == "." else "1" for digit in COCI_1)


def lines(*parts):
    return "\n".join(parts) + "\n"


WRITERS = [RECORDS[form] for form in ("a list", "json lines", "a table")]


@pytest.mark.parametrize("write", WRITERS)
@pytest.mark.parametrize(
    "beside",
    [
        {"puzzle": PACKED},
        {"puzzle": "TODO"},
        {"clues": 38},
        {"g": PLACES},
        {"shown": " ".join(map(str, PLACES))},
        {"g": [{"r": cell // 9, "c": cell % 9} for cell in PLACES]},
        {"m": MASK},
    ],
    ids=range(7),
)
def test_a_solution_is_not_judged_in_place_of_its_puzzle(run, write, beside):
    result = run(text=write([{"s": SOLVED, **beside}] * 3))
    assert (result.status, "OK" in result.out) == (2, False)


@pytest.mark.parametrize(
    "text",
    [
        f"- puzzle: {PACKED}\n  solution: {SOLVED}\n",
        f"Puzzle: {COCI_1}\nSolution: {SOLVED}\nPuzzle: TODO\nSolution: {OTHER}\n",
        f"<a><puzzle>TODO</puzzle><solution>{SOLVED}</solution></a>",
        f"<a>{''.join(f'<given>{cell}</given>' for cell in PLACES)}<full>{SOLVED}</full></a>",
        f"{SOLVED} {MASK}\n",
        json.dumps([[SOLVED, PLACES]] * 2),
    ],
    ids=range(6),
)
def test_nor_is_it_in_other_forms(run, text):
    assert run("--strict", text=text).status == 2


@pytest.mark.parametrize("write", WRITERS)
def test_a_full_grid_among_plain_facts_is_the_puzzle(run, write):
    facts = {"id": "c9bf9e57-1685-4c89-bafb-ff5af830be8a", "made": "2024-01-02T10:00:00.123456"}
    facts |= {"question": "Is this grid valid?", "rating": 0.123456789012345678, "tags": ["a", "b"]}
    assert run("--strict", text=write([{"grid": SOLVED, **facts}] * 2)) == (0, "OK\nOK\n", "")


@pytest.mark.parametrize("write", RECORDS.values())
@pytest.mark.parametrize("beside", [{"p": PACKED}, {"image": "images/sudoku_000120.png"}])
def test_beside_any_other_text_a_full_grid_is_checked_but_is_no_puzzle(run, write, beside):
    assert run("--strict", text=write([{"s": SOLVED, **beside}] * 2)) == (0, "OK\nOK\n", "")
    assert run("-s", "--strict", "in")[:2] == (1, "OK unique full\n" * 2)


@pytest.mark.parametrize("write", WRITERS)
def test_a_field_named_for_the_puzzle_is_named_as_the_cause(run, write):
    result = run(text=write([{"input": "images/sudoku_000120.png", "digits": SOLVED}] * 3))
    assert (result.status, "input" in result.err, "10x10" in result.err) == (2, True, False)


def test_a_file_of_solutions_alone_is_checked(run):
    assert run("--strict", text=f"Solution 1\n{SOLVED}\nSolution 2\n{OTHER}\n").out == "OK\nOK\n"


@pytest.mark.parametrize("write", WRITERS)
@pytest.mark.parametrize("name", ["s", "full", "result"])
def test_the_full_grid_beside_a_puzzle_is_its_solution(run, write, name):
    records = [{"p": COCI_1, name: OTHER}, {"p": TWO_WAYS, name: SOLVED}]
    assert run("--strict", text=write(records)) == (1, "OK altered\nOK altered\n", "")


@pytest.mark.parametrize("count", [2, 3, 4, 30])
def test_shifted_solutions_on_lines_of_their_own(run, count):
    grids, solutions = bank(9, Random(1), count + 1)
    text = lines(*(f"{p}\n{s}" for p, s in zip(grids, solutions[1:], strict=False)))
    assert run("--strict", text=text)[:2] == (1, "OK altered\n" * count)


@pytest.mark.parametrize("write", WRITERS)
@pytest.mark.parametrize(
    "beside",
    [
        {"model_output": OTHER},
        {"solution": SOLVED, "predicted_solution": OTHER},
        {"saved": changed(COCI_1, 2, "4")},
        {"mask": MASK},
        {"solution": SOLVED, "answer": SOLVED},
    ],
    ids=range(5),
)
def test_replies_states_and_masks_are_passed_over(run, write, beside):
    assert run("--strict", text=write([{"puzzle": COCI_1, **beside}] * 2)) == (0, "OK\nOK\n", "")


@pytest.mark.parametrize("write", WRITERS)
@pytest.mark.parametrize(
    "beside",
    [{"other": COCI_2}, {"mask": "11" + "0" * 79}, {"solution": SOLVED, "full": OTHER}],
    ids=range(3),
)
def test_no_other_grid_is(run, write, beside):
    text = write([{"puzzle": COCI_1, **beside}] * 3)
    assert run("--strict", text=text).status in (1, 2)
    assert run("--strict", "--puzzle-field", "puzzle", "in") == (0, "OK\n" * 3, "")


@pytest.mark.parametrize("other", [("a2", {"id": 2}), ("hard", {"puzzle": "TODO"})])
def test_a_record_beside_the_only_one_with_a_puzzle(run, other):
    text = json.dumps(dict([("a1", {"puzzle": COCI_1}), other]))
    assert run(text=text)[:2] == (2, "OK\nERROR\n")


def side_by_side(size, pairs):
    grids, solutions = bank(size, Random(size), pairs)
    halves = (chunks("".join(half), size) for half in (grids, solutions))
    return lines(*map("   ".join, zip(*halves, strict=True)))


def swapped_labels(size):
    rows = labelled(",")(rows_of(bank(size, Random(1), 1)[0][0], ""), direct.BOXES[size])
    rows[2], rows[3] = rows[3], rows[2]
    return lines(*rows)


@pytest.mark.parametrize(
    "text",
    [
        side_by_side(4, 2),
        side_by_side(6, 2),
        swapped_labels(8),
        swapped_labels(9),
        lines(*(f"{at},{','.join('1004001001004020')}" for at in range(16))),
        lines(*("1234".center(16, ".")[at:].ljust(16, ".") for at in range(16))),
        lines(COCI_1, "", side_by_side(6, 2), COCI_1),
    ],
    ids=range(7),
)
def test_a_size_needs_evidence(run, text):
    result = run(text=text)
    assert (result.status, "GRESKA" in result.out) == (2, False)


def test_sixteen_small_puzzles_are_no_large_one(run):
    grids, _ = bank(4, Random(1), 16)
    assert run(text=lines(*grids)) == (0, "OK\n" * 16, "")


TALL = changed(changed("." * 36, 0, "1"), 13, "1")  # these share a box only if it is 3 high
TALL_ROWS = chunks(TALL, 6)


@pytest.mark.parametrize(
    "text",
    [
        lines(*(" ".join(chunks(row, 2)) for row in TALL_ROWS)),
        lines(*("  ".join(map(" ".join, chunks(row, 2))) for row in TALL_ROWS)),
        lines(*TALL_ROWS[:3], "", *TALL_ROWS[3:]),
        json.dumps({"puzzle": TALL, "box_rows": 3, "box_cols": 2}),
        json.dumps({"boxWidth": 2, "boxHeight": 3, "puzzles": [as_lists(TALL)]}),
        json.dumps({"puzzle": TALL, "block": {"width": 2, "height": 3}}),
        lines("puzzle,subgrid_height,subgrid_width", f"{TALL},3,2"),
    ],
    ids=range(7),
)
def test_what_a_file_says_of_its_boxes_is_read(run, text):
    assert run(text=text) == (0, "GRESKA\n", "")
    assert "has 3x2 boxes" in run("--box", "2x3", "in").err


@pytest.mark.parametrize(
    "text",
    [
        lines(*(" ".join(chunks(row, 3)) + "\n" * (at == 2) for at, row in enumerate(TALL_ROWS))),
        json.dumps({"puzzle": TALL, "box": "3x2"}),
        json.dumps({"puzzle": TALL, "box_size": [3, 2]}),
        lines(*(f"|{' '.join(row)}|".replace(" ", "|", at) for at, row in enumerate(TALL_ROWS))),
    ],
    ids=range(4),
)  # fmt: skip
def test_or_else_the_boxes_must_be_given(run, text):
    assert "--box" in run(text=text).err
    assert run("--box", "3x2", "in") == (0, "GRESKA\n", "")


MAP = "111222333111222333114222333144555666444555666444555669777888996777888999777888999"
LABELS = sorted(set(MAP))


@pytest.mark.parametrize("labels", ["123456789", "012345678", "abcdefghi", "ABCDEFGHI"])
def test_a_region_map_is_neither_a_puzzle_nor_a_title(run, labels):
    regions = MAP.translate(str.maketrans("".join(LABELS), labels))
    for text in (
        lines(*chunks(regions, 9), "", *chunks(COCI_1, 9)),
        lines(f"{COCI_1} {regions}"),
        json.dumps({"puzzle": COCI_1, "shape": regions}),
    ):
        assert run(text=text).status == 2


def test_rows_of_one_digit_are_a_puzzle(run):
    rows = "".join(digit * 9 for digit in "123456789")
    text = lines(*framed()(rows_of(rows), (3, 3)), *framed()(rows_of(COCI_1), (3, 3)))
    assert run(text=text) == (0, "GRESKA\nOK\n", "")


def test_a_line_that_may_be_commented_out(run):
    assert run(text=lines(f'a: "{COCI_1}"', f'#b: "{COCI_2}"')) == (0, "OK\n", "")
    assert run(text=lines(f"a {COCI_1}", f"#b {COCI_2}"))[:2] == (2, "OK\nERROR\n")
    assert run(text=lines(f"#a {COCI_1}", f"#b {COCI_2}")) == (0, "OK\nGRESKA\n", "")


@pytest.mark.parametrize(
    "text",
    [
        f'export const BANK = [\n  {{\n    p: "{COCI_1}",\n  }},\n  {{p: "{COCI_2}"}},\n];\n',
        f"import 'a.dart';\n\nconst easy = <String>[\n  '{COCI_1}',\n  '{COCI_2}',\n];\n",
        f'BANK = {{\n    "easy": (\n        "{COCI_1}",\n        "{COCI_2}",\n    ),\n}}\n',
        f"module.exports = [\n  ['{COCI_1}', 1],\n  ['{COCI_2}', 2],\n];\n",
    ],
    ids=["ts", "dart", "py", "js"],
)
def test_source_code(run, text):
    assert run(text=text) == (0, "OK\nGRESKA\n", "")


def test_the_callers_layout_is_added_to_a_puzzles_own(run):
    record = {"puzzle": "1.........1.....", "regions": "1112122233343444"}
    rule = lambda a, b: a != b, ["r1c1", "r3c3"]
    house = ["r1c1", "r3c3", "r2c4", "r4c2"]
    own = check(record).puzzle
    assert check(own).verdict == "OK"
    for layout in Layout(4, diagonal=True), Layout(4, rules=[rule]), Layout(4, extra=[house]):
        for puzzle in record, own:
            report = check(puzzle, layout=layout)
            assert (report.verdict, report.puzzle.layout.box) == ("GRESKA", None)
    assert run("--diagonal", text=json.dumps(record)).out == "GRESKA\n"
    assert check(check(record | {"diagonal": True}).puzzle, layout=Layout(4)).verdict == "GRESKA"
