"""The command's inputs as one stream of *items*: batches of puzzles, and errors.

A *typed* puzzle is one that is given as an argument itself, in place of a file name.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain

from csp_sudoku.analysis.parallel import Item
from csp_sudoku.batch import Batch
from csp_sudoku.errors import PuzzleError, raised
from csp_sudoku.readers.common.options import ReadOptions
from csp_sudoku.readers.files import read_bytes, read_string
from csp_sudoku.readers.sources.archives import CHUNK_SIZE, unpacked
from csp_sudoku.readers.sources.folders import files_below

from .answers_file import AnswerSheet
from .options import is_typed


class Inputs:
    """The files, folders and typed puzzles that the command was given."""

    def __init__(
        self, options: ReadOptions, names: Sequence[str] = (), excluded: Sequence[str] = ()
    ) -> None:
        self._options, self._names = options, set(names)
        self._files: list[str | PuzzleError] = []
        self._bytes_read = self.puzzles_read = 0
        self.not_read: dict[str, list[str]] = {}  # the paths left out, by folder argument
        for name in names:
            if name == "-" or not os.path.isdir(name):
                self._files.append(name)
            else:
                files, self.not_read[name] = files_below(name, excluded)
                self._files += files

    def items(self, answers: str | None) -> Iterator[Item]:
        """Iterate over all inputs' batches and errors. `answers` names a file of answers."""
        return self._puzzles() if answers is None else self._with_answers(answers)

    def expected_puzzles(self) -> int | None:
        """Estimate the number of puzzles from the sizes of the files; None for a pipe."""
        names = [name for name in self._files if isinstance(name, str)]
        if not (self._bytes_read and all(map(os.path.isfile, names))):
            return None
        return self.puzzles_read * sum(map(os.path.getsize, names)) // self._bytes_read

    def _puzzles(self) -> Iterator[Item]:
        """Yield each input's batches.

        An error that ends an input is yielded, so that the other inputs go on.
        """
        for name in self._files:
            try:
                batches = self._read(raised(name))
                batches = batches if name in self._names else _or_one_error(batches)
                for index, batch in enumerate(batches):
                    self.puzzles_read += batch.length
                    batch.is_alone = index == 0 and batch.length == 1
                    yield batch
            except PuzzleError as error:
                yield error

    def _with_answers(self, name: str) -> Iterator[Item]:
        """Yield the batches, each with its answers from the named file. The first error ends it."""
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
        """Iterate over the batches of one file, standard input, or a typed puzzle."""
        if is_typed(name):
            return read_string(name.removeprefix(" "), self._options, "<argument>")
        return read_bytes(self._chunks(name), "<stdin>" if name == "-" else name, self._options)

    def _chunks(self, name: str) -> Iterator[bytes]:
        """Yield a file's bytes, unpacked, and keep count of them for the progress bar."""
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


def _or_one_error(batches: Iterator[Batch]) -> Iterator[Batch]:
    """Yield the batches of a file found in a folder, or only its first error if no puzzle is read.

    Such a file is most likely not meant to hold puzzles, so the error suggests `--exclude`.
    """
    hint = "; if this file is to hold no puzzle, leave it out with --exclude"
    held = []
    try:
        for batch in batches:
            held.append(batch)
            if len(batch.errors) < batch.length:
                break
        else:
            held = [held[0].part([0])]
            held[0].errors[0].cause += hint
    except PuzzleError as error:
        first = held[0].errors[0] if held else error
        first.cause += hint
        raise first from None
    yield from chain(held, batches)


def _widen_pipe(descriptor: int) -> None:
    """Let a pipe gather a whole chunk while the workers are busy, where the system allows it."""
    with suppress(ImportError, AttributeError, OSError):
        import fcntl

        fcntl.fcntl(descriptor, fcntl.F_SETPIPE_SZ, CHUNK_SIZE)


def only_one(items: Iterator[Item]) -> Iterator[Item]:
    """Yield the same items if they hold a single puzzle, and else an error: `--svg` draws one."""
    taken = []
    count = 0
    for item in items:
        taken.append(item)
        count += 0 if isinstance(item, PuzzleError) else item.length
        if count > 1:
            yield PuzzleError("--svg draws one puzzle, but the input has more")
            return
    yield from taken
