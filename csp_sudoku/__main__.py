"""The entry point of `csp-sudoku` and `python -m csp_sudoku`."""

import gc


def command() -> int:
    """Tune the garbage collector and output buffering, run the CLI, and return its status."""
    # Collecting less often and not at exit saves a tenth of a short run, and more on large JSON.
    gc.set_threshold(100_000, 100)
    from .cli import main  # after the tuning, as imports take most of a short run
    from .cli.streams import buffer_output

    buffer_output()
    status = main()
    gc.freeze()
    return status


if __name__ == "__main__":
    raise SystemExit(command())
