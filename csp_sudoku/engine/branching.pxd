cimport cython

from .board cimport BUSY, FAILED, LANES, NONE, Board, Index, Lanes, PerProcessor, Step, Word
from .board cimport choose, has, word

ctypedef long long Count

cdef Count GUESS_BLAME
cdef Word EVEN_BITS, EVEN_PAIRS, EVEN_NIBBLES, BYTE_ONES


@cython.final
cdef class Branching:
    cdef Board board
    cdef Index count
    cdef (Lanes*) several, many, broken
    cdef Count[::1] blame, ranking

    cdef void forget(self) noexcept nogil
    cdef void fade(self) noexcept nogil
    cdef void blame_guess(self, Index choice) noexcept nogil
    @cython.locals(failed=Word)
    cdef PerProcessor survey(self) noexcept nogil
    @cython.locals(once=Lanes[16], twice=Lanes[16], thrice=Lanes[16], first=Index, choice=Index)
    cdef inline Step _count_options(self, Index size) noexcept nogil
    @cython.locals(choice=Index, at=Index)
    cdef void _rank(self) noexcept nogil
    @cython.locals(best=Index, choice=Index, best_cube=Count, best_blame=Count, count=Count)
    cdef Index most_blamed(self, Index lane, Index alike) noexcept nogil
    @cython.locals(places=Index, first=Index, digit=Index)
    cdef Index options(self, Index lane, Index choice, Index alike) noexcept nogil
    cdef Index ones(self, Word bits) noexcept nogil
