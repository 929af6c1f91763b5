"""Which part of a reply holds its final answer."""

import json
import re
from typing import Any

from ...puzzle import Puzzle
from ..python.unwrap import one_value, plain_value
from ..records.fields import is_chat
from .last_grid import last_grid

# A tag is only talked about if it is called one, or is empty in the middle of a sentence.
_TAG = re.compile(
    r"""(?ix) < (?=[/at]) (?: (?:answer|think)> [ .…]*+ </\w+> (?=\W{0,3}[^\S\n][a-z]{2})
    | (/?) (answer|think) (?:ing)? (?:\s[^<>]{0,200})? > (?!\W{0,3}(?:tags?|element)\b) )"""
)


def reply_digits(answer: object, puzzle: Puzzle) -> bytes | None:
    """A reply is text, a chat or one of its messages, or any other dict."""
    reply: Any = one_value(answer, len(puzzle.symbols))
    if not (isinstance(reply, str | dict) or is_chat(reply)):
        return None
    chat = [reply] if isinstance(reply, dict) else reply
    text = last_message(chat) if is_chat(chat) else reply
    try:
        if not isinstance(text, str):
            text = json.dumps(reply, default=one_value, skipkeys=True)
    except (ValueError, RecursionError):  # it holds itself, or what JSON cannot
        return None
    return last_grid(final_part(text), puzzle)


def last_message(messages: list[Any]) -> str:
    """The text of the assistant's last message in a chat."""
    contents = [message.get("content") for message in messages if message["role"] == "assistant"]
    content = plain_value(contents[-1]) if contents else None
    parts = content if isinstance(content, list) else [content]
    texts = [part.get("text") if isinstance(part, dict) else part for part in parts]
    return "\n".join(text for text in texts if isinstance(text, str))


def final_part(text: str) -> str:
    """What stands in the last <answer> element, or else all that is outside <think>."""
    text = _TAG.sub(lambda tag: f"\0{tag[1]}{tag[2].lower()}\0" if tag[2] else tag[0], text)
    before, *thoughts = text.split("\0think\0")
    text = "\n".join([before, *(thought.partition("\0/think\0")[2] for thought in thoughts)])
    text = text.rpartition("\0/think\0")[2]  # the prompt may have had the opening tag
    _, is_tagged, answer = text.rpartition("\0answer\0")
    return answer.partition("\0/answer\0")[0] if is_tagged else text.replace("\0/answer\0", "\n")
