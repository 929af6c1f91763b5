"""The manual's examples run as shown, and what it says about the code holds."""

import ast
import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest
from makers import ROOT, SAMPLES

import csp_sudoku

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def blocks(language):
    text = "".join(path.read_text("utf-8") for path in PAGES)
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("example", "".join(blocks("console")).split("$ csp-sudoku ")[1:])
def test_commands(run, example):
    shutil.copytree(SAMPLES, "samples")
    command, _, expected = example.partition("\n")
    result = run(*shlex.split(command))
    assert (result.status, result.err) == (0, "")
    assert re.fullmatch("(?:.*\n)+".join(map(re.escape, expected.split("  ...\n"))), result.out)
    for picture in Path().glob("*.svg"):
        assert picture.read_text("utf-8") == page(picture.name)


@pytest.mark.parametrize("text", blocks("sudoku"))
def test_input_forms(text):
    assert str(csp_sudoku.check(text).puzzle) == "1..4..1..1..4.2."


@pytest.mark.parametrize("name", ["python.md", "rules.md"])
def test_python_examples(monkeypatch, name):
    monkeypatch.chdir(ROOT)
    failed, attempted = doctest.testfile(f"docs/{name}", module_relative=False, encoding="utf-8")
    assert attempted and not failed


@pytest.mark.parametrize(
    "sample", [path for path in SAMPLES.iterdir() if "regions" not in path.name]
)
def test_every_sample_reads(run, sample):
    assert run(sample).status == 0


def test_every_option_and_public_name_is_in_the_manual(run):
    options = set(re.findall(r"--[a-z-]+", run("--help").out)) - {"--help"}
    assert options == set(re.findall(r"--[a-z][a-z-]+", page("command.md")))
    assert [name for name in csp_sudoku.__all__ if name not in page("python.md")] == []


def test_imports_run_one_way():
    first_column = re.findall(r"^\| (`.*?) \|", page("architecture.md"), re.MULTILINE)
    order = re.findall(r"`(\w+)", " ".join(first_column))
    for path in (ROOT / "csp_sudoku").rglob("*.py"):
        parts = path.relative_to(ROOT / "csp_sudoku").with_suffix("").parts
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            is_between_parts = isinstance(node, ast.ImportFrom) and node.level == len(parts)
            if is_between_parts and node.module and not parts[0].startswith("__"):
                assert order.index(node.module.split(".")[0]) < order.index(parts[0]), path
