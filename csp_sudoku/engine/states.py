"""What the engine says of each puzzle and of each answer, as one byte."""

NO_SOLUTION, ONE_SOLUTION, SEVERAL_SOLUTIONS, SPENT, DUPLICATE, NOT_ASKED = range(6)
CORRECT, ALTERED, RULE_BROKEN, INCOMPLETE, UNREADABLE, UNGRADED = range(6)
