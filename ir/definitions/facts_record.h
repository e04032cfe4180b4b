/* Reads the lines of an op's record that state facts. */
#ifndef IRK_IR_DEFINITIONS_FACTS_RECORD_H
#define IRK_IR_DEFINITIONS_FACTS_RECORD_H

#include "ir/definitions/facts.h"
#include "ir/definitions/records.h"

/* Facts under way. `row` has the parts that were read so far. */
typedef struct {
    irk_record_reader *reader;
    irk_op_definition *row;
    irk_op_facts facts;
} irk_facts_draft;

irk_facts_draft irk_facts_start(irk_record_reader *reader, irk_op_definition *row);

/* Reads the rest of the line. Returns false if no fact starts with this keyword. */
bool irk_facts_read_line(irk_facts_draft *draft, irk_string keyword);

/* Finds a part that can have a type: by name, or by position as in `operand:0`. */
irk_part irk_read_part_name(irk_line_reader *lines, const irk_op_definition *row, irk_string name);

#endif
