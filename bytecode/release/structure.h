/* What dialects/D/releases.c is written with, for the changes that need code. Each takes a draft across the
 * step that lists it, and either refuses the op or edits it, never both. New ops are made in the form of the
 * conversion's target. */
#ifndef IRK_BYTECODE_RELEASE_STRUCTURE_H
#define IRK_BYTECODE_RELEASE_STRUCTURE_H

#include "bytecode/release/draft.h"
#include "ir/definitions/hooks.h"
#include "ir/ops/builder.h"

/* To be called by code that looks at more than the op's labels and types, its constant operands and its
 * parent's name: at uses, say, or into regions. `info` then tries every op of the kind, and not a sample. */
void irk_draft_look_around(irk_draft *draft);

/* Replaces `removed_count` operands from `position` on. */
void irk_draft_splice_operands(irk_draft *draft, uint32_t position, uint32_t removed_count,
                               const irk_value *added, uint32_t added_count);

/* Drops unused results from the end, or adds results of `type` there. */
void irk_draft_resize_results(irk_draft *draft, uint32_t count, irk_type type);

/* Gives each integer attribute the width that its slot has in the next release. */
void irk_draft_resize_integers(irk_draft *draft);

/* Refuses the op unless it passes its own row and then a rule of the next release's verifier. */
void irk_draft_require(irk_draft *draft, irk_status (*rule)(irk_op op));

#endif
