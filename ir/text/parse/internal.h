/* What the parts of the parser share. */
#ifndef IRK_IR_TEXT_PARSE_INTERNAL_H
#define IRK_IR_TEXT_PARSE_INTERNAL_H

#include "ir/entries/attribute.h"
#include "ir/support/characters.h"
#include "ir/support/local_room.h"
#include "ir/text/parse/cache.h"
#include "ir/text/parse/scan.h"
#include "ir/text/syntax.h"

enum {
    /* Lists of up to this many parts are gathered on the stack. */
    IRK_USUAL_LIST_SIZE = 8,
};

/* What a name stands for at present: a binding, a label or a resource counted from 1, an entry, or 0. */
typedef struct {
    uint32_t meaning;
    uint32_t early_use; /* Of a value: the newest, counted from 1. */
} irk_name_row;

/* Most names are numbered, and used near their neighbours. So the ten that differ in a last digit share a key
 * and have their rows together, which keeps the map small and the rows in use near. */
typedef struct {
    irk_string_map first_rows[2]; /* Counted from 1, by whether the name ends in a digit. */
    IRK_VECTOR(irk_name_row) rows;
} irk_name_table;

/* A name for one argument or for a run of results. */
typedef struct {
    irk_value first;
    uint32_t count;
    uint32_t name;
    uint32_t hidden; /* The name's binding before this one. */
} irk_binding;

/* A use of a value before its definition. */
typedef struct {
    irk_operand_name name;
    irk_value placeholder; /* None once the value is defined. */
    uint32_t previous;     /* Of the same name. */
} irk_early_use;

typedef struct {
    irk_block block;
    const char *undefined_use; /* The first use, until the label comes. */
    uint32_t name;
    uint32_t hidden; /* The name's label in a region further out. */
} irk_label;

/* The region being read, and how long the tables were when it began. */
typedef struct {
    irk_region region;
    irk_block block;
    irk_string default_dialect;
    uint32_t depth;
    uint32_t binding_count;
    uint32_t early_use_count;
    uint32_t label_count;
} irk_name_scope;

/* `loc(#name)` where the alias is not defined yet. */
typedef struct {
    irk_string name;
    irk_attribute placeholder;
} irk_early_location;

typedef IRK_VECTOR(irk_early_location) irk_early_location_vector;

/* Of an alias, or of a distinct attribute, which has a place and no name. */
typedef struct {
    irk_string name;
    uint32_t number;
    irk_entry entry;
} irk_text_definition;

typedef IRK_VECTOR(irk_text_definition) irk_definition_log;

typedef struct {
    const char *counted_up_to; /* The rest holds for this place. */
    const char *line_start;
    uint32_t line;
} irk_line_count;

typedef struct {
    const irk_op_kind *kind;
    const irk_node *defaults;
    irk_op_syntax syntax;
    bool (*parse_older)(irk_parser *parser); /* The kind's hooks, if they apply to this text. */
    void (*upgrade)(irk_parser *parser);
    bool is_missing; /* Its dialect is fully known, and lacks it. */
} irk_known_op;

typedef struct irk_parser_tables {
    const char *start; /* Of the input. */
    size_t size;
    bool is_quiet; /* It reports nothing, and may run beside other threads. */
    bool is_of_any_release;
    bool is_trial; /* It tries a release out, so no entry that does not fit may pass as text. */
    irk_diagnostic_queue *held_errors; /* If set, it gets the one error, and the handler does not. */
    uint32_t depth;
    uint32_t attempt_depth; /* While not 0, malformed text is not reported. */
    uint32_t text_depth;
    irk_arena arena;
    irk_buffer scratch;
    irk_type_vector types; /* Of the function types under way. */

    irk_attribute file; /* None if the text is one entry. */
    irk_line_count lines;

    irk_name_table aliases;
    bool is_in_alias;
    irk_name_table resources;
    irk_string_map spellings; /* Of dialects' attributes and types that were read before. */
    uint64_t distinct_scope;
    irk_map distincts;

    irk_string_map ops_by_name; /* Positions counted from 1. */
    IRK_VECTOR(irk_known_op *) known_ops;
    irk_op_state *first_state;
    irk_string inner_dialect; /* The default in the regions of the op under way. */

    irk_name_scope scope;
    const irk_body *last_body; /* The newest whose region has ended. */
    irk_name_table names;      /* Of values and blocks. */
    IRK_VECTOR(irk_binding) bindings;
    IRK_VECTOR(irk_early_use) early_uses;
    irk_map definitions; /* The value that each placeholder stands for. */
    IRK_VECTOR(irk_label) labels;
    IRK_VECTOR(irk_operand_name) result_names; /* Of the ops under way; `number` is a count. */
    irk_early_location_vector early_locations;
    irk_parser_cache *cache; /* NULL if the text is one entry. */

    struct irk_repeats *repeats; /* So is this. */
    uint32_t parallel_attempts;
    bool binds_members;           /* Whether irk_bind_member has been used. */
    pthread_mutex_t *kind_lock;   /* Not NULL in a parser of one chunk among others. */
    irk_name_table outer_aliases; /* Borrowed: those that the main parser had before the chunks. */
    bool is_among_aliases; /* The ops stand at the top of the file, and an earlier chunk may define more. */
    irk_definition_log definition_log;
    uint32_t next_location; /* The rows of source locations that such a parser may fill. */
    uint32_t location_end;
} irk_parser_tables;

irk_parser irk_parser_start(irk_module *module, irk_string text, irk_parser_tables *tables);
void irk_parser_add_cache(irk_parser *parser);
void irk_parser_free(irk_parser *parser);

/* Ends the parse of a chunk, for what only the main parser can do. Returns whether the parser is that one. */
bool irk_parser_require_main(irk_parser *parser);

/* Bracket a reading that may fail, by a parser that has not failed. The second returns whether it worked; if
 * the text was only malformed, the parser is then sound again and stands at `start`. */
void irk_attempt_start(irk_parser *parser);
bool irk_attempt_finish(irk_parser *parser, const char *start);

/* Makes `tables->lines` hold for `place`. */
void irk_count_lines(irk_parser_tables *tables, const char *place);

/* As irk_parser_error, with IRK_LIMIT. */
bool irk_parser_refuse(irk_parser *parser, const char *place, const char *format, ...) IRK_PRINTF(3, 4);

/* Passes on what a constructor gave, and ends the parse if that is none. 0 after any error. */
irk_entry irk_parser_made(irk_parser *parser, irk_entry entry);
irk_entry irk_parser_intern(irk_parser *parser, const irk_node *key);

/* Sets a key of one of the parser's maps, which borrows it. */
bool irk_parser_remember(irk_parser *parser, irk_string_map *map, irk_string key, uint64_t value);

/* The row of a name that lives as long as the parser. The first gives 0 if it has none, and changes nothing;
 * the second gives 0 after an error. */
uint32_t irk_find_name(const irk_parser *parser, const irk_name_table *table, irk_string name);
uint32_t irk_add_name(irk_parser *parser, irk_name_table *table, irk_string name);
void irk_name_table_free(irk_context *context, irk_name_table *table);

/* NULL for 0. The pointer lasts until a name is added. */
static inline irk_name_row *irk_name_row_at(const irk_name_table *table, uint32_t row) {
    return row ? &table->rows.items[row - 1] : NULL;
}

/* 0 if the name has none. */
static inline uint32_t irk_meaning_of(const irk_parser *parser, const irk_name_table *table,
                                      irk_string name) {
    uint32_t row = irk_find_name(parser, table, name);
    return row ? table->rows.items[row - 1].meaning : 0;
}

/* How far the bytes behind a piece of text may be read: it may lie in the input, or be a copy. */
static inline const char *irk_readable_end(const irk_parser *parser, irk_string text) {
    uintptr_t start = (uintptr_t)parser->tables->start;
    bool is_in_input = (uintptr_t)text.data - start < parser->tables->size;
    return is_in_input ? parser->tables->start + parser->tables->size : irk_string_end(text);
}

/* The string attribute of a text that lives as long as the parser; none after an error. */
irk_attribute irk_parser_string(irk_parser *parser, irk_string text);

/* As irk_string_is, but quick to say no to the rows of a table. */
static inline bool irk_is_keyword(irk_string word, const char *keyword) {
    return word.size && word.data[0] == keyword[0] && irk_string_is(word, keyword);
}

/* A copy that lives as long as the parser. */
irk_string irk_parser_keep(irk_parser *parser, irk_string string);

/* The spelling of an entry for a message. It lives as long as the parser. */
const char *irk_parser_describe(irk_parser *parser, irk_entry entry);

/* The location of a place in the input. */
irk_attribute irk_parser_location(irk_parser *parser, const char *place);

/* Moves to `place` and past the space there. */
static inline void irk_parser_jump(irk_parser *parser, const char *place) {
    irk_parser_rewind(parser, place);
    irk_advance(parser, 0);
}

/* `%name`, `^name`, `#name` or `!name`, with the sigil. */
irk_string irk_parse_suffixed(irk_parser *parser, char sigil, const char *what);

/* Appends the bytes of a string literal that holds "0x" and pairs of hexadecimal digits. */
bool irk_parse_hex_string(irk_parser *parser, irk_buffer *bytes);

/* The same for the `text` of a literal that has been read at `place`. `bytes` has room for all its pairs. */
bool irk_append_hex(irk_parser *parser, const char *place, irk_string text, irk_buffer *bytes);
bool irk_read_hex(irk_parser *parser, const char *place, irk_string text, char *bytes);

/* A number as it is written, before its type is known. */
typedef struct {
    const char *place;
    irk_string digits; /* Without a sign or "0x". */
    bool is_negative;
    bool is_hex;
    bool is_float;
} irk_number_literal;

irk_number_literal irk_parse_number(irk_parser *parser);

/* Appends the bits that a literal has in an integer, index or float type, in as many bytes as its width
 * needs.
 */
bool irk_append_number(irk_parser *parser, irk_number_literal literal, irk_type type, irk_buffer *bytes);
irk_attribute irk_number_attribute(irk_parser *parser, irk_number_literal literal, irk_type type);

/* Reads the float literal into `*bits` if it is short and of a usual size, as most are. */
bool irk_read_short_float(irk_number_literal literal, irk_float_format format, uint64_t *bits);

/* Takes as many such numbers of `type` as follow with commas between them, and returns their count. It
 * reports nothing, but stops in front of the comma before anything else. */
int64_t irk_append_short_numbers(irk_parser *parser, irk_type type, irk_buffer *bytes);

/* Decimal digits alone, so that `0x4` is a size and an `x`. */
int64_t irk_parse_size(irk_parser *parser);

/* Appends none or more types between two brackets. */
bool irk_parse_type_list(irk_parser *parser, char opener, char closer, irk_type_vector *types);

/* Each stands behind its keyword. `type` may be none. */
irk_attribute irk_parse_dense(irk_parser *parser, irk_type type);
irk_attribute irk_parse_sparse(irk_parser *parser, irk_type type);
irk_attribute irk_parse_dense_array(irk_parser *parser, irk_type type);
irk_attribute irk_parse_dense_resource(irk_parser *parser, irk_type type);
irk_attribute irk_parse_location(irk_parser *parser, irk_type type);

/* `: type` with a static shape, unless `type` is given. */
irk_type irk_parse_elements_type(irk_parser *parser, irk_type type);

/* What starts with `#` or `!`. */
irk_entry irk_parse_extended(irk_parser *parser);

/* The same without a trailing type, for an entry that is no alias. */
irk_entry irk_parse_dialect_entry(irk_parser *parser);

/* Reads a body by a structured definition. 0 with no error if the definition's hook declines it. */
irk_entry irk_parse_structured_body(irk_parser *parser, const irk_entry_definition *definition);

/* Interns a spelling that lives as long as the parser, with the parts that irkit knows in it. */
irk_entry irk_parser_text_node(irk_parser *parser, irk_string text, bool is_type);

/* Whether `#name` or `!name`, in text that goes on to `end`, is an alias rather than of a dialect. */
bool irk_is_alias(irk_string name, const char *end);

/* 0 if it is not defined. */
irk_entry irk_find_alias(const irk_parser *parser, irk_string name);

static inline bool irk_at_alias(const irk_parser *parser) {
    return irk_peek(parser) == '#' || irk_peek(parser) == '!';
}

/* `#name = attribute` or `!name = type` */
void irk_parse_alias(irk_parser *parser);

/* Refuses a number that has stood for another attribute. */
void irk_define_distinct(irk_parser *parser, const char *place, uint32_t number, irk_entry distinct);
void irk_repeat_definitions(irk_parser *parser, const irk_definition_log *log);

/* What the numbers of this text's distinct attributes are relative to. */
uint64_t irk_parser_distinct_scope(irk_parser *parser);

static inline bool irk_at_file_metadata(const irk_parser *parser) {
    return irk_string_starts_with(irk_between(parser->at, parser->end), "{-#");
}

/* `{-# ... #-}` */
void irk_parse_file_metadata(irk_parser *parser);

/* NULL if memory ran out. */
const irk_op_kind *irk_parser_op_kind(irk_parser *parser, irk_string name);

/* Whether the definitions of the kind's dialect have all ops of the module's release. */
bool irk_dialect_must_have_row(irk_module *module, const irk_op_kind *kind);

/* Each says why the op cannot be read, and what to do about it. */
void irk_refuse_missing_op(irk_parser *parser, const char *place, const irk_op_kind *kind);
void irk_refuse_custom_form(irk_parser *parser, irk_string written, const irk_known_op *known);

/* False, with the parser where it was, if the text is not of that form. */
bool irk_parse_older_form(irk_parser *parser);

/* Parses one op to the end of the scope's block. */
void irk_parse_op(irk_parser *parser);

/* May parse some or all of the ops that follow, if they are many. For the start of a symbol table's block,
 * which may be the top of the file. */
void irk_parse_ops_in_parallel(irk_parser *parser, bool is_among_aliases);

/* Creates the op under way, with no operands and results yet, unless it has been. */
irk_op irk_parser_op(irk_parser *parser);

/* Opens a scope for the names in a region, and returns the one to hand back when it is closed. */
irk_name_scope irk_scope_open(irk_parser *parser, irk_region region, irk_string default_dialect);
void irk_scope_close(irk_parser *parser, irk_name_scope outer);

/* The first value that has the name at present, or none. */
irk_value irk_find_value(const irk_parser *parser, irk_string name);

/* Gives `name` to `count` values that follow one another from `first` on. */
void irk_bind_values(irk_parser *parser, irk_string name, irk_value first, uint32_t count);

/* As irk_add_operand for a name without `#`, which fits into registers. */
bool irk_add_plain_operand(irk_parser *parser, irk_string name, irk_type type);

/* The same for an argument that has the name of an operand such as `%0#1`, in an isolated region. */
void irk_bind_member(irk_parser *parser, irk_operand_name name, irk_value argument);

/* Parses `^name`, and returns its block, which now ends the scope's region. */
irk_block irk_parse_label(irk_parser *parser);

/* Puts the real locations in place of those that were used before their definitions. */
void irk_settle_locations(irk_parser *parser);

#endif
