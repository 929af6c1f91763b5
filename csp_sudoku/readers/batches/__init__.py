"""Turn a reader's records into batches of digits, each puzzle with its stored solution."""
