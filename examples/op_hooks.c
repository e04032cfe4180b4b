/* Gives the ops of a dialect of one's own what their definitions cannot say: a check, a fold, effects and
 * result types. It tries each, and exits with 1 if one had no effect.
 *
 *     cc op_hooks.c -lirkit && ./a.out */
#include <irkit/definition.h>
#include <irkit/hooks.h>
#include <irkit/pass.h>
#include <irkit/text.h>
#include <irkit/verify.h>
#include <stdio.h>
#include <string.h>

static const char definitions[] = "irkdef 2\n"
                                  "dialect bits\n"
                                  "op bits.rotate\n"
                                  " traits no-effects\n"
                                  " slot by required integer type=i64\n"
                                  " operand input type=i8\n"
                                  " result output type=i8\n"
                                  " format $input `by` $by attr-dict\n"
                                  "op bits.count\n"
                                  " traits infers-types coded-effects\n"
                                  " slot traced optional unit\n"
                                  " slot width required integer type=i64\n"
                                  " operand input type=i8\n"
                                  " result count\n"
                                  " format $input `in` $width (`traced` $traced^)? attr-dict\n";

static const char program[] = "func.func @f(%a: i8) -> i4 {\n"
                              "  %same = bits.rotate %a by 0\n"
                              "  %unused = bits.count %a in 5\n"
                              "  %seen = bits.count %a in 6 traced\n"
                              "  %count = bits.count %same in 4\n"
                              "  return %count : i4\n"
                              "}\n";

static const char simplified[] = "func.func @f(%arg0: i8) -> i4 {\n"
                                 "    %0 = bits.count %arg0 in 6 traced\n"
                                 "    %1 = bits.count %arg0 in 4\n"
                                 "    return %1 : i4\n";

static const char invalid[] = "func.func @f(%a: i8) { %b = bits.rotate %a by 8 return }";

static int64_t distance_of(irk_op op) {
    return irk_attribute_integer(irk_op_module(op), irk_op_attribute(op, "by"));
}

static irk_status verify_rotate(irk_op op) {
    const int *limit = irk_op_hooks_user(op);
    return distance_of(op) < *limit ? IRK_OK : irk_op_error(op, IRK_INVALID, "turns by %d or more", *limit);
}

static bool fold_rotate(irk_op op) {
    irk_value input = irk_op_operand(op, 0);
    return distance_of(op) == 0 && irk_op_replace(op, &input, 1);
}

static bool type_of_count(const irk_signature *signature, irk_type_vector *results) {
    irk_module *module = irk_signature_module(signature);
    int64_t width = irk_attribute_integer(module, irk_signature_attribute(signature, "width"));
    return width > 0 && width <= 64 &&
           irk_signature_add_result(signature, results,
                                    irk_integer_type(module, (uint32_t)width, IRK_SIGNLESS));
}

static bool effects_of_count(irk_op op, irk_effect_visitor *visitor, void *user) {
    if (irk_op_attribute(op, "traced").id) {
        visitor(user, &(irk_effect){.kind = IRK_EFFECT_WRITE, .resource = "Trace"});
    }
    return true;
}

typedef struct {
    char text[1024];
} transcript;

static bool append(void *user, const void *data, size_t size) {
    transcript *log = user;
    size_t used = strlen(log->text);
    int added = snprintf(log->text + used, sizeof log->text - used, "%.*s", (int)size, (const char *)data);
    return (size_t)added < sizeof log->text - used;
}

static void report(void *log, const irk_diagnostic *diagnostic) {
    append(log, irk_diagnostic_message(diagnostic), strlen(irk_diagnostic_message(diagnostic)));
}

/* Verifies, simplifies and prints a program, and looks for `wanted` in that and in the errors. */
static bool gives(irk_context *context, const char *text, const char *wanted) {
    transcript log = {0};
    irk_context_set_handler(context, report, &log);
    irk_module *module = NULL;
    if (irk_module_read(context, text, strlen(text), "program", 0, &module) == IRK_OK &&
        irk_verify_module(module, 0) == IRK_OK &&
        irk_run_pass(irk_module_root(module), "canonicalize", "") == IRK_OK) {
        irk_module_print(module, 0, append, &log);
    }
    irk_module_destroy(module);
    irk_context_set_handler(context, NULL, NULL);
    return puts(log.text) >= 0 && strstr(log.text, wanted);
}

int main(void) {
    int width = 8;
    const irk_op_hooks hooks[] = {
        {.name = "rotate", .user = &width, .verify = verify_rotate, .fold = fold_rotate},
        {.name = "count", .result_types = type_of_count, .effects = effects_of_count},
    };
    irk_context *context = irk_context_create(NULL, NULL);
    bool is_done =
        context && irk_context_load_dialect(context, definitions, strlen(definitions), "bits") == IRK_OK &&
        irk_context_register_op_hooks(context, irk_string_of("bits"), hooks, 2) == IRK_OK &&
        gives(context, program, simplified) && gives(context, invalid, "'bits.rotate' op turns by 8 or more");
    irk_context_destroy(context);
    return is_done ? 0 : 1;
}
