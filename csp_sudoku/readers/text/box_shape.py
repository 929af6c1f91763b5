"""Find the shape of the boxes that a grid's bars, gaps, borders and empty lines show."""

from collections.abc import Sequence
from itertools import pairwise

from csp_sudoku.layout import NO_ONE_BOX, Box
from csp_sudoku.readers.common.record import Row

from .notations import BAR, HEAVY_BAR, boxes_in

_ONE_SHAPE = 4, 9  # sizes whose boxes can only be square


def drawn_box(
    rows: Sequence[Row], lines: list[str], table: list[list[str]], borders: dict[int, str]
) -> Box | None:
    """Return the height and width of the boxes as the text draws them.

    It is None if the text shows none, or the size allows just one shape. It is NO_ONE_BOX if the
    text draws jigsaw regions, or a height and a width that do not fit the size.

    `lines` are the rows without any labels, and `table` has their cells. `borders` has each
    horizontal rule, such as `---+---`, by the number of the line below it.
    """
    size = len(lines)
    if _has_jigsaw_bars(lines):
        return NO_ONE_BOX
    if size in _ONE_SHAPE:
        return None
    width = _width_by_bars(lines[0], size) or _width_by_gaps(lines, table)
    numbers = pairwise(number for number, _ in rows)
    height = _period([(below - above, borders.get(below)) for above, below in numbers])
    if width and height:
        return (height, width) if height * width == size else NO_ONE_BOX
    return (size // width, width) if width else (height, size // height) if height else None


def _has_jigsaw_bars(lines: list[str]) -> bool:
    """Whether more than two rows have an unusual number of bars, as in a jigsaw's frame."""
    if not BAR.search(lines[0] + lines[1]):
        return False
    counts = [len(BAR.findall(line.strip(), 1)) for line in lines]
    return len(lines) - max(map(counts.count, counts)) > 2


def _width_by_bars(line: str, size: int) -> int:
    """Return the boxes' width by a row's bars, the heavy ones if it has any; or 0."""
    for bars in (HEAVY_BAR, BAR):
        if 1 < (count := len(boxes_in(bars.split(line)))) < size and size % count == 0:
            return size // count
    return 0


def _width_by_gaps(lines: list[str], table: list[list[str]]) -> int:
    """Return the boxes' width by wider gaps that are alike in every row; or 0.

    Numbers may be set flush right, flush left or neither.
    """
    if not all(map(all, table)):
        return 0
    for measure in range(3):
        steps = _steps(lines[0], table[0], measure)
        others = (_steps(line, tokens, measure) for line, tokens in zip(lines, table, strict=True))
        if (width := _period(steps)) and all(each == steps for each in others):
            return width
    return 0


def _steps(line: str, tokens: list[str], measure: int) -> list[int]:
    """Return the distances in characters between a row's neighbouring cells.

    `measure` is 0 for the gap between them, 1 for start to start, or 2 for end to end.
    """
    steps, start, end = [], 0, 0
    for token in tokens:
        found = line.find(token, end)
        steps.append((found - end, found - start, found + len(token) - end)[measure])
        start, end = found, found + len(token)
    return steps[1:]


def _period(partings: Sequence[object]) -> int:
    """Return the boxes' length, given what stands between each two cells or rows; or 0.

    It is n if every n-th item, and no other, differs from the first: `[1, 1, 2, 1, 1]` gives 3.
    """
    size = len(partings) + 1
    starts = [at for at, parting in enumerate(partings, 1) if parting != partings[0]]
    is_regular = starts and [*starts, size] == [*range(starts[0], size + 1, starts[0])]
    return starts[0] if is_regular else 0
