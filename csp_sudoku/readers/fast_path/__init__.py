"""Read text faster where it has the shape of what was read before. This changes no result.

`detect_repetition` makes a `template` of a file's last records, and the compiled `scanner` takes
all further text that matches it. `single_grid` does the like for short texts of one grid.
"""
