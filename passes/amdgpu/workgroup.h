/* The size of a kernel's workgroup, from all the attributes that speak of it. */
#ifndef IRK_PASSES_AMDGPU_WORKGROUP_H
#define IRK_PASSES_AMDGPU_WORKGROUP_H

#include "irkit/ir.h"

enum {
    IRK_LARGEST_WORKGROUP = 1024,
};

typedef struct {
    uint32_t sizes[3]; /* All 0 unless the kernel requires them. */
    uint32_t least;    /* Of lanes in all. */
    uint32_t most;
    const char *fault; /* NULL, or the attribute that is malformed or contradicts the others. */
} irk_workgroup;

/* The attributes that it reads. The list ends with NULL. */
extern const char *const irk_workgroup_attributes[];

irk_workgroup irk_workgroup_of(irk_op kernel);

#endif
