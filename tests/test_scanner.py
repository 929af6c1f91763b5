"""The compiled shortcut through a bank must read exactly what the general reader does."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from csp_sudoku.readers import ReadOptions, read_bytes
from csp_sudoku.readers.text import TextReader
from makers import COCI_1, COCI_2, pattern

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


@pytest.mark.parametrize("delimiter", ",;\t :")
@settings(max_examples=100)
@given(st.lists(st.lists(fields, max_size=4), max_size=8), st.sampled_from([None, "3"]))
def test_the_scanner_changes_nothing(delimiter, rows, answer_field):
    rows = [["1", COCI_1, pattern(9)]] * 70 + rows
    data = "\n".join(delimiter.join(row) for row in rows).encode()
    options = ReadOptions(answer_field=answer_field)
    with_scanner = everything(data, options)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TextReader, "is_between_rows", False)
        assert with_scanner == everything(data, options)
