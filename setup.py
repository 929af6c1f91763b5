"""Compile every module that has a .pxd beside it. Without a C compiler they run as Python."""

import compileall
import hashlib
import os
import sysconfig
from pathlib import Path

import Cython
from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

# A checked build raises IndexError where a normal one would touch memory that it does not own.
CHECKED = os.environ.get("CSP_SUDOKU_CHECKED") == "1"

# Cython repeats the attributes of `lanes.h` in places where they have no effect.
FLAGS = ["-O1" if CHECKED else "-O3", "-g0", "-fno-wrapv", "-Wno-attributes"]

# Cython's own support code. It is most of each module, unless they share one copy.
SHARED = "csp_sudoku._cython"


def build_folder():
    """One for each set of tools and settings, so that no build reuses the work of another kind."""
    settings = [os.environ.get(name) for name in ("CC", "CFLAGS", "CPPFLAGS", "LDFLAGS")]
    settings += [CHECKED, Cython.__version__, sysconfig.get_config_var("EXT_SUFFIX")]
    digest = hashlib.sha256(repr(settings).encode() + Path(__file__).read_bytes())
    return f"build/{digest.hexdigest()[:8]}"


class Build(build_ext):
    def run(self):
        self.parallel = self.parallel or os.cpu_count()
        if self.inplace:  # pip's own folder is new each time, so all would be compiled again
            self.build_lib = f"{build_folder()}/lib"
        else:  # this folder may hold the modules of a build with other settings
            self.force = True
        super().run()
        if self.inplace:  # pip does this for any other install; it shortens every start-up
            compileall.compile_dir("csp_sudoku", quiet=1)

    def build_extension(self, extension):
        if self.compiler.compiler_type != "msvc":
            extension.extra_compile_args = FLAGS
        super().build_extension(extension)


def extensions():
    modules = [
        Extension(
            ".".join(types.with_suffix("").parts),
            [str(types.with_suffix(".py"))],
            include_dirs=["csp_sudoku/engine"],  # for `lanes.h`
        )
        for types in sorted(Path("csp_sudoku").rglob("*.pxd"))
    ]
    translated = cythonize(
        [Extension(SHARED, ["csp_sudoku/_cython.c"]), *modules],
        shared_utility_qualified_name=SHARED,
        build_dir=build_folder(),
        nthreads=min(os.cpu_count() or 1, len(modules)),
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
    for extension in translated:
        extension.optional = True
    return translated


if __name__ == "__main__":  # Cython's worker processes may import this file
    setup(ext_modules=extensions(), cmdclass={"build_ext": Build})
