#include "tools/cli/progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#define PAUSE_SECONDS 0.25
#define ERASE_LINE "\033[K"

enum {
    USUAL_WIDTH = 80,
    MOST_WIDTH = 256,
};

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + ((double)time.tv_nsec / 1e9);
}

irk_progress irk_progress_start(const char *label) {
    const char *terminal = getenv("TERM"); /* NOLINT(concurrency-mt-unsafe): nothing sets the environment. */
    bool is_shown = isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
    return is_shown ? (irk_progress){label, now(), now() + PAUSE_SECONDS, false} : (irk_progress){0};
}

/* A line that wraps could not be drawn over. */
static int line_width(void) {
    struct winsize size = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    return (size.ws_col ? size.ws_col : USUAL_WIDTH) - 1;
}

void irk_progress_show(irk_progress *progress, const irk_progress_count *counts, size_t count) {
    if (!progress->label || now() < progress->next_drawing) {
        return;
    }
    progress->next_drawing = now() + PAUSE_SECONDS;
    unsigned seconds = (unsigned)(now() - progress->start);
    char line[MOST_WIDTH];
    size_t size =
        (size_t)snprintf(line, sizeof line, "%s %u:%02u", progress->label, seconds / 60, seconds % 60);
    for (size_t i = 0; i < count && size < sizeof line; i++) {
        char total[sizeof "/18446744073709551615"] = "";
        if (counts[i].total) {
            (void)snprintf(total, sizeof total, "/%" PRIu64, counts[i].total);
        }
        size += (size_t)snprintf(line + size, sizeof line - size, ", %" PRIu64 "%s %s", counts[i].count,
                                 total, counts[i].unit);
    }
    /* The cursor is left at the start, so that a diagnostic takes the line's place. */
    (void)fprintf(stderr, ERASE_LINE "%.*s\r", line_width(), line);
    progress->is_drawn = true;
}

void irk_progress_clear(irk_progress *progress) {
    if (progress->is_drawn) {
        (void)fputs("\r" ERASE_LINE, stderr);
    }
    progress->is_drawn = false;
}
