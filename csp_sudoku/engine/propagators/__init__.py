"""The three propagators that a rule can be compiled to, and the `runner` that applies them."""
