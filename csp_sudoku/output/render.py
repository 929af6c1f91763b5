"""Turn what the checker found for a batch into the output that the options call for.

What only some options need is imported when they are given, to keep start-up quick.
"""

import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from csp_sudoku.analysis.checker import Findings
from csp_sudoku.batch import Origin
from csp_sudoku.duplicates.first_seen import Repeat
from csp_sudoku.errors import PuzzleError
from csp_sudoku.results import Grade
from csp_sudoku.wording import place

from .plain import plain_lines
from .summary import flawed, tally

if TYPE_CHECKING:
    from .explain import Explained

Explanations = Mapping[int, "Explained"]  # by a puzzle's index in its batch


class Style(NamedTuple):
    """The options that shape the output."""

    json: bool
    summary: bool
    strict: bool
    explain: bool
    svg: bool
    names_source: bool  # plain lines start with the name of their input


class Rendered(NamedTuple):
    """All that one batch adds to the output: text, errors, counts for the totals, and a picture."""

    text: str
    errors: Sequence[PuzzleError]
    counts: Counter[str]
    reading: tuple[Origin, str] | None = None  # the input and its layout, for the summary
    svg: str | None = None


def render(findings: Findings, repeats: Mapping[int, Repeat], style: Style) -> Rendered:
    """Return the output for a batch. `repeats` has the earlier puzzle for each that repeats one."""
    batch = findings.batch
    faulty = flawed(findings, repeats) if style.summary or style.strict else []
    indexes = faulty if style.summary else range(batch.length)
    explained = _explained(findings, indexes) if style.explain else {}
    if not indexes:
        lines = []
    elif style.json:
        lines = _as_json(findings, repeats, indexes, explained)
    elif style.summary or style.explain:
        lines = _with_places(findings, repeats, indexes, explained)
    else:
        # A grade that was not asked for is shown only if it makes `--strict` fail.
        hidden = () if findings.questions.grade else [Grade.CORRECT] if style.strict else [*Grade]
        prefix = f"{place(batch.origin.source)}: " if style.names_source else ""
        lines = plain_lines(findings, repeats, prefix, hidden)

    svg = None
    if style.svg and not batch.errors:
        from .explain import explanation_svg

        explained = explained or _explained(findings, [0])
        svg = explanation_svg(explained[0], plain_lines(findings, repeats)[0])
    counts = tally(findings, repeats) if style.summary else Counter(puzzles=batch.length)
    counts["flawed"] = max(len(faulty) - len(batch.errors), 0)
    counts["full"] = len(findings.full_grids()) if faulty else 0
    lines.append("")
    reading = batch.origin, str(batch.layout)
    return Rendered("\n".join(lines), list(batch.errors.values()), counts, reading, svg)


def _explained(findings: Findings, indexes: Sequence[int]) -> Explanations:
    from .explain import explain_each

    return explain_each(findings, indexes)


def _as_json(
    findings: Findings,
    repeats: Mapping[int, Repeat],
    indexes: Sequence[int],
    explained: Explanations,
) -> list[str]:
    """Return a line of JSON for each puzzle at `indexes`, with its explanation if it has one."""
    from .explain import explanation_keys
    from .json_lines import json_lines

    keys = {index: explanation_keys(each) for index, each in explained.items()}
    return json_lines(findings, repeats, indexes, keys)


def _with_places(
    findings: Findings,
    repeats: Mapping[int, Repeat],
    indexes: Sequence[int],
    explained: Explanations,
) -> list[str]:
    """Return a line such as `file:3: OK unique` for each puzzle, with any explanation below it."""
    from .explain import explanation_lines
    from .explain.terminal import Display, display_of

    display = display_of(sys.stdout) if explained else Display()
    words = plain_lines(findings, repeats)
    lines = []
    for index in indexes:
        puzzle = findings.batch.puzzle(index)
        lines.append(f"{place(puzzle.source, puzzle.line, puzzle.path)}: {words[index]}")
        if index in explained:
            lines += [f"  {line}" for line in explanation_lines(explained[index], display)]
    return lines
