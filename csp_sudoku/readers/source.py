"""Bytes to text, in blocks of whole lines."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain

import webencodings

from ..errors import PuzzleError

BLOCK_SIZE = 256 * 1024
MAX_LINE = 1024 * 1024


def decode(chunks: Iterable[bytes]) -> Iterator[str]:
    """UTF-8, or what a byte-order mark says, with every kind of line end turned into `\\n`."""
    texts, _ = webencodings.iter_decode(chunks, "utf-8")
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    first = next(texts, "")
    _refuse_other_files(first[:512])
    yield from map(newlines.decode, chain([first], texts))
    yield newlines.decode("", final=True)


def _refuse_other_files(start: str) -> None:
    if start.startswith("version https://git-lfs"):
        raise PuzzleError("this is a Git LFS pointer, not the data: run `git lfs pull`", 1, 1)
    controls = len(re.findall(r"[\0-\x08\x0e-\x1f]", start))
    if controls > 1 and controls + start.count("\ufffd") > len(start) / 8:
        raise PuzzleError(
            "this is a compressed or binary file: pipe its text in, as in "
            "`zcat FILE | csp-sudoku` or `unzip -p FILE | csp-sudoku`, or save it as UTF-8 text",
            1,
            1,
        )


def whole_lines(texts: Iterable[str]) -> Iterator[str]:
    """Regroup text so that each block ends with a line end, as soon as it has one."""
    unfinished: list[str] = []
    length = 0
    for text in texts:
        end = text.rfind("\n") + 1
        length += text.find("\n") if end else len(text)
        if length > MAX_LINE:
            raise PuzzleError("this line is longer than the limit of 1 MiB")
        if end:
            yield "".join([*unfinished, text[:end]])
            unfinished.clear()
            length = len(text) - end
        unfinished.append(text[end:])
    if length:
        yield "".join([*unfinished, "\n"])
