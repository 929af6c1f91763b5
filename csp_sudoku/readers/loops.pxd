cimport cython


@cython.locals(row=list, cells=cython.uchar[256], cell=Py_ssize_t, number=long, code=long, is_flat=bint)
cpdef str cells_of_list(items, Py_ssize_t size)

cpdef dict compact_object(list pairs)

@cython.locals(start=Py_ssize_t)
cpdef list tag_starts(str text)
