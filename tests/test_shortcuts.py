"""The shortcuts through banks and runs of grids must read exactly what the general reader does."""

from random import Random

import pytest
from forms import GRIDS, write_grids
from hypothesis import given, settings
from hypothesis import strategies as st
from makers import COCI_1, COCI_2, changed, pattern, random_puzzle

from csp_sudoku.readers import ReadOptions, read_bytes
from csp_sudoku.readers.text import TextReader

FIELDS = [COCI_1, COCI_2, pattern(9), COCI_1[:80], COCI_1 + "1", "7", "é", "", "#", '"', " ", "a b"]
fields = st.sampled_from(FIELDS + [f'"{field}"' for field in FIELDS])


def everything(data, options):
    return [
        (
            batch.puzzle(index),
            str(batch.errors.get(index)),
            batch.answers and batch.grid(batch.answers, index),
        )
        for batch in read_bytes([data], "in", options)
        for index in range(batch.length)
    ]


def assert_shortcuts_change_nothing(data, options):
    with_shortcuts = everything(data, options)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TextReader, "is_between_rows", False)
        assert with_shortcuts == everything(data, options)


@pytest.mark.parametrize("delimiter", ",;\t :")
@settings(max_examples=100)
@given(st.lists(st.lists(fields, max_size=4), max_size=8), st.sampled_from([None, "3"]))
def test_the_scanner_changes_nothing(delimiter, rows, answer_field):
    rows = [["1", COCI_1, pattern(9)]] * 70 + rows
    data = "\n".join(delimiter.join(row) for row in rows).encode()
    assert_shortcuts_change_nothing(data, ReadOptions(answer_field=answer_field))


@pytest.mark.parametrize("form", GRIDS)
@settings(max_examples=6)
@given(st.sampled_from([4, 6, 9]), st.integers(0, 2**32))
def test_the_template_changes_nothing(form, size, seed):
    random = Random(seed)
    text = write_grids(form, [random_puzzle(size, random, 0.3) for _ in range(40)])
    for _ in range(3):
        text = changed(text, random.randrange(len(text) // 3, len(text)), random.choice("Q1\n"))
    assert_shortcuts_change_nothing(text.encode(), ReadOptions())
