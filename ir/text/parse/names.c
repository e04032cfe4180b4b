/* The names of values and blocks. Each spelling gets a row once; regions bind rows and unbind them when they
 * end. A value that is used before its definition has a placeholder until its body is read. */
#include "ir/ops/uses.h"
#include "ir/support/compiler.h"
#include "ir/text/parse/internal.h"

irk_operand_name irk_parse_operand(irk_parser *parser) {
    irk_string name = irk_parse_suffixed(parser, '%', "a value such as %name");
    uint32_t number = 0;
    if (irk_peek(parser) == '#' && parser->at + 1 < parser->end && irk_is_digit(parser->at[1])) {
        parser->at++;
        int64_t written = irk_parse_size(parser);
        number = (uint32_t)IRK_MIN(written, (int64_t)UINT32_MAX);
    }
    return (irk_operand_name){{name.data, name.size}, number};
}

bool irk_parse_operands(irk_parser *parser, irk_operand_name_vector *names) {
    for (bool continues = irk_peek(parser) == '%'; continues; continues = irk_accept(parser, ',')) {
        irk_operand_name name = irk_parse_operand(parser);
        (void)irk_parser_push(parser, names, name);
    }
    return irk_parser_ok(parser);
}

/* The value that a use means; none after an error. */
IRK_ALWAYS_INLINE irk_value pick_value(irk_parser *parser, const irk_binding *binding, irk_operand_name use,
                                       irk_type type) {
    if (use.number >= binding->count) {
        irk_parser_error(parser, use.name.data, "'%.*s' has no result #%u", IRK_SPELL(use.name), use.number);
        return (irk_value){0};
    }
    irk_value value = {binding->first.body, binding->first.index + use.number};
    irk_type defined = irk_value_row_of(value)->type;
    if (defined.id != type.id && !irk_type_equal(parser->module, defined, type)) {
        irk_parser_error(parser, use.name.data,
                         "this use of '%.*s' expects the type '%s', but it has the type '%s'",
                         IRK_SPELL(use.name), irk_parser_describe(parser, type.id),
                         irk_parser_describe(parser, defined.id));
        return (irk_value){0};
    }
    return value;
}

IRK_SELDOM irk_value use_early(irk_parser *parser, irk_name_row *row, irk_string text, uint32_t number,
                               irk_type type) {
    irk_operand_name name = {text, number};
    irk_parser_tables *tables = parser->tables;
    irk_value placeholder = irk_placeholder_create(tables->scope.region.body, type);
    if (irk_parser_made(parser, placeholder.index) &&
        irk_parser_push(parser, &tables->early_uses, (irk_early_use){name, placeholder, row->early_use})) {
        row->early_use = tables->early_uses.count;
    }
    return placeholder;
}

irk_value irk_find_value(const irk_parser *parser, irk_string name) {
    uint32_t binding = irk_meaning_of(parser, &parser->tables->names, name);
    return binding ? parser->tables->bindings.items[binding - 1].first : (irk_value){0};
}

static irk_string spell_member(irk_parser *parser, irk_operand_name name) {
    irk_buffer *key = &parser->tables->scratch;
    key->size = 0;
    irk_buffer_format(key, "%.*s#%u", IRK_SPELL(name.name), name.number);
    return irk_buffer_string(key);
}

/* The argument in this body that is named after one of several results, as `%0#1`; or none. */
IRK_SELDOM irk_value find_member(irk_parser *parser, irk_operand_name name) {
    irk_value value = irk_find_value(parser, spell_member(parser, name));
    return value.body == parser->tables->scope.region.body ? value : (irk_value){0};
}

IRK_ALWAYS_INLINE bool add_use(irk_parser *parser, irk_operand_name name, irk_type type) {
    irk_parser_tables *tables = parser->tables;
    uint32_t position =
        type.id ? irk_add_name(parser, &tables->names, name.name) : irk_parser_out_of_memory(parser);
    if (!position) {
        return false;
    }
    irk_name_row *row = &tables->names.rows.items[position - 1];
    const irk_binding *binding = row->meaning ? &tables->bindings.items[row->meaning - 1] : NULL;
    if (binding && binding->first.body != tables->scope.region.body) {
        return irk_parser_error(parser, name.name.data,
                                "'%.*s' is defined outside an op that is isolated from above",
                                IRK_SPELL(name.name));
    }
    irk_value value = binding ? pick_value(parser, binding, name, type)
                              : use_early(parser, row, name.name, name.number, type);
    return irk_parser_ok(parser) && irk_parser_push(parser, &parser->state->operands, value);
}

bool irk_add_plain_operand(irk_parser *parser, irk_string name, irk_type type) {
    return add_use(parser, (irk_operand_name){name, 0}, type);
}

bool irk_add_operand(irk_parser *parser, irk_operand_name name, irk_type type) {
    irk_value member =
        name.number && parser->tables->binds_members ? find_member(parser, name) : (irk_value){0};
    if (!member.index) {
        return add_use(parser, name, type);
    }
    member = pick_value(parser, &(irk_binding){.first = member, .count = 1}, (irk_operand_name){name.name, 0},
                        type);
    return irk_parser_ok(parser) && irk_parser_push(parser, &parser->state->operands, member);
}

bool irk_add_operands(irk_parser *parser, const irk_operand_name *names, uint32_t name_count,
                      const irk_type *types, uint32_t type_count, const char *place) {
    if (name_count != type_count) {
        return irk_parser_error(parser, place, "there are %u operands, but %u types for them", name_count,
                                type_count);
    }
    for (uint32_t i = 0; i < name_count; i++) {
        irk_add_operand(parser, names[i], types[i]);
    }
    return irk_parser_ok(parser);
}

/* The newest early uses are those of the innermost body, and only they can mean this definition. */
static void answer_early_uses(irk_parser *parser, irk_name_row *row, const irk_binding *binding) {
    irk_parser_tables *tables = parser->tables;
    while (row->early_use &&
           tables->early_uses.items[row->early_use - 1].placeholder.body == binding->first.body) {
        irk_early_use *use = &tables->early_uses.items[row->early_use - 1];
        irk_value value = pick_value(parser, binding, use->name, irk_value_type(use->placeholder));
        if (!irk_map_set(parser->context, &tables->definitions, IRK_HANDLE_KEY(use->placeholder),
                         value.index)) {
            irk_parser_out_of_memory(parser);
        }
        use->placeholder.index = 0;
        row->early_use = use->previous;
    }
}

static inline void bind_row(irk_parser *parser, uint32_t position, irk_string name, irk_value first,
                            uint32_t count) {
    irk_parser_tables *tables = parser->tables;
    irk_name_row *row = &tables->names.rows.items[position - 1];
    if (row->meaning && tables->bindings.items[row->meaning - 1].first.body == first.body) {
        irk_parser_error(parser, name.data, "redefinition of the value '%.*s'", IRK_SPELL(name));
    } else if (irk_parser_push(parser, &tables->bindings,
                               (irk_binding){{first.body, first.index}, count, position, row->meaning})) {
        row->meaning = tables->bindings.count;
        if (row->early_use) {
            answer_early_uses(parser, row, irk_vector_last(&tables->bindings));
        }
    }
}

void irk_bind_values(irk_parser *parser, irk_string name, irk_value first, uint32_t count) {
    uint32_t position = irk_add_name(parser, &parser->tables->names, name);
    if (position) {
        bind_row(parser, position, name, first, count);
    }
}

void irk_bind_member(irk_parser *parser, irk_operand_name name, irk_value argument) {
    if (find_member(parser, name).index) {
        irk_parser_error(parser, name.name.data, "redefinition of the value '%.*s#%u'", IRK_SPELL(name.name),
                         name.number);
    }
    irk_string key = irk_parser_keep(parser, spell_member(parser, name));
    uint32_t position = irk_add_name(parser, &parser->tables->names, key);
    if (position) {
        bind_row(parser, position, name.name, argument, 1);
        parser->tables->binds_members = true;
    }
}

static void replace_placeholders(const irk_map *definitions, irk_body *body) {
    for (irk_op op = {body, 1}; op.index < body->rows.ops.count; op.index++) {
        for (uint32_t position = 0; position < irk_op_operand_count(op); position++) {
            irk_value used = irk_op_operand(op, position);
            if (!irk_value_row_of(used)->owner) {
                irk_operand_assign(op, irk_op_row_of(op)->first_operand + position,
                                   (uint32_t)irk_map_get(definitions, IRK_HANDLE_KEY(used)));
            }
        }
    }
}

/* Parses `^name` and returns its label, with a new block if it is the first mention; NULL after an error. */
static irk_label *parse_mention(irk_parser *parser) {
    irk_parser_tables *tables = parser->tables;
    irk_string name = irk_parse_suffixed(parser, '^', "a block such as ^name");
    uint32_t position = irk_add_name(parser, &tables->names, name);
    irk_name_row *row = irk_name_row_at(&tables->names, position);
    if (row && row->meaning <= tables->scope.label_count) {
        irk_label label = {irk_block_create(tables->scope.region, (irk_block){0}), name.data, position,
                           row->meaning};
        if (irk_parser_made(parser, label.block.index) && irk_parser_push(parser, &tables->labels, label)) {
            row->meaning = tables->labels.count;
        }
    }
    return row && irk_parser_ok(parser) ? &tables->labels.items[row->meaning - 1] : NULL;
}

bool irk_parse_successor(irk_parser *parser) {
    const irk_label *label = parse_mention(parser);
    return label && irk_parser_push(parser, &parser->state->successors, label->block);
}

irk_block irk_parse_label(irk_parser *parser) {
    const char *place = parser->at;
    irk_label *label = parse_mention(parser);
    if (!label) {
        return (irk_block){0};
    }
    if (!label->undefined_use) {
        irk_parser_error(parser, place, "redefinition of the block '%.*s'",
                         IRK_SPELL(irk_between(place, irk_suffix_end(place, parser->end))));
    }
    label->undefined_use = NULL;
    irk_parser_made(parser, irk_block_move(label->block, parser->tables->scope.region, (irk_block){0}));
    return label->block;
}

irk_name_scope irk_scope_open(irk_parser *parser, irk_region region, irk_string default_dialect) {
    irk_parser_tables *tables = parser->tables;
    irk_name_scope outer = tables->scope;
    tables->scope = (irk_name_scope){.region = region,
                                     .default_dialect = default_dialect,
                                     .depth = outer.depth + 1,
                                     .binding_count = tables->bindings.count,
                                     .early_use_count = tables->early_uses.count,
                                     .label_count = tables->labels.count};
    return outer;
}

static void close_labels(irk_parser *parser) {
    irk_parser_tables *tables = parser->tables;
    for (uint32_t i = tables->scope.label_count; i < tables->labels.count; i++) {
        irk_label label = tables->labels.items[i];
        tables->names.rows.items[label.name - 1].meaning = label.hidden;
        const char *use = label.undefined_use;
        if (use) {
            irk_parser_error(parser, use, "reference to the undefined block '%.*s'",
                             IRK_SPELL(irk_between(use, irk_suffix_end(use, parser->end))));
        }
    }
    tables->labels.count = tables->scope.label_count;
}

static void close_early_uses(irk_parser *parser) {
    irk_parser_tables *tables = parser->tables;
    for (uint32_t i = tables->scope.early_use_count; i < tables->early_uses.count; i++) {
        irk_early_use use = tables->early_uses.items[i];
        if (use.placeholder.index) {
            irk_parser_error(parser, use.name.name.data, "use of the undeclared value '%.*s'",
                             IRK_SPELL(use.name.name));
        }
    }
    if (tables->early_uses.count > tables->scope.early_use_count && irk_parser_ok(parser)) {
        replace_placeholders(&tables->definitions, tables->scope.region.body);
    }
    tables->early_uses.count = tables->scope.early_use_count;
}

void irk_scope_close(irk_parser *parser, irk_name_scope outer) {
    irk_parser_tables *tables = parser->tables;
    close_labels(parser);
    if (tables->scope.region.body != outer.region.body) {
        close_early_uses(parser);
    }
    while (tables->bindings.count > tables->scope.binding_count) {
        irk_binding binding = irk_vector_pop(&tables->bindings);
        tables->names.rows.items[binding.name - 1].meaning = binding.hidden;
    }
    tables->scope = outer;
}
