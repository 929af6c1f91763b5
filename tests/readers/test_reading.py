"""Particular forms and particular damage, through the command."""

import csv
import gzip
import json
import re
import warnings
from math import isqrt
from random import Random
from uuid import UUID

import pandas as pd
import pytest
from formats import as_lists, chunks, framed, labelled, rows_of, write_grids
from makers import COCI_1, COCI_2, bank, changed, pattern
from spellings import FRAME, HEX, HEX_FROM_ZERO, ROWS, SAME_PUZZLE, SOLVED, ZEROS, commas, lines


def puzzles(run, text, *options):
    result = run("--json", *options, text=text)
    assert (result.status, result.err) == (0, "")
    return [json.loads(line)["puzzle"] for line in result.out.splitlines()]


@pytest.mark.parametrize("form", SAME_PUZZLE)
def test_the_same_puzzle(run, form):
    assert puzzles(run, SAME_PUZZLE[form]) == [COCI_1]


def test_frames_and_lines_mix(run):
    assert puzzles(run, lines(COCI_2, FRAME, COCI_2)) == [COCI_2, COCI_1, COCI_2]


def test_empty_rows_are_rows_unless_they_part_whole_grids(run):
    hollow = "." * 9 + COCI_1[9:]
    assert puzzles(run, lines(*commas(chunks(hollow, 9)))) == [hollow]
    assert puzzles(run, lines(*commas(chunks(hollow, 9))).replace(",", "\t")) == [hollow]
    assert puzzles(run, lines(*["," * 11] * 12)) == ["." * 144]
    assert puzzles(run, lines(*[*commas(ROWS), ",,,,,,,,"] * 10)) == [COCI_1] * 10


def test_a_label_or_a_section_hides_no_puzzle(run):
    assert puzzles(run, lines(COCI_2, "# solved by hand", pattern(9))) == [COCI_2, pattern(9)]
    text = lines("[Puzzle]", COCI_1, "[State]", SOLVED, "[Puzzle 2]", COCI_2, "[Hard]", COCI_1)
    assert puzzles(run, text) == [COCI_1, COCI_2, COCI_1]


def test_several_banks_in_one_document(run):
    assert puzzles(run, json.dumps({"puzzle": COCI_1, "archive": [COCI_2]})) == [COCI_1, COCI_2]
    objects = [json.dumps({"grid": grid}, indent=1) for grid in (COCI_1, COCI_2)]
    assert puzzles(run, lines(*objects)) == [COCI_1, COCI_2]


def test_answers_stored_in_parallel(run):
    full = pattern(9)
    text = json.dumps({"puzzles": ["1" + "." * 80, "2" + "." * 80], "solutions": [full, full]})
    assert run("--answer-field", "solutions", text=text).out == "OK correct\nOK altered\n"


def test_a_first_row_that_counts_up_is_not_a_header(run):
    grid = pattern(9)
    assert puzzles(run, lines(*commas(chunks(grid * 2, 9)))) == [grid] * 2


def test_sixteen_rows_of_sixteen_are_one_grid(run):
    for sparse in ("1.1" + "." * 252 + "A", "1" + "." * 254 + "G", "." * 256):
        assert puzzles(run, lines(*chunks(sparse, 16))) == [sparse]
        assert puzzles(run, "\n".join(chunks(sparse, 16))) == [sparse]
    low = "1.1" + "." * 253
    assert "--box" in run(text=lines(*chunks(low, 16))).err
    assert puzzles(run, lines(*chunks(low, 16)), "--box", "4x4") == [low]
    assert puzzles(run, "." * 16) == ["." * 16]


@pytest.mark.parametrize("spell", [as_lists, lambda grid: chunks(grid, 16)])
def test_a_row_with_only_low_digits_is_no_4x4(run, spell):
    grid = re.sub("[^1-4]", ".", HEX[:16]) + HEX[16:]
    assert puzzles(run, json.dumps([{"grid": spell(grid)}] * 2)) == [grid] * 2
    short = run(text=json.dumps({"grid": spell(grid)[:15]}))
    assert (short.status, short.out) == (2, "ERROR\n")


def test_symbols_of_16x16(run):
    letters = HEX.translate(str.maketrans("123456789ABCDEFG", "ABCDEFGHIJKLMNOP"))
    for grid in (HEX, HEX_FROM_ZERO, changed(HEX_FROM_ZERO, 5, "."), changed(letters, 5, ".")):
        assert puzzles(run, grid.lower()) == [grid]
    assert puzzles(run, changed(HEX, 5, "0")) == [changed(HEX, 5, ".")]


def test_ambiguous_zeros_need_symbols(run):
    grid = changed(HEX.replace("G", "0"), 1, "0")
    assert "--symbols" in run(text=grid).err
    assert run("--symbols", "123456789abcdefg", text=grid).out == "OK\n"
    assert run("--symbols", "0123456789ABCDEF", text=grid).out == "GRESKA\n"


def test_a_frame_settles_the_boxes(run):
    grid = changed(changed("." * 36, 0, "1"), 13, "1")  # one box if boxes are 3 tall
    tall = lines(*framed(" ")(rows_of(grid), (3, 2)))
    assert run(text=tall).out == run("--box", "3x2", text=grid).out == "GRESKA\n"
    assert run(text=grid).out == "OK\n"
    assert "has 3x2 boxes" in run("--box", "2x3", text=tall).err


def test_fields_by_name_and_position(run):
    table = lines("a,b", f"{COCI_1},{COCI_2}")
    document = json.dumps([{"a": COCI_1, "b": COCI_2}])
    assert "--puzzle-field" in run(text=table).err
    for text in (table, document):
        assert puzzles(run, text, "--puzzle-field", "B") == [COCI_2]
        assert puzzles(run, text, "--puzzle-field", "1") == [COCI_1]
        for option in ("--puzzle-field", "--answer-field"):
            result = run(option, "c", text=text)
            assert (result.status, result.out) == (2, "")
            assert "'c'" in result.err


DAMAGE = [
    (json.dumps([COCI_1] * 3)[:-30], "not valid JSON"),
    (json.dumps([COCI_1] * 3, indent=1)[:-2], "not valid JSON"),
    (f'{{"a": "{COCI_1}", "a": "{COCI_2}"}}', "the key 'a' twice"),
    (COCI_1.replace(".", "~") + " (hard)", "could be a puzzle, or part of one"),
    (lines(*ROWS).replace(".", "~"), "in:1:3: r1c3: '~' is neither"),
    ("".join(cell.replace(".", "123456789").ljust(9, ".") for cell in COCI_1), "are pencil marks"),
    (FRAME.replace(".", "·").encode("latin-1"), "in:2:4: r1c3: this is not UTF-8"),
    (FRAME.encode("utf-16-le"), "in:1:1: this is not UTF-8"),
    (b"\x93NUMPY\x01\x00v\x00{'descr': '|u1'}\n" + bytes(81), "this is a NumPy file"),
    (b"PAR1\x15\x04" + COCI_1.encode(), "this is a Parquet file"),
    (lines(*ROWS, *ROWS[1:], *ROWS), "these 26 rows are no whole number of 9x9 grids"),
    (
        lines("1,2,3,4,5,6,7,8,9", *commas(chunks(ZEROS, 9)[1:])),
        "may be a header above only 8 rows, or givens",
    ),
    (f"<opensudoku><game data='{ZEROS[:40]}", "this XML is cut short"),
    ('<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "this XML is not valid"),
    (lines("prompt,answer", f"{COCI_1.replace('.', '~')},{SOLVED}"), "in:2:"),
    ("|---" * 50 + "|no", "in:1:1: "),  # a careless expression takes for ever on this
    (FRAME.replace("|.39|", "|.3|"), "in:3:1: this row has 8 cells"),
    (FRAME.replace("|.39|58.|", "|.3|958.|"), "in:3:1: the cells of this row are unevenly"),
    (FRAME.replace("|24.|", "|24O|"), "in:6:4: r4c3: 'O' is neither"),
    (FRAME[:98], "in:1:1: this grid has 5 rows"),
    (lines(*ROWS, ROWS[0]), "in:1:1: this grid has 10 rows"),
    (COCI_1[:80], "in:1:1: this puzzle has 80 cells"),
    ("123" + "." * 12 + "5", "in:1:16: r4c4: '5' is too large for 4x4"),
    (lines(*commas(chunks(ZEROS, 9))).replace("5", "10", 1), "in:1:1: r1c1: '10' is too large"),
    (lines(*map(" ".join, ROWS)).replace(".", "147"), "pencil marks"),
    (json.dumps([[[1, 4, 7], *row[1:]] for row in as_lists(COCI_1)]), "pencil marks"),
    (lines("quizzes,solutions", "4.30E+78,8.64E+80"), "in:2:1: a spreadsheet has turned"),
    (lines("quizzes,solutions", f"{ZEROS[8:] + '1' * 6},{SOLVED}"), "leading zeros"),
    (lines("version https://git-lfs.github.com/spec/v1", "oid sha256:0"), "git lfs pull"),
    (gzip.compress(FRAME.encode()), "named .gz, .bz2 or .xz"),
    (lines(*["1" + " ." * 24] * 25), "in:1:1: a 25x25 grid is past the limits"),
    ("1" + "." * 624, "a 25x25 grid is past the limits"),
    ("1" + "." * 48, "give its regions"),
    ("1" * (2**20 + 1), "in:1: this line is longer than the limit of 1 MiB"),
    ("[" * 33 + "]" * 33, "nested deeper than the limit of 32"),
    ('{"a":' * 100_000, "nested deeper than the limit of 32"),
    ('{"puzzles": [\n"' + COCI_1 + '",,]}', "in:2:85: this is not valid JSON"),
    (json.dumps({"puzzle": COCI_1[:70], "solution": SOLVED}), "has 70 cells"),
    (
        str([*as_lists(COCI_1)[:7], [0] * 8, [0] * 10]).replace("0", "None"),
        "a cell may have slipped",
    ),
    (lines(*["," * 8, *commas(ROWS[1:]), "," * 8]), "an empty row may be spare at either end"),
    ("<a>" + "words\n" * 500_000, "this XML element is longer than the limit of 1 MiB"),
    (lines(*labelled(",")(rows_of(COCI_1), (3, 3))).replace("1", "NaN", 1), "10 rows"),
    ("", "in:1:1: no puzzle found"),
    ("Just a title\n", "in:1:1: no puzzle found"),
]


@pytest.mark.parametrize("text, message", DAMAGE, ids=[message for _, message in DAMAGE])
def test_damage_is_named_and_gets_no_verdict(run, text, message):
    result = run(text=text)
    assert result.status == 2
    assert result.out in ("", "ERROR\n")
    assert message in result.err
    assert result.err.count("\n") == 1


@pytest.mark.parametrize(
    "text",
    [
        lines(COCI_1, COCI_1[:20], COCI_2),
        lines(COCI_1, f"{COCI_1} {COCI_1}", COCI_2),
        lines(COCI_1, "1.." * 12, COCI_2),
        lines("p,solution", f"{COCI_1},{SOLVED}", f",{SOLVED}", f"{COCI_2},{SOLVED}"),
        lines("id,p", f"1,{COCI_1}", "2,N/A", f"3,{COCI_2}"),
        lines("id,p", f"1,{COCI_1}", f'"2,{COCI_1}', f"3,{COCI_2}"),
        json.dumps([COCI_1, None, COCI_2]),
        json.dumps({"title": "x", "no1": COCI_1, "no2": "TODO", "no3": COCI_2}),
        json.dumps({"big": COCI_1, "small": pattern(4), "last": COCI_2}),
        lines(COCI_1, COCI_1.replace(".", "o"), COCI_2),
        lines(COCI_1, "5200000810", COCI_2),
        lines(f"a1 {COCI_1}", "a2 52.", f"a3 {COCI_2}"),
        json.dumps([{"p": COCI_1, "tags": []}, {"tags": []}, {"p": COCI_2, "tags": []}]),
        lines(*ROWS, "", "1104", "2010", "3100", "Next", *chunks(COCI_2, 9)),
        json.dumps([{"p": COCI_1}, {"id": 2}, {"p": COCI_2}]),
        json.dumps([{"p": COCI_1}, {"solution": SOLVED}, {"p": COCI_2}]),
        lines(json.dumps({"p": COCI_1}), '{"p": ', json.dumps({"p": COCI_2})),
    ],
)
def test_a_bad_record_keeps_its_place(run, text):
    result = run(text=text)
    assert (result.status, result.out) == (2, "OK\nERROR\nGRESKA\n")


def test_a_value_that_shows_its_size_may_have_its_own(run):
    small = changed(pattern(4), 0, ".")
    for text in (
        json.dumps([{"grid": as_lists(grid)} for grid in (COCI_1, small, COCI_2)]),
        json.dumps([lines(*chunks(grid, isqrt(len(grid)))) for grid in (COCI_1, small, COCI_2)]),
        write_grids("contest", [COCI_1, small, COCI_2]),
        write_grids("spaced", [COCI_1, small, COCI_2], titles=["3", "2", "3"]),
    ):
        assert puzzles(run, text) == [COCI_1, small, COCI_2]


def test_each_record_may_have_its_regions(run):
    regions = "1112122233343444"
    both = [(regions, "..1.1..........."), ("1122112233443344", "..1.1...........")]
    table = lines("puzzle,areas", *(f"{grid},{areas}" for areas, grid in both))
    nested = json.dumps([{"grid": grid, "meta": {"map": areas}} for areas, grid in both])
    assert run(text=table).out == "GRESKA\nOK\n"
    assert run("--regions-field", "meta.map", text=nested).out == "GRESKA\nOK\n"
    shared = json.dumps({"regions": regions, "puzzles": [grid for _, grid in both]})
    assert run(text=shared).out == "GRESKA\nGRESKA\n"
    five = {"grid": "1...." + "." * 20, "regions": [[row] * 5 for row in range(5)]}
    assert run(text=json.dumps([five, five | {"regions": "1" * 25}]))[:2] == (2, "OK\nERROR\n")


@pytest.mark.parametrize("orient", ["columns", "records", "index", "values", "split", "table"])
@pytest.mark.parametrize("count", [3, 81])
def test_what_pandas_writes_as_json(run, orient, count):
    grids, solutions = bank(9, Random(count), count)
    frame = pd.DataFrame({"id": range(count), "puzzle": grids, "solution": solutions, "rating": 3})
    assert puzzles(run, frame.to_json(orient=orient), "--strict") == grids


@pytest.mark.parametrize("size", [4, 6, 9])
def test_as_many_flat_puzzles_as_each_has_cells(run, size):
    grids, _ = bank(size, Random(size), size * size)
    flat = [[cell for row in as_lists(grid) for cell in row] for grid in grids]
    assert puzzles(run, json.dumps(flat)) == grids


@pytest.mark.parametrize("size", [4, 6, 9])
def test_ordinary_ids_raise_no_alarm(run, size):
    random = Random(size)
    grids, _ = bank(size, random, 2000)
    rows = [
        f"{UUID(int=random.getrandbits(128))},{random.getrandbits(128):032X},{grid},{random.random()}"
        for grid in grids
    ]
    assert puzzles(run, lines("id,hash,puzzle,score", *rows)) == grids


def test_an_empty_first_column_of_dashes_is_no_list(run):
    grid = "".join(f".{row[1:]}" for row in ROWS)
    assert puzzles(run, lines(*map(" ".join, chunks(grid.replace(".", "-"), 9)))) == [grid]


def test_a_field_may_name_a_collection(run):
    text = json.dumps({"train": [{"grid": COCI_2}], "test": [{"grid": COCI_1}]})
    assert puzzles(run, text, "--puzzle-field", "test") == [COCI_1]


def test_a_puzzle_past_the_usual_width_gives_no_traceback(run):
    text = lines(f"a,{SOLVED}", f"b,{SOLVED}", f'c,{SOLVED},{COCI_1.replace(".", "·")},"d\ne,f"')
    assert run("--answer-field", 2, text=text).out == "ERROR\nERROR\nOK correct\n"


def test_a_cell_that_is_no_text_is_named_beside_another_grid(run):
    result = run(text=json.dumps({"puzzle": ["\ud800", *COCI_1[1:]], "state": COCI_1}))
    assert (result.status, "r1c1: '\\ud800' is neither" in result.err) == (2, True)


def test_dotted_paths(run):
    text = json.dumps({"reply": SOLVED, "meta": {"a": COCI_1, "b": COCI_2}})
    result = run("--puzzle-field", "meta.a", "--answer-field", "reply", text=text)
    assert result == (0, "OK correct\n", "")


def test_a_long_quoted_field_changes_no_state_of_the_process(run):
    before = csv.field_size_limit(), warnings.filters[:]
    note = "a line of reasoning\n" * 20_000
    assert run(text=f'note,puzzle\n"{note}",{COCI_1}\n"{note}",{COCI_2}\n').out == "OK\nGRESKA\n"
    assert puzzles(run, str({"puzzle": COCI_1, "note": "it's\t\xa0"})) == [COCI_1]
    assert (csv.field_size_limit(), warnings.filters) == before


def test_the_summary_counts_what_is_passed_over(run):
    state = changed(COCI_1, 2, "4")
    text = lines("puzzle,saved", *[f"{COCI_1},{state}"] * 3, f"#{COCI_2},{COCI_1}")
    passed = "passed over in in: field 'saved' (3), commented-out puzzle (1)"
    assert passed in run("--summary", text=text).out


def test_a_large_json_document_is_refused(run, monkeypatch):
    monkeypatch.setattr("csp_sudoku.readers.structured.json_files.MAX_DOCUMENT", 1000)
    assert "256 MiB" in run(text=json.dumps([COCI_1] * 20, indent=1)).err


@pytest.mark.parametrize(
    "regions, message",
    [("1" * 80, "has 80 labels"), ("1" * 81, "has 81 cells, not 9"), ("map.txt", "no file")],
)
def test_a_bad_region_map(run, regions, message):
    result = run("--regions", regions, text=COCI_1)
    assert (result.status, result.out) == (2, "")
    assert message in result.err


def saved_game(bar="|"):
    cells = zip(COCI_1, SOLVED, strict=True)
    return "".join(f"{digit}|0{bar}{int(given == '.')}|" for given, digit in cells)


@pytest.mark.parametrize("bar", ["|", "||"])
def test_a_whole_opensudoku_export_on_one_line(run, bar):
    game = f'<game created="1709745599757" time="753680" data="version: 2&#10;{saved_game(bar)}"/>'
    text = f'<?xml version="1.0"?><opensudoku><folder created="1707993890888">{game * 2000}'
    assert len(text) > 2**20
    assert puzzles(run, text + "</folder></opensudoku>") == [COCI_1] * 2000


def test_an_output_that_is_just_a_full_grid_is_a_stored_solution(run):
    outputs = [SOLVED, lines(*chunks("1" * 81, 9)), f"It is {'1' * 81}", COCI_2]
    records = lines(*(json.dumps({"input": COCI_1, "output": output}) for output in outputs))
    assert run("--strict", text=records) == (1, "OK\nOK invalid\nOK\nOK\n", "")
    table = lines("input,output", f"{COCI_1},{SOLVED}", f"{COCI_1},{'1' * 81}")
    assert run("--strict", text=table) == (1, "OK\nOK invalid\n", "")


def test_a_puzzle_in_the_place_of_a_solution_is_not_lost(run):
    assert run(text=json.dumps({"first": COCI_1, "Solution": COCI_2}))[:2] == (2, "ERROR\n")


@pytest.mark.parametrize("blank", ". ")
@pytest.mark.parametrize(
    "between_boxes, thin, thick", [(" || ", "-", "="), (" | ", "-", "="), (" | ", "", "-")]
)
def test_double_bars_or_borders_show_the_boxes(run, blank, between_boxes, thin, thick):
    """Its boxes are three rows high, so the usual ones would have duplicates."""
    (puzzle,), _ = bank(6, Random(6), 1, blanks=0.2)
    text = ""
    for column in range(6):
        boxes = map(" | ".join, chunks(puzzle[column::6].replace(".", blank), 2))
        row = f"| {between_boxes.join(boxes)} |"
        border = re.sub(r"[^|]", thin if column % 3 else thick, row).replace("|", "+")
        text += lines(border, row) if thin or column % 3 == 0 else lines(row)
    assert run(text=text).out == "OK\n"
    assert "3x2 boxes" in run("--summary", "in").out


def test_exclamation_marks_part_boxes_with_letters(run):
    (puzzle,), _ = bank(12, Random(12), 1)
    assert puzzles(run, lines(*framed(bar="!", outer=False)(rows_of(puzzle), (3, 4)))) == [puzzle]


@pytest.mark.parametrize("top", ["1234.....", "123..4.5."])
def test_a_first_row_with_empty_blanks_is_no_header(run, top):
    grid = top.ljust(80, ".") + "6"
    assert puzzles(run, lines(*commas(chunks(grid, 9)))) == [grid]
