#include "tools/cli/child.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    /* Tells a failure that the child has reported from an exit that somebody else called. */
    REPORTED_FAILURE = 111,
};

/* Data goes through files in memory, which unlike pipes never make one side wait for the other. */
typedef struct {
    int input;
    int output;
} channels;

static irk_status fail(irk_tool *tool, const char *what) {
    return irk_error(tool->context, IRK_IO, (irk_place){0}, "cannot run %s: %s", what, strerror(errno));
}

static bool write_whole(int file, irk_string bytes) {
    for (size_t done = 0; done < bytes.size;) {
        ssize_t size = pwrite(file, bytes.data + done, bytes.size - done, (off_t)done);
        if (size < 0) {
            return false;
        }
        done += (size_t)size;
    }
    return true;
}

static void read_whole(int file, irk_buffer *out) {
    off_t done = 0;
    for (ssize_t size = 1; size > 0 && irk_buffer_reserve(out, BUFSIZ); done += size) {
        size = pread(file, out->data + out->size, out->capacity - out->size, done);
        out->size += size > 0 ? (size_t)size : 0;
    }
}

static int wait_for(pid_t child) {
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
}

static _Noreturn void be_child(irk_tool *tool, irk_child_work *work, void *user, int output, int messages) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(messages, STDERR_FILENO);
    irk_buffer produced = {.context = tool->context};
    bool is_done = work(tool, user, &produced) == IRK_OK && !produced.failed &&
                   write_whole(output, irk_buffer_string(&produced));
    (void)fflush(stdout);
    _exit(is_done ? 0 : REPORTED_FAILURE);
}

static void pass_messages_on(irk_tool *tool, int messages) {
    irk_buffer text = {.context = tool->context};
    read_whole(messages, &text);
    irk_tool_report(tool, irk_buffer_string(&text));
    irk_buffer_free(&text);
}

static irk_status judge(irk_tool *tool, const char *what, int status) {
    if (WIFSIGNALED(status)) {
        return irk_error(tool->context, IRK_FAILED, (irk_place){0}, "%s was ended by a signal: %s", what,
                         strsignal(WTERMSIG(status)));
    }
    if (WEXITSTATUS(status) && WEXITSTATUS(status) != REPORTED_FAILURE) {
        irk_error(tool->context, IRK_FAILED, (irk_place){0}, "%s failed with the status %d", what,
                  WEXITSTATUS(status));
    }
    return WEXITSTATUS(status) ? IRK_FAILED : IRK_OK;
}

irk_status irk_run_in_child(irk_tool *tool, const char *what, irk_child_work *work, void *user,
                            irk_buffer *out) {
    int output = memfd_create("output", MFD_CLOEXEC);
    int messages = memfd_create("messages", MFD_CLOEXEC);
    (void)fflush(stdout);
    pid_t child = output >= 0 && messages >= 0 ? fork() : -1;
    if (child == 0) {
        be_child(tool, work, user, output, messages);
    }
    irk_status status = child < 0 ? fail(tool, what) : IRK_OK;
    if (status == IRK_OK) {
        int ending = wait_for(child);
        pass_messages_on(tool, messages);
        status = judge(tool, what, ending);
        read_whole(output, out);
    }
    close(output);
    close(messages);
    return out->failed ? IRK_NO_MEMORY : status;
}

/* Returns the child, or -1 with errno set. */
static pid_t spawn_first(const char *const *programs, char **words, channels files) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, files.input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, files.output, STDOUT_FILENO);
    pid_t child = -1;
    int problem = ENOENT;
    for (; *programs && problem == ENOENT; programs++) {
        words[0] = (char *)*programs;
        problem = posix_spawnp(&child, *programs, &actions, NULL, words, environ);
    }
    posix_spawn_file_actions_destroy(&actions);
    errno = problem;
    return problem ? -1 : child;
}

irk_status irk_filter_through(irk_tool *tool, const char *const *programs, char **words, irk_buffer *data) {
    channels files = {memfd_create("input", MFD_CLOEXEC), memfd_create("output", MFD_CLOEXEC)};
    bool is_ready =
        files.input >= 0 && files.output >= 0 && write_whole(files.input, irk_buffer_string(data));
    pid_t child = is_ready ? spawn_first(programs, words, files) : -1;
    irk_status status = child < 0 ? fail(tool, programs[0]) : judge(tool, words[0], wait_for(child));
    data->size = 0;
    read_whole(files.output, data);
    close(files.input);
    close(files.output);
    return status;
}
