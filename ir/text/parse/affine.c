/* Affine maps and integer sets. */
#include "ir/entries/affine.h"
#include "ir/text/entry_syntax.h"
#include "ir/text/parse/internal.h"

/* The rules call one another under irk_parser_enter, which limits their depth. */

typedef struct {
    irk_parser *parser;
    irk_affine_builder builder;
    irk_string_map inputs; /* The expression of each name, plus 1. */
    uint32_t counts[2];    /* Of dimensions and of symbols. */
    bool takes_operands;
    irk_operand_name_vector operands[2];
} affine_reader;

static irk_affine_expression parse_sum(affine_reader *reader);

static irk_affine_expression add_input(affine_reader *reader, irk_string name, bool is_symbol) {
    irk_affine_kind kind = is_symbol ? IRK_AFFINE_SYMBOL : IRK_AFFINE_DIMENSION;
    irk_affine_expression input = irk_affine_leaf(&reader->builder, kind, reader->counts[is_symbol]++);
    irk_parser_remember(reader->parser, &reader->inputs, name, input + 1ULL);
    return input;
}

static irk_affine_expression parse_value(affine_reader *reader, bool is_symbol) {
    irk_parser *parser = reader->parser;
    irk_operand_name operand = irk_parse_operand(parser);
    irk_buffer *key = &parser->tables->scratch;
    key->size = 0;
    irk_buffer_format(key, "%.*s#%u", IRK_SPELL(operand.name), operand.number);
    uint64_t known = irk_string_map_get(&reader->inputs, irk_buffer_string(key));
    if (known) {
        return (irk_affine_expression)(known - 1);
    }
    (void)irk_parser_push(parser, &reader->operands[is_symbol], operand);
    return add_input(reader, irk_parser_keep(parser, irk_buffer_string(key)), is_symbol);
}

static irk_affine_expression parse_input(affine_reader *reader) {
    irk_parser *parser = reader->parser;
    if (reader->takes_operands) {
        bool is_symbol = irk_accept_word(parser, "symbol") && irk_expect(parser, '(');
        irk_affine_expression value = parse_value(reader, is_symbol);
        return !is_symbol || irk_expect(parser, ')') ? value : 0;
    }
    irk_string name = irk_accept_identifier(parser);
    uint64_t known = irk_string_map_get(&reader->inputs, name);
    if (!name.size) {
        return irk_parser_expected(parser, "an affine expression");
    }
    if (!known) {
        return irk_parser_error(parser, name.data, "use of undeclared identifier '%.*s'", IRK_SPELL(name));
    }
    return (irk_affine_expression)(known - 1);
}

/* Once the parser has failed, expressions mean nothing, and the builder must not look at them. */
static irk_affine_expression combine(affine_reader *reader, irk_affine_kind kind, irk_affine_expression left,
                                     irk_affine_expression right) {
    irk_parser *parser = reader->parser;
    irk_affine_expression result =
        irk_parser_ok(parser) ? irk_affine_binary(&reader->builder, kind, left, right) : 0;
    if (reader->builder.status == IRK_LIMIT) {
        irk_parser_refuse(parser, parser->at, "an affine expression is nested more than %d deep",
                          IRK_MAX_AFFINE_DEPTH);
    }
    return result;
}

static irk_affine_expression negate(affine_reader *reader, irk_affine_expression operand) {
    return combine(reader, IRK_AFFINE_MUL, operand,
                   irk_affine_leaf(&reader->builder, IRK_AFFINE_CONSTANT, -1));
}

static irk_affine_expression parse_constant(affine_reader *reader) {
    const char *place = reader->parser->at;
    int64_t value = irk_parse_integer(reader->parser);
    if (value < 0) {
        irk_parser_error(reader->parser, place, "this constant is too large for an index");
    }
    return irk_affine_leaf(&reader->builder, IRK_AFFINE_CONSTANT, value);
}

static irk_affine_expression parse_operand(affine_reader *reader) {
    irk_parser *parser = reader->parser;
    if (!irk_parser_enter(parser)) {
        return 0;
    }
    irk_affine_expression operand = 0;
    if (irk_accept(parser, '(')) {
        operand = parse_sum(reader);
        irk_expect(parser, ')');
    } else if (irk_accept(parser, '-')) {
        operand = negate(reader, parse_operand(reader));
    } else {
        operand = irk_is_digit(irk_peek(parser)) ? parse_constant(reader) : parse_input(reader);
    }
    irk_parser_leave(parser);
    return operand;
}

/* Gives IRK_AFFINE_ADD if no operator that binds tighter is next. */
static irk_affine_kind accept_tight_operator(irk_parser *parser) {
    if (irk_accept(parser, '*')) {
        return IRK_AFFINE_MUL;
    }
    if (irk_accept_word(parser, "floordiv")) {
        return IRK_AFFINE_FLOOR_DIV;
    }
    if (irk_accept_word(parser, "ceildiv")) {
        return IRK_AFFINE_CEIL_DIV;
    }
    return irk_accept_word(parser, "mod") ? IRK_AFFINE_MOD : IRK_AFFINE_ADD;
}

static irk_affine_expression parse_product(affine_reader *reader) {
    irk_parser *parser = reader->parser;
    irk_affine_expression left = parse_operand(reader);
    for (;;) {
        const char *place = parser->at;
        irk_affine_kind kind = accept_tight_operator(parser);
        if (kind == IRK_AFFINE_ADD) {
            return left;
        }
        irk_affine_expression right = parse_operand(reader);
        if (irk_parser_ok(parser) && !irk_affine_is_symbolic(&reader->builder, right) &&
            !(kind == IRK_AFFINE_MUL && irk_affine_is_symbolic(&reader->builder, left))) {
            irk_parser_error(parser, place, "non-affine expression: %s must be constant or symbolic",
                             kind == IRK_AFFINE_MUL ? "one factor" : "a divisor");
        }
        left = combine(reader, kind, left, right);
    }
}

static irk_affine_expression parse_sum(affine_reader *reader) {
    irk_parser *parser = reader->parser;
    irk_affine_expression sum = parse_product(reader);
    while (irk_peek(parser) == '+' || irk_peek(parser) == '-') {
        bool is_minus = *parser->at == '-';
        irk_advance(parser, 1);
        irk_affine_expression right = parse_product(reader);
        sum = combine(reader, IRK_AFFINE_ADD, sum, is_minus ? negate(reader, right) : right);
    }
    return sum;
}

static void parse_constraint(affine_reader *reader) {
    irk_parser *parser = reader->parser;
    irk_affine_expression left = parse_sum(reader);
    char relation = irk_peek(parser);
    if (!irk_accept(parser, '>') && !irk_accept(parser, '<') && !irk_accept(parser, '=')) {
        irk_parser_expected(parser, "'>=', '<=' or '=='");
    }
    irk_expect(parser, '=');
    irk_affine_expression right = parse_sum(reader);
    bool is_reversed = relation == '<';
    irk_affine_expression difference = combine(reader, IRK_AFFINE_ADD, is_reversed ? right : left,
                                               negate(reader, is_reversed ? left : right));
    irk_affine_add_result(&reader->builder, difference, relation == '=');
}

/* With a comma for `closer`, there is one result at most. */
static void parse_results(affine_reader *reader, char closer, bool is_set) {
    irk_parser *parser = reader->parser;
    for (bool continues = irk_peek(parser) != closer; continues;
         continues = closer != ',' && irk_accept(parser, ',')) {
        if (is_set) {
            parse_constraint(reader);
        } else {
            irk_affine_add_result(&reader->builder, parse_sum(reader), false);
        }
    }
    if (is_set && !reader->builder.results.count) {
        irk_affine_add_result(&reader->builder, irk_affine_leaf(&reader->builder, IRK_AFFINE_CONSTANT, 0),
                              true);
    }
}

static void declare_input(affine_reader *reader, irk_string name, bool is_symbol) {
    if (irk_string_map_get(&reader->inputs, name)) {
        irk_parser_error(reader->parser, name.data, "redefinition of identifier '%.*s'", IRK_SPELL(name));
    }
    add_input(reader, name, is_symbol);
}

static void parse_input_names(affine_reader *reader, char closer, bool are_symbols) {
    irk_parser *parser = reader->parser;
    for (bool continues = irk_peek(parser) != closer; continues; continues = irk_accept(parser, ',')) {
        declare_input(reader, irk_parse_identifier(parser), are_symbols);
    }
    irk_expect(parser, closer);
}

static irk_attribute finish(affine_reader *reader, irk_entry_kind kind) {
    irk_parser *parser = reader->parser;
    irk_attribute attribute = {0};
    if (irk_parser_ok(parser)) {
        attribute = irk_affine_finish(&reader->builder, kind, reader->counts[0], reader->counts[1]);
    }
    irk_affine_builder_free(&reader->builder);
    irk_string_map_free(parser->context, &reader->inputs);
    return (irk_attribute){irk_parser_made(parser, attribute.id)};
}

irk_attribute irk_parse_affine_body(irk_parser *parser) {
    affine_reader reader = {.parser = parser, .builder = {.module = parser->module}};
    irk_expect(parser, '(');
    parse_input_names(&reader, ')', false);
    if (irk_accept(parser, '[')) {
        parse_input_names(&reader, ']', true);
    }
    bool is_set = irk_accept(parser, ':');
    if (!is_set && !irk_accept_word(parser, "->")) {
        irk_parser_expected(parser, "'->' or ':'");
    }
    irk_expect(parser, '(');
    parse_results(&reader, ')', is_set);
    irk_expect(parser, ')');
    return finish(&reader, is_set ? IRK_ATTRIBUTE_INTEGER_SET : IRK_ATTRIBUTE_AFFINE_MAP);
}

irk_attribute irk_parse_affine_results(irk_parser *parser, irk_affine_names names,
                                       bool (*parse_between)(irk_parser *parser, void *user), void *user) {
    affine_reader reader = {.parser = parser, .builder = {.module = parser->module}};
    for (uint32_t i = 0; i < names.dimension_count; i++) {
        declare_input(&reader, names.dimensions[i], false);
    }
    for (uint32_t i = 0; i < names.symbol_count; i++) {
        declare_input(&reader, names.symbols[i], true);
    }
    do {
        irk_affine_add_result(&reader.builder, parse_sum(&reader), false);
    } while (parse_between && parse_between(parser, user));
    return finish(&reader, IRK_ATTRIBUTE_AFFINE_MAP);
}

irk_attribute irk_parse_affine_map_of_operands(irk_parser *parser, char closer,
                                               irk_operand_name_vector *operands) {
    affine_reader reader = {.parser = parser, .builder = {.module = parser->module}, .takes_operands = true};
    parse_results(&reader, closer, false);
    for (size_t side = 0; side < IRK_COUNT_OF(reader.operands); side++) {
        for (uint32_t i = 0; i < reader.operands[side].count; i++) {
            (void)irk_parser_push(parser, operands, reader.operands[side].items[i]);
        }
        irk_vector_free(parser->context, &reader.operands[side]);
    }
    return finish(&reader, IRK_ATTRIBUTE_AFFINE_MAP);
}
