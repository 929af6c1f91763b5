"""Read Python objects: one puzzle in `objects`, many in `columns`; both `unwrap` them alike."""
