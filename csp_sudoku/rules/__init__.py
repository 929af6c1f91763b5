"""What the rules of a variant mean.

`kinds` has a row for each kind of rule, and `definitions` its constraints. `compile/` turns any
constraint into a propagator for the engine.
"""
