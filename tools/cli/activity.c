#include "tools/cli/activity.h"

#include "tools/cli/progress.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

enum {
    TICK_MICROSECONDS = 100000,
    LONGEST_LABEL = 96,
    MEBIBYTE = 1 << 20,
};

static struct {
    const char *command;
    char label[LONGEST_LABEL];
    irk_progress progress; /* Guarded by the lock of standard error. */
    _Atomic(const char *) step;
    _Atomic(uint64_t) expected_file_count;
    _Atomic(uint64_t) file_count;
    _Atomic(uint64_t) written_size;
} activity;

static void draw(void) {
    const char *step = activity.step;
    (void)snprintf(activity.label, sizeof activity.label, "irkit %s%s%s", activity.command, step ? ": " : "",
                   step ? step : "");
    irk_progress_count counts[2];
    size_t count = 0;
    if (activity.expected_file_count > 1) {
        counts[count++] = (irk_progress_count){"files", activity.file_count, activity.expected_file_count};
    }
    if (activity.written_size >= MEBIBYTE) {
        counts[count++] = (irk_progress_count){"MiB written", activity.written_size / MEBIBYTE, 0};
    }
    irk_progress_show(&activity.progress, counts, count);
}

/* Nobody waits for it to end, so that a short run is none the slower. */
static void *keep_drawing(void *unused) {
    for (bool is_shown = true; is_shown;) {
        usleep(TICK_MICROSECONDS);
        flockfile(stderr);
        is_shown = activity.progress.label != NULL;
        if (is_shown && tcgetpgrp(STDERR_FILENO) == getpgrp()) {
            draw();
        }
        funlockfile(stderr);
    }
    return unused;
}

static void leave_to_parent(void) {
    activity.progress = (irk_progress){0};
}

void irk_activity_start(const char *command) {
    activity.command = command;
    activity.progress = irk_progress_start(activity.label);
    pthread_t thread;
    if (activity.progress.label && pthread_atfork(NULL, NULL, leave_to_parent) == 0 &&
        pthread_create(&thread, NULL, keep_drawing, NULL) == 0) {
        pthread_detach(thread);
    }
}

void irk_activity_stop(void) {
    flockfile(stderr);
    irk_progress_clear(&activity.progress);
    activity.progress = (irk_progress){0};
    funlockfile(stderr);
}

void irk_activity_set_step(const char *step) {
    activity.step = step;
}

void irk_activity_expect_files(uint64_t count) {
    activity.expected_file_count = count;
}

void irk_activity_count_file(void) {
    activity.file_count++;
}

void irk_activity_count_written(uint64_t size) {
    activity.written_size += size;
}

void irk_write_above_activity(const char *text, uint64_t size) {
    flockfile(stderr);
    irk_progress_clear(&activity.progress);
    (void)fwrite(text, 1, size, stderr);
    funlockfile(stderr);
}
