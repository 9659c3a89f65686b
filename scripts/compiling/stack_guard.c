/* Goes on with a deep recursion on a new thread's stack. See stack_guard.py. */
#include "stack_guard.h"

#ifdef Py_GIL_DISABLED
#error "The compiled wheel needs a Python with the GIL."
#endif

#ifdef _MSC_VER
#define PER_THREAD __declspec(thread)
#else
#define PER_THREAD _Thread_local
#endif

enum {
    /* What is used of a thread that others started. Python 3.12 and 3.13 count calls through C, and allow no more. */
    BORROWED_BYTES = 96 << 10,
    NEW_STACK_BYTES = 16 << 20,
    /* What stays free on a new stack, for code that has no guard. */
    SPARE_BYTES = 1 << 20,
    /* Each move shifts the limit by a step, up to a round's length. So a loop that lies just at the limit starts a
       few threads, and not one for each call. */
    STEP_BYTES = 1 << 10,
    ROUND_BYTES = 64 << 10,
};

uintptr_t usable_stack_start, usable_stack_size;

/* The highest position at which this thread has run compiled code, and how far it may go below that. */
static PER_THREAD uintptr_t top, allowance = BORROWED_BYTES, shift;

typedef struct {
    void (*make)(void *);
    void *call;
    PyThread_type_lock is_done;
    PyObject *type, *value, *traceback;
} Move;

static void use_this_stack(uintptr_t position) {
    /* The slack keeps the caller's next frame inside the range, wherever the C compiler puts it. */
    if (top < position + STEP_BYTES)
        top = position + STEP_BYTES;
    usable_stack_size = allowance + shift;
    usable_stack_start = top - usable_stack_size;
}

static void on_new_thread(void *given) {
    Move *move = given;
    PyGILState_STATE state = PyGILState_Ensure();
#if PY_MINOR_VERSION == 12 || PY_MINOR_VERSION == 13
    PyThreadState_Get()->c_recursion_remaining = NEW_STACK_BYTES / 64;
#endif
    allowance = NEW_STACK_BYTES - SPARE_BYTES;
    use_this_stack(STACK_POSITION());
    move->make(move->call);
    PyErr_Fetch(&move->type, &move->value, &move->traceback);
    /* This stack's memory may soon be part of another's. */
    usable_stack_size = 0;
    PyGILState_Release(state);
    PyThread_release_lock(move->is_done);
}

static int start_thread(Move *move) {
    size_t usual_size = PyThread_get_stacksize();
    int has_started = PyThread_set_stacksize(NEW_STACK_BYTES) == 0
        && PyThread_start_new_thread(on_new_thread, move) != PYTHREAD_INVALID_THREAD_ID;
    PyThread_set_stacksize(usual_size);
    return has_started;
}

void call_with_enough_stack(void (*make)(void *), void *call) {
    use_this_stack(STACK_POSITION());
    if (!MAY_LACK_STACK()) {
        make(call);
        return;
    }
    shift = (shift + STEP_BYTES) % ROUND_BYTES;
    Move move = {make, call, PyThread_allocate_lock()};
    if (move.is_done && PyThread_acquire_lock(move.is_done, NOWAIT_LOCK) && start_thread(&move)) {
        Py_BEGIN_ALLOW_THREADS
        PyThread_acquire_lock(move.is_done, WAIT_LOCK);
        Py_END_ALLOW_THREADS
        PyErr_Restore(move.type, move.value, move.traceback);
    } else {
        PyErr_NoMemory();
    }
    if (move.is_done)
        PyThread_free_lock(move.is_done);
}
