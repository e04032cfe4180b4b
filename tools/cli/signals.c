#include "tools/cli/signals.h"

#include "irkit/escape.h"
#include "tools/cli/command.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

static irk_watched_file files = {.previous = &files, .next = &files};

/* A handler takes the lock for good, so that no other thread creates a file behind its back. Others hold it
 * with all signals blocked, so that no handler waits for its own thread. */
static atomic_flag lock = ATOMIC_FLAG_INIT;

static void take_lock(void) {
    while (atomic_flag_test_and_set(&lock)) {
        sched_yield();
    }
}

static sigset_t begin_change(void) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    take_lock();
    return before;
}

static void end_change(const sigset_t *before) {
    atomic_flag_clear(&lock);
    pthread_sigmask(SIG_SETMASK, before, NULL);
}

static void add_file(irk_watched_file *file) {
    file->previous = files.previous;
    file->next = &files;
    files.previous->next = file;
    files.previous = file;
}

static bool write_error(void *user, const void *data, size_t size) {
    (void)user;
    return write(STDERR_FILENO, data, size) >= 0;
}

static void clean_up_and_end(int number, siginfo_t *cause, void *context) {
    (void)context;
    take_lock();
    const char *lost_input = NULL;
    for (const irk_watched_file *file = files.next; file != &files; file = file->next) {
        if (!file->mapped.size) {
            unlink(file->name);
        } else if (number == SIGBUS && cause->si_code > 0 &&
                   (uintptr_t)cause->si_addr - (uintptr_t)file->mapped.data < file->mapped.size) {
            lost_input = file->name;
        }
    }
    if (lost_input) {
        static const char rest[] = ": error: " IRK_CHANGED_INPUT_MESSAGE "\n";
        irk_write_escaped((irk_string){lost_input, strlen(lost_input)}, IRK_ONE_LINE, write_error, NULL);
        write_error(NULL, rest, sizeof rest - 1);
        _exit(IRK_EXIT_FAILED);
    }
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

static void handle(int number) {
    struct sigaction action = {.sa_sigaction = clean_up_and_end, .sa_flags = SA_SIGINFO};
    sigfillset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

static void handle_bus_errors(void) {
    handle(SIGBUS);
}

/* One that is ignored, as under nohup, stays so. */
static void handle_ending_signals(void) {
    static const int numbers[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGPIPE, SIGALRM, SIGVTALRM,
                                  SIGUSR1, SIGUSR2, SIGXCPU, SIGABRT, SIGBUS,  SIGSEGV};
    for (size_t i = 0; i < IRK_COUNT_OF(numbers); i++) {
        struct sigaction present;
        if (sigaction(numbers[i], NULL, &present) == 0 && present.sa_handler == SIG_DFL) {
            handle(numbers[i]);
        }
    }
}

int irk_create_temporary(irk_watched_file *file) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, handle_ending_signals);
    sigset_t before = begin_change();
    int descriptor = open(file->name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
    if (descriptor >= 0) {
        add_file(file);
    }
    end_change(&before);
    return descriptor;
}

void irk_watch_mapping(irk_watched_file *file) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, handle_bus_errors);
    sigset_t before = begin_change();
    add_file(file);
    end_change(&before);
}

void irk_stop_watching(irk_watched_file *file) {
    sigset_t before = begin_change();
    file->previous->next = file->next;
    file->next->previous = file->previous;
    end_change(&before);
}

static volatile sig_atomic_t is_interrupted;

static void note_interrupt(int number) {
    (void)number;
    is_interrupted = 1;
}

/* A shell has a background job ignore SIGINT, but whoever sends it one still means it. Only nohup is obeyed.
 */
void irk_catch_interrupts(void) {
    static const int numbers[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE};
    for (size_t i = 0; i < IRK_COUNT_OF(numbers); i++) {
        struct sigaction present;
        if (sigaction(numbers[i], NULL, &present) == 0 &&
            (numbers[i] != SIGHUP || present.sa_handler == SIG_DFL)) {
            sigaction(numbers[i], &(struct sigaction){.sa_handler = note_interrupt, .sa_flags = SA_RESTART},
                      NULL);
        }
    }
    (void)signal(SIGCHLD, SIG_DFL);
}

bool irk_is_interrupted(void) {
    return is_interrupted;
}
