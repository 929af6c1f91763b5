"""Run a test on the installed build, and on the same source as plain Python."""

import importlib.util
import inspect
import sys
from functools import lru_cache
from pathlib import Path

import pytest

from csp_sudoku import engine as package
from csp_sudoku import solver
from csp_sudoku.analysis import checker
from csp_sudoku.engine import Engine, uncompiled

needs_speed = pytest.mark.skipif(not package.COMPILED, reason="too slow uncompiled")

# Each comes after those that it imports.
COMPILED_MODULES = [
    "engine/board",
    "engine/branching",
    "engine/propagators/automata",
    "engine/propagators/digit_sets",
    "engine/propagators/pairs",
    "engine/propagators/runner",
    "engine/search",
    "engine/quick_checks",
    "rules/compile/implied_sums",
    "rules/compile/propagators",
    "rules/compile/compiler",
]


def use_sources(monkeypatch, lanes=uncompiled.LANES):
    """Put the plain source of each compiled module of the search in its place."""
    monkeypatch.setitem(sys.modules, "cython", None)
    monkeypatch.setattr(uncompiled, "LANES", lanes)
    for part in COMPILED_MODULES:
        path = Path(package.__file__).parent.parent / f"{part}.py"
        spec = importlib.util.spec_from_file_location(f"csp_sudoku.{part.replace('/', '.')}", path)
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        monkeypatch.setitem(sys.modules, spec.name, module)
        for user in package, solver:
            for name in vars(module).keys() & vars(user).keys():
                if getattr(vars(module)[name], "__module__", None) == spec.name:
                    monkeypatch.setattr(user, name, vars(module)[name])
    assert inspect.isfunction(package.Search.run) and inspect.isfunction(solver.compile_rules)
    for user in checker, solver:
        monkeypatch.setattr(user, "engine_for", lru_cache(Engine))
