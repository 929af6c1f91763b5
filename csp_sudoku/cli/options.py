"""The options of the command, and what they mean for reading."""

import argparse
import os
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import NoReturn

from csp_sudoku import __version__
from csp_sudoku.engine import COMPILED, DEFAULT_BUDGET
from csp_sudoku.errors import PuzzleError
from csp_sudoku.layout import Box, Layout
from csp_sudoku.readers.common.link_patterns import LINK, PUZZLE_SITE
from csp_sudoku.readers.common.options import ReadOptions, read_options
from csp_sudoku.readers.sources.archives import CHUNK_SIZE
from csp_sudoku.readers.sources.decode import decode
from csp_sudoku.results import Solvability
from csp_sudoku.wording import printable, quoted

_DESCRIPTION = """\
Check Sudoku puzzles. Prints GRESKA if a digit stands twice in a row, column
or box, and otherwise OK. The format and the size are found from the file."""

_EXAMPLES = """\
examples:
  csp-sudoku grid.txt                          OK or GRESKA
  csp-sudoku -s -e grid.txt                    can it be solved, and what to fix
  csp-sudoku -s --summary --strict bank.json   fail unless each is unique
  csp-sudoku --duplicates train.csv test.csv   find repeats, also in disguise
  csp-sudoku --answer-field reply data.csv     grade answers
  csp-sudoku --count 100 bank.txt.gz           count solutions

exit status: 0 if every puzzle was judged, 1 if --strict found a flaw, 2 for a
wrong call or unreadable input."""

_INPUT_HELP = "a file, a folder, - for standard input (the default), a puzzle or a link"
_BUDGET_HELP = "dead ends allowed per puzzle (default: %(default)s)"


class _Parser(argparse.ArgumentParser):
    """A parser whose errors take one line."""

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {printable(message)} (see --help)\n")


def _at_least(least: int) -> Callable[[str], int]:
    """Return a converter for an option's number, which may be written as `1,000`."""

    def number(text: str) -> int:
        digits = re.sub(r"[,_]", "", text)
        if not re.fullmatch(r"[0-9]{1,18}", digits) or int(digits) < least:
            raise argparse.ArgumentTypeError(f"{quoted(text)} is not a number from {least} up")
        return int(digits)

    return number


def _box(text: str) -> Box:
    """Convert `2x3` to rows and columns."""
    if not (match := re.fullmatch(r"([0-9]{1,2})[xX×]([0-9]{1,2})", text)):
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not rows x columns, such as 2x3")
    return int(match[1]), int(match[2])


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="csp-sudoku",
        usage="%(prog)s [options] [INPUT ...]",
        description=_DESCRIPTION,
        epilog=_EXAMPLES,
        # With a width it need not import shutil, which takes a twentieth of a short run.
        formatter_class=partial(argparse.RawDescriptionHelpFormatter, width=80),
        allow_abbrev=False,
    )
    engine = "compiled" if COMPILED else "not compiled"
    add = parser.add_argument
    add("inputs", nargs="*", metavar="INPUT", help=_INPUT_HELP)
    add("--version", action="version", version=f"%(prog)s {__version__} (engine {engine})")
    add("-j", "--jobs", type=_at_least(1), metavar="N", help="cores to use (default: all)")

    add = parser.add_argument_group("questions").add_argument
    add("-s", "--solvability", action="store_true", help=f"add one of {', '.join(Solvability)}")
    add("--solve", action="store_true", help="as -s, and add one completion")
    add("--count", type=_at_least(1), metavar="N", help="as -s, and count completions up to N")
    add("--budget", type=_at_least(0), default=DEFAULT_BUDGET, metavar="N", help=_BUDGET_HELP)
    add("--answer-field", metavar="F", help="grade the answer in this column or key")
    add("--duplicates", action="store_true", help="flag a puzzle that repeats an earlier one")
    add("--answers", metavar="FILE", help="grade the grids of FILE, in order")

    add = parser.add_argument_group("output").add_argument
    add("-e", "--explain", action="store_true", help="draw the grid and name the cells to fix")
    add("--svg", metavar="FILE", help="save that picture, for one puzzle")
    add("--json", action="store_true", help="one JSON object per puzzle per line")
    add("--summary", action="store_true", help="only the flawed puzzles, then totals")
    add("--strict", action="store_true", help="exit 1 if any puzzle is flawed")

    add = parser.add_argument_group("input").add_argument
    add("--exclude", action="append", default=[], metavar="GLOB", help="leave these out of folders")
    add("--box", type=_box, metavar="RxC", help="box shape, as rows x columns")
    add("--diagonal", action="store_true", help="both diagonals are houses")
    add("--regions", metavar="MAP", help="jigsaw regions: a label per cell, as text or a file")
    add("--symbols", metavar="TEXT", help="the digits in order, such as 0123456789ABCDEF")
    add("--puzzle-field", metavar="F", help="the column or key with the puzzle (name or number)")
    add("--regions-field", metavar="F", help="the column or key with each puzzle's regions")
    add("--ignore-rules", action="store_true", help="judge by the digits, and by no other rule")
    add(
        "--ignore-drawings",
        action="store_true",
        help="judge a puzzle that has drawings by its rules",
    )
    add("--ignore-prose", action="store_true", help="judge a puzzle that has prose by its rules")
    return parser


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    """Return the options, or exit with status 2 and a message if they contradict each other."""
    parser = _parser()
    # Before 3.12, argparse takes a name after `--` for an option if it starts with a dash.
    end = arguments.index("--") if "--" in arguments else len(arguments)
    arguments, names = arguments[:end], arguments[end + 1 :]
    # The space keeps a puzzle with dashes for blanks from being taken for an option.
    arguments = [f" {text}" if text[:1] == "-" and is_typed(text) else text for text in arguments]
    options = parser.parse_intermixed_args(arguments)
    options.inputs = [*options.inputs, *names] or ["-"]
    if options.answers is not None and options.answer_field is not None:
        parser.error("give either --answers or --answer-field")
    if options.answers == "-" and "-" in options.inputs:
        parser.error("the puzzles and the answers cannot both come from standard input")
    if options.regions_field is not None and (options.regions is not None or options.box):
        parser.error("--regions-field replaces --regions and --box: give one of them")
    fields = options.puzzle_field, options.answer_field, options.regions_field
    if "" in (*fields, options.answers, options.svg):
        parser.error("a field or file name is empty")
    for name in filter(None, [*options.inputs, options.answers, options.regions]):
        if options.svg and _is_same_file(name, options.svg):
            parser.error(f"--svg would overwrite the input {'<stdin>' if name == '-' else name}")
    return options


def _is_same_file(name: str, output: str) -> bool:
    """Whether writing to `output` would overwrite the input `name`."""
    try:
        return os.path.isfile(output) and os.path.samefile(0 if name == "-" else name, output)
    except OSError:
        return False


def is_typed(argument: str) -> bool:
    """Whether an argument is a puzzle or a link typed on the command line, and not a file name."""
    if len(argument) < 16 or os.path.lexists(argument):
        return False
    if LINK.search(argument) or re.match(f"https?://|{PUZZLE_SITE}", argument):
        return True
    # An `--option=value`, or a name with an extension. `.x` may be two blanks.
    if re.search(r"^--[a-z]+(?:-[a-z]+)?=|\.[a-wyz][a-z]{1,9}$(?<!.{99})", argument):
        return False
    cells = len(re.findall(r"[-\d._*xX]", argument))
    words = len(re.findall(r"[A-Za-z/\\]", argument))
    return cells > 4 * words or (len(argument) >= 100 and "/" not in argument)


def reading_options(options: argparse.Namespace) -> ReadOptions:
    """Return what the options say about reading: the layout, the symbols and the fields."""
    layout = None
    if options.box or options.regions is not None:
        regions = options.regions
        is_file = regions is not None and os.path.exists(regions)
        try:
            if is_file:
                with open(regions, "rb") as file:
                    regions = "".join(decode([file.read(CHUNK_SIZE)]))
            elif regions and re.search(r"\.[a-z]{1,4}$", regions):
                raise PuzzleError(f"there is no file {quoted(regions)} with a region map")
            layout = Layout(box=options.box, regions=regions, diagonal=options.diagonal)
        except PuzzleError as error:
            error.source = options.regions if is_file else None
            raise
    showing_grades = options.strict, options.json, options.summary, options.explain, options.svg
    return read_options(
        layout, options.symbols, options.ignore_drawings, options.ignore_prose
    )._replace(
        diagonal=options.diagonal,
        puzzle_field=options.puzzle_field,
        answer_field=options.answer_field,
        regions_field=options.regions_field,
        ignores_rules=options.ignore_rules,
        wants_grades=any(showing_grades),
    )
