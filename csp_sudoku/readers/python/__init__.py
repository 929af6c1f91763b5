"""Read Python objects: one puzzle in `objects`, many in `columns`."""
