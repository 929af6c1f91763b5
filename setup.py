"""Compile every module that has a .pxd beside it. Without a C compiler they run as Python."""

import compileall
import os
import re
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

# There the loader picks between an AVX2 copy of the engine and a plain one, so one build suits all.
GLIBC_ON_X86 = r"x86_64-.*(linux|linux-gnu)\s*"


class Build(build_ext):
    def run(self):
        super().run()
        if self.inplace:  # pip does this for any other install; it shortens every start-up
            compileall.compile_dir("csp_sudoku", quiet=1)

    def build_extension(self, extension):
        flags, per_processor = [], "int"
        if self.compiler.compiler_type != "msvc":
            is_clang = "clang" in self.ask_compiler("--version")  # on macOS, so is `gcc`
            flags = COMMON_FLAGS + (CLANG_FLAGS if is_clang else GCC_FLAGS)
            if not is_clang and re.fullmatch(GLIBC_ON_X86, self.ask_compiler("-dumpmachine")):
                per_processor = '__attribute__((target_clones("avx2", "default"))) int'
                flags += ["-Wno-attributes"]  # Cython repeats the type where this has no effect
        extension.extra_compile_args = flags
        extension.define_macros = [("PER_PROCESSOR_INT", per_processor)]
        super().build_extension(extension)

    def ask_compiler(self, option):
        try:
            return subprocess.check_output([self.compiler.compiler_so[0], option], text=True)
        except (OSError, subprocess.CalledProcessError):
            return ""  # there is no compiler, which the build is about to report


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
