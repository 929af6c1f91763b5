"""Find out from a file's first lines which reader it needs, and its grids' size."""
