/* Adds a transform op, `transform.example.number`, that numbers payload ops. The count is a state extension,
 * so it runs on from one use of the op to the next.
 *
 *     cc transform_op.c -lirkit && ./a.out */
#include <irkit/text.h>
#include <irkit/transform.h>
#include <stdio.h>
#include <string.h>

static const char payload_text[] = "func.func @f(%a: i32) -> i32 {\n"
                                   "  %sum = arith.addi %a, %a : i32\n"
                                   "  %square = arith.muli %sum, %sum : i32\n"
                                   "  %total = arith.addi %square, %a : i32\n"
                                   "  return %total : i32\n"
                                   "}\n";

/* An op that has no definition is written in the generic form. */
static const char script_text[] =
    "!ops = !transform.any_op\n"
    "module attributes {transform.with_named_sequence} {\n"
    "  transform.named_sequence @__transform_main(%root: !ops {transform.readonly}) {\n"
    "    %products = transform.structured.match ops{[\"arith.muli\"]} in %root : (!ops) -> !ops\n"
    "    %sums = transform.structured.match ops{[\"arith.addi\"]} in %root : (!ops) -> !ops\n"
    "    \"transform.example.number\"(%products) : (!ops) -> ()\n"
    "    \"transform.example.number\"(%sums) : (!ops) -> ()\n"
    "    transform.yield\n"
    "  }\n"
    "}\n";

static const irk_extension_kind counter_kind = {.size = sizeof(int64_t)};

static irk_outcome number(irk_transform *state, irk_op op, irk_op target) {
    (void)op;
    if (irk_op_attribute(target, "example.number").id) {
        return irk_transform_fail(state, IRK_SILENCEABLE_FAILURE, target, "the op has a number already");
    }
    int64_t *counter = irk_transform_extension(state, &counter_kind);
    counter = counter ? counter : irk_transform_add_extension(state, &counter_kind);
    if (!counter) {
        return IRK_DEFINITE_FAILURE;
    }
    irk_module *module = irk_op_module(target);
    irk_attribute value = irk_integer_attribute(module, irk_index_type(module), ++*counter);
    irk_op_set_attribute(target, irk_string_of("example.number"), value);
    return IRK_SUCCESS;
}

static const irk_transform_op number_op = {
    .name = "transform.example.number",
    .signature = "o ->",
    .apply_each = number,
    .effects = IRK_MODIFIES_PAYLOAD,
};

static void report(void *user, const irk_diagnostic *diagnostic) {
    (void)user;
    (void)fprintf(stderr, "%s:%u: %s\n", irk_diagnostic_file(diagnostic), irk_diagnostic_line(diagnostic),
                  irk_diagnostic_message(diagnostic));
}

static bool print(void *file, const void *data, size_t size) {
    return fwrite(data, 1, size, file) == size;
}

int main(void) {
    irk_context *context = irk_context_create(NULL, NULL);
    if (!context) {
        return 1;
    }
    irk_context_set_handler(context, report, NULL);
    irk_module *payload = NULL;
    irk_module *script = NULL;
    bool is_done =
        irk_transform_register_op(context, &number_op) == IRK_OK &&
        irk_module_read(context, payload_text, strlen(payload_text), "payload", 0, &payload) == IRK_OK &&
        irk_module_read(context, script_text, strlen(script_text), "script", 0, &script) == IRK_OK &&
        irk_transform_run(irk_module_root(payload), irk_transform_find_entry(script, "__transform_main"),
                          NULL) == IRK_OK &&
        irk_module_print(payload, 0, print, stdout) == IRK_OK;
    irk_module_destroy(script);
    irk_module_destroy(payload);
    irk_context_destroy(context);
    return is_done ? 0 : 1;
}
