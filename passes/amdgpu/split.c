#include "passes/amdgpu/split.h"

#include "dialects/arith/builder.h"
#include "ir/entries/attribute.h"
#include "ir/entries/parameters.h"
#include "ir/ops/uses.h"
#include "passes/amdgpu/instruction.h"
#include "passes/amdgpu/lanes.h"

enum {
    /* How many gathers in a row an element is followed through. */
    LONGEST_TRACE = 16,
    /* Of an elementwise op. */
    MOST_OPERANDS = 3,
};

/* Follows an element back through gathers. Pieces then depend on the piece that made their elements, and not
 * on a whole vector that was put together again. */
static irk_lane_element trace(irk_lane_element element) {
    for (unsigned step = 0; step < LONGEST_TRACE; step++) {
        irk_gather gather = irk_gather_of(irk_value_defining_op(element.value));
        irk_lane_element source = irk_gather_source(&gather, element.position);
        irk_lane_shape shape = irk_lane_shape_of(source.value);
        if (!shape.count || shape.rank != shape.is_vector) {
            break;
        }
        element = source;
    }
    return element;
}

/* The type of `count` elements of `whole`: a scalar for one, unless a vector is asked for. */
static irk_type piece_type(irk_value whole, uint32_t count, bool as_vector) {
    irk_module *module = whole.body->module;
    irk_type element = irk_type_element(module, irk_value_type(whole));
    int64_t size = count;
    return count > 1 || as_vector ? irk_vector_type(module, &size, 1, element) : element;
}

static irk_value take_element(const irk_builder *builder, irk_value vector, uint32_t position) {
    irk_lane_element source = trace((irk_lane_element){vector, position});
    if (!irk_lane_shape_of(source.value).is_vector) {
        return source.value;
    }
    int64_t place = source.position;
    irk_attribute places = irk_dense_array_attribute(irk_builder_module(builder), 64, &place, 1);
    return irk_build_value(builder, "vector.extract",
                           (irk_op_parts){IRK_OPERANDS(source.value),
                                          IRK_RESULTS(piece_type(source.value, 1, false)),
                                          IRK_ATTRIBUTES(IRK_NAMED("static_position", places))});
}

static irk_value join_elements(const irk_builder *builder, const irk_value_vector *elements, irk_type type) {
    return irk_build_value(
        builder, "vector.from_elements",
        (irk_op_parts){.operands = elements->items, .operand_count = elements->count, IRK_RESULTS(type)});
}

/* Appends `count` elements of `value`, which may be a scalar, from `first` on. */
static void take_elements(const irk_builder *builder, irk_value value, uint32_t first, uint32_t count,
                          irk_value_vector *elements) {
    irk_context *context = irk_builder_module(builder)->context;
    for (uint32_t i = 0; i < count; i++) {
        irk_value element = take_element(builder, value, first + i);
        if (!irk_vector_push(context, elements, element)) {
            return;
        }
    }
}

static irk_value take_vector(const irk_builder *builder, irk_value vector, uint32_t first, uint32_t count) {
    irk_value_vector elements = {0};
    take_elements(builder, vector, first, count, &elements);
    irk_value piece = join_elements(builder, &elements, piece_type(vector, count, true));
    irk_vector_free(vector.body->module->context, &elements);
    return piece;
}

/* Replaces an op by the vector of `elements`, which are freed, or just erases one that has no result. */
static void replace_by_elements(irk_op op, irk_value_vector *elements) {
    irk_builder builder = irk_builder_before(op);
    if (irk_op_result_count(op)) {
        irk_value whole = join_elements(&builder, elements, irk_op_result_type(op, 0));
        irk_op_replace(op, &whole, 1);
    } else {
        irk_op_erase(op);
    }
    irk_vector_free(irk_op_context(op), elements);
}

/* An op like `op`, before it, with other operands. `type` is none if there is no result. */
static irk_op build_like(irk_op op, const irk_value *operands, irk_type type) {
    irk_op_parts parts = {
        .kind = irk_op_kind_of(op),
        .location = irk_op_location(op),
        .operands = operands,
        .operand_count = irk_op_operand_count(op),
        .result_types = &type,
        .result_count = irk_op_result_count(op),
    };
    return irk_op_create_with(irk_before(op), &parts, irk_op_attributes_of(op));
}

void irk_split_elementwise(irk_op op, uint32_t width) {
    irk_builder builder = irk_builder_before(op);
    irk_value result = irk_op_result(op, 0);
    uint32_t total = irk_lane_shape_of(result).count;
    irk_value_vector elements = {0};
    for (uint32_t first = 0; first < total; first += width) {
        uint32_t count = IRK_MIN(width, total - first);
        irk_value operands[MOST_OPERANDS];
        for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
            irk_value whole = irk_op_operand(op, i);
            bool is_piece = count > 1 && irk_lane_shape_of(whole).is_vector;
            operands[i] =
                is_piece ? take_vector(&builder, whole, first, count) : take_element(&builder, whole, first);
        }
        irk_op piece = build_like(op, operands, piece_type(result, count, false));
        take_elements(&builder, irk_op_result(piece, 0), 0, count, &elements);
    }
    replace_by_elements(op, &elements);
}

/* How many elements one instruction works on; 0 if the op is not to be split. */
static uint32_t elementwise_width(irk_op op) {
    irk_lane_shape result = irk_lane_shape_of(irk_op_result(op, 0));
    if (!irk_op_is_arithmetic(op) || result.rank != 1 || irk_op_result_count(op) != 1 ||
        irk_op_operand_count(op) > MOST_OPERANDS) {
        return 0;
    }
    if (irk_op_is_transcendental(op)) {
        return 1;
    }
    if (irk_op_can_pack(op)) {
        return 2;
    }
    return result.bits >= 8 && result.bits < IRK_REGISTER_BITS ? IRK_REGISTER_BITS / result.bits : 1;
}

/* The scalar op that one step of the reduction is, or NULL. */
static const char *reduction_step(irk_op op, bool is_float) {
    static const struct {
        const char *kind;
        const char *on_floats;
        const char *on_integers;
    } steps[] = {
        {"add", "arith.addf", "arith.addi"},  {"mul", "arith.mulf", "arith.muli"},
        {"maxnumf", "arith.maxnumf", NULL},   {"minnumf", "arith.minnumf", NULL},
        {"maximumf", "arith.maximumf", NULL}, {"minimumf", "arith.minimumf", NULL},
        {"maxsi", NULL, "arith.maxsi"},       {"minsi", NULL, "arith.minsi"},
        {"maxui", NULL, "arith.maxui"},       {"minui", NULL, "arith.minui"},
        {"and", NULL, "arith.andi"},          {"or", NULL, "arith.ori"},
        {"xor", NULL, "arith.xori"},
    };
    irk_string kind = irk_attribute_case(irk_op_module(op), irk_op_attribute(op, "kind"));
    for (size_t i = 0; i < IRK_COUNT_OF(steps); i++) {
        if (irk_string_is(kind, steps[i].kind)) {
            return is_float ? steps[i].on_floats : steps[i].on_integers;
        }
    }
    return NULL;
}

/* A chain from the accumulator through the elements in order, which is how LLVM rounds a reduction. */
static void split_reduction(irk_op op) {
    irk_value vector = irk_op_operand(op, 0);
    irk_lane_shape shape = irk_lane_shape_of(vector);
    const char *step = reduction_step(op, shape.is_float);
    if (!step || shape.rank != 1 || !shape.count) {
        return;
    }
    irk_builder builder = irk_builder_before(op);
    irk_type type = irk_op_result_type(op, 0);
    irk_value total = irk_op_operand(op, 1);
    if (!total.index && strcmp(step, "arith.addf") == 0) {
        /* The stock lowering starts from +0, which shows in a sum of negative zeros. */
        const uint64_t zero = 0;
        total = irk_build_constant(&builder, irk_bits_attribute(irk_op_module(op), type, &zero, 1));
    }
    irk_named_attribute flags = IRK_NAMED("fastmath", irk_op_attribute(op, "fastmath"));
    for (uint32_t i = 0; i < shape.count; i++) {
        irk_value element = take_element(&builder, vector, i);
        irk_op_parts parts = {IRK_OPERANDS(total, element), IRK_RESULTS(type), .attributes = &flags,
                              .attribute_count = shape.is_float && flags.value.id};
        total = total.index ? irk_build_value(&builder, step, parts) : element;
    }
    irk_op_replace(op, &total, 1);
}

/* Builds the load or store of `count` elements from `first` on. `operands` starts as the op's own. */
static irk_op build_access_piece(irk_op op, irk_value_vector *operands, uint32_t first, uint32_t count) {
    irk_module *module = irk_op_module(op);
    irk_builder builder = irk_builder_before(op);
    bool is_store = !irk_op_result_count(op);
    irk_value data = is_store ? irk_op_operand(op, 0) : irk_op_result(op, 0);
    if (is_store) {
        operands->items[0] = take_vector(&builder, data, first, count);
    }
    if (first) {
        *irk_vector_last(operands) =
            irk_build_binary(&builder, "arith.addi", irk_op_operand(op, operands->count - 1),
                             irk_build_integer(&builder, irk_index_type(module), first));
    }
    irk_op piece = build_like(op, operands->items, piece_type(data, count, true));
    uint32_t offset = first * irk_lane_shape_of(data).bits / 8;
    uint32_t alignment = offset & (0U - offset);
    if (offset && irk_op_integer(op, "alignment", 0) > alignment) {
        irk_type type = irk_integer_type(module, 64, IRK_SIGNLESS);
        irk_op_set_attribute(piece, IRK_LITERAL("alignment"), irk_integer_attribute(module, type, alignment));
    }
    return piece;
}

static void split_access(irk_op op, const irk_machine *machine) {
    irk_module *module = irk_op_module(op);
    bool is_store = !irk_op_result_count(op);
    irk_lane_shape shape = irk_lane_shape_of(is_store ? irk_op_operand(op, 0) : irk_op_result(op, 0));
    irk_type memory = irk_op_operand_type(op, is_store);
    if (shape.rank != 1 || shape.bits < 8 || (shape.bits & (shape.bits - 1)) ||
        shape.count * shape.bits <= 8 * machine->widest_access || !irk_type_rank(module, memory) ||
        irk_type_kind(module, irk_type_element(module, memory)) == IRK_TYPE_VECTOR) {
        return;
    }
    irk_builder builder = irk_builder_before(op);
    irk_value_vector operands = {0};
    irk_value_vector elements = {0};
    if (!irk_vector_resize(module->context, &operands, irk_op_operand_count(op))) {
        return;
    }
    for (uint32_t i = 0; i < operands.count; i++) {
        operands.items[i] = irk_op_operand(op, i);
    }
    uint32_t width = 8 * machine->widest_access / shape.bits;
    for (uint32_t first = 0; first < shape.count; first += width) {
        uint32_t count = IRK_MIN(width, shape.count - first);
        irk_op piece = build_access_piece(op, &operands, first, count);
        take_elements(&builder, irk_op_result(piece, 0), 0, is_store ? 0 : count, &elements);
    }
    irk_vector_free(module->context, &operands);
    replace_by_elements(op, &elements);
}

/* Rebuilds a part of a vector that was put together from pieces out of just the pieces it needs. */
static void narrow_gather(irk_op op) {
    irk_gather gather = irk_gather_of(op);
    irk_gather source = irk_gather_of(irk_value_defining_op(irk_op_operand(op, 0)));
    irk_value result = irk_op_result(op, 0);
    irk_lane_shape shape = irk_lane_shape_of(result);
    if (gather.kind != IRK_GATHER_RUN || source.kind != IRK_GATHER_OPERANDS) {
        return;
    }
    irk_builder builder = irk_builder_before(op);
    if (!shape.is_vector || shape.rank == 1) {
        irk_value part = shape.is_vector ? take_vector(&builder, result, 0, shape.count)
                                         : take_element(&builder, result, 0);
        irk_value_replace_uses(result, part);
    }
}

static void split_op(irk_op op, const irk_machine *machine) {
    if (!irk_op_kind_of(op)->definition) {
        return;
    }
    uint32_t width = elementwise_width(op);
    if (width && irk_lane_shape_of(irk_op_result(op, 0)).count > width) {
        irk_split_elementwise(op, width);
    } else if (irk_op_is(op, "vector.reduction")) {
        split_reduction(op);
    } else if (irk_op_is(op, "vector.load") || irk_op_is(op, "vector.store")) {
        split_access(op, machine);
    } else if (irk_op_is(op, "vector.extract_strided_slice") || irk_op_is(op, "vector.extract")) {
        narrow_gather(op);
    }
}

/* An upper bound. */
static uint64_t count_pieces(irk_block block, const irk_machine *machine) {
    uint64_t count = 0;
    IRK_FOR_EACH_OP(op, block) {
        irk_instruction instruction = irk_instruction_of(op, machine);
        if (irk_instruction_is_access(&instruction)) {
            count += 2 * instruction.count;
        } else if (elementwise_width(op) || irk_op_is(op, "vector.reduction")) {
            uint32_t elements = irk_lane_shape_of(irk_op_operand(op, irk_op_is(op, "arith.select"))).count;
            count += IRK_MAX(elements, 1);
        } else {
            count += instruction.role != IRK_ROLE_FREE;
        }
    }
    return count;
}

/* Such as the pieces of a vector of indices of which one element is used. The model must not count them. */
static void erase_unused_pieces(irk_block block) {
    irk_op op = irk_block_last_op(block);
    while (op.index) {
        irk_op previous = irk_op_previous(op);
        irk_lane_shape shape = irk_lane_shape_of(irk_op_result(op, 0));
        if (!irk_op_is_used(op) &&
            (irk_gather_of(op).kind || (irk_op_is_arithmetic(op) && shape.count && !shape.is_float))) {
            irk_op_erase(op);
        }
        op = previous;
    }
}

irk_status irk_split_block(irk_block block, const irk_machine *machine, uint32_t most_ops) {
    irk_module *module = block.body->module;
    if (count_pieces(block, machine) > most_ops) {
        return irk_module_status(module);
    }
    irk_op op = irk_block_first_op(block);
    while (op.index && irk_module_status(module) == IRK_OK) {
        irk_op next = irk_op_next(op);
        split_op(op, machine);
        op = next;
    }
    erase_unused_pieces(block);
    return irk_module_status(module);
}
