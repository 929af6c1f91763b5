"""The command's inputs as one stream of batches."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress

from ..batch import Batch
from ..errors import PuzzleError
from ..paths import BLOCK_SIZE, files_below, unpacked
from ..pipeline import Item
from ..readers.files import read_bytes, read_string
from ..readers.form import ReadOptions
from .answer_sheet import AnswerSheet
from .options import is_typed


class Inputs:
    def __init__(self, options: ReadOptions, names: Sequence[str] = ()) -> None:
        self._options = options
        self._files: list[str | PuzzleError] = []
        self._bytes_read = self.puzzles_read = 0
        self.other_files: dict[str, int] = {}  # by folder: how many in it are not read
        for name in names:
            if name == "-" or not os.path.isdir(name):
                self._files.append(name)
                continue
            try:
                files, self.other_files[name] = files_below(name)
                self._files += files
            except PuzzleError as error:
                self._files.append(error)

    def items(self, answers: str | None) -> Iterator[Item]:
        return self._puzzles() if answers is None else self._with_answers(answers)

    def expected_puzzles(self) -> int | None:
        """An estimate from the sizes of the files, or None for a pipe."""
        names = [name for name in self._files if isinstance(name, str)]
        if not (self._bytes_read and all(map(os.path.isfile, names))):
            return None
        return self.puzzles_read * sum(map(os.path.getsize, names)) // self._bytes_read

    def _puzzles(self) -> Iterator[Item]:
        for name in self._files:
            try:
                if isinstance(name, PuzzleError):
                    raise name
                for index, batch in enumerate(self._read(name)):
                    self.puzzles_read += batch.length
                    batch.is_alone = index == 0 and batch.length == 1
                    yield batch
            except PuzzleError as error:
                yield error

    def _with_answers(self, name: str) -> Iterator[Item]:
        sheet = None
        try:
            for item in self._puzzles():
                if isinstance(item, PuzzleError):
                    raise item  # the later puzzles would get the wrong answers
                if sheet is None:
                    options = ReadOptions(item.layout, symbols=item.symbols, wants_answers=True)
                    sheet = AnswerSheet(Inputs(options)._read(name), name)
                yield from sheet.deal(item)
            if sheet:
                sheet.check_used_up()
        except PuzzleError as error:
            yield error

    def _read(self, name: str) -> Iterator[Batch]:
        if is_typed(name):
            return read_string(name.removeprefix(" "), self._options, "<argument>")
        return read_bytes(self._chunks(name), "<stdin>" if name == "-" else name, self._options)

    def _chunks(self, name: str) -> Iterator[bytes]:
        before = self._bytes_read
        try:
            # Unbuffered, a file holds no lock at exit.
            with open(0 if name == "-" else name, "rb", buffering=0, closefd=name != "-") as file:
                _widen_pipe(file.fileno())
                for chunk in unpacked(file, name):
                    self._bytes_read = before + file.tell() if file.seekable() else 0
                    yield chunk
        except OSError as error:
            raise PuzzleError(f"cannot be read: {error.strerror}", source=name) from None


def _widen_pipe(descriptor: int) -> None:
    """A pipe then gathers a whole block while the workers are busy, and not a sixteenth of one."""
    with suppress(ImportError, AttributeError, OSError):
        import fcntl

        fcntl.fcntl(descriptor, fcntl.F_SETPIPE_SZ, BLOCK_SIZE)


def only_one(items: Iterator[Item]) -> Iterator[Item]:
    """The same items, if they hold a single puzzle."""
    taken = []
    count = 0
    for item in items:
        taken.append(item)
        count += 0 if isinstance(item, PuzzleError) else item.length
        if count > 1:
            yield PuzzleError("--svg draws one puzzle, but the input has more")
            return
    yield from taken
