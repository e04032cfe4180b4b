/* Creates contexts that know the built-in dialects. It stands here because ir/ cannot see them. */
#include "ir/context.h"
#include "dialects/built_in.h"

irk_context *irk_context_create(irk_allocator *allocator, void *user) {
    return irk_context_create_with(irk_built_in_dialects, irk_built_in_dialect_count, allocator, user);
}
