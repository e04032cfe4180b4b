/* Regions, blocks and their arguments. */
#include "ir/text/parse/internal.h"

enum {
    MOST_RESERVED_OPS = 4096,
};

/* The recursion through regions is at most IRK_MAX_REGION_DEPTH deep. */

irk_argument_name irk_parse_argument(irk_parser *parser, bool has_type, bool may_have_attributes) {
    irk_argument_name argument = {.name = {irk_parse_suffixed(parser, '%', "an argument such as %name"), 0}};
    if (has_type && irk_expect(parser, ':')) {
        argument.type = irk_parse_type(parser);
    }
    if (may_have_attributes && irk_peek(parser) == '{') {
        argument.attributes = irk_parse_attribute(parser);
    }
    argument.location = irk_parse_optional_location(parser);
    return argument;
}

static void add_argument(irk_parser *parser, irk_block block, irk_argument_name argument) {
    if (!irk_parser_made(parser, argument.type.id)) {
        return;
    }
    irk_string name = argument.name.name;
    if (!argument.location.id) {
        argument.location = name.size ? irk_parser_location(parser, name.data) : parser->state->location;
    }
    irk_value value = irk_block_add_argument(block, argument.type, argument.location);
    if (!irk_parser_made(parser, value.index) || !name.size) {
        return;
    }
    if (argument.name.number) {
        irk_bind_member(parser, argument.name, value);
    } else {
        irk_bind_values(parser, name, value, 1);
    }
}

static irk_block parse_block_header(irk_parser *parser) {
    irk_block block = irk_parse_label(parser);
    if (irk_accept(parser, '(')) {
        for (bool continues = irk_peek(parser) != ')'; continues; continues = irk_accept(parser, ',')) {
            add_argument(parser, block, irk_parse_argument(parser, true, false));
        }
        irk_expect(parser, ')');
    }
    irk_expect(parser, ':');
    return block;
}

static irk_block start_entry_block(irk_parser *parser, const irk_argument_name *arguments, uint32_t count) {
    bool are_named = count && arguments[0].name.name.size;
    if (irk_peek(parser) == '^') {
        if (are_named) {
            irk_parser_error(parser, parser->at,
                             "a region whose arguments are named cannot start with a label");
        }
        return parse_block_header(parser);
    }
    irk_block block = irk_block_create(parser->tables->scope.region, (irk_block){0});
    irk_parser_made(parser, block.index);
    for (uint32_t i = 0; i < count && are_named; i++) {
        add_argument(parser, block, arguments[i]);
    }
    return block;
}

static void parse_blocks(irk_parser *parser, const irk_argument_name *arguments, uint32_t count) {
    irk_name_scope *scope = &parser->tables->scope;
    scope->block = start_entry_block(parser, arguments, count);
    if (parser->state->kind->traits & IRK_TRAIT_SYMBOL_TABLE) {
        irk_parse_ops_in_parallel(parser, false);
    }
    while (parser->at < parser->end && *parser->at != '}') {
        if (*parser->at == '^') {
            scope->block = parse_block_header(parser);
        } else {
            irk_parse_op(parser);
        }
    }
}

irk_region irk_parser_region(irk_parser *parser, uint32_t position) {
    irk_op op = irk_parser_op(parser);
    irk_region region = {op.body, 0};
    while (irk_parser_ok(parser) && irk_op_region_count(op) <= position) {
        region = irk_op_add_region(op);
        irk_parser_made(parser, region.index);
    }
    return region.index || !irk_parser_ok(parser) ? region : irk_op_region(op, position);
}

/* Functions tend to be of a size, and growing a body's rows from nothing takes dozens of allocations. */
static void reserve_like_last_body(irk_parser *parser, irk_body_rows *rows) {
    const irk_body *last = parser->tables->last_body;
    if (last && rows->ops.count == 1 && last->rows.ops.count <= MOST_RESERVED_OPS &&
        !(irk_vector_reserve(parser->context, &rows->ops, last->rows.ops.count) &&
          irk_vector_reserve(parser->context, &rows->values, last->rows.values.count) &&
          irk_vector_reserve(parser->context, &rows->operands, last->rows.operands.count))) {
        irk_parser_out_of_memory(parser);
    }
}

static irk_region nested_region(irk_parser *parser, uint32_t position) {
    if (parser->tables->scope.depth > IRK_MAX_REGION_DEPTH) {
        irk_parser_refuse(parser, parser->at, "regions are nested more than %d deep", IRK_MAX_REGION_DEPTH);
    }
    return irk_parser_region(parser, position);
}

irk_op irk_parse_inline_op(irk_parser *parser, uint32_t position) {
    irk_parser_tables *tables = parser->tables;
    irk_region region = nested_region(parser, position);
    if (irk_peek(parser) != '"') {
        irk_parser_expected(parser, "an op in the generic form");
        return (irk_op){region.body, 0};
    }
    irk_name_scope outer = irk_scope_open(parser, region, tables->inner_dialect);
    tables->scope.block = start_entry_block(parser, NULL, 0);
    irk_parse_op(parser);
    irk_scope_close(parser, outer);
    return irk_block_first_op(irk_region_first_block(region));
}

irk_region irk_parse_region(irk_parser *parser, uint32_t position, const irk_argument_name *arguments,
                            uint32_t argument_count) {
    irk_parser_tables *tables = parser->tables;
    irk_region region = nested_region(parser, position);
    if (!irk_accept(parser, '{')) {
        irk_parser_expected(parser, "'{' to begin a region");
        return region;
    }
    if (argument_count || irk_peek(parser) != '}') {
        irk_string dialect = tables->inner_dialect;
        irk_name_scope outer = irk_scope_open(parser, region, dialect);
        reserve_like_last_body(parser, &region.body->rows);
        parse_blocks(parser, arguments, argument_count);
        if (irk_peek(parser) != '}') {
            irk_parser_expected(parser, "'}' to end the region");
        }
        irk_scope_close(parser, outer);
        tables->last_body = region.body;
        tables->inner_dialect = dialect;
    }
    irk_accept(parser, '}');
    return region;
}

bool irk_ensure_terminator(irk_parser *parser, irk_region region, irk_string name) {
    if (!irk_parser_ok(parser)) {
        return false;
    }
    irk_block block = irk_region_last_block(region);
    block = block.index ? block : irk_block_create(region, (irk_block){0});
    irk_op last = irk_block_last_op(block);
    if (!irk_parser_made(parser, block.index) || !name.size ||
        (last.index && irk_op_has_trait(last, IRK_TRAIT_TERMINATOR))) {
        return irk_parser_ok(parser);
    }
    irk_op_parts parts = {.kind = irk_parser_op_kind(parser, name), .location = parser->state->location};
    return irk_parser_made(parser, irk_op_create(irk_at_end(block), &parts).index);
}
