/* Tells a fault from an ordinary error, and names it so that one bug has one name. */
#ifndef IRK_FUZZ_CAMPAIGN_SIGNATURE_H
#define IRK_FUZZ_CAMPAIGN_SIGNATURE_H

#include "fuzz/campaign/process.h"

typedef enum {
    IRK_PASSED,
    IRK_REFUSED,
    IRK_CRASHED, /* This and the rest are faults. */
    IRK_HUNG,
    IRK_RAN_OUT_OF_MEMORY,
    IRK_GAVE_WRONG_RESULT,
} irk_outcome;

typedef struct {
    irk_outcome outcome;
    /* The signature says no more than the outcome does, so different bugs share it. */
    bool is_vague;
} irk_diagnosis;

/* Appends the signature of a fault: one line of printable ASCII, with no address, path or count in it. */
irk_diagnosis irk_diagnose(const irk_process *process, irk_buffer *signature);

#endif
