/* Commands that run side by side, each in a process group of its own, with limits on time and memory. */
#ifndef IRK_FUZZ_CAMPAIGN_PROCESS_H
#define IRK_FUZZ_CAMPAIGN_PROCESS_H

#include "ir/support/diagnostic.h"
#include "irkit/vector.h"

#include <sys/types.h>

typedef enum {
    IRK_EXITED,
    IRK_SIGNALLED,
    IRK_TIMED_OUT,
    IRK_OUTGREW_MEMORY,
} irk_process_end;

typedef struct {
    double seconds;
    uint64_t memory; /* Resident, of the whole group; 0 for no limit. */
    bool keeps_output;
} irk_process_limits;

/* What the process writes to one descriptor. Of a flood only the end is kept. */
typedef struct {
    int pipe; /* -1 once it is closed. */
    irk_buffer text;
} irk_stream;

/* Starts zeroed, and can be used again once it has ended. */
typedef struct {
    pid_t id; /* 0 unless it runs. */
    irk_process_limits limits;
    irk_stream output;
    irk_stream errors;
    double start;
    double last_heard;
    double last_measured;

    bool has_ended; /* For the owner to clear. The next three then tell how. */
    irk_process_end end;
    int code; /* The exit status or the signal. */
    double seconds;
} irk_process;

typedef IRK_VECTOR(const char *) irk_words;

/* Seconds on a clock that never jumps. */
double irk_now(void);

/* `words` and `environment` end with NULL. */
irk_status irk_process_start(irk_context *context, irk_process *process, const char *const *words,
                             const char *const *environment, irk_process_limits limits);

/* Reads what the running ones write, and returns when one has ended, a signal came, or a moment has passed.
 * There are at most IRK_MAX_THREADS. */
void irk_processes_wait(irk_process *processes, uint32_t count);

/* Kills it if it runs. */
void irk_process_free(irk_process *process);

/* Appends how it ended, such as "exited with status 1". */
void irk_describe_end(const irk_process *process, irk_buffer *out);

/* Appends the name of a signal, such as "SIGSEGV". */
void irk_name_signal(int number, irk_buffer *out);

/* Adds the first and the last lines of what a command wrote as notes. */
void irk_quote_output(irk_diagnostic *diagnostic, irk_string output);

#endif
