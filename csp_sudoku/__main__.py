"""The command as a process of its own."""

import gc


def command() -> int:
    """Run the command with the settings of a short process, and return its exit status."""
    # Collecting less often and not at exit saves a tenth of a short run, and more on large JSON.
    gc.set_threshold(100_000, 100)
    from .cli import main  # only now, as the imports are most of that run
    from .cli.streams import buffer_output

    buffer_output()
    status = main()
    gc.freeze()
    return status


if __name__ == "__main__":
    raise SystemExit(command())
