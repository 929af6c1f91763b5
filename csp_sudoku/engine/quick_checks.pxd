cimport cython

ctypedef unsigned char Byte
ctypedef unsigned long long Word
ctypedef Py_ssize_t Index

cdef Byte ABSENT, NO_SOLUTION, ONE_SOLUTION, DUPLICATE, NOT_SEARCHED
cdef Byte CORRECT, ALTERED, RULE_BROKEN, INCOMPLETE, UNREADABLE, UNGRADED


@cython.final
cdef class QuickChecks:
    cdef Index size, cell_count, house_count
    cdef bytes house_cells
    cdef Word[::1] houses_of_cell

    @cython.locals(is_open=bint)
    cpdef void mark_duplicates(self, const Byte[::1] digits, Byte[::1] states)
    cpdef list full_grids(self, const Byte[::1] digits, Byte[::1] states)
    cpdef void fill_grades(self, const Byte[::1] digits, const Byte[::1] answers, Byte[::1] grades, bint are_stored)
    @cython.locals(seen=int, twice=int, bit=int, cell=Byte)
    cpdef list clashes(self, const Byte[::1] digits)
    @cython.locals(clash=Word, taken=Word[32], digit=Index, houses=Word, slot=Index)
    cdef inline bint _has_duplicate(self, const Byte[::1] digits, Index start) noexcept nogil
    @cython.locals(changed=Byte, lowest=Byte, highest=Byte, given=Byte, answer=Byte)
    cdef inline Byte _grade(self, const Byte[::1] digits, const Byte[::1] answers, Index start, bint is_stored) noexcept nogil
