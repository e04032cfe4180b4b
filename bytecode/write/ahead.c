/* Numbers what ops refer to without encoding them. */
#include "bytecode/read/entries.h"
#include "bytecode/write/ir.h"

static void number_arguments(irk_writer *writer, irk_block block) {
    for (uint32_t i = 0; i < irk_block_row_of(block)->argument_count; i++) {
        irk_value argument = irk_block_argument(block, i);
        irk_number_entry(writer, irk_value_type(argument).id);
        if (irk_writes_argument_location(writer, irk_value_location(argument))) {
            irk_number_entry(writer, irk_value_location(argument).id);
        }
    }
}

static inline void number_results(irk_writer *writer, irk_op op) {
    const irk_op_row *row = irk_op_row_of(op);
    for (uint32_t i = 0; i < row->result_count; i++) {
        irk_number_entry(writer, op.body->rows.values.items[row->first_result + i].type.id);
    }
}

/* NOLINTBEGIN(misc-no-recursion): it goes IRK_MAX_REGION_DEPTH deep. */
static bool number_regions(const irk_ir_writer *state, irk_op op, uint32_t depth);

static inline bool number_op(const irk_ir_writer *state, irk_op op, uint32_t depth) {
    irk_writer *writer = state->writer;
    bool is_lossless = !irk_number_labels(writer, op).loss;
    irk_number_op_name(writer, op);
    irk_number_entry(writer, irk_op_row_of(op)->location.id);
    number_results(writer, op);
    return is_lossless && (!irk_op_row_of(op)->structure || number_regions(state, op, depth + 1));
}

static bool number_regions(const irk_ir_writer *state, irk_op op, uint32_t depth) {
    if (irk_op_inner_body(op) && irk_copies_body(state, irk_op_inner_body(op))) {
        return true;
    }
    bool is_going = depth <= IRK_MAX_REGION_DEPTH;
    IRK_FOR_EACH_REGION(region, op) {
        for (irk_block block = irk_region_first_block(region); block.index && is_going;
             block = irk_block_next(block)) {
            number_arguments(state->writer, block);
            for (irk_op inner = irk_block_first_op(block); inner.index && is_going;
                 inner.index = irk_op_row_of(inner)->next) {
                is_going = number_op(state, inner, depth);
            }
        }
    }
    return is_going;
}
/* NOLINTEND(misc-no-recursion) */

bool irk_number_ahead(const irk_ir_writer *state, irk_op op) {
    return number_op(state, op, state->frames.count - 1);
}

static void number_sampled(irk_writer *writer, irk_op op) {
    const char *loss = irk_number_labels(writer, op).loss;
    if (loss) {
        irk_writer_report_loss(writer, irk_place_of_op(op), loss);
    }
    irk_number_op_name(writer, op);
    if (!irk_is_plain_entry(writer->module, irk_op_location(op).id)) {
        irk_number_entry(writer, irk_op_location(op).id);
    }
    number_results(writer, op);
    IRK_FOR_EACH_REGION(region, op) {
        IRK_FOR_EACH_BLOCK(block, region) {
            number_arguments(writer, block);
        }
    }
}

void irk_number_sample(irk_writer *writer, const irk_op_vector *ops) {
    for (uint32_t i = 0; i < ops->count && irk_writer_ok(writer); i++) {
        if (!irk_op_is_erased(ops->items[i])) {
            number_sampled(writer, ops->items[i]);
        }
    }
}
