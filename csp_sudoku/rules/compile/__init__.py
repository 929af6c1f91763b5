"""Turn constraints into the engine's propagators. Start with `compiler`."""
