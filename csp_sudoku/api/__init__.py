"""The public functions, which the package itself exports."""
