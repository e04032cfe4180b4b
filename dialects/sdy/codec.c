/* The attributes of Shardy, which JAX exports carry. As with VHLO, their text is left as text. */
#include "dialects/common/record.h"

enum {
    MESH = 2,
    /* Factors are called i to z, then z_1, z_2 and so on. */
    LAST_LETTERED_FACTOR = 'z' - 'i',
};

static void print_factor(irk_printer *printer, int64_t factor) {
    if (factor >= 0 && factor <= LAST_LETTERED_FACTOR) {
        irk_print_char(printer, (char)('i' + factor));
    } else {
        irk_print_text(printer, "z_");
        irk_print_integer(printer, factor < 0 ? factor : factor - LAST_LETTERED_FACTOR);
    }
}

static void print_factors(irk_printer *printer, irk_field_values factors, const char *separator) {
    for (uint32_t i = 0; i < factors.count; i++) {
        irk_print_text(printer, i ? separator : "");
        print_factor(printer, factors.numbers[i]);
    }
}

static bool print_dimension_mapping(irk_printer *printer, const irk_record_view *record) {
    print_factors(printer, record->fields[0], "");
    return true;
}

static bool print_rule(irk_printer *printer, const irk_record_view *record) {
    static const char *const kinds[] = {" reduction={", " need_replication={", " permutation={",
                                        " blocked_propagation={"};
    bool is_spelled = irk_record_print_text(printer, record, "<($1)->($2)$?0 {$.");
    for (uint32_t i = 0; i < record->fields[0].count; i++) {
        irk_print_comma(printer, i);
        print_factor(printer, i);
        irk_print_char(printer, '=');
        irk_print_integer(printer, record->fields[0].numbers[i]);
    }
    irk_record_print_text(printer, record, "$?0}$.");
    for (size_t i = 0; i < IRK_COUNT_OF(kinds); i++) {
        if (record->fields[3 + i].count) {
            irk_print_text(printer, kinds[i]);
            print_factors(printer, record->fields[3 + i], ", ");
            irk_print_char(printer, '}');
        }
    }
    return is_spelled && irk_record_print_text(printer, record, "$?7, custom$.>");
}

static bool print_dimension(irk_printer *printer, const irk_record_view *record) {
    bool is_closed = record->fields[1].numbers[0];
    return irk_record_print_text(printer, record, is_closed ? "{$0}$?2p$2$." : "{$0$?0, $.?}$?2p$2$.");
}

/* The three versions differ in the fields at their ends. */
static bool print_sharding(irk_printer *printer, const irk_record_view *record) {
    irk_record_view mesh;
    uint32_t field_count = record->schema->field_count;
    bool is_inline = irk_record_open(printer->module, record->schemas,
                                     irk_node_child(printer->module, record->node, 0), &mesh) &&
                     mesh.node->numbers[0] == MESH;
    irk_print_text(printer, is_inline ? "<mesh" : "<");
    return (is_inline ? irk_record_print_text(printer, &mesh, mesh.schema->text)
                      : irk_record_print_field(printer, record, 0)) &&
           irk_record_print_text(printer, record, ", [$1]$?2, replicated={$2}$.") &&
           (field_count < 4 ||
            irk_record_print_text(printer, record,
                                  field_count == 4 ? "$?3, unreduced={$3}$." : "$?3, unreduced=$4{$3}$.")) &&
           irk_record_print_text(printer, record, ">");
}

static const irk_cases reductions = {"", "sum max min"};

#define ATTRIBUTE {.encoding = IRK_FIELD_ATTRIBUTE}
#define BODIES {.encoding = IRK_FIELD_ATTRIBUTE, .count = IRK_LIST, .style = IRK_SHOW_BODY}
#define STRING {.encoding = IRK_FIELD_STRING}
#define BYTE {.encoding = IRK_FIELD_BYTE}
#define SIGNED {.encoding = IRK_FIELD_SIGNED}
#define NUMBERS {.encoding = IRK_FIELD_SIGNED, .count = IRK_LIST}

static const irk_schema attributes[] = {
    [0] = {"manual_axes", IRK_FIELDS({.encoding = IRK_FIELD_ATTRIBUTE, .count = IRK_LIST}), .text = "{$0}"},
    [1] = {"mesh_axis", IRK_FIELDS(STRING, SIGNED), .text = "$0=$1"},
    [MESH] = {"mesh", IRK_FIELDS(BODIES, NUMBERS), .text = "<[$0]$?1, device_ids=[$1]$.>"},
    [3] = {"sub_axis_info", IRK_FIELDS(SIGNED, SIGNED), .text = "($0)$1"},
    [4] = {"axis_ref", IRK_FIELDS(STRING, {.encoding = IRK_FIELD_OPTIONAL_ATTRIBUTE, .style = IRK_SHOW_BODY}),
           .text = "$0$?1:$1$."},
    [5] = {"dimension_sharding", IRK_FIELDS(BODIES, BYTE, {.count = IRK_MAYBE}), .text = "{",
           .print = print_dimension},
    [6] = {"sharding", IRK_FIELDS(ATTRIBUTE, BODIES, BODIES), .print = print_sharding},
    [7] = {"sharding_per_value", IRK_FIELDS(BODIES), .text = "<[$0]>"},
    [8] = {"dim_mapping ", IRK_FIELDS(NUMBERS), .text = "i", .print = print_dimension_mapping},
    [9] = {"tensor_mapping", IRK_FIELDS(BODIES), .text = "[$0]"},
    [10] = {"op_sharding_rule", IRK_FIELDS(NUMBERS, BODIES, BODIES, NUMBERS, NUMBERS, NUMBERS, NUMBERS, BYTE),
            .print = print_rule},
    [11] = {"axis_ref_list", IRK_FIELDS(BODIES), .text = "{$0}"},
    [12] = {"list_of_axis_ref_lists", IRK_FIELDS(BODIES), .text = "[$0]"},
    [13] = {"all_to_all_param", IRK_FIELDS(BODIES, SIGNED, SIGNED), .text = "{$0}: $1->$2"},
    [14] = {"all_to_all_param_list", IRK_FIELDS(BODIES), .text = "[$0]"},
    [15] = {"sharding", IRK_FIELDS(ATTRIBUTE, BODIES, BODIES, BODIES), .print = print_sharding},
    [16] = {"sharding_per_value", IRK_FIELDS(BODIES), .text = "<[$0]>"},
    [17] = {"sharding",
            IRK_FIELDS(ATTRIBUTE, BODIES, BODIES, BODIES,
                       {.encoding = IRK_FIELD_SIGNED, .style = IRK_SHOW_CASE, .cases = &reductions}),
            .print = print_sharding},
};

static const irk_schemas schemas = {
    .dialect = "sdy", .attributes = attributes, .attribute_count = IRK_COUNT_OF(attributes)};

IRK_DEFINE_RECORD_CODEC(irk_sdy_codec, &schemas);
