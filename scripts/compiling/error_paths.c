#include "error_paths.h"

void add_traceback(const char *file, const char *function, int line, PyObject *globals) {
    if (!PyErr_ExceptionMatches(PyExc_MemoryError))
        CPy_AddTraceback(file, function, line, globals);
}
