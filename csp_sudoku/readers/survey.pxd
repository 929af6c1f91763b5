cimport cython

ctypedef unsigned char Byte
ctypedef unsigned long long Word
ctypedef Py_ssize_t Index

cdef enum:
    DOUBT = 1
    TITLE = 2
    LABEL = 4
    PLURAL = 8
    TAB = 9
    COMMA = 44
    DASH = 45
    SEMICOLON = 59
    BAR = 124
    LONGEST_WORD = 24

cdef enum:
    OTHER, CONTROL, SEPARATOR, LETTER, DIGIT, MARK


@cython.final
cdef class Surveyor:
    cdef const Byte[::1] kinds
    cdef Word solution, solutions, answer, answers
    cdef readonly Index size, part, whole

    cpdef int survey(self, bytes text)

    @cython.locals(
        found=int, wordless=Index, run=Index, row=Index, groups=Index, partings=Index, letters=Index,
        word=Word, last_word=Word, previous=Byte, last_kind=Byte, is_word=bint, is_row=bint,
        position=Index, byte=Byte, kind=Byte, is_gridlike=bint, is_date=bint,
    )
    cdef int span(self, const Byte* text, Index start, Index stop) noexcept nogil

    cdef inline int _label(self, Word word) noexcept nogil
