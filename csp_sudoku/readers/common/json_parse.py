"""Parse JSON, or dicts as Python prints them. No key is lost, and an error has its place."""

import json
import re
from collections import Counter

from csp_sudoku.errors import PuzzleError
from csp_sudoku.wording import quoted

MAX_NESTING = 32  # those who walk a value enforce this
TOO_DEEP = f"this JSON is nested deeper than the limit of {MAX_NESTING}"

_NEXT_VALUE = re.compile(r"\s*+(?!(?:```\s*)?\Z)")
_PYTHON = r"""(["'])((?:(?!\1)[^\\]|\\.)*+)(\1?)|\b(?:None|True|False)\b|[()]"""
_AS_JSON = {"None": "null", "True": "true", "False": "false", "(": "[", ")": "]"}
_AS_JSON |= {"\\'": "'", '"': '\\"', "\\x": "\\u00"}


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Return the dict of an object's members, or raise if a key stands twice."""
    if len(fields := dict(pairs)) < len(pairs):  # `json` would keep only the last
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise PuzzleError(f"an object in this JSON has the key {quoted(key)} twice")
    return fields


class _Numbers(dict[str, int]):
    """Small numbers by their text. To look one up is a third faster than to parse it."""

    __missing__ = int


_number = _Numbers({str(number): number for number in range(100)}).__getitem__
_decode = json.JSONDecoder(object_pairs_hook=_object, parse_int=_number).raw_decode


def _as_json(found: re.Match[str]) -> str:
    """Return the JSON for one of Python's strings, constants or round brackets."""
    if found[1] is None:
        return _AS_JSON[found[0]]
    text = re.sub(r'\\.|"', lambda escape: _AS_JSON.get(escape[0], escape[0]), found[2])
    return f'"{text}"' if found[3] else f'"{text}'


def parse(text: str, line: int = 1) -> list[tuple[int, object]]:
    """Return each value in a text with its line's number, where the text starts at `line`.

    This raises `PuzzleError`. If the fault is one of syntax, that error has a `__cause__`.
    """
    if "{'" in text[:99] and text.lstrip(" \n[").startswith("{'"):
        text = re.sub(_PYTHON, _as_json, text)
    values = []
    start = 0
    end = 0
    number = line
    try:
        while end < len(text) and (found := _NEXT_VALUE.match(text, end)):
            number, start = number + text.count("\n", start, found.end()), found.end()
            value, end = _decode(text, start)
            values.append((number, value))
    except RecursionError:
        raise PuzzleError(TOO_DEEP, number, 1) from None
    except json.JSONDecodeError as error:
        cause = f"this is not valid JSON: {error.msg.lower().removesuffix(' at')}"
        raise PuzzleError(cause, line + error.lineno - 1, error.colno) from error
    except ValueError as error:
        cause = getattr(error, "cause", "this JSON has a number with thousands of digits")
        raise PuzzleError(cause, number, 1) from None
    return values


def value_in(field: str) -> object:
    """Parse a table's field as one JSON value, or else return its text.

    `TRUE` and `False`, and dicts as Python prints them, count as JSON.
    """
    try:
        values = parse(field.lower() if field.isalpha() else field)
    except PuzzleError:
        return field
    return values[0][1] if len(values) == 1 else field
