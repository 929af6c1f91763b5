"""One JSON object per puzzle."""

import json
from collections.abc import Iterable, Mapping
from functools import lru_cache

from csp_sudoku.analysis.checker import GRADES, VERDICTS, Findings
from csp_sudoku.duplicates.first_seen import Repeat
from csp_sudoku.engine.states import DUPLICATE
from csp_sudoku.results import Conflict


def json_lines(
    findings: Findings,
    repeats: Mapping[int, Repeat],
    indexes: Iterable[int],
    explanations: Mapping[int, Mapping[str, object]],
) -> list[str]:
    """Return a line of JSON for each of the puzzles at these indexes of a batch.

    `repeats` has the earlier puzzle that one duplicates, and `explanations` has further keys, both
    by index. For speed the lines are joined as strings, and only the user's text is escaped.
    """
    batch = findings.batch
    source = json.dumps(batch.origin.source)
    puzzles = batch.spelled(batch.digits)
    counts, solutions = findings.counted(), findings.solved()
    has_plain_symbols = batch.symbols.isascii()
    verdicts = [f'"verdict": "{verdict}"' for verdict in VERDICTS]
    solvabilities = [_members({"solvability": word}) for word in findings.solvabilities()]
    grades = [_members({"grade": grade}) for grade in GRADES]
    full_grids = set(findings.full_grids())

    lines = []
    for index in indexes:
        line = batch.lines[index]
        text = f'{{"source": {source}, "line": {line}' if line else f'{{"source": {source}'
        if path := batch.paths.get(index):
            text += f', "path": {json.dumps(path)}'
        if index in batch.errors:
            lines.append(text + _members({"error": str(batch.errors[index])}) + "}")
            continue
        state = findings.states[index]
        text += f', "puzzle": "{puzzles[index]}", {verdicts[state]}'
        if state == DUPLICATE:
            text += f', "conflicts": [{", ".join(map(_conflict, findings.conflicts_at(index)))}]'
        text += solvabilities[state]
        if counts[index] is not None:
            text += f', "count": {counts[index]}'
        if solutions[index]:
            text += f', "solution": "{solutions[index]}"'
        if findings.grades is not None:
            text += grades[findings.grades[index]]
        if index in full_grids:
            text += ', "full": true'
        if index in repeats:
            text += f', "repeats": {{{_members(repeats[index]._asdict())[2:]}}}'
        if explanations:
            text += _members(explanations[index])
        lines.append(text + "}" if has_plain_symbols else json.dumps(json.loads(text + "}")))
    return lines


@lru_cache(maxsize=2**14)  # a 9x9 grid has under 9,000 ways to have a digit twice
def _conflict(conflict: Conflict) -> str:
    """Return a conflict as a JSON object."""
    return json.dumps(conflict._asdict())


def _members(values: Mapping[str, object]) -> str:
    """Return the values that are not None as members of a JSON object, after a comma."""
    known = {key: value for key, value in values.items() if value is not None}
    return f", {json.dumps(known)[1:-1]}" if known else ""
