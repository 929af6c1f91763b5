cimport cython

from .propagators cimport Builder
from .implied_sums cimport HouseGeometry

ctypedef Py_ssize_t Index


@cython.final
cdef class Compiler:
    cdef Index _size
    cdef Builder _builder
    cdef HouseGeometry _geometry
    cdef list _others, _own, _cages
    cdef dict _different, _stages
    cdef bint _is_final

    cdef void _take(self, constraint, names)
    @cython.locals(cells=bytes, unmet=dict, all_differ=bint, enforces_all_different=bint)
    cdef list _compile(self, Index most_calls)
    cdef tuple _propagator(self, constraint, names, bytes cells, bytes peers)
    cdef bint _is_cage(self, plain, bytes cells)
    cdef object _digit_sets(self, total, bytes cells, bytes peers)
    cdef list _all_different(self, bytes cells)
    @cython.locals(cells=bytes)
    cdef list _with_digit_sets(self)
    @cython.locals(plus=bytes, minus=bytes, cells=bytes)
    cdef list _implied(self, Index stage)
    cdef list _at_an_extreme(self, bytes plus, bytes minus, total, bytes peers)
    cdef object _implied_propagator(self, implied, bytes cells, bytes peers)
