/* Regions, branches and calls. Every loop counts up to a small bound, and no call is recursive. */
#include "fuzz/generate/generator.h"

enum {
    MOST_DEPTH = 3, /* It also bounds the recursion through irk_add_ops. */
    MOST_TRIPS = 4,
    MOST_BLOCK_OPS = 8,
    MOST_CALL_COST = 5000,
    PREDICATE_LESS = 2,
};

/* What is put back when a nested block ends. */
typedef struct {
    irk_position position;
    uint32_t scope_size;
    uint64_t trips;
    bool allows_blocks;
} frame;

static irk_block add_block(irk_region region, const irk_carried_types *types) {
    irk_block block = irk_block_create(region, (irk_block){0});
    for (uint32_t i = 0; i < types->count; i++) {
        irk_block_add_argument(block, types->items[i], (irk_attribute){0});
    }
    return block;
}

static void continue_in(irk_generator *generator, irk_block block) {
    generator->builder.position = irk_at_end(block);
    for (uint32_t i = 0; i < irk_block_argument_count(block); i++) {
        irk_scope_add(generator, irk_block_argument(block, i));
    }
}

/* Goes into the block and fills it, all but its terminator. */
static frame enter(irk_generator *generator, irk_block block, uint32_t trips, bool allows_blocks) {
    frame outer = {generator->builder.position, generator->scope.count, generator->trips,
                   generator->allows_blocks};
    generator->trips *= trips;
    generator->allows_blocks = allows_blocks;
    generator->depth++;
    continue_in(generator, block);
    irk_add_ops(generator, irk_choose(generator->choices, MOST_BLOCK_OPS));
    return outer;
}

static void leave(irk_generator *generator, frame outer, const char *terminator, irk_op_parts parts) {
    irk_scope_leave(generator, outer.scope_size);
    irk_emit(generator, terminator, parts);
    generator->builder.position = outer.position;
    generator->trips = outer.trips;
    generator->allows_blocks = outer.allows_blocks;
    generator->depth--;
}

static void yield(irk_generator *generator, frame outer, const irk_carried_types *types) {
    irk_value values[IRK_MOST_CARRIED];
    irk_pick_values(generator, types, values);
    leave(generator, outer, "scf.yield", (irk_op_parts){.operands = values, .operand_count = types->count});
}

static void publish_results(irk_generator *generator, irk_op op) {
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        irk_scope_add(generator, irk_op_result(op, i));
    }
}

/* Adds an op whose regions take nothing and yield its results. */
static void add_choice(irk_generator *generator, const char *name, irk_op_parts parts, bool allows_blocks) {
    irk_carried_types types = irk_pick_types(generator);
    parts.result_types = types.items;
    parts.result_count = types.count;
    irk_op op = irk_emit(generator, name, parts);
    IRK_FOR_EACH_REGION(region, op) {
        yield(generator, enter(generator, irk_block_create(region, (irk_block){0}), 1, allows_blocks),
              &types);
    }
    publish_results(generator, op);
}

static irk_value pick_condition(irk_generator *generator) {
    return irk_pick_value(generator, irk_integer_type(generator->module, 1, IRK_SIGNLESS));
}

static void add_if(irk_generator *generator) {
    irk_value condition = pick_condition(generator);
    add_choice(generator, "scf.if", (irk_op_parts){IRK_OPERANDS(condition), .region_count = 2}, false);
}

static void add_execute_region(irk_generator *generator) {
    add_choice(generator, "scf.execute_region", (irk_op_parts){.region_count = 1}, true);
}

static void add_index_switch(irk_generator *generator) {
    irk_value index = irk_emit_index_below(generator, 3);
    uint32_t count = 1 + irk_choose(generator->choices, 2);
    irk_attribute cases = irk_dense_array_attribute(generator->module, 64, (const int64_t[]){2, 0}, count);
    add_choice(generator, "scf.index_switch",
               (irk_op_parts){IRK_OPERANDS(index), IRK_ATTRIBUTES(IRK_NAMED("cases", cases)),
                              .region_count = count + 1},
               false);
}

static irk_value emit_index(irk_generator *generator, uint32_t value) {
    return irk_emit_bits(generator, irk_index_type(generator->module), value);
}

static irk_carried_types with_counter(irk_generator *generator, const irk_carried_types *types) {
    irk_carried_types all = {.items = {irk_index_type(generator->module)}, .count = types->count + 1};
    memcpy(all.items + 1, types->items, types->count * sizeof *types->items);
    return all;
}

static void add_for(irk_generator *generator) {
    irk_carried_types types = irk_pick_types(generator);
    irk_value operands[3 + IRK_MOST_CARRIED];
    operands[0] = emit_index(generator, irk_choose(generator->choices, 4) / 3);
    operands[1] = irk_emit_index_below(generator, MOST_TRIPS + 1);
    operands[2] = emit_index(generator, 1 + irk_choose(generator->choices, 4) / 2);
    irk_pick_values(generator, &types, operands + 3);
    irk_op op = irk_emit(generator, "scf.for",
                         (irk_op_parts){.operands = operands,
                                        .operand_count = 3 + types.count,
                                        .result_types = types.items,
                                        .result_count = types.count,
                                        .region_count = 1});
    irk_carried_types arguments = with_counter(generator, &types);
    yield(generator, enter(generator, add_block(irk_op_region(op, 0), &arguments), MOST_TRIPS, false),
          &types);
    publish_results(generator, op);
}

/* Sets `values` to a counter followed by values of `types`. */
static void pick_counted(irk_generator *generator, irk_value counter, const irk_carried_types *types,
                         irk_value *values) {
    values[0] = counter;
    irk_pick_values(generator, types, values + 1);
}

static irk_value emit_next(irk_generator *generator, irk_block block) {
    return irk_emit_binary(generator, "arith.addi", irk_block_argument(block, 0), emit_index(generator, 1));
}

static irk_value emit_goes_on(irk_generator *generator, irk_value counter) {
    irk_module *module = generator->module;
    irk_value bound = irk_emit_index_below(generator, MOST_TRIPS);
    irk_attribute less =
        irk_integer_attribute(module, irk_integer_type(module, 64, IRK_SIGNLESS), PREDICATE_LESS);
    return irk_emit_value(generator, "arith.cmpi",
                          (irk_op_parts){IRK_OPERANDS(counter, bound),
                                         IRK_RESULTS(irk_integer_type(module, 1, IRK_SIGNLESS)),
                                         IRK_ATTRIBUTES(IRK_NAMED("predicate", less))});
}

static void add_while(irk_generator *generator) {
    irk_carried_types types = irk_pick_types(generator);
    irk_carried_types all = with_counter(generator, &types);
    irk_value values[1 + IRK_MOST_CARRIED];
    pick_counted(generator, emit_index(generator, 0), &types, values);
    irk_op op = irk_emit(generator, "scf.while",
                         (irk_op_parts){.operands = values,
                                        .operand_count = all.count,
                                        .result_types = all.items,
                                        .result_count = all.count,
                                        .region_count = 2});
    irk_block test = add_block(irk_op_region(op, 0), &all);
    frame outer = enter(generator, test, MOST_TRIPS, false);
    values[0] = emit_goes_on(generator, irk_block_argument(test, 0));
    pick_counted(generator, irk_block_argument(test, 0), &types, values + 1);
    leave(generator, outer, "scf.condition",
          (irk_op_parts){.operands = values, .operand_count = all.count + 1});

    irk_block body = add_block(irk_op_region(op, 1), &all);
    outer = enter(generator, body, MOST_TRIPS, false);
    pick_counted(generator, emit_next(generator, body), &types, values);
    leave(generator, outer, "scf.yield", (irk_op_parts){.operands = values, .operand_count = all.count});
    publish_results(generator, op);
}

bool irk_add_structured_op(irk_generator *generator) {
    static void (*const kinds[])(irk_generator *) = {add_if,    add_if,           add_for,           add_for,
                                                     add_while, add_index_switch, add_execute_region};
    if (generator->depth >= MOST_DEPTH) {
        return false;
    }
    IRK_CHOOSE_FROM(generator->choices, kinds)(generator);
    return true;
}

static irk_named_attribute segments(irk_generator *generator, int64_t second, int64_t third) {
    return IRK_NAMED(
        "operandSegmentSizes",
        irk_dense_array_attribute(generator->module, 32, (const int64_t[]){1, second, third}, 3));
}

static void emit_switch(irk_generator *generator, const irk_block *arms) {
    irk_module *module = generator->module;
    irk_type flag_type = irk_integer_type(module, 32, IRK_SIGNLESS);
    irk_value flag = irk_pick_value(generator, flag_type);
    irk_attribute values = irk_dense_elements_attribute(
        module, irk_vector_type(module, &(int64_t){2}, 1, flag_type), IRK_LITERAL("\0\0\0\0\1\0\0\0"));
    irk_attribute sizes = irk_dense_array_attribute(module, 32, (const int64_t[]){0, 0}, 2);
    irk_emit(generator, "cf.switch",
             (irk_op_parts){IRK_OPERANDS(flag), IRK_SUCCESSORS(arms[0], arms[1], arms[2]),
                            IRK_ATTRIBUTES(segments(generator, 0, 0), IRK_NAMED("case_values", values),
                                           IRK_NAMED("case_operand_segments", sizes))});
}

/* Adds two or three blocks that join again. */
static void add_fork(irk_generator *generator, irk_region region) {
    irk_carried_types types = irk_pick_types(generator);
    uint32_t count = irk_one_in(generator->choices, 3) ? 3 : 2;
    irk_block arms[3] = {0};
    for (uint32_t i = 0; i < count; i++) {
        arms[i] = irk_block_create(region, (irk_block){0});
    }
    if (count == 3) {
        emit_switch(generator, arms);
    } else {
        irk_value condition = pick_condition(generator);
        irk_emit(generator, "cf.cond_br",
                 (irk_op_parts){IRK_OPERANDS(condition), IRK_SUCCESSORS(arms[0], arms[1]),
                                IRK_ATTRIBUTES(segments(generator, 0, 0))});
    }
    irk_block join = add_block(region, &types);
    for (uint32_t i = 0; i < count; i++) {
        frame outer = enter(generator, arms[i], 1, true);
        irk_value values[IRK_MOST_CARRIED];
        irk_pick_values(generator, &types, values);
        leave(generator, outer, "cf.br",
              (irk_op_parts){.operands = values, .operand_count = types.count, IRK_SUCCESSORS(join)});
    }
    continue_in(generator, join);
}

static void add_cycle(irk_generator *generator, irk_region region) {
    irk_carried_types types = irk_pick_types(generator);
    irk_carried_types all = with_counter(generator, &types);
    irk_block body = add_block(region, &all);
    irk_block done = add_block(region, &types);
    irk_value values[1 + 2 * IRK_MOST_CARRIED];
    pick_counted(generator, emit_index(generator, 0), &types, values);
    irk_emit(generator, "cf.br",
             (irk_op_parts){.operands = values, .operand_count = all.count, IRK_SUCCESSORS(body)});
    frame outer = enter(generator, body, MOST_TRIPS, true);
    pick_counted(generator, emit_next(generator, body), &types, values + 1);
    irk_pick_values(generator, &types, values + 1 + all.count);
    values[0] = emit_goes_on(generator, values[1]);
    leave(generator, outer, "cf.cond_br",
          (irk_op_parts){.operands = values,
                         .operand_count = 1 + all.count + types.count,
                         IRK_SUCCESSORS(body, done),
                         IRK_ATTRIBUTES(segments(generator, all.count, types.count))});
    continue_in(generator, done);
}

bool irk_add_branches(irk_generator *generator) {
    if (!generator->allows_blocks || generator->depth >= MOST_DEPTH) {
        return false;
    }
    irk_region region = irk_block_region(generator->builder.position.block);
    if (irk_one_in(generator->choices, 3)) {
        add_cycle(generator, region);
    } else {
        add_fork(generator, region);
    }
    return true;
}

irk_op irk_emit_call(irk_generator *generator, irk_callee callee) {
    irk_module *module = generator->module;
    irk_type type = irk_attribute_type(module, irk_op_attribute(callee.op, "function_type"));
    irk_value arguments[IRK_MOST_CARRIED];
    irk_type results[IRK_MOST_CARRIED];
    irk_op_parts parts = {.operands = arguments,
                          .operand_count = irk_type_input_count(module, type),
                          .result_types = results,
                          .result_count = irk_type_result_count(module, type)};
    for (uint32_t i = 0; i < parts.operand_count; i++) {
        arguments[i] = irk_pick_value(generator, irk_type_input(module, type, i));
    }
    for (uint32_t i = 0; i < parts.result_count; i++) {
        results[i] = irk_type_result(module, type, i);
    }
    irk_string name = irk_attribute_string(module, irk_op_attribute(callee.op, "sym_name"));
    parts.attributes = &(irk_named_attribute){IRK_LITERAL("callee"), irk_symbol_ref_attribute(module, name)};
    parts.attribute_count = 1;
    generator->cost += generator->trips * callee.cost;
    return irk_emit_into_scope(generator, "func.call", parts);
}

bool irk_add_call(irk_generator *generator) {
    if (!generator->callees.count) {
        return false;
    }
    irk_callee callee = generator->callees.items[irk_choose(generator->choices, generator->callees.count)];
    return generator->cost + generator->trips * callee.cost <= MOST_CALL_COST &&
           irk_emit_call(generator, callee).index;
}
