"""Damage a file at random: it must read alike however its bytes arrive, with shortcuts or without.

As a script: try seeds from the first argument on, for as many seconds as the second says.
"""

import sys
import time
from contextlib import contextmanager
from itertools import count
from random import Random
from unittest.mock import patch

from direct import BOXES
from formats import BANKS, GRIDS, chunks, names_for, write, write_grids
from listing import everything
from makers import bank

from csp_sudoku import PuzzleError, check, grade

NOISE = [*"Q10.-_*x,;|#\"'[]{}:<> \t\n\0é□…", "", "\n\n", "\r\n", "None", "Solution", "..", "12345"]
NOISE += ["\nSolutions\n", "\n# ", "\n[Puzzle]\n", "\n[State]\n", "\nRow 1: ", "\n123456789\n"]


@contextmanager
def without_fast_path():
    with (
        patch("csp_sudoku.readers.fast_path.detect_repetition._cycle", lambda _: []),
        patch("csp_sudoku.readers.fast_path.single_grid._read_shape", lambda _: None),
    ):
        yield


def damaged_text(random):
    form, size = random.choice([*GRIDS, *BANKS]), random.choice([9, 9, 9, 4, *BOXES])
    length = random.choice([1, 1, 9, 20 if size < 10 else 6])
    puzzles, solutions = bank(size, random, length, random.choice([0.5, 0.5, 0.95, 0.02]))
    names = random.choice([None, names_for(length, random)])
    is_titled = form in GRIDS and random.random() < 0.3
    text = (
        write_grids(form, puzzles, titles=names)
        if is_titled
        else write(form, puzzles, solutions, names)
    )
    for _ in range(random.randrange(4)):
        at, lost = random.randrange(len(text) + 1), random.choice([0, 1, 1, 1, 30])
        text = text[:at] + random.choice(NOISE) + text[at + lost :]
    return text, puzzles[0]


def as_one_value(text, puzzle):
    try:
        return check(text).puzzle[:3], grade("." * len(puzzle), text)
    except PuzzleError as error:
        return str(error)


def differences(seed):
    random = Random(seed)
    text, puzzle = damaged_text(random)
    data, options = text.encode(), {"wants_grades": random.random() < 0.7}
    with without_fast_path():
        expected, expected_value = everything([data], **options), as_one_value(text, puzzle)
    pieces = random.choice([data.splitlines(keepends=True), chunks(data, random.randint(1, 3000))])
    agree = {
        "shortcuts": everything([data], **options) == expected,
        "pieces": everything(pieces, **options) == expected,
        "one value": as_one_value(text, puzzle) == expected_value,
    }
    return [name for name, agrees in agree.items() if not agrees]


if __name__ == "__main__":
    first, seconds = map(int, sys.argv[1:])
    end, failures = time.monotonic() + seconds, 0
    for seed in count(first):
        if found := differences(seed):
            failures += 1
            print(f"seed {seed}:", *found, flush=True)
        if time.monotonic() > end:
            break
    print(f"{failures} of {seed + 1 - first} files read differently")
    sys.exit(bool(failures))
