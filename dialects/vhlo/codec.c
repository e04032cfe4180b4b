/* The attributes and types of VHLO, StableHLO's portable dialect. Their text is left as text: a reader that
 * lacks the dialect can load that, and one that has it reads both alike. */
#include "dialects/common/record.h"
#include "ir/entries/attribute.h"

enum {
    COMPLEX_TYPE = 1,
    RANKED_TENSOR_TYPE = 20,
};

static const irk_schemas schemas;

/* The builtin type that has the values of a scalar type; none for any other. */
static irk_type builtin_scalar(irk_module *module, irk_type type) {
    irk_record_view record;
    if (!irk_record_open(module, &schemas, irk_type_node(module, type), &record) ||
        record.schema->field_count) {
        return (irk_type){0};
    }
    irk_string rest = irk_string_of(record.schema->mnemonic);
    irk_string name = irk_string_split(&rest, '_');
    irk_float_format format = IRK_TF32;
    if (irk_string_is(name, "tf31") || irk_float_format_find(name, &format)) {
        return irk_float_type(module, format);
    }
    if (irk_string_is(name, "index")) {
        return irk_index_type(module);
    }
    uint32_t width = irk_string_is(name, "bool");
    for (size_t i = 0; i < name.size; i++) {
        width =
            name.data[i] >= '0' && name.data[i] <= '9' ? 10 * width + (uint32_t)(name.data[i] - '0') : width;
    }
    return width ? irk_integer_type(module, width, name.data[0] == 'u' ? IRK_UNSIGNED : IRK_SIGNLESS)
                 : (irk_type){0};
}

static uint32_t width_of(irk_module *module, irk_type type) {
    return irk_type_width(module, builtin_scalar(module, type));
}

static irk_attribute builtin_number(irk_module *module, const irk_record_view *record) {
    irk_type type = builtin_scalar(module, irk_node_type(record->node, 0));
    return irk_bits_attribute(module, type, &(uint64_t){(uint64_t)record->fields[1].numbers[0]}, 1);
}

static bool print_integer(irk_printer *printer, const irk_record_view *record) {
    irk_print_char(printer, '<');
    irk_print_attribute(printer, builtin_number(printer->module, record));
    irk_print_char(printer, '>');
    return true;
}

static bool print_float(irk_printer *printer, const irk_record_view *record) {
    irk_print_char(printer, '<');
    irk_print_attribute_without_type(printer, builtin_number(printer->module, record));
    return irk_record_print_text(printer, record, " : $0>");
}

static irk_type builtin_tensor(irk_module *module, irk_type type) {
    irk_record_view tensor;
    if (!irk_record_open(module, &schemas, irk_type_node(module, type), &tensor) ||
        tensor.node->numbers[0] != RANKED_TENSOR_TYPE) {
        return (irk_type){0};
    }
    irk_type element = irk_node_type(tensor.node, 0);
    const irk_node *node = irk_type_node(module, element);
    bool is_complex = node->kind == IRK_TYPE_RECORD && node->numbers[0] == COMPLEX_TYPE;
    element = is_complex ? irk_complex_type(module, builtin_scalar(module, irk_node_type(node, 0)))
                         : builtin_scalar(module, element);
    return irk_tensor_type(module, tensor.fields[0].numbers, tensor.fields[0].count, element,
                           (irk_attribute){0});
}

/* Some producers give each boolean a byte, where builtin elements pack eight. */
static irk_attribute builtin_elements(irk_module *module, irk_type type, irk_string bytes) {
    bool is_boolean = irk_type_is_integer(module, irk_type_element(module, type), 1);
    if (!is_boolean || bytes.size < 2 || (int64_t)bytes.size != irk_type_element_count(module, type)) {
        return irk_dense_elements_attribute(module, type, bytes);
    }
    size_t size = (bytes.size + 7) / 8;
    uint8_t *packed = irk_allocate(module->context, size, 1);
    for (size_t i = 0; i < bytes.size && packed; i++) {
        packed[i / 8] |= (uint8_t)((unsigned)(bytes.data[i] != 0) << (i % 8));
    }
    irk_attribute elements =
        packed ? irk_dense_elements_attribute(module, type, (irk_string){(const char *)packed, size})
               : (irk_attribute){0};
    irk_free(module->context, packed);
    return elements;
}

static bool print_tensor(irk_printer *printer, const irk_record_view *record) {
    irk_module *module = printer->module;
    irk_attribute elements =
        builtin_elements(module, builtin_tensor(module, irk_node_type(record->node, 0)), record->node->bytes);
    if (elements.id) {
        irk_print_char(printer, '<');
        irk_print_attribute(printer, elements);
        irk_print_char(printer, '>');
    }
    return elements.id != 0;
}

static bool print_function(irk_printer *printer, const irk_record_view *record) {
    return irk_record_print_text(printer, record, record->fields[0].count ? "<($0) -> " : "<(()) -> ") &&
           irk_record_print_text(printer, record, record->fields[1].count ? "$1>" : "()>");
}

#define ATTRIBUTE {.encoding = IRK_FIELD_ATTRIBUTE}
#define TYPE {.encoding = IRK_FIELD_TYPE}
#define TYPES {.encoding = IRK_FIELD_TYPE, .count = IRK_LIST}
#define UNSIGNED {.encoding = IRK_FIELD_UNSIGNED}
#define SIGNED {.encoding = IRK_FIELD_SIGNED}
#define DOUBLE {.encoding = IRK_FIELD_DOUBLE}
#define SIZES {.encoding = IRK_FIELD_SIGNED, .count = IRK_LIST, .style = IRK_SHOW_SIZE}
#define SHAPE {.encoding = IRK_FIELD_SIGNED, .count = IRK_LIST, .style = IRK_SHOW_SHAPE}
#define ENUM(name, prefix, words)                                                                            \
    {name, IRK_FIELDS({.style = IRK_SHOW_CASE, .cases = &(const irk_cases){prefix, words}}), .text = " $0"}

static const irk_schema attributes[] = {
    [1] = {"array_v1", IRK_FIELDS({.encoding = IRK_FIELD_ATTRIBUTE, .count = IRK_LIST}), .text = "<[$0]>"},
    [2] = {"bool_v1", IRK_FIELDS({.style = IRK_SHOW_BOOL}), .text = "<$0>"},
    [3] = ENUM("comparison_direction_v1", "", "EQ NE GE GT LE LT"),
    [4] = ENUM("comparison_type_v1", "", "NOTYPE FLOAT TOTALORDER SIGNED UNSIGNED"),
    [5] = ENUM("api_version_v1", "API_VERSION_",
               "UNSPECIFIED ORIGINAL STATUS_RETURNING STATUS_RETURNING_UNIFIED TYPED_FFI"),
    [6] = {"dict_v1", IRK_FIELDS({.encoding = IRK_FIELD_ATTRIBUTE, .count = IRK_PAIRS}), .text = "<{$0}>"},
    [7] = ENUM("fft_type_v1", "", "FFT IFFT RFFT IRFFT"),
    [8] = {"float_v1", IRK_FIELDS(TYPE, {.encoding = IRK_FIELD_BITS}), .print = print_float},
    [9] = {"integer_v1", IRK_FIELDS(TYPE, {.encoding = IRK_FIELD_BITS}), .print = print_integer},
    [10] = {"output_operand_alias_v1", IRK_FIELDS(SIZES, SIGNED, SIZES),
            .text = "<outputTupleIndices = [$0], operandIndex = $1, operandTupleIndices = [$2]>"},
    [11] = ENUM("precision_v1", "", "DEFAULT HIGH HIGHEST"),
    [12] = ENUM("rng_algorithm_v1", "", "DEFAULT THREE_FRY PHILOX"),
    [13] = ENUM("rng_distribution_v1", "", "UNIFORM=1 NORMAL"),
    [14] = {"string_v1", IRK_FIELDS({.encoding = IRK_FIELD_OWN_STRING}), .text = "<$0>"},
    [15] = {"tensor_v1", IRK_FIELDS(TYPE, {.encoding = IRK_FIELD_OWN_BLOB}), .print = print_tensor},
    [16] = ENUM("transpose_v1", "", "TRANSPOSE_INVALID NO_TRANSPOSE TRANSPOSE ADJOINT"),
    [17] = {"type_v1", IRK_FIELDS(TYPE), .text = "<$0>"},
    [18] = {"type_extensions_v1", IRK_FIELDS(SIZES), .text = "<bounds = [$0]>"},
    [19] = ENUM("result_accuracy_mode_v1", "", "DEFAULT HIGHEST TOLERANCE"),
    [20] = {"result_accuracy_v1", IRK_FIELDS(DOUBLE, DOUBLE, SIGNED, ATTRIBUTE),
            .text = "<atol = $0, rtol = $1, ulps = $2, mode = $3>"},
    [21] = {"sub_axis_info_v1", IRK_FIELDS(SIGNED, SIGNED), .text = "<pre_size = $0, size = $1>"},
    [22] = {"axis_ref_v1", IRK_FIELDS(ATTRIBUTE, {.encoding = IRK_FIELD_ANNOUNCED_ATTRIBUTE}),
            .text = "<name = $0$?1, sub_axis_info = $1$.>"},
    [23] = {"replica_group_mesh_axes_v1", IRK_FIELDS(ATTRIBUTE, ATTRIBUTE), .text = "<mesh = $0, axes = $1>"},
    [24] = {"mesh_axis_v1", IRK_FIELDS(ATTRIBUTE, SIGNED), .text = "<name = $0, size = $1>"},
    [25] = {"mesh_v1", IRK_FIELDS(ATTRIBUTE, {.encoding = IRK_FIELD_OPTIONAL_ATTRIBUTE}),
            .text = "<axes = $0$?1, device_ids = $1$.>"},
};

static const irk_schema types[] = {
    [0] = {.mnemonic = "bool_v1"},
    [COMPLEX_TYPE] = {"complex_v1", IRK_FIELDS(TYPE), .text = "<$0>"},
    [2] = {.mnemonic = "bf16_v1"},
    [3] = {.mnemonic = "f16_v1"},
    [4] = {.mnemonic = "f32_v1"},
    [5] = {.mnemonic = "f64_v1"},
    [6] = {.mnemonic = "f8E4M3FN_v1"},
    [7] = {.mnemonic = "f8E5M2_v1"},
    [8] = {"func_v1", IRK_FIELDS(TYPES, TYPES), .print = print_function},
    [9] = {.mnemonic = "index_v1"},
    [10] = {.mnemonic = "i4_v1"},
    [11] = {.mnemonic = "i8_v1"},
    [12] = {.mnemonic = "i16_v1"},
    [13] = {.mnemonic = "i32_v1"},
    [14] = {.mnemonic = "i64_v1"},
    [15] = {.mnemonic = "ui4_v1"},
    [16] = {.mnemonic = "ui8_v1"},
    [17] = {.mnemonic = "ui16_v1"},
    [18] = {.mnemonic = "ui32_v1"},
    [19] = {.mnemonic = "ui64_v1"},
    [RANKED_TENSOR_TYPE] = {"tensor_v1", IRK_FIELDS(SHAPE, TYPE), .text = "<$0$1>"},
    [21] = {"tensor_v1", IRK_FIELDS(ATTRIBUTE, SHAPE, TYPE), .text = "<$1$2, $0>"},
    [22] = {.mnemonic = "token_v1"},
    [23] = {"tuple_v1", IRK_FIELDS(TYPES), .text = "<$0>"},
    [24] = {"quant_v1", IRK_FIELDS(UNSIGNED, TYPE, TYPE, DOUBLE, SIGNED, SIGNED, SIGNED),
            .text = "<$1:$2, $3:$4, $5:$6, $0>"},
    [25] = {"unranked_tensor_v1", IRK_FIELDS(TYPE), .text = "<$0>"},
    [26] = {.mnemonic = "witness_v1"},
    [27] = {.mnemonic = "f8E4M3FNUZ_v1"},
    [28] = {.mnemonic = "f8E5M2FNUZ_v1"},
    [29] = {.mnemonic = "f8E4M3B11FNUZ_v1"},
    [30] = {"quant_per_axis_v1",
            IRK_FIELDS(UNSIGNED, TYPE, TYPE, UNSIGNED, SIGNED, SIGNED,
                       {.encoding = IRK_FIELD_DOUBLE, .count = IRK_LIST},
                       {.encoding = IRK_FIELD_SIGNED, .count = IRK_LIST}),
            .text = "<$1:$2, $3, [$6], [$7], $4:$5, $0>"},
    [31] = {.mnemonic = "i2_v1"},
    [32] = {.mnemonic = "ui2_v1"},
    [33] = {.mnemonic = "none_v1"},
    [34] = {.mnemonic = "tf31_v1"},
    [35] = {.mnemonic = "f8E4M3_v1"},
    [36] = {.mnemonic = "f8E3M4_v1"},
    [37] = {.mnemonic = "f4E2M1FN_v1"},
    [38] = {.mnemonic = "f6E2M3FN_v1"},
    [39] = {.mnemonic = "f6E3M2FN_v1"},
    [40] = {.mnemonic = "f8E8M0FNU_v1"},
    [41] = {"buffer_v1", IRK_FIELDS(SHAPE, TYPE), .text = "<$0$1>"},
    [42] = {"future_v1", IRK_FIELDS(TYPES), .text = "<$0>"},
};

static const irk_schemas schemas = {"vhlo", attributes,          IRK_COUNT_OF(attributes),
                                    types,  IRK_COUNT_OF(types), width_of};

IRK_DEFINE_RECORD_CODEC(irk_vhlo_codec, &schemas);
