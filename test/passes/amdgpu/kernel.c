#include "test/passes/amdgpu/kernel.h"

const char kernel_aliases[] = "!global = memref<4096xf16, #gpu.address_space<global>>\n"
                              "!lds = memref<4096xf16, #gpu.address_space<workgroup>>\n"
                              "!h4 = vector<4xf16>\n"
                              "!h8 = vector<8xf16>\n"
                              "!acc = vector<4xf32>\n"
                              "!wide = vector<16xf32>\n";

const char *kernel_function(const char *name, const char *body, const char *yielded) {
    return test_format("gpu.func @%s(%%g: !global, %%h: !global, %%n: index, %%x0: f32, %%a0: !h4,\n"
                       "    %%acc0: !acc, %%w0: !wide, %%v0: !h8) workgroup(%%s: !lds, %%t: !lds) kernel {\n"
                       "  %%c0 = arith.constant 0 : index\n"
                       "  %%c1 = arith.constant 1 : index\n"
                       "  %%tid = gpu.thread_id x\n"
                       "  %%out:5 = scf.for %%i = %%c0 to %%n step %%c1 iter_args(%%x = %%x0, %%a = %%a0,\n"
                       "      %%acc = %%acc0, %%w = %%w0, %%v = %%v0) -> (f32, !h4, !acc, !wide, !h8) {\n"
                       "%s"
                       "    scf.yield %s : f32, !h4, !acc, !wide, !h8\n"
                       "  }\n"
                       "  gpu.return\n"
                       "}\n",
                       name, body, yielded ? yielded : "%x, %a, %acc, %w, %v");
}

const char *kernel_text(const char *body, const char *yielded) {
    return test_format("%sgpu.module @kernels {\n%s}\n", kernel_aliases,
                       kernel_function("kernel", body, yielded));
}

const char *attention_body(unsigned exps, unsigned chains) {
    const char *body = "%decay = math.exp2 %x : f32\n%decays = vector.broadcast %decay : f32 to !acc\n"
                       "%shifts = vector.broadcast %x : f32 to !acc\n";
    for (unsigned chain = 0; chain < chains; chain++) {
        body = test_format("%s%%twice%u = arith.mulf %%acc, %%decays : !acc\n"
                           "%%sum%u_0 = arith.mulf %%twice%u, %%decays : !acc\n",
                           body, chain, chain, chain);
    }
    for (unsigned round = 0; round < exps / 4; round++) {
        body = test_format("%s%%f%u = math.fma %%acc, %%shifts, %%shifts : !acc\n"
                           "%%e%u = math.exp2 %%f%u : !acc\n%%p%u = arith.truncf %%e%u : !acc to !h4\n",
                           body, round, round, round, round, round);
    }
    for (unsigned round = 0; round < exps / 4; round++) {
        for (unsigned chain = 0; chain < chains; chain++) {
            body = test_format("%s%%sum%u_%u = amdgpu.mfma 16x16x16 %%p%u * %%a + %%sum%u_%u blgp = none"
                               " : !h4, !h4, !acc\n",
                               body, chain, round + 1, round, chain, round);
        }
    }
    return body;
}

irk_graph *kernel_graph(const char *body, const char *yielded) {
    static irk_graph graph;
    if (graph.context) {
        irk_graph_free(&graph);
    }
    irk_op loop = test_find(test_compile(kernel_text(body, yielded)), "scf.for");
    cr_assert_eq(irk_graph_build(&graph, loop, irk_default_machine()), IRK_OK);
    return &graph;
}

static char letter_of(irk_op op) {
    bool is_load = irk_op_is(op, "vector.load");
    if (is_load || irk_op_is(op, "vector.store")) {
        bool is_lds = irk_root_of(irk_op_operand(op, !is_load)).spaces == IRK_SPACE_WORKGROUP;
        return "SLwr"[2 * is_lds + is_load];
    }
    static const char *const names[] = {"Mamdgpu.mfma", "Tmath.exp2", "Bamdgpu.lds_barrier", "Bgpu.barrier",
                                        "?test.opaque"};
    for (size_t i = 0; i < IRK_COUNT_OF(names); i++) {
        if (irk_op_is(op, names[i] + 1)) {
            return names[i][0];
        }
    }
    return irk_op_is_arithmetic(op) ? 'v' : ' ';
}

const char *loop_letters_among(irk_op loop, const char *kept) {
    irk_buffer letters = {.context = test_context()};
    IRK_FOR_EACH_OP(op, irk_op_entry_block(loop, 0)) {
        if (strchr(kept, letter_of(op))) {
            irk_buffer_append_byte(&letters, (uint8_t)letter_of(op));
        }
    }
    irk_string copy = test_keep(irk_buffer_string(&letters));
    irk_buffer_free(&letters);
    return copy.data;
}

const char *loop_letters(irk_op loop) {
    return loop_letters_among(loop, "MrwLSTvB?");
}
