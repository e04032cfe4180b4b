/* The difference of two offsets is bounded by an interval, and by what all its values have in common modulo a
 * divisor. Two extents are apart if no such value lets them meet. */
#include "ir/analysis/instances.h"

#include "ir/analysis/counter.h"

enum {
    /* Counters whose bounds depend on further counters. */
    DEEPEST_BOUNDS = 3,
};

__extension__ typedef __int128 wide;

#define WRAP ((wide)1 << 64)

typedef struct {
    const irk_instances *instances;
    wide constant;
    wide low; /* Of what is added to the constant. */
    wide high;
    wide divisor; /* Of the same; 0 if it is always 0. */
    bool is_unbounded;
    irk_linear shared; /* Of values that are the same in both runs, and so may cancel. */
    wide factors[IRK_MOST_LEVELS][2];
} difference;

static irk_op loop_of(irk_value counter) {
    return irk_block_parent(irk_value_block(counter));
}

/* The outermost level at which the runs may part, or NULL. */
static const irk_level *parting_level(const irk_instances *instances) {
    for (const irk_level *level = instances->levels; level < instances->levels + instances->level_count;
         level++) {
        if (level->least || level->most || !IRK_SAME(level->counters[0], level->counters[1])) {
            return level;
        }
    }
    return NULL;
}

bool irk_value_differs(const irk_instances *instances, irk_value value) {
    const irk_level *level = parting_level(instances);
    return instances->spans_threads || (level && (irk_is_defined_inside(value, loop_of(level->counters[0])) ||
                                                  irk_is_defined_inside(value, loop_of(level->counters[1]))));
}

bool irk_value_is_renewed(const irk_instances *instances, irk_value value) {
    const irk_level *level = parting_level(instances);
    return !instances->spans_threads && level && (level->least > 0 || level->most < 0) &&
           irk_is_defined_inside(value, loop_of(level->counters[0]));
}

static wide magnitude(wide number) {
    return number < 0 ? -number : number;
}

static wide common_divisor(wide left, wide right) {
    while (right) {
        wide rest = left % right;
        left = right;
        right = rest;
    }
    return magnitude(left);
}

/* A product too large to matter is cut down to one that wraps all the same. */
static wide product(difference *sum, wide left, wide right) {
    if (left && magnitude(right) > WRAP / magnitude(left)) {
        sum->is_unbounded = true;
        sum->divisor = 1;
        return 0;
    }
    return left * right;
}

/* Adds `factor` times any number from `least` to `most`. */
static void add_interval(difference *sum, wide factor, wide least, wide most) {
    if (!factor || (!least && !most)) {
        return;
    }
    sum->divisor = common_divisor(sum->divisor, factor);
    if (IRK_MAX(magnitude(least), magnitude(most)) > WRAP / magnitude(factor)) {
        sum->is_unbounded = true;
        return;
    }
    sum->low += factor * (factor < 0 ? most : least);
    sum->high += factor * (factor < 0 ? least : most);
}

static void add_anything(difference *sum, wide factor) {
    add_interval(sum, factor, -WRAP - 1, WRAP + 1);
}

static void add_linear(difference *sum, wide factor, const irk_linear *linear, uint32_t side, uint32_t depth);

/* Adds a multiple of a value of one run that is compared with nothing. */
static void add_range(difference *sum, wide factor, irk_value value, uint32_t side, uint32_t depth) {
    if (!factor) {
        return;
    }
    irk_counter counter = {.lower.is_unknown = true};
    if (depth < DEEPEST_BOUNDS && irk_value_is_counter(value)) {
        counter = irk_counter_of(loop_of(value), IRK_LINEAR_DEPTH);
    }
    irk_linear distance = irk_linear_add(counter.upper, -1, counter.lower);
    bool is_bounded = irk_linear_is_at_least(distance, 1);
    if (counter.lower.is_unknown || !(is_bounded || counter.step)) {
        add_anything(sum, factor);
        return;
    }
    int64_t step = IRK_MAX(counter.step, 1);
    add_interval(sum, product(sum, factor, step), 0,
                 is_bounded ? (distance.constant - 1) / step : IRK_ANY_TRIPS);
    add_linear(sum, factor, &counter.lower, side, depth + 1);
}

static void add_value(difference *sum, wide factor, irk_value value, uint32_t side, uint32_t depth) {
    const irk_instances *instances = sum->instances;
    for (uint32_t i = 0; i < instances->level_count; i++) {
        if (IRK_SAME(value, instances->levels[i].counters[side])) {
            sum->factors[i][side] += factor;
            return;
        }
    }
    if (irk_value_differs(instances, value) || magnitude(factor) > INT64_MAX) {
        add_range(sum, factor, value, side, depth);
    } else {
        sum->shared =
            irk_linear_add(sum->shared, (int64_t)factor, (irk_linear){.count = 1, .terms = {{value, 1}}});
    }
}

static void add_linear(difference *sum, wide factor, const irk_linear *linear, uint32_t side,
                       uint32_t depth) {
    sum->constant += product(sum, factor, linear->constant);
    for (uint32_t i = 0; i < linear->count; i++) {
        add_value(sum, product(sum, factor, linear->terms[i].factor), linear->terms[i].value, side, depth);
    }
}

/* A narrow counter that is compared as unsigned jumps where its sign changes. */
static bool rises(irk_value counter) {
    return irk_value_is_counter(counter) ||
           irk_type_kind(counter.body->module, irk_value_type(counter)) == IRK_TYPE_INDEX;
}

/* a * i + b * j is a * (i - j) + (a + b) * j, and the level says what i - j is. */
static void add_level(difference *sum, const irk_level *level, const wide *factors) {
    if (level->step && rises(level->counters[0])) {
        add_interval(sum, product(sum, factors[0], level->step), level->least, level->most);
    } else if (rises(level->counters[0])) {
        add_interval(sum, factors[0], level->least < 0 ? -INT64_MAX : level->least,
                     level->most > 0 ? INT64_MAX : level->most);
    } else if (level->least || level->most) {
        add_anything(sum, factors[0]);
    }
    add_range(sum, factors[0] + factors[1], level->counters[1], 1, 0);
}

/* Bounds bring in further values, but only from further out. */
static void settle(difference *sum) {
    for (uint32_t i = sum->instances->level_count; i-- > 0;) {
        add_level(sum, &sum->instances->levels[i], sum->factors[i]);
    }
    static const irk_instances unrelated = {.spans_threads = true};
    sum->instances = &unrelated;
    irk_linear shared = sum->shared;
    add_linear(sum, 1, &shared, 0, 0);
}

bool irk_extents_may_meet(const irk_instances *instances, const irk_extent *first, const irk_extent *second) {
    wide least = 1 - (wide)irk_extent_length(first);
    wide most = (wide)irk_extent_length(second) - 1;
    if (least > 0 || most < 0 || first->offset.is_unknown || second->offset.is_unknown) {
        return true;
    }
    difference sum = {.instances = instances};
    add_linear(&sum, 1, &first->offset, 0, 0);
    add_linear(&sum, -1, &second->offset, 1, 0);
    settle(&sum);
    if (sum.shared.is_unknown) {
        return true;
    }
    least -= sum.constant;
    most -= sum.constant;
    if (sum.is_unbounded || sum.high - least >= WRAP || most - sum.low >= WRAP) {
        sum.divisor = common_divisor(sum.divisor, WRAP);
    } else {
        least = IRK_MAX(least, sum.low);
        most = IRK_MIN(most, sum.high);
    }
    wide to_next_multiple = sum.divisor ? (sum.divisor - least % sum.divisor) % sum.divisor : 0;
    return least + to_next_multiple <= most;
}
