/* Three ways to change a program: build an op by the names of its parts, run a pattern as a pass, and
 * schedule a loop. It checks the result of each. */
#include <irkit/accessor.h>
#include <irkit/amdgpu.h>
#include <irkit/export.h>
#include <irkit/pass.h>

static const char program[] =
    "func.func @f(%a: i32, %b: i32, %x: vector<4xf16>, %zero: vector<4xf32>, %lds: memref<?xf16, 3>, %n: "
    "index)\n"
    "    -> (i32, vector<4xf32>) {\n"
    "  %marked = \"my.marker\"(%a) : (i32) -> i32\n"
    "  %last = scf.for %i = %n to %n step %n iter_args(%sum = %zero) -> vector<4xf32> {\n"
    "    %y = vector.load %lds[%i] : memref<?xf16, 3>, vector<4xf16>\n"
    "    %next = amdgpu.mfma 16x16x16 %x * %y + %sum blgp = none : vector<4xf16>, vector<4xf16>, "
    "vector<4xf32>\n"
    "    scf.yield %next : vector<4xf32>\n"
    "  }\n"
    "  return %marked, %last : i32, vector<4xf32>\n"
    "}\n";

static irk_op find(irk_module *module, const char *name) {
    IRK_WALK_PRE_ORDER(op, irk_module_root(module)) {
        if (irk_op_is(op, name)) {
            return op;
        }
    }
    return (irk_op){0};
}

static bool build_comparison(irk_module *module) {
    irk_op next = find(module, "my.marker");
    irk_attribute location = irk_op_location(next);
    irk_value left = irk_block_argument(irk_op_block(next), 0);
    irk_value right = irk_block_argument(irk_op_block(next), 1);

    const irk_op_kind *compare = irk_module_op_kind(module, irk_string_of("arith.cmpi"));
    irk_accessor predicate = irk_accessor_find(module, compare, "predicate");
    irk_op_argument arguments[] = {
        {predicate, .attribute = irk_accessor_text(predicate, irk_string_of("slt"))},
        {irk_accessor_find(module, compare, "lhs"), 1, .values = &left},
        {irk_accessor_find(module, compare, "rhs"), 1, .values = &right},
    };
    irk_op op = irk_op_build(irk_before(next), compare, location, arguments, 3); /* Infers the i1 result. */
    int64_t number = irk_get_integer(op, predicate);                             /* 2 */
    return number == 2 && irk_type_width(module, irk_value_type(irk_op_result(op, 0))) == 1;
}

static bool schedule(irk_op loop) {
    const irk_schedule_group groups[] = {
        {IRK_CLASS_DS_READ, 1, 0, "EnablesInitialMFMA"},
        {IRK_CLASS_MFMA, 1, 0, NULL},
    };
    irk_schedule_options options = {.groups = groups, .group_count = 2}; /* Or .strategy = "single-wave". */
    irk_schedule_result result;
    irk_status status = irk_schedule_loop(loop, &options, &result);
    return status == IRK_OK && result.cycles_after >= result.mfma_bound && result.mfma_bound > 0;
}

static bool drop_marker(void *user, irk_op op) {
    (void)user;
    irk_value operand = irk_op_operand(op, 0);
    return irk_op_replace(op, &operand, 1);
}

static irk_status run(void *set, irk_op op, const irk_pass_arguments *arguments) {
    (void)arguments;
    return irk_apply_patterns(op, set, NULL);
}

static bool drop_markers(irk_context *context, irk_module *module, irk_pattern_set *set) {
    static irk_pass pass = {.name = "drop-markers", .run = run};
    pass.user = set;
    irk_pattern_set_add(set, "my.marker", 1, drop_marker, NULL);
    irk_pattern_set_add_canonicalizations(set);
    irk_context_add_pass(context, &pass);
    irk_status status = irk_module_run_pipeline(module, "func.func(drop-markers,cse)", 0);
    return status == IRK_OK && !find(module, "my.marker").index;
}

int main(void) {
    irk_context *context = irk_context_create(NULL, NULL);
    irk_pattern_set *set = context ? irk_pattern_set_create(context) : NULL;
    irk_module *module = NULL;
    bool is_done = set &&
                   irk_module_read(context, program, sizeof program - 1, "program", 0, &module) == IRK_OK &&
                   irk_module_prepare(module) == IRK_OK && build_comparison(module) &&
                   schedule(find(module, "scf.for")) && drop_markers(context, module, set);
    irk_module_destroy(module);
    irk_pattern_set_destroy(set);
    irk_context_destroy(context);
    return !is_done;
}
