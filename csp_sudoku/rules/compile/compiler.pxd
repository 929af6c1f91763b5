cimport cython

from .propagators cimport Builder
from .implied_sums cimport Overlaps

ctypedef Py_ssize_t Index


@cython.final
cdef class Compiler:
    cdef Index _size
    cdef Builder _builder
    cdef Overlaps _overlaps
    cdef list _others, _own, _cages
    cdef dict _different, _stages
    cdef bint _is_final

    cdef void _take(self, constraint, names)
    @cython.locals(cells=bytes, unmet=dict, all_differ=bint, minds_sees=bint)
    cdef list _compile(self, Index most_calls)
    cdef tuple _form(self, constraint, names, bytes cells, bytes peers)
    cdef bint _is_cage(self, plain, bytes cells)
    cdef object _group(self, total, bytes cells, bytes peers)
    cdef list _all_different(self, bytes cells)
    @cython.locals(cells=bytes)
    cdef list _with_groups(self)
    @cython.locals(plus=bytes, minus=bytes, cells=bytes)
    cdef list _implied(self, Index stage)
    cdef list _at_an_extreme(self, bytes plus, bytes minus, total, bytes peers)
    cdef object _implied_form(self, implied, bytes cells, bytes peers)
