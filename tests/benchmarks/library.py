"""The Python functions, on one core."""

import statistics
from pathlib import Path
from random import Random

import banks
import direct
import numpy as np
import rivals
from formats import write_grids
from makers import NORVIG, bank, changed
from timing import OURS, call, in_turns, process, require_agreement, row

from csp_sudoku import Layout, audit, check, check_all, explain, grade


def _against_cp_sat(grids, layout, units):
    """CPU µs per puzzle for CP-SAT, check_all and check."""
    options = {"solvability": True, "layout": layout}
    times, (expected, *reports) = in_turns(
        call(lambda: [rivals.cp_sat(grid, units) for grid in grids[:50]]),
        call(lambda: list(check_all(grids, **options))),
        call(lambda: [check(grid, **options) for grid in grids[:50]]),
        turns=3,
    )
    for each in reports:
        require_agreement([report.solvability for report in each[:50]], expected)
    return [
        1e6 * seconds / count for seconds, count in zip(times, (50, len(grids), 50), strict=True)
    ]


def api(sets, _):
    """With solvability, against CP-SAT on one worker; CPU µs per puzzle"""
    row("set", "CP-SAT", "check_all", "check")
    for name, puzzles in sets.items():
        grids = banks.sample(Random().sample(puzzles, len(puzzles)), 20_000)
        row(name, *_against_cp_sat(grids, None, direct.houses()))
    for name, layout, units, fewest in [
        ("16x16", Layout(16), direct.houses(16), 100),
        ("diagonal", Layout(diagonal=True), direct.houses(diagonal=True), 0),
        ("jigsaw", Layout(regions=banks.JIGSAW), direct.houses(regions=banks.JIGSAW), 0),
    ]:
        grids = banks.relabelled_sample(banks.make_set(layout, 50, fewest), 2000)
        row(name, *_against_cp_sat(grids, layout, units))


def columns(sets, _):
    """audit on a million puzzles, with one job; CPU µs per puzzle"""
    count = 10**6
    texts = banks.sample(next(iter(sets.values())), count)
    Path("bank").write_text("\n".join(texts))
    puzzles = np.frombuffer("".join(texts).replace(".", "0").encode(), np.uint8) - ord("0")
    puzzles = puzzles.reshape(count, 81)
    answers = audit(puzzles, solve=True)["solution"]
    answers[::100, 0] = answers[::100, 1]
    row("job", "ours", "the other side", "ours over it")
    (ours, theirs), (found, expected) = in_turns(
        call(audit, puzzles, answers, jobs=1), call(rivals.numpy_check, puzzles, answers)
    )
    require_agreement([word == "correct" for word in found["grade"]], expected[1])
    row("arrays with answers; NumPy", ours, theirs, ours / theirs)
    for name, column in [("an array", puzzles), ("strings", texts)]:
        (ours, theirs), (found, output) = in_turns(
            call(audit, column, solvability=True, jobs=1), process([*OURS, "-s", "-j", "1", "bank"])
        )
        require_agreement(found["solvability"], output.split()[1::2])
        row(f"solvability of {name}; the command", ours, theirs, ours / theirs)


def calls(sets, _):
    """One call on text; CPU µs, and the ratio to direct.py on one line"""
    puzzles = banks.sample(next(iter(sets.values())), 2000)
    solutions = audit(puzzles, solve=True)["solution"]
    thought = (
        "Row 4 lacks 2, 6 and 9; r4c1 sees a 6 in its box, and 2 < 9, so let me try 2.\n" * 400
    )

    def drawn(form, grids, frame="{}"):
        return [frame.format(write_grids(form, [grid])) for grid in grids]

    spaced = drawn("spaced", puzzles)
    jobs = {
        "check, a frame": (check, drawn("contest", puzzles)),
        "check, spaced rows": (check, spaced),
        "check, a Markdown table": (check, drawn("markdown", puzzles)),
        "check, 16x16": (check, drawn("spaced", bank(16, Random(), len(puzzles))[0])),
        "grade, two grids": (grade, spaced, drawn("spaced", solutions)),
        "grade, 30 KB and tags": (
            grade,
            spaced,
            drawn("spaced", solutions, thought + "<answer>{}</answer>"),
        ),
        "grade, 30 KB, no tags": (
            grade,
            spaced,
            drawn("spaced", solutions, thought + "So it is:\n{}\nDone."),
        ),
    }
    row("job", "µs", "ratio")
    for name, (function, *arguments) in jobs.items():
        (ours, theirs), (results, _) = in_turns(
            call(lambda f=function, a=arguments: list(map(f, *a))),
            call(lambda: list(map(direct.verdict, puzzles))),
        )
        words = {getattr(result, "verdict", result) for result in results}
        require_agreement(words, ["OK" if function is check else "correct"])
        row(name, 1e6 * ours / len(puzzles), ours / theirs)


def explaining(sets, _):
    """explain() on 1,000 one-digit typos in the slowest set, and on two sparse grids; CPU ms"""

    def cost(puzzles):
        return call(audit, puzzles[:200], solvability=True)()[0]

    random = Random()
    typos = []
    for grid in banks.sample(max(sets.values(), key=cost), 1000):
        cell = random.choice([cell for cell in range(81) if grid[cell] != "."])
        typos.append(changed(grid, cell, random.choice("123456789".replace(grid[cell], ""))))
    times = [1e3 * call(explain, grid)()[0] for grid in [*typos, NORVIG, "." * 81]]
    row("median", "worst", "Norvig's", "empty")
    row(statistics.median(times), max(times), *times[-2:])
