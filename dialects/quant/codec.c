#include "dialects/quant/codec.h"

#include "ir/entries/attribute.h"

enum {
    RELEASE_WITH_RECORDS = 17,
    RELEASE_WITH_SUB_CHANNELS = 21,
};

/* `<i8` or `<u4<0:7>`. The range's two ends start at the field `least`. */
static bool print_storage(irk_printer *printer, const irk_record_view *record, uint32_t least) {
    irk_type storage = irk_node_type(record->node, 0);
    uint32_t width = irk_type_width(printer->module, storage);
    if (irk_type_kind(printer->module, storage) != IRK_TYPE_INTEGER || !width ||
        width > IRK_QUANT_MAX_WIDTH) {
        return false;
    }
    bool is_signed = (uint64_t)record->fields[0].numbers[0] & IRK_QUANT_IS_SIGNED;
    const int64_t *range = record->fields[least].numbers;
    irk_buffer_format(&printer->out, "<%c%u", is_signed ? 'i' : 'u', width);
    if (range[0] != irk_quant_least(is_signed, width) || range[1] != irk_quant_most(is_signed, width)) {
        irk_buffer_format(&printer->out, "<%jd:%jd>", (intmax_t)range[0], (intmax_t)range[1]);
    }
    return true;
}

static bool print_any(irk_printer *printer, const irk_record_view *record) {
    bool is_expressed = record->node->numbers[0] == IRK_QUANT_ANY_EXPRESSED;
    return print_storage(printer, record, is_expressed ? 3 : 2) &&
           irk_record_print_text(printer, record, is_expressed ? ":$2>" : ">");
}

static bool print_uniform(irk_printer *printer, const irk_record_view *record) {
    return print_storage(printer, record, 5) && irk_record_print_text(printer, record, ":$2, $3$?4:$4$.>");
}

static void print_zero_point(irk_printer *printer, int64_t zero_point) {
    if (zero_point) {
        irk_print_char(printer, ':');
        irk_print_integer(printer, zero_point);
    }
}

static bool print_per_axis(irk_printer *printer, const irk_record_view *record) {
    irk_field_values scales = record->fields[6];
    irk_field_values zero_points = record->fields[7];
    if (scales.count != zero_points.count || !print_storage(printer, record, 4)) {
        return false;
    }
    irk_record_print_text(printer, record, ":$2:$3, {");
    for (uint32_t i = 0; i < scales.count; i++) {
        irk_print_text(printer, i ? "," : "");
        irk_print_double(printer, scales.numbers[i]);
        print_zero_point(printer, zero_points.numbers[i]);
    }
    irk_print_text(printer, "}>");
    return true;
}

static irk_attribute element_at(irk_module *module, const irk_node *dense, uint64_t position) {
    uint64_t words[2] = {0};
    irk_dense_element(module, dense, position, words);
    return irk_bits_attribute(module, irk_type_element(module, irk_node_type(dense, 0)), words,
                              IRK_COUNT_OF(words));
}

/* Prints a brace for each dimension that starts at this element. */
static void print_braces(irk_printer *printer, const irk_node *type, uint64_t position, char brace) {
    for (uint32_t i = type->number_count; i-- > 0 && position % (uint64_t)type->numbers[i] == 0;) {
        irk_print_char(printer, brace);
        position /= (uint64_t)type->numbers[i];
    }
}

static bool holds_scalars(irk_module *module, const irk_node *dense, int64_t count) {
    irk_type type = irk_node_type(dense, 0);
    uint32_t width = irk_type_width(module, irk_type_element(module, type));
    return dense->kind == IRK_ATTRIBUTE_DENSE_ELEMENTS && irk_type_element_count(module, type) == count &&
           width && width <= 128;
}

static bool print_sub_channel(irk_printer *printer, const irk_record_view *record) {
    irk_module *module = printer->module;
    const irk_node *scales = irk_node_child(module, record->node, 2);
    const irk_node *zero_points = irk_node_child(module, record->node, 3);
    int64_t count = irk_type_element_count(module, irk_node_type(scales, 0));
    if (count <= 0 || count > IRK_MAX_TABLE_SIZE || !holds_scalars(module, scales, count) ||
        !holds_scalars(module, zero_points, count) || record->fields[5].count != record->fields[6].count ||
        !print_storage(printer, record, 3)) {
        return false;
    }
    irk_record_print_text(printer, record, ":$2:{");
    for (uint32_t i = 0; i < record->fields[5].count; i++) {
        irk_buffer_format(&printer->out, "%s%jd:%jd", i ? ", " : "", (intmax_t)record->fields[5].numbers[i],
                          (intmax_t)record->fields[6].numbers[i]);
    }
    irk_print_char(printer, '}');
    const irk_node *type = irk_node_child(module, scales, 0);
    for (uint64_t i = 0; i < (uint64_t)count && !printer->out.failed; i++) {
        irk_print_text(printer, ", ");
        print_braces(printer, type, i, '{');
        irk_print_attribute_without_type(printer, element_at(module, scales, i));
        print_zero_point(printer, irk_attribute_integer(module, element_at(module, zero_points, i)));
        print_braces(printer, type, i + 1, '}');
    }
    irk_print_char(printer, '>');
    return true;
}

#define UNSIGNED {.encoding = IRK_FIELD_UNSIGNED}
#define SIGNED {.encoding = IRK_FIELD_SIGNED}
#define NUMBERS {.encoding = IRK_FIELD_SIGNED, .count = IRK_LIST}
#define DOUBLE {.encoding = IRK_FIELD_DOUBLE}
#define DOUBLES {.encoding = IRK_FIELD_DOUBLE, .count = IRK_LIST}
#define ATTRIBUTE {.encoding = IRK_FIELD_ATTRIBUTE}
#define TYPE {.encoding = IRK_FIELD_TYPE}

/* All but the calibrated one start with flags and a storage type, and have a range of stored values. */
static const irk_schema types[] = {
    [IRK_QUANT_ANY] = {"any", IRK_FIELDS(UNSIGNED, TYPE, SIGNED, SIGNED), .print = print_any},
    [IRK_QUANT_ANY_EXPRESSED] = {"any", IRK_FIELDS(UNSIGNED, TYPE, TYPE, SIGNED, SIGNED), .print = print_any},
    [IRK_QUANT_CALIBRATED] = {"calibrated", IRK_FIELDS(TYPE, DOUBLE, DOUBLE), .text = "<$0<$1:$2>>"},
    [IRK_QUANT_UNIFORM] = {"uniform", IRK_FIELDS(UNSIGNED, TYPE, TYPE, DOUBLE, SIGNED, SIGNED, SIGNED),
                           .print = print_uniform},
    [IRK_QUANT_PER_AXIS] = {"uniform",
                            IRK_FIELDS(UNSIGNED, TYPE, TYPE, UNSIGNED, SIGNED, SIGNED, DOUBLES, NUMBERS),
                            .print = print_per_axis},
    [IRK_QUANT_SUB_CHANNEL] = {"uniform",
                               IRK_FIELDS(UNSIGNED, TYPE, TYPE, SIGNED, SIGNED, NUMBERS, NUMBERS, ATTRIBUTE,
                                          ATTRIBUTE),
                               .print = print_sub_channel},
};

const irk_schemas irk_quant_schemas = {.dialect = "quant", .types = types, .type_count = IRK_COUNT_OF(types)};

static irk_entry decode(irk_entry_reader *reader, bool is_type) {
    return irk_record_decode(&irk_quant_schemas, reader, is_type);
}

static irk_encoding encode(irk_entry_writer *writer, const irk_node *node) {
    uint32_t release = irk_module_likely_release(writer->module);
    if (node->numbers[0] == IRK_QUANT_SUB_CHANNEL && release < RELEASE_WITH_SUB_CHANNELS) {
        return IRK_NOT_ENCODED;
    }
    return release < RELEASE_WITH_RECORDS ? irk_record_encode_as_text(writer, node)
                                          : irk_record_encode(&irk_quant_schemas, writer, node);
}

static bool print(irk_printer *printer, const irk_node *node) {
    return irk_record_print(&irk_quant_schemas, printer, node);
}

const irk_dialect_codec irk_quant_codec = {
    .decode = decode, .encode = encode, .print = print, .parse = irk_quant_parse};
