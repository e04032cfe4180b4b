#include "ir/analysis/memory.h"
#include "irkit/symbols.h"
#include "passes/loop/internal.h"

static bool is_index_constant(irk_value value) {
    return irk_op_is(irk_value_defining_op(value), "arith.constant") &&
           irk_type_kind(value.body->module, irk_value_type(value)) == IRK_TYPE_INDEX;
}

typedef struct {
    irk_op op;
    irk_value_vector captures;
    irk_type_vector types; /* Those of the captures, and then those of the results. */
} outlining;

static const irk_type *result_types(const outlining *work) {
    return work->types.count ? work->types.items + work->captures.count : NULL;
}

static bool list_signature(outlining *work) {
    irk_context *context = irk_op_context(work->op);
    bool is_whole = irk_list_captures(work->op, &work->captures);
    for (uint32_t i = 0; is_whole && i < work->captures.count; i++) {
        is_whole = irk_vector_push(context, &work->types, irk_value_type(work->captures.items[i]));
    }
    for (uint32_t i = 0; is_whole && i < irk_op_result_count(work->op); i++) {
        is_whole = irk_vector_push(context, &work->types, irk_op_result_type(work->op, i));
    }
    return is_whole;
}

static irk_op create_function(const outlining *work, irk_op neighbour, irk_string name) {
    irk_module *module = irk_op_module(work->op);
    irk_builder builder = {irk_before(neighbour), irk_op_location(work->op)};
    irk_type type = irk_function_type(module, work->types.items, work->captures.count, result_types(work),
                                      irk_op_result_count(work->op));
    return irk_build(
        &builder, "func.func",
        (irk_op_parts){IRK_ATTRIBUTES(IRK_NAMED("sym_name", irk_string_attribute(module, name)),
                                      IRK_NAMED("function_type", irk_type_attribute(module, type))),
                       .region_count = 1});
}

static void build_terminator(irk_block block, const char *name, irk_op source) {
    irk_builder builder = {irk_at_end(block), irk_op_location(source)};
    irk_value_vector results = {0};
    for (uint32_t i = 0; i < irk_op_result_count(source); i++) {
        (void)irk_vector_push(irk_op_context(source), &results, irk_op_result(source, i));
    }
    irk_build(&builder, name, (irk_op_parts){.operands = results.items, .operand_count = results.count});
    irk_vector_free(irk_op_context(source), &results);
}

/* Constant indices are passed too, but the function has copies, so that its bounds stay known. */
static void fill_function(const outlining *work, irk_op function) {
    irk_mapping mapping = {.context = irk_op_context(work->op)};
    irk_block body = irk_block_create(irk_op_region(function, 0), (irk_block){0});
    for (uint32_t i = 0; i < work->captures.count; i++) {
        irk_value capture = work->captures.items[i];
        irk_value argument =
            irk_block_add_argument(body, irk_value_type(capture), irk_value_location(capture));
        if (is_index_constant(capture)) {
            irk_op_clone(irk_value_defining_op(capture), irk_at_start(body), &mapping);
        } else {
            irk_mapping_set_value(&mapping, capture, argument);
        }
    }
    build_terminator(body, "func.return", irk_op_clone(work->op, irk_at_end(body), &mapping));
    irk_mapping_clear(&mapping);
}

/* The call stands in an `scf.execute_region`, as it does in mlir-opt. */
static irk_op replace_by_call(const outlining *work, irk_string name) {
    irk_builder builder = irk_builder_before(work->op);
    irk_op_parts parts = {.result_types = result_types(work), .result_count = irk_op_result_count(work->op)};
    irk_op_parts wrapper_parts = parts;
    wrapper_parts.region_count = 1;
    irk_op wrapper = irk_build(&builder, "scf.execute_region", wrapper_parts);
    irk_block block = irk_block_create(irk_op_region(wrapper, 0), (irk_block){0});
    irk_named_attribute callee = IRK_NAMED("callee", irk_symbol_ref_attribute(irk_op_module(work->op), name));
    parts.operands = work->captures.items;
    parts.operand_count = work->captures.count;
    parts.attributes = &callee;
    parts.attribute_count = 1;
    builder.position = irk_at_end(block);
    irk_op call = irk_build(&builder, "func.call", parts);
    build_terminator(block, "scf.yield", call);
    irk_replace_by_results(work->op, wrapper, 0);
    return call;
}

/* The op inside `root` that allocates a buffer on the stack which may be used behind `root`, or none. */
static irk_op find_escaping_buffer(irk_op root) {
    IRK_WALK_PRE_ORDER(op, root) {
        irk_value buffer = irk_op_stack_buffer(op);
        if (buffer.index && irk_memory_escapes(buffer)) {
            return op;
        }
    }
    return (irk_op){root.body, 0};
}

const char *irk_outline(irk_op op, irk_string name, irk_symbol_table *symbols, irk_proof *proof,
                        irk_op *function, irk_op *call) {
    irk_op neighbour = irk_op_parent(op);
    while (neighbour.index && !IRK_SAME(irk_op_parent(neighbour), irk_symbol_table_op(symbols))) {
        neighbour = irk_op_parent(neighbour);
    }
    if (!neighbour.index || irk_op_region_count(op) != 1 || irk_op_has_trait(op, IRK_TRAIT_TERMINATOR)) {
        return "only an op with one region that stands inside a function can be outlined";
    }
    proof->obstacles[0] = proof->is_assumed ? (irk_op){op.body, 0} : find_escaping_buffer(op);
    if (proof->obstacles[0].index) {
        return "cannot prove that a buffer on the stack would not outlive the new function";
    }
    outlining work = {.op = op};
    if (list_signature(&work)) {
        *function = create_function(&work, neighbour, name);
        if (function->index && irk_symbol_table_insert(symbols, function, (irk_op){0}, &name) == IRK_OK) {
            fill_function(&work, *function);
            *call = replace_by_call(&work, name);
        }
    }
    irk_vector_free(irk_op_context(op), &work.captures);
    irk_vector_free(irk_op_context(op), &work.types);
    return NULL;
}
