"""Find what a language model said to its user in an API response, a chat, or JSON that it wrote.

That is its *speech*, as opposed to its reasoning and its calls of tools, which are *silent*. A
*message* is an object with a role, and its *parts* are the items of its content, such as
`{"type": "text", "text": "..."}`.

In an API's response only the known fields are searched, so reasoning is left out under any name.
Any other JSON is the model's own, and each field may hold the answer unless its name rules it out.
"""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from csp_sudoku.errors import PuzzleError
from csp_sudoku.layout import MIN_SIZE
from csp_sudoku.readers.common import field_names
from csp_sudoku.readers.common.array_likes import plain_value
from csp_sudoku.readers.common.json_parse import MAX_NESTING, TOO_DEEP, parse
from csp_sudoku.readers.common.speakers import MODEL_ROLES, SEVERAL_ANSWERS

_CHOICES = "choices", "candidates"
# The field that holds the speech: the first of these that a response or a message has.
_HOLDERS = (
    *(*_CHOICES, "messages", "message", "output", "content", "parts", "response", "body"),
    *("result", "text", "value"),
)
_ROLES_AS_TYPES = "human", "ai", "system"  # as LangChain writes them
# In a part's type or key. The short words must start a word, or `decoded` would be code.
_SILENT = re.compile(
    "(?i:think|reason|thought|function|(?<![a-z])(?:tool|call|code))|Tool|Call|Code"
)
_NO_ANSWER_WORDS = {
    *("analysis", "explanation", "scratchpad", "scratch", "draft", "steps", "trace", "work"),
    *("working", "reflection", "rationale", "prompt", "input", "question", "example"),
    *("plan", "cot", "attempt", "previous", "verification", "check", "columns", "boxes"),
}
_GRID_WORDS = {"grid", "board", "sudoku", "rows", "matrix"}
_ROW_KEY = re.compile(r"(?i)(?:r|row)?[ _]?(\d+)")
_JSON = re.compile(r"""\s*(?:```\w*\s*)?(?=\[?\s*\{\s*["'])""")
_PRINTED_RESPONSE = re.compile(
    r"""(?x) \s* (?: [\[{] | \w+[(=] ) (?s:.{,999}?) \b(?:role|choices|content)
    (?: ["']: | = (?: ["'<] | None | \[[A-Z{] ) )"""
)


class Fields(NamedTuple):
    """Values of one JSON object, any of which may hold the answer. The last is the likeliest."""

    values: list[object]


def assistant_text(reply: object, depth: int = MAX_NESTING) -> object:
    """Return the model's speech in a reply, or None if it said nothing. In a chat it is the last.

    The speech is a text, a list such as a grid's rows, or `Fields`. `PuzzleError` is raised for a
    response with several choices, or for more than `depth` levels of nesting.
    """
    if not depth:
        raise PuzzleError(TOO_DEEP)
    value = _plain(reply)
    if isinstance(value, str):
        return _in_text(value, depth - 1)
    if isinstance(value, dict):
        return _in_object(value, depth - 1)
    if not isinstance(value, list):
        return None
    items = list(map(_plain, value))
    objects = [item for item in items if isinstance(item, dict)]
    if not any(map(_speaker, objects)):
        return _in_parts(items, depth - 1) if objects or len(items) == 1 else value
    spoken = [each for each in objects if _speaker(each) in MODEL_ROLES and not _is_silent(each)]
    return assistant_text(spoken[-1], depth - 1) if spoken else None


def _plain(value: Any) -> object:
    """Return an array as a list, and a mapping or an SDK's object as a dict; else the value."""
    value = plain_value(value)
    if isinstance(value, str | list | dict):
        return value
    return dict(value) if isinstance(value, Mapping) else getattr(value, "__dict__", None) or value


def _speaker(message: dict[Any, Any]) -> str:
    """Return the role of whoever wrote a message; "" if the object is no message."""
    role = message.get("role") or message.get("from") or ""
    if not role and isinstance(kind := message.get("type"), str) and kind in _ROLES_AS_TYPES:
        role = kind
    return role.lower() if isinstance(role, str) else ""


def _is_silent(part: object) -> bool:
    """Whether a message or a part is reasoning, commentary before the answer, or a tool call."""
    if not isinstance(part, dict):
        return False
    is_aside = part.get("channel") not in (None, "final") or part.get("phase") == "commentary"
    if is_aside or part.get("thought") is True or _SILENT.search(str(part.get("type") or "")):
        return True
    return all(_SILENT.search(str(key)) for key, value in part.items() if value is not None)


def _in_text(text: str, depth: int) -> object:
    """Return the speech in a text: that of the JSON which it holds, or else the text itself.

    A response that is cut off, or printed as a Python object, has none.
    """
    try:
        values = parse(text[start.end() :]) if (start := _JSON.match(text)) else []
    except PuzzleError:
        values = []
    if len(values) == 1 or (values and isinstance(values[-1][1], dict)):
        return assistant_text(values[-1][1], depth)
    return None if _PRINTED_RESPONSE.match(text) else text


def _in_object(value: dict[Any, Any], depth: int) -> object:
    """Return the speech in a message, a response, or an object that the model wrote."""
    speaker = _speaker(value)
    if speaker not in ("", *MODEL_ROLES) or _is_silent(value):
        return None
    fields = {str(key): _plain(item) for key, item in value.items()}
    row_keys = list(filter(None, map(_ROW_KEY.fullmatch, fields)))
    if len(row_keys) >= MIN_SIZE:  # sorted keys have `row10` before `row2`
        return [fields[key[0]] for key in sorted(row_keys, key=lambda key: float(key[1]))]
    keys = _possible_answer_keys(fields, is_message=bool(speaker))
    heard = [_in_field(key, fields[key], depth, is_message=bool(speaker)) for key in keys]
    return heard[0] if len(heard) == 1 else Fields(heard)


def _possible_answer_keys(fields: dict[str, object], *, is_message: bool) -> list[str]:
    """Return the keys under which an object may have the answer, the likeliest last."""
    # A null such as `"content": null` means that there is no answer, not that it is elsewhere.
    is_left_empty = any(fields[key] is None and _main_key({key: ""}) for key in fields)
    fields = {key: item for key, item in fields.items() if isinstance(item, str | list | dict)}
    main = _main_key(fields)
    others = [key for key in fields if key != main and _may_hold_answer(key)]
    keys = [key for key in others if _GRID_WORDS.intersection(field_names.words_of(key))]
    is_remark = main == "message" and isinstance(fields[main], str)  # as in `"message": "Solved"`
    if is_message and (main or is_left_empty):
        keys = []
    elif is_remark or not (main or is_left_empty):
        keys = keys or others
    return [*keys, main] if main else keys


def _main_key(fields: dict[str, object]) -> str | None:
    """Return the key that is named for the answer, or else the one under which APIs put speech."""
    answers = list(filter(field_names.is_answer, fields))
    final = [key for key in answers if "final" in key.lower()]
    return (final or answers)[-1] if answers else next(filter(fields.__contains__, _HOLDERS), None)


def _may_hold_answer(key: str) -> bool:
    """Whether a key may hold the answer: it names no reasoning, prompt or reference solution."""
    is_other = _SILENT.search(key) or _NO_ANSWER_WORDS.intersection(field_names.words_of(key))
    return not (is_other or field_names.is_reference(key))


def _in_field(key: str, value: object, depth: int, *, is_message: bool) -> object:
    """Return the speech in one field of an object. Raise if it lists several choices."""
    items = list(map(_plain, value)) if isinstance(value, list) else []
    if key in _CHOICES and sum(isinstance(x, dict) and bool(_main_key(x)) for x in items) > 1:
        raise PuzzleError(SEVERAL_ANSWERS)
    has_objects = any(isinstance(item, dict) for item in items)
    if (key == "parts" and items) or (key == "content" and is_message and has_objects):
        return _in_parts(items, depth, is_one_message=True)
    return assistant_text(value, depth)


def _in_parts(parts: list[Any], depth: int, *, is_one_message: bool = False) -> object:
    """Return the speech in a list of parts, whose texts are joined. The last must have a text.

    Unless the items have a `type` or `is_one_message`, they may be no parts at all, and the result
    is a list of the speech in each.
    """
    heard = [part for part in parts if not _is_silent(part)]
    if len(heard) < 2:
        return assistant_text(heard[0], depth) if heard else None
    if not (is_one_message or any(isinstance(part, dict) and "type" in part for part in heard)):
        return [assistant_text(part, depth) for part in heard]
    if _text_of(heard[-1]) is None:
        return None
    texts = ("\n" if _is_silent(part) else _text_of(part) or "" for part in parts)
    return assistant_text("".join(texts), depth)


def _text_of(part: object) -> str | None:
    """Return the text of a message's part, or None if it has none."""
    text = part.get("text") if isinstance(part, dict) else part
    return text if isinstance(text, str) else None
