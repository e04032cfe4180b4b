/* Tasks that are too small to hand out one by one. */
#ifndef IRK_IR_SUPPORT_TASKS_H
#define IRK_IR_SUPPORT_TASKS_H

#include "irkit/tasks.h"

/* As irk_run_tasks, but a thread takes a run of neighbours at a time, which tend to share cache lines. */
void irk_run_small_tasks(uint32_t worker_count, uint32_t task_count, irk_task *task, void *user);

#endif
