cimport cython

from .store cimport Byte, Index, Store, Word

cdef enum:
    LINES = 32, PICK = 31, HAS_GIVENS = 32
    NAMES = 32, DEPTH = 48, CELLS = 49

cdef Word _mix(Word value) noexcept nogil


@cython.final
cdef class CanonicalForms:
    cdef Store store
    cdef Index layout, size, number, work, given_count
    cdef bint lines_move, can_transpose
    cdef Byte[1024] grid
    cdef int[256] givens, seeds
    cdef int[48] colours
    cdef Byte[32] chutes, spans, picks

    cpdef use_layout(self, Index layout, Index size, box)
    cpdef Index add_slice(
        self, const Byte[::1] cells, Index done, Word[::1] firsts, Byte[::1] identical
    )

    @cython.locals(count=Index, places="unsigned short[1024]")
    cdef bint _load(self, const Byte[::1] cells, Index start) noexcept nogil

    @cython.locals(count=Index)
    cdef Index _swaps(self, unsigned short* places, Index line, Index crossing) noexcept nogil

    cdef Index _search(self, Index depth, Word tied, bint is_probe) except -1 nogil

    @cython.locals(best=Word, kept=Word, total=Word)
    cdef Word _narrow(self, Index depth, Word tied) noexcept nogil

    @cython.locals(tied=Word, best=Word, crosses=Word, before=int, pairs=int, equals=int)
    cdef Word _refine(self, Index depth) noexcept nogil

    @cython.locals(sums=int[48], chute_sums=int[32], side_sums=int[2], colours="int*")
    cdef void _recolour(self) noexcept nogil

    @cython.locals(keys=Word[32], chute_tops=int[32], side_tops=int[2], rank=Index)
    cdef void _sort(self, Byte* order) noexcept nogil

    @cython.locals(symbols=Byte[337])
    cdef Index _look_up(self, Index depth, Index number) except -1 nogil
