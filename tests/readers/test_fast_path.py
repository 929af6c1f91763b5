"""The fast path must fire, and must read exactly what the readers do."""

from random import Random

import pytest
from formats import BANKS, GRIDS, chunks, names_for, write, write_grids
from fuzzing import as_one_value, differences, without_fast_path
from hypothesis import given, settings
from hypothesis import strategies as st
from listing import everything
from makers import COCI_1, COCI_2, bank, changed, pattern

from csp_sudoku import check
from csp_sudoku.readers.batches import collect
from csp_sudoku.readers.common.skipped_text import Guard
from csp_sudoku.readers.fast_path.scanner import ANSWER, CELL, GRID, Scanner
from csp_sudoku.readers.text import reader

FIELDS = [COCI_1, COCI_2, pattern(9), COCI_1[:80], COCI_1 + "1", "7", "é", "", "#", '"', " ", "a b"]
FIELDS += ["Solution", "..", "\0", "4.30E+78", "1…2345678"]
fields = st.sampled_from(FIELDS + [f'"{field}"' for field in FIELDS])
NO_ONE_SHAPE = ("empty fields", "labelled", "spaces", "tight", "markdown", "python", "numpy repr")
OF_ONE_SHAPE = [form for form in GRIDS if not form.startswith(NO_ONE_SHAPE)]
TEXT_BANKS = [form for form in BANKS if not form.startswith(("json", "open"))]


def assert_shortcuts_change_nothing(data, **options):
    with without_fast_path():
        expected = everything([data], **options)
    assert everything([data], **options) == expected


def calls_of(monkeypatch, module, name):
    calls, function = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *given: calls.append(1) or function(*given))
    return calls


@pytest.mark.parametrize("delimiter", ",;\t :")
@settings(max_examples=60)
@given(
    st.lists(st.lists(fields, max_size=4), max_size=8), st.sampled_from([None, "3"]), st.booleans()
)
def test_the_scanner_changes_nothing(delimiter, rows, answer_field, has_solutions):
    rows = [["1", COCI_1, pattern(9) if has_solutions else "2"]] * 40 + rows
    data = "\n".join(delimiter.join(row) for row in rows).encode()
    assert_shortcuts_change_nothing(data, answer_field=answer_field)


@pytest.mark.parametrize("first", range(0, 400, 100))
def test_damage_is_judged_alike(first):
    assert [seed for seed in range(first, first + 100) if differences(seed)] == []


@pytest.mark.parametrize("form", [*OF_ONE_SHAPE, "labelled spaced", *TEXT_BANKS])
@pytest.mark.parametrize("has_titles", [False, True])
def test_the_scanner_takes_most_of_a_bank(monkeypatch, form, has_titles):
    random = Random(1)
    text = write(form, *bank(9, random, 300), has_titles and names_for(300, random))
    records_read = calls_of(monkeypatch, collect, "puzzle_of")
    assert len(everything(chunks(text.encode(), len(text) // 3))) == 300
    assert 0 < len(records_read) < 100


@pytest.mark.parametrize("size", [4, 6, 9])
def test_the_shape_of_a_lone_grid_is_read_once(monkeypatch, size):
    grids, _ = bank(size, Random(1), 40)
    runs_read = calls_of(monkeypatch, reader, "grids_in")
    assert [str(check(write_grids("unicode", [grid])).puzzle) for grid in grids] == grids
    assert len(runs_read) < 15


def test_no_result_depends_on_an_earlier_file(run, tmp_path):
    random = Random(1)
    names = [f"{index}.txt" for index in range(len(GRIDS) * 3)]
    for name, form in zip(names, sorted([*GRIDS] * 3), strict=True):
        text = write_grids(form, bank(9, random, 1)[0])
        noise = random.choice(["", "1", "Q", "\n", "."])
        (tmp_path / name).write_text(changed(text, random.randrange(len(text)), noise), "utf-8")
    backwards = [run("--json", name).out for name in reversed(names)]
    assert run("--json", *names).out == "".join(reversed(backwards))


def test_a_small_grid_is_not_taken_for_numerals():
    many = write_grids("bare zeros", [COCI_1] * 20)
    data = f"{many}\n1104\n2010\n3100\n4020\n\n{many}".encode()
    assert_shortcuts_change_nothing(data)
    assert str(everything([data])[20][0]) == "11.42.1.31..4.2."


def test_a_damaged_grid_has_no_echo():
    grid = "+--+--+\n|24|13|\n013|24|\n+--+--+\n|32|41|\n|41|32|\n+--+--+\n"
    assert_shortcuts_change_nothing((write_grids("contest", [pattern(4)]) + grid * 20).encode())


def test_a_row_that_spans_lines_may_start_like_a_comment():
    rows = [f'{name},{COCI_1},"one\ntwo"\n' for name in [*range(9), "# 9", 10]]
    data = "".join(["id,puzzle,note\n", *rows]).encode()
    assert_shortcuts_change_nothing(data)
    assert [str(puzzle) for puzzle, _ in everything([data])] == [COCI_1] * 11


def test_a_title_leaves_no_trace_that_an_echo_would_lack():
    titles = [f"Daily {number}" for number in range(9)] + ["Daily 2024", "Daily 10"]
    grids = [title + "\n" + write_grids("bare zeros", [COCI_1]) for title in titles]
    unreadable = "".join(f"word {COCI_1[start : start + 9]}\n" for start in range(0, 81, 9))
    text = "".join(grids[:9]) + "Daily 2024\n" + unreadable + "".join(grids[9:])
    assert_shortcuts_change_nothing(text.replace("\n\n", "\n").encode())


@pytest.mark.parametrize(
    "text",
    [
        write_grids("bare", [COCI_1]).strip() + "\nno.-3,3..9.4...",
        "```\n. 4 3 2\n2 3 4 1\n4 2 1 3\n3 1 2 4\n``.\n",
        "4...\n....\n....\n....\nno.-11,..4.\n",
        "====\n_4__,\n2_3_\n4___\n134_\n",
        "* * * 4\n* * * *\n* * *'*\n* * * *\n",
    ],
)
def test_a_lone_grid_with_a_slip_reads_alike(text):
    puzzle = "." * (81 if len(text) > 81 else 16)
    with without_fast_path():
        expected = as_one_value(text, puzzle)
    assert as_one_value(text, puzzle) == expected


@pytest.mark.parametrize(
    "codes", [[CELL, 10], [GRID], [GRID, GRID, 10], [GRID, ANSWER, ANSWER, 10]]
)
def test_a_template_that_would_overrun_the_buffers_is_refused(codes):
    scanner = Scanner(Guard(9, None))
    scanner.expect(bytes([GRID, ANSWER, 10]), bytes(2), [0], b"")
    with pytest.raises(ValueError, match="whole lines and whole grids"):
        scanner.expect(bytes(codes), bytes(2), [0], b"")
