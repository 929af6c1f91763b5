"""Results as plain lines, JSON, totals, a terminal drawing and SVG."""
