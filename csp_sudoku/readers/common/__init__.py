"""What all readers share: the options, the record of a grid, symbols, and the names of fields."""
