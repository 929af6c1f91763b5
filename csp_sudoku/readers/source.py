"""Bytes to text, and text to lines."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TypeVar

import webencodings

from ..errors import PuzzleError

T = TypeVar("T")

MAX_LINE = 1024 * 1024
_SHORT = 8 * 1024

NOT_UTF8 = "this is not UTF-8 text: save the file as UTF-8"
_OTHER_FILES = {
    "version https://git-lfs": "this is a Git LFS pointer, not the data: run `git lfs pull`",
    "\ufffdNUMPY": "this is a NumPy file: in Python, pass `numpy.load(FILE)` to `check_all`",
    "PAR1": "this is a Parquet file: save it as CSV, or in Python pass a column to `check_all`",
}
_BINARY = (
    "this is a compressed or binary file: only one that is named .gz, .bz2 or .xz is unpacked; "
    "pipe another's text in, as in `unzip -p FILE | csp-sudoku`"
)
# Read as UTF-16, two cells in UTF-8 make one rare character. As a zero byte it cannot be missed.
_TWO_CELLS = {
    **{digit << 8 | other: 0 for digit in b"123456789" for other in b"0123456789 .,;|_*-x'\t"},
    **{other << 8 | digit: 0 for digit in b"123456789" for other in b"0 .,;'"},
    **{ord("\t") << 8 | cell: 0 for cell in b"14x"},
}


def decode(chunks: Iterable[bytes]) -> Iterator[str]:
    """UTF-8, or what a byte-order mark says, with every kind of line end turned into `\\n`."""
    texts, encoding = webencodings.iter_decode(chunks, "utf-8")
    if encoding.name != "utf-8":
        texts = (text.translate(_TWO_CELLS) for text in texts)
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    yield from map(newlines.decode, texts)
    yield newlines.decode("", final=True)


def split_lines(text: str) -> list[str]:
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def refuse_other_files(start: str) -> None:
    """Name the kind of a file that is not text, from its first characters."""
    for magic, cause in _OTHER_FILES.items():
        if start.startswith(magic):
            raise PuzzleError(cause, 1, 1)
    controls = len(re.findall(r"[\0-\x08\x0e-\x1f]", start))
    if controls > 1 and controls + start.count("\ufffd") > len(start) / 8:
        is_wide_text = re.sub(r"[\0\n\t]", "", start).isprintable() and "\ufffd" not in start
        raise PuzzleError(NOT_UTF8 if is_wide_text else _BINARY, 1, 1)


class Source:
    """Text whose first lines can be looked at before it is read."""

    def __init__(self, texts: Iterator[str]) -> None:
        self._texts, self._head = texts, ""
        self.is_previewed = False  # to its end, and short

    def preview(self) -> Iterator[str]:
        """It waits for no more lines than are asked for, and ends with one past the limit."""
        start = 0
        while True:
            searched = start
            while (end := self._head.find("\n", searched, start + MAX_LINE + 1)) < 0:
                searched = len(self._head)
                if searched > start + MAX_LINE or (more := next(self._texts, None)) is None:
                    self.is_previewed = searched < _SHORT
                    yield from filter(None, [self._head[start : start + MAX_LINE + 1]])
                    return
                self._head += more
            yield self._head[start:end]
            start = end + 1

    def texts(self) -> Iterator[str]:
        """All of it, in pieces of any length."""
        return chain([self._head], self._texts)


class Lines:
    """Numbered lines. A shortcut may work on `block`, and then move `position` and `number` on."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.block, self.position = b"", 0
        self.number = 0  # of the last line taken
        self._blocks = ending_in("\n", texts, "this line is longer than the limit of 1 MiB")

    def __iter__(self) -> Iterator[tuple[int, str]]:
        while self.has_more():
            start = self.position
            self.position = end = self.block.index(b"\n", start) + 1
            self.number += 1
            yield self.number, self.block[start : end - 1].decode()

    def has_more(self) -> bool:
        """At the end of a block, this waits for the next."""
        if self.position < len(self.block):
            return True
        try:
            text = next(self._blocks, "")
        except PuzzleError as error:
            raise PuzzleError(error.cause, self.number + 1) from None
        if text:
            self.block, self.position = text.encode(errors="replace"), 0
        return bool(text)

    def with_pauses(self, records: Iterable[T], shortest: int) -> Iterator[T | None]:
        """None follows a record if the next may have to be waited for, or if this one was."""
        block = None
        for record in records:
            yield record
            is_late = block is not None and block is not self.block
            if is_late or len(self.block) - self.position < shortest:
                yield None
            block = self.block


def ending_in(end: str, texts: Iterable[str], too_long: str) -> Iterator[str]:
    """Regroup text so that each piece has this last character, as soon as one has come."""
    unfinished = ""
    for whole in texts:
        for start in range(0, len(whole), MAX_LINE):
            text = whole[start : start + MAX_LINE]
            length = text.rfind(end) + 1
            if len(unfinished) + (text.find(end) if length else len(text)) > MAX_LINE:
                raise PuzzleError(too_long)
            if length:
                yield unfinished + text[:length]
                unfinished = ""
            unfinished += text[length:]
    if unfinished:
        yield unfinished + "\n"
