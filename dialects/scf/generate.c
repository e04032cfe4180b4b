/* What the generator cannot tell from the rows; see dialects/common/guide.h. */
#include "dialects/common/shape_guides.h"

static irk_type_list give_results(irk_sketch *sketch) {
    irk_type_list results = irk_draw_types(sketch, 0, 3);
    irk_give_types(sketch, "result:0", &results);
    return results;
}

static void give_index(irk_sketch *sketch, const char *group, int64_t number) {
    irk_give_constant(sketch, group,
                      irk_integer_attribute(sketch->module, irk_index_type(sketch->module), number));
}

/* Loops with constant bounds are those that most passes transform. */
static void give_range(irk_sketch *sketch) {
    static const char *const groups[] = {"lowerBound", "upperBound", "step"};
    for (uint32_t i = 0; i < IRK_COUNT_OF(groups); i++) {
        if (irk_draw_one_in(sketch, i == 1 ? 3 : 8)) {
            irk_give_indices(sketch, groups[i], 1);
        } else {
            give_index(sketch, groups[i],
                       i == 1 ? irk_draw_size(sketch, IRK_DRAW_STATIC)
                              : (i == 2) + irk_draw_below(sketch, 5) / 3);
        }
    }
}

static void draw_for(irk_sketch *sketch) {
    irk_type_list carried = give_results(sketch);
    irk_type_list arguments = irk_indices_and(sketch->module, 1, &carried);
    if (irk_draw_one_in(sketch, 5)) {
        arguments.items[0] = irk_given_type(sketch, "lowerBound");
    } else {
        give_range(sketch);
    }
    irk_give_types(sketch, "initArgs", &carried);
    irk_sketch_region(sketch, 0, &arguments, "scf.yield", &carried);
}

static void draw_if(irk_sketch *sketch) {
    irk_type_list results = give_results(sketch);
    irk_sketch_region(sketch, 0, NULL, "scf.yield", &results);
    if (results.count || irk_draw_one_in(sketch, 2)) {
        irk_sketch_region(sketch, 1, NULL, "scf.yield", &results);
    }
}

static void draw_execute_region(irk_sketch *sketch) {
    irk_type_list results = give_results(sketch);
    sketch->allows_blocks = true;
    irk_sketch_region(sketch, 0, NULL, "scf.yield", &results);
}

static void draw_index_switch(irk_sketch *sketch) {
    irk_type_list results = give_results(sketch);
    sketch->variadic_region_count = irk_draw_below(sketch, 3);
    irk_give_numbers(sketch, "cases", (const int64_t[]){2, 0}, sketch->variadic_region_count);
    for (uint32_t i = 0; i <= sketch->variadic_region_count; i++) {
        irk_sketch_region(sketch, i, NULL, "scf.yield", &results);
    }
}

static void draw_while(irk_sketch *sketch) {
    irk_type_list results = give_results(sketch);
    irk_type_list inits = irk_draw_one_in(sketch, 3) ? irk_draw_types(sketch, 0, 3) : results;
    irk_type_list passed = irk_indices_and(sketch->module, 1, &results);
    passed.items[0] = irk_integer_type(sketch->module, 1, IRK_SIGNLESS);
    irk_give_types(sketch, "inits", &inits);
    irk_sketch_region(sketch, 0, &inits, "scf.condition", &passed);
    irk_sketch_region(sketch, 1, &results, "scf.yield", &inits);
}

static void draw_reduce(irk_sketch *sketch) {
    const irk_type_list *types = sketch->user;
    irk_give_types(sketch, "operands", types);
    sketch->variadic_region_count = types->count;
    for (uint32_t i = 0; i < types->count; i++) {
        irk_type_list pair = {{types->items[i], types->items[i]}, 2};
        irk_type_list result = irk_one_type(types->items[i]);
        irk_sketch_enter(sketch, i, &pair);
        irk_sketch_compute(sketch);
        irk_sketch_leave(sketch, "scf.reduce.return", &result);
    }
}

static void draw_parallel(irk_sketch *sketch) {
    irk_type_list results = irk_draw_one_in(sketch, 2) ? give_results(sketch) : (irk_type_list){0};
    irk_type_list counters = irk_indices_and(sketch->module, 1 + irk_draw_below(sketch, 3), NULL);
    for (uint32_t i = 0; i < counters.count; i++) {
        give_range(sketch);
    }
    irk_give_types(sketch, "initVals", &results);
    irk_sketch_enter(sketch, 0, &counters);
    irk_sketch_fill(sketch);
    irk_sketch_add(sketch, "scf.reduce", draw_reduce, &results);
    irk_sketch_leave(sketch, NULL, NULL);
}

typedef struct {
    irk_block body;
    uint32_t first_output;
} shared_outputs;

static void draw_insertion(irk_sketch *sketch) {
    irk_value dest = *(const irk_value *)sketch->user;
    irk_outline whole = irk_outline_of(sketch->module, irk_value_type(dest));
    irk_drawn_slice slice = irk_give_slice(sketch, &whole);
    irk_give_outline(sketch, "source", &slice.part);
    irk_give_value(sketch, "dest", dest);
}

/* The region may hold nothing but insertions, so what they need moves out of it. */
static void draw_in_parallel(irk_sketch *sketch) {
    const shared_outputs *outputs = sketch->user;
    irk_block block = irk_sketch_enter(sketch, 0, NULL);
    for (uint32_t i = outputs->first_output; i < irk_block_argument_count(outputs->body); i++) {
        irk_value dest = irk_block_argument(outputs->body, i);
        irk_sketch_add(sketch, "tensor.parallel_insert_slice", draw_insertion, &dest);
    }
    irk_sketch_leave(sketch, NULL, NULL);
    irk_op op = irk_sketch_create(sketch);
    for (irk_op inner = op.index ? irk_block_first_op(block) : op; inner.index;) {
        irk_op next = irk_op_next(inner);
        if (irk_op_result_count(inner)) {
            irk_op_move(inner, irk_before(op), NULL);
        }
        inner = next;
    }
}

static void draw_forall(irk_sketch *sketch) {
    uint32_t rank = 1 + irk_draw_below(sketch, 2);
    int64_t lower[2];
    int64_t upper[2];
    int64_t steps[2];
    for (uint32_t i = 0; i < rank; i++) {
        lower[i] = irk_draw_one_in(sketch, 4) ? irk_draw_size(sketch, 0) : 0;
        upper[i] = irk_draw_size(sketch, 0);
        steps[i] = irk_draw_one_in(sketch, 3) ? irk_draw_size(sketch, IRK_DRAW_FILLED) : 1;
    }
    irk_give_mixed(sketch, "staticLowerBound", "dynamicLowerBound", lower, rank);
    irk_give_mixed(sketch, "staticUpperBound", "dynamicUpperBound", upper, rank);
    irk_give_mixed(sketch, "staticStep", "dynamicStep", steps, rank);
    irk_type_list outputs = {0};
    for (uint32_t left = irk_draw_below(sketch, 3); left; left--) {
        irk_outline output = irk_draw_outline(sketch, IRK_TYPE_TENSOR, 1, 4, 0);
        irk_type_list_add(&outputs, irk_outline_type(sketch->module, &output));
    }
    irk_give_types(sketch, "outputs", &outputs);
    irk_give_types(sketch, "results", &outputs);
    irk_type_list arguments = irk_indices_and(sketch->module, rank, &outputs);
    shared_outputs shared = {irk_sketch_enter(sketch, 0, &arguments), rank};
    irk_sketch_fill(sketch);
    irk_sketch_add(sketch, "scf.forall.in_parallel", draw_in_parallel, &shared);
    irk_sketch_leave(sketch, NULL, NULL);
}

static const irk_guide guides[] = {
    {"execute_region", .draw = draw_execute_region},
    {"for", .draw = draw_for},
    {"forall", .draw = draw_forall},
    {"if", .draw = draw_if},
    {"index_switch", .draw = draw_index_switch},
    {"parallel", .draw = draw_parallel},
    {"while", .draw = draw_while},
};

const irk_guidebook irk_scf_guidebook = {IRK_GUIDES(guides), .is_common = true};
