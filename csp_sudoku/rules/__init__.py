"""Any constraint on some cells: whether digits break it, and its form for the engine."""
