"""Judge puzzles: the verdict, the solvability, grades, and which cell or clue to fix."""
