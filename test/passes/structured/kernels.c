#include "test/passes/structured/kernels.h"

#include "dialects/scf/fold/hooks.h"
#include "ir/analysis/structured.h"
#include "ir/entries/parameters.h"
#include "irkit/pass.h"
#include "irkit/text.h"
#include "irkit/transform.h"
#include "irkit/verify.h"
#include "passes/structured/nest.h"

#define SEPARATOR "// -----\n"
#define LOWERING                                                                                             \
    "--convert-elementwise-to-linalg "                                                                       \
    "--one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops' "                   \
    "--lower-vector-mask --lower-vector-multi-reduction --convert-vector-to-scf=full-unroll "                \
    "--convert-linalg-to-loops --scf-forall-to-for --expand-strided-metadata --lower-affine "                \
    "--convert-scf-to-cf --arith-expand --convert-vector-to-llvm=vector-contract-lowering=outerproduct "     \
    "--convert-to-llvm "                                                                                     \
    "--reconcile-unrealized-casts"

enum {
    LAUNCH_RANK = 6,
};

static const char *finish(irk_buffer *text) {
    const char *kept = test_keep(irk_buffer_string(text)).data;
    irk_buffer_free(text);
    return kept;
}

case_file read_cases(const char *name) {
    const char *text = test_get_file(test_format(IRK_SOURCE_DIR "/test/passes/structured/%s", name)).data;
    const char *end = strstr(text, SEPARATOR);
    return end ? (case_file){test_format("%.*s", (int)(end - text), text), end + strlen(SEPARATOR)}
               : (case_file){text, ""};
}

irk_module *read_payload(const char *text) {
    return test_read(irk_string_of(text));
}

irk_module *read_script(const char *sequences) {
    irk_buffer text = {.context = test_context()};
    irk_buffer_append_text(&text,
                           "!op = !transform.any_op module attributes {transform.with_named_sequence} {");
    for (const char *find = strstr(sequences, "FIND("); find; find = strstr(sequences, "FIND(")) {
        const char *name = find + strlen("FIND(");
        int size = (int)strcspn(name, ")");
        irk_buffer_format(&text, "%.*stransform.structured.match ops{[\"%s%.*s\"]} in %%f : (!op) -> !op",
                          (int)(find - sequences), sequences,
                          memchr(name, '.', (size_t)size) ? "" : "linalg.", size, name);
        sequences = name + size + 1;
    }
    irk_buffer_format(&text, "%s}", sequences);
    return read_payload(finish(&text));
}

const char *text_attribute(irk_op op, const char *name) {
    return test_keep(irk_attribute_string(irk_op_module(op), irk_op_attribute(op, name))).data;
}

irk_status run_sequence(irk_op function, irk_module *script, const char *name) {
    irk_op entry = irk_transform_find_entry(script, name);
    cr_assert(entry.index, "there is no sequence @%s", name);
    return irk_transform_run(function, entry, NULL);
}

static void append_sizes(irk_buffer *out, irk_value value) {
    const irk_node *type = irk_type_node(value.body->module, irk_value_type(value));
    for (uint32_t i = 0; i < type->number_count; i++) {
        irk_buffer_append_text(out, i ? "x" : ":");
        irk_buffer_append_text(
            out, type->numbers[i] == IRK_DYNAMIC ? "?" : test_format("%jd", (intmax_t)type->numbers[i]));
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the loops of a case. */
static void append_outline(irk_buffer *out, irk_block block) {
    size_t start = out->size;
    IRK_FOR_EACH_OP(op, block) {
        if (!irk_op_is(op, "gpu.barrier") && !irk_op_is_structured(op) &&
            (!irk_op_region_count(op) || !irk_op_next(op).index)) {
            continue;
        }
        irk_buffer_format(out, "%s%s", out->size > start ? " " : "", strchr(irk_op_name(op).data, '.') + 1);
        if (irk_op_is_structured(op)) {
            append_sizes(out, irk_op_operand(op, irk_op_operand_count(op) - 1));
        } else if (irk_op_region_count(op)) {
            irk_buffer_append_text(out, "(");
            append_outline(out, irk_op_entry_block(op, 0));
            irk_buffer_append_text(out, ")");
        }
    }
}

const char *outline_of(irk_op function) {
    irk_buffer out = {.context = test_context()};
    cr_assert_eq(irk_apply_patterns(function, NULL, NULL), IRK_OK);
    append_outline(&out, irk_op_entry_block(function, 0));
    return finish(&out);
}

static void run_on_host(irk_op launch) {
    irk_builder builder = irk_builder_before(launch);
    irk_mixed_number counts[LAUNCH_RANK];
    for (uint32_t i = 0; i < LAUNCH_RANK; i++) {
        counts[i] = irk_mixed_of_value(irk_op_operand(launch, i));
    }
    irk_op loop = irk_open_forall(&builder, counts, LAUNCH_RANK, NULL, 0, (irk_attribute){0});
    irk_move_body(irk_op_entry_block(launch, 0), builder.position);
    irk_op_erase(launch);
    for (irk_op op = loop, next; op.index; op = next) {
        next = irk_walk_next_pre_order(op, loop);
        uint64_t axis = 0;
        if (irk_attribute_enum(irk_op_module(op), irk_op_attribute(op, "dimension"), &axis)) {
            irk_fold_to_value(
                op, irk_nest_counter(loop, (uint32_t)axis +
                                               (irk_op_is(op, "gpu.thread_id") ? LAUNCH_RANK / 2 : 0)));
        } else if (irk_op_is(op, "gpu.barrier")) {
            irk_op_erase(op);
        }
    }
}

static const char *spelled(irk_module *module, irk_type type) {
    irk_buffer out = {.context = test_context()};
    irk_spell_entry(module, type.id, &out);
    return finish(&out);
}

/* Defines %inN as an argument of the function, with elements that differ from their neighbours. */
static void append_argument(irk_buffer *out, irk_op function, uint32_t position, uint32_t *next_size) {
    irk_module *module = irk_op_module(function);
    irk_type type = irk_value_type(irk_block_argument(irk_op_entry_block(function, 0), position));
    const char *shape = "";
    int64_t count = 1;
    for (uint32_t i = 0; i < irk_type_rank(module, type); i++) {
        int64_t size = irk_type_dimension(module, type, i);
        size = size == IRK_DYNAMIC
                   ? irk_array_integer(module, irk_op_attribute(function, "sizes"), (*next_size)++)
                   : size;
        shape = test_format("%s%jdx", shape, (intmax_t)size);
        count *= size;
    }
    irk_buffer_format(out, "%%data%u = arith.constant dense<\"0x", position);
    for (int64_t i = 0; i < count; i++) {
        irk_buffer_format(out, "%02X000000", (unsigned)((i * i * 7) + (i * 3) + (position * 29) + 1) % 251);
    }
    irk_buffer_format(out, "\"> : tensor<%si32>\n", shape);
    if (irk_type_kind(module, type) == IRK_TYPE_TENSOR) {
        irk_buffer_format(out, "%%in%u = tensor.cast %%data%u : tensor<%si32> to %s\n", position, position,
                          shape, spelled(module, type));
        return;
    }
    irk_buffer_format(out,
                      "%%buffer%u = memref.alloc() : memref<%si32>\n"
                      "bufferization.materialize_in_destination %%data%u in writable %%buffer%u : "
                      "(tensor<%si32>, memref<%si32>) -> ()\n"
                      "%%in%u = memref.cast %%buffer%u : memref<%si32> to %s\n",
                      position, shape, position, position, shape, shape, position, position, shape,
                      spelled(module, type));
}

static void append_print(irk_buffer *out, irk_module *module, const char *name, uint32_t position,
                         irk_type type) {
    if (irk_type_kind(module, type) == IRK_TYPE_TENSOR) {
        irk_buffer_format(out, "%%any%u = tensor.cast %%%s%u : %s to tensor<*xi32>\n", position, name,
                          position, spelled(module, type));
        irk_buffer_format(
            out, "%%shown%u = bufferization.to_buffer %%any%u read_only : tensor<*xi32> to memref<*xi32>\n",
            position, position);
        irk_buffer_format(out, "call @printMemrefI32(%%shown%u) : (memref<*xi32>) -> ()\n", position);
    } else {
        irk_buffer_format(out, "%%seen%u = memref.cast %%%s%u : %s to memref<*xi32>\n", position, name,
                          position, spelled(module, type));
        irk_buffer_format(out, "call @printMemrefI32(%%seen%u) : (memref<*xi32>) -> ()\n", position);
    }
}

static void append_caller(irk_buffer *out, irk_op function) {
    irk_module *module = irk_op_module(function);
    const char *name = text_attribute(function, "sym_name");
    irk_type type = irk_attribute_type(module, irk_op_attribute(function, "function_type"));
    const char *arguments = "";
    irk_buffer_format(out, "func.func @call_%s() {\nvector.print str \"@%s\"\n", name, name);
    for (uint32_t i = 0, next_size = 0; i < irk_type_input_count(module, type); i++) {
        append_argument(out, function, i, &next_size);
        arguments = test_format("%s%s%%in%u", arguments, i ? ", " : "", i);
    }
    uint32_t result_count = irk_type_result_count(module, type);
    irk_buffer_format(out, "%scall @%s(%s) : %s\n",
                      result_count ? test_format("%%out:%u = ", result_count) : "", name, arguments,
                      spelled(module, type));
    for (uint32_t i = 0; i < result_count; i++) {
        append_print(out, module, "out#", i, irk_type_result(module, type, i));
    }
    for (uint32_t i = 0; i < irk_type_input_count(module, type); i++) {
        if (irk_type_kind(module, irk_type_input(module, type, i)) == IRK_TYPE_MEMREF) {
            append_print(out, module, "in", i, irk_type_input(module, type, i));
        }
    }
    irk_buffer_append_text(out, "return\n}\n");
}

const char *results_of(irk_module *module) {
    cr_assert_eq(irk_verify_module(module, 0), IRK_OK, "%s", test_diagnostics());
    while (test_count(module, "gpu.launch")) {
        run_on_host(test_find(module, "gpu.launch"));
    }
    const char *kernels = test_mlir_opt(test_write(module), "--mlir-print-local-scope").data;
    irk_buffer program = {.context = test_context()};
    irk_buffer_format(&program, "%.*sfunc.func private @printMemrefI32(memref<*xi32>)\n",
                      (int)(strrchr(kernels, '}') - kernels), kernels);
    const char *calls = "";
    FOR_EACH_KERNEL(function, module) {
        append_caller(&program, function);
        calls = test_format("%scall @call_%s() : () -> ()\n", calls, text_attribute(function, "sym_name"));
    }
    irk_buffer_format(&program, "func.func @main() {\n%sreturn\n}\n}\n", calls);
    test_result run = test_run(
        test_mlir_opt(irk_string_of(finish(&program)), LOWERING),
        "libraries=$(llvm-config-22 --libdir) && mlir-runner-22 --entry-point-result=void "
        "--shared-libs=$libraries/libmlir_runner_utils.so,$libraries/libmlir_c_runner_utils.so >out && "
        "sed 's/Unranked.*data =//' out | tr -d ' \\n' | tr @ '\\n'");
    cr_assert_eq(run.status, 0, "%s", run.err.data);
    return run.out.data;
}

void assert_same_results(const char *got, const char *wanted, const char *script) {
    TEST_ASSERT_CONTAINS(wanted, "[");
    irk_string rests[] = {irk_string_of(got), irk_string_of(wanted)};
    while (rests[0].size || rests[1].size) {
        irk_string line = irk_string_split(&rests[0], '\n');
        irk_string right = irk_string_split(&rests[1], '\n');
        cr_assert(irk_string_equal(line, right), "got\n%.*s\ninstead of\n%.*s\n%s", IRK_SPELL(line),
                  IRK_SPELL(right), script);
    }
}
