"""Which puzzles are flawed, and the totals of a run."""

import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from csp_sudoku.analysis.checker import GRADES, VERDICTS, Findings
from csp_sudoku.batch import Origin
from csp_sudoku.duplicates.first_seen import Repeat
from csp_sudoku.engine.states import CORRECT, NOT_SEARCHED, ONE_SOLUTION, UNGRADED
from csp_sudoku.results import Grade, Solvability, Verdict
from csp_sudoku.wording import place, plural, printable

_CATEGORIES: dict[str, Sequence[str]] = {
    "verdict": [*Verdict],
    "solvability": [*Solvability],
    "grade": [*Grade],
    "repeats": ["exact", "equivalent"],
}


def flawed(findings: Findings, repeats: Mapping[int, Repeat]) -> list[int]:
    """Return the index of each puzzle that fails `--strict`.

    It is unreadable, breaks a rule, is not unique, has no blank, repeats another or has a wrong
    answer.
    """
    found = {*repeats, *findings.full_grids()}
    sound = [
        (findings.states, (NOT_SEARCHED, ONE_SOLUTION)),
        (findings.grades, (CORRECT, UNGRADED)),
    ]
    for codes, good in sound:
        if codes and codes.translate(None, bytes(good)):
            found.update(index for index, code in enumerate(codes) if code not in good)
    return sorted(found)


def tally(findings: Findings, repeats: Mapping[int, Repeat]) -> Counter[str]:
    """Count a batch's puzzles and errors, and how many got each word, such as `unique`."""
    errors = len(findings.batch.errors)
    counts = Counter(puzzles=findings.batch.length - errors, errors=errors)
    states, grades = findings.states, findings.grades
    for codes, words in (states, VERDICTS), (states, findings.solvabilities()), (grades, GRADES):
        for code, word in enumerate(words):
            if codes and word:
                counts[word] += codes.count(code)
    counts.update("exact" if repeat.exact else "equivalent" for repeat in repeats.values())
    return counts


def _files(sources: list[str | None]) -> str:
    """Return the name of the one file, or else the number of files."""
    return plural(len(sources), "file") if len(sources) > 1 else place(sources[0])


def _kind_of_file(path: str) -> str:
    """Return what an unread file is counted under: its suffix, "folders" or "no suffix"."""
    return "folders" if path.endswith(os.sep) else os.path.splitext(path)[1].lower() or "no suffix"


class Totals:
    """Adds up a run for `--summary`. `not_read` has the files that were left out of each folder."""

    def __init__(self, not_read: Mapping[str, list[str]]) -> None:
        self._not_read = {folder: paths for folder, paths in not_read.items() if paths}
        self.counts: Counter[str] = Counter()
        self._origins: dict[tuple[str | None, str], Origin] = {}  # by source and layout

    def add(self, counts: Counter[str], reading: tuple[Origin, str] | None) -> None:
        """Add a batch's counts, and note its input and its layout."""
        self.counts.update(counts)
        if reading:
            origin, layout = reading
            self._origins[origin.source, layout] = origin

    def text(self) -> str:
        """Return the summary as lines of text."""
        counts = self.counts
        head = f"{plural(counts['puzzles'], 'puzzle')}, {counts['flawed']} flawed"
        if counts["errors"]:
            head += f"; {plural(counts['errors'], 'record')} could not be read"
        lines = [head]
        for name, by_word in self._by_category().items():
            if found := ", ".join(f"{count} {word}" for word, count in by_word.items() if count):
                lines.append(f"  {name}: {found}")
        if counts["full"]:
            lines.append(f"  full: {plural(counts['full'], 'grid')} with no blank")
        return "\n".join([*lines, *self._ways_of_reading(), *self._skipped_lines(), ""])

    def _ways_of_reading(self) -> Iterator[str]:
        """Yield a line for each format and layout, with the files that were read that way."""
        ways: dict[str, list[str | None]] = {}
        for (source, layout), origin in self._origins.items():
            ways.setdefault(f"{origin.format}; {layout}", []).append(source)
        for way, sources in ways.items():
            yield f"  {_files(sources)} {'were' if sources[1:] else 'was'} read as {way}"

    def _skipped_lines(self) -> Iterator[str]:
        """Yield lines that count what was passed over in files, and left out of folders."""
        skipped = {x.source: +x.skipped for x in self._origins.values() if +x.skipped}
        if total := sum(skipped.values(), Counter[str]()):
            counts = ", ".join(f"{what} ({count})" for what, count in total.items())
            yield f"  passed over in {_files(list(skipped))}: {counts}"
        for folder, paths in self._not_read.items():
            kinds = Counter(map(_kind_of_file, paths)).most_common()
            counts = ", ".join(f"{printable(kind)} ({count})" for kind, count in kinds)
            yield f"  not read in {place(folder)}: {counts}"

    def json(self) -> str:
        """Return the summary as one line of JSON."""
        import json

        summary = {
            **{key: self.counts[key] for key in ("puzzles", "flawed", "errors")},
            **self._by_category(),
            **({"full": self.counts["full"]} if self.counts["full"] else {}),
            "inputs": [
                {"source": source, "form": origin.format, "layout": layout}
                | ({"passed_over": +origin.skipped} if +origin.skipped else {})
                for (source, layout), origin in self._origins.items()
            ],
        }
        if self._not_read:
            summary["other_files"] = {folder: len(x) for folder, x in self._not_read.items()}
            summary["not_read"] = [path for paths in self._not_read.values() for path in paths]
        return json.dumps({"summary": summary}) + "\n"

    def _by_category(self) -> dict[str, dict[str, int]]:
        """Return the count of each word, under each category with an entry in `counts`."""
        return {
            name: {str(word): self.counts[word] for word in words}
            for name, words in _CATEGORIES.items()
            if any(word in self.counts for word in words)
        }
