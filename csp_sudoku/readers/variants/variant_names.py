"""The names of Sudoku's variants, and what a short text such as "Killer Anti-Knight" says."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from csp_sudoku.readers.common.field_names import words_of

# A pattern for the names in lower case, with only their letters: "Anti-Knight" is `antiknight`.
_VARIANTS = (
    "anti(?:knight|king|queen|consecutive|diagonal)|nonconsecutive|consecutive|disjoint(?:groups?)?"
    "|diagonals?|xsudoku|sudokux|windoku|hyper|jigsaw|irregular|samurai|killer|cages?|arrows?|xv"
    "|thermo(?:meter)?s?|kropki|sandwich|whispers?|renban|palindromes?|skyscrapers?|greaterthan"
    "|futoshiki|evenodd|oddeven|miracle|fortress|quadruples?|asterisk|girandola|centerdot|argyle"
    "|entropy|knights?(?:move)?|kings?move|inequalit(?:y|ies)|extraregions?"
    "|extrahouses?|(?:white|black)dots?|(?:odd|even)cells?"
)
_MOST_WORDS_IN_A_NAME = 3

# Words that may stand beside a variant's name, and change nothing about it.
PLAIN_LABELS = frozenset(
    {
        *("classic", "standard", "normal", "regular", "ordinary", "vanilla", "traditional"),
        *("basic", "default", "original", "usual", "mini", "easy", "medium", "hard", "expert"),
        *("sudoku", "puzzle", "rules", "apply"),
    }
)
# With these words alone, a text can say no more than that the usual rules hold.
_CLASSIC_WORDS = PLAIN_LABELS | {
    *("row", "rows", "col", "cols", "column", "columns", "box", "boxes", "block", "blocks"),
    *("subgrid", "subgrids", "grid", "digit", "digits", "number", "numbers", "none"),
    *("a", "an", "the", "each", "every", "all", "and", "in", "of", "so", "that", "with", "from"),
    *("must", "has", "contain", "contains", "fill", "place", "once", "exactly"),
    *("or", "appear", "appears", "only", "unique", "solution"),
}
_SIZE_OR_DIGIT_RANGE = re.compile(
    r"(?i)\d+ ?[x×] ?\d+|\bn ?[x×] ?n\b|\b1 ?(?:-|–|to|through) ?(?:\d+|n)\b"
)
_NO_REPEATS_OR_A_TAG = re.compile(
    r"(?i)\b(?:without|with no|no|cannot|can't|(?:may|must|do) not) repe\w+|</?(?:br|p)\b[^<>]*>"
)
_OTHER_LETTER = re.compile(r"[^\W\0-\x7f]")  # of a language whose names are not known
_LONGEST_PHRASE = 60  # characters; in a longer text, a name among other words is only talked about
_LONGEST_LIST = 400
_MOST_WORDS_IN_A_LIST_ITEM = 3


class Description(NamedTuple):
    """What a text says of a puzzle's rules. It is all false if it says nothing beyond the usual."""

    listed: tuple[str, ...] = ()  # variants that stand alone, as in "killer, anti-knight"
    mentioned: tuple[str, ...] = ()  # those among other words, as in "no anti-knight rule"
    is_prose: bool = False  # it may state rules in sentences, or in another language
    has_unknown_name: bool = False  # it has a few words that name no known variant


def split_variants(text: str) -> tuple[list[str], list[str]]:
    """Return the variants that a text names, and its other words. The longest name wins."""
    words = words_of(_SIZE_OR_DIGIT_RANGE.sub(" ", text))  # the x of 9x9 is no X-Sudoku
    variants, others = [], []
    at = 0
    while at < len(words):
        for length in range(_MOST_WORDS_IN_A_NAME, 0, -1):
            if name := _variant_pattern().fullmatch("".join(words[at : at + length])):
                variants.append(name[1])
                break
        else:
            others.append(words[at])
        at += length
    return variants, others


@cache
def _variant_pattern() -> re.Pattern[str]:
    return re.compile(f"({_VARIANTS})(?:sudoku)?")


def is_classic(text: str) -> bool:
    """Whether a text says only that the usual rules hold: "Normal 9x9 sudoku rules apply"."""
    text = _NO_REPEATS_OR_A_TAG.sub(" ", _SIZE_OR_DIGIT_RANGE.sub(" ", text))
    words = re.findall(r"[^\W_]+", text.lower())
    return _CLASSIC_WORDS.issuperset(words)


def has_prose(value: object) -> bool:
    """Whether an editor's field for the rules in words says more than that the usual ones hold."""
    return bool(value) and not is_classic(str(value))


@lru_cache(256)
def describe(text: str) -> Description:
    """Return which variants the text of a field such as `rules` or `variant` names.

    "Killer, Anti-Knight" lists `killer` and `antiknight`.
    """
    if is_classic(text):
        return Description()
    if len(text) > _LONGEST_LIST:
        return Description(is_prose=True)
    listed: list[str] = []
    mentioned: list[str] = []
    has_other_words = False
    for item in re.split(r"[,+&/;]| and ", text):
        variants, words = split_variants(item)
        others = [word for word in words if word not in PLAIN_LABELS]
        if others == ["x"]:  # as in "Killer X"; among other words it may be an X-wing
            variants, others = [*variants, "x"], []
        (mentioned if others else listed).extend(variants)
        has_other_words |= len("".join(others)) > 1 and not is_classic(item)
    if has_other_words and len(text) > _LONGEST_PHRASE:
        return Description(is_prose=True)
    telling = [word for word in words_of(text) if word not in PLAIN_LABELS]
    is_sentence = has_other_words and len(telling) > _MOST_WORDS_IN_A_LIST_ITEM
    is_prose = is_sentence or (not has_other_words and bool(_OTHER_LETTER.search(text)))
    is_unknown = has_other_words and not (is_prose or mentioned)
    return Description(tuple(listed), tuple(mentioned), is_prose, is_unknown)
