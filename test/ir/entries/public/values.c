/* The public readers and builders, against what mlir-opt makes of values.mlir. */
#include "irkit/affine.h"
#include "irkit/constant.h"
#include "irkit/entry.h"
#include "irkit/location.h"
#include "irkit/resource.h"
#include "irkit/text.h"
#include "test/support/fixture.h"

#include <math.h>

#define FOLDER IRK_SOURCE_DIR "/test/ir/entries"
#define ASSERT_TEXT(string, text) cr_assert_str_eq(test_keep(string).data, text)
#define ASSERT_BUILDS(name, built)                                                                           \
    cr_assert(irk_attribute_equal(module, given(name), built), "%s differs", name)

static const irk_attribute none;
static irk_module *module;
static irk_string file;

static void open_values(void) {
    file = test_mlir_opt(test_get_file(FOLDER "/public/values.mlir"), "--emit-bytecode");
    cr_assert_eq(irk_module_read(test_context(), file.data, file.size, "values", 0, &module), IRK_OK);
    test_own(module);
}

TestSuite(values, .init = open_values);

static irk_attribute given(const char *name) {
    irk_attribute attribute = irk_op_attribute(test_find(module, "x.op"), name);
    cr_assert(attribute.id, "there is no %s", name);
    return attribute;
}

static irk_type type_of(const char *name) {
    return irk_attribute_type(module, given(name));
}

static irk_tensor view(const char *name) {
    irk_tensor tensor;
    cr_assert(irk_attribute_tensor(module, given(name), &tensor), "%s has no view", name);
    return tensor;
}

static irk_attribute parsed(const char *text) {
    irk_attribute attribute;
    cr_assert_eq(irk_attribute_parse(module, irk_string_of(text), &attribute), IRK_OK, "%s",
                 test_diagnostics());
    return attribute;
}

static irk_type parsed_type(const char *text) {
    return irk_attribute_type(module, parsed(text));
}

Test(values, floats_of_any_format_are_read_and_built_as_doubles) {
    const struct {
        const char *name;
        double value;
    } cases[] = {{"half", -1.5}, {"tiny", 0.3125}, {"long", 2.5}, {"quad", -0.125}, {"tf", 3}, {"four", 6}};
    for (size_t i = 0; i < IRK_COUNT_OF(cases); i++) {
        cr_assert_eq(irk_attribute_float(module, given(cases[i].name)), cases[i].value);
        ASSERT_BUILDS(cases[i].name, irk_float_attribute(module, type_of(cases[i].name), cases[i].value));
    }
    ASSERT_BUILDS("tiny", irk_float_attribute(module, type_of("tiny"), 0.3));
    cr_assert_not(irk_float_attribute(module, type_of("four"), NAN).id, "f4E2M1FN has no NaN");
    cr_assert_not(irk_float_attribute(module, type_of("wide"), 1).id);
    cr_assert_eq(irk_attribute_float(module, given("wide")), 0);
}

Test(values, bits_come_low_word_first) {
    uint64_t words[3] = {9, 9, 9};
    cr_assert_eq(irk_attribute_bits(module, given("wide"), words, 3), 2);
    cr_assert(words[0] == UINT64_MAX - 1 && words[1] == (1ULL << 36U) - 1 && words[2] == 9);
    ASSERT_BUILDS("wide", irk_bits_attribute(module, type_of("wide"), words, 2));
    cr_assert_eq(irk_attribute_bits(module, given("half"), words, 1), 1);
    cr_assert_eq(words[0], 0xBE00);
}

Test(values, dense_data_is_viewed_where_it_lies) {
    irk_tensor matrix = view("matrix");
    cr_assert(matrix.count == 4 && matrix.element_size == 2 && !matrix.is_splat && !matrix.is_packed);
    cr_assert(matrix.bytes.data > file.data && matrix.bytes.data < file.data + file.size);
    cr_assert_eq(irk_tensor_float(module, &matrix, 2), -3);
    cr_assert_eq(irk_tensor_element(&matrix, 4).size, 0);
    irk_tensor nibbles = view("nibbles");
    cr_assert(irk_tensor_integer(module, &nibbles, 0) == -8 && irk_tensor_integer(module, &nibbles, 1) == 7);
    irk_tensor bits = view("bits");
    cr_assert(bits.is_packed && irk_tensor_integer(module, &bits, 8) == 1 &&
              irk_tensor_integer(module, &bits, 7) == 0);
    irk_tensor splat = view("splat");
    cr_assert(splat.is_splat && splat.count == 5 && irk_tensor_integer(module, &splat, 4) == 200);
    irk_tensor floats = view("floats");
    cr_assert(irk_tensor_float(module, &floats, 1) == -2 && irk_type_dimension(module, floats.type, 0) == 2);
    irk_tensor flags = view("flags");
    cr_assert(!flags.is_packed && irk_tensor_integer(module, &flags, 0) == 1);
    irk_tensor complex = view("complex");
    cr_assert_eq(irk_float_load(IRK_F32, irk_tensor_element(&complex, 1).data + 4), 4);
    cr_assert(view("empty").count == 0 && view("empty").element_size == 4);
    ASSERT_TEXT(irk_dense_string(module, given("strings"), 1), "bc");
    cr_assert_not(irk_attribute_tensor(module, given("strings"), &matrix));
    cr_assert(irk_attribute_equal(module, irk_sparse_values(module, given("sparse")),
                                  parsed("dense<9> : tensor<1xi32>")));
    cr_assert(irk_attribute_equal(module, irk_sparse_indices(module, given("sparse")),
                                  parsed("dense<1> : tensor<1x1xi64>")));
}

Test(values, a_tensor_of_vhlo_has_a_builtin_view) {
    irk_tensor tensor;
    cr_assert(
        irk_attribute_tensor(module, parsed("#vhlo.tensor_v1<dense<[1.0, 2.5]> : tensor<2xf32>>"), &tensor));
    cr_assert(irk_type_equal(module, tensor.type, parsed_type("tensor<2xf32>")));
    cr_assert_eq(irk_tensor_float(module, &tensor, 1), 2.5);
}

Test(values, dense_data_is_built_from_values) {
    ASSERT_BUILDS("matrix",
                  irk_dense_floats_attribute(module, type_of("matrix"), (double[]){1, 2.5, -3, 4}, 4));
    ASSERT_BUILDS("nibbles",
                  irk_dense_integers_attribute(module, type_of("nibbles"), (int64_t[]){-8, 7, -1}, 3));
    ASSERT_BUILDS("huge", irk_dense_integers_attribute(module, type_of("huge"), (int64_t[]){-2, 5}, 2));
    ASSERT_BUILDS("bits", irk_dense_integers_attribute(module, type_of("bits"),
                                                       (int64_t[]){1, 0, 0, 1, 1, 0, 0, 0, 1}, 9));
    ASSERT_BUILDS("ones", irk_dense_integers_attribute(module, type_of("ones"), (int64_t[]){1}, 1));
    ASSERT_BUILDS("splat", irk_dense_integers_attribute(module, type_of("splat"),
                                                        (int64_t[]){200, 200, 200, 200, 200}, 5));
    ASSERT_BUILDS("empty", irk_dense_floats_attribute(module, type_of("empty"), NULL, 0));
    ASSERT_BUILDS("complex",
                  irk_dense_elements_attribute(module, type_of("complex"),
                                               (irk_string){(const char *)(float[]){1, 2, 3, 4}, 16}));
    ASSERT_BUILDS("strings", irk_dense_strings_attribute(module, type_of("strings"),
                                                         (irk_string[]){{"a", 1}, {"bc", 2}}, 2));
    ASSERT_BUILDS("floats", irk_dense_array_of_bytes(module, irk_float_type(module, IRK_F32),
                                                     (irk_string){(const char *)(float[]){0.5F, -2}, 8}));
    cr_assert_not(irk_dense_floats_attribute(module, type_of("matrix"), (double[]){1, 2}, 2).id);
    cr_assert_not(irk_dense_integers_attribute(module, type_of("matrix"), (int64_t[]){1}, 1).id);
    cr_assert_not(
        irk_dense_array_of_bytes(module, irk_integer_type(module, 1, IRK_SIGNLESS), IRK_LITERAL("\2")).id);
}

Test(values, a_distinct_attribute_equals_only_itself) {
    irk_attribute first = irk_distinct_attribute(module, given("half"));
    cr_assert_not(irk_attribute_equal(module, first, irk_distinct_attribute(module, given("half"))));
    ASSERT_BUILDS("half", irk_distinct_content(module, first));
}

static irk_resource blob(const char *key, const char *bytes) {
    return (irk_resource){IRK_LITERAL("builtin"), irk_string_of(key), IRK_RESOURCE_BLOB, true, 8,
                          irk_string_of(bytes)};
}

Test(values, resources_are_read_added_and_replaced) {
    irk_tensor stored = view("stored");
    cr_assert_eq(irk_tensor_integer(module, &stored, 1), -6);
    cr_assert_eq(irk_module_resource_count(module), 1);
    cr_assert_eq(irk_module_resource(module, irk_attribute_resource(module, given("stored"))).value.data,
                 stored.bytes.data);
    cr_assert(irk_resource_replace(module, 0, blob("ignored", "abcdefgh")));
    TEST_ASSERT_CONTAINS(test_generic(test_write(module)), "blob: \"0x080000006162636465666768\"");
    cr_assert_eq(irk_resource_add(module, blob("blob", "x")), 1);
    cr_assert_eq(irk_resource_add(module, blob("blob", "y")), 2);
    irk_attribute added = irk_dense_resource_attribute(module, parsed_type("tensor<1xi8>"), 2);
    cr_assert(irk_op_set_attribute(test_find(module, "x.op"), IRK_LITERAL("added"), added));
    TEST_ASSERT_CONTAINS(test_generic(test_write(module)), "blob_2: \"0x0800000079\"");
}

Test(values, a_rollback_undoes_resources_and_what_names_them) {
    cr_assert(irk_module_checkpoint(module) && irk_resource_replace(module, 0, blob("", "abcdefgh")));
    irk_attribute lost =
        irk_dense_resource_attribute(module, type_of("stored"), irk_resource_add(module, blob("new", "x")));
    irk_attribute holder = irk_array_attribute(module, &lost, 1);
    cr_assert_eq(irk_attribute_count(module, holder), 1);
    irk_module_rollback(module);
    cr_assert(irk_string_equal(test_write(module), file));
    irk_attribute next =
        irk_dense_resource_attribute(module, type_of("stored"), irk_resource_add(module, blob("new", "y")));
    cr_assert_eq(irk_attribute_kind(module, next), IRK_ATTRIBUTE_DENSE_RESOURCE);
    cr_assert(irk_attribute_kind(module, lost) == IRK_ABSENT &&
              irk_attribute_kind(module, holder) == IRK_ABSENT);
}

Test(values, a_resource_with_a_wrong_alignment_is_refused) {
    irk_resource resource = blob("odd", "x");
    resource.alignment = 3;
    cr_assert_eq(irk_resource_add(module, resource), IRK_NO_RESOURCE);
    TEST_ASSERT_CONTAINS(test_diagnostics(), "no power of two");
}

Test(values, locations_of_each_kind_are_read_and_built) {
    irk_file_range range = irk_location_range(module, given("range"));
    ASSERT_TEXT(range.file, "f.c");
    cr_assert(range.line == 1 && range.column == 2 && range.end_line == 3 && range.end_column == 4);
    ASSERT_BUILDS("range", irk_range_location(module, range));
    ASSERT_TEXT(irk_location_name(module, given("named")), "n");
    cr_assert_eq(irk_location_range(module, irk_location_part(module, given("named"), 0)).line, 5);
    ASSERT_BUILDS("named",
                  irk_name_location(module, IRK_LITERAL("n"), irk_file_location(module, range.file, 5, 6)));
    irk_attribute parts[] = {irk_name_location(module, IRK_LITERAL("a"), none),
                             irk_name_location(module, IRK_LITERAL("b"), none)};
    ASSERT_BUILDS("call", irk_call_site_location(module, parts[0], parts[1]));
    ASSERT_TEXT(irk_location_name(module, irk_location_part(module, given("call"), 1)), "b");
    cr_assert_eq(irk_location_part_count(module, given("fused")), 2);
    ASSERT_BUILDS("fused",
                  irk_fused_location(module, parts, 2, irk_location_metadata(module, given("fused"))));
    cr_assert_not(irk_call_site_location(module, parts[0], given("half")).id);
}

Test(values, affine_maps_are_built_from_terms) {
    const irk_affine_term terms[] = {
        {IRK_AFFINE_CONSTANT, 4, 0}, {IRK_AFFINE_DIMENSION, 0, 0}, {IRK_AFFINE_MUL, 0, 1},
        {IRK_AFFINE_SYMBOL, 0, 0},   {IRK_AFFINE_ADD, 3, 2},       {IRK_AFFINE_DIMENSION, 1, 0},
        {IRK_AFFINE_CONSTANT, 2, 0}, {IRK_AFFINE_FLOOR_DIV, 5, 6}, {IRK_AFFINE_MUL, 1, 5}};
    irk_affine map = {2, 1, 2, 8, (irk_affine_result[]){{4, 0}, {7, 0}}, terms};
    ASSERT_BUILDS("map", irk_affine_map_attribute(module, &map));
    map.term_count = 9;
    cr_assert_not(irk_affine_map_attribute(module, &map).id, "d0 * d1 is not affine");
    irk_affine set = irk_affine_of(module, given("set"));
    cr_assert(set.result_count == 2 && !set.results[0].is_equality && set.results[1].is_equality);
    ASSERT_BUILDS("set", irk_integer_set_attribute(module, &set));
}

Test(values, a_map_whose_spelling_would_be_exponential_is_refused) {
    irk_affine_term terms[100] = {{IRK_AFFINE_SYMBOL, 0, 0}};
    for (int64_t i = 1; i < 100; i++) {
        terms[i] = (irk_affine_term){IRK_AFFINE_MOD, i - 1, i - 1};
    }
    cr_assert_not(
        irk_affine_map_attribute(module, &(irk_affine){0, 1, 1, 100, &(irk_affine_result){99, 0}, terms}).id);
}

Test(values, types_show_all_their_parts) {
    irk_strides strides = irk_strides_of(module, irk_type_layout(module, type_of("memref")));
    cr_assert(strides.rank == 2 && strides.offset == 8 && strides.strides[0] == IRK_DYNAMIC &&
              strides.strides[1] == 1);
    cr_assert_eq(irk_attribute_integer(module, irk_type_memory_space(module, type_of("memref"))), 3);
    cr_assert(irk_type_is_scalable(module, type_of("vector"), 1) &&
              !irk_type_is_scalable(module, type_of("vector"), 0));
    cr_assert_eq(irk_type_signedness(module, irk_type_element(module, type_of("vector"))), IRK_SIGNED);
    ASSERT_TEXT(irk_attribute_string(module, irk_type_encoding(module, type_of("tensor"))), "code");
    irk_float_format format = IRK_F32;
    cr_assert(irk_type_float_format(module, type_of("tiny"), &format) && format == IRK_F8E4M3FN);
    irk_type last =
        irk_tuple_element(module, type_of("tuple"), irk_tuple_count(module, type_of("tuple")) - 1);
    irk_type parts[] = {irk_none_type(module), irk_complex_type(module, irk_float_type(module, IRK_F64)),
                        irk_unranked_tensor_type(module, irk_integer_type(module, 1, IRK_SIGNLESS)),
                        irk_unranked_memref_type(module, irk_float_type(module, IRK_F32),
                                                 irk_type_memory_space(module, last))};
    ASSERT_BUILDS("tuple", irk_type_attribute(module, irk_tuple_type(module, parts, 4)));
}

Test(values, parts_of_the_wrong_kind_give_none) {
    irk_type f32 = irk_float_type(module, IRK_F32);
    irk_type not_a_type = {given("half").id};
    irk_attribute not_an_attribute = {f32.id};
    cr_assert(irk_type_kind(module, not_a_type) == IRK_ABSENT &&
              irk_attribute_kind(module, not_an_attribute) == IRK_ABSENT);
    cr_assert_not(irk_tensor_type(module, (int64_t[]){2}, 1, not_a_type, none).id);
    cr_assert_not(irk_tensor_type(module, (int64_t[]){-1}, 1, f32, none).id);
    cr_assert_not(irk_tensor_type(module, (int64_t[]){2}, 1, type_of("tuple"), none).id);
    cr_assert_not(irk_vector_type(module, (int64_t[]){0}, 1, f32).id);
    cr_assert_not(irk_memref_type(module, (int64_t[]){2}, 1, f32, given("map"), none).id,
                  "the map has two dimensions");
    cr_assert_not(irk_memref_type(module, (int64_t[]){2}, 1, f32, none, given("half")).id);
    cr_assert_not(irk_array_attribute(module, &not_an_attribute, 1).id);
    cr_assert_not(irk_type_attribute(module, not_a_type).id);
    cr_assert_eq(irk_attribute_kind(module, (irk_attribute){123456}), IRK_ABSENT);
    cr_assert_eq(irk_module_status(module), IRK_OK);
}

Test(values, entries_of_dialects_are_built_by_name) {
    ASSERT_TEXT(irk_attribute_name(module, given("fast")), "#arith.fastmath");
    ASSERT_TEXT(irk_type_dialect(module, type_of("array")), "llvm");
    irk_parameter_description list[2];
    cr_assert_eq(irk_list_parameters(test_context(), IRK_LITERAL("#arith.fastmath"), list, 2), 1);
    cr_assert_eq(list[0].kind, IRK_TAKES_ENUM);
    irk_case_description cases[3];
    cr_assert_geq(irk_list_cases(test_context(), IRK_LITERAL("#arith.fastmath"), list[0].name, cases, 3), 3);
    cr_assert(irk_string_is(cases[2].name, "nnan") && cases[2].value == 2);
    irk_named_attribute flags = {list[0].name, irk_string_attribute(module, IRK_LITERAL("ninf, nnan"))};
    irk_attribute built;
    cr_assert_eq(irk_attribute_build(module, IRK_LITERAL("#arith.fastmath"), &flags, 1, &built), IRK_OK);
    ASSERT_BUILDS("fast", built);
    cr_assert(irk_attribute_has_flag(module, built, "ninf") && !irk_attribute_has_flag(module, built, "nsz"));
}

static const char *refusal(const char *name, const char *parameters) {
    irk_attribute dictionary = parsed(parameters);
    irk_named_attribute list[4];
    uint32_t count = irk_attribute_count(module, dictionary);
    for (uint32_t i = 0; i < count; i++) {
        list[i] = irk_dictionary_entry(module, dictionary, i);
    }
    size_t known = strlen(test_diagnostics());
    irk_type type;
    cr_assert_eq(irk_type_build(module, irk_string_of(name), list, count, &type), IRK_INVALID, "%s",
                 parameters);
    cr_assert(!type.id && irk_module_status(module) == IRK_OK);
    return test_format("%s", test_diagnostics() + known);
}

Test(values, wrong_parameters_are_refused_by_name) {
    const char *cases[][3] = {
        {"!llvm.array", "{numElements = 4}", "'elementType' is missing"},
        {"!llvm.array", "{numElements = 4, elementType = 5}", "'elementType' cannot have this value"},
        {"!llvm.array", "{length = 4}", "'length' is not one of its own"},
        {"!pdl.range", "{elementType = i32}", "cannot build !pdl.range"},
        {"#arith.fastmath", "{}", "no such type"},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(cases); i++) {
        const char *message = refusal(cases[i][0], cases[i][1]);
        TEST_ASSERT_CONTAINS(message, cases[i][2]);
    }
}

/* Returns whether it has parameters. */
static bool assert_rebuilds(irk_attribute attribute) {
    bool is_type = irk_attribute_kind(module, attribute) == IRK_ATTRIBUTE_TYPE;
    irk_type type = irk_attribute_type(module, attribute);
    irk_string name = is_type ? irk_type_name(module, type) : irk_attribute_name(module, attribute);
    irk_parameter_description list[48];
    irk_named_attribute values[48];
    uint32_t count = irk_list_parameters(test_context(), name, list, IRK_COUNT_OF(list));
    for (uint32_t i = 0; i < count; i++) {
        values[i].name = list[i].name;
        values[i].value = is_type ? irk_type_parameter(module, type, list[i].name)
                                  : irk_attribute_parameter(module, attribute, list[i].name);
    }
    irk_attribute built = attribute;
    if (name.size && is_type) {
        irk_type_build(module, name, values, count, &type);
        built = irk_type_attribute(module, type);
    } else if (name.size) {
        irk_attribute_build(module, name, values, count, &built);
    }
    cr_expect(irk_attribute_equal(module, built, attribute), "%s: %s", name.data, test_diagnostics());
    return count > 0;
}

Test(values, each_upstream_entry_is_rebuilt_from_its_parameters) {
    module = test_read(test_get_file(FOLDER "/structured/upstream.mlir"));
    uint32_t rebuilt = 0;
    irk_op root = irk_module_root(module);
    for (irk_op op = root; op.index; op = irk_walk_next_pre_order(op, root)) {
        irk_attribute all = irk_op_all_attributes(op);
        for (uint32_t i = 0; i < irk_attribute_count(module, all); i++) {
            irk_attribute value = irk_dictionary_entry(module, all, i).value;
            rebuilt += assert_rebuilds(value);
            for (uint32_t j = 0; irk_array_element(module, value, j).id; j++) {
                rebuilt += assert_rebuilds(irk_array_element(module, value, j));
            }
        }
    }
    cr_assert_geq(rebuilt, 30);
}
