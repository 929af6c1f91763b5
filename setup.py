"""Compile every module that has a .pxd beside it. Without a C compiler they run as Python."""

import compileall
import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

# A checked build raises IndexError where a normal one would touch memory that it does not own.
CHECKED = os.environ.get("CSP_SUDOKU_CHECKED") == "1"

# Cython repeats the attributes of `lanes.h` in places where they have no effect.
FLAGS = ["-O1" if CHECKED else "-O3", "-g0", "-fno-wrapv", "-Wno-attributes"]


class Build(build_ext):
    def run(self):
        self.parallel = self.parallel or os.cpu_count()
        super().run()
        if self.inplace:  # pip does this for any other install; it shortens every start-up
            compileall.compile_dir("csp_sudoku", quiet=1)

    def build_extension(self, extension):
        if self.compiler.compiler_type != "msvc":
            extension.extra_compile_args = FLAGS
        super().build_extension(extension)


extensions = cythonize(
    [
        Extension(".".join(types.with_suffix("").parts), [str(types.with_suffix(".py"))])
        for types in sorted(Path("csp_sudoku").rglob("*.pxd"))
    ],
    build_dir="build",
    force=True,
    compiler_directives={
        "language_level": 3,
        "annotation_typing": False,
        "boundscheck": CHECKED,
        "initializedcheck": CHECKED,
        "wraparound": False,
        "cdivision": True,
        "auto_pickle": False,
        "freethreading_compatible": True,
    },
)
for extension in extensions:
    extension.optional = True

setup(ext_modules=extensions, cmdclass={"build_ext": Build})
