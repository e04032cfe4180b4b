/* What dialects/D/syntax.c is written with: the forms and directives that rows cannot express. */
#ifndef IRK_IR_TEXT_FORMAT_FORM_H
#define IRK_IR_TEXT_FORMAT_FORM_H

#include "ir/definitions/grammar.h"
#include "ir/ops/groups.h"
#include "ir/text/syntax.h"

enum {
    /* Operand and result groups together. An op with more has the generic form only. */
    IRK_MAX_FORM_GROUPS = 48,
    IRK_MAX_DIRECTIVE_ARGUMENTS = 16,
};

/* An op that is being parsed by its format. Groups are numbered as in irk_op_format. */
typedef struct {
    irk_parser *parser;
    struct irk_op_format *format;
    irk_span names[IRK_MAX_FORM_GROUPS]; /* For each group, its operands in the state's `names`. */
    irk_span
        types[IRK_MAX_FORM_GROUPS]; /* For each group, the types written for it in the state's `types`. */
} irk_form_reader;

/* An op that is being printed. It is known to have the groups, slots and terminators that its row asks for.
 */
typedef struct irk_form_writer {
    irk_printer *printer;
    irk_module *module;
    irk_op op;
    struct irk_op_format *format;
    const irk_node *slots;
    irk_span groups[IRK_MAX_FORM_GROUPS]; /* Operand groups come first, in the order of the row. */
} irk_form_writer;

typedef const irk_element *const *irk_directive_arguments;

/* `custom<name>(...)`. As the first element of an optional group, it is absent if it reads nothing. */
typedef struct irk_directive {
    const char *name;
    /* A letter for each argument: operands, types, slot, regions, blocks, or a C++ string. A `+` at the end
     * repeats the letter before it any number of times; such a directive follows the arguments' `next`. */
    const char *signature;
    void (*parse)(irk_form_reader *reader, irk_directive_arguments arguments);
    /* Returns false if what it would print does not read back as the same op. */
    bool (*print)(const irk_form_writer *writer, irk_directive_arguments arguments);
    /* For a directive that any file may use: why it cannot take these arguments, as words that its name may
     * follow; or NULL. */
    const char *(*check)(const struct irk_op_format *format, const irk_element *first);
    /* For one that holds a region: calls irk_name_value for the arguments of its entry block. Or NULL. */
    void (*name_arguments)(irk_printer *printer, irk_region region);
} irk_directive;

#define IRK_DIRECTIVES(table) .directives = (table), .directive_count = IRK_COUNT_OF(table)

/* The tables of the directives that all dialects share. Each ends with one that has no name. */
extern const irk_directive irk_common_directives[];
extern const irk_directive irk_region_directives[];
extern const irk_directive irk_size_directives[];
extern const irk_directive irk_type_directives[];

/* Each adds to the group that `element` names. The additions to one group must follow one another. */
void irk_form_add_operand(irk_form_reader *reader, const irk_element *element, irk_operand_name name);
void irk_form_add_type(irk_form_reader *reader, const irk_element *element, irk_type type);

/* None or more operands, and one or more types, with commas between them. */
void irk_form_parse_operands(irk_form_reader *reader, const irk_element *element);
void irk_form_parse_types(irk_form_reader *reader, const irk_element *element);

/* The first type that was read for a group, or none. */
irk_type irk_form_parsed_type(const irk_form_reader *reader, const irk_element *element);

/* A value of none means that memory ran out. */
void irk_form_set_slot(irk_form_reader *reader, const irk_element *element, irk_attribute value);

/* A slot as a format spells it. Printing gives false if the text would not read back. */
void irk_form_parse_slot(irk_form_reader *reader, const irk_element *element);
bool irk_form_print_slot(const irk_form_writer *writer, const irk_element *element);

/* Whether the slot is unset or has its default. */
bool irk_form_slot_is_usual(const irk_form_writer *writer, uint32_t slot);

static inline irk_attribute irk_form_slot(const irk_form_writer *writer, const irk_element *element) {
    return irk_node_attribute(writer->slots, element->position);
}

static inline uint32_t irk_form_count(const irk_form_writer *writer, const irk_element *element) {
    return writer->groups[element->position].count;
}

/* A value of an operand or result group, or its type; none if the group has no such position. */
irk_value irk_form_value(const irk_form_writer *writer, const irk_element *element, uint32_t position);
irk_type irk_form_type(const irk_form_writer *writer, const irk_element *element, uint32_t position);

/* A group's values, its types, and its types as they follow an arrow. */
void irk_form_print_operands(const irk_form_writer *writer, const irk_element *element);
void irk_form_print_types(const irk_form_writer *writer, const irk_element *element);
void irk_form_print_result_types(const irk_form_writer *writer, const irk_element *element);

/* Whether the values of a group all have this type. */
bool irk_form_has_type(const irk_form_writer *writer, const irk_element *element, irk_type type);

/* Parses a region, and gives it the block and the terminator that the op's row implies. */
irk_region irk_form_parse_region(irk_parser *parser, uint32_t position, const irk_argument_name *arguments,
                                 uint32_t argument_count);

/* Prints a region, without its terminator if the row implies all of it. `flags` are irk_print_region's. */
void irk_form_print_region(const irk_form_writer *writer, irk_region region, uint32_t flags);

#endif
