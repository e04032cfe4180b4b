/* Draws types: those of values in scope, so that ops meet, and fresh ones that follow a constraint. */
#include "fuzz/generate/rows/plan.h"
#include "ir/definitions/file.h"
#include "ir/entries/affine.h"
#include "ir/entries/parameters.h"

enum {
    MOST_TRIES = 6,
    MOST_USUAL_RANK = 4,
    MOST_SCOPE_LOOKS = 16,
    MOST_REUSED_SIZE = 4096, /* Ops multiply sizes, and a chain of them must not overflow. */
};

static const irk_conjunction anything = {0};

static bool happens(irk_plan *plan, uint32_t one_in) {
    return one_in && irk_one_in(irk_plan_choices(plan), one_in);
}

static const irk_temper *temper_of(const irk_plan *plan) {
    return &plan->generator->rows->temper;
}

static irk_type draw_odd_type(irk_module *module, irk_choices *choices) {
    static const uint32_t widths[] = {0, 1, 2, 4, 7, 8, 16, 24, 32, 33, 64, 65, 128, 256};
    if (irk_one_in(choices, 2)) {
        return irk_float_type(module, (irk_float_format)irk_choose(choices, IRK_F4E2M1FN + 1));
    }
    uint32_t width = IRK_CHOOSE_FROM(choices, widths);
    return irk_integer_type(module, width, (irk_signedness)irk_choose(choices, IRK_UNSIGNED + 1));
}

void irk_temper_draw(irk_generator *generator, irk_temper *temper) {
    static const uint32_t often[] = {0, 2, 4, 8};
    static const uint32_t seldom[] = {0, 0, 6, 16};
    static const int64_t sizes[] = {1, 1, 2, 2, 3, 4, 4, 4, 5, 6, 7, 8, 8, 16, 32, 64};
    irk_choices *choices = generator->choices;
    temper->dynamic = IRK_CHOOSE_FROM(choices, often);
    /* What older releases make of the rest is not in their rows. */
    if (generator->release == IRK_NEWEST_RELEASE) {
        temper->empty = IRK_CHOOSE_FROM(choices, seldom);
        temper->scalable = IRK_CHOOSE_FROM(choices, seldom);
        temper->odd = IRK_CHOOSE_FROM(choices, seldom);
    }
    for (uint32_t i = 0; i < IRK_FAVOURED_SIZE_COUNT; i++) {
        temper->sizes[i] = IRK_CHOOSE_FROM(choices, sizes);
    }
    for (uint32_t i = 0; i < IRK_ODD_TYPE_COUNT && temper->odd; i++) {
        temper->odd_types[i] = draw_odd_type(generator->module, choices);
    }
}

uint32_t irk_draw_below(irk_sketch *sketch, uint32_t count) {
    return irk_choose(irk_plan_choices(irk_plan_of(sketch)), count);
}

void irk_draw_permutation(irk_sketch *sketch, uint32_t count, int64_t *order) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = irk_draw_below(sketch, i + 1);
        order[i] = other < i ? order[other] : 0;
        order[other] = i;
    }
}

int64_t irk_draw_size(irk_sketch *sketch, uint32_t flags) {
    irk_plan *plan = irk_plan_of(sketch);
    const irk_temper *temper = temper_of(plan);
    if (!(flags & IRK_DRAW_STATIC) && happens(plan, temper->dynamic)) {
        return IRK_DYNAMIC;
    }
    if (!(flags & IRK_DRAW_FILLED) && happens(plan, temper->empty)) {
        return 0;
    }
    return IRK_CHOOSE_FROM(irk_plan_choices(plan), temper->sizes);
}

bool irk_plan_admits(const irk_plan *plan, const irk_conjunction *constraints, irk_type type) {
    irk_module *module = plan->sketch.module;
    const irk_guidebook *book = irk_plan_book(plan);
    if (!type.id || (book->admits && !book->admits(module, type))) {
        return false;
    }
    return irk_conjunction_holds(module, constraints, type.id);
}

/* The type of a recent value, or none. The newest unused one is the likeliest. */
static irk_type recent_type(irk_plan *plan, uint32_t attempt, uint32_t start) {
    const irk_generator *generator = plan->generator;
    uint32_t count = IRK_MIN(generator->scope.count - generator->scope_floor, MOST_SCOPE_LOOKS);
    if (attempt >= count) {
        return (irk_type){0};
    }
    return irk_value_type(generator->scope.items[generator->scope.count - 1 - (start + attempt) % count]);
}

static uint32_t first_look(irk_plan *plan) {
    return happens(plan, 2) ? 0 : irk_choose(irk_plan_choices(plan), MOST_SCOPE_LOOKS);
}

irk_type irk_type_in_scope(irk_plan *plan, const irk_conjunction *constraints) {
    uint32_t start = first_look(plan);
    irk_type type = {0};
    for (uint32_t i = 0; (type = recent_type(plan, i, start)).id; i++) {
        if (irk_plan_admits(plan, constraints, type)) {
            break;
        }
    }
    return type;
}

static irk_type favoured_type(irk_plan *plan) {
    irk_choices *choices = irk_plan_choices(plan);
    return happens(plan, temper_of(plan)->odd) ? IRK_CHOOSE_FROM(choices, temper_of(plan)->odd_types)
                                               : IRK_CHOOSE_FROM(choices, plan->generator->palette);
}

irk_type irk_draw_number_type(irk_plan *plan, irk_entry_kind kind) {
    irk_module *module = plan->sketch.module;
    for (uint32_t i = 0; i < 2 * MOST_TRIES; i++) {
        irk_type type = favoured_type(plan);
        const irk_node *node = irk_type_node(module, type);
        bool fits =
            !kind || (node->kind == kind && (kind != IRK_TYPE_INTEGER || node->numbers[1] == IRK_SIGNLESS));
        if (fits && irk_plan_admits(plan, &anything, type)) {
            return type;
        }
    }
    return kind == IRK_TYPE_FLOAT ? irk_float_type(module, IRK_F32)
                                  : irk_integer_type(module, 32, IRK_SIGNLESS);
}

irk_type irk_draw_element(irk_plan *plan) {
    bool has_complex = plan->generator->rows->repertoire->brings & IRK_BRINGS_COMPLEX;
    if (happens(plan, has_complex ? 6 : 4 * temper_of(plan)->odd)) {
        return irk_complex_type(plan->sketch.module, irk_draw_number_type(plan, IRK_TYPE_FLOAT));
    }
    return irk_draw_number_type(plan, IRK_ABSENT);
}

static void draw_layout(irk_plan *plan, irk_outline *outline) {
    irk_sketch *sketch = &plan->sketch;
    if (outline->rank && happens(plan, 4)) {
        outline->layout = irk_draw_affine(sketch, IRK_ATTRIBUTE_AFFINE_MAP, outline->rank, 0,
                                          1 + irk_draw_below(sketch, outline->rank));
        return;
    }
    int64_t strides[IRK_MOST_DRAWN_RANK];
    int64_t stride = 1 + irk_draw_one_in(sketch, 4);
    for (uint32_t i = outline->rank; i-- > 0;) {
        strides[i] = stride;
        bool is_known = stride != IRK_DYNAMIC && outline->sizes[i] > 0 && !happens(plan, 4);
        stride = is_known ? stride * outline->sizes[i] : IRK_DYNAMIC;
    }
    outline->layout = irk_strided_layout(sketch->module, irk_draw_size(sketch, 0), strides, outline->rank);
}

/* All but the element type. */
static irk_outline fresh_outline(irk_plan *plan, irk_entry_kind kind, uint32_t rank, uint32_t flags) {
    irk_outline outline = {.kind = kind};
    bool is_vector = kind == IRK_TYPE_VECTOR;
    for (uint32_t i = 0; i < IRK_MIN(rank, IRK_MOST_DRAWN_RANK); i++) {
        int64_t size = irk_draw_size(&plan->sketch, is_vector ? IRK_DRAW_STATIC | IRK_DRAW_FILLED : flags);
        /* Passes unroll vectors, and a large one would pass for a hang. */
        irk_outline_add(&outline, is_vector && rank > 1 ? IRK_MIN(size, 8) : size);
        outline.scalable[i] =
            is_vector && !(flags & IRK_DRAW_STATIC) && happens(plan, temper_of(plan)->scalable / 2);
    }
    if (kind == IRK_TYPE_MEMREF && !(flags & IRK_DRAW_PLAIN) && happens(plan, temper_of(plan)->odd)) {
        draw_layout(plan, &outline);
    }
    if (kind == IRK_TYPE_MEMREF && happens(plan, 2 * temper_of(plan)->odd)) {
        irk_module *module = plan->sketch.module;
        outline.space = (irk_attribute){irk_number_value(module, 1 + irk_draw_below(&plan->sketch, 3))};
    }
    return outline;
}

static uint32_t draw_rank(irk_plan *plan, uint32_t least, uint32_t most) {
    static const uint32_t ranks[] = {0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, MOST_USUAL_RANK};
    uint32_t rank = IRK_CHOOSE_FROM(irk_plan_choices(plan), ranks);
    return IRK_MIN(IRK_MAX(rank, least), most);
}

static bool has_flags(const irk_outline *outline, uint32_t flags) {
    bool has = !(flags & IRK_DRAW_PLAIN) || !outline->layout.id;
    for (uint32_t i = 0; i < outline->rank; i++) {
        has = has &&
              (!(flags & IRK_DRAW_STATIC) || (outline->sizes[i] != IRK_DYNAMIC && !outline->scalable[i])) &&
              (!(flags & IRK_DRAW_FILLED) || outline->sizes[i]) && outline->sizes[i] <= MOST_REUSED_SIZE;
    }
    return has;
}

irk_outline irk_draw_outline(irk_sketch *sketch, irk_entry_kind kind, uint32_t least_rank, uint32_t most_rank,
                             uint32_t flags) {
    irk_plan *plan = irk_plan_of(sketch);
    uint32_t start = first_look(plan);
    irk_type type = {0};
    for (uint32_t i = happens(plan, 4) ? MOST_SCOPE_LOOKS : 0; (type = recent_type(plan, i, start)).id; i++) {
        if (irk_type_kind(sketch->module, type) != kind || !irk_plan_admits(plan, &anything, type)) {
            continue;
        }
        irk_outline known = irk_outline_of(sketch->module, type);
        if (known.kind && known.rank >= least_rank && known.rank <= most_rank && has_flags(&known, flags)) {
            return known;
        }
    }
    irk_outline outline = fresh_outline(plan, kind, draw_rank(plan, least_rank, most_rank), flags);
    outline.element =
        kind == IRK_TYPE_VECTOR ? irk_draw_number_type(plan, IRK_ABSENT) : irk_draw_element(plan);
    return outline;
}

/* NOLINTBEGIN(misc-no-recursion): it follows a constraint, whose depth is limited. */
static irk_type grant(irk_plan *plan, irk_wish *wish);

/* The dialect need not admit an element type by itself. */
static irk_type wished_element(irk_plan *plan, const irk_conjunction *constraints, irk_entry_kind container) {
    irk_module *module = plan->sketch.module;
    for (uint32_t i = 0; i < MOST_TRIES; i++) {
        irk_type type = container == IRK_TYPE_COMPLEX  ? irk_draw_number_type(plan, IRK_TYPE_FLOAT)
                        : container == IRK_TYPE_VECTOR ? irk_draw_number_type(plan, IRK_ABSENT)
                                                       : irk_draw_element(plan);
        if (irk_conjunction_holds(module, constraints, type.id)) {
            return type;
        }
    }
    irk_wish wish = irk_wish_for(irk_plan_choices(plan), constraints);
    return grant(plan, &wish);
}

static irk_type wished_shaped(irk_plan *plan, const irk_wish *wish) {
    irk_choices *choices = irk_plan_choices(plan);
    bool is_ranked = wish->kind != IRK_TYPE_UNRANKED_TENSOR && wish->kind != IRK_TYPE_UNRANKED_MEMREF;
    int64_t rank =
        irk_choose_in(choices, wish->rank, 3, wish->count.is_set ? 1 : draw_rank(plan, 0, UINT32_MAX));
    rank = wish->shape ? wish->shape->count : rank;
    bool is_static = wish->is_static || wish->count.is_set || wish->shape;
    irk_outline outline =
        fresh_outline(plan, wish->kind, is_ranked ? (uint32_t)rank : 0, is_static ? IRK_DRAW_STATIC : 0);
    for (uint32_t i = 0; i < outline.rank; i++) {
        if (wish->shape) {
            outline.sizes[i] = wish->shape->numbers[i];
        } else if (wish->count.is_set) {
            outline.sizes[i] = i + 1 < outline.rank ? 1 : irk_choose_in(choices, wish->count, 4, 1);
        }
        outline.scalable[i] |= wish->is_scalable && i + 1 == outline.rank;
    }
    outline.element = wished_element(plan, &wish->element, wish->kind);
    return irk_outline_type(plan->sketch.module, &outline);
}

static irk_type wished_integer(irk_plan *plan, const irk_wish *wish) {
    irk_module *module = plan->sketch.module;
    int64_t width = irk_type_width(module, irk_draw_number_type(plan, IRK_TYPE_INTEGER));
    if (width < wish->width.least || width > wish->width.most) {
        width = irk_choose_in(irk_plan_choices(plan), wish->width, 8, width);
    }
    irk_signedness signedness = wish->signedness;
    if (!wish->has_signedness && happens(plan, temper_of(plan)->odd)) {
        signedness = happens(plan, 2) ? IRK_SIGNED : IRK_UNSIGNED;
    }
    return width <= IRK_MAX_INTEGER_WIDTH ? irk_integer_type(module, (uint32_t)width, signedness)
                                          : (irk_type){0};
}

static irk_type wished_float(irk_plan *plan, const irk_wish *wish) {
    uint32_t start = irk_choose(irk_plan_choices(plan), IRK_F4E2M1FN + 1);
    for (uint32_t i = 0; i <= IRK_F4E2M1FN && wish->width.is_set; i++) {
        irk_float_format format = (irk_float_format)((start + i) % (IRK_F4E2M1FN + 1));
        int64_t width = irk_float_layout_of(format)->width;
        if (width >= wish->width.least && width <= wish->width.most) {
            return irk_float_type(plan->sketch.module, format);
        }
    }
    return irk_draw_number_type(plan, IRK_TYPE_FLOAT);
}

static irk_type named_type(irk_plan *plan, irk_string name) {
    irk_module *module = plan->sketch.module;
    if (name.data[0] != '!') {
        return (irk_type){irk_text_entry(module, name, true, 0)};
    }
    return (irk_type){irk_draw_entry(plan, irk_entry_definition_find(module->context, name))};
}

/* One that the op's own dialect defines, or none. */
static irk_type own_type(irk_plan *plan) {
    const irk_catalog *catalog = plan->offer->catalog;
    if (catalog->has_book) {
        irk_variables outer = plan->variables;
        plan->variables = (irk_variables){0};
        irk_type type =
            catalog->book->types ? irk_sketch_type(&plan->sketch, catalog->book->types) : (irk_type){0};
        plan->variables = outer;
        return type;
    }
    irk_string name = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < catalog->file->records.count; i++) {
        const irk_record *record = &catalog->file->records.items[i];
        if (record->kind == IRK_ENTRY_RECORD && record->name.data[0] == '!' && happens(plan, ++count)) {
            name = record->name;
        }
    }
    return count ? named_type(plan, name) : (irk_type){0};
}

/* IRK_ABSENT stands for a number. */
static irk_entry_kind draw_kind(irk_plan *plan, bool must_be_shaped) {
    static const irk_entry_kind kinds[] = {IRK_TYPE_VECTOR, IRK_TYPE_TENSOR, IRK_TYPE_MEMREF,
                                           IRK_TYPE_COMPLEX};
    uint32_t brings = irk_plan_book(plan)->brings;
    brings = brings && happens(plan, 2) ? brings : plan->generator->rows->repertoire->brings;
    uint32_t count = IRK_COUNT_OF(kinds) - must_be_shaped;
    uint32_t start = irk_choose(irk_plan_choices(plan), must_be_shaped ? count : 2 * count);
    for (uint32_t i = 0; i < count && start < count; i++) {
        if (brings >> (start + i) % count & 1U) {
            return kinds[(start + i) % count];
        }
    }
    return must_be_shaped ? kinds[start] : IRK_ABSENT;
}

static irk_type grant(irk_plan *plan, irk_wish *wish) {
    irk_module *module = plan->sketch.module;
    if (wish->name.size) {
        return named_type(plan, wish->name);
    }
    bool is_shaped =
        wish->is_shaped || wish->element.count || wish->rank.is_set || wish->count.is_set || wish->shape;
    if (!wish->kind && !is_shaped && (wish->is_foreign || happens(plan, 3))) {
        irk_type own = own_type(plan);
        if (own.id) {
            return own;
        }
    }
    irk_type parts[2];
    wish->kind = wish->kind ? wish->kind : wish->width.is_set ? IRK_TYPE_INTEGER : draw_kind(plan, is_shaped);
    switch (wish->kind) {
    case IRK_ABSENT:
        return irk_draw_number_type(plan, IRK_ABSENT);
    case IRK_TYPE_INTEGER:
        return wished_integer(plan, wish);
    case IRK_TYPE_INDEX:
        return irk_index_type(module);
    case IRK_TYPE_FLOAT:
        return wished_float(plan, wish);
    case IRK_TYPE_NONE:
        return irk_none_type(module);
    case IRK_TYPE_COMPLEX:
        parts[0] = wished_element(plan, &wish->element, IRK_TYPE_COMPLEX);
        return irk_type_may_hold(IRK_TYPE_COMPLEX, irk_type_kind(module, parts[0]))
                   ? irk_complex_type(module, parts[0])
                   : (irk_type){0};
    case IRK_TYPE_FUNCTION:
    case IRK_TYPE_TUPLE:
        parts[0] = irk_draw_element(plan);
        parts[1] = irk_draw_element(plan);
        return wish->kind == IRK_TYPE_TUPLE
                   ? irk_tuple_type(module, parts, irk_draw_below(&plan->sketch, 3))
                   : irk_function_type(module, parts, happens(plan, 2), parts + 1, 1);
    default:
        return wished_shaped(plan, wish);
    }
}
/* NOLINTEND(misc-no-recursion) */

static bool is_unranked(irk_entry_kind kind) {
    return kind == IRK_TYPE_UNRANKED_TENSOR || kind == IRK_TYPE_UNRANKED_MEMREF;
}

irk_type irk_fresh_type(irk_plan *plan, const irk_conjunction *constraints) {
    for (uint32_t i = 0; i < 2 * MOST_TRIES; i++) {
        irk_wish wish = irk_wish_for(irk_plan_choices(plan), constraints);
        if (is_unranked(wish.kind) && i < MOST_TRIES && !happens(plan, temper_of(plan)->odd / 2)) {
            continue;
        }
        irk_type type = grant(plan, &wish);
        /* What is drawn for a name is right, whether or not the rest can be told. */
        if (irk_plan_admits(plan, wish.name.size && i ? &anything : constraints, type)) {
            return type;
        }
    }
    return (irk_type){0};
}

irk_type irk_draw_type(irk_sketch *sketch) {
    irk_plan *plan = irk_plan_of(sketch);
    irk_type type = happens(plan, 3) ? (irk_type){0} : irk_type_in_scope(plan, &anything);
    type = type.id ? type : irk_fresh_type(plan, &anything);
    return type.id ? type : irk_draw_number_type(plan, IRK_ABSENT);
}

irk_type_list irk_draw_types(irk_sketch *sketch, uint32_t least, uint32_t most) {
    irk_type_list types = {0};
    for (uint32_t left = least + irk_draw_below(sketch, most - least + 1); left; left--) {
        irk_type_list_add(&types, irk_draw_type(sketch));
    }
    return types;
}
