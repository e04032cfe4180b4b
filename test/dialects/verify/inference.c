/* Results that a builder leaves out, where the verifier would take others too. mlir-opt's own inference of
 * shapes must find nothing to refine. */
#include "ir/analysis/infer.h"
#include "test/support/fixture.h"

Test(inference, tosa_gives_the_types_that_mlir_opt_infers) {
    irk_string text = test_get_file(IRK_SOURCE_DIR "/test/dialects/verify/tosa_shapes.mlir");
    irk_module *module = test_read(test_mlir_opt(text, "--tosa-infer-shapes --emit-bytecode"));
    uint32_t count = 0;
    IRK_WALK_PRE_ORDER(op, irk_module_root(module)) {
        if (!irk_op_kind_of(op)->hooks.result_types) {
            continue;
        }
        irk_type operands[8];
        for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
            operands[i] = irk_op_operand_type(op, i);
        }
        irk_signature signature = {module, irk_op_kind_of(op), operands, irk_op_operand_count(op),
                                   irk_op_properties(op)};
        irk_type_vector results = {0};
        cr_assert_eq(irk_infer_result_types(&signature, &results), IRK_OK);
        cr_assert_eq(results.count, irk_op_result_count(op));
        for (uint32_t i = 0; i < results.count; i++) {
            cr_assert(irk_type_equal(module, results.items[i], irk_op_result_type(op, i)), "%s",
                      irk_op_name(op).data);
        }
        irk_vector_free(test_context(), &results);
        count++;
    }
    cr_assert_eq(count, 8);
}
