"""The command, as a whole process."""

import shlex
import statistics
import sys
from pathlib import Path
from random import Random

import banks
import direct
from formats import BANKS, GRIDS, names_for, write, write_grids
from makers import SAMPLES, changed
from timing import OURS, call, in_turns, process, require_agreement, row

from csp_sudoku import audit

ONE_CORE = [*OURS, "-j", "1"]
PEER_SECONDS = 2.2
WORDS = {"0": "unsolvable", "1": "unique", "2": "multiple"}


def _commands(peers):
    return [[word.replace("{}", "bank") for word in shlex.split(peer)] for peer in peers]


def _write_long_bank(puzzles, commands):
    banks.write_bank("bank", puzzles, 20_000)
    count = int(20_000 * PEER_SECONDS / min(process(command)()[0] for command in commands))
    banks.write_bank("bank", puzzles, count)
    return count


def peers(sets, options):
    """-s on one core, against native peers; CPU µs per puzzle"""
    commands = _commands(options.peer)
    row("set", "puzzles", "ours", *(Path(command[0]).name for command in commands), "ratio")
    ratios = []
    for name, puzzles in sets.items() if commands else ():
        count = _write_long_bank(puzzles, commands)
        times, outputs = in_turns(*map(process, [[*ONE_CORE, "-s", "bank"], *commands]))
        for counts in outputs[1:]:
            require_agreement(outputs[0].split()[1::2], map(WORDS.get, counts.split()))
        ratios.append(min(times[1:]) / times[0])
        row(name, count, *(1e6 * seconds / count for seconds in times), ratios[-1])
    row("geometric mean", statistics.geometric_mean(ratios) if ratios else "no --peer was given")


def cores(sets, _):
    """-s on all cores, against --jobs 1; ratios of wall time"""
    row("set", "puzzles", "seconds with one job", "from a file", "from a pipe")
    for name, puzzles in sets.items():
        banks.write_bank("bank", puzzles, 50_000)
        (start_up, trial), _ = in_turns(
            process([*OURS, "--version"]), process([*ONE_CORE, "-s", "bank"]), turns=3
        )
        count = min(int(50_000 * PEER_SECONDS / max(trial - start_up, 0.005)), 10**7)
        banks.write_bank("bank", puzzles, count)
        sides = [
            process([*command, "-s", "-" if piped else "bank"], one_core=False, piped=piped)
            for piped in (None, "bank")
            for command in (ONE_CORE, OURS)
        ]
        times, outputs = in_turns(*sides, turns=3)
        require_agreement(outputs, outputs[:1] * 4)
        row(name, count, times[0], times[0] / times[1], times[2] / times[3])


def _direct_seconds(grids):
    return call(lambda: [direct.verdict(grid) for grid in grids[:5000]])


def _bank_with_solutions(sets, count):
    puzzles = banks.sample(next(iter(sets.values())), count)
    return puzzles, audit(puzzles, solve=True)["solution"]


def formats(sets, options):
    """The verdict, with varying titles and solutions; CPU time past start-up, over direct.py's"""
    counts = 10_000, 100_000
    puzzles, solutions = _bank_with_solutions(sets, counts[-1])
    names = names_for(counts[-1], Random())
    row("format", "µs", *(f"ratio at {count}" for count in counts))
    for form in options.format or [*GRIDS, *BANKS]:
        ratios = []
        for count in counts:
            text = write(form, puzzles[:count], solutions[:count], names[:count])
            Path("bank").write_text(text, "utf-8")
            sides = process([*ONE_CORE, "bank"]), process([*OURS, "--version"])
            times, (output, *_) = in_turns(*sides, _direct_seconds(puzzles), turns=3)
            require_agreement(output.split(), ["OK"] * count)
            ours = (times[0] - times[1]) / count
            ratios.append(ours / (times[2] / 5000))
            if ratios[-1] > 2:  # long enough to time already
                break
        row(form, 1e6 * ours, *ratios)


def questions(sets, _):
    """Other options on one core; CPU µs per puzzle, and the ratio to direct.py on one line"""
    count = 200_000
    puzzles, solutions = _bank_with_solutions(sets, count)
    random = Random()
    spoilt = [changed(grid, grid.index("."), grid.strip(".")[0]) for grid in puzzles]
    spoilt = [
        grid for grid, word in zip(spoilt, audit(spoilt)["verdict"], strict=True) if word != "OK"
    ]
    for name, grids in [("bank", puzzles), ("answers", solutions), ("greska", spoilt)]:
        Path(name).write_text("\n".join(grids))
    Path("few").write_text("\n".join(puzzles[:2000]))
    files = [f"{index}.txt" for index in range(3000)]
    for name, grid in zip(files, puzzles, strict=False):
        Path(name).write_text(write_grids(random.choice(["contest", "bare"]), [grid]))
    jobs = [(f"{option} bank", count) for option in ("-s", "--solve", "--count 100", "--json")]
    jobs += [("--answers answers bank", count), ("--json greska", len(spoilt)), ("-s -e few", 2000)]
    row("arguments", "puzzles", "µs", "ratio")
    for arguments, number in [*jobs, (" ".join(files), len(files))]:
        sides = process([*ONE_CORE, *arguments.split()]), _direct_seconds(puzzles)
        (ours, theirs), _ = in_turns(*sides, turns=3)
        row(arguments[:24], number, 1e6 * ours / number, ours / number / (theirs / 5000))


def duplicates(sets, options):
    """--duplicates on one core, against a peer that prints canonical forms; CPU µs per puzzle"""
    puzzles, solutions = _bank_with_solutions(sets, 10**6)
    random = Random()
    # A few more givens make nearly every puzzle a new one.
    for index, solution in enumerate(solutions):
        for cell in random.sample(range(81), 8):
            puzzles[index] = changed(puzzles[index], cell, solution[cell])
    row("bank", "repeats", "ours", "peer", "ratio")
    for name, grids in [("few repeats", puzzles), ("of 100", banks.sample(puzzles[:100], 10**6))]:
        Path("all").write_text("\n".join(grids))
        Path("bank").write_text("\n".join(grids[:20_000]) + "\n")
        commands = [[*ONE_CORE, "--duplicates", "all"], *_commands(options.canonical)]
        times, outputs = in_turns(*map(process, commands), turns=3)
        theirs = [50 * seconds for seconds in times[1:]]
        row(name, outputs[0].count("all:"), times[0], *theirs, *(t / times[0] for t in theirs))


def startup(*_):
    """One framed grid; CPU ms, and the ratio to importing python-constraint"""
    grid = SAMPLES / "coci-1.txt"
    commands = [[sys.executable, "-c", "import constraint"], [*OURS, grid], [*OURS, "-s", grid]]
    times, _ = in_turns(*map(process, commands), turns=31)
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
        _, peak = process([sys.executable, "-c", probe, *OURS, "-s", "bank"], one_core=False)()
        row(count, int(peak) / per_megabyte)
