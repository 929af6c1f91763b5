"""What a model said to its user, out of a response, a chat, a message or an answer in JSON.

Only known shapes are entered, so that reasoning is left out whatever its field is called.
"""

import re
from collections.abc import Mapping
from typing import Any

from .. import names
from ..errors import PuzzleError
from ..json_values import parse
from ..unwrap import plain_value
from . import SEVERAL_ANSWERS, SPEAKERS

_DEEPEST = 12
_CHOICES = "choices", "candidates"
# The field that holds the speech: the first of these that a response or a message has.
_HOLDERS = *_CHOICES, "messages", "message", "output", "content", "parts", "response", "body"
_LAST_HOLDERS = "result", "text", "value"
_SILENT = re.compile("think|reason|thought|tool|function|call|code")  # types of parts
_JSON = re.compile(r"""\s*(?:```\w*\s*)?(?=\[?\s*\{\s*["'])""")
_PRINTED = re.compile(r"""\s*(?:[\[{]|\w+[(=])(?s:.{,999}?)\b(?:role|choices|content)["']?[:=]""")


def said(reply: object, depth: int = _DEEPEST) -> object:
    """Text or a list of cells or rows; None if it is not understood. Several answers raise."""
    value = _plain(reply) if depth else None
    if isinstance(value, str):
        return _in_text(value, depth)
    if isinstance(value, dict):
        return _in_object(value, depth)
    items = list(map(_plain, value)) if isinstance(value, list) else []
    if not any(isinstance(item, dict) for item in items):
        return value
    if not any(isinstance(item, dict) and _speaker(item) for item in items):
        return _in_parts(items, depth)
    spoken = [x for x in items if isinstance(x, dict) and _speaker(x) in SPEAKERS]
    spoken = [message for message in spoken if not _is_silent(message)]
    return said(spoken[-1], depth - 1) if spoken else None


def _plain(value: Any) -> object:
    """An SDK's object is the dict of its fields."""
    value = plain_value(value)
    if isinstance(value, str | list | dict):
        return value
    return dict(value) if isinstance(value, Mapping) else getattr(value, "__dict__", None) or value


def _speaker(message: dict[Any, Any]) -> str:
    return str(message.get("role") or message.get("from") or "").lower()


def _is_silent(part: dict[Any, Any]) -> bool:
    is_thought = part.get("thought") is True or part.get("channel") not in (None, "final")
    return is_thought or bool(_SILENT.search(str(part.get("type") or "")))


def _in_text(text: str, depth: int) -> object:
    """JSON is read as what it stands for. A response that is cut off or printed has no answer."""
    try:
        values = parse(text[start.end() :]) if (start := _JSON.match(text)) else []
    except PuzzleError:
        values = []
    if values:
        return said(values[-1][1], depth - 1)
    return None if _PRINTED.match(text) else text


def _in_object(value: dict[Any, Any], depth: int) -> object:
    if _speaker(value) not in ("", *SPEAKERS) or _is_silent(value):
        return None
    answers = [key for key in value if names.is_answer(str(key))]
    grids = [key for key in value if names.role(str(key)) == names.PUZZLE and key != "input"]
    holders = [key for key in (*_HOLDERS, *_LAST_HOLDERS) if value.get(key) is not None]
    keys = (
        [key for key in answers if "final" in str(key).lower()] or answers or holders[:1] or grids
    )
    if not keys and all(re.fullmatch(r"(?i)(?:r|row)?[ _]?\d+", str(key)) for key in value):
        return list(value.values())
    item = _plain(value[keys[-1]]) if keys else None
    if keys and keys[-1] in _CHOICES and isinstance(item, list) and len(item) > 1:
        raise PuzzleError(SEVERAL_ANSWERS)
    if keys == ["parts"] and isinstance(item, list):
        return _in_parts(list(map(_plain, item)), depth, is_one_message=True)
    return said(item, depth - 1)


def _in_parts(parts: list[Any], depth: int, *, is_one_message: bool = False) -> object:
    """Parts with no type make one message only where they are known to."""
    heard = [part for part in parts if not (isinstance(part, dict) and _is_silent(part))]
    if len(heard) == 1:
        return said(heard[0], depth - 1)
    if heard and not (is_one_message or any(isinstance(x, dict) and "type" in x for x in heard)):
        raise PuzzleError(SEVERAL_ANSWERS)
    texts = [part.get("text") if isinstance(part, dict) else part for part in heard]
    is_understood = texts and isinstance(texts[-1], str)
    return (
        said("\n".join(x for x in texts if isinstance(x, str)), depth - 1)
        if is_understood
        else None
    )
