"""Results as plain lines, JSON and totals. `explain/` has the sentences and pictures of `-e`."""
