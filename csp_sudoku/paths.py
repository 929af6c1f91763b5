"""The files that a name stands for, and their bytes."""

import os
from collections.abc import Iterator
from importlib import import_module
from typing import Any, NoReturn

from .errors import PuzzleError

BLOCK_SIZE = 512 * 1024  # a smaller one leaves lanes idle; memory grows by about 25 times this
EXTENSIONS = (
    *(".txt", ".in", ".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".xml", ".dzn"),
    *(".sdk", ".sdm", ".ss", ".sud", ".sudoku", ".opensudoku"),
)
_UNPACKERS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}


def files_below(folder: str) -> tuple[list[str], int]:
    """Its puzzle files in sorted order, and how many others it has. Hidden ones are neither."""
    found = []
    for parent, folders, names in os.walk(folder, onerror=_raise):
        folders[:] = [name for name in folders if not name.startswith(".")]
        links = [name for name in folders if os.path.islink(os.path.join(parent, name))]
        found += [os.path.join(parent, x) for x in names + links if not x.startswith(".")]
    files = sorted(filter(_is_puzzle_file, found), key=lambda path: path.split(os.sep))
    if not files:
        raise PuzzleError(
            f"this folder has no file that ends in {' '.join(EXTENSIONS)}", source=folder
        )
    return files, len(found) - len(files)


def _raise(error: OSError) -> NoReturn:
    raise PuzzleError(f"cannot be read: {error.strerror}", source=error.filename)


def _is_puzzle_file(path: str) -> bool:
    """A broken link is one, so that it gets its error; a pipe, which could hang, is not."""
    stem, extension = os.path.splitext(path.lower())
    is_file = os.path.isfile(path) or not os.path.exists(path)
    return is_file and (stem if extension in _UNPACKERS else path.lower()).endswith(EXTENSIONS)


def unpacked(file: Any, name: str) -> Iterator[bytes]:
    """The chunks of an open file. An unbuffered one gives what a pipe has, and does not wait."""
    if not (module := _UNPACKERS.get(os.path.splitext(name)[1].lower())):
        yield from iter(lambda: file.read(BLOCK_SIZE), b"")
        return
    try:
        with import_module(module).open(file) as archive:
            yield from iter(lambda: archive.read1(BLOCK_SIZE), b"")
    except Exception as error:  # each of the three has errors of its own
        raise PuzzleError(f"this archive cannot be unpacked: {error}") from None
