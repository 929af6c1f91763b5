cimport cython

from .survey cimport DOUBT, LABEL, PLURAL, TITLE, Byte, Index, Surveyor

cdef enum:
    SLOT = 0
    NEWLINE = 10
    SPACE = 32
    QUOTE = 34
    HASH = 35
    PERCENT = 37
    DOT = 46
    SLASH = 47
    ZERO = 48
    ONE = 49
    BRACKET = 91
    TICK = 96
    INVALID = 255

cdef enum:
    NOTHING, BORDER, EMPTY_LINE, BREAK


@cython.final
cdef class Scanner:
    cdef Surveyor surveyor
    cdef readonly object source
    cdef bytearray digit_buffer
    cdef const Byte* text
    cdef const Byte[::1] digit_of, is_beside, drawing, blank, block
    cdef Byte[::1] digits, answers, labels
    cdef long long[::1] lines
    cdef Index cell_count, column, answer_column, width, length, capacity, skipped, breaks
    cdef Index drawing_length, blank_length, height, offset, opening, inner, gap
    cdef readonly Index position, line, sure
    cdef int found, highest_plain
    cdef Byte delimiter
    cdef bint is_text, has_numbers

    @cython.locals(count=Index, end=Index)
    cpdef Index scan(self, Index position, Index line)

    @cython.locals(end=Index, digits=Index, found=int, is_short=bint)
    cdef inline Index _skip_gap(self, Index position) noexcept nogil

    cdef inline Index _record(self, Index position, Index output) noexcept nogil

    cdef inline bint _is_title(self, Index position, int found) noexcept nogil

    @cython.locals(byte=Byte, is_twice=bint)
    cdef inline bint _is_comment(self, Index position) noexcept nogil

    @cython.locals(column=Index, breaks=Index, unread=Index, is_grid=bint, found=int, is_extra=bint, is_doubted=bint)
    cdef inline Index _row(self, Index position, Index output) noexcept nogil

    @cython.locals(is_quoted=Index, size=Index, has_lines=bint, stretch=Index, start=Index, seen=Byte)
    cdef inline Index _cells(self, Index position, Byte[::1] digits, Index output) noexcept nogil

    @cython.locals(cell=Index, byte=Byte, digit=Byte, seen=Byte)
    cdef inline Byte _translate(
        self, const Byte[::1] block, Index position, Byte[::1] digits, Index output, Index length
    ) noexcept nogil

    @cython.locals(closer=Byte, byte=Byte)
    cdef inline Index _skip_field(self, Index position) noexcept nogil

    @cython.locals(cell=Index, index=Index, byte=Byte, digit=Byte, matched=Index)
    cdef inline Index _grid(self, Index position, Index output) noexcept nogil

    @cython.locals(is_empty=bint, is_counting=bint, cell=Index)
    cdef inline bint _opens_doubtfully(self, Index output) noexcept nogil
