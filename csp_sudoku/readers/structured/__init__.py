"""Read files whose puzzles stand in fields: CSV and the like, JSON, and XML.

`grid_values` says whether one value is a grid. `find_puzzles` searches a record by the names of its
fields, `attach_solutions` gives the puzzles what stands beside them, and `missing_puzzles` reports
any that are lost.
"""
