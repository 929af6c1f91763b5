import errno
import io
import json
import os
import shlex
import signal
import subprocess
import sys
import threading
from contextlib import redirect_stderr
from functools import partial
from pathlib import Path
from random import Random

import direct
import pytest
from makers import COCI_1, COCI_2, INKALA, NORVIG, SAMPLES, TWO_WAYS, random_puzzle, shuffled

from csp_sudoku import PuzzleError
from csp_sudoku.analysis.parallel import Pipeline
from csp_sudoku.cli import main
from csp_sudoku.cli.streams import is_closed_pipe
from csp_sudoku.engine import COMPILED

COMMAND = [sys.executable, "-m", "csp_sudoku"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
SOLUTION = next(direct.completions(COCI_1))
BANK = "\n".join([COCI_1, COCI_2, TWO_WAYS, NORVIG])
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and devices")


@pytest.mark.parametrize("number, verdict", [(1, b"OK"), (2, b"GRESKA"), (3, b"GRESKA")])
def test_the_contest(number, verdict):
    sample = SAMPLES / f"coci-{number}.txt"
    for arguments, text in [([sample], b""), ([], sample.read_bytes())]:
        done = subprocess.run([*COMMAND, *arguments], input=text, capture_output=True)
        assert (done.returncode, done.stdout.splitlines(), done.stderr) == (0, [verdict], b"")


@pytest.mark.parametrize(
    "options, expected",
    [
        ("", "OK|GRESKA|OK|OK"),
        ("-s", "OK unique|GRESKA unsolvable|OK multiple|OK unsolvable"),
        ("--count 2", "OK unique 1|GRESKA unsolvable 0|OK multiple 2+|OK unsolvable 0"),
        ("--count 1", "OK unique 1+|GRESKA unsolvable 0|OK multiple 1+|OK unsolvable 0"),
        ("--count 9 --budget 5", "OK unique 1|GRESKA unsolvable 0|OK multiple 2|OK unknown"),
    ],
)
def test_plain_output_of_a_bank_and_of_each_puzzle_alone(run, options, expected):
    assert run(*options.split(), text=BANK) == (0, expected.replace("|", "\n") + "\n", "")
    assert [run(*options.split(), grid).out.strip() for grid in BANK.split()] == expected.split("|")


def test_every_column_in_order(run):
    result = run("--solve", "--count", 5, "--answer-field", 2, text=f"{COCI_1},{SOLUTION}")
    assert result.out == f"OK unique 1 {SOLUTION} correct\n"


def test_json(run):
    first, second, third = map(
        json.loads, run("--json", "--solve", text=BANK[:200]).out.splitlines()
    )
    assert first == {
        "source": "in",
        "line": 1,
        "puzzle": COCI_1,
        "verdict": "OK",
        "solvability": "unique",
        "solution": SOLUTION,
    }
    assert second["conflicts"][0] == {"house": "column 9", "digit": "5", "cells": ["r5c9", "r7c9"]}
    assert "solution" not in second
    assert list(third) == ["source", "line", "error"]
    record = json.loads(run("--json", text=json.dumps({"puzzles": [{"grid": COCI_1}]})).out)
    assert record == {"source": "in", "path": "puzzles[0].grid", "puzzle": COCI_1, "verdict": "OK"}


@pytest.mark.parametrize(
    "options, grid, status",
    [("", COCI_1, 0), ("", COCI_2, 1), ("", TWO_WAYS, 0), ("-s", TWO_WAYS, 1), ("-s", COCI_1, 0),
     ("-s --budget 0", INKALA, 1), ("--answer-field 2", f"{COCI_1},{COCI_1}", 1),
     ("", f"{COCI_2}\n{COCI_1[:80]}", 2)],
)  # fmt: skip
def test_strict(run, options, grid, status):
    assert run("--strict", *options.split(), text=grid).status == status


def test_summary(run):
    text = f"{BANK}\n{COCI_1[:80]}"
    assert run("-s", "--summary", text=text).out.splitlines() == [
        "in:2: GRESKA unsolvable",
        "in:3: OK multiple",
        "in:4: OK unsolvable",
        "in:5: ERROR",
        "4 puzzles, 3 flawed; 1 record could not be read",
        "  verdict: 3 OK, 1 GRESKA",
        "  solvability: 2 unsolvable, 1 unique, 1 multiple",
        "  in was read as one puzzle per line; 9x9 with 3x3 boxes",
    ]
    *flawed, last = map(json.loads, run("--summary", "--json", "in").out.splitlines())
    assert [record["line"] for record in flawed] == [2, 5]
    assert last["summary"]["verdict"] == {"OK": 3, "GRESKA": 1}


def test_several_inputs_and_ones_that_cannot_be_read(run):
    result = run("missing.txt", COCI_2.replace(".", "-")[1:] + "-", "-s", text=COCI_1)
    assert result.status == 2
    assert result.out == "<argument>: GRESKA unsolvable\nin: OK unique\n"
    assert [line.split(": ")[:2] for line in result.err.splitlines()] == [
        ["missing.txt", "cannot be read"],
    ]


def test_answers_from_a_file(run):
    Path("answers").write_text(f"{SOLUTION}\n{SOLUTION[:80]}\n")
    assert run("--answers", "answers", text=f"{COCI_1}\n" * 2) == (
        0,
        "OK correct\nOK unreadable\n",
        "",
    )
    for count, message in [(1, "more answers than the 1 puzzle"), (3, "has 2 answers")]:
        result = run("--answers", "answers", text=f"{COCI_1}\n" * count)
        assert result.status == 2
        assert message in result.err
    for answers in (
        f"puzzle,solution\n{COCI_1},{SOLUTION}\n",
        f"id,solution\n1,{SOLUTION}\n",
        f"Puzzle 1\n{COCI_1}\nSolution 1\n{SOLUTION}\n",
        json.dumps({"solutions": [SOLUTION]}),
        json.dumps([{"answer": f"So it is {SOLUTION}."}]),
    ):
        Path("answers").write_text(answers)
        assert run("--answers", "answers", text=COCI_1).out == "OK correct\n"


@pytest.mark.parametrize(
    "options",
    ["--count 0", "--budget -1", "-j 0", "--box 3", "--box 5x5", "--symbols 11", "--nonsense",
     "--svg in", "--svg out.svg", "--answers in --answer-field 2", "--answer-field 2"],
)  # fmt: skip
def test_a_wrong_call(run, options):
    result = run(*options.split(), text=BANK)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert Path("in").read_text() == BANK


def test_a_picture_never_overwrites_standard_input(tmp_path):
    path = tmp_path / "t.txt"
    path.write_text(COCI_1)
    with path.open() as file:
        done = subprocess.run([*COMMAND, "--svg", path], stdin=file, capture_output=True)
    assert (done.returncode, done.stdout, path.read_text()) == (2, b"", COCI_1)
    assert b"would overwrite the input <stdin>" in done.stderr


def test_help_and_version(run):
    assert "examples:" in run("--help").out
    assert ("not compiled" in run("--version").out) != COMPILED


@posix_only
def test_names_and_fields_stay_text(run):
    name = "a\x1b[31m\n[b]"
    Path(name).write_text(json.dumps({"\x1b[2J": [COCI_2, "\x07" + COCI_1[1:]]}))
    for options in (["--summary"], ["-e"], ["--json"], [name]):
        result = run(*options, name)
        assert (result.out + result.err).replace("\n", "").isprintable()
        assert "GRESKA" in result.out


@pytest.mark.skipif(not COMPILED, reason="too many puzzles for plain Python")
def test_any_number_of_jobs_gives_the_same_bytes(run, monkeypatch):
    monkeypatch.setattr("csp_sudoku.analysis.parallel.available_cores", lambda: 8)
    random = Random(1)
    grids = [random_puzzle(9, random, 0.65, random.randrange(2)) for _ in range(500)] * 20
    grids[7777] = "1" * 80
    options = ["--solve", "--count", 50, "--budget", 10, "--json"]
    outputs = {run(*options, "-j", jobs, text="\n".join(grids)) for jobs in (1, 2, 7)}
    (result,) = outputs
    records = list(map(json.loads, result.out.splitlines()))
    assert [record.get("puzzle", "1" * 80) for record in records] == grids
    assert [record["line"] for record in records] == list(range(1, 10_001))


def test_an_uncompiled_engine_says_so_once_on_a_large_run(run, monkeypatch):
    monkeypatch.setattr("csp_sudoku.cli.COMPILED", False)
    assert run("-s", text=COCI_1).err == ""
    assert run("-s", text=f"{COCI_1}\n" * 300).err.count("not compiled") == 1


@pytest.mark.parametrize(
    "record", [f"{COCI_2}\n", (SAMPLES / "coci-2.txt").read_text(), f'{{"p": "{COCI_2}"}}\n']
)
def test_a_slow_pipe_gets_each_verdict_before_the_next_puzzle(record):
    with subprocess.Popen(COMMAND, text=True, **PIPES) as process:
        for _ in range(3):
            process.stdin.write(record)
            process.stdin.flush()
            assert process.stdout.readline() == "GRESKA\n"


@posix_only
def test_ctrl_c_ends_a_search_that_would_take_hours():
    with subprocess.Popen(
        [*COMMAND, "--count", "10" * 9, "--budget", "10" * 9, COCI_1, "." * 81], **PIPES
    ) as process:
        assert b"unique" in process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (130, b"")


@posix_only
def test_a_closed_pipe_ends_quietly(tmp_path):
    (tmp_path / "bank").write_text(f"{COCI_1}\n" * 5000)
    with subprocess.Popen([*COMMAND, "--json", tmp_path / "bank"], **PIPES) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (141, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("options", [[], ["--svg", "/dev/full"]])
def test_a_full_disk(options):
    with open(os.devnull if options else "/dev/full", "w") as out:
        done = subprocess.run([*COMMAND, *options, COCI_1], stdout=out, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)
    assert b"No space left" in done.stderr


@posix_only
@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full"])
def test_a_standard_error_that_takes_nothing_changes_nothing(tmp_path, redirection):
    (tmp_path / "bank").write_text(f"{COCI_1}\n{COCI_1[:80]}\n{COCI_2}\n")
    for name, expected in [(tmp_path / "bank", (2, "OK\nERROR\nGRESKA\n")), (COCI_1, (0, "OK\n"))]:
        line = f"{shlex.join([*COMMAND, str(name)])} {redirection}"
        done = subprocess.run(line, shell=True, stdout=subprocess.PIPE, text=True)
        assert (done.returncode, done.stdout) == expected


def test_a_closed_pipe_on_windows(monkeypatch):
    error = OSError(errno.EINVAL, "Invalid argument")
    monkeypatch.setattr(sys, "platform", "win32")
    assert is_closed_pipe(error)
    monkeypatch.setattr(sys, "platform", "linux")
    assert not is_closed_pipe(error)


def test_a_name_after_two_dashes(run):
    Path("-a.ss").write_text(COCI_1)
    assert run("-s", "--", "-a.ss") == (0, "OK unique\n", "")


@posix_only
def test_a_terminal_gets_a_hint():
    keyboard, terminal = os.openpty()
    with subprocess.Popen(COMMAND, **PIPES | {"stdin": terminal}) as process:
        assert b"press Ctrl-D" in process.stderr.readline()
        os.write(keyboard, f"{COCI_2}\n\x04".encode())
        assert process.stdout.read() == b"GRESKA\n"
    os.close(keyboard)
    os.close(terminal)


@pytest.mark.parametrize("is_terminal", [True, False])
def test_the_progress_bar(tmp_path, monkeypatch, capsys, is_terminal):
    screen = io.StringIO()
    screen.isatty = lambda: is_terminal
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("csp_sudoku.cli.progress._QUIET_SECONDS", 0)
    (tmp_path / "bank").write_text(f"{COCI_1}\n" * 3)
    with redirect_stderr(screen):
        assert main([str(tmp_path / "bank")]) == 0
    shown = screen.getvalue()
    assert capsys.readouterr().out == "OK\n" * 3
    if is_terminal:
        assert "3 puzzles" in shown
        assert "100%" in shown
        assert shown.endswith("\x1b[2K")  # it is wiped at the end
    else:
        assert shown == ""


def test_duplicates_across_inputs(run):
    disguised = shuffled(COCI_1, Random(1))
    Path("train").write_text(f"{TWO_WAYS}\n{COCI_1[:80]}\n{COCI_1}\n")
    Path("test").write_text(json.dumps({"grids": [disguised, INKALA, COCI_1, INKALA]}))
    assert run("--duplicates", "train", "test").out.splitlines()[2:] == [
        "train: OK",
        "test: OK equivalent-to train:3",
        "test: OK",
        "test: OK same-as train:3",
        "test: OK same-as test:grids[1]",
    ]
    records = map(json.loads, run("--duplicates", "--json", "train", "test").out.splitlines())
    assert [record["repeats"] for record in records if "repeats" in record][::2] == [
        {"source": "train", "line": 3, "exact": False},
        {"source": "test", "path": "grids[1]", "exact": True},
    ]
    result = run("--duplicates", "--summary", "--strict", "test")
    assert result.status == 1
    assert "4 puzzles, 2 flawed" in result.out
    assert "repeats: 1 exact, 1 equivalent" in result.out
    assert run("--strict", "test").status == 0


def test_an_ascii_console_gets_an_ascii_drawing():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    out = subprocess.check_output([*COMMAND, "-e", COCI_2], env=environment, text=True)
    assert "+---------+" in out
    assert "\\u" not in out


def test_a_fault_of_our_own_does_not_pass_for_a_flawed_puzzle(run, monkeypatch, capsys):
    monkeypatch.setattr("csp_sudoku.cli.render", lambda *_: {}["lost"])
    with pytest.raises(AssertionError, match="internal error"):  # so no test takes it for a refusal
        run("--strict", text=COCI_1)
    status, err = main(["--strict", "in"]), capsys.readouterr().err
    assert (status, err) == (2, "csp-sudoku: internal error, please report it: KeyError('lost')\n")


def test_the_pipeline_reads_only_a_little_ahead_of_a_slow_piece(monkeypatch):
    monkeypatch.setattr("csp_sudoku.analysis.parallel.available_cores", lambda: 2)
    planned, far_ahead = [], threading.Event()

    def plan(item):
        planned.append(item)
        if len(planned) > 20:
            far_ahead.set()
        return partial(far_ahead.wait, 0.5 if len(planned) == 1 else 0)

    items = (PuzzleError(str(number)) for number in range(100))
    results = Pipeline(items, plan, 2).results(ticks=True)
    assert next(result for result in results if result is not None) is False
    results.close()
