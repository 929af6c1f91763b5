"""Explain a puzzle's result, and any answer's grade, as lines of text, SVG or JSON keys."""

from collections.abc import Sequence

from csp_sudoku.analysis.checker import GRADES, Findings
from csp_sudoku.analysis.explain_givens import Analysis, analyse
from csp_sudoku.analysis.grading import Grading, explain_grade
from csp_sudoku.results import RuleRepair

from .picture import picture_of
from .sentences import sentences
from .terminal import Display, draw

Explained = tuple[Analysis, Grading | None]


def explain_each(findings: Findings, indexes: Sequence[int]) -> dict[int, Explained]:
    """Explain each readable puzzle at these indexes of a batch, and its answer if it has one."""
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


def explanation_lines(explained: Explained, display: Display) -> list[str]:
    """Return the grid as a terminal shows it, and then the sentences."""
    return [*draw(picture_of(*explained), display), *sentences(*explained)]


def explanation_svg(explained: Explained, heading: str) -> str:
    """Return the picture as SVG, with the heading and the sentences under it."""
    from .svg import draw_svg

    return draw_svg(picture_of(*explained), [heading, *sentences(*explained)])


def explanation_keys(explained: Explained) -> dict[str, object]:
    """Return the JSON keys of an explanation. One that does not apply is None."""
    analysis, grading = explained
    return {
        "typos": analysis.typos and [typo._asdict() for typo in analysis.typos],
        "repairs": analysis.repairs and [repair._asdict() for repair in analysis.repairs],
        "rule_repairs": analysis.rule_repairs and list(map(_rule_repair, analysis.rule_repairs)),
        "causes": [str(cause) for cause in analysis.causes or ()] or None,
        "core": analysis.core,
        "open_cells": analysis.open_cells,
        "extra_given": analysis.extra_given and analysis.extra_given._asdict(),
        "redundant": analysis.redundant,
        "redundant_rules": analysis.redundant_rules,
        "unknown": analysis.unknown or None,
        "offending_cells": (grading and grading.cells) or None,
    }


def _rule_repair(repair: RuleRepair) -> dict[str, object]:
    """Return a repair's JSON keys, with `steps` and `change` only if it has them."""
    always = "rule", "cells", "totals"
    return {key: value for key, value in repair._asdict().items() if value or key in always}
