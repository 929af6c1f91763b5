"""Text that has the shape of what was read before reads like it.

`echo` makes a `drawing` of a file's last records, and `scan` takes the rows or grids that have it.
`lone` does the same for a text that is one grid. Switching them off changes only the speed.
"""
