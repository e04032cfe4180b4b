/* Where the programs of a campaign come from: the generator, and mutants of a corpus. */
#ifndef IRK_FUZZ_CAMPAIGN_PROGRAMS_H
#define IRK_FUZZ_CAMPAIGN_PROGRAMS_H

#include "fuzz/campaign/passes.h"
#include "irkit/buffer.h"
#include "irkit/campaign.h"

/* What one run is made of. */
typedef struct {
    irk_buffer program;
    uint64_t op_count;
    irk_pipeline pipeline;
} irk_case;

/* Starts zeroed but for the first three fields. */
typedef struct {
    irk_context *context;
    const irk_campaign_options *options;
    const irk_pass_list *passes;
    IRK_VECTOR(irk_string) seeds; /* As bytecode. */
    irk_arena arena;
} irk_programs;

/* Checks that the generator takes the options. */
irk_status irk_programs_check(const irk_programs *programs);

/* A seed that is of no use gets a warning, and a corpus with no other is an error. */
irk_status irk_read_corpus(irk_programs *programs);
void irk_programs_free(irk_programs *programs);

/* Makes the case of a run, which follows from the options and its number, and from how the passes have fared.
 */
irk_status irk_make_case(const irk_programs *programs, uint64_t number, irk_case *made);

/* Reads the program of a case, which the module borrows. */
irk_status irk_open_case(const irk_programs *programs, irk_string program, irk_module **module);

/* Gives a case other passes, and keeps its program. */
irk_status irk_vary_case(const irk_programs *programs, uint64_t number, irk_case *varied);

/* Makes a case with no passes that any sound command should take some of: first an empty module, and then
 * seeds as they are and small programs by turns. */
irk_status irk_make_probe(const irk_programs *programs, uint64_t number, irk_case *made);

#endif
