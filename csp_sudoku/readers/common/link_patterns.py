"""What a link to a puzzle looks like. The text that is skipped must hold none."""

import re

# A link that holds a puzzle: packed by lz-string, as ISS's text, or in Penpa's own way.
LINK = re.compile(
    r"(?:[?&](?:load|puzzle|puzzleid|b)=|fpuz(?:zles)?|scl|ctc|scf)N4|\?q=\.\S*~|m=\w+&p="
)
PUZZLE_SITE = r"(?:https?://)?[\w.]*(?:f-puzzles|sudokupad|crackingthecryptic|sudokumaker)\.\w+/\S+"
