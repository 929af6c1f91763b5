"""Text, JSON, XML and Python objects to puzzles.

`files` runs the reader that `sniff` picks: `text/`, or one in `records/`. Each is a generator of
records, at a size that `trial` finds by running that very reader on the file's start. Whatever it
would pass over goes through the `guard`. `shortcuts/` change nothing but the speed.
"""
