"""What can go wrong, and how users' text is made safe to show."""


def printable(text: str) -> str:
    """Spell out control characters, so that a terminal or an SVG shows them and obeys none."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quoted(text: str) -> str:
    return f"'{printable(text[:24])}{'...' if len(text) > 24 else ''}'"


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def place(*parts: str | int | None) -> str:
    """`file:line:column`, from those parts that are known."""
    return printable(":".join(str(part) for part in parts if part))


class PuzzleError(ValueError):
    """Input that cannot be read. Lines and columns count from 1; `path` is a place in JSON."""

    def __init__(
        self,
        cause: str,
        line: int | None = None,
        column: int | None = None,
        path: str | None = None,
        source: str | None = None,
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line
        self.column = column
        self.path = path
        self.source = source

    def __str__(self) -> str:
        where = place(self.source, self.line, self.column, self.path)
        return f"{where}: {self.cause}" if where else self.cause


class BudgetError(RuntimeError):
    """A `Problem` used up its dead ends, so it may or may not have more solutions."""
