"""Read free text. Each of its `lines` is a gap, a whole puzzle, a row, or one of the `asides`.

The `reader` gathers rows into `runs`. Once a run has ended, `grids` cuts it up, and reads each grid
by the first of the `notations` that fits all its rows. `lone` is a shortcut for a text of one grid.
"""
