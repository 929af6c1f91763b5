"""What the name of a column or key says. Names match as whole words."""

import re
from collections.abc import Sequence
from functools import lru_cache

# The earlier a name, the more it is trusted.
_PUZZLE = (
    *("puzzle", "puzzles", "quiz", "quizzes", "question", "problem", "givens", "clues", "unsolved"),
    *("initial", "start", "mission", "grid", "grids", "board", "boards", "sudoku", "input"),
)
_SOLUTION = {"solution", "solutions", "answer", "answers"}
_TARGET = {"target", "targets", "label", "labels"}
_REPLY = {"response", "reply", "completion", "output", "prediction", "messages", "conversations"}


@lru_cache(maxsize=1024)
def _words(name: str) -> list[str]:
    return re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


@lru_cache(maxsize=1024)
def _last(name: str) -> str:
    return "".join(_words(name.rpartition(".")[2]))


def is_solution(name: str) -> bool:
    """Whether a grid with this name is a solution."""
    return not {"solved", *_SOLUTION}.isdisjoint(_words(name)) or _last(name) in _TARGET


def is_only_solution(name: str) -> bool:
    """`solution`, but not `solution_count`."""
    return _last(name) in _SOLUTION


def is_reply(name: str) -> bool:
    """What a model wrote. It is graded only if the user asks."""
    return _last(name) in _REPLY


def is_puzzle(name: str) -> bool:
    return _last(name) in _PUZZLE and not is_solution(name)


def rank(name: str) -> tuple[bool, int]:
    """A usual name for a puzzle comes first, and then a name that has one among its words."""
    words = [_last(name)] if is_puzzle(name) else _words(name)
    places = [_PUZZLE.index(word) for word in words if word in _PUZZLE]
    return not is_puzzle(name), min(places, default=len(_PUZZLE))


def is_usual(name: str) -> bool:
    return is_solution(name) or rank(name)[1] < len(_PUZZLE)


def is_region_map(name: str, value: object) -> bool:
    """It has many labels, or few kinds of them. A list of places has neither."""
    words = re.findall(r"\w+", str(value)) if _last(name) in ("regions", "areas") else []
    labels = "".join(words)
    return len(words) >= 16 or len(labels) >= max(16, (len(set(labels)) - 1) ** 2)


def find(field: str, names: Sequence[str]) -> int | None:
    """By position from 1, or by name in any case. The end of a dotted path will do."""
    if re.fullmatch(r"[1-9][0-9]{0,5}", field):
        return int(field) - 1 if int(field) <= len(names) else None
    if field in names:
        return names.index(field)
    ending = f".{field.casefold()}"
    found = [at for at, name in enumerate(names) if f".{name.casefold()}".endswith(ending)]
    return min(found, key=lambda at: names[at].count("."), default=None)
