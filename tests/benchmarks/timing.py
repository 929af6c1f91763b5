"""Timing side by side. The machines are noisy, so every figure is a median of alternating turns."""

import os
import resource
import statistics
import subprocess
import sys
import time
from pathlib import Path

OURS = [str(Path(sys.executable).with_name("csp-sudoku"))]


def process(command, *, one_core=True, piped=None):
    """A side that runs a whole process: its CPU time on one core, or else its wall time."""

    def pin():
        os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])

    def children():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    clock = children if one_core else time.perf_counter
    can_pin = one_core and hasattr(os, "sched_setaffinity")
    line = ["sh", "-c", 'cat "$0" | "$@"', piped, *command] if piped else command

    def side():
        with open("output", "wb") as output:
            started = clock()
            subprocess.run(line, stdout=output, check=True, preexec_fn=pin if can_pin else None)
            seconds = clock() - started
        return seconds, Path("output").read_text()

    return side


def call(function, *arguments, **options):
    """A side that calls a function: its CPU time."""

    def side():
        started = time.process_time()
        result = function(*arguments, **options)
        return time.process_time() - started, result

    return side


def in_turns(*sides, turns=5):
    """The median seconds of each side, and the last result of each."""
    runs = [[side() for side in sides] for _ in range(turns)]
    medians = [
        statistics.median(seconds for seconds, _ in each) for each in zip(*runs, strict=True)
    ]
    return medians, [result for _, result in runs[-1]]


def require_agreement(ours, theirs):
    if list(ours) != list(theirs):
        sys.exit("the two sides disagree")


def row(*cells):
    shown = [f"{cell:.3g}" if isinstance(cell, float) else str(cell) for cell in cells]
    print("|", " | ".join(shown), "|", flush=True)
