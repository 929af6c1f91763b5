"""Standard output and standard error, either of which may be closed or full."""

import errno
import io
import os
import sys

from csp_sudoku.errors import PuzzleError


def buffer_output() -> None:
    """Give standard output a buffer if it has none, as under `python -u`.

    Without one, Python drops what a pipe does not take at once.
    """
    out = sys.stdout
    if isinstance(out, io.TextIOWrapper) and isinstance(out.buffer, io.RawIOBase):
        sys.stdout = open(out.fileno(), "w", encoding=out.encoding, closefd=False)  # noqa: SIM115


def say(message: PuzzleError | str) -> None:
    """Print a message on standard error, after the program's name unless it names its input.

    A failure to print is ignored, as the exit status still shows that something went wrong.
    """
    if sys.stderr is None:
        return
    names_its_input = isinstance(message, PuzzleError) and message.source
    try:
        print(message if names_its_input else f"csp-sudoku: {message}", file=sys.stderr, flush=True)
    except OSError:
        silence(sys.stderr.fileno())


def silence(descriptor: int) -> None:
    """Send a broken stream to the null device, or its buffer would fail again at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)


def is_closed_pipe(error: OSError) -> bool:
    """Whether an error means that the reader of the output has gone, as `head` does."""
    is_windows_pipe = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or is_windows_pipe
