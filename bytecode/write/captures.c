#include "bytecode/write/captures.h"

/* Notes a use in `region` of a value that `home` defines, on each op in between. A value that is out of scope
 * reaches the top; the writer refuses it later. */
static void note_capture(irk_body *body, uint32_t region, uint32_t home, uint32_t *captures) {
    const irk_body_rows *rows = &body->rows;
    while (region != home && rows->regions.items[region].op) {
        const irk_op_row *parent = &rows->ops.items[rows->regions.items[region].op];
        captures[parent->structure] = 1;
        region = rows->blocks.items[parent->block].region;
    }
}

bool irk_find_captures(irk_body *body, irk_index_vector *captures) {
    const irk_body_rows *rows = &body->rows;
    captures->count = 0;
    if (!irk_vector_resize(body->module->context, captures, rows->structures.count)) {
        return false;
    }
    for (uint32_t block = 1; block < rows->blocks.count; block++) {
        uint32_t region = rows->blocks.items[block].region;
        if (!rows->regions.items[region].op) {
            continue;
        }
        IRK_FOR_EACH_OP(op, ((irk_block){body, block})) {
            for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
                irk_region home = irk_block_region(irk_value_block(irk_op_operand(op, i)));
                note_capture(body, region, home.index, captures->items);
            }
        }
    }
    return true;
}
