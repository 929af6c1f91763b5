"""The default output: one line of words per puzzle."""

from collections.abc import Container, Mapping

from csp_sudoku.analysis.checker import GRADES, VERDICTS, Findings
from csp_sudoku.duplicates.first_seen import Repeat
from csp_sudoku.results import Grade
from csp_sudoku.wording import place


def plain_lines(
    findings: Findings,
    repeats: Mapping[int, Repeat],
    prefix: str = "",
    hidden: Container[Grade] = (),
) -> list[str]:
    """Return a line such as `OK unique correct` for each puzzle. `hidden` grades are left out.

    `repeats` has the duplicates, by index in the batch. Each word is added to all the lines in one
    pass, as printing must keep up with millions of puzzles a second.
    """
    questions, states = findings.questions, findings.states
    opening = [
        prefix + " ".join(filter(None, [verdict or "ERROR", solvability]))
        for verdict, solvability in zip(VERDICTS, findings.solvabilities(), strict=True)
    ]
    is_uniform = states.count(states[0]) == len(states)
    lines = [opening[states[0]]] * len(states) if is_uniform else [opening[s] for s in states]
    if limit := questions.count_up_to:
        lines = [
            line if count is None else f"{line} {count}+" if count == limit else f"{line} {count}"
            for line, count in zip(lines, findings.counted(), strict=True)
        ]
    if questions.solution:
        pairs = zip(lines, findings.solved(), strict=True)
        lines = [f"{line} {solution}" if solution else line for line, solution in pairs]
    words = [f" {grade}" if grade and grade not in hidden else "" for grade in GRADES]
    grades = findings.grades or b""
    if any(word and code in grades for code, word in enumerate(words)):
        lines = [line + words[grade] for line, grade in zip(lines, grades, strict=True)]
    for index in findings.full_grids():
        lines[index] += " full"
    for index, repeat in repeats.items():
        where = place(repeat.source, repeat.line, repeat.path)
        lines[index] += f" {'same-as' if repeat.exact else 'equivalent-to'} {where}"
    return lines
