#include "fuzz/campaign/process.h"

#include "ir/support/size_limits.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    KEPT_SIZE = 1 << 20, /* The trace of a stack overflow, with its long names, must fit. */
    READ_SIZE = 1 << 16,
    LONGEST_WAIT_MILLISECONDS = 50,
    MEASURE_MILLISECONDS = 200,
    QUOTED_LINE_COUNT = 12,
    QUOTED_LINE_SIZE = 300,
    /* In /proc/ID/stat, counted from the first behind the name. */
    GROUP_FIELD = 2,
    RESIDENT_FIELD = 21,
};

double irk_now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + ((double)time.tv_nsec / 1e9);
}

static void close_stream(irk_stream *stream) {
    if (stream->pipe >= 0) {
        close(stream->pipe);
    }
    stream->pipe = -1;
}

/* Returns the end that the child writes to, or -1. */
static int open_stream(irk_stream *stream) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return -1;
    }
    stream->pipe = ends[0];
    (void)fcntl(ends[0], F_SETFL, O_NONBLOCK);
    return ends[1];
}

/* The group keeps Ctrl-C from the command, where it would look like a crash. Returns an errno. */
static int spawn(pid_t *id, const char *const *words, const char *const *environment, int output,
                 int errors) {
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDWR, 0);
    posix_spawn_file_actions_adddup2(&actions, output < 0 ? STDIN_FILENO : output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
    int problem =
        posix_spawnp(id, words[0], &actions, &attributes, (char *const *)words, (char *const *)environment);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return problem;
}

static const char *hint_for(int problem, const char *program) {
    if (problem == ENOEXEC) {
        return "; a script needs a first line such as #!/bin/sh";
    }
    return problem == ENOENT && strchr(program, '/') && access(program, F_OK) == 0
               ? "; the interpreter on its #! line is missing"
               : "";
}

static irk_stream emptied(irk_context *context, const irk_stream *stream) {
    return (irk_stream){-1,
                        {.context = context, .data = stream->text.data, .capacity = stream->text.capacity}};
}

irk_status irk_process_start(irk_context *context, irk_process *process, const char *const *words,
                             const char *const *environment, irk_process_limits limits) {
    double now = irk_now();
    *process = (irk_process){.limits = limits,
                             .output = emptied(context, &process->output),
                             .errors = emptied(context, &process->errors),
                             .start = now,
                             .last_heard = now,
                             .last_measured = now};
    int errors = open_stream(&process->errors);
    int output = errors >= 0 && limits.keeps_output ? open_stream(&process->output) : -1;
    bool has_pipes = errors >= 0 && (output >= 0 || !limits.keeps_output);
    int problem = has_pipes ? spawn(&process->id, words, environment, output, errors) : errno;
    close_stream(&(irk_stream){.pipe = errors});
    close_stream(&(irk_stream){.pipe = output});
    if (problem) {
        process->id = 0;
        close_stream(&process->errors);
        close_stream(&process->output);
        return irk_error(context, IRK_IO, (irk_place){0}, "cannot run '%s': %s%s", words[0],
                         strerror(problem), hint_for(problem, words[0]));
    }
    /* Crashes are expected here, and their cores would fill the disk. */
    prlimit(process->id, RLIMIT_CORE, &(struct rlimit){0}, NULL);
    return IRK_OK;
}

/* Returns whether anything came, or the stream ended. */
static bool read_stream(irk_stream *stream) {
    irk_buffer *text = &stream->text;
    if (stream->pipe < 0) {
        return false;
    }
    if (text->size >= 2 * (size_t)KEPT_SIZE) {
        memmove(text->data, text->data + text->size - KEPT_SIZE, KEPT_SIZE);
        text->size = KEPT_SIZE;
    }
    ssize_t size =
        irk_buffer_reserve(text, READ_SIZE) ? read(stream->pipe, text->data + text->size, READ_SIZE) : 0;
    if (size == 0) {
        close_stream(stream);
    }
    text->size += size > 0 ? (size_t)size : 0;
    return size >= 0;
}

static uint64_t resident_pages_in_group(int folder, const char *name, pid_t group) {
    char text[1024];
    (void)snprintf(text, sizeof text, "%s/stat", name);
    int file = openat(folder, text, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return 0;
    }
    ssize_t size = read(file, text, sizeof text - 1);
    close(file);
    text[size > 0 ? size : 0] = '\0';
    const char *field = strrchr(text, ')');
    for (int i = 0; field && (field = strchr(field + 1, ' ')); i++) {
        if (i == GROUP_FIELD && strtol(field, NULL, 10) != group) {
            return 0;
        }
        if (i == RESIDENT_FIELD) {
            return strtoull(field, NULL, 10);
        }
    }
    return 0;
}

/* A limit on address space would be simpler, but no program with a sanitizer starts under one. */
static uint64_t resident_size(pid_t group) {
    DIR *folder = opendir("/proc");
    if (!folder) {
        return 0;
    }
    uint64_t pages = 0;
    /* NOLINTNEXTLINE(concurrency-mt-unsafe): the stream is this call's own. */
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (strtol(entry->d_name, NULL, 10) > 0) {
            pages += resident_pages_in_group(dirfd(folder), entry->d_name, group);
        }
    }
    closedir(folder);
    return pages * (uint64_t)sysconf(_SC_PAGESIZE);
}

/* The leader is reaped last, so that the group's id cannot have gone to another. */
static void end_group(irk_process *process) {
    kill(-process->id, SIGKILL);
    kill(process->id, SIGKILL); /* It may have left its group. */
    while (waitpid(process->id, NULL, 0) < 0 && errno == EINTR) {
    }
    read_stream(&process->output);
    read_stream(&process->errors);
    close_stream(&process->output);
    close_stream(&process->errors);
    process->id = 0;
}

static void finish(irk_process *process, irk_process_end end, int code) {
    end_group(process);
    process->has_ended = true;
    process->end = end;
    process->code = code;
    process->seconds = irk_now() - process->start;
}

static void look_after(irk_process *process, double now) {
    bool has_output = read_stream(&process->output);
    if (read_stream(&process->errors) || has_output) {
        process->last_heard = now;
    }
    siginfo_t info = {0};
    if (waitid(P_PID, (id_t)process->id, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid) {
        finish(process, info.si_code == CLD_EXITED ? IRK_EXITED : IRK_SIGNALLED, info.si_status);
    } else if (now - process->start > process->limits.seconds) {
        finish(process, IRK_TIMED_OUT, 0);
    } else if (process->limits.memory && (now - process->last_measured) * 1e3 > MEASURE_MILLISECONDS) {
        process->last_measured = now;
        if (resident_size(process->id) > process->limits.memory) {
            finish(process, IRK_OUTGREW_MEMORY, 0);
        }
    }
}

void irk_processes_wait(irk_process *processes, uint32_t count) {
    struct pollfd pipes[2 * IRK_MAX_THREADS];
    nfds_t pipe_count = 0;
    double wait = LONGEST_WAIT_MILLISECONDS / 1e3;
    for (uint32_t i = 0; i < count; i++) {
        const irk_process *process = &processes[i];
        if (!process->id) {
            continue;
        }
        pipes[pipe_count++] = (struct pollfd){process->output.pipe, POLLIN, 0};
        pipes[pipe_count++] = (struct pollfd){process->errors.pipe, POLLIN, 0};
        /* A process whose pipes have just closed is about to end, and nothing else will tell when. */
        if (process->errors.pipe < 0 && process->output.pipe < 0) {
            double soon = 1e-4 + ((irk_now() - process->last_heard) / 2);
            wait = IRK_MIN(wait, soon);
        }
    }
    ppoll(pipes, pipe_count, &(struct timespec){.tv_nsec = (long)(wait * 1e9)}, NULL);
    double now = irk_now();
    for (uint32_t i = 0; i < count; i++) {
        if (processes[i].id) {
            look_after(&processes[i], now);
        }
    }
}

void irk_process_free(irk_process *process) {
    if (process->id) {
        end_group(process);
    }
    if (process->errors.text.context) {
        irk_buffer_free(&process->output.text);
        irk_buffer_free(&process->errors.text);
    }
}

void irk_name_signal(int number, irk_buffer *out) {
    const char *name = sigabbrev_np(number);
    if (name) {
        irk_buffer_format(out, "SIG%s", name);
    } else {
        irk_buffer_format(out, "signal %d", number);
    }
}

void irk_describe_end(const irk_process *process, irk_buffer *out) {
    switch (process->end) {
    case IRK_EXITED:
        irk_buffer_format(out, "exited with status %d", process->code);
        break;
    case IRK_SIGNALLED:
        irk_buffer_append_text(out, "died of ");
        irk_name_signal(process->code, out);
        break;
    case IRK_TIMED_OUT:
        irk_buffer_format(out, "reached the timeout of %g s", process->limits.seconds);
        break;
    case IRK_OUTGREW_MEMORY:
        irk_buffer_format(out, "took more than %ju MiB", (uintmax_t)(process->limits.memory >> 20U));
        break;
    }
}

void irk_quote_output(irk_diagnostic *diagnostic, irk_string output) {
    uint64_t count = 0;
    for (irk_string rest = output; rest.size;) {
        count += irk_string_split(&rest, '\n').size != 0;
    }
    /* The cause of a crash comes first, and that of a failed script last. */
    for (uint64_t position = 0; output.size;) {
        irk_string line = irk_string_split(&output, '\n');
        if (!line.size) {
            continue;
        }
        line.size = IRK_MIN(line.size, (size_t)QUOTED_LINE_SIZE);
        if (position < QUOTED_LINE_COUNT / 2 || position + (QUOTED_LINE_COUNT / 2) >= count) {
            irk_diagnostic_add_note(diagnostic, (irk_place){0}, "it wrote: %.*s", IRK_SPELL(line));
        } else if (position == QUOTED_LINE_COUNT / 2) {
            irk_diagnostic_add_note(diagnostic, (irk_place){0}, "%ju lines are left out",
                                    (uintmax_t)(count - QUOTED_LINE_COUNT));
        }
        position++;
    }
}
