"""Turn a batch's findings into the text that the options call for."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..checker import GRADES, Findings
from ..errors import PuzzleError
from ..explanation import analyse
from ..grading import explain_grade
from ..readers import Origin
from ..register import Repeat
from ..results import Grade
from ..wording import place
from .json_lines import Explained, json_lines
from .picture import picture_of
from .plain import plain_lines
from .sentences import sentences
from .summary import flawed, tally
from .terminal import Look, draw


class Style(NamedTuple):
    json: bool
    summary: bool
    strict: bool
    explain: bool
    svg: bool
    names_source: bool
    look: Look


class Rendered(NamedTuple):
    text: str
    errors: Sequence[PuzzleError]
    counts: Counter[str]
    form: tuple[Origin, str] | None = None  # with the layout
    svg: str | None = None


def render(findings: Findings, repeats: Mapping[int, Repeat], style: Style) -> Rendered:
    batch = findings.batch
    faulty = flawed(findings, repeats) if style.summary or style.strict else []
    indexes = faulty if style.summary else range(batch.length)
    explained = _explain(findings, indexes) if style.explain else {}
    if not indexes:
        lines = []
    elif style.json:
        lines = json_lines(findings, repeats, indexes, explained)
    elif style.summary or style.explain:
        words = plain_lines(findings, repeats)
        lines = []
        for index in indexes:
            puzzle = batch.puzzle(index)
            lines.append(f"{place(puzzle.source, puzzle.line, puzzle.path)}: {words[index]}")
            if index in explained:
                lines += [f"  {line}" for line in explanation_lines(explained[index], style.look)]
    else:
        # A grade that was not asked for shows only where it fails the run.
        hidden = () if findings.questions.grade else [Grade.CORRECT] if style.strict else [*Grade]
        prefix = f"{place(batch.origin.source)}: " * style.names_source
        lines = plain_lines(findings, repeats, prefix, hidden)

    svg = None
    if style.svg and not batch.errors:
        heading = plain_lines(findings, repeats)[0]
        svg = explanation_svg(explained.get(0) or _explain(findings, [0])[0], heading)
    counts = tally(findings, repeats) if style.summary else Counter(puzzles=batch.length)
    counts["flawed"] = max(len(faulty) - len(batch.errors), 0)
    lines.append("")
    form = batch.origin, str(batch.layout)
    return Rendered("\n".join(lines), list(batch.errors.values()), counts, form, svg)


def _explain(findings: Findings, indexes: Sequence[int]) -> dict[int, Explained]:
    batch = findings.batch
    puzzles = {index: batch.puzzle(index) for index in indexes if index not in batch.errors}
    explained: dict[int, Explained] = {}
    for index, report in zip(puzzles, findings.reports(puzzles.items()), strict=True):
        answer = grading = None
        if batch.answers and findings.grades and (grade := GRADES[findings.grades[index]]):
            answer = batch.grid(batch.answers, index)
            grading = explain_grade(report.puzzle, answer, grade)
        explained[index] = analyse(report, findings.questions.budget, answer), grading
    return explained


def explanation_lines(explained: Explained, look: Look) -> list[str]:
    return [*draw(picture_of(*explained), look), *sentences(*explained)]


def explanation_svg(explained: Explained, heading: str) -> str:
    from .svg import draw_svg

    return draw_svg(picture_of(*explained), [heading, *sentences(*explained)])
