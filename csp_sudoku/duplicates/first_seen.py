"""For each duplicate puzzle, find where in the input its first occurrence is."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from csp_sudoku.batch import Batch


class Repeat(NamedTuple):
    """The place of the earlier puzzle that one repeats, and whether the two are identical."""

    source: str | None
    line: int | None
    path: str | None
    exact: bool  # if not, they are only equivalent, as by relabelling the digits


class FirstPlaces:
    """Finds repeats across all inputs. It must be given their batches in order."""

    def __init__(self) -> None:
        from . import Repeats  # imported late, to keep start-up quick

        self._repeats = Repeats()
        self._starts = [0]  # the number of each batch's first puzzle, counted over all inputs
        self._places: list[tuple[str | None, Sequence[int], Mapping[int, str]]] = []

    def add(self, batch: Batch) -> dict[int, Repeat]:
        """Remember a batch, and return a `Repeat` for each duplicate in it, by index."""
        self._starts.append(self._starts[-1] + batch.length)
        self._places.append((batch.origin.source, batch.lines, batch.paths))
        firsts, identical = self._repeats.add(batch.layout, batch.digits)
        found = {}
        for index, first in enumerate(firsts):
            if first >= 0:
                number = bisect_right(self._starts, first) - 1
                source, lines, paths = self._places[number]
                at = first - self._starts[number]
                found[index] = Repeat(
                    source, lines[at] or None, paths.get(at), bool(identical[index])
                )
        return found
