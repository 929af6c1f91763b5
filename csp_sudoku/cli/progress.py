"""A progress bar on standard error, for long runs on a terminal."""

import sys
import time
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

_QUIET_SECONDS = 1.0
_SECONDS_PER_FRAME = 0.1


class ProgressBar:
    """A bar that appears once a run has been quiet for a second, if it is on a terminal."""

    def __init__(self, *, is_wanted: bool) -> None:
        self.is_wanted = is_wanted and sys.stderr is not None and sys.stderr.isatty()
        self._next_frame = time.monotonic() + _QUIET_SECONDS
        self._progress: Progress | None = None

    def is_due(self) -> bool:
        """Whether it is time to call `show`."""
        return self.is_wanted and time.monotonic() >= self._next_frame

    def show(self, done: int, expected: int | None) -> None:
        """Draw the bar. `expected` is an estimate of the total, if there is one."""
        self._next_frame = time.monotonic() + _SECONDS_PER_FRAME
        self._progress = progress = self._progress or _new_progress()
        (task,) = progress.tasks
        # A new total makes rich forget the speed, so small changes in the estimate are ignored.
        is_stable = expected and task.total and abs(expected - task.total) < expected / 20
        progress.update(task.id, completed=done, total=None if is_stable else expected)
        progress.start()
        progress.refresh()

    def hide(self) -> None:
        """Clear the line for other text. The bar returns once that has been quiet for a while."""
        self._next_frame = time.monotonic() + _QUIET_SECONDS
        if self._progress:
            self._progress.stop()
            self._progress = None


def _new_progress() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

    progress = Progress(
        "{task.completed:,} puzzles",
        BarColumn(),
        TaskProgressColumn(),
        TimeRemainingColumn(),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    progress.add_task("", total=None)
    return progress
