"""Text, JSON, XML and Python objects to puzzles: sniff once, read strictly, account for the rest.

    bytes -> text -> Form -> Records -> Batches -> Batches with their stored solutions

1. `source` decodes the bytes and hands out lines; `files` leads them through the stages below.
2. `sniff` looks at a *sample*, the first records, and settles the file's `Form`: its kind, its size
   (counted by `sizes`) and its columns (chosen by `fields`, with `names`).
3. One reader per kind gives a `Record` for each puzzle, or for each place where one is damaged:
   `text` (with `cells`, `rows`, `grids` and `asides`), `table`, `markup`, and the `json_` files.
   `values` reads a grid that is one field, and `answers` finds the final one in free text.
4. Whatever a reader would pass over goes through the `guard` first, after a quick `survey`. What
   could be a puzzle is an error, unless the Form explains it; then it is counted.
5. `batches` turns records into digits, and `solutions` gives each puzzle the solution after it.

A *cell* is one character, a *row* is a line of cells, a *gap* is what stands between two rows, and
a *run* is the rows between two breaks. The *shortcuts* (`scan`, driven by `stream`) take the rows
of a bank, or grids drawn like a `template`, and leave all else to the reader. Python's objects come
in through `objects` and `columns`.
"""

from .batch import Batch, Origin
from .files import puzzles_of, read_bytes, read_short, read_string
from .form import ReadOptions, read_options
from .source import BLOCK_SIZE, decode

__all__ = [
    "BLOCK_SIZE",
    "Batch",
    "Origin",
    "ReadOptions",
    "decode",
    "puzzles_of",
    "read_bytes",
    "read_options",
    "read_short",
    "read_string",
]
