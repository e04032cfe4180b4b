/* Ops that are spelled as an older release spells them. */
#include "ir/ops/slots.h"
#include "ir/text/parse/internal.h"

bool irk_parse_older_form(irk_parser *parser) {
    const irk_op_hooks *hooks = &parser->state->kind->hooks;
    const char *start = parser->at;
    if (hooks->parse_older(parser) || !irk_parser_ok(parser)) {
        return true;
    }
    irk_op_state *state = parser->state;
    state->names.count = state->attributes.count = state->result_types.count = 0;
    irk_parser_rewind(parser, start);
    return false;
}

static void keep_attribute(irk_parser *parser, irk_string name, irk_attribute value) {
    if (value.id) {
        (void)irk_parser_push(parser, &parser->state->attributes, (irk_named_attribute){name, value});
    }
}

static void change_kind(irk_parser *parser, const irk_op_kind *kind) {
    irk_op_state *state = parser->state;
    if (!kind) {
        irk_parser_out_of_memory(parser);
        return;
    }
    for (uint32_t i = 0; i < irk_op_kind_slot_count(state->kind); i++) {
        keep_attribute(parser, state->kind->definition->slots[i].name, state->slots[i]);
    }
    for (uint32_t i = 0; i < irk_attribute_count(parser->module, state->unregistered_properties); i++) {
        irk_named_attribute entry = irk_dictionary_entry(parser->module, state->unregistered_properties, i);
        keep_attribute(parser, entry.name, entry.value);
    }
    if (state->op.index) {
        irk_parser_error(parser, state->place, "'%s' cannot have regions", state->kind->name.data);
    }
    state->unregistered_properties.id = 0;
    state->kind = kind;
    state->defaults = irk_resolve(parser->module, irk_properties_defaults(parser->module, kind));
    memset(state->slots, 0, irk_op_kind_slot_count(kind) * sizeof *state->slots);
}

void irk_parser_rename_op(irk_parser *parser, irk_string name) {
    change_kind(parser, irk_parser_op_kind(parser, name));
}

void irk_parser_make_opaque(irk_parser *parser) {
    if (irk_parser_require_main(parser)) {
        change_kind(parser, irk_op_kind_create(parser->module, parser->state->kind->name, NULL, false));
    }
}

irk_attribute irk_parser_take_attribute(irk_parser *parser, const char *name) {
    irk_named_attribute_vector *attributes = &parser->state->attributes;
    for (uint32_t i = 0; i < attributes->count; i++) {
        irk_named_attribute entry = attributes->items[i];
        if (irk_string_is(entry.name, name)) {
            attributes->items[i] = irk_vector_pop(attributes);
            return entry.value;
        }
    }
    return (irk_attribute){0};
}

irk_block irk_parser_block(const irk_parser *parser) {
    return parser->tables->scope.block;
}
