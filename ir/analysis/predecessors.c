#include "ir/analysis/predecessors.h"

/* An edge that led to the block once. Links that have gone stale are dropped when they are next met. */
struct irk_predecessor_link {
    uint32_t op;
    uint32_t slot; /* In the body's lists. */
    uint32_t block;
    uint32_t next;
};

static bool cover(irk_context *context, irk_index_vector *vector, uint32_t count) {
    return vector->count >= count || irk_vector_resize(context, vector, count);
}

static void note_edges(void *user, irk_op op) {
    irk_predecessors *index = user;
    const irk_structure_row *row = irk_structure_row_of(op);
    irk_context *context = irk_op_context(op);
    if (op.body != index->body || !row->successor_count ||
        !cover(context, &index->first_links, op.body->rows.blocks.count) ||
        !cover(context, &index->noted_links, op.body->rows.lists.count)) {
        return;
    }
    for (uint32_t slot = row->first_successor; slot < row->first_successor + row->successor_count; slot++) {
        uint32_t block = op.body->rows.lists.items[slot];
        struct irk_predecessor_link link = {op.index, slot, block, index->first_links.items[block]};
        if (index->links.items[index->noted_links.items[slot]].block != block &&
            irk_vector_push(context, &index->links, link)) {
            index->first_links.items[block] = index->noted_links.items[slot] = index->links.count - 1;
        }
    }
}

/* A clone is announced as a whole, so the branches inside it have to be looked for. */
static void note_inserted(void *user, irk_op root) {
    if (irk_op_inner_body(root)) {
        note_edges(user, root);
        return;
    }
    for (irk_op op = root; op.index; op = irk_walk_next_in_body(op, root)) {
        note_edges(user, op);
    }
}

void irk_predecessors_serve(irk_predecessors *index, irk_body *body) {
    index->body = body;
    body->predecessors = index;
}

void irk_predecessors_free(irk_predecessors *index) {
    irk_context *context = index->body->module->context;
    if (index->links.count) {
        irk_body_remove_listener(index->body, &index->listener);
    }
    irk_vector_free(context, &index->first_links);
    irk_vector_free(context, &index->noted_links);
    irk_vector_free(context, &index->links);
    index->body->predecessors = NULL;
}

static bool start(irk_predecessors *index, irk_body *body) {
    if (!irk_vector_resize(body->module->context, &index->links, 1)) {
        return false;
    }
    index->listener = (irk_listener){.user = index, .inserted = note_inserted, .modified = note_edges};
    irk_body_add_listener(body, &index->listener);
    for (uint32_t block = 1; block < body->rows.blocks.count; block++) {
        note_edges(index, irk_block_last_op((irk_block){body, block}));
    }
    return true;
}

/* The edge that a link stands for, if it still does. */
static irk_edge edge_of(const irk_predecessors *index, uint32_t at) {
    struct irk_predecessor_link link = index->links.items[at];
    irk_op op = {index->body, link.op};
    uint32_t position = link.slot - irk_structure_row_of(op)->first_successor;
    bool is_current = index->noted_links.items[link.slot] == at && !irk_op_row_of(op)->is_erased &&
                      position < irk_op_successor_count(op);
    return (irk_edge){{op.body, is_current ? op.index : 0}, position};
}

uint32_t irk_find_predecessors(irk_block block, irk_edge *edges, uint32_t most) {
    irk_predecessors *index = block.body->predecessors;
    for (uint32_t i = 0; i < most; i++) {
        edges[i] = (irk_edge){{block.body, 0}, 0};
    }
    if ((!index->links.count && !start(index, block.body)) ||
        !cover(block.body->module->context, &index->first_links, block.index + 1) ||
        irk_module_status(block.body->module) != IRK_OK) {
        return most;
    }
    uint32_t count = 0;
    for (uint32_t *at = &index->first_links.items[block.index]; *at && count < most;) {
        edges[count] = edge_of(index, *at);
        if (edges[count].op.index) {
            count++;
            at = &index->links.items[*at].next;
        } else {
            *at = index->links.items[*at].next;
        }
    }
    return count;
}

irk_edge irk_only_predecessor(irk_block block) {
    irk_edge edges[2];
    return irk_find_predecessors(block, edges, 2) == 1 ? edges[0] : (irk_edge){{block.body, 0}, 0};
}
