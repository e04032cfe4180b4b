/* Creates contexts that know the built-in dialects. It stands here because ir/ cannot see them. */
#include "ir/support/context.h"
#include "dialects/common/built_in.h"

irk_context *irk_context_create(irk_allocator *allocator, void *user) {
    return irk_context_create_with(irk_built_in_dialects, irk_built_in_dialect_count, allocator, user);
}
