/* Code for what the definition of an op cannot say. The built-in dialects and a library user fill in the same
 * struct. */
#ifndef IRKIT_HOOKS_H
#define IRKIT_HOOKS_H

#include "irkit/effects.h"
#include "irkit/symbols.h"

/* The operand types and inherent attributes of an op that need not exist. */
typedef struct irk_signature irk_signature;
typedef struct irk_type_vector irk_type_vector;

/* For a branch whose last operands go to its successors, in order. `starts` has the position of the first
 * operand of each successor, and then the operand count. */
typedef struct {
    void (*read)(irk_op op, uint32_t *starts);
    bool (*write)(irk_op op, const uint32_t *starts); /* Sets the attributes that say so. */
} irk_branch_hooks;

struct irk_parser;
struct irk_printer;
struct irk_form_writer;

/* Every field but the name may be NULL. Hooks run on several threads at once, for ops of different bodies. */
typedef struct irk_op_hooks {
    const char
        *name;  /* Without the dialect. "*" stands for the ops that no earlier row of its table names. */
    void *user; /* What irk_op_hooks_user gives back. */

    /* The four checks run in this order, and only on an op that has passed those of its definition. Its
     * operands are defined, but the ops around it may not have been checked. A check changes nothing, reports
     * with irk_op_error, and asks for uses and op order only in the op's own body and inside the op.
     *
     * The first sees nothing but the op's inherent attributes and its operand and result types, so it need
     * not run again for ops that are alike in those. */
    irk_status (*verify_signature)(irk_op op);
    irk_status (*verify)(irk_op op);
    irk_status (*verify_regions)(irk_op op); /* After the ops inside it have passed. */
    irk_status (*verify_symbol_uses)(irk_op op, irk_symbol_tables *tables);

    /* Adds the result types, or returns false if they do not follow from this signature. */
    bool (*result_types)(const irk_signature *signature, irk_type_vector *results);
    /* Whether an op may have `actual` where another type was inferred. */
    bool (*accepts)(irk_module *module, irk_type inferred, irk_type actual);
    /* As irk_op_visit_effects, for an op with the trait `coded-effects`. */
    bool (*effects)(irk_op op, irk_effect_visitor *visitor, void *user);
    /* For an op with the trait `conditionally-speculatable`, leaving aside the ops inside it. */
    bool (*is_speculatable)(irk_op op);

    /* Both get a valid op, and either edit and return true or change nothing. A fold changes the op in place
     * or replaces it, and creates no ops but constants. */
    bool (*fold)(irk_op op);
    bool (*canonicalize)(irk_op op);
    const irk_branch_hooks *branch;

    /* Syntax that no format can express. The parser and the printer are private to irkit, so these serve the
     * built-in dialects; other dialects use formats and their directives. */
    void (*parse)(struct irk_parser *parser);
    bool (*print)(const struct irk_form_writer *writer);
    void (*name_results)(struct irk_printer *printer, irk_op op);
    bool (*parse_older)(struct irk_parser *parser);
    void (*upgrade)(struct irk_parser *parser);
} irk_op_hooks;

/* Adds hooks for ops of a dialect that has definitions, in modules that have not met those ops yet. The name
 * is copied and the rows are borrowed for the life of the context. A hook that an op has already stays. */
IRK_API irk_status irk_context_register_op_hooks(irk_context *context, irk_string dialect,
                                                 const irk_op_hooks *rows, size_t row_count);

struct irk_entry_syntax;

/* The same for an attribute or a type whose definition has a format. Every field but the name may be NULL. */
typedef struct irk_entry_hooks {
    const char *name; /* In full, such as "!toy.tile". */
    /* The one that fits runs when a value is read from text or from bytecode, and gives the reason why it is
     * not valid, or NULL. */
    const char *(*check_attribute)(irk_module *module, irk_attribute attribute);
    const char *(*check_type)(irk_module *module, irk_type type);
    /* For a data layout on a symbol table: the bits that it gives `index` inside, or 0. */
    uint32_t (*index_width)(irk_module *module, irk_attribute attribute);
    const struct irk_entry_syntax *syntax; /* For built-in dialects, as above. */
} irk_entry_hooks;

/* Adds hooks for attributes and types, before their definitions are loaded. The rows are borrowed for the
 * life of the context. */
IRK_API irk_status irk_context_register_entry_hooks(irk_context *context, const irk_entry_hooks *rows,
                                                    size_t row_count);

/* The `user` of the first row for this op that has one. */
IRK_API void *irk_op_hooks_user(irk_op op);

/* Emits "'name' op <message>" at the op's location and returns `status`. */
IRK_API irk_status irk_op_error(irk_op op, irk_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

IRK_API irk_module *irk_signature_module(const irk_signature *signature);

/* The type of the first operand of the group of this name, and an inherent attribute; or none. */
IRK_API irk_type irk_signature_type(const irk_signature *signature, const char *name);
IRK_API irk_attribute irk_signature_attribute(const irk_signature *signature, const char *name);

/* For `result_types`. False if the type is none or memory ran out. */
IRK_API bool irk_signature_add_result(const irk_signature *signature, irk_type_vector *results,
                                      irk_type type);

#endif
