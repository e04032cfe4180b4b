#include "test/support/evaluate.h"

#include "ir/entries/attribute.h"
#include "ir/ops/groups.h"
#include "test/support/evaluate_arith.h"
#include "test/support/fixture.h"

#include <inttypes.h>
#include <math.h>

enum {
    MOST_VALUES = 64, /* In one list of operands or results. */
    MOST_RANK = 8,
    MOST_ELEMENTS = 1 << 20,
    MOST_STEPS = 1000000,
    MOST_CALL_DEPTH = 50,
};

typedef struct {
    test_value items[MOST_VALUES];
    uint32_t count;
} value_list;

typedef struct {
    int64_t shape[MOST_RANK];
    uint32_t rank;
    test_value *elements;
    uint32_t argument; /* Counted from 1; 0 if the program allocated it, which passes may renumber. */
} memref;

typedef struct {
    irk_module *module;
    test_value *frame; /* By the index of the value. */
    IRK_VECTOR(memref) memrefs;
    irk_buffer trace;
    uint32_t steps;
    uint32_t call_depth;
    bool is_undefined;
} machine;

static void require(machine *state, bool condition) {
    state->is_undefined |= !condition;
}

/* A value on which control, or an address, depends. */
static int64_t decide(machine *state, irk_value value) {
    require(state, !state->frame[value.index].is_poison);
    return test_signed(value, state->frame[value.index]);
}

static value_list operands_of(const machine *state, irk_op op, uint32_t first, uint32_t count) {
    cr_assert(count <= MOST_VALUES && irk_op_result_count(op) <= MOST_VALUES);
    value_list list = {.count = count};
    for (uint32_t i = 0; i < count; i++) {
        list.items[i] = state->frame[irk_op_operand(op, first + i).index];
    }
    return list;
}

static value_list operands_from(const machine *state, irk_op op, uint32_t first) {
    return operands_of(state, op, first, irk_op_operand_count(op) - first);
}

static void show(machine *state, irk_value value, test_value content) {
    require(state, !content.is_poison);
    irk_entry_kind kind = irk_type_kind(state->module, irk_value_type(value));
    if (kind == IRK_TYPE_FLOAT) {
        irk_buffer_format(&state->trace, " %.17g", isnan(content.real) ? NAN : content.real);
    } else if (kind == IRK_TYPE_MEMREF) {
        irk_buffer_format(&state->trace, " memref%u", state->memrefs.items[content.bits].argument);
    } else {
        irk_buffer_format(&state->trace, " %" PRId64, test_signed(value, content));
    }
}

static void show_operands(machine *state, irk_string label, irk_op op) {
    irk_buffer_append_string(&state->trace, label);
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        show(state, irk_op_operand(op, i), state->frame[irk_op_operand(op, i).index]);
    }
    irk_buffer_append_byte(&state->trace, '\n');
}

/* Dynamic sizes come from `sizes`, one after the other if `stride` is 1. */
static test_value allocate(machine *state, irk_value value, const test_value *sizes, size_t stride,
                           uint32_t argument) {
    irk_type type = irk_value_type(value);
    memref buffer = {.rank = irk_type_rank(state->module, type), .argument = argument};
    cr_assert(buffer.rank <= MOST_RANK);
    int64_t count = 1;
    for (uint32_t i = 0; i < buffer.rank; i++) {
        buffer.shape[i] = irk_type_dimension(state->module, type, i);
        if (buffer.shape[i] == IRK_DYNAMIC) {
            buffer.shape[i] = (int64_t)sizes->bits;
            sizes += stride;
        }
        require(state, buffer.shape[i] >= 0 && buffer.shape[i] <= MOST_ELEMENTS &&
                           count * buffer.shape[i] <= MOST_ELEMENTS);
        count = state->is_undefined ? 0 : count * buffer.shape[i];
    }
    buffer.elements = irk_allocate(state->module->context, (size_t)count + 1, sizeof *buffer.elements);
    cr_assert(buffer.elements && irk_vector_push(state->module->context, &state->memrefs, buffer));
    uint32_t width = irk_type_width(state->module, irk_type_element(state->module, type));
    for (int64_t i = 0; i < count; i++) {
        uint64_t number = (uint64_t)i + 1;
        buffer.elements[i] =
            (test_value){width < 64 ? number % (1ULL << width) : number, (double)number, !argument};
    }
    return (test_value){.bits = state->memrefs.count - 1};
}

static test_value *locate(machine *state, irk_op op, uint32_t position) {
    const memref *buffer = &state->memrefs.items[state->frame[irk_op_operand(op, position).index].bits];
    int64_t offset = 0;
    for (uint32_t i = 0; i < buffer->rank; i++) {
        int64_t index = decide(state, irk_op_operand(op, position + 1 + i));
        require(state, index >= 0 && index < buffer->shape[i]);
        offset = state->is_undefined ? 0 : offset * buffer->shape[i] + index;
    }
    return &buffer->elements[offset];
}

static void run_memref(machine *state, irk_op op, value_list *values) {
    if (irk_op_is(op, "memref.load")) {
        values->items[0] = *locate(state, op, 0);
    } else if (irk_op_is(op, "memref.store")) {
        *locate(state, op, 1) = values->items[0];
        show_operands(state, IRK_LITERAL("store"), op);
    } else if (irk_op_is(op, "memref.dim")) {
        const memref *buffer = &state->memrefs.items[values->items[0].bits];
        require(state, values->items[1].bits < buffer->rank);
        values->items[0].bits = (uint64_t)buffer->shape[values->items[1].bits % MOST_RANK];
    } else if (irk_op_is(op, "memref.alloc") || irk_op_is(op, "memref.alloca")) {
        values->items[0] = allocate(state, irk_op_result(op, 0), values->items, 1, 0);
    } else {
        cr_assert(irk_op_is(op, "memref.dealloc") || irk_op_is(op, "memref.cast"),
                  "the evaluator does not know %s", irk_op_name(op).data);
    }
}

static irk_op run_region(machine *state, irk_region region, value_list *values);

static void run_for(machine *state, irk_op op, value_list *values) {
    irk_value variable = irk_block_argument(irk_op_entry_block(op, 0), 0);
    uint64_t bias = irk_op_attribute(op, "unsignedCmp").id ? 0 : 1ULL << 63U;
    uint64_t bounds[3];
    for (uint32_t i = 0; i < 3; i++) {
        int64_t number = decide(state, irk_op_operand(op, i));
        bounds[i] = bias ? (uint64_t)number ^ bias : values->items[i].bits;
    }
    require(state, bounds[2] > bias);
    uint64_t step = bounds[2] - bias;
    *values = operands_from(state, op, 3);
    for (uint64_t at = bounds[0]; at < bounds[1] && !state->is_undefined;
         at += IRK_MIN(step, bounds[1] - at)) {
        memmove(values->items + 1, values->items, irk_op_result_count(op) * sizeof *values->items);
        values->items[0] = test_value_of(variable, (int64_t)(at ^ bias));
        run_region(state, irk_op_region(op, 0), values);
    }
}

static void run_while(machine *state, irk_op op, value_list *values) {
    for (bool goes_on = true; goes_on && !state->is_undefined;) {
        irk_op condition = run_region(state, irk_op_region(op, 0), values);
        goes_on = condition.index && decide(state, irk_op_operand(condition, 0));
        memmove(values->items, values->items + 1, irk_op_result_count(op) * sizeof *values->items);
        if (goes_on) {
            run_region(state, irk_op_region(op, 1), values);
        }
    }
}

static int64_t bound_of(machine *state, irk_op op, uint32_t kind, uint32_t dimension) {
    static const char *const names[][3] = {{"lowerBound", "dynamicLowerBound", "staticLowerBound"},
                                           {"upperBound", "dynamicUpperBound", "staticUpperBound"},
                                           {"step", "dynamicStep", "staticStep"}};
    if (irk_op_is(op, "scf.parallel")) {
        return decide(state, irk_op_named_value(op, names[kind][0], dimension));
    }
    irk_attribute numbers = irk_op_attribute(op, names[kind][2]);
    uint32_t position = 0;
    for (uint32_t i = 0; i < dimension; i++) {
        position += irk_array_integer(state->module, numbers, i) == IRK_DYNAMIC;
    }
    int64_t number = irk_array_integer(state->module, numbers, dimension);
    return number == IRK_DYNAMIC ? decide(state, irk_op_named_value(op, names[kind][1], position)) : number;
}

/* Runs the iterations of `parallel` or `forall` in order, with the dimensions before `point->count` fixed. */
static void run_grid(machine *state, irk_op op, value_list *point, value_list *results) {
    uint32_t dimension = point->count;
    if (dimension == irk_block_argument_count(irk_op_entry_block(op, 0))) {
        value_list values = *point;
        irk_op reduce = run_region(state, irk_op_region(op, 0), &values);
        for (uint32_t i = 0; i < irk_op_result_count(op) && !state->is_undefined; i++) {
            value_list pair = {{results->items[i], values.items[i]}, 2};
            run_region(state, irk_op_region(reduce, i), &pair);
            results->items[i] = pair.items[0];
        }
        return;
    }
    int64_t end = bound_of(state, op, 1, dimension);
    int64_t step = bound_of(state, op, 2, dimension);
    require(state, step > 0);
    for (int64_t at = bound_of(state, op, 0, dimension); at < end && !state->is_undefined; at += step) {
        point->items[dimension] = (test_value){.bits = (uint64_t)at};
        point->count = dimension + 1;
        run_grid(state, op, point, results);
    }
}

static void run_scf(machine *state, irk_op op, value_list *values) {
    uint32_t region = 0;
    if (irk_op_is(op, "scf.for") || irk_op_is(op, "scf.while")) {
        (irk_op_is(op, "scf.for") ? run_for : run_while)(state, op, values);
        return;
    }
    if (irk_op_is(op, "scf.parallel") || irk_op_is(op, "scf.forall")) {
        *values = operands_from(state, op, irk_op_operand_count(op) - irk_op_result_count(op));
        run_grid(state, op, &(value_list){0}, values);
        return;
    }
    if (irk_op_is(op, "scf.if")) {
        region = decide(state, irk_op_operand(op, 0)) ? 0 : 1;
    }
    for (uint32_t i = irk_op_region_count(op) - 1; i > 0 && irk_op_is(op, "scf.index_switch"); i--) {
        region = irk_array_integer(state->module, irk_op_attribute(op, "cases"), i - 1) ==
                         decide(state, irk_op_operand(op, 0))
                     ? i
                     : region;
    }
    run_region(state, irk_op_region(op, region), values);
}

static irk_op find_function(irk_module *module, irk_string name) {
    irk_op root = irk_module_root(module);
    IRK_WALK_PRE_ORDER(op, root) {
        if (irk_op_is(op, "func.func") &&
            irk_string_equal(irk_attribute_string(module, irk_op_attribute(op, "sym_name")), name)) {
            return op;
        }
    }
    cr_assert_fail("there is no function @%.*s", IRK_SPELL(name));
    return root;
}

/* Shows the results if it is the outermost call. */
static void run_function(machine *state, irk_region body, value_list *values) {
    test_value *caller = state->frame;
    state->frame = irk_allocate(state->module->context, body.body->rows.values.count, sizeof *state->frame);
    cr_assert_not_null(state->frame);
    require(state, ++state->call_depth < MOST_CALL_DEPTH);
    irk_op last = run_region(state, body, values);
    if (--state->call_depth == 0) {
        show_operands(state, IRK_LITERAL("return"), last);
    }
    irk_free(state->module->context, state->frame);
    state->frame = caller;
}

static void run_call(machine *state, irk_op op, value_list *values) {
    irk_string name = irk_attribute_string(state->module, irk_op_attribute(op, "callee"));
    irk_op callee = find_function(state->module, name);
    if (irk_op_entry_block(callee, 0).index) {
        run_function(state, irk_op_region(callee, 0), values);
        return;
    }
    show_operands(state, name, op);
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        values->items[i] = test_value_of(irk_op_result(op, i), (int64_t)(state->trace.size + i) % 11);
    }
}

static void run_op(machine *state, irk_op op) {
    value_list values = operands_from(state, op, 0);
    irk_string dialect = irk_op_kind_of(op)->dialect;
    if (irk_string_is(dialect, "scf")) {
        run_scf(state, op, &values);
    } else if (irk_string_is(dialect, "memref")) {
        run_memref(state, op, &values);
    } else if (irk_op_is(op, "func.call")) {
        run_call(state, op, &values);
    } else if (irk_op_is(op, "cf.assert")) {
        require(state, decide(state, irk_op_operand(op, 0)));
    } else {
        cr_assert(irk_name_list_has("arith,ub,affine", dialect), "the evaluator does not know %s",
                  irk_op_name(op).data);
        value_list operands = values;
        require(state, test_compute(op, operands.items, values.items));
    }
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        state->frame[irk_op_result(op, i).index] = values.items[i];
    }
}

static uint32_t choose_successor(machine *state, irk_op op) {
    if (!irk_op_is(op, "cf.switch")) {
        return irk_op_is(op, "cf.cond_br") && !decide(state, irk_op_operand(op, 0));
    }
    for (uint32_t i = 1; i < irk_op_successor_count(op); i++) {
        test_value label = {0};
        irk_dense_element(state->module,
                          irk_attribute_node(state->module, irk_op_attribute(op, "case_values")), i - 1,
                          &label.bits);
        if (test_signed(irk_op_operand(op, 0), label) == decide(state, irk_op_operand(op, 0))) {
            return i;
        }
    }
    return 0;
}

static irk_block take_branch(machine *state, irk_op op, value_list *values) {
    uint32_t taken = choose_successor(state, op);
    uint32_t first = irk_op_is(op, "cf.br") ? 0 : 1;
    for (uint32_t i = 0; i < taken; i++) {
        first += irk_block_argument_count(irk_op_successor(op, i));
    }
    *values = operands_of(state, op, first, irk_block_argument_count(irk_op_successor(op, taken)));
    return irk_op_successor(op, taken);
}

/* Takes the arguments from `values` and leaves there the operands of the last op, which it returns. */
static irk_op run_region(machine *state, irk_region region, value_list *values) {
    for (irk_block block = irk_region_first_block(region); block.index && !state->is_undefined;) {
        for (uint32_t i = 0; i < irk_block_argument_count(block); i++) {
            state->frame[irk_block_argument(block, i).index] = values->items[i];
        }
        irk_op last = irk_block_last_op(block);
        for (irk_op op = irk_block_first_op(block); op.index != last.index && !state->is_undefined;
             op = irk_op_next(op)) {
            run_op(state, op);
            state->steps++;
        }
        require(state, ++state->steps < MOST_STEPS && !irk_op_is(last, "ub.unreachable"));
        if (!irk_op_successor_count(last) && !state->is_undefined) {
            *values = operands_from(state, last, 0);
            return last;
        }
        block = state->is_undefined ? block : take_branch(state, last, values);
    }
    return (irk_op){region.body, 0};
}

const char *test_evaluate(irk_module *module, const char *function, const int64_t *arguments,
                          uint32_t count) {
    machine state = {.module = module, .trace.context = module->context};
    irk_region body = irk_op_region(find_function(module, irk_string_of(function)), 0);
    cr_assert(count == irk_block_argument_count(irk_region_first_block(body)) && count <= MOST_VALUES);
    value_list values = {.count = count};
    for (uint32_t i = 0; i < count; i++) {
        irk_value argument = irk_block_argument(irk_region_first_block(body), i);
        bool is_memref = irk_type_kind(module, irk_value_type(argument)) == IRK_TYPE_MEMREF;
        values.items[i] =
            is_memref ? allocate(&state, argument, &(test_value){.bits = (uint64_t)arguments[i]}, 0, i + 1)
                      : test_value_of(argument, arguments[i]);
    }
    run_function(&state, body, &values);
    const char *trace = state.is_undefined ? NULL : test_keep(irk_buffer_string(&state.trace)).data;
    for (uint32_t i = 0; i < state.memrefs.count; i++) {
        irk_free(module->context, state.memrefs.items[i].elements);
    }
    irk_vector_free(module->context, &state.memrefs);
    irk_buffer_free(&state.trace);
    return trace;
}
