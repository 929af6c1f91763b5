cimport cython

from .automata cimport END, MOST_STATES, Automaton
from .board cimport ALL, FAILED, NONE, RESTARTED, SOLVED, STALLED, Board, Index, Lanes
from .board cimport CountingStep, PerProcessor, Step, choose, flip, has, lowest


@cython.final
cdef class Referee:
    cdef Board board
    cdef const unsigned short[::1] tables
    cdef const unsigned char[::1] positions
    cdef list tests
    cdef bint has_tests
    cdef Index cost
    cdef (Lanes*) reached, alive

    @cython.locals(automaton=Automaton)
    cdef void take(self, rules)
    cdef bytes _positions(self, bytes cells)
    cdef PerProcessor propagate(self) noexcept nogil
    @cython.locals(at=Index, first=Index)
    cdef inline Step _round(self, Index size) noexcept nogil
    @cython.locals(fits=Lanes[16])
    cdef inline Step _follow_board(self, Index position, Index size) noexcept nogil
    @cython.locals(starts=Index[257])
    cdef inline CountingStep _enforce(self, Index at, Index first, Index length, Index size) noexcept nogil
    @cython.locals(fits=Lanes[16], target=Index)
    cdef inline Step _go_forward(self, Index at, Index states, Index position, Index size) noexcept nogil
    @cython.locals(fits=Lanes[16], support=Lanes[16], number=Index, target=Index)
    cdef inline Step _go_back(self, Index at, Index states, Index position, Index size) noexcept nogil
    @cython.locals(positions=bytes, position=Index)
    cdef void put_to_tests(self, Index mark)
    cdef Index _digit(self, Index position, Index lane) noexcept nogil
