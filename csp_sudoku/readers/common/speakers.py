"""What a model said to its user, as its maker's API and its own markup show. No grid is read here.

`structure` finds it in a response or a chat, and `reasoning` takes the reasoning out of its text.
"""

SPEAKERS = "assistant", "model", "gpt", "ai"  # the roles of a model in a chat
SEVERAL_ANSWERS = "the answer's field holds several answers: give each a record of its own"
