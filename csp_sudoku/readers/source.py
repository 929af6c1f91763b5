"""Bytes to text, and text to lines."""

import io
import re
from collections import deque
from collections.abc import Iterable, Iterator

import webencodings

from ..errors import PuzzleError

BLOCK_SIZE = 384 * 1024
MAX_LINE = 1024 * 1024

NOT_UTF8 = "this is not UTF-8 text: save the file as UTF-8"
_OTHER_FILES = {
    "version https://git-lfs": "this is a Git LFS pointer, not the data: run `git lfs pull`",
    "\ufffdNUMPY": "this is a NumPy file: in Python, pass `numpy.load(FILE)` to `check_all`",
    "PAR1": "this is a Parquet file: save it as CSV, or in Python pass a column to `check_all`",
}
_BINARY = (
    "this is a compressed or binary file: pipe its text in, as in "
    "`zcat FILE | csp-sudoku` or `unzip -p FILE | csp-sudoku`"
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


class Lines:
    """An iterator of lines. A shortcut may work on `block`, and then move `position` on."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.block, self.position = b"", 0
        self.number = 0  # of the last line taken
        self.fault: PuzzleError | None = None  # of the whole file; the lines end before it
        self._blocks = _whole_lines(texts)
        self._ahead: deque[bytes] = deque()

    def __iter__(self) -> "Lines":
        return self

    def __next__(self) -> str:
        if self.position == len(self.block) and not self.load():
            raise StopIteration
        start, self.position = self.position, self.block.index(b"\n", self.position) + 1
        self.number += 1
        return self.block[start : self.position - 1].decode()

    def load(self) -> bool:
        """Go on to the next block, waiting for it if need be. Return False at the end."""
        self.block, self.position = self._ahead.popleft() if self._ahead else self._fetch(), 0
        if self.fault and not self.block:
            self.fault.line = self.number + 1
        return bool(self.block)

    def preview(self) -> Iterator[str]:
        """The first lines, without taking them, and waiting for no more than are asked for."""
        for block in iter(self._fetch, b""):
            self._ahead.append(block)
            yield from (line[:-1].decode() for line in io.BytesIO(block))

    def put_back(self, lines: list[str]) -> None:
        """Undo the taking of the last lines."""
        text = "".join(f"{line}\n" for line in lines).encode()
        self.number -= len(lines)
        if len(text) <= self.position:
            self.position -= len(text)
        else:
            self.block, self.position = text + self.block[self.position :], 0

    def _fetch(self) -> bytes:
        try:
            return next(self._blocks, b"")
        except PuzzleError as error:
            self.fault = error
            return b""


def _whole_lines(texts: Iterable[str]) -> Iterator[bytes]:
    """Regroup text so that each block ends with a line end, as soon as it has one."""
    unfinished = ""
    for whole in texts:
        for start in range(0, len(whole), MAX_LINE):
            text = whole[start : start + MAX_LINE]
            end = text.rfind("\n") + 1
            if len(unfinished) + (text.find("\n") if end else len(text)) > MAX_LINE:
                raise PuzzleError("this line is longer than the limit of 1 MiB")
            if end:
                yield (unfinished + text[:end]).encode(errors="replace")
                unfinished = ""
            unfinished += text[end:]
    if unfinished:
        yield (unfinished + "\n").encode(errors="replace")
