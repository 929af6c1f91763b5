"""Read puzzles from Python objects: `one`, or `many` in a column or an array."""
