/* The library needs the usual stack for text that is nested to its limits, but Python lets a program start
 * threads with far less. */
#ifndef IRK_TOOLS_PYTHON_STACK_H
#define IRK_TOOLS_PYTHON_STACK_H

/* Calls `function` on this thread, or on one of its own if this one's stack is small, and waits for it. Does
 * not call it if that thread cannot be started. */
void irk_py_run_on_deep_stack(void *(*function)(void *user), void *user);

#endif
