"""Time the checker beside its rivals. Every figure in docs/performance.md comes from here.

A peer is a command line in which {} stands for a file of puzzles, one per line. It must print one
line for each: the number of solutions, counted up to 2.
"""

import argparse
import json
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import chdir
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

import banks
import direct
import rivals
from forms import as_lists, write_grids
from makers import NORVIG, SAMPLES, changed

from csp_sudoku import Layout, check, check_all, explain
from csp_sudoku.engine import COMPILED

OURS = [str(Path(sys.executable).with_name("csp-sudoku"))]
PEER_SECONDS = 2.2
WORDS = {"0": "unsolvable", "1": "unique", "2": "multiple"}


def run(command, *, one_core=False):
    """Wall seconds and the output of a whole process."""

    def pin():
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])

    can_pin = one_core and hasattr(os, "sched_setaffinity")
    with open("output", "wb") as output:
        started = time.perf_counter()
        subprocess.run(command, stdout=output, check=True, preexec_fn=pin if can_pin else None)
        seconds = time.perf_counter() - started
    return seconds, Path("output").read_text()


def timed(function, *arguments, **options):
    started = time.perf_counter()
    result = function(*arguments, **options)
    return time.perf_counter() - started, result


def in_turns(sides, turns=3):
    """The best time of each side, and its last result."""
    runs = [[side() for side in sides] for _ in range(turns)]
    return [(min(seconds for seconds, _ in each), each[-1][1]) for each in zip(*runs, strict=True)]


def require_agreement(ours, theirs):
    if list(ours) != list(theirs):
        sys.exit("the two sides disagree")


def row(*cells):
    print(
        "|",
        " | ".join(f"{c:.3g}" if isinstance(c, float) else str(c) for c in cells),
        "|",
        flush=True,
    )


def bank(sets, peers):
    """-s, whole process, against native peers; µs per puzzle"""
    commands = [[word.replace("{}", "bank") for word in shlex.split(peer)] for peer in peers]
    ours = [*OURS, "-s", "bank"]
    row("set", "puzzles", *(Path(c[0]).name for c in commands), "all cores", "one core", "ratios")
    ratios = []
    for name, puzzles in sets.items():
        banks.write_bank("bank", puzzles, 20_000)
        count = int(20_000 * PEER_SECONDS / min(run(c)[0] for c in commands or [ours]))
        banks.write_bank("bank", puzzles, count)
        sides = [lambda: run(ours), lambda: run([*ours, "-j", "1"], one_core=True)]
        results = in_turns(sides + [lambda command=command: run(command) for command in commands])
        (all_cores, output), (one_core, _), *theirs = results
        for _, counts in theirs:
            require_agreement(output.split()[1::2], map(WORDS.get, counts.split()))
        times = [seconds for seconds, _ in theirs]
        ratios += [(min(times) / all_cores, min(times) / one_core)] if times else []
        micros = [1e6 * seconds / count for seconds in (*times, all_cores, one_core)]
        row(name, count, *micros, *(ratios[-1] if times else ()))
    row("geometric means", *map(statistics.geometric_mean, zip(*ratios, strict=True)))


def plain(sets, _):
    """1 million rows, whole process, against the direct checker; seconds"""
    puzzles = next(iter(sets.values()))
    row("job", "direct", "ours", "ratio")
    for path, options in [("bank", []), ("bank.csv", ["-s", "--answer-field", "solutions"])]:
        banks.write_bank(path, puzzles, 10**6, with_solutions=bool(options))
        theirs, expected = run([sys.executable, rivals.__file__, path])
        ours, output = min(run([*OURS, *options, path]) for _ in range(3))
        words = [word for word in output.split() if word not in WORDS.values()]
        require_agreement(words, expected.split())
        row(" ".join(options) or "verdict", theirs, ours, theirs / ours)


def against_cp_sat(grids, layout, units):
    """µs per puzzle for CP-SAT and for check_all; the first 100 puzzles' solvability."""
    rivals.cp_sat(grids[0], units)
    theirs, expected = timed(lambda: [rivals.cp_sat(grid, units) for grid in grids[:100]])
    ours, reports = timed(lambda: list(check_all(grids, solvability=True, layout=layout)))
    require_agreement([report.solvability for report in reports[:100]], expected)
    return 1e4 * theirs, 1e6 * ours / len(grids), expected


def api(sets, _):
    """The Python API with solvability, against CP-SAT on one worker; µs per puzzle"""
    row("set", "CP-SAT", "check_all", "check", "ratios")
    for name, puzzles in sets.items():
        grids = banks.sample(Random().sample(puzzles, len(puzzles)), 20_000)
        check(grids[0], solvability=True)
        theirs, in_bulk, expected = against_cp_sat(grids, None, direct.houses())
        singles = [timed(check, grid, solvability=True) for grid in grids[:100]]
        require_agreement([report.solvability for _, report in singles], expected)
        alone = 1e4 * sum(seconds for seconds, _ in singles)
        row(name, theirs, in_bulk, alone, theirs / in_bulk, theirs / alone)


def layouts(*_):
    """check_all on other layouts, against CP-SAT on one worker; µs per puzzle"""
    row("bank", "CP-SAT", "check_all", "ratio")
    for name, layout, units, fewest in [
        ("16x16", Layout(16), direct.houses(16), 100),
        ("diagonal", Layout(diagonal=True), direct.houses(diagonal=True), 0),
        ("jigsaw", Layout(regions=banks.JIGSAW), direct.houses(regions=banks.JIGSAW), 0),
    ]:
        grids = banks.relabelled_sample(banks.make_set(layout, 50, fewest), 2000)
        theirs, ours, _ = against_cp_sat(grids, layout, units)
        row(name, theirs, ours, theirs / ours)


def startup(*_):
    """One framed grid, whole process; ms, and the ratio to importing python-constraint"""
    grid = SAMPLES / "coci-1.txt"
    commands = [[sys.executable, "-c", "import constraint"], [*OURS, grid], [*OURS, "-s", grid]]
    times = [seconds for seconds, _ in in_turns([lambda c=c: run(c) for c in commands], 30)]
    for name, seconds in zip(["import constraint", "verdict", "-s"], times, strict=True):
        row(name, 1e3 * seconds, seconds / times[0])


def memory(sets, _):
    """Peak memory with -s; MB"""
    # A child's peak starts from its parent's size, so a small parent does the measuring.
    probe = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=-3, check=True); "
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    per_megabyte = 2**20 if sys.platform == "darwin" else 2**10
    for count in (10**6, 10**7):
        banks.write_bank("bank", next(iter(sets.values())), count)
        row(count, int(run([sys.executable, "-c", probe, *OURS, "-s", "bank"])[1]) / per_megabyte)


def scaling(sets, _):
    """Other options and forms, whole process; µs per puzzle"""
    counts = (50_000, 500_000)
    forms = {
        "lines": "\n".join,
        "JSON Lines": lambda grids: "\n".join(json.dumps({"id": 1, "puzzle": g}) for g in grids),
        "JSON of lists": lambda grids: json.dumps([{"grid": as_lists(g)} for g in grids]),
        "framed grids": lambda grids: write_grids("contest", grids),
        "frames with spaces": lambda grids: write_grids("spaces in a frame", grids),
        "comma grids": lambda grids: write_grids("commas", grids),
    }
    jobs = [("lines", option) for option in ("-s", "--json", "--summary", "--count=100", "--solve")]
    jobs += [(form, "-s") for form in list(forms)[1:]]
    for count in counts:
        grids = banks.sample(next(iter(sets.values())), count)
        for form, write in forms.items():
            Path(f"{form} {count}").write_text(write(grids))
    row("form", "option", *counts)
    for form, option in jobs:
        row(form, option, *(1e6 * run([*OURS, option, f"{form} {n}"])[0] / n for n in counts))


def explaining(sets, _):
    """explain() on 1,000 one-digit typos in the slowest set, and on two sparse grids; ms"""

    def cost(puzzles):
        return timed(lambda: list(check_all(puzzles[:200], solvability=True)))[0]

    random = Random()
    typos = []
    for grid in banks.sample(max(sets.values(), key=cost), 1000):
        cell = random.choice([cell for cell in range(81) if grid[cell] != "."])
        typos.append(changed(grid, cell, random.choice("123456789".replace(grid[cell], ""))))
    times = [1e3 * timed(explain, grid)[0] for grid in [*typos, NORVIG, "." * 81]]
    row("median", "worst", "Norvig's", "empty")
    row(statistics.median(times), max(times), *times[-2:])


JOBS = {
    job.__name__: job for job in (bank, plain, api, layouts, startup, memory, scaling, explaining)
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="9x9 puzzles, one per line")
    parser.add_argument("--peer", action="append", default=[], metavar="COMMAND")
    parser.add_argument("--only", action="append", choices=JOBS)
    options = parser.parse_args()
    if not COMPILED:
        sys.exit("the engine is not compiled, so its times would mean nothing")
    sets = {path.stem: banks.read_set(path) for path in options.files} or banks.own_sets()
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for name in options.only or JOBS:
            print(f"\n{name}: {JOBS[name].__doc__}", flush=True)
            JOBS[name](sets, options.peer)


if __name__ == "__main__":
    main()
