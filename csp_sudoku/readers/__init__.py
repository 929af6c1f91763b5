"""Turn text, JSON, XML and Python objects into puzzles. Start with `files`.

A *record* is one grid as a file has it, or the reason why it cannot be read. Each reader, in
`text/` or `structured/`, is a generator of records. `detect/` picks the reader and the size, and
`batches/` turns records into digits. Whatever a reader skips must pass the guard in
`common/skipped_text`, so that no puzzle is lost. `fast_path/` changes only the speed.
"""
