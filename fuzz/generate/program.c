/* A program is private functions, each of which may call earlier ones, and a `@main` that calls them all. */
#include "bytecode/release/convert.h"
#include "fuzz/generate/rows/rows.h"
#include "irkit/fuzz.h"
#include "irkit/symbols.h"
#include "irkit/verify.h"

#include <stdio.h>

enum {
    DEFAULT_OP_COUNT = 200,
    MOST_ATTEMPTS = 16,
    LEAST_FUNCTION_OPS = 16,
    MOST_FUNCTION_OPS = 96,
    KERNEL_DIALECTS = IRK_USES_SCF | IRK_USES_MEMREF,
};

static irk_op begin_function(irk_generator *generator, const char *name, const irk_carried_types *inputs) {
    irk_module *module = generator->module;
    generator->builder.position = irk_at_end(irk_op_entry_block(irk_module_root(module), 0));
    irk_op function = irk_emit(generator, "func.func", (irk_op_parts){.region_count = 1});
    irk_symbol_set_name(function, irk_string_of(name));
    irk_block entry = irk_block_create(irk_op_region(function, 0), (irk_block){0});
    for (uint32_t i = 0; i < inputs->count; i++) {
        irk_scope_add(generator, irk_block_add_argument(entry, inputs->items[i], (irk_attribute){0}));
    }
    generator->builder.position = irk_at_end(entry);
    generator->allows_blocks = true;
    generator->cost = 0;
    return function;
}

/* Returns what would otherwise be dead: up to `most` values, and in a defined program a checksum of all. */
static void end_function(irk_generator *generator, irk_op function, const irk_carried_types *inputs,
                         uint32_t most) {
    irk_module *module = generator->module;
    irk_value values[IRK_MOST_CARRIED];
    irk_type types[IRK_MOST_CARRIED];
    uint32_t count = 0;
    for (uint32_t i = generator->scope.count; i > 0 && count < most; i--) {
        irk_value value = generator->scope.items[i - 1];
        if (!irk_value_is_used(value)) {
            values[count++] = value;
        }
    }
    if (generator->is_defined) {
        values[count++] = irk_emit_checksum(generator);
    }
    for (uint32_t i = 0; i < count; i++) {
        types[i] = irk_value_type(values[i]);
    }
    irk_scope_leave(generator, 0);
    irk_emit(generator, "func.return", (irk_op_parts){.operands = values, .operand_count = count});
    irk_type type = irk_function_type(module, inputs->items, inputs->count, types, count);
    irk_op_set_attribute(function, IRK_LITERAL("function_type"), irk_type_attribute(module, type));
}

static void add_helper(irk_generator *generator, uint32_t op_count) {
    char name[16];
    (void)snprintf(name, sizeof name, "f%u", generator->callees.count);
    irk_carried_types inputs = irk_pick_types(generator);
    inputs.items[inputs.count++] = irk_pick_type(generator);
    irk_op function = begin_function(generator, name, &inputs);
    irk_symbol_set_visibility(function, IRK_PRIVATE);
    irk_add_ops(generator, op_count);
    end_function(generator, function, &inputs, generator->is_defined ? 1 : IRK_MOST_CARRIED);
    (void)irk_vector_push(generator->module->context, &generator->callees,
                          (irk_callee){function, generator->cost});
}

static void add_main(irk_generator *generator, uint64_t op_count) {
    irk_carried_types inputs = generator->is_defined ? (irk_carried_types){0} : irk_pick_types(generator);
    irk_op function = begin_function(generator, "main", &inputs);
    for (uint32_t i = 0; i < generator->callees.count; i++) {
        irk_emit_call(generator, generator->callees.items[i]);
    }
    irk_add_ops(generator, (uint32_t)(op_count - IRK_MIN(op_count, generator->op_count)));
    end_function(generator, function, &inputs, generator->is_defined ? 0 : IRK_MOST_CARRIED);
}

static irk_status fill(irk_generator *generator, uint32_t op_count) {
    /* A call with its operands, and with the checksum of its results, takes about this many ops of main. */
    uint64_t call_ops = generator->is_defined ? 8 : 2;
    bool has_kernels = generator->is_defined && (generator->dialects & KERNEL_DIALECTS) == KERNEL_DIALECTS;
    irk_status status = IRK_OK;
    while (generator->op_count + call_ops * generator->callees.count + MOST_FUNCTION_OPS < op_count &&
           status == IRK_OK) {
        if (has_kernels && !irk_one_in(generator->choices, 3)) {
            status = irk_add_kernel(generator);
        } else {
            add_helper(generator, LEAST_FUNCTION_OPS + irk_choose(generator->choices, MOST_FUNCTION_OPS / 2));
            status = irk_module_status(generator->module);
        }
    }
    if (status == IRK_OK) {
        add_main(generator, op_count);
        status = irk_module_status(generator->module);
    }
    return status;
}

static uint32_t requested_bit(irk_string dialect) {
    if (irk_string_is(dialect, "affine")) {
        return IRK_USES_AFFINE;
    }
    return irk_string_is(dialect, "tensor") ? IRK_USES_TENSOR : irk_dialect_bit(dialect);
}

/* The bits for a program from the fixed set of ops. */
static irk_status read_fixed_dialects(irk_context *context, const char *list, uint32_t *dialects) {
    *dialects = list ? IRK_USES_ARITH | IRK_USES_FUNC : IRK_USES_ALL;
    for (irk_string rest = irk_string_of(list ? list : ""); rest.size;) {
        irk_string name = irk_string_split(&rest, ',');
        uint32_t bits = irk_string_is(name, "all") ? IRK_USES_ALL : requested_bit(name);
        if (!bits) {
            return irk_error(context, IRK_INVALID, (irk_place){0},
                             "cannot generate a defined program with the dialect '%.*s': choose from affine, "
                             "arith, cf, func, math, memref, scf, tensor and vector",
                             IRK_SPELL(name));
        }
        *dialects |= bits;
    }
    return IRK_OK;
}

typedef struct {
    const irk_generate_options *options;
    uint32_t release;
    irk_choices choices;
    uint32_t dialects;
    irk_repertoire repertoire;
    bool draws_from_rows;
} request;

static irk_status read_request(irk_context *context, request *wanted) {
    const irk_generate_options *options = wanted->options;
    if (!irk_release_is_known(wanted->release)) {
        return irk_error(context, IRK_UNSUPPORTED, (irk_place){0},
                         "cannot generate for release %u: irkit knows " IRK_KNOWN_RELEASE_NAMES,
                         wanted->release);
    }
    wanted->draws_from_rows = options->dialects && options->mode == IRK_GENERATE_VALID;
    if (!wanted->draws_from_rows) {
        return read_fixed_dialects(context, options->dialects, &wanted->dialects);
    }
    irk_status status = irk_repertoire_read(context, &wanted->repertoire, options->dialects, wanted->release,
                                            &wanted->choices);
    wanted->dialects = IRK_USES_ARITH | IRK_USES_FUNC | irk_repertoire_bits(&wanted->repertoire);
    return status;
}

static irk_status draw_program(irk_module *module, request *wanted) {
    const irk_generate_options *options = wanted->options;
    uint32_t op_count = options->op_count ? options->op_count : DEFAULT_OP_COUNT;
    if (options->mode == IRK_GENERATE_SCRIPT) {
        return irk_generate_script(module, &wanted->choices, op_count);
    }
    irk_generator generator = {.module = module,
                               .choices = &wanted->choices,
                               .dialects = wanted->dialects,
                               .is_defined = options->mode == IRK_GENERATE_DEFINED,
                               .release = wanted->release};
    irk_generator_start(&generator);
    irk_status status = wanted->draws_from_rows
                            ? irk_fill_from_rows(&generator, &wanted->repertoire, op_count)
                            : fill(&generator, op_count);
    irk_generator_free(&generator);
    return status;
}

/* Ops were checked one by one, and in the newest release. A few rules show only in the whole. */
static irk_status finish(irk_module *module, const request *wanted) {
    irk_status status = wanted->draws_from_rows ? irk_verify_module(module, 0) : IRK_OK;
    return status == IRK_OK && wanted->release != IRK_NEWEST_RELEASE
               ? irk_module_try_release(module, wanted->release)
               : status;
}

static irk_status attempt(irk_context *context, request *wanted, irk_module **module) {
    irk_status status = irk_module_create(context, module);
    status = status == IRK_OK ? draw_program(*module, wanted) : status;
    status = status == IRK_OK ? finish(*module, wanted) : status;
    if (status != IRK_OK) {
        irk_module_destroy(*module);
        *module = NULL;
    }
    return status;
}

irk_status irk_generate_for_release(irk_context *context, const irk_generate_options *options,
                                    uint32_t release, irk_module **module) {
    request wanted = {.options = options,
                      .release = release ? release : IRK_NEWEST_RELEASE,
                      .choices = {options->bytes, options->seed}};
    *module = NULL;
    irk_status status = read_request(context, &wanted);
    if (status != IRK_OK) {
        return status;
    }
    /* Only the last attempt says why it failed. */
    irk_silence silence = irk_silence_begin(context);
    for (uint32_t i = 1; i < MOST_ATTEMPTS && !*module && status != IRK_NO_MEMORY; i++) {
        status = attempt(context, &wanted, module);
    }
    irk_silence_end(silence);
    return *module || status == IRK_NO_MEMORY ? status : attempt(context, &wanted, module);
}

irk_status irk_generate(irk_context *context, const irk_generate_options *options, irk_module **module) {
    return irk_generate_for_release(context, options, 0, module);
}
