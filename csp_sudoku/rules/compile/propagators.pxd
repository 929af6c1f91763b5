cimport cython

ctypedef Py_ssize_t Index


@cython.final
cdef class Builder:
    cdef Index _size
    cdef long long _allowance, _most_calls, _moves_left
    cdef dict _learnt, _paid
    cdef object _last, _last_pair
    cdef bint has_made_callbacks, _last_differs

    cdef void start(self, Index most_calls)
    cdef object pair(self, constraint, names, bint must_differ)
    cdef object _new_pair(self, constraint, names, bint must_differ)
    cdef tuple automaton(self, constraint, names, tuple must_differ_from)
    cdef tuple fixed(self, relation, tuple must_differ_from)
