"""Text, JSON, XML and Python objects to puzzles: sniff once, read strictly, account for the rest.

    bytes -> text -> Form -> Records -> Batches -> Batches with their stored solutions

1. `source` decodes the bytes and hands out lines; `files` leads them through the stages below.
2. `sniff` looks at a *sample*, the first records, and settles the file's `Form`: its kind, its size
   (counted by `sizes`) and its columns (chosen by `fields`, with `names`).
3. One `Reader` per kind gives a `Record` for each puzzle, or for each place where one is damaged:
   `text` (with `cells`, `rows`, `grids` and `asides`), `table`, `markup`, and the `json_` files.
   `values` reads a grid that is one field, and `answers` finds the final one in free text.
4. Whatever a reader would pass over goes through the `guard` first, after a quick `survey`. What
   could be a puzzle is an error, unless the Form explains it; then it is counted.
5. `collect` turns records into the digits of a `Batch`, and `solutions` pairs those with puzzles.

A *cell* is one character, a *row* is a line of cells, a *gap* is what stands between two rows, and
a *run* is the rows between two breaks. The two `shortcuts` let `scan` take the rows of a bank, or
grids drawn like a `template`, and leave all else to the reader. Python's objects come in through
`objects` and `columns`.
"""
