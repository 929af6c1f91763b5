"""List the files to read when an input is a folder."""

import os
import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase, translate
from functools import cache
from typing import NamedTuple

from csp_sudoku.errors import PuzzleError

from .archives import UNPACKERS

EXTENSIONS = (
    *(".txt", ".in", ".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".xml", ".dzn"),
    *(".sdk", ".sdm", ".ss", ".sud", ".sudoku", ".opensudoku"),
)
# Files and folders of development tools, which never hold puzzles.
EXCLUDED = (
    *("node_modules", "venv", "site-packages", "__pycache__", "*.egg-info", "Pods", "*.xcassets"),
    *("package*.json", "tsconfig*.json", "jsconfig*.json", "composer.json", "angular.json"),
    *("manifest.json", "AndroidManifest.xml", "pom.xml", "CMakeLists.txt", "MANIFEST.in"),
    *("Makefile.in", "requirements*.txt", "robots.txt", "LICENSE*", "LICENCE*", "COPYING*"),
)


class Listing(NamedTuple):
    """What lies below a folder: the files to read, and those that are left out."""

    files: list[str | PuzzleError]  # an error stands for a folder that cannot be read
    not_read: list[str]  # a folder among these ends in a separator


def files_below(folder: str, excluded: Sequence[str] = ()) -> Listing:
    """List a folder's files at any depth, in sorted order. Hidden ones are not listed at all.

    Those that match a glob in `excluded` are not read, and nor are links to folders.
    """
    listing = Listing([], [])
    pending = [folder]
    while pending:
        path = pending.pop()
        is_folder = os.path.isdir(path)
        is_left_out = path != folder and _is_excluded(path, folder, excluded)
        if is_left_out or (path != folder and is_folder and os.path.islink(path)):
            listing.not_read.append(os.path.join(path, "") if is_folder else path)
        elif is_folder:
            pending += _entries(path, listing)
        else:
            (listing.files if _is_puzzle_file(path) else listing.not_read).append(path)
    if not listing.files:
        cause = f"this folder has no file to read that ends in {' '.join(EXTENSIONS)}"
        listing.files.append(PuzzleError(cause, source=folder))
    return listing


def _entries(folder: str, listing: Listing) -> Iterator[str]:
    """Yield a folder's paths, the last first, or add an error to `listing` if it is unreadable."""
    try:
        names = sorted(os.listdir(folder), reverse=True)
    except OSError as error:
        listing.files.append(PuzzleError(f"cannot be read: {error.strerror}", source=folder))
    else:
        yield from (os.path.join(folder, name) for name in names if not name.startswith("."))


def _is_excluded(path: str, folder: str, globs: Sequence[str]) -> bool:
    """Whether a path matches one of the user's globs, or its name is in EXCLUDED.

    A glob with no slash is matched against the name. One with a slash is matched against the path,
    both as it is and relative to `folder`.
    """
    name = os.path.basename(path)
    if _excluded_names().match(name):
        return True
    for glob in map(os.path.normpath, globs):
        paths = (
            [os.path.relpath(path, folder), os.path.normpath(path)] if os.sep in glob else [name]
        )
        if any(fnmatchcase(x, glob) or fnmatchcase(os.sep + x, glob) for x in paths):
            return True
    return False


@cache
def _excluded_names() -> re.Pattern[str]:
    """Return one pattern for all the names in EXCLUDED."""
    return re.compile("|".join(map(translate, EXCLUDED)))


def _is_puzzle_file(path: str) -> bool:
    """Whether a file has one of the EXTENSIONS, perhaps followed by one such as `.gz`.

    A broken link counts, so that its error is reported. A pipe does not, as reading it could hang.
    """
    stem, extension = os.path.splitext(path.lower())
    is_file = os.path.isfile(path) or not os.path.exists(path)
    return is_file and (stem if extension in UNPACKERS else path.lower()).endswith(EXTENSIONS)
