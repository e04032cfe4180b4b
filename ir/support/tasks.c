#include "ir/support/tasks.h"

#include "ir/support/lanes.h"
#include "ir/support/size_limits.h"
#include "irkit/memory.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum {
    RUNS_PER_WORKER = 32,
};

_Thread_local uint32_t irk_current_lane;

typedef struct {
    irk_task *task;
    void *user;
    uint32_t task_count;
    uint32_t run_length;
    _Atomic(uint64_t) next_task;
    _Atomic(uint32_t) helper_count;
    cpu_set_t processors; /* Those that the caller may run on. */
} task_queue;

static void work(task_queue *queue, uint32_t worker) {
    for (uint64_t next = 0;
         (next = atomic_fetch_add(&queue->next_task, queue->run_length)) < queue->task_count;) {
        for (uint64_t end = IRK_MIN(next + queue->run_length, queue->task_count); next < end; next++) {
            queue->task(queue->user, (uint32_t)next, worker);
        }
    }
}

static void *help(void *shared) {
    task_queue *queue = shared;
    sched_setaffinity(0, sizeof queue->processors, &queue->processors);
    uint32_t worker = atomic_fetch_add(&queue->helper_count, 1) + 1;
    irk_current_lane = worker % IRK_LANE_COUNT;
    work(queue, worker);
    return NULL;
}

/* Linux often queues a new thread behind the one that made it, for longer than the tasks take. So a helper
 * starts on another processor, and then may use all. */
static uint32_t start_helpers(task_queue *queue, pthread_t *helpers, uint32_t count) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) {
        return 0;
    }
    sched_getaffinity(0, sizeof queue->processors, &queue->processors);
    cpu_set_t others = queue->processors;
    CPU_CLR((size_t)sched_getcpu(), &others);
    if (CPU_COUNT(&others)) {
        pthread_attr_setaffinity_np(&attributes, sizeof others, &others);
    }
    uint32_t started = 0;
    while (started < count && pthread_create(&helpers[started], &attributes, help, queue) == 0) {
        started++;
    }
    pthread_attr_destroy(&attributes);
    return started;
}

static void run(task_queue *queue, uint32_t worker_count) {
    pthread_t helpers[IRK_MAX_THREADS];
    uint32_t wanted = IRK_MIN(IRK_MIN(worker_count, queue->task_count), (uint32_t)IRK_MAX_THREADS);
    uint32_t started = wanted > 1 ? start_helpers(queue, helpers, wanted - 1) : 0;
    work(queue, 0);
    for (uint32_t i = 0; i < started; i++) {
        pthread_join(helpers[i], NULL);
    }
}

void irk_run_tasks(uint32_t worker_count, uint32_t task_count, irk_task *task, void *user) {
    run(&(task_queue){.task = task, .user = user, .task_count = task_count, .run_length = 1}, worker_count);
}

void irk_run_small_tasks(uint32_t worker_count, uint32_t task_count, irk_task *task, void *user) {
    uint32_t run_length = 1 + (task_count / RUNS_PER_WORKER / IRK_MAX(worker_count, 1U));
    run(&(task_queue){.task = task, .user = user, .task_count = task_count, .run_length = run_length},
        worker_count);
}
