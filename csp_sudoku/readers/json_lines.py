"""Read JSON Lines."""

from collections import Counter
from contextlib import suppress

from ..errors import PuzzleError
from .form import Form, ReadOptions
from .json_shapes import SAMPLE_RECORDS
from .json_syntax import OBJECT, parse
from .json_walk import Walker
from .reader import Reader
from .records import damaged
from .rows import COMMENT
from .values import values_of


def parsed_sample(lines: list[str]) -> list[object]:
    values = []
    for line in lines:
        with suppress(PuzzleError):
            values += [value for _, value in parse(line, 1)]
        if len(values) >= SAMPLE_RECORDS:
            break
    return values


def _is_record(text: str) -> bool:
    return text.startswith(("[", "{")) and len(parsed_sample([text])) == 1


class JsonLinesReader(Reader):
    def __init__(
        self, form: Form, sample: list[str], options: ReadOptions, passed: Counter[str]
    ) -> None:
        super().__init__(form, passed)
        self._values = values_of(form.size, form.symbols)
        first = parsed_sample(sample)
        self._walker = Walker(self._values, options, passed, first)
        trial = Walker(self._values, options, Counter(), first)
        for value in first[: None if any(options.fields) else 1]:
            trial.in_line(value, 1)
        self.description = trial.describe("JSON Lines")

    def take(self, number: int, line: str) -> None:
        if line[:1] != "{" and (mark := COMMENT.match(line.lstrip())):
            self.pass_comment(number, line.lstrip()[mark.end() :].lstrip(), _is_record)
            return
        try:
            for _, value in parse(line, number):
                self.records += self._walker.in_line(value, number)
        except PuzzleError as error:
            record = damaged(error.cause, number, error.column)
            if error.__cause__ and line.lstrip().startswith("[") and not OBJECT.search(line):
                record = self._values.read(line).at(number)  # a Python list, as None is no JSON
            self.records.append(record)
