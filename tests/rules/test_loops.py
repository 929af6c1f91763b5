"""A line may be closed, or pass through a cell twice. It then gets the right count or an error."""

from itertools import groupby, pairwise

import direct
import pytest
from clues import LINES, cycles, differ, f_puzzles, on, sudoku_maker
from hypothesis import given
from hypothesis import strategies as st

from csp_sudoku import PuzzleError, check, explain
from csp_sudoku.rules.kinds import KINDS, LINE

GRIDS = [[int(digit) for digit in grid] for grid in direct.completions("." * 16)]
BOX_OF = [cell // 8 * 2 + cell % 4 // 2 for cell in range(16)]


def equal_sums(pieces):
    return lambda digits: len({sum(digits[cell] for cell in piece) for piece in pieces}) == 1


def connected_pieces(cells):
    pieces = {cell: frozenset([cell]) for cell in cells}
    for one, other in pairwise(cells):
        if BOX_OF[one] == BOX_OF[other]:
            pieces |= dict.fromkeys(joined := pieces[one] | pieces[other], joined)
    return set(pieces.values())


def line_and_check(kind, cells):
    """A document with this one line, and a check that is written from the rule's words."""
    names = [direct.name(cell, 4) for cell in cells]
    document = f_puzzles(**{kind: [{"lines": [names]}]})
    match kind:
        case "renban" | "nabner":  # these go by the set of their cells
            return document, on(set(cells), LINES[kind][0](4))
        case "thermometer" | "slowthermometer":
            return document, on(cells, lambda x: x == sorted(x) and ("slow" in kind or differ(x)))
        case "arrow":
            document["arrow"][0]["cells"] = names[:1]
            return document, on(cells, lambda x: x[0] == sum(x[1:]))
        case "regionsumline":
            return document, equal_sums([[*x] for _, x in groupby(cells, BOX_OF.__getitem__)])
        case "region sum figure":
            clue, holds = {"type": 404}, equal_sums(connected_pieces(cells))
        case "sequence line":
            clue = {"type": 405}
            holds = on(cells, lambda x: len({b - a for a, b in pairwise(x)}) == 1)
        case "parity line":
            clue = {"type": 406, "groups": [0b1010, 0b10100]}
            holds = on(cells, cycles(lambda digit: digit % 2, 2))
        case "grouped line":
            clue = {"type": 406, "groups": [0b110, 0b11000]}
            holds = on(cells, cycles(lambda digit: digit > 2, 2))
        case _:
            return document, on(cells, LINES[kind][0](4))
    return sudoku_maker(constraints=[clue | {"lines": [cells]}]), holds


@pytest.mark.parametrize("kind", [name for name, kind in KINDS.items() if kind.shape == LINE])
def test_a_line_that_meets_itself(kind):
    counted = []

    @given(st.lists(st.sampled_from([0, 1, 2, 5, 6, 9, 10]), min_size=2, max_size=6), st.data())
    def is_counted_rightly(cells, data):
        cells = [*cells, cells[data.draw(st.sampled_from([0, 0, 1]))]]
        document, holds = line_and_check(kind, cells)
        try:
            count = check(document, count=999).count
        except PuzzleError:
            return
        assert count == sum(map(holds, GRIDS))
        assert explain(document).svg().startswith("<svg")
        counted.append(count)

    is_counted_rightly()
    assert len(counted) > 12


@pytest.mark.parametrize("kind", ["lockout", "betweenline"])
def test_a_closed_line_on_a_9x9_grid(kind):
    document = f_puzzles(9, **{kind: [{"lines": [["R1C1", "R1C2", "R2C2", "R2C1", "R1C1"]]}]})
    assert [repair.rule for repair in explain(document).rule_repairs] == [f"{kind} at r1c1"]
