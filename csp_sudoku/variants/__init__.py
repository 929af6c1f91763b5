"""Rules as files write them: f-puzzles JSON, its links, and its keys in any other record.

The readers import the rest of this package only once they meet one of these keys, or a link.
"""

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
}
