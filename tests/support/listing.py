"""All that the readers make of a file, in a form that can be compared."""

from csp_sudoku import PuzzleError
from csp_sudoku.puzzle import ABSENT
from csp_sudoku.readers.common.options import ReadOptions
from csp_sudoku.readers.files import read_bytes


def everything(pieces, **options):
    found = []
    try:
        for batch in read_bytes(pieces, "in", ReadOptions(**options)):
            for index in range(batch.length):
                answer = batch.grid(batch.answers or b"", index).strip(bytes([ABSENT]))
                error = batch.errors.get(index)
                found.append(str(error) if error else (batch.puzzle(index), answer))
    except PuzzleError as error:
        found.append(str(error))
    return found
