"""The bytes of a file, unpacked if its name says that it is an archive."""

import os
from collections.abc import Iterator
from typing import Any

from csp_sudoku.errors import PuzzleError

# A smaller chunk has too few puzzles to fill the engine, which solves many at once. Memory use
# grows by about 25 times this size.
CHUNK_SIZE = 512 * 1024


def unpacked(file: Any, name: str) -> Iterator[bytes]:
    """Yield an open file's bytes in chunks, unpacked if its name ends in .gz, .bz2 or .xz."""
    if not (unpack := UNPACKERS.get(os.path.splitext(name)[1].lower())):
        yield from _chunks(file.read)
        return
    try:
        yield from unpack(file)
    except Exception as error:  # each of the three has errors of its own
        raise PuzzleError(f"this archive cannot be unpacked: {error}") from None


def _chunks(read: Any) -> Iterator[bytes]:
    """Iterate over what a `read` method returns, until the file ends."""
    return iter(lambda: read(CHUNK_SIZE), b"")


def _gzip(file: Any) -> Iterator[bytes]:
    import gzip

    return _chunks(gzip.open(file).read1)


def _bz2(file: Any) -> Iterator[bytes]:
    from bz2 import BZ2Decompressor

    return _streams(file, BZ2Decompressor)


def _xz(file: Any) -> Iterator[bytes]:
    from lzma import LZMADecompressor

    return _streams(file, LZMADecompressor)


def _streams(file: Any, new_stream: Any) -> Iterator[bytes]:
    """Unpack each of a file's concatenated compressed streams, and raise for any other data.

    `bz2.open` and `lzma.open` silently drop what they cannot read after a first stream.
    """
    stream = new_stream()
    for data in _chunks(file.read):
        while data := data.lstrip(b"\0") if stream.eof else data:  # zeros may pad a stream
            stream = new_stream() if stream.eof else stream
            yield stream.decompress(data, CHUNK_SIZE)
            while not (stream.eof or stream.needs_input):
                yield stream.decompress(b"", CHUNK_SIZE)
            data = stream.unused_data
    if not stream.eof:
        raise EOFError("it is cut short")


UNPACKERS = {".gz": _gzip, ".bz2": _bz2, ".xz": _xz}
