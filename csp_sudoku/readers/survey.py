# cython: infer_types=True
"""One quick pass over text that might be passed over, to clear nearly all of it.

It errs towards DOUBT, which `guard.py` then looks into. The C types are in `survey.pxd`.
"""

# The findings: it may hide a puzzle; it has a word and is no row; it says "solution"; or several.
DOUBT, TITLE, LABEL, PLURAL = _DOUBT, _TITLE, _LABEL, _PLURAL = 1, 2, 4, 8
SEPARATORS = " \t\n\v\f,;:|!/()[]{}\"'"

OTHER, CONTROL, SEPARATOR, LETTER, DIGIT, MARK = range(6)
SOLUTION, SOLUTIONS, ANSWER, ANSWERS, THE, FINAL = (  # five bits per letter, as `span` gathers them
    sum((letter & 31) << 5 * place for place, letter in enumerate(reversed(word)))
    for word in (b"solution", b"solutions", b"answer", b"answers", b"the", b"final")
)


class Surveyor:
    def __init__(self, size: int, symbols: str) -> None:
        self.size = size
        self.part = max(size * size // 2, 12)
        self.whole = size * size * 7 // 8
        kinds = bytearray([CONTROL] * 32 + [OTHER] * 224)
        letters = "".join(filter(str.isalpha, map(chr, range(128))))
        groups = {SEPARATOR: SEPARATORS, LETTER: letters, DIGIT: "0123456789" + symbols}
        for kind, characters in (groups | {MARK: "._*-xX?"}).items():
            for code in characters.encode("ascii", "ignore"):
                kinds[code] = kind
        self.kinds = bytes(kinds)

    def survey(self, text: str) -> int:
        """The sum of the findings."""
        data = text.encode("utf-8", "replace")
        return self.span(data, 0, len(data))

    def span(self, text: bytes, start: int, stop: int) -> int:
        found = wordless = run = row = groups = partings = letters = word = last_word = previous = 0
        last_kind = SEPARATOR
        is_word = is_row = False
        may_be_label = True
        for position in range(start, stop + 1):
            byte = text[position] if position < stop else ord(" ")
            kind = self.kinds[byte]
            wordless += 1
            if ord("a") <= byte | 32 <= ord("z"):
                is_word |= kind == LETTER == last_kind and byte != previous
                word = word << 5 | byte & 31 if letters < 12 else word
                letters += 1
            elif letters:
                if may_be_label:
                    found |= _LABEL * (word in (SOLUTION, ANSWER, SOLUTIONS, ANSWERS))
                    found |= _PLURAL * (word in (SOLUTIONS, ANSWERS))
                may_be_label &= word in (THE, FINAL)
                if is_word and letters <= 24:
                    found |= _TITLE
                    is_row |= word == last_word  # a word for a blank, such as None
                    wordless, last_word = 0, word
                letters = word = 0
                is_word = False
            if kind >= DIGIT:
                run += 1
                is_date = byte == ord("-") and last_kind == DIGIT and self.size > 6
                row = 0 if is_date else row + 1
                groups += last_kind < DIGIT
            elif kind != SEPARATOR:
                run = row = 0
            elif byte in b"\t,;|":
                partings += self.size // 2 if byte == ord("|") else 1
            is_row |= row >= self.size or groups >= max(self.size - 2, 3)
            is_row |= partings >= self.size - 1
            is_gridlike = run >= self.part or wordless > self.whole
            if is_gridlike or kind == CONTROL or (kind == MARK and byte == previous):
                found |= _DOUBT
            previous, last_kind = byte, kind
        return found & ~_TITLE if is_row else found
