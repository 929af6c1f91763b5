"""Which puzzles are flawed, and the totals of a run."""

import json
from collections import Counter

from ..checker import CORRECT, GRADES, SOLVABILITIES, UNGRADED, VERDICTS, Findings
from ..engine import NO_SOLUTION, ONE_SOLUTION
from ..errors import place, plural
from ..readers import Origin
from ..results import Grade, Solvability, Verdict


def flawed(findings: Findings) -> list[int]:
    """The puzzles that `--strict` would reject, and the records that could not be read."""
    sound = ONE_SOLUTION if findings.questions.solvability else NO_SOLUTION
    states, grades = findings.states, findings.grades or bytes(findings.batch.length)
    errors = findings.batch.errors
    if not errors and states.count(sound) == len(states) == grades.count(CORRECT) + grades.count(
        UNGRADED
    ):
        return []
    return [
        index
        for index, state in enumerate(states)
        if state != sound or grades[index] not in (CORRECT, UNGRADED) or index in errors
    ]


def tally(findings: Findings) -> Counter[str]:
    errors = findings.batch.errors
    counts = Counter({"puzzles": findings.batch.length - len(errors), "errors": len(errors)})
    counts["flawed"] = len(flawed(findings)) - len(errors)
    columns: list[tuple[bytearray, tuple[str, ...]]] = [(findings.states, VERDICTS)]
    if findings.questions.solvability:
        columns.append((findings.states, SOLVABILITIES))
    if findings.grades is not None:
        columns.append((findings.grades, tuple(grade or "ungraded" for grade in GRADES)))
    for codes, words in columns:
        for code, word in enumerate(words):
            counts[word] += codes.count(code)
        counts.subtract(words[codes[index]] for index in errors)
    return counts


class Totals:
    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.forms: dict[tuple[str | None, str], Origin] = {}  # by source and layout

    def add(self, counts: Counter[str], form: tuple[Origin, str] | None) -> None:
        self.counts.update(counts)
        if form:
            self.forms[form[0].source, form[1]] = form[0]

    def text(self) -> str:
        counts = self.counts
        head = f"{plural(counts['puzzles'], 'puzzle')}, {counts['flawed']} flawed"
        if counts["errors"]:
            head += f"; {plural(counts['errors'], 'record')} could not be read"
        lines = [head]
        for name, group in self._groups().items():
            found = ", ".join(f"{count} {word}" for word, count in group.items() if count)
            lines += [f"  {name}: {found}"] * bool(found)
        for (source, layout), origin in self.forms.items():
            lines.append(f"  {place(source)} was read as {origin.form}; {layout}")
        for source, origin in {
            source: origin for (source, _), origin in self.forms.items()
        }.items():
            passed = ", ".join(f"{what} ({count})" for what, count in (+origin.passed).items())
            lines += [f"  passed over in {place(source)}: {passed}"] * bool(passed)
        return "\n".join(lines) + "\n"

    def json(self) -> str:
        summary = {
            **{key: self.counts[key] for key in ("puzzles", "flawed", "errors")},
            **self._groups(),
            "inputs": [
                {"source": source, "form": origin.form, "layout": layout}
                | ({"passed_over": +origin.passed} if +origin.passed else {})
                for (source, layout), origin in self.forms.items()
            ],
        }
        return json.dumps({"summary": summary}) + "\n"

    def _groups(self) -> dict[str, dict[str, int]]:
        return {
            kind.__name__.lower(): {word.value: self.counts[word] for word in kind}
            for kind in (Verdict, Solvability, Grade)
            if any(word in self.counts for word in kind)
        }
