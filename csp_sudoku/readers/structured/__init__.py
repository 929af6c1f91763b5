"""Read files of records: a `table`, `json_text` and `markup`.

`values` says whether one value is a grid. `fields` finds the puzzles in a record, by its names;
`partners` gives them their solutions, and `siblings` misses any that are lost. A table's
`columns` are what most of its rows say.
"""
