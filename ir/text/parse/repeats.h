/* Most ops of a program are spelled just as a recent one, but for the names of their operands. Those are not
 * parsed again: they get the kind, the attributes and the types of that one. */
#ifndef IRK_IR_TEXT_PARSE_REPEATS_H
#define IRK_IR_TEXT_PARSE_REPEATS_H

#include "ir/text/parse/internal.h"

enum {
    IRK_LONGEST_REPEAT = 224,
    IRK_MOST_REPEATED_VALUES = 6,
    IRK_REPEAT_BITS = 8,
};

/* An op's text from its name to its location or the end of its line, with `%` alone for each operand,
 * and then the next token. */
typedef struct {
    uint64_t hash;
    uint32_t size; /* 0 if it is too long, or not plain enough. */
    uint32_t name_count;
    irk_string names[IRK_MOST_REPEATED_VALUES];
    const char *next; /* The token behind it. */
    char text[IRK_LONGEST_REPEAT + sizeof(irk_lanes)];
} irk_op_line;

typedef struct {
    const irk_known_op *known;
    irk_op_attributes attributes;
    uint32_t size;
    uint32_t result_count;
    bool has_named_results;
    uint8_t operand_names[IRK_MOST_REPEATED_VALUES]; /* Positions in the line. */
    irk_type operand_types[IRK_MOST_REPEATED_VALUES];
    irk_type result_types[IRK_MOST_REPEATED_VALUES];
    char text[IRK_LONGEST_REPEAT];
} irk_repeat;

typedef struct irk_repeats {
    uint64_t hashes[1U << IRK_REPEAT_BITS]; /* 0 where the slot is not filled in. */
    irk_repeat slots[1U << IRK_REPEAT_BITS];
} irk_repeats;

/* Reads ahead from the op's name. NULL if no recent op had that line. */
const irk_repeat *irk_find_repeat(const irk_parser *parser, bool has_named_results, irk_op_line *line);

/* Gives the op under way its operands and result types, and steps over the line. */
void irk_parse_repeat(irk_parser *parser, const irk_repeat *repeat, const irk_op_line *line);

/* For an op that has just been parsed the long way, up to its location. It is passed over unless it took
 * exactly the line, and each name in that is one of its operands. */
void irk_remember_repeat(irk_parser *parser, const irk_op_line *line, const irk_known_op *known,
                         irk_op_attributes attributes);

#endif
