"""Read free text: grids in any layout, and puzzles on one line, among titles and comments.

`lines` says what each line is. The `reader` gathers rows into `row_blocks`. Once a block has ended,
`grids` cuts it up, and reads each grid by the first of the `notations` that fits all its rows.
"""
