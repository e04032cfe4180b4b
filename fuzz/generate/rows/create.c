/* Turns a plan into an op, and keeps it if the verifier agrees. */
#include "fuzz/generate/rows/plan.h"
#include "ir/verify/checks.h"

enum {
    MOST_TRIES = 6,
    MOST_OFFERS_TRIED = 6,
    MOST_NESTING = 8,
    MOST_SUCCESSORS = 4,
    ARITHMETIC_ONE_IN = 8,
};

static bool has_signature_right(irk_op op) {
    const irk_op_hooks *hooks = &irk_op_kind_of(op)->hooks;
    return irk_verify_parts(op, true) == IRK_OK && irk_verify_types(op) == IRK_OK &&
           (!hooks->verify_signature || hooks->verify_signature(op) == IRK_OK) &&
           irk_verify_inferred_types(op) == IRK_OK;
}

/* The row in the generator's release, if the op is much the same there; otherwise NULL. */
static const irk_op_definition *row_in_release(const irk_generator *generator, const irk_op_definition *row) {
    if (generator->release == IRK_NEWEST_RELEASE) {
        return row;
    }
    const irk_op_definition *older =
        irk_definition_find(generator->module->context, row->name, generator->release);
    return older && irk_rows_compare(older, row) != IRK_OTHER_PARTS ? older : NULL;
}

static bool has_admitted_types(const irk_plan *plan) {
    irk_module *module = plan->sketch.module;
    const irk_op_definition *older = row_in_release(plan->generator, plan->sketch.row);
    bool has = older != NULL;
    for (uint32_t i = 0; i < plan->given_count && has; i++) {
        const irk_given *given = &plan->given[i];
        const irk_node *type = irk_type_node(module, given->type);
        bool is_scalable = type->kind == IRK_TYPE_VECTOR && type->bytes.size;
        has = (!is_scalable || plan->generator->release == IRK_NEWEST_RELEASE) &&
              irk_plan_admits(plan, &(irk_conjunction){0}, given->type) &&
              irk_constraint_allows(module, irk_part_group(older, given->part)->constraint, type);
    }
    for (uint32_t i = 0; i < plan->sketch.row->slot_count && has && older != plan->sketch.row; i++) {
        const irk_slot *slot = &plan->sketch.row->slots[i];
        has = !plan->slots[i].id || irk_slot_holds_segments(slot) ||
              irk_part_find(older, slot->name).kind == IRK_SLOT_PART;
    }
    return has;
}

/* Lists what was given of one kind in the order of the row. */
static uint32_t sort_given(const irk_plan *plan, irk_part_kind kind, const irk_given **sorted) {
    uint32_t count = 0;
    for (uint32_t group = 0; group < irk_groups_of(plan->sketch.row, kind).count; group++) {
        for (const irk_given *given = plan->given; given < plan->given + plan->given_count; given++) {
            if (given->part.kind == kind && given->part.position == group) {
                sorted[count++] = given;
            }
        }
    }
    return count;
}

static uint32_t count_single(irk_groups groups) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < groups.count; i++) {
        count += groups.items[i].arity == IRK_SINGLE;
    }
    return count;
}

static uint32_t list_attributes(const irk_plan *plan, irk_named_attribute *attributes) {
    uint32_t count = plan->discardable_count;
    memcpy(attributes, plan->discardable, count * sizeof *attributes);
    for (uint32_t i = 0; i < plan->sketch.row->slot_count; i++) {
        if (plan->slots[i].id) {
            attributes[count++] = (irk_named_attribute){plan->sketch.row->slots[i].name, plan->slots[i]};
        }
    }
    return count;
}

/* The last successor is a new block, in which the program goes on. Others may loop. */
static uint32_t list_successors(irk_plan *plan, irk_block *successors) {
    irk_block block = plan->generator->builder.position.block;
    uint32_t count = IRK_MIN(count_single(plan->sketch.row->successors), MOST_SUCCESSORS);
    if (count) {
        plan->continuation = irk_block_create(irk_block_region(block), (irk_block){0});
    }
    bool may_loop =
        !irk_block_argument_count(block) && !IRK_SAME(block, irk_region_first_block(irk_block_region(block)));
    for (uint32_t i = 0; i < count; i++) {
        successors[i] =
            i + 1 < count && may_loop && irk_draw_one_in(&plan->sketch, 2) ? block : plan->continuation;
    }
    return count;
}

/* The operands are placeholders, so that no value is made for an op whose types are wrong. */
static irk_op create_sample(irk_plan *plan, const irk_given *const *operands, uint32_t operand_count) {
    const irk_op_definition *row = plan->sketch.row;
    irk_value values[IRK_MOST_GIVEN];
    irk_type types[IRK_MOST_GIVEN];
    const irk_given *results[IRK_MOST_GIVEN];
    irk_named_attribute attributes[IRK_MAX_SLOTS + IRK_MOST_DISCARDABLE];
    irk_block successors[MOST_SUCCESSORS];
    irk_op_parts parts = {.operands = values,
                          .operand_count = operand_count,
                          .result_types = types,
                          .result_count = sort_given(plan, IRK_RESULT_PART, results),
                          .attributes = attributes,
                          .attribute_count = list_attributes(plan, attributes),
                          .successors = successors,
                          .successor_count = list_successors(plan, successors),
                          .region_count = count_single(row->regions) + plan->sketch.variadic_region_count};
    for (uint32_t i = 0; i < operand_count; i++) {
        values[i] = irk_placeholder_create(plan->generator->builder.position.block.body, operands[i]->type);
    }
    for (uint32_t i = 0; i < parts.result_count; i++) {
        types[i] = results[i]->type;
    }
    return irk_build(&plan->generator->builder, row->name.data, parts);
}

irk_op irk_sketch_create(irk_sketch *sketch) {
    irk_plan *plan = irk_plan_of(sketch);
    irk_generator *generator = plan->generator;
    if (plan->op.index || plan->has_failed) {
        return plan->has_failed ? (irk_op){0} : plan->op;
    }
    irk_plan_complete(plan);
    if (plan->has_failed || !irk_plan_require(plan, has_admitted_types(plan))) {
        return (irk_op){0};
    }
    const irk_given *operands[IRK_MOST_GIVEN];
    uint32_t count = sort_given(plan, IRK_OPERAND_PART, operands);
    plan->op = create_sample(plan, operands, count);
    if (!irk_plan_require(plan, plan->op.index && has_signature_right(plan->op))) {
        return (irk_op){0};
    }
    irk_position position = generator->builder.position;
    generator->builder.position = irk_before(plan->op);
    for (uint32_t i = 0; i < count && !plan->has_failed; i++) {
        irk_value value = irk_supply_operand(plan, operands[i]);
        irk_plan_require(plan, value.index && irk_op_set_operand(plan->op, i, value));
    }
    generator->builder.position = position;
    return plan->has_failed ? (irk_op){0} : plan->op;
}

/* The ops inside are judged again: the rules of a terminator look at the finished op around it, and a guide
 * may have built others by hand. */
static bool passes(irk_generator *generator, irk_op op) {
    irk_op_checker *checker = &generator->checker;
    bool is_right = irk_check_op(checker, op) == IRK_OK;
    IRK_FOR_EACH_REGION(region, op) {
        IRK_FOR_EACH_BLOCK(block, region) {
            IRK_FOR_EACH_OP(inner, block) {
                is_right = is_right && irk_check_op(checker, inner) == IRK_OK;
            }
            irk_op last = irk_block_last_op(block);
            is_right = is_right && irk_verify_block_end(block) == IRK_OK &&
                       (!irk_op_region_count(last) ||
                        irk_check_op_after_regions(checker, last, false, NULL) == IRK_OK);
        }
    }
    return is_right &&
           (!irk_op_region_count(op) || irk_check_op_after_regions(checker, op, false, NULL) == IRK_OK);
}

static void follow_guide(irk_plan *plan, irk_order order) {
    const irk_guide *guide = order.draw ? &(irk_guide){.draw = order.draw} : plan->offer->guide;
    plan->sketch.user = order.user;
    plan->keeps_groups_small = guide != NULL;
    if (order.result.id) {
        irk_plan_give(plan, (irk_given){.part = {IRK_RESULT_PART, 0}, .type = order.result});
    }
    if (plan->sketch.row->traits & IRK_TRAIT_SYMBOL) {
        irk_plan_name_symbol(plan);
    }
    if (!guide && plan->sketch.row->symbols.callee.kind) {
        irk_plan_call(plan);
    }
    if (guide && guide->parts) {
        irk_give(&plan->sketch, guide->parts);
    }
    if (guide && guide->draw && !plan->has_failed) {
        guide->draw(&plan->sketch);
    }
}

static irk_op try_offer(irk_generator *generator, const irk_offer *offer, irk_order order) {
    irk_plan plan;
    irk_plan_start(&plan, generator, offer);
    follow_guide(&plan, order);
    if (!plan.op.index && !plan.has_failed && offer->row->regions.count) {
        irk_plan_fill_regions(&plan);
    }
    irk_sketch_create(&plan.sketch);
    if (plan.is_inside) {
        irk_frame_restore(generator, &plan.outer);
    }
    bool ends_region = (offer->row->traits & IRK_TRAIT_TERMINATOR) && !plan.continuation.index;
    if (!plan.has_failed && (ends_region || passes(generator, plan.op))) {
        generator->builder.position =
            plan.continuation.index ? irk_at_end(plan.continuation) : generator->builder.position;
        return plan.op;
    }
    if (plan.op.index) {
        irk_op_erase(plan.op);
    }
    if (plan.continuation.index) {
        irk_block_erase(plan.continuation);
    }
    return (irk_op){0};
}

static uint32_t count_ops(irk_op root) {
    uint32_t count = 0;
    IRK_WALK_PRE_ORDER(op, root) {
        count++;
    }
    return count;
}

irk_op irk_add_offer(irk_generator *generator, const irk_offer *offer, irk_order order) {
    irk_row_state *state = generator->rows;
    if (!offer || state->nesting >= MOST_NESTING || !row_in_release(generator, offer->row)) {
        return (irk_op){0};
    }
    irk_op op = {0};
    uint64_t before = generator->op_count;
    state->nesting++;
    /* Each try of an op with regions is a tree of tries. */
    uint32_t most_tries = order.result.id || offer->row->regions.count ? 2 : MOST_TRIES;
    for (uint32_t i = 0; i < most_tries && !op.index && irk_module_status(generator->module) == IRK_OK; i++) {
        op = try_offer(generator, offer, order);
    }
    state->nesting--;
    uint32_t size = op.index ? count_ops(op) : 0;
    generator->op_count = op.index ? IRK_MAX(generator->op_count + 1, before + size) : generator->op_count;
    for (uint32_t i = 0; op.index && i < irk_op_result_count(op); i++) {
        irk_scope_add(generator, irk_op_result(op, i));
    }
    return op;
}

static bool may_stand_in(const irk_offer *offer, irk_op parent) {
    return (!offer->row->parents || irk_name_list_has(offer->row->parents, irk_op_name(parent))) &&
           !(offer->guide && offer->guide->draw == irk_sketch_abandon);
}

const irk_offer *irk_choose_offer(irk_generator *generator, irk_catalog *catalog, irk_traits traits,
                                  irk_op parent) {
    const irk_offer *chosen = NULL;
    uint32_t count = 0;
    irk_catalog_open(generator->module->context, catalog);
    for (uint32_t i = 0; i < catalog->offers.count; i++) {
        const irk_offer *offer = &catalog->offers.items[i];
        if ((offer->row->traits & traits) && may_stand_in(offer, parent) &&
            irk_one_in(generator->choices, ++count)) {
            chosen = offer;
        }
    }
    return chosen;
}

static bool add_step(irk_generator *generator, const irk_offer *offer) {
    const irk_op_definition *row = offer->row;
    if (row->traits & IRK_TRAIT_SYMBOL) {
        return irk_add_symbol(generator, offer, (irk_order){0}).index;
    }
    bool suits = count_single(row->successors)
                     ? generator->allows_blocks
                     : !(row->traits & (IRK_TRAIT_TERMINATOR | IRK_TRAIT_RETURNS_RESULTS));
    return suits && (!row->regions.count || generator->depth < IRK_MOST_DRAWN_DEPTH) &&
           may_stand_in(offer, irk_block_parent(generator->builder.position.block)) &&
           irk_add_offer(generator, offer, (irk_order){0}).index;
}

/* arith and func are always there, but are not what was asked for. */
static irk_catalog *choose_catalog(irk_generator *generator) {
    const irk_row_state *state = generator->rows;
    if (state->only) {
        return state->only;
    }
    if (!state->repertoire->count || irk_one_in(generator->choices, ARITHMETIC_ONE_IN)) {
        bool calls = (generator->dialects & IRK_USES_FUNC) && irk_one_in(generator->choices, 4);
        const char *name = calls ? "func" : generator->dialects & IRK_USES_ARITH ? "arith" : "";
        return irk_catalog_of(generator->module->context, irk_string_of(name));
    }
    return state->repertoire->items[irk_choose(generator->choices, state->repertoire->count)];
}

bool irk_add_from_rows(irk_generator *generator) {
    bool branches = (generator->dialects & IRK_USES_CF) && !generator->rows->only;
    if (branches && irk_one_in(generator->choices, ARITHMETIC_ONE_IN) && irk_add_branches(generator)) {
        return true;
    }
    for (uint32_t i = 0; i < MOST_OFFERS_TRIED; i++) {
        irk_catalog *catalog = choose_catalog(generator);
        if (catalog && irk_catalog_open(generator->module->context, catalog) &&
            add_step(generator,
                     &catalog->offers.items[irk_choose(generator->choices, catalog->offers.count)])) {
            return true;
        }
    }
    return false;
}

void irk_rows_start(irk_generator *generator, irk_row_state *state) {
    generator->rows = state;
    irk_temper_draw(generator, &state->temper);
}

void irk_rows_stop(irk_generator *generator) {
    irk_vector_free(generator->module->context, &generator->rows->symbols);
    generator->rows = NULL;
}
