"""One quick pass over text that might be passed over, to clear nearly all of it.

It errs towards DOUBT, which `guard.py` then looks into. The C types are in `survey.pxd`.
"""

try:
    import cython
except ImportError:
    from ..engine import uncompiled as cython

if not cython.compiled:  # compiled, these are the C constants in the .pxd
    DOUBT, TITLE, LABEL, PLURAL = 1, 2, 4, 8
    OTHER, CONTROL, SEPARATOR, LETTER, DIGIT, MARK = range(6)
    TAB, COMMA, DASH, SEMICOLON, BAR = b"\t,-;|"
    LONGEST_WORD = 24

FINDINGS = DOUBT, TITLE, LABEL, PLURAL
SEPARATORS = " \t\n\v\f,;:|!/()[]{}\"'"


def _code(word: bytes) -> int:
    """Five bits per letter, as `span` gathers them."""
    return sum((letter & 31) << 5 * place for place, letter in enumerate(reversed(word)))


class Surveyor:
    def __init__(self, size: int, symbols: str) -> None:
        self.size = size
        self.part = max(size * size // 2, 12)
        self.whole = size * size * 7 // 8
        self.solution, self.answer = _code(b"solution"), _code(b"answer")
        self.solutions, self.answers = _code(b"solutions"), _code(b"answers")
        kinds = bytearray([CONTROL] * 32 + [OTHER] * 224)
        letters = "".join(filter(str.isalpha, map(chr, range(128))))
        groups = {SEPARATOR: SEPARATORS, LETTER: letters, DIGIT: "0123456789" + symbols}
        for kind, characters in (groups | {MARK: "._*-xX?"}).items():
            for code in characters.encode("ascii", "ignore"):
                kinds[code] = kind
        self.kinds = bytes(kinds)

    def survey(self, text: bytes) -> int:
        """A sum of DOUBT, TITLE (it has a word and is no row), LABEL (of a solution) and PLURAL."""
        return self.span(text, 0, len(text))

    def span(self, text: bytes, start: int, stop: int) -> int:
        found = wordless = run = row = groups = partings = letters = word = last_word = previous = 0
        last_kind = SEPARATOR
        is_word = is_row = False
        for position in range(start, stop + 1):
            byte = text[position] if position < stop else 32
            kind = self.kinds[byte]
            wordless += 1
            if 96 < byte | 32 < 123:
                is_word |= kind == LETTER == last_kind and byte != previous
                word = word << 5 | byte & 31 if letters < 12 else word
                letters += 1
            elif letters:
                found |= self._label(word)
                if is_word and letters <= LONGEST_WORD:
                    found |= TITLE
                    is_row |= word == last_word  # a word for a blank, such as None
                    wordless, last_word = 0, word
                letters = word = 0
                is_word = False
            if kind >= DIGIT:
                run += 1
                is_date = byte == DASH and last_kind == DIGIT and self.size > 6
                row = 0 if is_date else row + 1
                groups += last_kind < DIGIT
            elif kind != SEPARATOR:
                run = row = 0
            elif byte in (TAB, COMMA, SEMICOLON):
                partings += 1
            elif byte == BAR:
                partings += self.size // 2
            is_row |= row >= self.size or groups >= max(self.size - 2, 3)
            is_row |= partings >= self.size - 1
            is_gridlike = run >= self.part or wordless > self.whole
            if is_gridlike or kind == CONTROL or (kind == MARK and byte == previous):
                found |= DOUBT
            previous, last_kind = byte, kind
        return found & ~TITLE if is_row else found

    def _label(self, word: int) -> int:
        if word == self.solutions or word == self.answers:
            return LABEL | PLURAL
        return LABEL if word == self.solution or word == self.answer else 0
