#include "fuzz/generate/generator.h"

#include "fuzz/generate/rows/rows.h"
#include "ir/ops/uses.h"

enum {
    MOST_LANES = 8,
    MOST_MISSES = 4, /* A place may suit none of the ops in use. */
};

uint32_t irk_dialect_bit(irk_string dialect) {
    static const char *const names[] = {"arith", "func", "math", "cf", "scf", "memref", "vector"};
    for (uint32_t i = 0; i < IRK_COUNT_OF(names); i++) {
        if (irk_string_is(dialect, names[i])) {
            return 1U << i;
        }
    }
    return 0;
}

/* Defined programs keep to what hosts compute on without a support library. */
static irk_type pick_float(irk_generator *generator) {
    static const irk_float_format formats[] = {IRK_F32, IRK_F64, IRK_F16, IRK_BF16, IRK_F128};
    uint32_t count = generator->is_defined ? 2 : IRK_COUNT_OF(formats);
    return irk_float_type(generator->module, formats[irk_choose(generator->choices, count)]);
}

static irk_type pick_integer(irk_generator *generator) {
    static const uint32_t widths[] = {8, 16, 64, 2, 3, 7, 13, 31, 33, 63, 65, 127, 128};
    uint32_t count = IRK_COUNT_OF(widths) - (generator->is_defined ? 3 : 0);
    return irk_integer_type(generator->module, widths[irk_choose(generator->choices, count)], IRK_SIGNLESS);
}

void irk_generator_start(irk_generator *generator) {
    irk_module *module = generator->module;
    generator->checker.module = module;
    generator->builder.location = irk_unknown_location(module);
    generator->trips = 1;
    generator->release = generator->release ? generator->release : IRK_NEWEST_RELEASE;
    generator->palette[0] = irk_index_type(module);
    generator->palette[1] = irk_integer_type(module, 1, IRK_SIGNLESS);
    generator->palette[2] = irk_integer_type(module, 32, IRK_SIGNLESS);
    for (uint32_t i = 3; i < IRK_PALETTE_SIZE; i++) {
        generator->palette[i] = i < 6 ? pick_integer(generator) : pick_float(generator);
    }
}

void irk_generator_free(irk_generator *generator) {
    irk_vector_free(generator->module->context, &generator->scope);
    irk_vector_free(generator->module->context, &generator->callees);
    irk_op_checker_free(&generator->checker);
}

irk_status irk_read_generated(const irk_buffer *text, irk_module **module) {
    return text->failed ? IRK_NO_MEMORY
                        : irk_module_read(text->context, text->data, text->size, "generated", 0, module);
}

irk_op irk_emit(irk_generator *generator, const char *name, irk_op_parts parts) {
    generator->op_count++;
    generator->cost += generator->trips;
    return irk_build(&generator->builder, name, parts);
}

irk_value irk_emit_value(irk_generator *generator, const char *name, irk_op_parts parts) {
    return irk_op_result(irk_emit(generator, name, parts), 0);
}

irk_op irk_emit_into_scope(irk_generator *generator, const char *name, irk_op_parts parts) {
    irk_op op = irk_emit(generator, name, parts);
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        irk_scope_add(generator, irk_op_result(op, i));
    }
    return op;
}

irk_value irk_emit_binary(irk_generator *generator, const char *name, irk_value left, irk_value right) {
    return irk_emit_value(generator, name,
                          (irk_op_parts){IRK_OPERANDS(left, right), IRK_RESULTS(irk_value_type(left))});
}

static irk_value emit_constant(irk_generator *generator, irk_type type, irk_attribute value) {
    return irk_emit_value(generator, "arith.constant",
                          (irk_op_parts){IRK_RESULTS(type), IRK_ATTRIBUTES(IRK_NAMED("value", value))});
}

irk_value irk_emit_bits(irk_generator *generator, irk_type type, uint64_t bits) {
    return emit_constant(generator, type, irk_splat_constant(generator->module, type, bits));
}

irk_value irk_emit_index_below(irk_generator *generator, uint32_t count) {
    irk_type index = irk_index_type(generator->module);
    if (irk_one_in(generator->choices, 2)) {
        return irk_emit_bits(generator, index, irk_choose(generator->choices, count));
    }
    irk_value any = irk_pick_value(generator, index);
    return irk_emit_binary(generator, "arith.remui", any, irk_emit_bits(generator, index, count));
}

void irk_scope_add(irk_generator *generator, irk_value value) {
    if (value.index) {
        (void)irk_vector_push(generator->module->context, &generator->scope, value);
    }
}

void irk_scope_leave(irk_generator *generator, uint32_t size) {
    while (generator->scope.count > size) {
        irk_value value = irk_vector_pop(&generator->scope);
        if (!generator->rows && irk_op_is(irk_value_defining_op(value), "memref.alloc")) {
            irk_emit(generator, "memref.dealloc", (irk_op_parts){IRK_OPERANDS(value)});
        }
    }
}

bool irk_release_has(const irk_generator *generator, const char *name) {
    return generator->release == IRK_NEWEST_RELEASE ||
           irk_definition_find(generator->module->context, irk_string_of(name), generator->release);
}

static bool is_scalar(irk_module *module, irk_type type) {
    const irk_node *node = irk_type_node(module, type);
    uint32_t width = irk_type_width(module, type);
    if (node->kind == IRK_TYPE_INTEGER) {
        return node->numbers[1] == IRK_SIGNLESS && width && width <= 128;
    }
    return node->kind == IRK_TYPE_INDEX || (node->kind == IRK_TYPE_FLOAT && width % 16 == 0 && width != 80);
}

static bool is_plain(irk_module *module, irk_type type, irk_entry_kind kind) {
    const irk_node *node = irk_type_node(module, type);
    if (node->kind != kind) {
        return false;
    }
    bool has_plain_shape = node->number_count == 1 && !node->bytes.size && node->numbers[0] > 0 &&
                           node->numbers[0] <= MOST_LANES;
    return (!irk_node_is_shaped(node) || has_plain_shape) &&
           is_scalar(module, irk_type_element(module, type));
}

irk_type irk_pick_type(irk_generator *generator) {
    irk_module *module = generator->module;
    bool has_vectors = generator->dialects & IRK_USES_VECTOR;
    uint32_t visible = generator->scope.count - generator->scope_floor;
    if (visible && !irk_one_in(generator->choices, 4)) {
        uint32_t distance = irk_choose(generator->choices, IRK_MIN(visible, 8));
        irk_type type = irk_value_type(generator->scope.items[generator->scope.count - 1 - distance]);
        if (is_scalar(module, type) || is_plain(module, type, IRK_TYPE_VECTOR)) {
            return type;
        }
    }
    irk_type scalar = IRK_CHOOSE_FROM(generator->choices, generator->palette);
    if (has_vectors && irk_one_in(generator->choices, 6)) {
        int64_t lanes = 1 + irk_choose(generator->choices, 4);
        return irk_vector_type(module, &lanes, 1, scalar);
    }
    return scalar;
}

irk_value irk_pick_value(irk_generator *generator, irk_type type) {
    irk_nearby_values fitting = {0};
    irk_value unused = {0};
    for (uint32_t i = irk_first_nearby(generator); i < generator->scope.count; i++) {
        irk_value value = generator->scope.items[i];
        if (irk_type_equal(generator->module, irk_value_type(value), type)) {
            fitting.items[fitting.count++] = value;
            unused = irk_value_is_used(value) ? unused : value;
        }
    }
    uint32_t way = irk_choose(generator->choices, 8);
    if (way == 0 || !fitting.count) {
        irk_attribute constant = irk_random_constant(generator->module, generator->choices, type);
        if (constant.id) {
            return emit_constant(generator, type, constant);
        }
    }
    if (way > 3 && unused.index) {
        return unused;
    }
    return fitting.items[irk_choose(generator->choices, fitting.count)];
}

irk_value irk_pick_of_kind(irk_generator *generator, irk_entry_kind kind) {
    irk_nearby_values fitting = {0};
    for (uint32_t i = irk_first_nearby(generator); i < generator->scope.count; i++) {
        if (is_plain(generator->module, irk_value_type(generator->scope.items[i]), kind)) {
            fitting.items[fitting.count++] = generator->scope.items[i];
        }
    }
    return fitting.items[irk_choose(generator->choices, fitting.count)];
}

irk_carried_types irk_pick_types(irk_generator *generator) {
    irk_carried_types types = {.count = irk_choose(generator->choices, IRK_MOST_CARRIED)};
    for (uint32_t i = 0; i < types.count; i++) {
        types.items[i] = irk_pick_type(generator);
    }
    return types;
}

void irk_pick_values(irk_generator *generator, const irk_carried_types *types, irk_value *values) {
    for (uint32_t i = 0; i < types->count; i++) {
        values[i] = irk_pick_value(generator, types->items[i]);
    }
}

static void add_fixed_op(irk_generator *generator) {
    static const struct {
        uint32_t dialect;
        bool (*add)(irk_generator *generator);
    } rare[] = {
        {IRK_USES_VECTOR, irk_add_vector_op},  {IRK_USES_VECTOR, irk_add_vector_op},
        {IRK_USES_MEMREF, irk_add_memory_op},  {IRK_USES_MEMREF, irk_add_memory_op},
        {IRK_USES_SCF, irk_add_structured_op}, {IRK_USES_SCF, irk_add_structured_op},
        {IRK_USES_CF, irk_add_branches},       {IRK_USES_FUNC, irk_add_call},
    };
    uint32_t way = irk_choose(generator->choices, 3 * IRK_COUNT_OF(rare));
    bool is_added =
        way < IRK_COUNT_OF(rare) && (generator->dialects & rare[way].dialect) && rare[way].add(generator);
    if (!is_added && !irk_add_elementwise(generator)) {
        irk_type type = irk_pick_type(generator);
        irk_attribute constant = irk_random_constant(generator->module, generator->choices, type);
        irk_scope_add(generator, emit_constant(generator, type, constant));
    }
}

void irk_add_ops(irk_generator *generator, uint32_t count) {
    uint64_t goal = generator->op_count + count;
    for (uint32_t misses = 0; generator->op_count < goal && misses < MOST_MISSES &&
                              irk_module_status(generator->module) == IRK_OK;) {
        if (generator->rows) {
            misses += !irk_add_from_rows(generator);
        } else {
            add_fixed_op(generator);
        }
    }
}
