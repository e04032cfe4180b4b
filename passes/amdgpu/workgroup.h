/* The size of a kernel's workgroup, from all the attributes that speak of it. */
#ifndef IRK_PASSES_AMDGPU_WORKGROUP_H
#define IRK_PASSES_AMDGPU_WORKGROUP_H

#include "ir/entries/entry.h"
#include "irkit/ir.h"

enum {
    IRK_LARGEST_WORKGROUP = 1024,
};

typedef struct {
    uint32_t sizes[3]; /* All 0 unless the kernel requires them. */
    uint32_t least;    /* Of lanes in all. */
    uint32_t most;
    uint32_t waves;    /* How many the kernel wants on each SIMD at least; 0 if it does not say. */
    const char *fault; /* NULL, or the attribute that is malformed or contradicts the others. */
} irk_workgroup;

/* The attributes that it reads. The list ends with NULL. */
extern const char *const irk_workgroup_attributes[];

irk_workgroup irk_workgroup_of(irk_op kernel);

/* What IREE's attribute `translation_info` of the kernel holds; a node of the kind IRK_ABSENT if it has no
 * such part. */
const irk_node *irk_translation_part(irk_op kernel, const char *name);

#endif
