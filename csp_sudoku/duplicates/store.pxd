cimport cython

ctypedef unsigned char Byte
ctypedef long long Word
ctypedef Py_ssize_t Index


@cython.final
cdef class Store:
    cdef Word[::1] words, slots
    cdef Index count, end, number_found
    cdef bint is_same_move

    cdef Index find(self, Word layout, Byte* symbols, Index length, Index number) except -1 nogil
    cdef bint _agree(self, Index one, Index other, Index length) noexcept nogil
    cdef int _grow(self) except -1 with gil
