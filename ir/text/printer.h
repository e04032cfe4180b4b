/* What custom syntax is printed with. A lack of memory is sticky in `out.failed`, so nothing needs a check.
 *
 * Several printers may work on one module at once, each on its own thread. Aliases get their names only once
 * all is printed, and stand in `out` as marks until then: append to it, but never read or cut it. */
#ifndef IRK_IR_TEXT_PRINTER_H
#define IRK_IR_TEXT_PRINTER_H

#include "ir/entries/spelling.h"
#include "ir/ops/properties.h"

typedef struct irk_printer {
    irk_buffer out;
    irk_module *module;
    uint32_t indent; /* In spaces; a level has two. */
    struct irk_printer_tables *tables;
} irk_printer;

static inline void irk_print_char(irk_printer *printer, char character) {
    irk_buffer_append(&printer->out, &character, 1);
}

static inline void irk_print_string(irk_printer *printer, irk_string string) {
    irk_buffer_append_string(&printer->out, string);
}

static inline void irk_print_text(irk_printer *printer, const char *text) {
    irk_buffer_append_text(&printer->out, text);
}

/* ", " unless `position` is 0. */
static inline void irk_print_comma(irk_printer *printer, uint64_t position) {
    if (position) {
        irk_print_text(printer, ", ");
    }
}

/* Whether the module has ops whose readers are of a release past the newest. */
bool irk_prints_for_later_release(const irk_printer *printer);

/* Ends the line and indents the next. */
void irk_print_newline(irk_printer *printer);
void irk_print_integer(irk_printer *printer, int64_t value);

/* A string literal; a bare identifier if it can be one and else a literal; and the latter behind `@`. */
void irk_print_quoted(irk_printer *printer, irk_string string);
void irk_print_name(irk_printer *printer, irk_string name);
void irk_print_symbol_name(irk_printer *printer, irk_string name);

/* `4x?x8` */
void irk_print_dimensions(irk_printer *printer, const int64_t *shape, uint32_t rank);

void irk_print_type(irk_printer *printer, irk_type type);
void irk_print_types(irk_printer *printer, const irk_type *types, uint32_t count);

/* What follows an arrow: one type that is no function, or any number in parentheses. */
void irk_print_result_types(irk_printer *printer, const irk_type *types, uint32_t count);

/* `(operand types) -> result types` */
void irk_print_functional_type(irk_printer *printer, irk_op op);

void irk_print_attribute(irk_printer *printer, irk_attribute attribute);
void irk_print_attribute_without_type(irk_printer *printer, irk_attribute attribute);

/* The reverses of irk_parse_affine_body and irk_parse_affine_map_of_operands. The map's inputs are the op's
 * operands from `first_operand` on. */
void irk_print_affine_body(irk_printer *printer, irk_attribute map_or_set);
void irk_print_affine_map_of_operands(irk_printer *printer, irk_attribute map, irk_op op,
                                      uint32_t first_operand);

/* A set of an op's slots. Starts zeroed. */
typedef struct {
    uint64_t words[(IRK_MAX_SLOTS + 63) / 64];
} irk_slot_set;

/* Ignores IRK_NO_SLOT. */
static inline void irk_slot_set_add(irk_slot_set *set, uint32_t slot) {
    if (slot < IRK_MAX_SLOTS) {
        set->words[slot / 64] |= 1ULL << (slot % 64);
    }
}

static inline bool irk_slot_set_has(irk_slot_set set, uint32_t slot) {
    return (set.words[slot / 64] >> (slot % 64)) & 1U;
}

/* Prints `prefix`, such as " " or " attributes ", and `{...}` with the op's discardable attributes and the
 * slots that are set but not `elided`, in order of name. Prints nothing if that leaves none. */
void irk_print_op_attributes(irk_printer *printer, irk_op op, const char *prefix, irk_slot_set elided);

/* The same for any entries, in the order given. */
void irk_print_optional_dictionary(irk_printer *printer, const char *prefix,
                                   const irk_named_attribute *entries, uint32_t count);

/* Any value that the op being printed can see, its results, or an argument of one of its entry blocks. */
void irk_print_value(irk_printer *printer, irk_value value);

/* `count` operands from `first` on, or their types, with commas between them. */
void irk_print_operands(irk_printer *printer, irk_op op, uint32_t first, uint32_t count);
void irk_print_operand_types(irk_printer *printer, irk_op op, uint32_t first, uint32_t count);
void irk_print_successor(irk_printer *printer, irk_block block);

/* `%name: type {attributes} loc(...)`. `attributes` may be none; the location is there only if asked for. */
void irk_print_argument(irk_printer *printer, irk_value argument, bool has_type, irk_attribute attributes);

enum {
    IRK_OMIT_ENTRY_ARGUMENTS = 1U << 0U,
    IRK_OMIT_TERMINATOR = 1U << 1U, /* Of the entry block. */
    IRK_SHOW_EMPTY_ENTRY = 1U << 2U,
    IRK_SHADOW_OPERANDS = 1U << 3U, /* The entry block's arguments take the names of the op's operands. */
};

/* `{...}` for a region of the op being printed. */
void irk_print_region(irk_printer *printer, irk_region region, uint32_t flags);

/* An op in a region of the op being printed, without indent, results, location and newline. */
void irk_print_inline_op(irk_printer *printer, irk_op op);
void irk_print_inline_generic_op(irk_printer *printer, irk_op op);

/* For the naming callbacks of ir/text/syntax.h. The name is copied, cleaned and made unique. Naming a result
 * but the first starts a new group, and an empty name stands for the next number. */
void irk_name_value(irk_printer *printer, irk_value value, irk_string name);

#endif
