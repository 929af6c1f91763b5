cimport cython

ctypedef unsigned char Byte
ctypedef Py_ssize_t Index

cdef enum:
    DUPLICATE = 4
    ABSENT = 254

cdef enum:
    CORRECT, ALTERED, INVALID, INCOMPLETE, UNREADABLE, UNGRADED


@cython.final
cdef class Screen:
    cdef Index size, cell_count, house_count
    cdef const Byte[::1] house_cells
    cdef unsigned short[::1] bits

    @cython.locals(puzzle=Index)
    cpdef void mark_duplicates(self, const Byte[::1] digits, Byte[::1] states)

    @cython.locals(puzzle=Index)
    cpdef void fill_grades(self, const Byte[::1] digits, const Byte[::1] answers, Byte[::1] grades, bint are_stored)

    @cython.locals(house=Index, member=Index, bit=Index, seen=Index, total=Index)
    cdef inline bint _has_duplicate(self, const Byte[::1] digits, Index start) noexcept nogil

    @cython.locals(index=Index, changed=Byte, lowest=Byte, highest=Byte, given=Byte, answer=Byte)
    cdef inline Byte _grade(
        self, const Byte[::1] digits, const Byte[::1] answers, Index start, bint is_stored
    ) noexcept nogil
