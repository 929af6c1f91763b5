cimport cython

ctypedef unsigned char Byte
ctypedef Py_ssize_t Index

cdef Byte _CELL, _GRID, _ANSWER, _DIGIT, _TEXT, _OPENING, _TITLE, _FIELD, _ANY, _FULL, _UNSOLVED
cdef Byte _OTHER, _DOUBTFUL, _SYMBOL, _SEPARATOR, _WRAPPER


@cython.final
cdef class Scanner:
    cdef bytes source
    cdef const Byte* text
    cdef const Byte[::1] chunk, template, needs, digit_of, kinds, no_openings
    cdef readonly Byte[::1] digits, answers
    cdef readonly long long[::1] lines, offsets
    cdef Index size, cell_count, half_of_cells, nearly_all_cells, records, height, breaks, highest_plain
    cdef bint has_loose_cells
    cdef Byte blank

    cpdef tuple scan(self, bytes chunk, Index position, Index line)
    cdef inline Index _match(self, Index position, Index start) noexcept nogil
    @cython.locals(digit=Byte, seen=Byte)
    cdef inline Index _cells(self, Index position, Index length, Byte[::1] digits, Index output) noexcept nogil
    @cython.locals(is_plain=bint)
    cdef inline Index _text(self, Index unread, Index start, Byte code, Byte stop) noexcept nogil
    @cython.locals(is_open=bint)
    cdef inline Index _field(self, Index start, Byte stop) noexcept nogil
    cdef inline bint _is_short(self, Index start, Index stop, bint is_field) noexcept nogil
    @cython.locals(is_letter=bint, is_capital=bint)
    cdef inline bint _opens_plainly(self, Index start, Index stop, bint is_title) noexcept nogil
    cdef inline bint _are_sure(self, Index start) noexcept nogil
    @cython.locals(lowest=Byte)
    cdef inline bint _has(self, Byte need, Byte[::1] digits, Index start) noexcept nogil
    @cython.locals(across=bint, down=bint)
    cdef inline bint _may_have_labels(self, Index start) noexcept nogil
