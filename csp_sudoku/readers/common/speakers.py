"""Who speaks in a chat with a model, for all code that meets one."""

MODEL_ROLES = "assistant", "model", "gpt", "ai"  # the roles of a model in a chat
SEVERAL_ANSWERS = "the answer's field holds several answers: give each a record of its own"
