cimport cython

from csp_sudoku.engine.board cimport FAILED, NONE, Board, CountingStep, Index, Lanes, PerProcessor, Step
from csp_sudoku.engine.board cimport BUSY, choose, is_any

cdef Index MEMBER
cdef enum:
    PRESENT = 0, TWICE = 16, PLACED = 32, MUST = 48, MAY = 64, MAY_LACK = 80, SEVERAL = 96
    HOLDS = 112, FITS = 128


@cython.final
cdef class DigitSets:
    cdef Index length, size, set_count
    cdef bytes rows


@cython.final
cdef class DigitSetsTable:
    cdef Board board
    cdef unsigned short[::1] table
    cdef int[::1] seen
    cdef unsigned char[::1] peers
    cdef Index end

    cdef void clear(self) noexcept
    @cython.locals(digit=cython.uchar)
    cdef void add(self, DigitSets digit_sets, bytes positions)
    cdef void _add_houses(self, bint has_choice)
    @cython.locals(members=Index)
    cdef void _add_shadows(self, bytes positions)
    cdef inline void _append(self, Index start, Index item)
    cdef inline Index _put(self, Index item) except -1

    @cython.locals(at=Index)
    cdef PerProcessor propagate(self) noexcept nogil
    @cython.locals(work=Lanes[384], length=Index, sets=Index, houses=Index)
    cdef inline CountingStep _enforce(self, Index start, Index size) noexcept nogil
    @cython.locals(first=Index)
    cdef inline Step _read_members(self, Lanes* work, Index start, Index length, Index size) noexcept nogil
    @cython.locals(lanes=Lanes[16], count=Index, _=Index)
    cdef inline CountingStep _read_houses(self, Lanes* work, Index at, Index size) noexcept nogil
    @cython.locals(number=Index, row=Index, index=Index)
    cdef inline Step _weigh_sets(self, Lanes* work, Index at, Index length, Index size) noexcept nogil
    @cython.locals(needed=Lanes[16], position=Index)
    cdef inline Step _narrow_members(self, Lanes* work, Index start, Index length, Index size) noexcept nogil
    @cython.locals(lanes=Lanes[16], end=Index, index=Index, first=Index)
    cdef inline CountingStep _cast_shadows(self, Lanes* work, Index at, Index size) noexcept nogil
    @cython.locals(index=Index, first=Index)
    cdef inline CountingStep _unite(self, Lanes* lanes, Index at, Index size) noexcept nogil
