/* What compiled code calls on its way out with an exception. See error_paths.py. */
#include <Python.h>

#ifdef _MSC_VER
#define COLD
#else
/* The C compiler moves the code that leads to such a call away from the rest, to pages that seldom get loaded. */
#define COLD __attribute__((cold, visibility("hidden")))
#endif

COLD void CPy_AddTraceback(const char *file, const char *function, int line, PyObject *globals);
COLD void CPy_AttributeError(const char *, const char *, const char *, const char *, int, PyObject *);
COLD void CPy_TypeError(const char *, PyObject *);
COLD void CPy_TypeErrorTraceback(const char *, const char *, int, PyObject *, const char *, PyObject *);

/* Stands for CPy_AddTraceback, which is called for each frame that an exception leaves. Without memory, each frame
   would chain one more MemoryError, and Python aborts when it cannot make another. */
COLD void add_traceback(const char *file, const char *function, int line, PyObject *globals);
