cimport cython

ctypedef unsigned char Byte
ctypedef unsigned long long Word
ctypedef Py_ssize_t Index

cdef Byte OTHER, CONTROL, SEPARATOR, LETTER, DIGIT, MARK
cdef int _DOUBT, _TITLE, _LABEL, _PLURAL
cdef Word SOLUTION, SOLUTIONS, ANSWER, ANSWERS, THE, FINAL


@cython.final
cdef class Surveyor:
    cdef const Byte[::1] kinds
    cdef readonly Index size, part, whole

    cpdef int survey(self, str text)
    @cython.locals(groups=Index, word=Word, last_word=Word, byte=Byte, previous=Byte, last_kind=Byte, may_be_label=bint, is_word=bint, is_row=bint, is_date=bint, is_gridlike=bint)
    cdef int span(self, const Byte* text, Index start, Index stop) noexcept nogil
