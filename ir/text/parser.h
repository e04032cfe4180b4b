/* What custom syntax is parsed with.
 *
 * The parser always stands at the start of a token, past any space and comment. The first error wins and ends
 * the input: after it every irk_accept gives false and every irk_parse gives false or none, so a run of calls
 * needs no check between them, and a loop on irk_accept ends. A lack of memory counts as an error.
 *
 * irk_accept_* takes something if it is there. irk_expect_* and irk_parse_* report an error if it is not. */
#ifndef IRK_IR_TEXT_PARSER_H
#define IRK_IR_TEXT_PARSER_H

#include "ir/ops/edit.h"

/* `%name` or `%name#number`, not yet looked up. `name` lies in the input, so `name.data` is its place. */
typedef struct {
    irk_string name;
    uint32_t number;
} irk_operand_name;

/* An argument of an entry block that is written before its region. */
typedef struct {
    irk_operand_name name; /* Empty if a signature gives types alone. */
    irk_type type;
    irk_attribute attributes; /* A dictionary, or none. */
    irk_attribute location;   /* None for the place of the name. */
} irk_argument_name;

typedef IRK_VECTOR(irk_operand_name) irk_operand_name_vector;
typedef IRK_VECTOR(irk_argument_name) irk_argument_name_vector;

/* The op under way. Its vectors start empty, and the parser keeps their memory from op to op. */
typedef struct irk_op_state {
    const irk_op_kind *kind;
    const char *place;      /* Of its name. */
    uint32_t named_results; /* How many results the text names before the `=`. */

    irk_value_vector operands;
    irk_type_vector result_types;
    irk_block_vector successors;
    irk_attribute slots[IRK_MAX_SLOTS];    /* Start as none; those left so take their defaults. */
    irk_named_attribute_vector attributes; /* Inherent ones among them go into their slots at the end. */

    /* For the custom form to use as it likes. */
    irk_operand_name_vector names;
    irk_argument_name_vector arguments;
    irk_type_vector types;
    irk_number_vector numbers;

    irk_op op; /* None until it gets its first region. */
    irk_attribute location;
    const irk_node *defaults; /* Of the slots. */
    irk_attribute unregistered_properties;
    struct irk_op_state *inner; /* The parser's, for the ops in its regions. */
} irk_op_state;

typedef struct irk_parser {
    const char *at; /* A place may be saved, and restored with irk_parser_rewind. */
    const char *end;
    irk_module *module;
    irk_context *context;
    irk_op_state *state; /* NULL outside an op. */
    irk_status status;
    struct irk_parser_tables *tables;
} irk_parser;

static inline bool irk_parser_ok(const irk_parser *parser) {
    return parser->status == IRK_OK;
}

/* Reports an error at `place`, a pointer into the input, unless there was one before. Returns false. */
bool irk_parser_error(irk_parser *parser, const char *place, const char *format, ...) IRK_PRINTF(3, 4)
    __attribute__((cold));

/* Reports "expected WHAT" for the next token; at the end of the last one if the next is on another line. */
bool irk_parser_expected(irk_parser *parser, const char *what) __attribute__((cold));

/* Records that an allocation failed, or that a constructor gave none. Returns false. */
bool irk_parser_out_of_memory(irk_parser *parser) __attribute__((cold));

#define irk_parser_push(parser, vector, ...)                                                                 \
    (irk_vector_push((parser)->context, vector, __VA_ARGS__) || irk_parser_out_of_memory(parser))

static inline void irk_parser_rewind(irk_parser *parser, const char *place) {
    parser->at = irk_parser_ok(parser) ? place : parser->end;
}

/* The releases whose spellings the text may use. */
irk_releases irk_parser_releases(const irk_parser *parser);

/* Code that recurses on the input brackets each level with these. Leave only after entering gave true. */
bool irk_parser_enter(irk_parser *parser);
void irk_parser_leave(irk_parser *parser);

/* The first character of the next token; 0 at the end. */
static inline char irk_peek(const irk_parser *parser) {
    return (char)(parser->at < parser->end ? *parser->at : '\0');
}

/* Whether the text goes on with a region or a dictionary. A file's `{-#` is neither. */
static inline bool irk_at_brace(const irk_parser *parser) {
    return irk_peek(parser) == '{' && (parser->end - parser->at < 2 || parser->at[1] != '-');
}

void irk_skip_space(irk_parser *parser);

/* Steps over `size` bytes and the space behind them. */
static inline void irk_advance(irk_parser *parser, size_t size) {
    parser->at += size;
    parser->at += irk_peek(parser) == ' ';
    if (irk_peek(parser) <= ' ' || *parser->at == '/') {
        irk_skip_space(parser);
    }
}

/* Punctuation of one character. Try "->" before '-'. */
static inline bool irk_accept(irk_parser *parser, char mark) {
    if (irk_peek(parser) != mark) {
        return false;
    }
    irk_advance(parser, 1);
    return true;
}

bool irk_parser_expected_mark(irk_parser *parser, char mark) __attribute__((cold));

static inline bool irk_expect(irk_parser *parser, char mark) {
    return irk_accept(parser, mark) || irk_parser_expected_mark(parser, mark);
}

/* A whole keyword, or punctuation of any length such as "->" and "...". */
bool irk_accept_token(irk_parser *parser, irk_string token);
bool irk_expect_token(irk_parser *parser, irk_string token);

#define irk_accept_word(parser, literal) irk_accept_token(parser, IRK_LITERAL(literal))
#define irk_expect_word(parser, literal) irk_expect_token(parser, IRK_LITERAL(literal))

/* A bare identifier; empty if there is none. */
irk_string irk_peek_identifier(const irk_parser *parser);
irk_string irk_accept_identifier(irk_parser *parser);
irk_string irk_parse_identifier(irk_parser *parser);

/* The content of a string literal, of a literal or a bare identifier, and of `@name`. Each lives as long as
 * the parser. */
irk_string irk_parse_string(irk_parser *parser);
irk_string irk_parse_name(irk_parser *parser);
irk_string irk_parse_symbol_name(irk_parser *parser);

/* A decimal or hexadecimal integer with an optional minus; also `true` and `false`. */
bool irk_accept_integer(irk_parser *parser, int64_t *value);
int64_t irk_parse_integer(irk_parser *parser);

/* Appends the sizes of `4x?x8`, and with `has_trailing_x` of `4x?x8x`. There may be none. */
bool irk_parse_dimensions(irk_parser *parser, irk_number_vector *shape, bool has_trailing_x);

/* Whether the next token starts a type, and an attribute (which a type does too). */
bool irk_at_type(const irk_parser *parser);
bool irk_at_attribute(const irk_parser *parser);

irk_type irk_parse_type(irk_parser *parser);

/* Appends one or more types with commas between them. */
bool irk_parse_types(irk_parser *parser, irk_type_vector *types);

/* Appends what follows an arrow: one type, or any number in parentheses. */
bool irk_parse_result_types(irk_parser *parser, irk_type_vector *types);

irk_attribute irk_parse_attribute(irk_parser *parser);

/* An attribute whose type is known, so that no `: type` follows it. `type` may be none. */
irk_attribute irk_parse_attribute_of_type(irk_parser *parser, irk_type type);

/* `(d0)[s0] -> (d0 + s0)` or `(d0) : (d0 >= 0)`, without the keyword and its brackets. */
irk_attribute irk_parse_affine_body(irk_parser *parser);

/* Affine expressions over `%value` and `symbol(%value)`, with commas between them, up to but not including
 * `closer`. Appends the dimensions and then the symbols to `operands`. */
irk_attribute irk_parse_affine_map_of_operands(irk_parser *parser, char closer,
                                               irk_operand_name_vector *operands);

/* Appends the entries of `{...}`, if that is next. A name may stand only once in `entries`. */
bool irk_parse_optional_dictionary(irk_parser *parser, irk_named_attribute_vector *entries);

/* `loc(...)`, or none if that is not next. It may stand for an alias that is defined further on, so it is
 * good only as the location of an op or an argument. */
irk_attribute irk_parse_optional_location(irk_parser *parser);

irk_operand_name irk_parse_operand(irk_parser *parser);

/* Appends none or more operands with commas between them. */
bool irk_parse_operands(irk_parser *parser, irk_operand_name_vector *names);

/* Looks a value up, or makes a stand-in for one that is defined later, and adds it to the op's operands. */
bool irk_add_operand(irk_parser *parser, irk_operand_name name, irk_type type);

/* The same for a list. Reports, at `place`, counts that differ. */
bool irk_add_operands(irk_parser *parser, const irk_operand_name *names, uint32_t name_count,
                      const irk_type *types, uint32_t type_count, const char *place);

/* `^name`, which it adds to the op's successors. */
bool irk_parse_successor(irk_parser *parser);

/* `%name`, then `: type` and an optional `{...}` if asked for, then an optional location. */
irk_argument_name irk_parse_argument(irk_parser *parser, bool has_type, bool may_have_attributes);

/* Gives the op under way empty regions until it has `position + 1`, and returns the one at `position`. */
irk_region irk_parser_region(irk_parser *parser, uint32_t position);

/* Parses `{...}` into the op's region at `position`. `{}` with no arguments leaves it without a block. */
irk_region irk_parse_region(irk_parser *parser, uint32_t position, const irk_argument_name *arguments,
                            uint32_t argument_count);

/* Parses one op in the generic form, with no braces and no result names, as the start of the region at
 * `position`. */
irk_op irk_parse_inline_op(irk_parser *parser, uint32_t position);

/* Gives the region a block if it has none, and, unless `name` is empty or its last op is a terminator,
 * ends it with an op of that name. */
bool irk_ensure_terminator(irk_parser *parser, irk_region region, irk_string name);

#endif
