"""What the readers of all line-by-line files have in common."""

from collections import Counter
from collections.abc import Callable

from .batch import Batch
from .form import Form
from .guard import guard_for
from .records import Record, damaged

COMMENTED_OUT = "commented-out puzzle"


class Reader:
    """Takes a file's lines one at a time, and appends to `records`."""

    def __init__(self, form: Form, passed: Counter[str]) -> None:
        self.form, self.passed = form, passed
        self.description = str(form.table or ("grids" if form.kind == "text" else form.kind))
        self.guard = guard_for(form.size, form.symbols)
        self.records: list[Record | Batch] = []

    def take(self, number: int, line: str) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        """The file has ended."""

    def is_idle(self, line: int) -> bool:
        """Whether a shortcut may take the rows of a bank after this line, and `add` them."""
        return True

    def add(self, batch: Batch) -> None:
        self.records.append(batch)

    def taken(self) -> list[Record | Batch]:
        taken, self.records[:] = self.records[:], []
        return taken

    def pass_comment(self, number: int, text: str, is_record: Callable[[str], bool]) -> None:
        """One that could be a puzzle is an error, unless it is a commented-out record."""
        if cause := self.guard.objection(text):
            if is_record(text):
                self.passed[COMMENTED_OUT] += 1
            else:
                self.records.append(damaged(f"in this comment, {cause}", number, 1))
