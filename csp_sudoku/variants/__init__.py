"""Rules as files write them: f-puzzles JSON, its links, and its keys in any other record.

The readers import the rest of this package only once they meet one of these keys, or a link.
"""

from functools import lru_cache

RULE_KEYS = {
    *("killercage", "cages", "littlekillersum", "sandwichsum", "arrow", "xv", "renban", "ratio"),
    *("thermometer", "whispers", "difference", "extraregion", "odd", "even", "givenPencilMarks"),
    *("minimum", "maximum", "quadruple", "clone", "palindrome", "betweenline", "negative"),
    *("antiknight", "antiking", "nonconsecutive", "disjointgroups"),
    *("diagonal", "diagonal-", "diagonal+"),
    # These are known to hold rules, but are not read.
    *("constraints", "visual_elements", "thermos", "arrows", "kropki", "rules", "xsum", "nabner"),
    *("entropicline", "modularline", "regionsumline", "zipperline", "doublearrow", "skyscraper"),
    *("slowthermometer", "rowindexer", "columnindexer", "boxindexer"),
    *("thermo", "thermometers", "killer", "killercages"),
}
_BY_LETTERS = {key.lower().replace("_", ""): key for key in RULE_KEYS}


@lru_cache(maxsize=1024)
def rule_key(name: object) -> str | None:
    """`Cages`, `antiKnight` and `anti_knight` are usual keys too."""
    letters = str(name).lower().replace("_", "").replace(" ", "")
    return _BY_LETTERS.get(letters) or _BY_LETTERS.get(letters.replace("-", ""))
