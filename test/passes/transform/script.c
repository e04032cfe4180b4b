#include "test/passes/transform/script.h"

const char *script_text(const char *sequences, const char *ops) {
    return test_format(TYPES
                       "module attributes {transform.with_named_sequence} { %s\n"
                       "transform.named_sequence @__transform_main(%%root: !O) {\n%s\ntransform.yield } }",
                       sequences, ops);
}

irk_module *read_text(const char *text) {
    return test_read(irk_string_of(text));
}

irk_status run_text(irk_module *payload, const char *script, const irk_transform_options *options) {
    irk_op entry = irk_transform_find_entry(read_text(script), "__transform_main");
    return irk_transform_run(irk_module_root(payload), entry, options);
}

irk_module *run_ops(const char *ops) {
    irk_module *payload = read_text(PAYLOAD);
    cr_assert_eq(run_text(payload, script_text("", ops), NULL), IRK_OK, "%s", test_diagnostics());
    return payload;
}

irk_module *assert_fails(const char *sequences, const char *ops, const char *message) {
    irk_module *payload = read_text(PAYLOAD);
    size_t old_size = strlen(test_diagnostics());
    cr_assert_neq(run_text(payload, script_text(sequences, ops), NULL), IRK_OK, "%s", ops);
    TEST_ASSERT_CONTAINS(test_diagnostics() + old_size, message);
    return payload;
}

void assert_like_mlir_opt(const char *payload, const char *sequences, const char *ops) {
    const char *script = script_text(sequences, ops);
    irk_module *ours = read_text(payload);
    cr_assert_eq(run_text(ours, script, NULL), IRK_OK, "%s", test_diagnostics());
    test_put_file("script.mlir", irk_string_of(script));
    const char *flags =
        test_format("--transform-preload-library=transform-library-paths=%s --transform-interpreter",
                    test_path("script.mlir"));
    test_assert_program(ours, test_mlir_opt(irk_string_of(payload), flags).data);
}

const char *marked(irk_module *module, const char *mark) {
    const char *names = "";
    const char *attribute = test_format("t.%s", mark);
    irk_op root = irk_module_root(module);
    IRK_WALK_PRE_ORDER(op, root) {
        if (irk_op_attribute(op, attribute).id) {
            names = test_format("%s%.*s ", names, IRK_SPELL(irk_op_name(op)));
        }
    }
    return names;
}
