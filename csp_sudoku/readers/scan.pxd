cimport cython

ctypedef unsigned char Byte
ctypedef Py_ssize_t Index

cdef enum:
    NEWLINE = 10
    SPACE = 32
    QUOTE = 34
    HASH = 35
    PERCENT = 37
    SLASH = 47
    LESS_THAN = 60
    INVALID = 255


@cython.final
cdef class Scanner:
    cdef const Byte[::1] digit_of, holds_grids, block
    cdef Byte[::1] digits, answers
    cdef Index cell_count, column, answer_column, length
    cdef Byte delimiter

    @cython.locals(count=Index, following=Index)
    cpdef tuple scan(self, Index position)

    @cython.locals(column=Index, is_expected=bint, start=Index, byte=Byte)
    cdef inline Index _row(self, Index position, Index output) noexcept nogil

    @cython.locals(is_quoted=Index, cell=Index, seen=Byte, digit=Byte)
    cdef inline Index _grid(self, Index position, Byte[::1] digits, Index output) noexcept nogil

    @cython.locals(closer=Byte, byte=Byte)
    cdef inline Index _skip(self, Index position) noexcept nogil
