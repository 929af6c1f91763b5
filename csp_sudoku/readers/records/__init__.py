"""Read files of records: a `table`, `json_text` and `markup`.

`values` says whether one value is a grid. `fields` says which of a record's values is its puzzle,
and `partners` which solution and regions go with it.
"""
