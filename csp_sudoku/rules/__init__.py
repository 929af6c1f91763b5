"""Rules: the table of `kinds`, what each `asks` of the digits, and their form for the engine."""
