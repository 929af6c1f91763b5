"""What the engine says of each puzzle and of each answer, as one byte."""

NO_SOLUTION, ONE_SOLUTION, SEVERAL_SOLUTIONS, OUT_OF_BUDGET, DUPLICATE, NOT_SEARCHED = range(6)
CORRECT, ALTERED, RULE_BROKEN, INCOMPLETE, UNREADABLE, UNGRADED = range(6)
