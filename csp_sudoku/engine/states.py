"""What the engine says of each puzzle and of each answer, as one byte."""

# What is known of a puzzle. NOT_SEARCHED: it has no duplicate, and no search was wanted.
NO_SOLUTION, ONE_SOLUTION, SEVERAL_SOLUTIONS, OUT_OF_BUDGET, DUPLICATE, NOT_SEARCHED = range(6)
# The grade of an answer. UNGRADED: the puzzle has none.
CORRECT, ALTERED, RULE_BROKEN, INCOMPLETE, UNREADABLE, UNGRADED = range(6)
