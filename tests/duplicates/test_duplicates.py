"""Repeats, compiled and as plain Python, against a search over every move."""

import importlib.util
import sys
from collections import Counter
from functools import cache
from itertools import chain, combinations, permutations, product
from operator import itemgetter
from pathlib import Path
from random import Random

import pytest
from direct import BOXES, DIGITS
from makers import COCI_1, INKALA, blanked, changed, jigsaw, pattern, relabelled, shuffled

from csp_sudoku import Layout, PuzzleError
from csp_sudoku import duplicates as package
from csp_sudoku.duplicates import Repeats

NEW = (-1, False)


@pytest.fixture(params=["installed", "uncompiled"])
def either_build(request, monkeypatch):
    if request.param == "uncompiled":
        use_sources(monkeypatch)


def use_sources(monkeypatch):
    monkeypatch.setitem(sys.modules, "cython", None)
    for name in ("store", "canonical_form"):
        path = Path(package.__file__).with_name(f"{name}.py")
        spec = importlib.util.spec_from_file_location(f"{package.__name__}.{name}", path)
        module = importlib.util.module_from_spec(spec)
        monkeypatch.setitem(sys.modules, spec.name, module)
        spec.loader.exec_module(module)
    assert not module.cython.compiled
    monkeypatch.setattr(package, "CanonicalForms", module.CanonicalForms)
    return module


def add(repeats, layout, *grids):
    digits = bytes(f".{DIGITS}?".index(cell) for cell in "".join(grids))
    return list(zip(*repeats.add(layout, digits), strict=True))


def by_class(grids, classes):
    """What `add` should give for grids whose classes are known."""
    firsts = map(classes.index, classes)
    return [
        NEW if i == first else (first, grids[i] == grids[first]) for i, first in enumerate(firsts)
    ]


def transposed(grid, size):
    return "".join(grid[column::size] for column in range(size))


def named(grid):
    """With its digits renamed in order of appearance."""
    digits = "".join(dict.fromkeys(grid.replace(".", "")))
    return grid.translate(str.maketrans(digits, DIGITS[: len(digits)]))


@cache
def moves(height, width):
    size = height * width

    def orders(span):
        groups = [permutations(range(first, first + span)) for first in range(0, size, span)]
        return [[*chain(*order)] for lines in product(*groups) for order in permutations(lines)]

    pairs = list(product(orders(height), orders(width)))
    cells = [[r * size + c for r in rows for c in columns] for rows, columns in pairs]
    if height == width:
        cells += [[r * size + c for c in columns for r in rows] for rows, columns in pairs]
    return [itemgetter(*move) for move in cells]


@cache
def small_bank(box, count):
    """Grids, valid or not, with disguises and near misses, and their classes by brute force."""
    size, random, grids = box[0] * box[1], Random(1), []
    for _ in range(count):
        scrawl = "".join(random.choices(DIGITS[: random.randint(1, size)], k=size**2))
        grid = blanked(random.choice([pattern(size), scrawl]), random.randint(0, 9) / 10, random)
        miss = changed(grid, random.randrange(size**2), random.choice("." + DIGITS[:size]))
        for original in (grid, miss, transposed(grid, size)):
            disguises = ["".join(move(original)) for move in random.choices(moves(*box), k=3)]
            grids += [original, original, *(relabelled(each, random) for each in disguises)]
    random.shuffle(grids)
    classes = {}
    for number, grid in enumerate(grids):
        if named(grid) not in classes:
            classes |= {named("".join(move(grid))): number for move in moves(*box)}
    return grids, by_class(grids, [classes[named(grid)] for grid in grids])


@pytest.mark.parametrize("box, count", [((2, 2), 120), ((1, 4), 20), ((2, 3), 12), ((3, 2), 6)])
def test_small_grids_agree_with_brute_force(either_build, box, count):
    grids, expected = small_bank(box, count)
    assert add(Repeats(), Layout(box=box), *grids) == expected


def test_a_poor_hash_changes_no_result(monkeypatch):
    monkeypatch.setattr(use_sources(monkeypatch), "_mix", lambda value: value % 5)
    grids, expected = small_bank((2, 2), 120)
    assert add(Repeats(), Layout(4), *grids[:250]) == expected[:250]


def test_forms_with_one_hash_do_not_match(monkeypatch):
    use_sources(monkeypatch)
    repeats = Repeats()
    grids = ["1234232333224133", "1234.32333324133"]
    assert add(repeats, Layout(4, diagonal=True), *grids) == [NEW, NEW]
    table = repeats._forms.store
    assert len({table.words[entry] for entry in table.slots if entry}) == 1


def traits(grid, size):
    """What no move changes: how often the digits occur, and the rectangles of two digits."""
    rows = [grid[start : start + size] for start in range(0, size**2, size)]
    rectangles = sum(
        (top[a], top[b]) == (bottom[b], bottom[a])
        for top, bottom in combinations(rows, 2)
        for a, b in combinations(range(size), 2)
    )
    return sorted(Counter(grid.replace(".", "")).values()), rectangles


def assert_disguises_match(grids, size, random):
    originals = list({str(traits(grid, size)): grid for grid in grids}.values())
    assert len(originals) > 1
    height, width = BOXES[size]
    turned = [transposed(grid, size) if height == width else grid for grid in originals]
    grids = [*originals, *(shuffled(grid, random) for grid in originals + turned), *originals]
    expected = by_class(grids, [*range(len(originals))] * 4)
    assert add(Repeats(), Layout(size), *grids) == expected


@pytest.mark.parametrize("size", [8, 9, 10, 12, 16])
@pytest.mark.parametrize("blanks", [0.1, 0.6, 0.9])
def test_shuffles_match_and_near_misses_do_not(either_build, size, blanks):
    random = Random(size)
    grid = blanked(pattern(size), blanks, random)
    misses = [changed(grid, cell, random.choice("." + DIGITS[:size])) for cell in range(size)]
    assert_disguises_match([*misses, grid], size, random)


def assert_symmetric_grids_match(size):
    grids = [pattern(size), "1" * size**2, "." * size**2, DIGITS[:size].ljust(size**2, ".")]
    grids += [changed(grid, 1, "3") for grid in grids]
    if size == 16:  # addition without carries, and the same with one rectangle turned over
        table = "".join(DIGITS[(r % 4 * 4 + r // 4) ^ c] for r in range(16) for c in range(16))
        grids += [table, "21" + table[2:64] + "12" + table[66:]]
    assert_disguises_match(grids, size, Random(size))


@pytest.mark.parametrize("size", [9, 12, 16])
def test_symmetric_grids(size):
    assert_symmetric_grids_match(size)


@pytest.mark.parametrize("size", [8, 12, 16])
def test_grids_whose_lines_look_alike_without_being_so(size):
    random, grids = Random(size), []
    for share in (0.05, 0.1, 0.2, 0.5):  # of the 2x2 chequers that are turned over
        turns = {pair: random.random() < share for pair in product(range(size // 2), repeat=2)}
        cells = product(range(size), repeat=2)
        grids.append("".join("12"[(r + c + turns[r // 2, c // 2]) % 2] for r, c in cells))
    assert_disguises_match(grids, size, random)


def test_symmetric_grids_as_plain_python(monkeypatch):
    use_sources(monkeypatch)
    assert_symmetric_grids_match(9)


@pytest.mark.parametrize(
    "layout",
    [
        Layout(diagonal=True),
        Layout(regions=jigsaw(9, Random(1))[0]),
        Layout(extra=[[f"r{row}c{column}" for row in "234" for column in "234"]]),
    ],
)
def test_variants_allow_relabelling_alone(either_build, layout):
    random, repeats = Random(1), Repeats()
    assert add(repeats, Layout(), INKALA) == [NEW]
    grids = [INKALA, shuffled(INKALA, random), transposed(INKALA, 9), relabelled(INKALA, random)]
    assert add(repeats, layout, *grids, INKALA) == [NEW, NEW, NEW, (1, False), (1, True)]


def test_layouts_mix_and_keep_apart(either_build):
    regions, other_regions = (jigsaw(6, Random(seed))[0] for seed in (1, 2))
    layouts = [Layout(box=(2, 3)), Layout(box=(3, 2)), Layout(4), Layout(regions=other_regions)]
    repeats = Repeats()
    for layout in [*layouts, Layout(regions=regions)]:
        assert add(repeats, layout, "12".ljust(layout.size**2, ".")) == [NEW]
    for number, layout in enumerate([*layouts, Layout(regions=relabelled(regions, Random(1)))]):
        assert add(repeats, layout, "12".ljust(layout.size**2, ".")) == [(number, True)]


def test_unreadable_records_take_a_number_and_match_nothing(either_build):
    repeats, broken = Repeats(), changed(COCI_1, 80, "A")
    assert add(repeats, Layout(), broken, broken, "?" * 81, COCI_1) == [NEW] * 4
    assert list(repeats.add(Layout(), bytearray(b"\xff" * 162))[0]) == [-1, -1]
    assert add(repeats, Layout()) == []
    with pytest.raises(PuzzleError, match="80 cells"):
        add(repeats, Layout(), COCI_1[1:])
    assert add(repeats, Layout(), INKALA, COCI_1, INKALA) == [NEW, (3, True), (6, True)]


def test_a_bank_longer_than_a_slice():
    random = Random(1)
    grids = ["".join(random.choices(".1234", k=16)) for _ in range(25_000)]
    firsts = {}
    for number, grid in enumerate(grids):
        firsts.setdefault(named(grid), number)
    again = [(firsts[named(grid)], grids[firsts[named(grid)]] == grid) for grid in grids]
    assert add(Repeats(), Layout(4, diagonal=True), *grids, *grids)[len(grids) :] == again
