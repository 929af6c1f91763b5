cimport cython

ctypedef Py_ssize_t Index
ctypedef unsigned char Byte
ctypedef long long Count

cdef Byte _OUTSIDE, _INSIDE, _CAGED_OUTSIDE, _CAGED_INSIDE
cdef Index _MOST_IF_EXTREME


@cython.final
cdef class HouseGeometry:
    cdef Index size, cell_count
    cdef readonly bytes peers
    cdef list areas
    cdef dict cell_of

    cpdef bytes cells(self, names)
    cpdef bytes in_order(self, bytes cells)
    cpdef bint has_cell_twice(self, bytes cells)
    cpdef bint all_must_differ(self, bytes cells, bytes peers)
    @cython.locals(cell_set=bytes, cell=Byte, other=Byte)
    cpdef bytes with_all_different(self, bytes peers, cell_sets)
    @cython.locals(bits=object, is_peer=int)
    cpdef tuple must_differ_from(self, bytes cells, bytes peers)
    cpdef list in_clusters(self, bytes cells, bytes peers)
    @cython.locals(area=bytes, listed=bytes, places=Byte[::1], totals=Count[::1])
    @cython.locals(count=Index, net=Index, start=Index, length=Index, total=Count, whole=Count)
    cpdef list implied_sums(self, list cages, Index most_cells)
    cdef bint _is_extreme(self, Count total, Index count, Index net)
    @cython.locals(met=Index, inside=Index)
    cdef inline Index _inside(self, const Byte* listed, Index start, Index length, Byte[::1] places) noexcept
    cdef bytes _where(self, Byte[::1] places, Byte place)
