/* The simplifications of memref that inlining and tiling most often open up. */
#include "dialects/arith/builder.h"
#include "dialects/common/folding.h"
#include "dialects/tensor/slices.h"
#include "ir/entries/type.h"
#include "ir/ops/groups.h"
#include "ir/ops/uses.h"

/* What an operand was before a `memref.cast`; none if it is no such cast. */
static irk_value before_cast(irk_op op, uint32_t position) {
    irk_op cast = irk_value_defining_op(irk_op_operand(op, position));
    bool is_cast = irk_op_is(cast, "memref.cast") && cast.index != op.index;
    return is_cast ? irk_op_operand(cast, 0) : (irk_value){op.body, 0};
}

static bool skip_cast(irk_op op, uint32_t position) {
    irk_value source = before_cast(op, position);
    return source.index && source.index != irk_op_operand(op, position).index &&
           irk_type_kind(irk_op_module(op), irk_value_type(source)) == IRK_TYPE_MEMREF &&
           irk_op_set_operand(op, position, source);
}

static bool fold_access(irk_op op) {
    return skip_cast(op, 0);
}

static bool fold_store(irk_op op) {
    return skip_cast(op, 1);
}

/* The two sides must keep shapes that fit, so only a cast of the layout is passed over. */
static bool skip_layout_cast(irk_op op, uint32_t position) {
    const irk_node *type = irk_type_node(irk_op_module(op), irk_op_operand_type(op, position));
    const irk_node *source = irk_type_node(irk_op_module(op), irk_value_type(before_cast(op, position)));
    return type->kind == IRK_TYPE_MEMREF && source->kind == type->kind &&
           source->number_count == type->number_count &&
           memcmp(source->numbers, type->numbers, type->number_count * sizeof *type->numbers) == 0 &&
           skip_cast(op, position);
}

static bool canonicalize_copy(irk_op op) {
    return skip_layout_cast(op, 0) || skip_layout_cast(op, 1) ||
           (IRK_SAME(irk_op_operand(op, 0), irk_op_operand(op, 1)) && irk_op_erase(op));
}

/* Two casts in a row need not be valid as one, unless they lead back or end in an unranked type. */
static bool fold_cast(irk_op op) {
    irk_value source = before_cast(op, 0);
    irk_type type = irk_op_result_type(op, 0);
    if (irk_type_equal(irk_op_module(op), irk_value_type(source), type)) {
        return irk_fold_to_value(op, source);
    }
    return irk_type_kind(irk_op_module(op), type) == IRK_TYPE_UNRANKED_MEMREF && skip_cast(op, 0);
}

static bool fold_rank(irk_op op) {
    irk_type type = irk_op_operand_type(op, 0);
    irk_builder builder = irk_builder_before(op);
    return irk_type_kind(irk_op_module(op), type) == IRK_TYPE_MEMREF &&
           irk_fold_to_value(op, irk_build_integer(&builder, irk_op_result_type(op, 0),
                                                   irk_type_rank(irk_op_module(op), type)));
}

static bool erase_if_never_read(irk_op op) {
    irk_value buffer = irk_op_result(op, 0);
    IRK_FOR_EACH_USE(use, buffer) {
        if (!irk_op_is(irk_use_op(use), irk_use_position(use) == 1 ? "memref.store" : "memref.dealloc")) {
            return false;
        }
    }
    while (irk_value_is_used(buffer) && irk_op_erase(irk_use_op(irk_value_first_use(buffer)))) {
    }
    return irk_op_erase(op);
}

/* Allocates with the constant sizes in the type, and casts back for the users. */
static bool make_sizes_static(irk_op op, irk_number_vector *shape, irk_value_vector *sizes) {
    irk_module *module = irk_op_module(op);
    const irk_node *type = irk_type_node(module, irk_op_result_type(op, 0));
    uint32_t dynamic_count = 0;
    bool is_listed = irk_vector_resize(module->context, shape, type->number_count);
    for (uint32_t i = 0; i < shape->count && is_listed; i++) {
        shape->items[i] = type->numbers[i];
        irk_value size =
            shape->items[i] == IRK_DYNAMIC ? irk_op_operand(op, dynamic_count++) : (irk_value){op.body, 0};
        if (size.index && (!irk_value_integer(size, &shape->items[i]) || shape->items[i] < 0)) {
            shape->items[i] = IRK_DYNAMIC;
            is_listed = irk_vector_push(module->context, sizes, size);
        }
    }
    if (!is_listed || sizes->count == dynamic_count) {
        return false;
    }
    irk_builder builder = irk_builder_before(op);
    irk_op copy = irk_op_clone(op, builder.position, NULL);
    irk_value buffer = irk_op_result(copy, 0);
    return irk_value_set_type(buffer,
                              irk_memref_type(module, shape->items, shape->count, irk_node_type(type, 0),
                                              irk_node_attribute(type, 1), irk_node_attribute(type, 2))) &&
           irk_op_set_operand_group(copy, "dynamicSizes", sizes->items, sizes->count) &&
           irk_fold_to_value(op, irk_build_value(&builder, "memref.cast",
                                                 (irk_op_parts){IRK_OPERANDS(buffer),
                                                                IRK_RESULTS(irk_op_result_type(op, 0))}));
}

static bool canonicalize_allocation(irk_op op) {
    irk_number_vector shape = {0};
    irk_value_vector sizes = {0};
    bool is_changed =
        erase_if_never_read(op) || (irk_op_operand_count(op) && make_sizes_static(op, &shape, &sizes));
    irk_vector_free(irk_op_context(op), &sizes);
    irk_vector_free(irk_op_context(op), &shape);
    return is_changed;
}

static const irk_op_hooks rows[] = {
    {"alloc", .canonicalize = canonicalize_allocation},
    {"alloca", .canonicalize = canonicalize_allocation},
    {"cast", .fold = fold_cast},
    {"copy", .canonicalize = canonicalize_copy},
    {"dealloc", .fold = fold_access},
    {"dim", .fold = irk_resolve_dim},
    {"load", .fold = fold_access},
    {"rank", .fold = fold_rank},
    {"store", .fold = fold_store},
    {"subview", .fold = irk_fold_whole_slice, .canonicalize = irk_canonicalize_slice},
};

const irk_hook_table irk_memref_fold = {IRK_OP_HOOKS(rows)};
