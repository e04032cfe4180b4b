#include "ir/symbols/graph.h"
#include "irkit/link.h"
#include "irkit/pass.h"
#include "irkit/symbols.h"
#include "test/support/fixture.h"

#include <stdlib.h>

static const char program[] =
    "func.func private @leaf(%c: i1) { cf.cond_br %c, ^a, ^b\n^a: return\n^b: return }\n"
    "func.func private @middle(%c: i1) { call @leaf(%c) : (i1) -> () return }\n"
    "module @lib attributes {sym_visibility = \"private\"} { func.func nested @f() }\n"
    "func.func private @entry(%c: i1) attributes {a = #x.y<@lib::@f>} {\n"
    "  call @middle(%c) : (i1) -> () return }";

typedef struct {
    size_t allowed; /* The allocation that follows these fails. */
    size_t made;
    size_t live_bytes;
} heap;

static void *allocate(void *user, void *block, size_t old_size, size_t new_size) {
    heap *state = user;
    if (!new_size) {
        state->live_bytes -= old_size;
        free(block);
        return NULL;
    }
    void *resized = state->made++ == state->allowed ? NULL : realloc(block, new_size);
    state->live_bytes += resized ? new_size - old_size : 0;
    return resized;
}

static irk_status survey(irk_op root) {
    irk_symbol_graph graph;
    irk_status status =
        irk_symbol_graph_start(&graph, root) && irk_symbol_graph_complete(&graph) ? IRK_OK : IRK_NO_MEMORY;
    irk_symbol_graph_free(&graph);
    irk_symbol_users *users = NULL;
    status = status == IRK_OK ? irk_symbol_users_create(NULL, root, &users) : status;
    if (status == IRK_OK) {
        irk_op leaf = irk_symbol_lookup_name(NULL, root, IRK_LITERAL("leaf_0"));
        status = irk_symbol_users_replace(users, leaf, IRK_LITERAL("leaf"));
    }
    irk_symbol_users_destroy(users);
    return status;
}

static irk_status edit(irk_module *const *modules) {
    irk_op root = irk_module_root(modules[0]);
    irk_status status = irk_link(modules, 2);
    status = status == IRK_OK ? survey(root) : status;
    irk_op entry = irk_symbol_lookup_name(NULL, root, IRK_LITERAL("entry_0"));
    status = status == IRK_OK ? irk_extract(root, &entry, 1) : status;
    if (status == IRK_OK) {
        irk_symbol_set_visibility(entry, IRK_PUBLIC);
        status = irk_run_pipeline(root, "inline{default-pipeline=cse},symbol-privatize,symbol-dce");
    }
    return status == IRK_OK ? irk_module_status(modules[0]) : status;
}

Test(symbol_memory, each_failed_allocation_is_an_error_and_leaks_nothing) {
    irk_string bytes = test_mlir_opt(irk_string_of(program), "--emit-bytecode");
    for (size_t failing = 0;; failing++) {
        heap state = {.allowed = SIZE_MAX};
        irk_context *context = irk_context_create(allocate, &state);
        irk_module *modules[2];
        for (size_t i = 0; i < 2; i++) {
            cr_assert_eq(irk_module_read(context, bytes.data, bytes.size, "in", 0, &modules[i]), IRK_OK);
        }
        state.allowed = state.made + failing;
        irk_status status = edit(modules);
        bool has_failed = state.made > state.allowed;
        irk_module_destroy(modules[0]);
        irk_module_destroy(modules[1]);
        irk_context_destroy(context);
        cr_assert_eq(state.live_bytes, 0, "allocation %zu", failing);
        cr_assert_eq(status != IRK_OK, has_failed, "allocation %zu", failing);
        if (!has_failed) {
            cr_assert_gt(failing, 100);
            return;
        }
    }
}
