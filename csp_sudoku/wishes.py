"""What the user says about an input, and the layout that follows for each of its puzzles."""

from typing import NamedTuple

from .errors import PuzzleError
from .layout import NO_ONE_BOX, Box, Layout, boxed_layout, check_size, merged


class ReadOptions(NamedTuple):
    layout: Layout | None = None
    diagonal: bool = False  # for a layout that is found from the file
    symbols: str | None = None
    puzzle_field: str | None = None
    answer_field: str | None = None
    regions_field: str | None = None
    ignores_rules: bool = False
    ignores_drawings: bool = False
    wants_grades: bool = True  # if not, a puzzle need not wait for a solution that may follow it
    wants_answers: bool = False  # the file is read for its answers, and need have no puzzles

    @property
    def size(self) -> int | None:
        return self.layout.size if self.layout else len(self.symbols or "") or None

    @property
    def fields(self) -> tuple[str | None, str | None, str | None]:
        return self.puzzle_field, self.answer_field, self.regions_field

    def layout_of(self, size: int, drawn: Box | None = None, regions: object = None) -> Layout:
        """For a puzzle with these boxes or regions of its own."""
        check_size(size, self.size)
        given = self.layout
        if regions not in (None, "", []) and (not given or given.box):
            return merged(Layout(size, regions=regions), given, self.diagonal)  # type: ignore[arg-type]
        if drawn == NO_ONE_BOX and not given:
            raise PuzzleError("it is not plain what shape the boxes have: give --box or --regions")
        if given and given.box and drawn and drawn not in (given.box, NO_ONE_BOX):
            cause = "the grid has {}x{} boxes, but {}x{} were asked for".format(*drawn, *given.box)
            raise PuzzleError(cause)
        return given or boxed_layout(size, drawn, self.diagonal)

    def layout_if_any(self, size: int, drawn: Box | None = None) -> Layout | None:
        """None if the options contradict the size or the boxes, or the size needs regions."""
        try:
            return self.layout_of(size, drawn)
        except PuzzleError:
            return None
