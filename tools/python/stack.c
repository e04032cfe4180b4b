#include "tools/python/stack.h"

#include <pthread.h>

enum {
    /* The usual 8 MiB, less what the main thread's arguments and environment take of it. */
    SUFFICIENT_SIZE = 7 << 20,
    SPARE_SIZE = 32 << 20,
};

/* Asking reads a file for the main thread, so the answer is kept. */
static size_t own_stack_size(void) {
    static _Thread_local size_t size;
    pthread_attr_t attributes;
    if (!size && pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstacksize(&attributes, &size);
        pthread_attr_destroy(&attributes);
    }
    return size;
}

void irk_py_run_on_deep_stack(void *(*function)(void *user), void *user) {
    if (own_stack_size() >= SUFFICIENT_SIZE) {
        function(user);
        return;
    }
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, SPARE_SIZE);
    pthread_t thread;
    if (pthread_create(&thread, &attributes, function, user) == 0) {
        pthread_join(thread, NULL);
    }
    pthread_attr_destroy(&attributes);
}
