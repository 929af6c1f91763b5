"""What the user says about an input, and the layout that follows for each of its puzzles."""

import re
from functools import lru_cache
from typing import NamedTuple

from csp_sudoku.errors import PuzzleError
from csp_sudoku.layout import (
    MAX_SIZE,
    MIN_SIZE,
    NO_ONE_BOX,
    Box,
    Layout,
    boxed_layout,
    check_size,
    merged,
)
from csp_sudoku.wording import quoted


class ReadOptions(NamedTuple):
    """The options of the command or of a function that bear on reading."""

    layout: Layout | None = None
    diagonal: bool = False  # add the diagonals to a layout that is found from the file
    symbols: str | None = None
    puzzle_field: str | None = None
    answer_field: str | None = None
    regions_field: str | None = None
    ignores_rules: bool = False  # the variant rules that a file states
    ignores_drawings: bool = False  # an editor's cosmetic shapes, which may stand for rules
    ignores_prose: bool = False  # rules that are stated only in words
    wants_grades: bool = True  # if not, a puzzle need not wait for a solution that may follow it
    wants_answers: bool = False  # the file is read for its answers, and need have no puzzles

    @property
    def size(self) -> int | None:
        """The grids' size, if the layout or the symbols fix it."""
        return self.layout.size if self.layout else len(self.symbols or "") or None

    @property
    def grades_attempts(self) -> bool:
        """Whether a grid that a model or a player wrote is graded; the user must ask for that."""
        return bool(self.answer_field or self.wants_answers)

    @property
    def fields(self) -> tuple[str | None, str | None, str | None]:
        """The fields that the user has named for the puzzle, the answer and the regions."""
        return self.puzzle_field, self.answer_field, self.regions_field

    def layout_of(self, size: int, drawn: Box | None = None, regions: object = None) -> Layout:
        """Return the layout for a puzzle, from the options and from what its file shows.

        `drawn` is the box shape that the file shows, or NO_ONE_BOX if it shows no clear one.
        `regions` is the file's jigsaw map. Raise `PuzzleError` if they contradict the options, or
        leave the boxes in doubt.
        """
        given = self.layout
        if not (given or drawn or self.symbols) and regions is None:  # the common case
            return boxed_layout(size, None, self.diagonal)
        check_size(size, self.size)
        if regions not in (None, "", []) and (not given or given.box):
            return merged(Layout(size, regions=regions), given, self.diagonal)  # type: ignore[arg-type]
        if drawn == NO_ONE_BOX and not given:
            raise PuzzleError("it is not plain what shape the boxes have: give --box or --regions")
        if given and given.box and drawn and drawn not in (given.box, NO_ONE_BOX):
            cause = "the grid has {}x{} boxes, but {}x{} were asked for".format(*drawn, *given.box)
            raise PuzzleError(cause)
        return given or boxed_layout(size, drawn, self.diagonal)

    def layout_if_any(self, size: int, drawn: Box | None = None) -> Layout | None:
        """Return what `layout_of` would, or None where that would raise."""
        try:
            return self.layout_of(size, drawn)
        except PuzzleError:
            return None


def read_options(
    layout: Layout | None, symbols: str | None, ignores_drawings: bool, ignores_prose: bool
) -> ReadOptions:
    """Return the options that every public function takes, after checking that they agree."""
    if not isinstance(layout, Layout | None):
        raise TypeError("layout must be a Layout")
    if symbols is not None:
        symbols = checked_symbols(symbols)
        if layout and len(symbols) != layout.size:
            raise PuzzleError(f"a grid of {layout} needs {layout.size} symbols")
    return ReadOptions(
        layout, symbols=symbols, ignores_drawings=ignores_drawings, ignores_prose=ignores_prose
    )


@lru_cache(maxsize=64)
def checked_symbols(text: str) -> str:
    """Return the user's symbols in upper case and without separators, or raise."""
    symbols = "".join(re.split(r"[\s,]+", text)).upper()
    are_different = len(set(symbols)) == len(symbols)
    if not (are_different and MIN_SIZE <= len(symbols) <= MAX_SIZE and symbols.isalnum()):
        wanted = f"{MIN_SIZE} to {MAX_SIZE} different letters or digits"
        raise PuzzleError(f"the symbols {quoted(text)} are not {wanted}")
    return symbols
