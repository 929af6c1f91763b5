"""Small pieces of messages, and how users' text is made safe to show."""

from collections.abc import Sequence


def printable(text: str) -> str:
    """Spell out control characters, so that a terminal or an SVG shows them and obeys none."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quoted(text: str) -> str:
    """Return the start of a user's text in quotes, for a message."""
    return f"'{printable(text[:24])}{'...' if len(text) > 24 else ''}'"


def plural(count: int, noun: str) -> str:
    """Return "1 cell" or "2 cells"."""
    return f"{count} {noun}{'' if count == 1 else 's'}"


def place(*parts: str | int | None) -> str:
    """Return `file:line:column`, from those parts that are known."""
    return printable(":".join(str(part) for part in parts if part))


def either(words: Sequence[str]) -> str:
    """Return "a, b or c"."""
    return " or ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
