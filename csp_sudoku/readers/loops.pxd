cimport cython


@cython.locals(cells=bytearray, cell=Py_ssize_t, number=Py_ssize_t)
cpdef str cells_of_numbers(rows, Py_ssize_t size)

@cython.locals(start=Py_ssize_t)
cpdef list tag_starts(str text)
