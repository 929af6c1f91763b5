"""The manual's examples run as shown, and what it says about the code holds."""

import doctest
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from makers import ROOT, SAMPLES

import csp_sudoku
from csp_sudoku.readers.sources.folders import EXCLUDED, EXTENSIONS
from csp_sudoku.readers.variants.rule_entries import KEYS

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PARTS = ROOT / "csp_sudoku", ROOT / "tests"


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def blocks(language):
    text = "".join(path.read_text("utf-8") for path in PAGES)
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def test_the_grid_in_the_readme():
    (shown,) = re.findall(r"\$ cat samples/coci-2.txt\n([^$]*)", "".join(blocks("console")))
    assert shown == (SAMPLES / "coci-2.txt").read_text()


@pytest.mark.parametrize(
    "example", [x for block in blocks("console") for x in block.split("$ csp-sudoku ")[1:]]
)
def test_commands(tmp_path, monkeypatch, example):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(SAMPLES, "samples")
    command, _, shown = example.partition("\n")
    expected, _, status = shown.partition("$ echo $?\n")
    arguments, _, piped = command.partition("< ")
    result = subprocess.run(
        [sys.executable, "-X", "utf8", "-m", "csp_sudoku", *shlex.split(arguments)],
        input=Path(piped).read_text("utf-8") if piped else "",
        capture_output=True,
        encoding="utf-8",
    )
    assert result.returncode == int(status or 0)
    pattern = "(?:.*\n)+".join(map(re.escape, expected.split("  ...\n")))
    assert re.fullmatch(pattern, result.stdout + result.stderr)
    for picture in Path().glob("*.svg"):
        assert picture.read_text("utf-8") == page(picture.name)


@pytest.mark.parametrize("text", blocks("sudoku"))
def test_input_formats(text):
    assert str(csp_sudoku.check(text).puzzle) == "1..4..1..1..4.2."


@pytest.mark.parametrize("name", ["python.md", "rules.md", "recipes.md"])
def test_python_examples(monkeypatch, name):
    monkeypatch.chdir(ROOT)
    failed, attempted = doctest.testfile(f"docs/{name}", module_relative=False, encoding="utf-8")
    assert attempted and not failed


@pytest.mark.parametrize(
    "sample", [path for path in SAMPLES.iterdir() if "regions" not in path.name]
)
def test_every_sample_reads(run, sample):
    assert run(sample).status == 0


def test_the_reply_in_the_manual():
    (reply,) = [text for text in blocks("text") if "First row" in text]
    assert csp_sudoku.grade("1..4..1..1..4.2.", reply) == "correct"


def test_the_manual_lists_the_files_of_a_folder():
    assert [x for x in (*EXTENSIONS, *EXCLUDED) if f"`{x}`" not in page("input.md")] == []


def test_the_manual_lists_the_keys_of_f_puzzles():
    assert [key for key in KEYS if f"`{key}`" not in page("rules.md")] == []


def test_every_option_and_public_name_is_in_the_manual(run):
    options = set(re.findall(r"--[a-z-]+", run("--help").out)) - {"--help"}
    assert options == set(re.findall(r"--[a-z][a-z-]+", page("command.md")))
    assert [name for name in csp_sudoku.__all__ if name not in page("python.md")] == []


def test_every_file_that_the_architecture_names_is_there():
    named = set(re.findall(r"`([\w/]+(?:\.py|\.h|/))`", page("architecture.md")))
    there = [f"/{x.relative_to(ROOT).as_posix()}" for top in PARTS for x in top.rglob("*")]
    missing = [x for x in named if not any(f"/{x.rstrip('/')}" in path for path in there)]
    assert len(named) > 50 and missing == []
