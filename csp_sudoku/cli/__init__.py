"""The command: it joins the inputs, the analysis and the output, and gives the exit status."""

import argparse
import io
import os
import sys
from collections import Counter
from collections.abc import Callable, Sequence

from csp_sudoku.analysis.checker import Questions, examine_by_model, examine_in_bulk
from csp_sudoku.analysis.parallel import Item, Pipeline
from csp_sudoku.duplicates.first_seen import FirstPlaces
from csp_sudoku.engine import COMPILED
from csp_sudoku.errors import PuzzleError
from csp_sudoku.output.render import Rendered, Style, render
from csp_sudoku.output.summary import Totals
from csp_sudoku.wording import printable

from .inputs import Inputs, only_one
from .options import parse, reading_options
from .progress import ProgressBar
from .streams import is_closed_pipe, say, silence

# Exit statuses: every puzzle got a verdict; --strict found a flaw; an error occurred.
JUDGED, FLAWED, TROUBLE = 0, 1, 2
INTERRUPTED, PIPE_CLOSED = 130, 141  # as a shell reports those signals

_UNCOMPILED = (
    "the engine is not compiled, so this is far slower; install a C compiler, then csp-sudoku again"
)
_FULL_GRIDS = (
    "a grid with no blank is no puzzle: give solutions with --answers, or leave them out with "
    "--exclude; to check finished grids, drop -s"
)
_WAITING = "type or paste a puzzle, then press {} on an empty line; --help says more"
# The number of puzzles after which _UNCOMPILED is shown, by whether solvability is wanted.
_SLOW_WITHOUT_COMPILER = {True: 200, False: 20_000}


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status. No error ends in a traceback."""
    if sys.stdout is None:
        return TROUBLE
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return _run(parse(sys.argv[1:] if arguments is None else arguments))
    except KeyboardInterrupt:
        return INTERRUPTED
    except PuzzleError as error:
        say(error)
    except MemoryError:
        say("out of memory; a large JSON document needs less as JSON Lines")
    except OSError as error:
        silence(sys.stdout.fileno())
        if is_closed_pipe(error):
            return PIPE_CLOSED
        say(PuzzleError(error.strerror or str(error), source=error.filename or "output"))
    except Exception as error:  # Python's own status for this is 1, which would mean a flaw
        say(f"internal error, please report it: {printable(repr(error))}")
    return TROUBLE


def _run(options: argparse.Namespace) -> int:
    """Check all inputs as the options say, print the results, and return the exit status."""
    solvability = options.solvability or options.solve or options.count is not None
    grade = options.answers is not None or options.answer_field is not None
    questions = Questions(solvability, options.solve, options.count, options.budget, grade)
    inputs = Inputs(reading_options(options), options.inputs, options.exclude)
    style = Style(
        json=options.json,
        summary=options.summary,
        strict=options.strict,
        explain=options.explain,
        svg=options.svg is not None,
        names_source=len(options.inputs) > 1 or bool(inputs.not_read),
    )
    first_places = FirstPlaces() if options.duplicates else None

    def plan(item: Item) -> Callable[[], Rendered]:
        """Return the task that judges and renders a batch, which may run on another thread.

        Duplicates are looked up now, as that must happen in the order of the input.
        """
        if isinstance(item, PuzzleError):
            return lambda: Rendered("", [item], Counter())
        repeats = first_places.add(item) if first_places else {}
        is_explained = style.svg or (style.explain and not style.summary)
        if is_explained or item.is_alone:
            return lambda: render(examine_by_model(item, questions), repeats, style)
        return lambda: render(examine_in_bulk(item, questions, pipeline.closed), repeats, style)

    items = inputs.items(options.answers)
    pipeline: Pipeline[Rendered] = Pipeline(
        only_one(items) if style.svg else items, plan, options.jobs
    )
    totals, has_errors = _print_all(pipeline, inputs, options, solvability)
    if options.summary:
        print(totals.json() if options.json else totals.text(), end="", flush=True)
    if options.strict and totals.counts["full"]:
        say(_FULL_GRIDS)
    if has_errors:
        return TROUBLE
    return FLAWED if options.strict and totals.counts["flawed"] else JUDGED


def _print_all(
    pipeline: Pipeline[Rendered], inputs: Inputs, options: argparse.Namespace, solvability: bool
) -> tuple[Totals, bool]:
    """Print each result as it comes, and return the totals and whether any input was unreadable."""
    totals = Totals(inputs.not_read)
    has_errors = False
    is_warned = COMPILED
    shares_terminal = sys.stdout.isatty()
    is_typed_in = "-" in options.inputs and os.isatty(0)
    if is_typed_in:
        say(_WAITING.format("Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"))
    bar = ProgressBar(is_wanted=not is_typed_in)
    try:
        for result in pipeline.results(ticks=bar.is_wanted):
            if not is_warned and inputs.puzzles_read >= _SLOW_WITHOUT_COMPILER[solvability]:
                is_warned = True
                bar.hide()
                say(_UNCOMPILED)
            if result:
                if result.errors or (result.text and shares_terminal):
                    bar.hide()
                print(result.text, end="", flush=True)
                has_errors = has_errors or bool(result.errors)
                for message in result.errors:
                    say(message)
                totals.add(result.counts, result.reading)
                if result.svg:
                    _save(result.svg, options.svg)
            if bar.is_due():
                bar.show(totals.counts["puzzles"], inputs.expected_puzzles())
    finally:
        bar.hide()
    return totals, has_errors


def _save(svg: str, path: str) -> None:
    """Write the picture to a file."""
    try:
        with open(path, "w", encoding="utf-8") as file:
            file.write(svg)
    except OSError as error:
        raise PuzzleError(f"cannot be written: {error.strerror}", source=path) from None
