"""The readers give the same with no compiler."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from makers import ROOT

import csp_sudoku
from csp_sudoku.engine import COMPILED

LISTING = """
from random import Random
from csp_sudoku.readers.fast_path import scanner
from fuzzing import damaged_text
from listing import everything
from spellings import SAME_PUZZLE

print(scanner.__file__.endswith(".py"))
for text in [*SAME_PUZZLE.values(), *(damaged_text(Random(seed))[0] for seed in range(300))]:
    print(ascii(everything([text if isinstance(text, bytes) else text.encode()])))
"""


@pytest.mark.skipif(not COMPILED, reason="there is no compiled build to compare with")
def test_compiled_and_uncompiled_readers_agree(tmp_path):
    package, builds = Path(csp_sudoku.__file__).parent, shutil.ignore_patterns("*.so", "*.pyd")
    shutil.copytree(package, tmp_path / "csp_sudoku", ignore=builds)

    def listing(folder):
        paths = os.pathsep.join(
            map(str, [folder, *(ROOT / "tests" / x for x in (".", "support", "fuzz"))])
        )
        options = {"cwd": folder, "env": os.environ | {"PYTHONPATH": paths}, "text": True}
        return subprocess.check_output([sys.executable, "-c", LISTING], **options).splitlines()

    compiled, uncompiled = listing(package.parent), listing(tmp_path)
    assert (compiled[0], uncompiled[0]) == ("False", "True")
    assert compiled[1:] == uncompiled[1:]
