"""The shortcuts must fire, and must read exactly what the general readers do."""

from random import Random

import pytest
from forms import BANKS, GRIDS, chunks, names_for, write, write_grids
from hypothesis import given, settings
from hypothesis import strategies as st
from listing import everything
from makers import COCI_1, COCI_2, bank, changed, pattern

from csp_sudoku import check
from csp_sudoku.readers.table import TableReader
from csp_sudoku.readers.template import Templates
from csp_sudoku.readers.text import TextReader
from csp_sudoku.readers.values import TEMPLATES

FIELDS = [COCI_1, COCI_2, pattern(9), COCI_1[:80], COCI_1 + "1", "7", "é", "", "#", '"', " ", "a b"]
FIELDS += ["Solution", "..", "\0"]
fields = st.sampled_from(FIELDS + [f'"{field}"' for field in FIELDS])
ONE_LINE_EACH = [form for form in BANKS if not form.startswith(("json", "open", "long", "grids"))]


def assert_shortcuts_change_nothing(data, **options):
    with_shortcuts = everything([data], **options)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("csp_sudoku.readers.shortcuts._scan", lambda *_: 0)
        assert with_shortcuts == everything([data], **options)


@pytest.fixture
def lines_taken(monkeypatch):
    """The numbers of the lines that go to a general reader."""
    numbers = []
    for reader in (TextReader, TableReader):

        def take(self, number, line, take=reader.take):
            numbers.append(number)
            take(self, number, line)

        monkeypatch.setattr(reader, "take", take)
    return numbers


@pytest.mark.parametrize("delimiter", ",;\t :")
@settings(max_examples=100)
@given(
    st.lists(st.lists(fields, max_size=4), max_size=8), st.sampled_from([None, "3"]), st.booleans()
)
def test_the_scanner_changes_nothing(delimiter, rows, answer_field, has_solutions):
    rows = [["1", COCI_1, pattern(9) if has_solutions else "2"]] * 40 + rows
    data = "\n".join(delimiter.join(row) for row in rows).encode()
    assert_shortcuts_change_nothing(data, answer_field=answer_field)


@pytest.mark.parametrize("form", [*GRIDS, *ONE_LINE_EACH])
@settings(max_examples=8)
@given(st.sampled_from([4, 6, 9, 12]), st.integers(0, 2**32), st.booleans())
def test_damage_is_judged_alike(form, size, seed, has_titles):
    random = Random(seed)
    text = write(form, *bank(size, random, 16), has_titles and names_for(16, random))
    for _ in range(3):
        noise = random.choice(["Q", "1", "\n", "", " ", "\n\n", "#"])
        text = changed(text, random.randrange(len(text) // 3, len(text)), noise)
    assert_shortcuts_change_nothing(text.encode())


@pytest.mark.parametrize("form", [*GRIDS, *ONE_LINE_EACH])
@pytest.mark.parametrize("has_titles", [False, True])
def test_the_shortcuts_take_nearly_all_of_a_bank(lines_taken, form, has_titles):
    random = Random(1)
    text = write(form, *bank(9, random, 300), has_titles and names_for(300, random))
    assert len(everything(chunks(text.encode(), len(text) // 5))) == 300
    assert len(lines_taken) < text.count("\n") / 8


@pytest.mark.parametrize("form", GRIDS)
def test_many_short_files_are_read_as_each_is_alone(run, tmp_path, lines_taken, form):
    random = Random(1)
    names = [f"{index}.txt" for index in range(60)]
    for name, grid, title in zip(names, bank(9, random, 60)[0], names_for(60, random), strict=True):
        (tmp_path / name).write_text(write_grids(form, [grid], titles=[title]), "utf-8")
    (tmp_path / names[50]).write_text("Nothing")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Templates, "read", lambda *_: None)
        alone = [run("--json", name) for name in names]
    lines_alone = len(lines_taken)
    TEMPLATES.known.clear()
    assert run("--json", *names) == (2, "".join(each.out for each in alone), alone[50].err)
    assert len(lines_taken) < 1.5 * lines_alone


@pytest.mark.parametrize("size", [4, 6, 9, 16])
def test_a_grid_drawn_like_the_last_is_not_read_line_by_line(lines_taken, size):
    grids, _ = bank(size, Random(1), 40)
    texts = [write_grids("unicode", [grid]) for grid in grids]
    assert [str(check(text).puzzle) for text in texts[:20]] == grids[:20]
    lines_taken.clear()
    assert [str(check(text).puzzle) for text in texts[20:]] == grids[20:]
    assert lines_taken == []


def test_what_was_read_before_does_not_settle_a_size(run):
    for grid in bank(16, Random(1), 20)[0]:
        check(write_grids("bare", [grid]))
    assert run(text="\n".join(bank(4, Random(1), 16)[0])).out == "OK\n" * 16


def test_a_small_grid_is_not_taken_for_numerals():
    many = write_grids("bare zeros", [COCI_1] * 20)
    data = f"{many}\n1104\n2010\n3100\n4020\n\n{many}".encode()
    assert_shortcuts_change_nothing(data)
    assert "could be the rows of a grid" in everything([data])[20]


def test_a_damaged_grid_is_no_template():
    grid = "+--+--+\n|24|13|\n013|24|\n+--+--+\n|32|41|\n|41|32|\n+--+--+\n"
    assert_shortcuts_change_nothing((write_grids("contest", [pattern(4)]) + grid * 20).encode())
