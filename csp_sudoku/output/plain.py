"""One line of words per puzzle."""

from collections.abc import Container

from ..checker import GRADES, SOLVABILITIES, VERDICTS, Findings
from ..results import Grade


def plain_lines(findings: Findings, prefix: str = "", hidden: Container[Grade] = ()) -> list[str]:
    """Built a column at a time: printing must keep up with millions of puzzles a second."""
    questions = findings.questions
    opening = [
        f"{prefix}{verdict} {solvability}" if questions.solvability else f"{prefix}{verdict}"
        for verdict, solvability in zip(VERDICTS, SOLVABILITIES, strict=True)
    ]
    lines = [opening[state] for state in findings.states]
    if limit := questions.count_up_to:
        lines = [
            line if count is None else f"{line} {count}+" if count == limit else f"{line} {count}"
            for line, count in zip(lines, findings.counted(), strict=True)
        ]
    if questions.solution:
        pairs = zip(lines, findings.solved(), strict=True)
        lines = [f"{line} {solution}" if solution else line for line, solution in pairs]
    if findings.grades is not None:
        words = [f" {grade}" if grade and grade not in hidden else "" for grade in GRADES]
        lines = [line + words[grade] for line, grade in zip(lines, findings.grades, strict=True)]
    for index in findings.batch.errors:
        lines[index] = f"{prefix}ERROR"
    return lines
