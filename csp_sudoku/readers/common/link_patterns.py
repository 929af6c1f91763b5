"""Patterns for links to puzzles, so that readers decode or refuse a link and never skip it."""

import re

# A link with the puzzle inside it: JSON packed by lz-string (which starts with N4), Interactive
# Sudoku Solver's `?q=` text, or Penpa's `p=` data.
LINK = re.compile(
    r"(?:[?&](?:load|puzzle|puzzleid|b)=|fpuz(?:zles)?|scl|ctc|scf)N4|\?q=\.\S*~|m=\w+&p="
)
# Any address on a puzzle site, even a short link that has only an id.
PUZZLE_SITE = r"(?:https?://)?[\w.]*(?:f-puzzles|sudokupad|crackingthecryptic|sudokumaker)\.\w+/\S+"
