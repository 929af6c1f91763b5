"""Parse JSON, or a dict as Python prints it."""

import json
import re
from collections import Counter

from ..errors import PuzzleError
from ..wording import quoted
from .loops import compact_object

MAX_NESTING = 32
TOO_DEEP = f"this JSON is nested deeper than the limit of {MAX_NESTING}"
OBJECT = re.compile(r"""\{\s*(?:"[^"\n]*"|'[^'\n]*')\s*:""")

_BETWEEN = re.compile(r"\s*(?:```\s*$)?")
_PYTHON = re.compile(r"""(["'])((?:(?!\1)[^\\]|\\.)*+)(\1?)|\b(?:None|True|False)\b|[()]""")
_AS_JSON = {"None": "null", "True": "true", "False": "false", "(": "[", ")": "]"}
_AS_JSON |= {"\\'": "'", '"': '\\"', "\\x": "\\u00"}


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = compact_object(pairs)
    if len(fields) < len(pairs):  # `json` would keep only the last
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise PuzzleError(f"an object in this JSON has the key {quoted(key)} twice")
    return fields


class _Numbers(dict[str, int]):
    """To look a cell's number up is a third faster than to parse it."""

    def __missing__(self, text: str) -> int:
        return int(text)


# A string's characters are the very objects that the parser makes, so they match by identity.
_number = _Numbers(
    {key: int(key) for key in (*"0123456789", *map(str, range(10, 100)))}
).__getitem__
_decode = json.JSONDecoder(object_pairs_hook=_object, parse_int=_number).raw_decode


def _as_json(found: re.Match[str]) -> str:
    if found[1] is None:
        return _AS_JSON.get(found[0], found[0])
    text = re.sub(r'\\.|"', lambda escape: _AS_JSON.get(escape[0], escape[0]), found[2])
    return '"' + text + '"' * len(found[3])


def parse(text: str, line: int) -> list[tuple[int, object]]:
    """Each value in turn, with its first line. A fault of syntax is the error's `__cause__`."""
    if "{'" in text[:99] and text.lstrip(" \n[").startswith("{'"):
        text = _PYTHON.sub(_as_json, text)
    values = []
    start = end = 0
    number = line
    try:
        while end < len(text):
            if text[end] != "{" and (end := _BETWEEN.match(text, end).end()) == len(text):  # type: ignore[union-attr]
                break
            number += text.count("\n", start, end)
            start = end
            value, end = _decode(text, start)
            values.append((number, value))
    except RecursionError:
        raise PuzzleError(TOO_DEEP, number, 1) from None
    except json.JSONDecodeError as error:
        cause = f"this is not valid JSON: {error.msg.lower().removesuffix(' at')}"
        raise PuzzleError(cause, line + error.lineno - 1, error.colno) from error
    except PuzzleError as error:
        raise PuzzleError(error.cause, number) from None
    except ValueError:
        raise PuzzleError("this JSON has a number with thousands of digits", number, 1) from None
    return values


def is_damaged_json(text: str, fault: PuzzleError) -> bool:
    """Whether text that fails to parse is meant as JSON, and is not a printed list."""
    syntax = fault.__cause__
    if not isinstance(syntax, json.JSONDecodeError) or OBJECT.search(text):
        return True
    return syntax.pos >= len(text.rstrip()) or syntax.msg.startswith("Unterminated")
