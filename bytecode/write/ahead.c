/* Numbers what ops refer to without encoding them. */
#include "bytecode/read/entries.h"
#include "bytecode/write/ir.h"

typedef struct {
    const irk_ir_writer *state;
    irk_unnumbered_list list;
    bool is_whole;
    irk_recent_labels recent;
} lister;

IRK_ALWAYS_INLINE void list_entry(lister *work, irk_entry entry) {
    const irk_writer *writer = work->state->writer;
    if (irk_known_entry_number(writer, entry)) {
        return;
    }
    irk_unnumbered *last = work->list.count ? irk_vector_last(&work->list) : NULL;
    if (last && !last->body && last->index + last->count == entry) {
        last->count++;
    } else {
        work->is_whole &= irk_vector_push(writer->context, &work->list, (irk_unnumbered){NULL, entry, 1});
    }
}

static void list_arguments(lister *work, irk_block block) {
    for (uint32_t i = 0; i < irk_block_row_of(block)->argument_count; i++) {
        irk_value argument = irk_block_argument(block, i);
        list_entry(work, irk_value_type(argument).id);
        if (irk_writes_argument_location(work->state->writer, irk_value_location(argument))) {
            list_entry(work, irk_value_location(argument).id);
        }
    }
}

/* NOLINTBEGIN(misc-no-recursion): it goes IRK_MAX_REGION_DEPTH deep. */
static void list_regions(lister *work, irk_op op, uint32_t depth);

static void list_ops(lister *work, irk_op first, uint32_t end, uint32_t depth) {
    const irk_body_rows *rows = &first.body->rows;
    for (irk_op op = first; op.index != end; op.index = rows->ops.items[op.index].next) {
        const irk_op_row *row = &rows->ops.items[op.index];
        irk_encoded_labels *unused = NULL;
        if (!irk_recall_labels(&work->recent, row, &unused) &&
            !irk_has_numbered_labels(work->state->writer, row)) {
            work->is_whole &=
                irk_vector_push(irk_op_context(op), &work->list, (irk_unnumbered){op.body, op.index, 1});
        }
        list_entry(work, row->location.id);
        for (uint32_t i = 0; i < row->result_count; i++) {
            list_entry(work, rows->values.items[row->first_result + i].type.id);
        }
        if (row->structure) {
            list_regions(work, op, depth + 1);
        }
    }
}

static void list_regions(lister *work, irk_op op, uint32_t depth) {
    work->is_whole &= depth <= IRK_MAX_REGION_DEPTH;
    if (!work->is_whole || (irk_op_inner_body(op) && irk_copies_body(work->state, irk_op_inner_body(op)))) {
        return;
    }
    irk_op_prefetch_body(op);
    IRK_FOR_EACH_REGION(region, op) {
        IRK_FOR_EACH_BLOCK(block, region) {
            list_arguments(work, block);
            list_ops(work, irk_block_first_op(block), 0, depth);
        }
    }
}
/* NOLINTEND(misc-no-recursion) */

bool irk_list_unnumbered(const irk_ir_writer *state, irk_op first, irk_op end, irk_unnumbered_list *list) {
    lister work = {.state = state, .list = *list, .is_whole = true};
    list_ops(&work, first, end.index, state->frames.count - 1);
    *list = work.list;
    return work.is_whole;
}

static inline irk_op op_of(irk_unnumbered item) {
    return (irk_op){item.body, item.index};
}

/* Another core has touched all of it last. An op's row is fetched first, and its properties a little later.
 */
static inline void prefetch_listed(const irk_writer *writer, const irk_unnumbered_list *list,
                                   uint32_t position) {
    if (position + (2 * IRK_PREFETCH_DISTANCE) < list->count) {
        irk_op far = op_of(list->items[position + (2 * IRK_PREFETCH_DISTANCE)]);
        irk_op near = op_of(list->items[position + IRK_PREFETCH_DISTANCE]);
        irk_prefetch(far.body ? irk_op_row_of(far) : NULL);
        irk_prefetch_node(writer->module, near.body ? irk_op_row_of(near)->properties : near.index);
    }
}

bool irk_number_listed(irk_writer *writer, const irk_unnumbered_list *list) {
    for (uint32_t i = 0; i < list->count; i++) {
        irk_unnumbered item = list->items[i];
        prefetch_listed(writer, list, i);
        if (!item.body) {
            irk_number_entries(writer, item.index, item.count);
        } else if (irk_number_labels(writer, op_of(item)).loss) {
            return false;
        } else {
            irk_number_op_name(writer, op_of(item));
        }
    }
    return irk_writer_ok(writer);
}

static void number_unless_plain(irk_writer *writer, irk_entry entry) {
    if (!irk_is_plain_entry(writer->module, entry)) {
        irk_number_entry(writer, entry);
    }
}

static void number_sampled(irk_writer *writer, irk_op op) {
    const char *loss = irk_number_labels(writer, op).loss;
    if (loss) {
        irk_writer_report_loss(writer, irk_place_of_op(op), loss);
    }
    irk_number_op_name(writer, op);
    number_unless_plain(writer, irk_op_location(op).id);
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        irk_number_entry(writer, irk_op_result_type(op, i).id);
    }
    IRK_FOR_EACH_REGION(region, op) {
        IRK_FOR_EACH_BLOCK(block, region) {
            for (uint32_t i = 0; i < irk_block_argument_count(block); i++) {
                irk_number_entry(writer, irk_value_type(irk_block_argument(block, i)).id);
                number_unless_plain(writer, irk_value_location(irk_block_argument(block, i)).id);
            }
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
