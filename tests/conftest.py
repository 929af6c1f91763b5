import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

import pytest
from builds import use_sources
from hypothesis import settings
from makers import ROOT

import csp_sudoku
from csp_sudoku.cli import main

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("quick")


def pytest_sessionstart():
    """Refuse to test anything but the code in this checkout."""
    installed = Path(csp_sudoku.__file__).parent
    for source in [*ROOT.glob("csp_sudoku/**/*.py"), *ROOT.glob("csp_sudoku/**/*.pxd")]:
        twin = installed / source.relative_to(ROOT / "csp_sudoku")
        builds = [*twin.parent.glob(f"{twin.stem}.*.so"), *twin.parent.glob(f"{twin.stem}.*.pyd")]
        builds = [build for build in builds if sys.implementation.cache_tag[-3:] in build.name]
        is_copy = twin.exists() and twin.read_bytes() == source.read_bytes()
        inputs = [source, *source.parent.glob("*.h")] if source.stem == "board" else [source]
        newest = max(path.stat().st_mtime for path in inputs)
        if not is_copy or any(build.stat().st_mtime < newest for build in builds):
            raise pytest.UsageError(f"{source} is newer than its build: run `pip install -e .`")


@pytest.fixture(params=["installed", "uncompiled"])
def either_build(request, monkeypatch):
    if request.param == "uncompiled":
        use_sources(monkeypatch)


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run the command in a folder of its own. `text` is saved there as `in`, the last argument."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, text=None):
        if text is not None:
            Path("in").write_bytes(text if isinstance(text, bytes) else text.encode())
            arguments = (*arguments, "in")
        out, err = io.TextIOWrapper(io.BytesIO(), "utf-8"), io.StringIO()
        with redirect_stdout(out), redirect_stderr(err):
            try:
                status = main(list(map(str, arguments)))
            except SystemExit as stop:
                status = stop.code
        assert "internal error" not in err.getvalue()  # it exits 2, as a refusal does
        out.seek(0)
        return Run(status, out.read(), err.getvalue())

    return run
