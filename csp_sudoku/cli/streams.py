"""Standard output and standard error, either of which may be closed or full."""

import errno
import io
import os
import sys

from csp_sudoku.errors import PuzzleError


def buffer_output() -> None:
    """Left unbuffered, as by PYTHONUNBUFFERED, Python drops what a pipe does not take at once."""
    out = sys.stdout
    if isinstance(out, io.TextIOWrapper) and isinstance(out.buffer, io.RawIOBase):
        sys.stdout = open(out.fileno(), "w", encoding=out.encoding, closefd=False)  # noqa: SIM115


def say(message: PuzzleError | str) -> None:
    """A message that cannot be shown is no reason to stop: the exit status still tells."""
    if sys.stderr is None:
        return
    is_placed = isinstance(message, PuzzleError) and message.source
    try:
        print(message if is_placed else f"csp-sudoku: {message}", file=sys.stderr, flush=True)
    except OSError:
        silence(sys.stderr.fileno())


def silence(descriptor: int) -> None:
    """What is still buffered would fail again at exit, with a message and status from Python."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)


def is_closed_pipe(error: OSError) -> bool:
    is_windows_pipe = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or is_windows_pipe
