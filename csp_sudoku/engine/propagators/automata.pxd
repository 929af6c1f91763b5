cimport cython

ctypedef Py_ssize_t Index

cdef extern from "lanes.h":
    bytes row_bytes(unsigned short*, Index)

cdef Index END, MOST_STATES


cdef class Walk:
    cdef object step, start
    cdef bint has_repeats
    cdef object advance(self, state, Index digit, Index left)

cdef class PredicateWalk(Walk):
    cdef bint is_partial

cdef class SumWalk(Walk):
    cdef long long[::1] factors, least, most
    cdef bint is_most
    @cython.locals(owed=cython.longlong)
    cdef object advance(self, state, Index digit, Index left)


@cython.final
cdef class Automaton:
    cdef Walk walk
    cdef readonly Index length
    cdef Index size, effort, last_number
    cdef tuple must_differ_from
    cdef dict known, numbers
    cdef list layers
    cdef readonly bytes table
    cdef readonly Index moves

    @cython.locals(numbers="const unsigned short[::1]", at=Index, row=Index, digit=Index, used=Index, orders=dict)
    cpdef dict orders_by_set(self)
    cdef Index _number(self, Index layer, state, banned) except -1
    @cython.locals(here=Index, found=Index, row=cython.ushort[17])
    cdef Index _explore(self, Index layer, state, banned) except -1
