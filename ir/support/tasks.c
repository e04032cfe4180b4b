#include "irkit/tasks.h"

#include "ir/support/size_limits.h"
#include "irkit/memory.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct {
    irk_task *task;
    void *user;
    uint32_t task_count;
    _Atomic(uint32_t) next_task;
    _Atomic(uint32_t) next_worker;
} task_queue;

static void *work(void *shared) {
    task_queue *queue = shared;
    uint32_t worker = atomic_fetch_add(&queue->next_worker, 1);
    for (;;) {
        uint32_t task = atomic_fetch_add_explicit(&queue->next_task, 1, memory_order_relaxed);
        if (task >= queue->task_count) {
            return NULL;
        }
        queue->task(queue->user, task, worker);
    }
}

void irk_run_tasks(uint32_t worker_count, uint32_t task_count, irk_task *task, void *user) {
    task_queue queue = {.task = task, .user = user, .task_count = task_count};
    pthread_t threads[IRK_MAX_THREADS];
    uint32_t wanted = IRK_MIN(IRK_MIN(worker_count, task_count), (uint32_t)IRK_MAX_THREADS);
    uint32_t started = 0;
    while (started + 1 < wanted && pthread_create(&threads[started], NULL, work, &queue) == 0) {
        started++;
    }
    work(&queue);
    for (uint32_t i = 0; i < started; i++) {
        pthread_join(threads[i], NULL);
    }
}
