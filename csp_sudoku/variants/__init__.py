"""Rules as files write them: f-puzzles JSON, its links, and its keys in any other record."""
