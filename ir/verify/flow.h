/* The rules of calls, returns and other flows of values, for rows and for the code of dialects. Every
 * function that returns a status has reported the broken rule at `op`. */
#ifndef IRK_IR_VERIFY_FLOW_H
#define IRK_IR_VERIFY_FLOW_H

#include "ir/entries/type.h"
#include "ir/ops/groups.h"
#include "irkit/symbols.h"

/* Both leave the rule that they stand in, so a rule owns no memory. */
#define IRK_REQUIRE(op, condition, ...)                                                                      \
    do {                                                                                                     \
        if (!(condition)) {                                                                                  \
            return irk_op_error(op, IRK_INVALID, __VA_ARGS__);                                               \
        }                                                                                                    \
    } while (0)

#define IRK_CHECK(rule)                                                                                      \
    do {                                                                                                     \
        irk_status outcome = (rule);                                                                         \
        if (outcome != IRK_OK) {                                                                             \
            return outcome;                                                                                  \
        }                                                                                                    \
    } while (0)

/* The releases that the op's program may have been written for. What was valid there is not refused. */
irk_releases irk_op_origins(irk_op op);

/* "has the wrong type of <what>: 'f32' instead of 'i32'" */
irk_status irk_require_type(irk_op op, const char *what, irk_type found, irk_type expected);

/* "<cause>: 'i32' and 'f32'", unless the condition holds. */
irk_status irk_require_of_types(irk_op op, bool holds, const char *cause, irk_type first, irk_type second);

/* A run of operands, results or block arguments, or a half of a function type. */
typedef struct {
    const char *what; /* In the plural, for messages. */
    irk_module *module;
    irk_op op; /* Whose operands or results they are. */
    bool are_results;
    irk_block block;          /* Whose arguments they are. */
    const irk_node *function; /* Whose children they are. */
    irk_span span;
} irk_types;

irk_types irk_operand_types(irk_op op, irk_span span, const char *what);
irk_types irk_all_operand_types(irk_op op, const char *what);
irk_types irk_result_types(irk_op op, const char *what);

/* The arguments from `first` on. */
irk_types irk_argument_types(irk_block block, uint32_t first, const char *what);
irk_types irk_function_inputs(irk_module *module, irk_type function, const char *what);
irk_types irk_function_results(irk_module *module, irk_type function, const char *what);

irk_type irk_types_at(const irk_types *types, uint32_t position);

/* The rule of every call, return, branch and region edge: as many values arrive as leave, of the same types.
 */
irk_status irk_require_flow(irk_op op, irk_types from, irk_types to);

/* Its operands and results are those of the function type. */
irk_status irk_require_call(irk_op op, irk_span arguments, irk_type function);

/* The entry block and the lists of attributes fit a function that has these types. */
irk_status irk_require_function(irk_op op, const irk_entry *inputs, uint32_t input_count,
                                const irk_entry *results, uint32_t result_count);

/* The operands of a terminator are the results of the function around it. */
irk_status irk_verify_return(irk_op op);

/* The type of a function op; none if it has none. */
irk_type irk_function_type_of(irk_op function);

/* Resolves a reference from `op`, which must lead to an op called `kind` unless that is NULL. Success with no
 * symbol means that the answer lies in ops that irkit cannot see into. */
irk_status irk_require_symbol(irk_op op, irk_symbol_tables *tables, irk_attribute reference, const char *kind,
                              irk_op *symbol);

/* For an op whose row has a line `calls`. */
irk_status irk_verify_call(irk_op op, irk_symbol_tables *tables);

#endif
