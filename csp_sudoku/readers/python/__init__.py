"""Read Python objects: one puzzle in `objects`, and `many`."""
