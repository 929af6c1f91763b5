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
    assert "not read in d: .md (1)" in run("--summary", "d").out
    summary = json.loads(run("--summary", "--json", "d").out.splitlines()[-1])["summary"]
    assert (summary["other_files"], summary["not_read"]) == ({"d": 1}, [str(Path("d/README.md"))])


APP = {
    "app/package-lock.json": '{"a": 1}',
    "app/node_modules/x/y.json": "[]",
    "app/LICENSE.txt": "",
}
APP |= {"app/data/easy.txt": COCI_1, "app/data/old/hard.txt": COCI_2, "app/src/main.ts": ""}


def test_what_tools_leave_in_a_project_is_not_read(run):
    save(APP)
    result = run("--summary", "app")
    assert (result.status, result.err) == (0, "")
    assert "not read in app: .txt (1), folders (1), .json (1), .ts (1)" in result.out
    assert "no puzzle" in run("app/package-lock.json").err  # a file that is named is read


@pytest.mark.parametrize(
    "glob",
    ["old", "old/", "hard.*", "data/old", "./app/data/old/*.txt", "**/old", "**/data/old/**"],
)
def test_exclude(run, glob):
    save(APP)
    assert run("--strict", "--exclude", "other", "--exclude", glob, "app").status == 0
    assert list(map(str, read("app", exclude=[glob]))) == [COCI_1]
    assert run("--exclude", glob, "app/data/old/hard.txt").out == "GRESKA\n"


@pytest.mark.parametrize(
    "text", ["Only words", '{"a": 1}\n' * 50, "<a>", "[1, 2, 3, 4, 5]\n\n" * 9]
)
def test_a_file_that_gives_no_puzzle_gets_one_error(run, text):
    save({"d/a.txt": text, "d/b.txt": f"{COCI_1[:70]}\n{COCI_1}"})
    status, out, err = run("d")
    first, second = err.splitlines()
    assert (status, out.endswith("b.txt: OK\n")) == (2, True)
    assert "a.txt" in first and "--exclude" in first
    assert "b.txt" in second and "--exclude" not in second


def test_a_folder_that_cannot_be_read_hides_no_other(run, monkeypatch):
    def listdir(path, listdir=os.listdir):
        if path.endswith("b"):
            raise PermissionError(13, "Permission denied")
        return listdir(path)

    save({"d/a/x.txt": COCI_1, "d/b/x.txt": COCI_1, "d/c/x.txt": COCI_2})
    monkeypatch.setattr(os, "listdir", listdir)
    status, out, err = run("d")
    assert (status, out.split()[1::2]) == (2, ["OK", "GRESKA"])
    assert err == f"{Path('d/b')}: cannot be read: Permission denied\n"


@pytest.mark.parametrize("extension", PACKERS)
def test_nothing_after_a_first_stream_is_lost(run, extension):
    first, second = (PACKERS[extension].compress(f"{x}\n".encode()) for x in (COCI_1, COCI_2))
    name, spoilt = f"a.{extension}", second[:30] + b"\xff\xff" + second[32:]
    for rest in second, bytes(4) + second + bytes(8):
        save({name: first + rest})
        assert run(name) == (0, "OK\nGRESKA\n", "")
    for rest in spoilt, second[:-3], second[1:], COCI_2.encode():
        save({name: first + rest})
        assert "cannot be unpacked" in run(name).err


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
