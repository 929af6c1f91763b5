"""Each kind of rule against a check that shares no code with it, where its settings matter."""

from random import Random

import direct
import pytest
from clues import MAKERS, Setter, f_puzzles, sudoku_maker, with_clue
from makers import full_grid
from oracle_counts import BLANKS, disagreements

from csp_sudoku import check
from csp_sudoku.rules.kinds import KINDS


def cases(kind, size, random):
    """Grids with a clue of this kind: some that obey it, and as many that do not."""
    found = {True: [], False: []}
    while min(map(len, found.values())) < 12:
        grid = full_grid(size, random)
        for _ in range(20):
            setter = Setter(kind, grid, random)
            clue, holds = MAKERS[kind](setter)
            found[holds(setter.digits)].append((grid, clue, holds))
    return found[True][:12], found[False][:12]


@pytest.mark.parametrize("kind", MAKERS)
@pytest.mark.parametrize("size", [6, 8, 9])
def test_a_clue(kind, size):
    obeying, breaking = cases(kind, size, Random(size))
    assert {check(with_clue(*case[:2])).verdict for case in obeying} == {"OK"}
    assert {check(with_clue(*case[:2])).verdict for case in breaking} == {"GRESKA"}
    for grid, clue, holds in obeying[:3] + breaking[:1]:
        puzzle = grid.translate({ord(digit): "." for digit in Random(grid).sample(grid[:size], 3)})
        grids = ([int(digit) for digit in each] for each in direct.completions(puzzle))
        assert check(with_clue(puzzle, clue), count=10**6).count == sum(map(holds, grids))


def pairs(size, *moves):
    setter = Setter(None, "1" * size**2, None)
    return [(cell, other) for cell in range(size**2) for other in setter.beside(cell, moves)]


def everywhere(moves, holds):
    return lambda d: all(holds(d[a], d[b]) for a, b in pairs(round(len(d) ** 0.5), *moves))


SIDES = (0, 1), (1, 0)
DOT = {"cells": ["R1C1", "R1C2"], "value": 3}
PARITIES = [0b1010101010, 0b0101010100]
# By kind: f-puzzles' keys or Sudoku Maker's constraints, and what they ask of a 9x9 grid.
EVERYWHERE = [
    ("antiknight", {"antiknight": True}, everywhere([(1, 2), (2, 1), (1, -2), (2, -1)], int.__ne__)),
    ("antiknight", [{"type": 13}], everywhere([(1, 2), (2, 1), (1, -2), (2, -1)], int.__ne__)),
    ("antiking", {"antiking": True}, everywhere([(1, 1), (1, -1)], int.__ne__)),
    ("antiking", [{"type": 12}], everywhere([(1, 1), (1, -1)], int.__ne__)),
    ("diagonal-", {"diagonal-": True}, lambda d: len(set(d[::10])) == 9),
    ("diagonal-", [{"type": 10}], lambda d: len(set(d[::10])) == 9),
    ("diagonal+", {"diagonal+": True}, lambda d: len(set(d[8:80:8])) == 9),
    ("diagonal+", [{"type": 11}], lambda d: len(set(d[8:80:8])) == 9),
    ("disjointgroups", [{"type": 14}], lambda d: len({(c // 9 % 3, c % 3, d[c]) for c in range(81)}) == 81),
    ("nonconsecutive", {"nonconsecutive": True}, everywhere(SIDES, lambda a, b: abs(a - b) != 1)),
    ("nonconsecutive", [{"type": 15}], everywhere(SIDES, lambda a, b: abs(a - b) != 1)),
    ("negative difference", [{"type": 200, "negative": [4]}], everywhere(SIDES, lambda a, b: abs(a - b) != 4)),
    ("negative ratio", {"negative": ["ratio"]}, everywhere(SIDES, lambda a, b: a != 2 * b and b != 2 * a)),
    ("negative ratio", [{"type": 201, "negative": [4]}], everywhere(SIDES, lambda a, b: a != 4 * b and b != 4 * a)),
    ("negative ratio", {"negative": ["ratio"], "ratio": [DOT]}, lambda d: [(a, b) for a, b in pairs(9, *SIDES) if d[a] == 3 * d[b] or d[b] == 3 * d[a]] == [(0, 1)]),
    ("negative xv", {"negative": ["xv"]}, everywhere(SIDES, lambda a, b: a + b not in (5, 10))),
    ("negative xv", [{"type": 202, "negative": [5]}], everywhere(SIDES, lambda a, b: a + b != 5)),
    ("diverse groups", [{"type": 16, "groups": [0b110, 0b11000, 1 << 5, 1 << 6, 1 << 7, 1 << 8, 1 << 9]}], lambda d: all(len({{2: 1, 4: 3}.get(d[c + x], d[c + x]) for x in (0, 1, 9, 10)}) == 4 for c in range(72) if c % 9 < 8)),
    ("global groups", [{"type": 16, "groups": PARITIES}], lambda d: all(len({d[c + x] % 2 for x in (0, 1, 9, 10)}) == 2 for c in range(72) if c % 9 < 8)),
]  # fmt: skip


@pytest.mark.parametrize("kind, clue, holds", EVERYWHERE, ids=[case[0] for case in EVERYWHERE])
def test_a_rule_for_the_whole_grid(kind, clue, holds):
    """The engine finds a grid that obeys it; then the counts near that grid must agree."""
    report = check(with_clue("." * 81, clue), solvability=True)
    assert kind in [rule.kind for rule in report.puzzle.layout.rules]
    assert holds([int(digit) for digit in report.solution])
    for blanks in "123", "568", "479":
        puzzle = report.solution.translate(dict.fromkeys(map(ord, blanks), "."))
        grids = list(direct.completions(puzzle))
        obeys = [holds([int(digit) for digit in grid]) for grid in grids]
        layout = report.puzzle.layout
        assert [check(grid, layout=layout).verdict == "OK" for grid in grids[:40]] == obeys[:40]
        assert check(with_clue(puzzle, clue), count=10**6).count == sum(obeys)


def test_every_kind_is_tested():
    tested = {*MAKERS, *(case[0] for case in EVERYWHERE), "own", "sum"}  # the last in test_rules
    variations = {"slanted xsum", "branching renban", "usual whispers", "two lists of maxima"}
    assert tested - variations == set(KINDS)


@pytest.mark.parametrize("size, gap", [(5, 3), (7, 4), (9, 5), (16, 8)])
def test_the_usual_gap_of_whispers(size, gap):
    clue = [{"lines": [["R1C1", "R1C2"]]}]
    for second, verdict in (gap, "GRESKA"), (gap + 1, "OK"):
        givens = f"1{direct.DIGITS[second - 1]}".ljust(size * size, ".")
        assert check(f_puzzles(size, givens, whispers=clue)).verdict == verdict


@pytest.mark.parametrize(
    "givens, dot, ban, verdict",
    [
        ("12", {"type": 200, "value": 1}, {"type": 15}, "OK"),
        ("12", {"type": 201, "value": 2, "overrideNegativeDifferences": False}, {"type": 15}, "GRESKA"),
        ("12", {"type": 201, "value": 2}, {"type": 15}, "OK"),
        ("12", {"type": 202, "value": 3}, {"type": 15}, "GRESKA"),
        ("12", {"type": 200, "value": 1, "overrideNegativeRatios": False}, {"type": 201, "negative": [2]}, "GRESKA"),
        ("12", {"type": 200, "value": 1}, {"type": 201, "negative": [2]}, "OK"),
        ("14", {"type": 202, "value": 0, "negative": [5]}, {"type": 0}, "OK"),
        ("14", {"type": 202, "value": 0}, {"type": 202, "negative": [5]}, "GRESKA"),
    ],
)  # fmt: skip
def test_which_of_sudoku_makers_dots_lift_a_ban(givens, dot, ban, verdict):
    dots = {key: dot[key] for key in dot if key != "value"}
    dots["clues"] = [{"edge": 1, "value": dot["value"]}]
    assert check(sudoku_maker(9, givens.ljust(81, "."), [ban, dots])).verdict == verdict


def test_an_arrow_may_be_long():
    grid = full_grid(9, Random(1))
    shaft = range(9, 54)
    digits = str(sum(int(grid[cell]) for cell in shaft))
    bulb = [grid.index(digit, 54 + 9 * at) for at, digit in enumerate(digits)]
    arrows = [{"bulbCells": bulb[::-1], "arrows": [[bulb[0], *shaft]]}]
    puzzle = sudoku_maker(9, "." * 27 + grid[27:], [{"type": 408, "bulbsWithArrows": arrows}])
    assert check(puzzle, solvability=True).solvability == "multiple"


@pytest.mark.parametrize("size", BLANKS)
def test_counts_with_many_rules(either_build, size):
    wrong, compared = disagreements(range(8 if size < 9 else 4), size)
    assert (wrong, compared > 0) == ([], True)


@pytest.mark.parametrize("odd_one", [None, *range(7)])
def test_each_piece_of_a_long_region_sum_line_counts(odd_one):
    """The line winds through seven boxes, and has two cells in each."""
    pieces = [(0, 1), (12, 13), (24, 25), (33, 43), (39, 49), (27, 37), (55, 65)]
    digits = ["."] * 81
    for at, (piece, pair) in enumerate(
        zip(pieces, ["18", "27", "36", "45", "81", "72", "63"], strict=True)
    ):
        digits[piece[0]], digits[piece[1]] = pair[0], "9" if at == odd_one else pair[1]
    line = [direct.name(cell, 9) for piece in pieces for cell in piece]
    assert check("".join(digits)).verdict == "OK"
    record = {"puzzle": "".join(digits), "regionsumline": [{"lines": [line]}]}
    assert check(record).verdict == ("OK" if odd_one is None else "GRESKA")
