"""Count puzzles with rules by plain backtracking, which shares no code with the package.

As a script: compare so many puzzles, from a first seed, with whichever build is installed.
"""

import sys
from functools import cache
from itertools import islice
from random import Random

import direct
from clues import MAKERS, Setter, f_puzzles, sudoku_maker
from makers import blanked, full_grid

from csp_sudoku import check

# At these sizes, the clues' own checks or formats do not reach.
UNFIT = {4: {"entropicline"}, 12: {"entropicline"}, 16: {"entropicline", "counting cage"}}
BLANKS = {4: 0.9, 6: 0.65, 8: 0.5, 9: 0.45, 10: 0.4, 12: 0.3, 16: 0.15}
MOST_GRIDS = 600


@cache
def case(seed, size):
    """A document with several clues that a full grid obeys, and its count; None if too many."""
    random = Random(seed)
    grid, is_f_puzzles = full_grid(size, random), random.random() < 0.5
    clues, checks = [], []
    for kind in random.choices(sorted(MAKERS.keys() - UNFIT.get(size, set())), k=8 * size):
        setter = Setter(kind, grid, random)
        clue, holds = MAKERS[kind](setter)
        is_apart = kind not in ("minimum", "maximum") or not any(kind in x for x in clues)
        if holds(setter.digits) and isinstance(clue, dict) == is_f_puzzles and is_apart:
            clues.append(clue)
            checks.append(holds)
    keep = random.randint(1, size)
    puzzle = blanked(grid, BLANKS[size], random)
    puzzle = puzzle.translate(dict.fromkeys(map(ord, random.sample(grid[:size], 2)), "."))
    grids = list(islice(direct.completions(puzzle), MOST_GRIDS))
    digits = ([int(digit, 17) for digit in each] for each in grids)
    count = sum(all(holds(each) for holds in checks[:keep]) for each in digits)
    keys = {}
    for clue in clues[:keep] if is_f_puzzles else ():
        keys |= {key: [*keys.get(key, ()), *entries] for key, entries in clue.items()}
    constraints = [] if is_f_puzzles else [each for clue in clues[:keep] for each in clue]
    document = (
        f_puzzles(size, puzzle, **keys) if is_f_puzzles else sudoku_maker(size, puzzle, constraints)
    )
    return (document, count) if len(grids) < MOST_GRIDS else None


def disagreements(seeds, size):
    """With how many were compared."""
    cases = {seed: found for seed in seeds if (found := case(seed, size))}
    counts = {seed: check(document, count=10**6).count for seed, (document, _) in cases.items()}
    return [seed for seed, (_, count) in cases.items() if counts[seed] != count], len(cases)


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    results = {size: disagreements(range(first, first + count), size) for size in BLANKS}
    for size, (seeds, compared) in results.items():
        print(f"{size}x{size}: {len(seeds)} of {compared} differ", *seeds)
    sys.exit(any(seeds for seeds, _ in results.values()))
