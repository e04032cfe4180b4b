/* Fails each allocation of a job in turn. The job must say so, and give all memory back. */
#include "irkit/cache.h"
#include "irkit/compare.h"
#include "irkit/hash.h"
#include "irkit/pass.h"
#include "irkit/release.h"
#include "irkit/text.h"
#include "irkit/transform.h"
#include "irkit/verify.h"
#include "irkit/weights.h"
#include "test/support/fixture.h"

#include <stdlib.h>

typedef struct {
    size_t allocations_left;
    bool has_failed;
    size_t live_size;
    uint32_t error_count;
} starver;

typedef irk_status job(irk_module *module, irk_buffer *out);

static void *allocate(void *user, void *block, size_t old_size, size_t new_size) {
    starver *state = user;
    if (new_size && state->allocations_left-- == 0) {
        state->has_failed = true;
        return NULL;
    }
    state->live_size += new_size - old_size;
    if (new_size) {
        return realloc(block, new_size);
    }
    free(block);
    return NULL;
}

static void count_errors(void *user, const irk_diagnostic *diagnostic) {
    ((starver *)user)->error_count += irk_diagnostic_severity(diagnostic) == IRK_ERROR;
}

/* The output goes to memory that is not starved. */
static irk_status attempt(starver *state, irk_string input, job *work, irk_buffer *out) {
    irk_context *context = irk_context_create(allocate, state);
    if (!context) {
        state->error_count++;
        return IRK_NO_MEMORY;
    }
    irk_context_set_handler(context, count_errors, state);
    irk_module *module = NULL;
    irk_status status = irk_module_read(context, input.data, input.size, "input", 0, &module);
    if (status == IRK_OK) {
        status = work(module, out);
    }
    irk_module_destroy(module);
    irk_context_destroy(context);
    return status;
}

static void starve(irk_string input, job *work) {
    irk_buffer wanted = {.context = test_context()};
    cr_assert_eq(attempt(&(starver){.allocations_left = SIZE_MAX}, input, work, &wanted), IRK_OK);
    starver state = {.has_failed = true};
    for (size_t failing = 0; state.has_failed; failing++) {
        irk_buffer got = {.context = test_context()};
        state = (starver){.allocations_left = failing};
        irk_status status = attempt(&state, input, work, &got);
        bool is_right = status == IRK_OK
                            ? irk_string_equal(irk_buffer_string(&got), irk_buffer_string(&wanted))
                            : state.has_failed && state.error_count > 0;
        if (!is_right || state.live_size) {
            cr_assert_fail("failing allocation %zu gives the status %d and leaks %zu bytes", failing, status,
                           state.live_size);
        }
        irk_buffer_free(&got);
    }
    irk_buffer_free(&wanted);
}

static irk_status write_back(irk_module *module, irk_buffer *out) {
    return irk_module_write(module, irk_module_format(module), 0, irk_buffer_sink, out);
}

static irk_string model(void) {
    return test_get_file(IRK_SOURCE_DIR "/examples/model.mlir");
}

static irk_string model_bytecode(void) {
    return test_mlir_opt(model(), "--emit-bytecode");
}

static irk_status verify_and_print(irk_module *module, irk_buffer *out) {
    irk_status status = irk_verify_module(module, 0);
    return status == IRK_OK ? irk_module_print(module, IRK_PRINT_LOCATIONS, irk_buffer_sink, out) : status;
}

Test(allocation_failures, parsing_verifying_and_printing) {
    starve(model(), verify_and_print);
}

static irk_status convert(irk_module *module, irk_buffer *out) {
    irk_status status = irk_module_convert_release(module, 16, 0);
    uint32_t flags = IRK_WRITE_CANONICAL | IRK_WRITE_COMPRESSED;
    return status == IRK_OK ? irk_module_write(module, 0, flags, irk_buffer_sink, out) : status;
}

Test(allocation_failures, decompressing_converting_and_compressing) {
    starve(test_run(model_bytecode(), "zstd").out, convert);
}

static irk_status optimize(irk_module *module, irk_buffer *out) {
    irk_op root = irk_module_root(module);
    irk_status status = irk_verify_module(module, 0);
    if (status == IRK_OK) {
        status = irk_run_pipeline(root, "inline,canonicalize,cse,loop-invariant-code-motion,symbol-dce");
    }
    return status == IRK_OK ? write_back(module, out) : status;
}

Test(allocation_failures, passes) {
    starve(model_bytecode(), optimize);
}

static irk_status run_script(irk_module *module, irk_buffer *out) {
    irk_op entry = irk_transform_find_entry(module, "__transform_main");
    irk_status status = entry.index ? irk_transform_run(irk_module_root(module), entry, NULL) : IRK_NO_MEMORY;
    return status == IRK_OK ? write_back(module, out) : status;
}

Test(allocation_failures, a_script_that_rolls_back_and_unrolls) {
    irk_string script = irk_string_of(test_format(
        "module attributes {transform.with_named_sequence} { %s\n"
        "transform.named_sequence @__transform_main(%%root: !transform.any_op {transform.readonly}) {\n"
        "%%f = transform.structured.match attributes {sym_name = \"main\"} in %%root : (!transform.any_op) "
        "-> !transform.any_op\n"
        "transform.alternatives %%f : !transform.any_op { ^bb0(%%a: !transform.any_op):\n"
        "  transform.apply_cse to %%a : !transform.any_op\n"
        "  transform.match.operation_name %%a [\"x.y\"] : !transform.any_op\n"
        "}, { ^bb0(%%b: !transform.any_op):\n"
        "  %%l = transform.structured.match ops{[\"scf.for\"]} in %%b : (!transform.any_op) -> "
        "!transform.any_op\n"
        "  transform.loop.unroll %%l {factor = 2} : !transform.any_op }\n"
        "transform.yield } }",
        model().data));
    starve(test_mlir_opt(script, "--emit-bytecode"), run_script);
}

Test(allocation_failures, a_script_that_tiles_fuses_and_maps) {
    starve(test_mlir_opt(test_get_file(IRK_SOURCE_DIR "/test/memory/structured.mlir"), "--emit-bytecode"),
           run_script);
}

static void list_hash(void *out, irk_op symbol, const irk_hash *hash) {
    (void)symbol;
    irk_buffer_append_text(out, hash->hex);
}

static irk_status hash_and_cache(irk_module *module, irk_buffer *out) {
    irk_cache *cache = NULL;
    bool is_hit = false;
    irk_status status = irk_module_hash_symbols(module, IRK_HASH_LOCATIONS, list_hash, out);
    status =
        status == IRK_OK ? irk_cache_open(irk_module_context(module), test_path("cache"), &cache) : status;
    status = status == IRK_OK ? irk_cache_put(cache, IRK_LITERAL("key"), irk_buffer_string(out)) : status;
    status =
        status == IRK_OK ? irk_cache_get(cache, IRK_LITERAL("key"), irk_buffer_sink, out, &is_hit) : status;
    irk_cache_destroy(cache);
    return status == IRK_OK && !is_hit ? IRK_NO_MEMORY : status;
}

Test(allocation_failures, hashing_and_caching) {
    starve(model_bytecode(), hash_and_cache);
}

static const irk_weights_settings small_weights = {.min_size = 6};

static irk_status split_and_join(irk_module *module, irk_buffer *out) {
    irk_buffer program = {.context = test_context()};
    irk_buffer tensors = {.context = test_context()};
    irk_module *split = NULL;
    irk_status status =
        irk_weights_split(module, &small_weights, irk_buffer_sink, &program, irk_buffer_sink, &tensors);
    status = status == IRK_OK
                 ? irk_module_read(irk_module_context(module), program.data, program.size, "split", 0, &split)
                 : status;
    status = status == IRK_OK ? irk_weights_join(split, &small_weights, irk_buffer_string(&tensors),
                                                 "tensors", irk_buffer_sink, out)
                              : status;
    irk_module_destroy(split);
    irk_buffer_free(&program);
    irk_buffer_free(&tensors);
    return status;
}

static bool list_weight(void *out, const irk_weight *weight) {
    irk_buffer_format(out, "%s %.*s %s", weight->name, IRK_SPELL(weight->type), weight->hash);
    return true;
}

static irk_status list_and_splat(irk_module *module, irk_buffer *out) {
    irk_status status = irk_weights_list(module, &small_weights, list_weight, out);
    return status == IRK_OK ? irk_weights_splat(module, &small_weights, irk_buffer_sink, out) : status;
}

Test(allocation_failures, moving_weights) {
    irk_string model =
        test_mlir_opt(test_get_file(IRK_SOURCE_DIR "/test/bytecode/weights/model.mlir"), "--emit-bytecode");
    starve(model, split_and_join);
    starve(model, list_and_splat);
}

static irk_status compare_with_nothing(irk_module *module, irk_buffer *out) {
    irk_module *empty = NULL;
    bool is_equal = false;
    irk_status status = irk_module_create(irk_module_context(module), &empty);
    status =
        status == IRK_OK ? irk_module_compare(module, empty, 0, irk_buffer_sink, out, &is_equal) : status;
    irk_module_destroy(empty);
    return status;
}

Test(allocation_failures, comparing) {
    starve(model_bytecode(), compare_with_nothing);
}
