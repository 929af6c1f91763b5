"""Bytes to text, and text to lines."""

import io
import re
from collections.abc import Iterable, Iterator

import webencodings

from csp_sudoku.errors import PuzzleError

MAX_LINE = 1024 * 1024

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
# A puzzle in UTF-8 that was appended to a UTF-16 file decodes to one rare character per two cells,
# and would be skipped as a title. This table turns those into NUL, which the readers reject.
_TWO_CELLS = {
    **{digit << 8 | other: 0 for digit in b"123456789" for other in b"0123456789 .,;|_*-x'\t"},
    **{other << 8 | digit: 0 for digit in b"123456789" for other in b"0 .,;'"},
    **{ord("\t") << 8 | cell: 0 for cell in b"14x"},
}


def decode(chunks: Iterable[bytes]) -> Iterator[str]:
    """Decode a stream of bytes, and yield its text in chunks of whole lines as they arrive.

    It is UTF-8 unless a byte order mark says otherwise. Every line end becomes a line feed. A line
    longer than MAX_LINE may come in parts.
    """
    texts, encoding = webencodings.iter_decode(chunks, "utf-8")
    if encoding.name != "utf-8":
        texts = (text.translate(_TWO_CELLS) for text in texts)
    newlines, rest = io.IncrementalNewlineDecoder(None, translate=True), ""
    for text in map(newlines.decode, texts):
        rest += text
        if "\n" in text or len(rest) > MAX_LINE:
            end = rest.rfind("\n") + 1 or len(rest)
            yield rest[:end]
            rest = rest[end:]
    yield rest


def split_lines(text: str) -> list[str]:
    """Split a text at any kind of line end."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def refuse_other_files(start: str) -> None:
    """Raise `PuzzleError`, naming the kind of file, if these first characters are no text."""
    for magic, cause in _OTHER_FILES.items():
        if start.startswith(magic):
            raise PuzzleError(cause, 1, 1)
    controls = len(re.findall(r"[\0-\x08\x0e-\x1f]", start))
    if controls > 1 and controls + start.count("\ufffd") > len(start) / 8:
        is_wide_text = re.sub(r"[\0\n\t]", "", start).isprintable() and "\ufffd" not in start
        raise PuzzleError(NOT_UTF8 if is_wide_text else _BINARY, 1, 1)


class Lines:
    """Iterates over the numbered lines of a file.

    The scanner in `fast_path` may read lines straight from `chunk`. Then `position` and `number`
    are moved past them, and the iteration goes on from there.
    """

    def __init__(self, chunks: Iterator[str]) -> None:
        self._chunks, self.chunk, self.position = chunks, b"", 0
        self.number = 0  # of the last line taken

    def __iter__(self) -> Iterator[tuple[int, str]]:
        while self.position < len(self.chunk) or self.has_more():
            start, end = self.position, self.chunk.index(b"\n", self.position)
            self.position, self.number = end + 1, self.number + 1
            if len(line := self.chunk[start:end].decode()) > MAX_LINE:
                raise PuzzleError("this line is longer than the limit of 1 MiB", self.number)
            yield self.number, line

    def has_more(self) -> bool:
        """Whether any line is left. At the end of a chunk, this waits for the next."""
        if self.position == len(self.chunk) and (text := next(self._chunks, "")):
            ended = text if text.endswith("\n") else text + "\n"
            self.chunk, self.position = ended.encode(errors="replace"), 0
        return self.position < len(self.chunk)
