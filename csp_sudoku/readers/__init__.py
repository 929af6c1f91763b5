"""Text, JSON and Python objects to puzzles."""

from .batches import Batch
from .files import puzzles_of, read_bytes, read_string
from .objects import as_puzzle, read_options
from .records import ReadOptions
from .source import BLOCK_SIZE, decode
from .symbols import INVALID, alphabet_of
from .values import answer_digits

__all__ = [
    "BLOCK_SIZE",
    "INVALID",
    "Batch",
    "ReadOptions",
    "alphabet_of",
    "answer_digits",
    "as_puzzle",
    "decode",
    "puzzles_of",
    "read_bytes",
    "read_options",
    "read_string",
]
