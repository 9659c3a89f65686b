/* The test at the start of each compiled function. See stack_guard.py. */
#include <Python.h>
#include <stdint.h>

#ifdef _MSC_VER
#include <intrin.h>
#define STACK_POSITION() ((uintptr_t)_AddressOfReturnAddress())
#else
#pragma GCC visibility push(hidden)
#define STACK_POSITION() ((uintptr_t)__builtin_frame_address(0))
#endif

/* The part of the stack that the thread which last ran compiled code may use. The GIL guards both. */
extern uintptr_t usable_stack_start, usable_stack_size;

/* Also true when another thread has taken over, since its stack is elsewhere. */
#define MAY_LACK_STACK() (STACK_POSITION() - usable_stack_start > usable_stack_size)

/* Calls `make(call)`, or else raises MemoryError. */
void call_with_enough_stack(void (*make)(void *), void *call);

#ifndef _MSC_VER
#pragma GCC visibility pop
#endif
