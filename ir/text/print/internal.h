/* What the parts of the printer share. */
#ifndef IRK_IR_TEXT_PRINT_INTERNAL_H
#define IRK_IR_TEXT_PRINT_INTERNAL_H

#include "ir/entries/attribute.h"
#include "ir/support/characters.h"
#include "ir/text/syntax.h"
#include "irkit/text.h"

enum {
    /* Bytes that the text of one entry may spend on repeating shared parts that have no alias. */
    IRK_MAX_REPEATED_TEXT = 1 << 28,
    IRK_LONGEST_UNNAMED = 1024,
};

/* Some text depends on all that is printed before or after it, or is too long to hold. A mark stands in for
 * it: a NUL, which the text has nowhere else, one of these, and a uint64_t. */
typedef enum {
    IRK_MARK_ALIAS = 'a',    /* The alias of a node. */
    IRK_MARK_DISTINCT = 'd', /* The number of an identity. */
    IRK_MARK_RESOURCE = 'r', /* No text, but the resource at this position is used. */
    IRK_MARK_PIECE = 'p',    /* A run of ops or blocks that was printed apart. */
    IRK_MARK_HEX = 'x',      /* The digits for the irk_string at this address. */
} irk_mark_kind;

/* A use of an entry that has an alias or holds one. Aliases are numbered in the order of these. */
typedef struct {
    irk_entry node;
    bool may_follow; /* It is an op's location, whose alias may be defined behind the program. */
    bool is_aside; /* It is the attributes of an entry block's argument, for which mlir-opt makes no aliases.
                    */
} irk_visit;

typedef IRK_VECTOR(irk_visit) irk_visit_vector;

#define IRK_NO_NUMBER UINT32_MAX

/* `%`, the stem, the number, and `#` with the position in its group. */
typedef struct {
    const char *stem; /* NULL until it is named. */
    uint32_t number;
    uint32_t member; /* Counted from 1; 0 if it is alone in its group. */
} irk_value_name;

typedef struct {
    uint32_t number;
    uint32_t first_edge; /* Into it; a position in `edges` counted from 1. */
} irk_block_name;

typedef struct {
    uint32_t source; /* The number of a block. */
    uint32_t next;
} irk_edge;

/* The names in a body that is being printed. */
typedef struct irk_body_names {
    irk_body *body;
    irk_value_name *values;
    irk_block_name *blocks;
    const struct irk_body_names *outer;
} irk_body_names;

/* What a region's names start from, and go back to at its end. */
typedef struct {
    uint32_t next_value;
    uint32_t next_argument;
    uint32_t next_conflict;
    uint32_t taken_count;
    uint32_t edge_count;
    irk_string default_dialect;
} irk_naming;

typedef struct {
    const char *text;
    const char *numbered; /* With `_` behind it; NULL until it is needed. */
    bool is_taken;
} irk_stem;

/* A slot of the cache of spellings. */
typedef struct {
    irk_entry entry;
    irk_entry visited; /* Its node if that has or holds an alias; else 0. */
    uint32_t offset;   /* In `spelled`. */
    uint16_t size;
    uint8_t policy;
} irk_spelling;

/* Watches the entry that is being spelled, whose shared parts can make its text exponentially long. */
typedef struct {
    uint32_t depth;
    const irk_node *unmeasured; /* The outermost, until its text has grown long enough to measure it. */
    size_t start;               /* Of its text. */
    uint64_t most_repeated;     /* Bytes. */
    bool is_exceeded;
    uint64_t long_size; /* Of all long entries so far, and its limit. */
    uint64_t most_long_size;
    bool names_long_parts; /* A long entry is printed as a name that follows from its content, and visited. */
    irk_map sizes;         /* For that. */
    irk_map digests;
} irk_expansion;

typedef struct {
    irk_op_syntax syntax;
    irk_string short_name;   /* Without its dialect, if that may be left out; else empty. */
    uint8_t slots_by_name[]; /* Positions of slots. */
} irk_printed_kind;

typedef struct irk_printer_tables {
    uint32_t flags;
    irk_elision elision;
    bool uses_aliases;
    bool uses_marks;
    bool has_unreadable; /* It has printed a value as opaque. */
    size_t size_limit;   /* Past this, entries inside others are left out. */
    irk_arena arena;
    irk_buffer scratch;

    irk_expansion expansion;
    irk_spelling *spellings; /* NULL until one is remembered. */
    irk_buffer spelled;
    irk_visit_vector visits;
    irk_index_vector alias_rows; /* For each node, counted from 1. All 0 between deliveries. */

    IRK_VECTOR(irk_printed_kind *) kinds;
    irk_string inner_dialect; /* The default in the regions of the op being printed. */
    bool is_retrying;         /* A custom form around this place was taken back. */
    uint64_t regions_printed;
    uint32_t depth;

    irk_value asked; /* If there is one, no value is named, and the name for this one is printed. */
    const irk_body_names *names;
    irk_naming naming;
    irk_map first_numbers; /* In the generic form, the first value and argument number of each region. */
    irk_string_map stems_by_text;
    IRK_VECTOR(irk_stem) stems;
    bool has_numbered_stem;             /* One of them ends as those do that were made unique. */
    IRK_VECTOR(const char *) conflicts; /* For each number that made a name unique, what precedes it. */
    irk_index_vector taken;
    IRK_VECTOR(irk_edge) edges;

    /* Of a worker. It rests meanwhile, and the worker's edges and conflicts are numbered on from its own. */
    const struct irk_printer_tables *parent;
    struct irk_print_worker *workers; /* One for each of the context's threads, or NULL. */
    IRK_VECTOR(irk_string) pieces;
} irk_printer_tables;

/* A printer that uses neither aliases nor marks. */
irk_printer irk_printer_start(irk_module *module, irk_printer_tables *tables);
void irk_printer_free(irk_printer *printer);

/* A printer with marks, and with the names that the ops of `block` see. It needs irk_printer_leave_block. */
irk_printer irk_printer_enter_block(irk_block block, uint32_t flags, irk_elision elision,
                                    irk_printer_tables *tables);
void irk_printer_leave_block(irk_printer *printer);

/* Passes on whether an allocation worked. */
static inline bool irk_printer_check(irk_printer *printer, bool is_done) {
    printer->out.failed |= !is_done;
    return is_done;
}

#define irk_printer_push(printer, vector, ...)                                                               \
    irk_printer_check(printer, irk_vector_push((printer)->module->context, vector, __VA_ARGS__))

void irk_print_mark(irk_printer *printer, irk_mark_kind kind, uint64_t value);
void irk_print_indent(irk_printer *printer);
void irk_print_unsigned(irk_printer *printer, uint64_t value);

/* Two digits for each byte. */
void irk_print_hex(irk_printer *printer, irk_string bytes);

/* The same for a string that lasts as long as the printer. The digits are made only as they are delivered. */
void irk_print_hex_later(irk_printer *printer, const irk_string *bytes);

/* An integer or a float of this type from its bits, which may lack leading zero bytes. Returns false for a
 * float in hexadecimal. */
bool irk_print_number(irk_printer *printer, const irk_node *type, irk_string bits);

/* Whether a trailing `: type` is printed, and how much of a name. */
typedef enum {
    IRK_TYPE_ALWAYS,
    IRK_TYPE_UNLESS_DEFAULT, /* Not i64 and f64. */
    IRK_TYPE_NEVER,
    IRK_WITHOUT_DIALECT, /* Of a structured node, as is the next. Neither has its type. */
    IRK_BODY_ALONE,
} irk_type_policy;

/* Prints an entry, or its alias. */
void irk_print_entry(irk_printer *printer, irk_entry entry, irk_type_policy policy);

/* The two stand around the spelling of a node. The first returns false, having failed the printer, if the
 * outermost entry repeats too much; the second is called in either case. */
bool irk_expansion_enter(irk_printer *printer, const irk_node *node);

void irk_expansion_add_long(irk_printer *printer, uint64_t size);

static inline void irk_expansion_leave(irk_printer *printer) {
    irk_expansion *expansion = &printer->tables->expansion;
    if (!--expansion->depth && printer->out.size > expansion->start + IRK_LONGEST_UNNAMED) {
        irk_expansion_add_long(printer, printer->out.size - expansion->start);
    }
}

/* For `names_long_parts`. Equal entries of two modules get the same name. */
bool irk_is_long_part(irk_printer *printer, const irk_node *node);
void irk_print_part_name(irk_printer *printer, const irk_node *node);

/* Reports that the limit on repeated text was exceeded. */
irk_status irk_refuse_expansion(irk_module *module);

/* Notes a use for the order of aliases, and prints nothing. */
void irk_visit_entry(irk_printer *printer, irk_entry entry);

/* What the name of the node's alias starts with; empty if it has none. */
irk_string irk_alias_stem(irk_printer *printer, const irk_node *node);

/* Each prints the node itself, and its parts through irk_print_entry. */
void irk_print_node(irk_printer *printer, const irk_node *node, irk_type_policy policy);
void irk_print_builtin_type(irk_printer *printer, const irk_node *node);
void irk_print_elements(irk_printer *printer, const irk_node *node);
void irk_print_dense_array(irk_printer *printer, const irk_node *node);
void irk_print_dialect_node(irk_printer *printer, const irk_node *node, irk_type_policy policy);
bool irk_print_structured_body(irk_printer *printer, const irk_node *node); /* False if it has no spelling. */
void irk_print_location_node(irk_printer *printer, const irk_node *node);

/* `name = value`, or the name alone for a unit. */
void irk_print_named(irk_printer *printer, irk_named_attribute entry);

void irk_print_distinct_number(irk_printer *printer, uint64_t identity);

/* A location inside `loc(...)`: its alias, or else its spelling without the keyword. */
void irk_print_inner_location(irk_printer *printer, irk_entry location);

/* Counts one more region around the place being printed. Past the limit, it fails the module instead. */
bool irk_printer_descend(irk_printer *printer);

/* NULL if memory ran out. */
const irk_printed_kind *irk_printed_kind_of(irk_printer *printer, irk_op op);

/* Makes `names`, which the caller holds until it closes them, those of a loaded body. */
bool irk_body_names_open(irk_printer *printer, irk_body *body, irk_body_names *names);
void irk_body_names_close(irk_printer *printer, const irk_body_names *names);

/* Appends a suggested name in the characters that may follow `%`. */
void irk_append_cleaned_name(irk_buffer *out, irk_string name);

/* Takes a suggested name for the region being named, with `_` and a number if another value has it. */
irk_value_name irk_unique_name(irk_printer *printer, irk_string name);

/* Works out `first_numbers`. */
void irk_number_all_regions(irk_printer *printer, irk_region outermost);

/* Each names values of a region, and returns what to hand to irk_names_leave. */
irk_naming irk_name_entry_arguments(irk_printer *printer, irk_region region);
irk_naming irk_name_region(irk_printer *printer, irk_region region);
void irk_names_leave(irk_printer *printer, irk_naming outer);

/* For IRK_SHADOW_OPERANDS, once the region is named. */
void irk_shadow_operands(irk_printer *printer, irk_region region);

/* `%a, %b:2 = ` */
void irk_print_result_names(irk_printer *printer, irk_op op);

/* The comment behind a block's label. */
void irk_print_predecessors(irk_printer *printer, irk_block block);

/* Prints the ops from `first` up to `end`, which may be none, a line each. */
void irk_print_ops(irk_printer *printer, irk_op first, irk_op end);

/* The same for blocks, with their labels. `flags` are irk_print_region's. */
void irk_print_blocks(irk_printer *printer, irk_block first, irk_block end, uint32_t flags);

/* Each prints in runs, on the context's threads. False, with nothing printed, if that would not pay. */
bool irk_print_ops_in_runs(irk_printer *printer, irk_op first, irk_op end);
bool irk_print_blocks_in_runs(irk_printer *printer, irk_region region, uint32_t flags);

/* Runs tasks on the context's threads, each with a printer that is set up as this one. */
typedef void irk_print_task(irk_printer *worker, void *user, uint32_t task);
void irk_run_printers(irk_printer *printer, uint32_t task_count, irk_print_task *task, void *user);
void irk_print_workers_free(irk_printer *printer);

/* An entry that has an alias or holds one. */
struct irk_alias {
    irk_string stem; /* Empty if it only holds one. */
    size_t text_offset;
    size_t text_size;
    irk_entry node;
    uint32_t number;
    uint32_t depth; /* 0 until it is met in the order of use. */
    uint32_t first_child;
    uint32_t child_count;
    bool is_type;
    bool is_affine;
    bool may_follow;
    bool is_in_place; /* Its text stands for it. */
};

/* The aliases of a finished print. Starts zeroed. */
typedef struct {
    IRK_VECTOR(struct irk_alias) rows;
    irk_index_vector *rows_by_node; /* The printer's `alias_rows`. */
    irk_index_vector children;
    irk_index_vector order;
    irk_buffer texts;
} irk_aliases;

/* Names the aliases of all that the printer has visited. */
void irk_aliases_collect(irk_printer *printer, irk_aliases *aliases);

/* Brings `order` from the order of first use into that of the definitions, and numbers the aliases of each
 * stem. False if memory ran out. */
bool irk_aliases_sort(irk_context *context, irk_aliases *aliases);

typedef struct {
    char sigil; /* NUL if the text stands in the place of a name. */
    irk_string stem;
    uint32_t number; /* Not shown if it is 0. */
    irk_string text;
    bool may_follow; /* It is defined behind the program. */
} irk_alias_spelling;

/* By its position in the order of definitions, and by its node. */
irk_alias_spelling irk_alias_at(const irk_aliases *aliases, uint32_t position);
irk_alias_spelling irk_alias_of(const irk_aliases *aliases, irk_entry node);
void irk_aliases_free(irk_context *context, irk_aliases *aliases);

/* `{-# ... #-}` with the builtin resources at the positions in `used`, and all others. */
void irk_print_resources(irk_printer *printer, const irk_index_vector *used, uint64_t longest_value);

/* Resolves the marks, adds the aliases and the resources, and hands all to `sink`. */
irk_status irk_printer_deliver(irk_printer *printer, bool has_resources, irk_sink *sink, void *user);

#endif
