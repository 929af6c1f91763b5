"""What the SVG draws for each kind of clue, and where. A cell is 56 wide."""

import re
from random import Random
from xml.etree import ElementTree

import pytest
from clues import MAKERS, Setter, f_puzzles, sudoku_maker, with_clue
from makers import SAMPLES, blanked, full_grid

from csp_sudoku import Layout, explain, read

PUZZLE = "1..4..1..1..4.2."
BLUE = "#0b6aa2"  # of whatever could go


def centre(row, column):
    return (column - 0.5) * 56, (row - 0.5) * 56


class Drawn:
    """The elements of an explanation's SVG."""

    def __init__(self, puzzle, **options):
        self.nodes = list(ElementTree.fromstring(explain(puzzle, **options).svg()).iter())
        self.texts = [node.text for node in self._named("text")]

    def _named(self, tag):
        return [node for node in self.nodes if node.tag.endswith(f"}}{tag}")]

    def circles(self):
        """The centre and the fill of each."""
        return [
            ((float(x.get("cx")), float(x.get("cy"))), x.get("fill")) for x in self._named("circle")
        ]

    def boxes(self, width):
        """The centre of each rectangle of this width."""
        sides = (
            [float(x.get(key, 0)) for key in ("x", "y", "width", "height")]
            for x in self._named("rect")
        )
        return [(x + w / 2, y + h / 2) for x, y, w, h in sides if w == width]

    def paths(self, **attributes):
        """The points of each path that has these attributes."""
        wanted = {key.replace("_", "-"): value for key, value in attributes.items()}.items()
        paths = [node.get("d") for node in self._named("path") if wanted <= node.attrib.items()]
        return [
            [tuple(map(float, x)) for x in re.findall(r"[ML](\S+) ([-\d.]+)", d)] for d in paths
        ]

    def cells_with(self, text):
        """The row and the column of each such text, which may lie beside the grid."""
        nodes = [
            x for x in self._named("text") if x.text == text and x.get("text-anchor") == "middle"
        ]
        return [(int(float(x.get("y")) // 56) + 1, int(float(x.get("x")) // 56) + 1) for x in nodes]


def plain(document):
    return Drawn(document, solvability=False)


def on_cells(key, *cells, **more):
    return plain(f_puzzles(6, **{key: [{"cells": list(cells), **more}]}))


def on_line(key, *cells, **more):
    return plain(f_puzzles(6, **{key: [{"lines": [list(cells)], **more}]}))


def numbered(*constraints):
    return plain(sudoku_maker(6, None, constraints))


@pytest.mark.parametrize("key, fill", [("difference", "#fff"), ("ratio", "#111")])
def test_a_dot_has_its_colour_and_lies_on_its_edge(key, fill):
    assert on_cells(key, "R1C1", "R1C2").circles() == [((56, 28), fill)]
    numbered_dot = on_cells(key, "R2C3", "R3C3", value="3")
    assert (numbered_dot.circles(), "3" in numbered_dot.texts) == ([((140, 112), fill)], True)


@pytest.mark.parametrize("key", ["thermometer", "slowthermometer"])
def test_a_bulb_is_at_the_start(key):
    drawn = on_line(key, "R3C3", "R3C2", "R2C1")
    assert drawn.circles()[0][0] == centre(3, 3)
    assert [centre(3, 3), centre(3, 2), centre(2, 1)] in drawn.paths(stroke_width="14")
    assert bool(drawn.paths(stroke="#fff")) == (key == "slowthermometer")


def test_an_arrow_has_its_ring_and_its_head():
    drawn = on_line("arrow", "R1C1", "R1C2", "R1C3", cells=["R1C1"])
    shaft, head = drawn.paths(stroke="#7d7d7d")
    assert drawn.boxes(44) == [centre(1, 1)]
    assert shaft[-1] == head[1] == centre(1, 3) and head[0][0] == head[2][0] < head[1][0]


@pytest.mark.parametrize("key, points_out", [("maximum", True), ("minimum", False)])
def test_a_fortress_points_to_the_smaller_digit(key, points_out):
    chevrons = on_cells(key, "R1C1", "R1C2").paths(stroke_width="1.5")
    barb, tip, _ = next(x for x in chevrons if x[1][1] == 28)  # the one on the right of r1c2
    assert (len(chevrons), tip[0] > barb[0] > 84 or barb[0] < 84) == (3, points_out)


@pytest.mark.parametrize(
    "key, label, noun",
    [
        ("whispers", "W", "whisper line"),
        ("germanwhispers", "W", "German whisper line"),
        ("dutchwhispers", "D", "Dutch whisper line"),
        ("entropicline", "E", "entropic line"),
        ("modularline", "M", "modular line"),
        ("renban", "R", "renban line"),
        ("nabner", "N", "nabner line"),
        ("palindrome", "P", "palindrome"),
        ("zipperline", "Z", "zipper line"),
        ("regionsumline", "Σ", "region sum line"),
    ],
)
def test_a_line_runs_through_its_cells_with_its_label(key, label, noun):
    drawn = on_line(key, "R2C2", "R3C2", "R4C3")
    assert drawn.paths(stroke_width="14") == [[centre(2, 2), centre(3, 2), centre(4, 3)]]
    assert (drawn.cells_with(label), f"{label}: {noun}" in drawn.texts) == ([(3, 2)], True)


def test_the_ends_of_thin_lines():
    for key in "betweenline", "doublearrow":
        rings = on_line(key, "R1C1", "R1C2", "R2C3").circles()
        assert rings[:2] == [(centre(1, 1), "none"), (centre(2, 3), "none")]
    diamonds = on_line("lockout", "R1C1", "R1C2", "R2C3").paths(stroke_width="2.5")
    assert [(x[1][0], x[0][1]) for x in diamonds] == [centre(1, 1), centre(2, 3)]


def test_lines_of_groups_are_told_apart():
    groupings = [6, 24, 96], [18, 36, 72], [42, 84], [14, 112], [6, 120]
    lines = [
        {"type": 406, "lines": [[6 * at, 6 * at + 1]], "groups": x}
        for at, x in enumerate(groupings)
    ]
    drawn = numbered(*lines, {"type": 405, "lines": [[30, 31, 32]]})
    labels = ["E", "M", "O", "G1", "G2", "Q"]
    assert [drawn.cells_with(label) for label in labels] == [[(row, 2)] for row in range(1, 7)]
    assert "G2: line of groups 1 2 / 3 4 5 6" in " ".join(drawn.texts)


def test_cells_that_lie_apart_are_paired_by_letters():
    drawn = numbered({"type": 302, "groups": [[0, 15], [5, 30]]}, {"type": 306, "cells": [7, 10]})
    assert [drawn.cells_with(x) for x in ("=A", "=B")] == [[(1, 1), (3, 4)], [(1, 6), (6, 1)]]
    assert drawn.circles() == [(centre(2, 2), "none"), (centre(2, 5), "none")]
    assert on_cells("clone", "R1C1", cloneCells=["R4C4"]).cells_with("A") == [(1, 1), (4, 4)]


def test_an_area_has_its_outline_and_its_value():
    cage = on_cells("killercage", "R2C2", "R2C3", value="7")
    (outline,) = cage.paths(stroke_dasharray="4 3")
    assert (min(outline), max(outline), cage.cells_with("7")) == ((60, 60), (164, 108), [(2, 2)])
    assert on_cells("extraregion", "R1C2", "R5C5").boxes(56) == [centre(1, 2), centre(5, 5)]
    assert on_cells("cage", "R1C2", "R1C3", value="DR4", fontC="#000").cells_with("DR4") == [(1, 2)]
    counting = numbered({"type": 304, "cages": [{"cells": [8, 9], "value": "2301"}]})
    assert counting.cells_with("23 01") == [(2, 3)]


def test_marks_in_cells_on_edges_and_at_corners():
    assert on_cells("odd", "R2C3").circles() == [(centre(2, 3), "#d4d4d4")]
    assert on_cells("even", "R2C3").boxes(40) == [centre(2, 3)]
    assert on_cells("xv", "R1C1", "R2C1", value="V").boxes(13) == [(28, 56)]
    assert "X" in on_cells("xv", "R1C1", "R2C1", value="X").texts
    quadruple = on_cells("quadruple", "R1C2", "R1C3", "R2C2", "R2C3", values=[2, 1])
    assert (quadruple.circles(), "1 2" in quadruple.texts) == ([((112, 56), "#fff")], True)
    marks = {"puzzle": "." * 36, "givenPencilMarks": [{"cell": "r3c1", "values": [1, 5]}]}
    assert plain(marks).cells_with("15") == [(3, 1)]
    for key in "rowindexer", "columnindexer", "boxindexer":
        assert on_cells(key, "R4C5").cells_with(key[0]) == [(4, 5)]


def test_a_clue_outside_has_the_frame_of_its_kind():
    def outside(key, **more):
        return plain(f_puzzles(6, **{key: [{"cell": "R2C0", "value": "3", **more}]}))

    sandwich, x_sum, skyscraper = map(outside, ["sandwichsum", "xsum", "skyscraper"])
    assert [x.cells_with("3") for x in (sandwich, x_sum, skyscraper)] == [[(2, 0)]] * 3
    assert [len(x.circles()) for x in (sandwich, x_sum, skyscraper)] == [0, 1, 0]
    assert [len(x.boxes(22)) for x in (sandwich, x_sum, skyscraper)] == [0, 0, 1]
    (tail, tip), _ = outside("littlekillersum", direction="DR").paths(stroke_width="1.4")
    assert tip[0] > tail[0] and tip[1] > tail[1]
    room = numbered({"type": 504, "clues": [{"outerCell": 1, "value": 3}]})
    assert (room.cells_with("3"), len(room.paths(stroke="#555"))) == ([(0, 1)], 1)


@pytest.mark.parametrize(
    "key, ends", [("diagonal-", {(0, 0), (224, 224)}), ("diagonal+", {(224, 0), (0, 224)})]
)
def test_a_diagonal_runs_from_corner_to_corner(key, ends):
    (line,) = plain(f_puzzles(**{key: True})).paths(stroke="#3a9fd0")
    assert {(round(x), round(y)) for x, y in line} == ends


@pytest.mark.parametrize("kind", MAKERS)
def test_a_broken_clue_stands_out(kind):
    random = Random(1)
    clue, holds = MAKERS[kind](setter := Setter(kind, grid := full_grid(6, random), random))
    while holds(setter.digits):
        clue, holds = MAKERS[kind](setter)
    for puzzle, is_broken in (grid, True), (blanked(grid, 1, random), False):
        nodes = plain(with_clue(puzzle, clue)).nodes
        marks = [node for node in nodes if node.get("stroke") == "#b91c1c"]
        assert (len(marks) > 1) == is_broken  # one is in the legend


def test_a_wrong_total_is_struck_out_for_the_right_one():
    (puzzle,) = read(SAMPLES / "killer-typo.json")
    drawn = Drawn(puzzle)
    totals = [str(rule.value) for rule in puzzle.layout.rules]
    assert sorted(filter(str.isdecimal, drawn.texts)) == sorted([*totals, "21"])
    assert (4, 1) in drawn.cells_with("21") and (4, 1) in drawn.cells_with("22")


def test_a_change_is_written_beside_its_clue():
    line = Drawn(f_puzzles(4, PUZZLE, thermometer=[{"lines": [["R1C4", "R1C3", "R1C2"]]}]))
    dot = Drawn(f_puzzles(4, PUZZLE, ratio=[{"cells": ["R3C3", "R3C4"]}]))
    assert (line.cells_with("→ reversed"), dot.cells_with("→ white dot")) == ([(1, 2)], [(3, 4)])


def test_only_telling_clues_are_marked_as_redundant():
    (killer,) = read(SAMPLES / "killer.json")
    assert not [node for node in Drawn(killer).nodes if node.get("stroke") == BLUE]
    sandwich = Drawn(f_puzzles(4, PUZZLE, sandwichsum=[{"cell": "R1C0", "value": 5}]))
    ((left, right),) = sandwich.paths(stroke=BLUE)
    assert left[1] == right[1] and right[0] < 0  # a line under it, and no ring as an X-sum has
    assert not [at for at, _ in sandwich.circles() if at[0] < 0]


def test_an_ambiguous_puzzle_has_its_pencil_marks_and_its_forced_digits():
    drawn = Drawn("1..4..1..1..4...")
    assert drawn.cells_with("23") == [
        (1, 2),
        (1, 3),
        (2, 1),
        (2, 4),
        (3, 1),
        (3, 4),
        (4, 2),
        (4, 3),
    ]
    italic = [node.text for node in drawn.nodes if node.get("font-style") == "italic"]
    assert (italic, (4, 4) in drawn.cells_with("1")) == (
        ["4", "4", "1", "1"],
        True,
    )  # and the legend


def test_a_name_stays_text():
    layout = Layout(4, rules={"<script>&\x1b": (lambda a: a > 1, ["r1c1"])})
    assert "rules: <script>&\\x1b (to change)" in Drawn(PUZZLE, layout=layout).texts
    assert "rules: anti-knight" in plain(f_puzzles(antiknight=True)).texts


def test_a_chain_of_clones_has_one_letter():
    pairs = ("R1C1", "R2C3"), ("R3C2", "R4C4"), ("R2C3", "R3C2")
    clones = [{"cells": [one], "cloneCells": [other]} for one, other in pairs]
    drawn = Drawn({"puzzle": "." * 16, "clone": clones}, solvability=False)
    assert drawn.cells_with("A") == [(1, 1), (2, 3), (3, 2), (4, 4)]


def test_a_line_with_no_letter_has_no_label_or_key():
    drawn = on_line("thermometer", "R3C3", "R3C2", "R2C1")
    assert len(drawn.circles()) == 1 and not [x for x in drawn.texts if "thermometer" in x]


def test_an_arrow_of_one_cell_leaves_its_bulb_at_the_nearer_end():
    drawn = on_line("arrow", "R1C2", "R1C3", cells=["R1C1", "R1C2"])
    assert drawn.paths(stroke="#7d7d7d")[0] == [(84 + 22, 28), centre(1, 3)]
