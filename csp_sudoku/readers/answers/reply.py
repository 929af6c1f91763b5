"""Find the grid that a language model gave as its answer, in a reply of any shape."""

from csp_sudoku.errors import PuzzleError
from csp_sudoku.puzzle import Puzzle
from csp_sudoku.readers.common.array_likes import one_value
from csp_sudoku.readers.common.speakers import SEVERAL_ANSWERS

from .api_responses import Fields, assistant_text
from .bare_grid import bare_grid
from .last_grid import last_grid
from .strip_reasoning import final_part


def grid_in_reply(reply: object, puzzle: Puzzle) -> bytes | None:
    """Return the digits of the final answer, or None. Several answers raise `PuzzleError`."""
    return _grid_in_speech(assistant_text(one_value(reply, len(puzzle.symbols))), puzzle)


def _grid_in_speech(speech: object, puzzle: Puzzle) -> bytes | None:
    """Return the answer in the model's output, as `assistant_text` has extracted it.

    That is a text, a list, or the `Fields` of a JSON object. Of fields, the last grid that does not
    just repeat the puzzle counts. A list must be one grid; one that lists answers raises.
    """
    if isinstance(speech, str):
        return last_grid(final_part(speech), puzzle)
    if isinstance(speech, Fields):
        grids = (_grid_in_speech(value, puzzle) for value in reversed(speech.values))
        return next((grid for grid in grids if grid and grid != puzzle.digits), None)
    if not isinstance(speech, list):
        return None
    if grid := bare_grid(speech, puzzle):
        return grid
    texts = [item for item in speech if isinstance(item, str | Fields)]
    if len(speech) > 1 and any(_grid_in_speech(text, puzzle) for text in texts):
        raise PuzzleError(SEVERAL_ANSWERS)
    return None
