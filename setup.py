"""Compile every module that has a .pxd beside it. Without a C compiler they run as Python."""

import compileall
import os
import subprocess
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

# A checked build raises IndexError where a normal one would touch memory that it does not own.
CHECKED = os.environ.get("CSP_SUDOKU_CHECKED") == "1"

# Inlining is what turns lane counts and table widths into constants.
COMMON_FLAGS = ["-g0", "-fno-wrapv", "-DCYTHON_INLINE=inline __attribute__((always_inline))"]
CLANG_FLAGS = ["-O2"]  # at -O3 it unrolls the loops over lanes before it can vectorise them
GCC_FLAGS = [
    "-O3",
    "-fno-loop-unroll-and-jam",  # it would stop the loops over lanes from being vectorised
    # The rest keep a house's masks in vector registers for the whole of its sweep.
    "-fno-tree-loop-distribute-patterns",
    "-fno-schedule-insns",
    "-funroll-loops",
    "--param=max-completely-peeled-insns=1000",
]


class Build(build_ext):
    def run(self):
        super().run()
        if self.inplace:  # pip does this for any other install; it halves the start-up time
            compileall.compile_dir("csp_sudoku", quiet=1)

    def build_extension(self, extension):
        if self.compiler.compiler_type != "msvc":
            extension.extra_compile_args = COMMON_FLAGS + self.tuning_flags()
        super().build_extension(extension)

    def tuning_flags(self):
        """Ask the compiler what it is: on macOS, `gcc` is Clang."""
        try:
            version = subprocess.check_output([self.compiler.compiler_so[0], "--version"])
        except (OSError, subprocess.CalledProcessError):
            return []  # there is no compiler, which the build is about to report
        return CLANG_FLAGS if b"clang" in version else GCC_FLAGS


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
    },
)
for extension in extensions:
    extension.optional = True

setup(ext_modules=extensions, cmdclass={"build_ext": Build})
