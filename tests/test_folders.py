"""Folders, archives, and the summary of many files."""

import bz2
import gzip
import json
import lzma
import os
from pathlib import Path

import pytest
from makers import COCI_1, COCI_2

from csp_sudoku import PuzzleError, read

PACKERS = {"gz": gzip, "bz2": bz2, "xz": lzma}


def save(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())


def test_a_folder_stands_for_its_puzzle_files_in_order(run):
    save({"d/b.TXT": COCI_1, "d/a/z.json.gz": gzip.compress(json.dumps([COCI_2]).encode())})
    save({"d/a.sdk": COCI_1, "d/.c.txt": "?", "d/.git/e.txt": "?", "d/README.md": "?"})
    names = [os.path.join("d", *parts) for parts in (["a", "z.json.gz"], ["a.sdk"], ["b.TXT"])]
    assert run("d") == (0, "{}: GRESKA\n{}: OK\n{}: OK\n".format(*names), "")
    assert [puzzle.source for puzzle in read("d")] == names
    assert "passed over in d: 1 file of another kind" in run("--summary", "d").out
    summary = json.loads(run("--summary", "--json", "d").out.splitlines()[-1])["summary"]
    assert summary["other_files"] == {"d": 1}


def test_a_folder_with_no_puzzle_file_is_an_error(run):
    save({"d/README.md": COCI_1})
    status, out, err = run("--strict", "d", text=COCI_1)
    assert (status, out, err.startswith("d: this folder has no file")) == (2, "in: OK\n", True)


def test_reading_a_folder_goes_on_after_a_bad_file(run):
    save({"d/a.txt": "Only words", "d/b.txt": COCI_1})
    puzzles = read("d")
    with pytest.raises(PuzzleError, match=r"a\.txt"):
        next(puzzles)
    assert list(map(str, puzzles)) == [COCI_1]


@pytest.mark.parametrize("extension", PACKERS)
def test_an_archive_is_unpacked_and_its_damage_is_its_own(run, extension):
    packed = PACKERS[extension].compress(f"{COCI_1}\n{COCI_2}\n".encode())
    save({f"a.{extension}": packed, f"cut.{extension}": packed[:-9], f"no.{extension}": COCI_1})
    save({f"long.{extension}": PACKERS[extension].compress(b"1" * 2**21)})
    assert run(f"a.{extension}") == (0, "OK\nGRESKA\n", "")
    for name, cause in [("cut", "be unpacked"), ("no", "be unpacked"), ("long", "limit of 1 MiB")]:
        status, out, err = run(f"{name}.{extension}", text=COCI_1)
        assert (status, out.endswith("in: OK\n")) == (2, True)
        assert err.startswith(f"{name}.{extension}:") and cause in err


def test_the_summary_has_a_line_for_each_way_of_reading(run):
    save({f"d/{number}.txt": f"{COCI_1}\n# {COCI_1}" for number in range(300)})
    save({"d/bad.json": json.dumps({"puzzle": COCI_2})})
    bad = os.path.join("d", "bad.json")
    assert run("--summary", "d").out.splitlines() == [
        f"{bad}:1: GRESKA",
        "301 puzzles, 1 flawed",
        "  verdict: 300 OK, 1 GRESKA",
        "  300 files were read as one puzzle per line; 9x9 with 3x3 boxes",
        f"  {bad} was read as JSON Lines; 9x9 with 3x3 boxes",
        "  passed over in 300 files: commented-out puzzle (300)",
    ]
