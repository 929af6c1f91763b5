"""Plant a flaw in a bank, and damage the file there. As a script: try so many files.

The flaw is a GRESKA puzzle or a wrong solution. A damage leaves a fair part of a planted puzzle in
the file, as nothing can find what is gone. If it cuts the duplicate out of a grid and leaves a
whole one, the file is no longer flawed.
"""

import re
import sys
from base64 import b64encode
from math import isqrt
from random import Random

from direct import BOXES, grade, verdict
from formats import BANKS, GRIDS, RECORDS, SOURCES, names_for, write, write_grids
from makers import bank, changed

from csp_sudoku import PuzzleError
from csp_sudoku.analysis.checker import Questions, examine_in_bulk
from csp_sudoku.engine.states import ONE_SOLUTION, SEVERAL_SOLUTIONS
from csp_sudoku.output.summary import flawed
from csp_sudoku.readers.common.options import ReadOptions
from csp_sudoku.readers.files import read_bytes

FORMS = [*GRIDS, *BANKS]
NAMES = ["Solution", "answers", "regional", "state", "[State]", "#12", "# 3", "%a", "// a", "notes"]
NAMES += ["regions", "mask", "history", "grid", "puzzle", "2024-01-05", "17", "x", "[Colours]", "-"]
WORDS = ["hard", "Solution:", "#7", "x", "17", "(ok)", "id=3", "Row", "..."]
OTHER_BLANKS = "o~O#@ +=,○⬜é"
PUZZLE_KEYS = ["puzzle", "grid", "givens", "p", "data"]
SOLUTION_KEYS = ["solution", "answer", "s", "full", "result", "expected_output", "output_grid"]
OTHER_KEYS = ["puzzle2", "hard", "board", "variation", "state", "mask", "b"]
PACKINGS = [
    lambda grid: b64encode(grid.encode()).decode(),
    lambda grid: re.sub(r"\.{1,26}", lambda blanks: chr(96 + len(blanks[0])), grid),
    lambda grid: [cell for cell, digit in enumerate(grid) if digit != "."],
    lambda grid: [{"at": cell, "is": digit} for cell, digit in enumerate(grid) if digit != "."],
    lambda grid: "".join("0" if digit == "." else "1" for digit in grid),
]


def planted_bank(random):
    """The text, and where in it the planted puzzle's cells start and end."""
    form, size = random.choice(FORMS), random.choice([9, 9, 9, *BOXES])
    count = random.choice([2, 3, 5, 12, 12, 50 if size < 10 else 4])
    puzzles, solutions = bank(size, random, count)
    victim = random.randrange(count)
    names = names_for(count, random)
    if random.random() < 0.5:
        names[victim] = random.choice(NAMES)
    style = random.choice(["plain", "titles", "solutions"])

    def text_with(grid):
        grids = [*puzzles[:victim], grid, *puzzles[victim + 1 :]]
        if form in GRIDS and style == "titles":
            return write_grids(form, grids, titles=names)
        return write(form, grids, solutions, None if style == "plain" else names)

    bad = puzzles[victim]
    while verdict(bad) == "OK":
        bad = changed(puzzles[victim], random.randrange(size * size), str(random.randint(1, 4)))
    text = text_with(bad)
    other = text_with("".join("2" if cell == "1" else "1" for cell in bad))
    start = next(i for i, pair in enumerate(zip(text, other, strict=False)) if len(set(pair)) > 1)
    ends = enumerate(zip(text[::-1], other[::-1], strict=False))
    return text, start, len(text) - next(i for i, (a, b) in ends if a != b), bad


def damaged_records(random):
    """A bank of records with solutions, in which one record or all are spoilt in one way."""
    size, count = random.choice([9, 9, 9, *BOXES]), random.choice([2, 3, 5, 12, 40])
    grids, solutions = bank(size, random, count + 1)
    puzzle_key, solution_key = random.choice(PUZZLE_KEYS), random.choice(SOLUTION_KEYS)
    form = random.choice(list(RECORDS))
    kind = random.choice(["packed puzzle", "swapped solutions", "second puzzle"])
    victims = range(count) if random.random() < 0.5 else [random.randrange(count)]
    bad = changed(changed(grids[-1], 0, "1"), 1, "1")
    pack, other_key = random.choice(PACKINGS), random.choice(OTHER_KEYS)
    records = []
    for index in range(count):
        record = {"id": index, puzzle_key: grids[index], solution_key: solutions[index]}
        if index in victims and kind == "packed puzzle":
            record[puzzle_key] = pack(bad)
        elif index in victims and kind == "swapped solutions":
            record[solution_key] = _lacking_givens(grids[index], solutions[(index + 1) % count])
        elif kind == "second puzzle":
            record[other_key] = bad if index in victims else ""
        records.append(record)
    return f"{kind} in {form}", RECORDS[form](records).encode(), bad


def _lacking_givens(puzzle, solution):
    """Another puzzle's solution may fit by chance. With other digits it does not."""
    fits = grade(puzzle, solution) == "correct"
    return solution.translate(str.maketrans("1234", "2341")) if fits else solution


def wrong_solution(random):
    """A bank with one wrong solution, in source code or in a file that has only solutions."""
    size, count = random.choice([9, 9, 9, *BOXES]), random.choice([1, 2, 3, 5, 12])
    grids, solutions = bank(size, random, count + 1)
    victim = random.randrange(count)
    own = solutions[victim]
    spoilt = changed(own, cell := random.randrange(size * size), "2" if own[cell] == "1" else "1")
    solutions[victim] = random.choice([spoilt, _lacking_givens(grids[victim], solutions.pop())])
    if random.random() < 0.5:
        form, names = random.choice(FORMS), random.choice([None, names_for(count, random)])
        text = write(form, solutions, solutions, names)
        return f"wrong solution in a file of its own, as {form}", text.encode(), solutions[victim]
    keys = random.choice(PUZZLE_KEYS), random.choice(SOLUTION_KEYS)
    records = []
    for index, pair in enumerate(zip(grids, solutions, strict=False)):
        fields = [*zip(keys, pair, strict=True), ("id", index), ("d", random.randint(-(10**5), 99))]
        records.append(dict(Random(victim).sample(fields, len(fields))))
    form = random.choice(list(SOURCES))
    return f"wrong solution in {form}", SOURCES[form](records).encode(), solutions[victim]


def damaged_file(seed):
    """What was done, the file's bytes, and the planted grid."""
    random = Random(seed)
    if seed % 5 == 3:
        return damaged_records(random)
    if seed % 5 == 4:
        return wrong_solution(random)
    text, start, stop, bad = planted_bank(random)
    at = random.randrange(start, stop)
    late = random.randrange((start + 2 * stop) // 3, stop)
    line_start, line_end = text.rfind("\n", 0, at) + 1, text.index("\n", at)
    first_line, last_line = text.rfind("\n", 0, start) + 1, text.index("\n", stop - 1) + 1
    joint = random.choice([line_end, max(line_start - 1, 0)])
    word, blank = random.choice(WORDS), random.choice(OTHER_BLANKS)
    lost = random.randrange(1, (stop - start) // 3)
    blanks = {
        ".": blank,
        "0": blank,
        "None": blank,
        "-1": blank,
        "_": blank,
        "*": blank,
        "x": blank,
    }
    reblanked = text[start:stop]
    for old, new in blanks.items():
        reblanked = reblanked.replace(old, new)
    kinds = {
        "none": text,
        "joined": text[:joint] + random.choice(["", " "]) + text[joint + 1 :],
        "split": text[:at] + "\n" + text[at:],
        "doubled": text[: line_end + 1] + text[line_start:],
        "line cut": text[:late] + text[text.index("\n", late) :],
        "stretch lost": text[:at] + text[at + lost :],
        "word before": text[:line_start] + f"{word} " + text[line_start:],
        "word after": text[:line_end] + f" {word}" + text[line_end:],
        "word before all": text[:first_line]
        + "".join(f"{word} {line}" for line in text[first_line:last_line].splitlines(True))
        + text[last_line:],
        "other blanks": text[:start] + reblanked + text[stop:],
        "cut off": text[:late],
    }
    kinds = {kind: damaged.encode() for kind, damaged in kinds.items()}
    head, middle, tail = text[:first_line], text[first_line:last_line], text[last_line:]
    kinds["a part in UTF-16"] = head.encode() + middle.encode("utf-16-le") + tail.encode()
    kinds["the rest in UTF-16"] = head.encode("utf-16") + middle.encode() + tail.encode("utf-16-le")
    kind = random.choice(list(kinds))
    return kind, kinds[kind], bad


def passes(data, *, strict=True):
    """The puzzles that were judged, or None if `--strict` objects; or, else, plain output does."""
    grids = []
    try:
        for batch in read_bytes([data], "in", ReadOptions(wants_grades=strict)):
            findings = examine_in_bulk(batch, Questions())
            if flawed(findings if strict else findings._replace(grades=None), {}):
                return None
            grids += batch.spelled(batch.digits)
    except PuzzleError:
        return None
    return grids


def passes_the_gate(data):
    """Whether `-s --strict` would pass the file, if it did not mind ambiguous puzzles."""
    try:
        for batch in read_bytes([data], "in", ReadOptions()):
            findings = examine_in_bulk(batch, Questions(solvability=True))
            states = findings.states.replace(bytes([SEVERAL_SOLUTIONS]), bytes([ONE_SOLUTION]))
            if flawed(findings._replace(states=states), {}):
                return False
    except PuzzleError:
        return False
    return True


def misses(kind, data, bad):
    """Which runs lose the puzzle. A grid that lost only its duplicate was judged, and is sound."""
    if kind.startswith(("wrong solution", "packed puzzle")):  # a full grid may be all that is read
        return ["-s strict"] if passes_the_gate(data) else []
    if kind.startswith("swapped"):  # plain output shows no grades
        return [] if passes(data) is None else ["strict"]
    grids = passes(data, strict=False)
    if grids is None or any(_is_mostly(grid, bad) for grid in grids):
        return []
    return ["plain"] if passes(data) is None else ["plain", "strict"]


def _is_mostly(grid, bad):
    return (
        grid != bad and len(grid) == len(bad) and sum(map(str.__eq__, grid, bad)) > 0.8 * len(bad)
    )


if __name__ == "__main__":
    first, count = (0, int(sys.argv[1])) if len(sys.argv) == 2 else map(int, sys.argv[1:])
    missed = 0
    for seed in range(first, first + count):
        kind, data, bad = damaged_file(seed)
        if runs := misses(kind, data, bad):
            missed += 1
            print(f"seed {seed}, size {isqrt(len(bad))}, {kind}:", *runs, flush=True)
    print(f"{missed} of {count} flawed files passed")
    sys.exit(bool(missed))
