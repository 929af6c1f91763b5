cimport cython

from .survey cimport Byte, Index, Surveyor

cdef int DOUBT, TITLE, LABEL, PLURAL, NOTHING, EMPTY_LINE, BREAK
cdef Byte INVALID


@cython.final
cdef class Scanner:
    cdef Surveyor surveyor
    cdef bytes source
    cdef readonly bytearray taken
    cdef const Byte* text
    cdef const Byte[::1] digit_of, is_beside, drawing, blank, block
    cdef readonly Byte[::1] digits, answers, labels
    cdef readonly long long[::1] lines
    cdef Index cell_count, column, answer_column, width, length, capacity, skipped, breaks
    cdef Index drawing_length, blank_length, height, offset, opening, inner, gap
    cdef readonly Index position, line, sure
    cdef int found, highest_plain
    cdef Byte delimiter
    cdef bint is_text, has_numbers

    cdef void _load(self, bytes block)
    cpdef Index scan(self, bytes block, Index position, Index line)
    cdef inline Index _record(self, Index position, Index output) noexcept nogil
    @cython.locals(end=Index, digits=Index, numerals=Index, is_short=bint, is_numeral=bint, is_title=bint)
    cdef inline Index _skip_gap(self, Index position) noexcept nogil
    @cython.locals(is_twice=bint)
    cdef inline bint _is_comment(self, Index position) noexcept nogil
    @cython.locals(unread=Index, is_beside=bint, is_whole=bint, is_plain=bint)
    cdef inline Index _row(self, Index position, Index output) noexcept nogil
    cdef inline int _survey(self, Index start, Index stop) noexcept nogil
    @cython.locals(is_quoted=bint, has_lines=bint)
    cdef inline Index _cells(self, Index position, Byte[::1] digits, Index output) noexcept nogil
    @cython.locals(digit=Byte, seen=Byte)
    cdef inline bint _translate(self, const Byte[::1] block, Index position, Byte[::1] digits, Index output, Index length) noexcept nogil
    @cython.locals(is_open=bint)
    cdef inline Index _skip_field(self, Index position) noexcept nogil
    cdef inline Index _grid(self, Index position, Index output) noexcept nogil
    @cython.locals(is_empty=bint, is_header=bint, is_margin=bint)
    cdef inline bint _opens_doubtfully(self, Index output) noexcept nogil
