#include "irkit/weights.h"
#include "test/bytecode/weights/support.h"

#include <unistd.h>

#define PYTHON IRK_SOURCE_DIR "/build-tools/safetensors/bin/python"
#define GOOD "\"w\":{\"dtype\":\"I16\",\"shape\":[2,2],\"data_offsets\":[0,8]}"

Test(safetensors, the_python_package_reads_ours_and_we_read_its_files) {
    if (access(PYTHON, X_OK) != 0) {
        cr_skip_test("there is no " PYTHON "; ./dev.sh test installs it");
    }
    put_model();
    const char *script =
        "from safetensors.numpy import load_file, save_file\n"
        "tensors = load_file('tensors')\n"
        "for name in sorted(tensors): print(name, tensors[name].dtype, tensors[name].tolist())\n"
        "tensors['table'] = tensors['table'] * 10\n"
        "save_file(tensors, 'tensors', metadata={'by': 'a \"test\" \\u00e9'})\n";
    test_put_file("edit", irk_string_of(script));
    cr_assert_str_eq(
        QUIETLY(SPLIT " && " PYTHON " edit"),
        "bias int16 [1, 2, 3]\nconstant.0 uint8 [1, 2, 3, 12, 5, 6]\n"
        "main.0 bool [True, False, True, True, False, False, False, True, False, True, True]\n"
        "main.1 float64 [0.5, -2.0]\nmain.2 int64 [4, 7]\nodd_name uint8 [1, 2, 3, 4, 5, 6, 255]\n"
        "table float32 [[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]\n");
    TEST_ASSERT_CONTAINS(QUIETLY(JOIN " && irkit print out"),
                         "dense<[[1.000000e+01, 2.000000e+01, 3.000000e+01], [4.0");
}

static irk_string file_of(const char *header, size_t data_size) {
    irk_buffer file = {.context = test_context()};
    irk_buffer_append(&file, &(uint64_t){strlen(header)}, sizeof(uint64_t));
    irk_buffer_format(&file, "%s%.*s", header, (int)data_size, "0123456789abcdefghij");
    irk_string kept = test_keep(irk_buffer_string(&file));
    irk_buffer_free(&file);
    return kept;
}

/* Joins a program that lacks `w`, a tensor<2x2xi16>. */
static irk_status join(irk_string file) {
    irk_module *module =
        test_read(IRK_LITERAL("memref.global @w : memref<2x2xi16> = dense_resource<w>\n"
                              "{-# external_resources: { irkit_weights: { w: \"dense\" } } #-}"));
    irk_buffer out = {.context = test_context()};
    irk_status status =
        irk_weights_join(module, &(irk_weights_settings){0}, file, "file", irk_buffer_sink, &out);
    cr_assert_eq(out.size == 0, status != IRK_OK);
    irk_buffer_free(&out);
    return status;
}

Test(safetensors, any_spelling_of_a_header_is_read) {
    cr_assert_eq(
        join(file_of(
            " { \"__metadata__\" : {\"a]\":\"}\\\"\"}, \"\\u0077\" : { \"data_offsets\" : [ 0 , 8 ] ,\n"
            "\"new\": [null, {}], \"shape\" : [2 ,2], \"dtype\": \"I16\" } }  ",
            8)),
        IRK_OK);
    cr_assert_str_eq(test_diagnostics(), "");
    cr_assert_eq(join(file_of("{" GOOD ",\"v\":{\"dtype\":\"U8\",\"shape\":[],\"data_offsets\":[8,9]}}", 9)),
                 IRK_OK);
    TEST_ASSERT_CONTAINS(test_diagnostics(),
                         "warning: the program has no place for 1 of the file's 2 tensors, such as 'v'");
}

Test(safetensors, a_file_that_does_not_fit_is_refused_by_the_name_of_the_tensor) {
    static const struct {
        const char *header;
        size_t data_size;
        irk_status status;
        const char *cause;
    } cases[] = {
        {"{}", 0, IRK_INVALID, "'w' is not in the file"},
        {"{" GOOD "}", 7, IRK_TRUNCATED, "'w' is cut short"},
        {"{" GOOD "}", 9, IRK_MALFORMED, "belong to no tensor"},
        {"{" GOOD "," GOOD "}", 8, IRK_MALFORMED, "'w' starts at 0, but the data before it ends at 8"},
        {"{" GOOD ",\"w\":{\"dtype\":\"U8\",\"shape\":[],\"data_offsets\":[8,9]}}", 9, IRK_MALFORMED,
         "'w' is in the file twice"},
        {"{\"w\":{\"dtype\":\"F16\",\"shape\":[2,2],\"data_offsets\":[0,8]}}", 8, IRK_INVALID,
         "'w' is F16 [2,2], but the program needs I16 [2,2]"},
        {"{\"w\":{\"dtype\":\"I16\",\"shape\":[4],\"data_offsets\":[0,8]}}", 8, IRK_INVALID,
         "'w' is I16 [4], but"},
        {"{\"w\":{\"dtype\":\"I16\",\"shape\":[2,2],\"data_offsets\":[0,6]}}", 6, IRK_MALFORMED,
         "'w' has 6 bytes"},
        {"{\"w\":{\"dtype\":\"I16\",\"shape\":[2,2],\"data_offsets\":[8,0]}}", 8, IRK_MALFORMED,
         "at the tensor 'w': expected a dtype"},
        {"{\"w\":{\"shape\":[99999999999999999999]}}", 0, IRK_MALFORMED,
         "at the tensor 'w': expected a whole number"},
        {"{" GOOD "}x", 8, IRK_MALFORMED, "expected the end of the header"},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(cases); i++) {
        size_t said = strlen(test_diagnostics());
        cr_assert_eq(join(file_of(cases[i].header, cases[i].data_size)), cases[i].status, "%s",
                     cases[i].header);
        TEST_ASSERT_CONTAINS(test_diagnostics() + said, cases[i].cause);
    }
    cr_assert_eq(test_error_offset(), sizeof(uint64_t) + strlen("{" GOOD "}"));
}

Test(safetensors, a_file_that_is_cut_anywhere_or_has_a_huge_header_is_refused) {
    const char *header = "{\"__metadata__\":{\"a\":\"\\u00e9\\n\"}," GOOD "}";
    irk_string whole = file_of(header, 8);
    for (size_t size = 0; size < whole.size; size++) {
        cr_assert_eq(join(test_keep((irk_string){whole.data, size})), IRK_TRUNCATED, "%zu", size);
    }
    for (size_t size = 1; size < strlen(header); size++) {
        cr_assert_eq(join(file_of(test_keep((irk_string){header, size}).data, 8)), IRK_MALFORMED, "%zu",
                     size);
    }
    cr_assert_eq(join(IRK_LITERAL("\x01\xE1\xF5\x05\0\0\0\0{}")), IRK_LIMIT);
}
