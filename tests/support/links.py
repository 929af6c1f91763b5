"""Write an f-puzzles link: JSON packed as lz-string does it, in base 64."""

import json
import re
from string import ascii_lowercase, ascii_uppercase, digits

BASE_64 = f"{ascii_uppercase}{ascii_lowercase}{digits}+/"


def link_to(document):
    data = json.dumps(document, ensure_ascii=False).encode("utf-16-be")
    text = [chr(data[at] << 8 | data[at + 1]) for at in range(0, len(data), 2)]
    codes, bits, at, last = dict.fromkeys(range(3)), [], 0, ""

    def put(number, width):
        bits.append(f"{number:0{width}b}"[::-1])

    while at < len(text):
        phrase, at, width = text[at], at + 1, len(codes).bit_length()
        if is_new := phrase not in codes:
            put(ord(phrase) > 255, width)
            put(ord(phrase), 16 if ord(phrase) > 255 else 8)
            codes[phrase] = len(codes)
        if last:
            codes[last + phrase] = len(codes)
        while not is_new and at < len(text) and phrase + text[at] in codes:
            phrase, at = phrase + text[at], at + 1
        if not is_new:
            put(codes[phrase], width)
        last = phrase
    put(2, len(codes).bit_length())
    sixes = re.findall(".{6}", "".join(bits) + "00000")
    return "https://www.f-puzzles.com/?load=" + "".join(BASE_64[int(six, 2)] for six in sixes)
