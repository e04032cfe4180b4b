/* Dominator trees by the Semi-NCA algorithm, numbered so that a query compares two intervals. */
#include "ir/analysis/dominance.h"

enum {
    BLOCKS_PER_PAGE = 32,
};

/* One reachable block. A region's nodes stand together, in depth-first order. */
typedef struct irk_dominance_node {
    uint32_t block;
    uint32_t dominator; /* A node. The entry block's is its own. */
    uint32_t number;    /* Its position in a pre-order walk of the tree. */
    uint32_t size;      /* Of its subtree. */
} dominance_node;

/* What building a tree keeps for each node. All nodes are counted from the region's first. */
typedef struct {
    uint32_t parent;   /* In the depth-first search. */
    uint32_t ancestor; /* The parent at first; compression moves it up. */
    uint32_t semi;
    uint32_t label;
    uint32_t next_successor;
    uint32_t last_edge; /* Of those that lead to it, counted from 1. */
} search_node;

typedef struct {
    uint32_t source;
    uint32_t earlier;
} edge;

typedef struct {
    irk_context *context;
    irk_dominance *dominance;
    irk_region region;
    uint32_t first;
    IRK_VECTOR(search_node) nodes;
    IRK_VECTOR(edge) edges;
    irk_index_vector path;
} tree_builder;

void irk_dominance_free(irk_context *context, irk_dominance *dominance) {
    irk_map_free(context, &dominance->pages_by_block);
    irk_vector_free(context, &dominance->pages);
    irk_vector_free(context, &dominance->nodes);
}

static bool has_one_block(irk_region region) {
    return irk_region_row_of(region)->first_block == irk_region_row_of(region)->last_block;
}

bool irk_region_is_graph(irk_region region) {
    irk_op parent = irk_region_parent(region);
    const irk_op_kind *kind = irk_op_kind_of(parent.body ? parent : (irk_op){region.body, 0});
    return has_one_block(region) && (!kind->definition || (kind->traits & IRK_TRAIT_GRAPH_REGIONS));
}

static uint64_t page_key(irk_block block) {
    block.index /= BLOCKS_PER_PAGE;
    return IRK_HANDLE_KEY(block);
}

/* 0 if the block has none. */
static uint32_t find_node(const irk_dominance *dominance, irk_block block) {
    uint64_t page_end = irk_map_get(&dominance->pages_by_block, page_key(block));
    return page_end ? dominance->pages.items[page_end - 1 - (block.index % BLOCKS_PER_PAGE)] : 0;
}

static bool set_node(irk_context *context, irk_dominance *dominance, irk_block block, uint32_t node) {
    uint64_t page_end = irk_map_get(&dominance->pages_by_block, page_key(block));
    if (!page_end) {
        page_end = (uint64_t)dominance->pages.count + BLOCKS_PER_PAGE;
        if (!irk_vector_resize(context, &dominance->pages, page_end) ||
            !irk_map_set(context, &dominance->pages_by_block, page_key(block), page_end)) {
            return false;
        }
    }
    dominance->pages.items[page_end - 1 - (block.index % BLOCKS_PER_PAGE)] = node;
    return true;
}

static bool add_node(tree_builder *builder, irk_block block, uint32_t parent) {
    irk_dominance *dominance = builder->dominance;
    uint32_t node = builder->nodes.count;
    return irk_vector_push(builder->context, &builder->nodes,
                           (search_node){parent, parent, node, node, 0, 0}) &&
           irk_vector_push(builder->context, &dominance->nodes,
                           (dominance_node){block.index, builder->first + parent, 0, 1}) &&
           set_node(builder->context, dominance, block, dominance->nodes.count);
}

static bool search(tree_builder *builder) {
    irk_dominance *dominance = builder->dominance;
    bool is_whole = add_node(builder, irk_region_first_block(builder->region), 0);
    for (uint32_t node = 0; is_whole;) {
        irk_block block = {builder->region.body, dominance->nodes.items[builder->first + node].block};
        irk_op last = irk_block_last_op(block);
        if (builder->nodes.items[node].next_successor == irk_op_successor_count(last)) {
            if (node == 0) {
                break;
            }
            node = builder->nodes.items[node].parent;
            continue;
        }
        irk_block successor = irk_op_successor(last, builder->nodes.items[node].next_successor++);
        if (!successor.index || !IRK_SAME(irk_block_region(successor), builder->region)) {
            continue;
        }
        uint32_t known = find_node(dominance, successor);
        if (known) {
            search_node *target = &builder->nodes.items[known - 1 - builder->first];
            is_whole = irk_vector_push(builder->context, &builder->edges, (edge){node, target->last_edge});
            target->last_edge = builder->edges.count;
        } else {
            is_whole = add_node(builder, successor, node);
            node = builder->nodes.count - 1;
        }
    }
    return is_whole && irk_vector_reserve(builder->context, &builder->path, builder->nodes.count);
}

/* The node of least semidominator on the way up from `start` through the nodes from `first_linked` on. */
static uint32_t evaluate(tree_builder *builder, uint32_t start, uint32_t first_linked) {
    search_node *nodes = builder->nodes.items;
    uint32_t top = start;
    while (nodes[top].ancestor >= first_linked) {
        builder->path.items[builder->path.count++] = top;
        top = nodes[top].ancestor;
    }
    while (builder->path.count) {
        uint32_t node = irk_vector_pop(&builder->path);
        nodes[node].ancestor = nodes[top].ancestor;
        if (nodes[nodes[top].label].semi < nodes[nodes[node].label].semi) {
            nodes[node].label = nodes[top].label;
        }
        top = node;
    }
    return nodes[start].label;
}

static void find_dominators(tree_builder *builder) {
    search_node *nodes = builder->nodes.items;
    for (uint32_t node = builder->nodes.count - 1; node > 0; node--) {
        uint32_t semi = nodes[node].parent;
        for (uint32_t at = nodes[node].last_edge; at; at = builder->edges.items[at - 1].earlier) {
            uint32_t least = evaluate(builder, builder->edges.items[at - 1].source, node + 1);
            semi = IRK_MIN(semi, nodes[least].semi);
        }
        nodes[node].semi = semi;
    }
    dominance_node *tree = builder->dominance->nodes.items;
    for (uint32_t node = 1; node < builder->nodes.count; node++) {
        uint32_t *dominator = &tree[builder->first + node].dominator;
        while (*dominator > builder->first + nodes[node].semi) {
            *dominator = tree[*dominator].dominator;
        }
    }
}

/* A node comes after its dominator. `label` is reused for the next number that is free under a node. */
static void number_tree(tree_builder *builder) {
    dominance_node *tree = builder->dominance->nodes.items + builder->first;
    search_node *nodes = builder->nodes.items;
    for (uint32_t node = builder->nodes.count - 1; node > 0; node--) {
        tree[tree[node].dominator - builder->first].size += tree[node].size;
    }
    nodes[0].label = 1;
    for (uint32_t node = 1; node < builder->nodes.count; node++) {
        uint32_t *next_free = &nodes[tree[node].dominator - builder->first].label;
        tree[node].number = *next_free;
        *next_free += tree[node].size;
        nodes[node].label = tree[node].number + 1;
    }
}

static void build_tree(irk_dominance *dominance, irk_region region) {
    tree_builder builder = {
        region.body->module->context, dominance, region, dominance->nodes.count, {0}, {0}, {0}};
    if (search(&builder)) {
        find_dominators(&builder);
        number_tree(&builder);
    }
    irk_vector_free(builder.context, &builder.nodes);
    irk_vector_free(builder.context, &builder.edges);
    irk_vector_free(builder.context, &builder.path);
}

/* NULL for a block that is not reachable. The pointer lasts until the tree of another region is built. */
static const dominance_node *node_of(irk_dominance *dominance, irk_block block) {
    uint32_t known = find_node(dominance, block);
    irk_block entry = known ? (irk_block){0} : irk_region_first_block(irk_block_region(block));
    if (entry.index && !find_node(dominance, entry)) {
        build_tree(dominance, irk_block_region(block));
        known = find_node(dominance, block);
    }
    return known ? &dominance->nodes.items[known - 1] : NULL;
}

static bool is_entry(irk_block block) {
    return !irk_block_row_of(block)->previous;
}

bool irk_block_is_reachable(irk_dominance *dominance, irk_block block) {
    return is_entry(block) || node_of(dominance, block);
}

irk_block irk_block_immediate_dominator(irk_dominance *dominance, irk_block block) {
    const dominance_node *node = is_entry(block) ? NULL : node_of(dominance, block);
    return (irk_block){block.body, node ? dominance->nodes.items[node->dominator].block : 0};
}

bool irk_block_dominates(irk_dominance *dominance, irk_block dominator, irk_block block) {
    if (IRK_SAME(dominator, block) || is_entry(dominator)) {
        return true;
    }
    const dominance_node *inner = node_of(dominance, block);
    const dominance_node *outer = node_of(dominance, dominator);
    return !inner || (outer && inner->number >= outer->number && inner->number < outer->number + outer->size);
}

/* `op`, or the op around it, that stands directly in the region of `block`; none if there is none. */
static irk_op ancestor_beside(irk_block block, irk_op op) {
    irk_region region = irk_block_region(block);
    while (op.index && !IRK_SAME(irk_op_block(op), block) &&
           !(region.index && IRK_SAME(irk_block_region(irk_op_block(op)), region))) {
        op = irk_op_parent(op);
    }
    return op;
}

/* Whether what stands in `block` behind `after`, or at its start if that is none, runs before `op`. */
static bool point_dominates(irk_dominance *dominance, irk_block block, irk_op after, irk_op op) {
    irk_op ancestor = ancestor_beside(block, op);
    if (!block.index || !ancestor.index) {
        return false;
    }
    if (!IRK_SAME(irk_op_block(ancestor), block)) {
        return irk_block_dominates(dominance, block, irk_op_block(ancestor));
    }
    return !after.index || irk_region_is_graph(irk_block_region(block)) ||
           (!IRK_SAME(after, ancestor) && irk_op_is_before(after, ancestor));
}

bool irk_value_dominates(irk_dominance *dominance, irk_value value, irk_op op) {
    irk_block block = irk_value_block(value);
    /* Code that never runs may use any value in scope. */
    return point_dominates(dominance, block, irk_value_defining_op(value), op) ||
           (block.index && ancestor_beside(block, op).index &&
            !irk_block_is_reachable(dominance, irk_op_block(op)));
}

bool irk_op_properly_dominates(irk_dominance *dominance, irk_op dominator, irk_op op) {
    return !IRK_SAME(dominator, op) && (irk_op_contains(dominator, op) ||
                                        point_dominates(dominance, irk_op_block(dominator), dominator, op));
}
