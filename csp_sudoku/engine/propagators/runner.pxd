cimport cython

from .automata cimport END, MOST_STATES, Automaton
from csp_sudoku.engine.board cimport ALL, BUSY, FAILED, NONE, RESTARTED, STALLED, Board, Index, Lanes
from csp_sudoku.engine.board cimport CountingStep, PerProcessor, Step, choose, flip, has, is_any, lowest
from .digit_sets cimport DigitSets, DigitSetsTable
from .pairs cimport FROM, NOTHING, SINGLE, UP_TO, Pair

cdef Index NO_ARC
cdef enum:
    EARLIER, TARGET, START, STOP, ARC


@cython.final
cdef class RulePropagator:
    cdef Board board
    cdef DigitSetsTable digit_sets_table
    cdef const unsigned short[::1] tables
    cdef const unsigned char[::1] positions, terms
    cdef int[::1] last_arc, arcs
    cdef list callbacks
    cdef bint has_callbacks, has_restarts
    cdef Index cost
    cdef (Lanes*) root, followed, before, reached, alive

    @cython.locals(automaton=Automaton)
    cdef void take(self, rules)
    @cython.locals(pair=Pair, cells=bytes, table=bytes, start=Index, at=Index, terms=bytearray)
    cdef void _take_pairs(self, list pairs)
    cdef inline void _add_arc(self, Index at, Index source, Index target, Index start, Index stop) noexcept
    cdef inline Index _position(self, unsigned char cell) except -1
    @cython.locals(positions=bytearray)
    cdef bytes _positions(self, bytes cells)
    cdef void keep_root(self, Index lane) noexcept nogil
    cdef PerProcessor propagate(self) noexcept nogil
    cdef inline Step _unmark_changed(self, Lanes changed) noexcept nogil
    @cython.locals(at=Index, first=Index)
    cdef inline Step _round(self, Index size) noexcept nogil
    @cython.locals(planes=Lanes[49], support=Lanes[16], at=Index, start=Index, term=Index)
    cdef inline Step _follow_arcs(self, Index position, Index size) noexcept nogil
    cdef inline Step _keep_only(self, Index position, Lanes* support, Index size) noexcept nogil
    @cython.locals(starts=Index[257])
    cdef inline CountingStep _enforce(self, Index at, Index first, Index length, Index size) noexcept nogil
    @cython.locals(fits=Lanes[16], target=Index)
    cdef inline Step _go_forward(self, Index at, Index states, Index position, Index size) noexcept nogil
    @cython.locals(fits=Lanes[16], support=Lanes[16], number=Index)
    cdef inline Step _go_back(self, Index at, Index states, Index position, Index size) noexcept nogil
    @cython.locals(positions=bytes, position=Index)
    cdef void run_callbacks(self, Index mark)
    cdef Index _digit(self, Index position, Index lane) noexcept nogil
