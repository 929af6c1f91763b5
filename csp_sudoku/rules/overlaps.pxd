cimport cython

ctypedef Py_ssize_t Index
ctypedef unsigned char Byte

cdef Byte _OUTSIDE, _INSIDE, _CAGED_OUTSIDE, _CAGED_INSIDE


@cython.final
cdef class Overlaps:
    cdef Index size, cell_count
    cdef readonly bytes peers
    cdef list areas

    @cython.locals(group=bytes, cell=Byte, other=Byte)
    cpdef bytes with_groups(self, bytes peers, groups)
    @cython.locals(bits=object, is_peer=int)
    cpdef tuple sees(self, bytes cells, bytes peers)
    @cython.locals(area=bytes, cells=bytes, cell=Byte, count=Index)
    cpdef list implied_sums(self, list cages, Index most_cells)
    @cython.locals(cell=Byte, inside=Index)
    cdef inline Index _inside(self, bytes cells, bytearray places) noexcept
    cdef bytes _where(self, bytearray places, Byte place)
