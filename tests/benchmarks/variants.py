"""Puzzles with rules. A peer is given each file of records, and prints a count for each."""

import json
import shlex
import statistics
from itertools import islice
from pathlib import Path
from random import Random

import constraint
from command import ONE_CORE, WORDS
from makers import killer
from timing import call, in_turns, process, require_agreement, row

from csp_sudoku import check, explain, read, to_problem
from csp_sudoku.rules.compile import propagators


def _own_killers(count=40):
    random, records = Random(), []
    while len(records) < count:
        _, cages = killer(9, random)
        record = {"puzzle": "." * 81, "cages": [{"cells": c, "sum": total} for c, total in cages]}
        if check(record, solvability=True).solvability == "unique":
            records.append(record)
    return records


def _as_a_user_builds_it(record):
    problem = to_problem(record["puzzle"])
    for cage in record["cages"]:
        problem.addConstraint(constraint.AllDifferentConstraint(), cage["cells"])
        problem.addConstraint(constraint.ExactSumConstraint(cage["sum"]), cage["cells"])
    return len(list(islice(problem.getSolutionIter(), 2)))


def _mistyped(record):
    *others, last = record["cages"]
    return record | {"cages": [*others, last | {"sum": last["sum"] + 1}]}


def _median_ms(function, values):
    """With no automaton left over from an earlier side."""
    for cached in (
        propagators._fixed_automaton,
        propagators.pair_of,
        propagators.digit_sets_with_sum,
        propagators.digit_sets_of,
    ):
        cached.cache_clear()
    return 1000 * statistics.median(call(function, value)()[0] for value in values)


def _with_loose_cages(record):
    """A killer whose first cages have lost their totals, until it has 1,000 solutions or more."""
    cages = record["cages"]
    for count in range(len(cages) + 1):
        loose = record | {"cages": [{"cells": x["cells"]} for x in cages[:count]] + cages[count:]}
        if check(loose, count=1000).count == 1000:
            return loose
    raise AssertionError("cages with no totals leave many solutions")


def _listing_times(record):
    """The count's time, and then those of a list, an iterator and an explanation."""
    times, (report, listed, iterated, _) = in_turns(
        call(check, record, count=10**9),
        call(lambda: len(to_problem(record).getSolutions())),
        call(lambda: sum(1 for _ in to_problem(record).getSolutionIter())),
        call(explain, record),
    )
    require_agreement([listed, iterated], [report.count] * 2)
    return [report.count, 1000 * times[0], *(seconds / times[0] for seconds in times[1:])]


def listing(_, options):
    """Every solution of an ambiguous puzzle with rules; CPU time over that of a count"""
    row("puzzle", "solutions", "the count, ms", "getSolutions", "getSolutionIter", "explain")
    for path in options.ambiguous:
        row(path.stem, *_listing_times(next(read(path))))
    for record in () if options.ambiguous else _own_killers(5):
        row("a made killer", *_listing_times(_with_loose_cages(record)))


def variants(_, options):
    """Counting to 2; CPU ms per puzzle: medians for calls, and means past start-up for processes"""
    killers = _own_killers()
    Path("made-killers.jsonl").write_text("\n".join(map(json.dumps, killers)))
    Path("start-up").write_text(json.dumps(killers[0]))
    row("made killers through to_problem", _median_ms(_as_a_user_builds_it, killers))
    row("explaining a mistyped total", _median_ms(explain, map(_mistyped, killers)))
    row("set", "puzzles", "check", "command", *options.variant_peer)
    for path in options.variants or [Path("made-killers.jsonl")]:
        puzzles = list(read(path))
        peers = [shlex.split(peer.replace("{}", str(path))) for peer in options.variant_peer]
        commands = [[*ONE_CORE, "-s", "start-up"], [*ONE_CORE, "-s", str(path)], *peers]
        (start_up, ours, *theirs), (_, words, *counts) = in_turns(*map(process, commands), turns=3)
        for each in counts:
            require_agreement(words.split()[1::2], map(WORDS.get, each.split()))
        checked = _median_ms(lambda puzzle: check(puzzle, solvability=True), puzzles)
        times = [1000 * seconds / len(puzzles) for seconds in (ours - start_up, *theirs)]
        row(path.stem, len(puzzles), checked, *times)
