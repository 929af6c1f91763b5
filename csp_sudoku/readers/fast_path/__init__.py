"""Text that has the shape of what was read before reads like it.

`echo` makes a `template` of a file's last records, and `scan` takes the rows or grids that have it.
Switching that off changes only the speed.
"""
