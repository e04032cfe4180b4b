/* Release 15 had other names for some attributes, and kept segment sizes in a vector. */
/* The generic form of patterns as release 15 wrote it. */
#include "ir/text/syntax.h"

#include "ir/entries/attribute.h"
#include "ir/entries/spelling.h"

enum {
    MOST_SEGMENTS = 3,
};

static void add_attribute(irk_parser *parser, const char *name, irk_attribute value) {
    if (value.id) {
        (void)irk_parser_push(parser, &parser->state->attributes,
                              (irk_named_attribute){irk_string_of(name), value});
    }
}

/* Returns whether the sizes were a vector. */
static bool upgrade_segments(irk_parser *parser, uint32_t count) {
    irk_module *module = parser->module;
    irk_attribute sizes = irk_parser_take_attribute(parser, "operand_segment_sizes");
    bool is_vector = irk_attribute_kind(module, sizes) == IRK_ATTRIBUTE_DENSE_ELEMENTS &&
                     irk_type_equal(module, irk_attribute_type(module, sizes),
                                    irk_type_of_text(module, count == 2 ? "vector<2xi32>" : "vector<3xi32>"));
    if (is_vector) {
        int64_t numbers[MOST_SEGMENTS];
        for (uint32_t i = 0; i < count; i++) {
            int32_t number = 0;
            irk_dense_element(module, irk_attribute_node(module, sizes), i, &number);
            numbers[i] = number;
        }
        sizes = irk_dense_array_attribute(module, 32, numbers, count);
    }
    add_attribute(parser, "operand_segment_sizes", sizes);
    return is_vector;
}

static void upgrade_operation(irk_parser *parser) {
    if (upgrade_segments(parser, MOST_SEGMENTS)) {
        add_attribute(parser, "opName", irk_parser_take_attribute(parser, "name"));
        add_attribute(parser, "attributeValueNames", irk_parser_take_attribute(parser, "attributeNames"));
    }
}

static void rename_attribute(irk_op op, const char *old_name, const char *name) {
    irk_attribute value = irk_op_attribute(op, old_name);
    if (value.id) {
        irk_op_set_attribute(op, irk_string_of(old_name), (irk_attribute){0});
        irk_op_set_attribute(op, irk_string_of(name), value);
    }
}

/* To the newest release an old `pdl.type` is a valid op with an attribute of no meaning. Only the rewrite
 * that ends the pattern shows which release wrote it. */
static void upgrade_rewrite(irk_parser *parser) {
    if (!upgrade_segments(parser, 2)) {
        return;
    }
    irk_op pattern = irk_block_parent(irk_parser_block(parser));
    if (!irk_op_is(pattern, "pdl.pattern")) {
        return;
    }
    IRK_WALK_PRE_ORDER(op, pattern) {
        if (irk_op_is(op, "pdl.type")) {
            rename_attribute(op, "type", "constantType");
        } else if (irk_op_is(op, "pdl.types")) {
            rename_attribute(op, "types", "constantTypes");
        }
    }
}

static const irk_op_hooks forms[] = {
    {"operation", .upgrade = upgrade_operation},
    {"rewrite", .upgrade = upgrade_rewrite},
};

const irk_hook_table irk_pdl_older_syntax = {IRK_OP_HOOKS(forms), .is_for_any_op = true};
