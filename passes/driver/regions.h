/* Simplifications of control flow that no single op can make. Each works inside `root`, in its own body, and
 * returns whether it changed anything. */
#ifndef IRK_PASSES_DRIVER_REGIONS_H
#define IRK_PASSES_DRIVER_REGIONS_H

#include "dialects/common/folding.h"

bool irk_erase_unreachable_blocks(irk_op root);

/* Erases the ops and block arguments that no effect depends on, also where they use each other in a cycle. */
bool irk_erase_dead_values(irk_op root);

/* Erases unused ops that have no effect, and then those that only they used, also in the bodies inside. */
irk_status irk_erase_dead_ops(irk_op root);

/* Merges blocks that differ only in values from outside, and replaces an argument that always gets one value.
 */
bool irk_merge_blocks(irk_op root);

/* Removes from a known branch the operands that go to arguments that `is_dropped`, indexed by value, marks.
 */
bool irk_drop_forwarded_operands(irk_op branch, const bool *is_dropped);

/* Erases the marked arguments of a block. */
bool irk_drop_arguments(irk_block block, const bool *is_dropped);

/* Lists the regions of `root` and inside it that have several blocks, outer ones first. */
typedef IRK_VECTOR(irk_region) irk_region_vector;
bool irk_list_branching_regions(irk_op root, irk_region_vector *regions);

#endif
