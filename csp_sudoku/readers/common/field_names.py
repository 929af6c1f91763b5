"""What the name of a column or key says about its value. Names match as whole words.

A name may be a dotted path, such as `meta.puzzle`. Its last key then gives its role.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

# The roles that a name gives. A reply is what a model wrote, and is graded only if the user asks.
PUZZLE, SOLUTION, REGIONS, RULES, REPLY = "puzzle", "solution", "regions", "rules", "reply"

# The earlier a name, the more it is trusted.
_PUZZLE = (
    *("puzzle", "puzzles", "quiz", "quizzes", "question", "problem", "givens", "clues", "unsolved"),
    *("initialgrid", "initialboard", "originalgrid", "originalboard", "initial", "start"),
    *("mission", "grid", "grids", "board", "boards", "sudoku", "input"),
)
_SOLUTION = {"solution", "solutions", "answer", "answers"}
_TARGET = {"target", "targets", "label", "labels"}
_REPLY = {"response", "reply", "completion", "output", "prediction", "messages", "conversations"}
_ANSWER_WORDS = {*_SOLUTION, "final", "solved", "completed", "grid", "board", "sudoku", "puzzle"}

# Words that say who wrote a grid. A plain `output` does not say.
_BY_A_MODEL = {
    *(_REPLY - {"output"}),
    *("responses", "completions", "model", "llm", "gpt", "ai", "assistant", "pred", "predicted"),
    *("extracted", "parsed"),
}
_BY_A_PLAYER = {
    *("user", "player", "student", "attempt", "guess", "guesses", "submission", "submitted"),
    *("entries", "entered"),
}
_BY_THE_SETTER = {"expected", "correct", "reference", "target", "gold", "true", "truth", "ideal"}
_REFERENCE_WORDS = {*_BY_THE_SETTER, *_REPLY, "ground", "final", "grid", "board"}

_GAME_STATE = {"current", "state", "progress", "saved", "values", "inputs", "filled", "working"}
_PENCIL_MARKS = {"candidates", "notes", "marks", "pencil", "pencilmarks", "possibilities", "memos"}

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_TO_ZEROS = bytes.maketrans(b"123456789", b"000000000")

Meaning = TypeVar("Meaning")


def cached_by_shape(ask: Callable[[str], Meaning]) -> Callable[[str], Meaning]:
    """Cache a function of a name, which is called with each digit of the name turned into 0.

    A large file has many names like `games[17].grid`, which would overflow a plain cache.
    """
    by_shape = lru_cache(maxsize=1024)(lambda shape: ask(shape.decode()))

    @lru_cache(maxsize=1024)
    def by_name(name: str) -> Meaning:
        return by_shape(name.encode(errors="replace").translate(_TO_ZEROS))

    return by_name


def words_of(name: str) -> list[str]:
    """Split a name into lower-case words: `antiKnight` and `anti_knight` have the same two."""
    return [word.lower() for word in _WORD.findall(name)]


@cached_by_shape
def letters(name: str) -> str:
    """Return the letters of a name's last key in lower case: `no1` and `No 2` both give `no`."""
    return "".join(words_of(name.rpartition(".")[2]))


@cached_by_shape
def role(name: str) -> str | None:
    """Return what a name suggests that its field holds: PUZZLE, SOLUTION, REGIONS, REPLY, or None.

    `solution_count` gives SOLUTION too, so the caller must also look at the value.
    """
    words = words_of(name.rpartition(".")[2])
    whole = "".join(words)
    if whole in _TARGET or "solved" in words or not _SOLUTION.isdisjoint(words):
        return SOLUTION
    if _BY_THE_SETTER.intersection(words) and _REFERENCE_WORDS.issuperset(words):
        return SOLUTION
    if whole in ("regions", "areas"):
        return REGIONS
    is_usual = whole in _PUZZLE and not re.search(r"\d[^.]*$", name)  # `puzzle 2` is one of many
    return PUZZLE if is_usual else REPLY if _REPLY.intersection(words[-1:]) else None


@cached_by_shape
def is_only_solution(name: str) -> bool:
    """Whether a name is just a word for a solution: `answer` is, `solution_count` is not."""
    return letters(name) in _SOLUTION


@cached_by_shape
def is_attempt(name: str) -> bool:
    """Whether a name says that a model or a player wrote the value, as `model_answer` does."""
    words = set(words_of(name.rpartition(".")[2]))
    return bool(words & (_BY_A_MODEL | _BY_A_PLAYER)) and not words & _BY_THE_SETTER


def is_reference(name: str) -> bool:
    """Whether a name is a dataset's for the right answer, such as `expected` or `label`.

    `correct` does not count, as a model may call its own answer that.
    """
    return not ((_BY_THE_SETTER - {"correct"}) | _TARGET).isdisjoint(words_of(name))


@cached_by_shape
def is_game_state(name: str) -> bool:
    """Whether a name is one that a saved game has for what the player has filled in."""
    words = words_of(name.rpartition(".")[2])
    return not (_BY_A_PLAYER | _GAME_STATE | _PENCIL_MARKS).isdisjoint(words)


@cached_by_shape
def is_pencil_marks(name: str) -> bool:
    """Whether a name is one that a saved game has for the digits that each cell may hold."""
    return not _PENCIL_MARKS.isdisjoint(words_of(name))


def is_answer(name: str) -> bool:
    """Whether a key in a model's JSON is for its answer.

    `final_answer` and `solved_grid` are, but `draft_solution` and `solution_steps` are not.
    """
    words = set(words_of(name))
    return words <= _ANSWER_WORDS and not words.isdisjoint({*_SOLUTION, "solved", "final"})


@cached_by_shape
def rank(name: str) -> tuple[bool, int]:
    """Return a sort key that puts the likeliest name for a puzzle first.

    A name in `_PUZZLE`, such as `quiz`, comes before one that only has such a word, as `my_quiz`.
    """
    is_usual = role(name) == PUZZLE
    words = [letters(name)] if is_usual else words_of(name)
    places = [_PUZZLE.index(word) for word in words if word in _PUZZLE]
    return not is_usual, min(places, default=len(_PUZZLE))


def is_region_map(value: object) -> bool:
    """Whether the value of a field named `regions` looks like a jigsaw's map, a label per cell.

    It does with 16 words or more, or with a grid's worth of characters of which few are different.
    A short list of place names has neither.
    """
    words = re.findall(r"\w+", str(value))
    labels = "".join(words)
    return len(words) >= 16 or len(labels) >= max(16, (len(set(labels)) - 1) ** 2)


def without_positions(path: str) -> str:
    """Return a path without its indexes: `games[3].grid` becomes `games.grid`."""
    return re.sub(r"\[\d+\]", "", path).lstrip(".")


def matches(field: str | None, path: str, position: int) -> bool:
    """Whether the field that the user named, as with `--puzzle-field`, is the one at this path.

    A number is compared with `position`, counted from 1. A name is compared with the path's last
    keys, so `grid` matches `games[3].grid`.
    """
    if not field or field.isdecimal():
        return field == str(position)
    return f".{without_positions(path)}".casefold().endswith(f".{field}".casefold())
