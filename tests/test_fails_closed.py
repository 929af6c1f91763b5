"""`--strict` never passes a file with a flawed puzzle in it."""

import json

import pytest
from makers import COCI_1, COCI_2
from planting import damaged_file, is_missed, passes


@pytest.mark.parametrize("first", range(0, 2000, 200))
def test_a_planted_puzzle_is_found_whatever_the_damage(first):
    assert [seed for seed in range(first, first + 200) if is_missed(seed)] == []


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
