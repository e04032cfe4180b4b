/* Runs many small checks on several threads, ahead of the verifier's walk. They report nothing: if one fails,
 * the walk comes to it in the program's order. */
#ifndef IRK_IR_VERIFY_AHEAD_H
#define IRK_IR_VERIFY_AHEAD_H

#include "ir/ops/body.h"

typedef bool irk_check_ahead(void *user, uint32_t position, uint32_t worker);

/* Whether all have passed. It runs none if they are few, or if `body` lies inside a task. */
bool irk_all_pass_ahead(const irk_body *body, uint32_t count, irk_check_ahead *check, void *user);

/* The same for the signatures of the body's ops, but for those with regions or successors. */
bool irk_signatures_pass_ahead(irk_body *body);

#endif
