/* Runs independent tasks on several threads. */
#ifndef IRKIT_TASKS_H
#define IRKIT_TASKS_H

#include "irkit/context.h"

/* `worker` is below the worker count and names the calling thread, for scratch memory of its own. */
typedef void irk_task(void *user, uint32_t task, uint32_t worker);

/* Runs tasks 0 to `task_count - 1` on up to `worker_count` threads, this one among them, and waits for all.
 * Tasks start in order. If no thread can be started, this one does all the work. */
IRK_API void irk_run_tasks(uint32_t worker_count, uint32_t task_count, irk_task *task, void *user);

#endif
