"""Time the checker beside its rivals. The figures in docs/performance.md come from here.

A peer is a command line in which {} stands for a file of puzzles, one per line. It must print one
line for each: the number of solutions, counted up to 2.
"""

import argparse
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

sys.path += [str(Path(__file__).resolve().parents[1] / folder) for folder in (".", "support")]

import banks
from command import cores, duplicates, formats, memory, peers, questions, startup
from library import api, calls, columns, explaining
from variants import listing, variants

from csp_sudoku.engine import COMPILED

OF_THE_COMMAND = peers, cores, formats, questions, duplicates, startup, memory
OF_THE_LIBRARY = api, columns, calls, explaining, variants, listing
JOBS = {job.__name__: job for job in (*OF_THE_COMMAND, *OF_THE_LIBRARY)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="9x9 puzzles, one per line")
    parser.add_argument("--peer", action="append", default=[], metavar="COMMAND")
    parser.add_argument(
        "--canonical", action="append", default=[], metavar="COMMAND", help="a peer for duplicates"
    )
    parser.add_argument("--variants", action="append", type=Path, help="records with rules")
    parser.add_argument(
        "--variant-peer", action="append", default=[], metavar="COMMAND", help="a peer for those"
    )
    parser.add_argument(
        "--ambiguous", action="append", default=[], type=Path, help="a puzzle with many solutions"
    )
    parser.add_argument("--only", action="append", choices=JOBS)
    parser.add_argument("--format", action="append", help="one of tests/support/formats.py")
    options = parser.parse_args()
    if not COMPILED:
        sys.exit("the engine is not compiled, so its times would mean nothing")
    sets = {path.stem: banks.read_set(path) for path in options.files} or banks.own_sets()
    options.variants = [path.resolve() for path in options.variants or ()]
    options.ambiguous = [path.resolve() for path in options.ambiguous]
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for name in options.only or JOBS:
            print(f"\n{name}: {JOBS[name].__doc__}", flush=True)
            JOBS[name](sets, options)


if __name__ == "__main__":
    main()
