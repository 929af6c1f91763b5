"""Take a model's reasoning out of the text of its reply, by the marks that models put around it."""

import re

_THOUGHT = (
    r"(?:think(?:ing)?|thoughts?|reason(?:ing)?|analysis|scratch_?pad|reflection|working_out)"
    r"(?:_process)?"
)
# A tag around an answer or reasoning. The groups are for a closing tag, an answer, and reasoning.
# A mere mention sets none: "in <answer> tags", or "put <answer>...</answer> around it".
_TAG = re.compile(
    rf"""(?ix) < (?: (?:answer|{_THOUGHT})> [ .…]*+ </\w+> (?=\W{{0,3}}[^\S\n][a-z]{{2}})
    | \|? (?: (/|end_) | begin_ | start_ )? (?:of_|\w{{,9}}:|longcat_)?  # <|end_of_thought|>
      (?: (?<=[</])(answer) | ({_THOUGHT}) )
      (?: \s[^<>]{{0,200}}> | \|?> )
      (?! \W{{0,3}} (?:tags?|element) \b ) )"""
)
# Other marks around reasoning: a substring that is quick to test for, a pattern, its replacement.
_OTHER_MARKS = (
    ("THINK]", r"\[([\w/|:]{,20}THINK)\]", r"<\1>"),
    ("◁", r"◁([^◁▷]{,20})▷", r"<\1>"),
    ("<|channel>", r"<\|channel>", "<think>"),  # Gemma
    ("<channel|>", r"<channel\|>", "</think>"),
    ("<|open|>", r"<\|open\|>(\w+)<\|sep\|>", r"<\1>"),  # Kimi
    ("<|close|>", r"<\|close\|>(\w+)<\|sep\|>", r"</\1>"),
    ("...done thinking.", r"(?s)\A\s*Thinking\.\.\..*?\.\.\.done thinking\.", ""),  # Ollama
    ('type="reasoning"', r'(?s)<details type="reasoning".*?(?:</details>|\Z)', ""),  # Open WebUI
    # Granite. Its opening alone is a phrase that any model may put before its answer.
    ("s my response:", r"(?s)\A\s*Here(?: i|')s my thought process:.*?s my response:", ""),
)
# The start of a channel in gpt-oss's format, with or without its special tokens.
_CHANNEL = re.compile(r"<\|channel\|>(\w*)|^(analysis)(?=[A-Z])|assistant(final)")
_THOUGHT_FIELD = re.compile(rf""""\w*?{_THOUGHT}\w*" ?: ?"(?:[^"\\]|\\.)*+""")


def final_part(text: str) -> str:
    """Return the content of the last <answer> element, or else the text without its reasoning."""
    if "<|channel|>" in text or text.startswith("analysis"):
        *_, channel = None, *_CHANNEL.finditer(text)
        text = text if not channel else text[channel.end() :] if "final" in channel.groups() else ""
    # All tags get angle brackets, as a pattern is far quicker if it starts with one character.
    for piece, mark, tag in _OTHER_MARKS:
        text = re.sub(mark, tag, text) if piece in text else text
    text = _TAG.sub(_as_marker, text)
    before, *thoughts = text.split("\0think\0")
    text = "\n".join([before, *(thought.partition("\0/think\0")[2] for thought in thoughts)])
    text = text.rpartition("\0/think\0")[2]  # the prompt may have had the opening tag
    _, is_tagged, answer = text.rpartition("\0answer\0")
    text = answer.partition("\0/answer\0")[0] if is_tagged else text.replace("\0/answer\0", "\n")
    return _THOUGHT_FIELD.sub("", text) if '":' in text else text


def _as_marker(tag: re.Match[str]) -> str:
    """Return `think`, `/think`, `answer` or `/answer` between NULs, for a tag. A mention stays."""
    is_end, answer, thought = tag.groups()
    name = "answer" if answer else "think"
    return f"\0{'/' if is_end else ''}{name}\0" if answer or thought else tag[0]
