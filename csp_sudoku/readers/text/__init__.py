"""Read free text. Each line is a gap, a whole puzzle, a row, or an *aside* such as a title.

`lines` tells which. Rows gather into a run, and once that has ended, `grids` cuts it up and reads
each grid by the first of the `notations` that fits all its rows.
"""
