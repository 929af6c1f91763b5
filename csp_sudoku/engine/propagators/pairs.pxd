cimport cython

from .automata cimport Walk

ctypedef Py_ssize_t Index

cdef enum:
    SINGLE = 0, UP_TO = 16, FROM = 32, NOTHING = 48


@cython.final
cdef class Pair:
    cdef Index size
    cdef Walk walk
    cdef bytes onto_first, onto_second

    @cython.locals(terms=list, table=bytearray)
    cdef bytes _table(self, list partners)
    @cython.locals(low=Index, high=Index)
    cdef list _terms(self, Index mask)
