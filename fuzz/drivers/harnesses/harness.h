/* What irkit's own libFuzzer harnesses share. Each checks properties, and aborts when one does not hold. */
#ifndef IRK_FUZZ_DRIVERS_HARNESSES_HARNESS_H
#define IRK_FUZZ_DRIVERS_HARNESSES_HARNESS_H

#include "irkit/buffer.h"
#include "irkit/hash.h"

typedef struct {
    irk_context *context;
    uint32_t error_count;
    bool is_out_of_memory; /* Properties are then not checked: any step may fail. */
    bool spoils_context;   /* The next input needs a new one. */
    char last_error[256];
} fuzz_run;

/* Each harness defines this. */
void fuzz_one(fuzz_run *run, irk_string input);

void fuzz_expect(const fuzz_run *run, bool holds, const char *property);

/* Whether the status is IRK_OK. Any other must have come with an error. */
bool fuzz_succeeds(const fuzz_run *run, irk_status status);

/* NULL if the input is refused. */
irk_module *fuzz_read(fuzz_run *run, irk_string input);

/* Checks that what the writer gives, if it does not refuse, reads back as the same program. */
void fuzz_check_writing(fuzz_run *run, irk_module *module, uint32_t format, uint32_t flags);

#endif
