/* Builds affine expressions. MLIR simplifies an expression as it makes it, and two maps are equal only if
 * they come out alike, so the same rules apply here. */
#include "ir/entries/affine.h"

/* The recursion is bounded: expressions are at most IRK_MAX_AFFINE_DEPTH deep. */

struct irk_affine_facts {
    uint64_t divisor; /* The largest number known to divide every value. */
    uint32_t depth;
    uint32_t packed; /* Its position in the finished map, counted from 1. */
    bool is_symbolic;
};

typedef irk_affine_expression expression;

/* What a rule gives if it does not apply. */
#define UNCHANGED UINT32_MAX

static irk_affine_term term_of(const irk_affine_builder *builder, int64_t index) {
    return builder->status == IRK_OK ? builder->terms.items[index] : (irk_affine_term){0};
}

static struct irk_affine_facts facts_of(const irk_affine_builder *builder, int64_t index) {
    return builder->status == IRK_OK ? builder->facts.items[index]
                                     : (struct irk_affine_facts){.is_symbolic = true};
}

bool irk_affine_is_symbolic(const irk_affine_builder *builder, irk_affine_expression term) {
    return facts_of(builder, term).is_symbolic;
}

static uint64_t magnitude(int64_t value) {
    return value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
}

static uint64_t common_divisor(uint64_t left, uint64_t right) {
    return right ? common_divisor(right, left % right) : left;
}

static uint64_t known_divisor(const irk_affine_builder *builder, irk_affine_term term) {
    uint64_t left = facts_of(builder, term.left).divisor;
    uint64_t right = facts_of(builder, term.right).divisor;
    uint64_t product = 0;
    switch (term.kind) {
    case IRK_AFFINE_MUL:
        return __builtin_mul_overflow(left, right, &product) ? 1 : product;
    case IRK_AFFINE_ADD:
    case IRK_AFFINE_MOD:
        return common_divisor(left, right);
    default:
        return term_of(builder, term.right).kind == IRK_AFFINE_CONSTANT && right && left % right == 0
                   ? left / right
                   : 1;
    }
}

static struct irk_affine_facts find_facts(const irk_affine_builder *builder, irk_affine_term term) {
    if (term.kind < IRK_AFFINE_ADD) {
        return (struct irk_affine_facts){.divisor =
                                             term.kind == IRK_AFFINE_CONSTANT ? magnitude(term.left) : 1,
                                         .is_symbolic = term.kind != IRK_AFFINE_DIMENSION};
    }
    struct irk_affine_facts left = facts_of(builder, term.left);
    struct irk_affine_facts right = facts_of(builder, term.right);
    return (struct irk_affine_facts){.divisor = known_divisor(builder, term),
                                     .depth = IRK_MAX(left.depth, right.depth) + 1,
                                     .is_symbolic = left.is_symbolic && right.is_symbolic};
}

static expression intern_term(irk_affine_builder *builder, irk_affine_term term) {
    if (builder->status != IRK_OK) {
        return 0;
    }
    uint64_t key = irk_hash_string((irk_string){(const char *)&term, sizeof term}) >> 1U;
    for (uint64_t known = 0; (known = irk_map_get(&builder->known, key)) != 0; key++) {
        if (memcmp(&builder->terms.items[known - 1], &term, sizeof term) == 0) {
            return (expression)known - 1;
        }
    }
    irk_context *context = builder->module->context;
    struct irk_affine_facts facts = find_facts(builder, term);
    if (facts.depth > IRK_MAX_AFFINE_DEPTH) {
        builder->status = IRK_LIMIT;
    } else if (!irk_vector_push(context, &builder->terms, term) ||
               !irk_vector_push(context, &builder->facts, facts) ||
               !irk_map_set(context, &builder->known, key, builder->terms.count)) {
        builder->status = IRK_NO_MEMORY;
    }
    return builder->status == IRK_OK ? builder->terms.count - 1 : 0;
}

irk_affine_expression irk_affine_leaf(irk_affine_builder *builder, irk_affine_kind kind, int64_t value) {
    return intern_term(builder, (irk_affine_term){kind, value, 0});
}

static expression constant(irk_affine_builder *builder, int64_t value) {
    return irk_affine_leaf(builder, IRK_AFFINE_CONSTANT, value);
}

static expression combine(irk_affine_builder *builder, int64_t kind, int64_t left, int64_t right) {
    return irk_affine_binary(builder, (irk_affine_kind)kind, (expression)left, (expression)right);
}

/* Whether the term is `something KIND constant`; if so, `*value` is the constant. */
static bool has_constant(const irk_affine_builder *builder, irk_affine_term term, irk_affine_kind kind,
                         int64_t *value) {
    if (term.kind != kind || term_of(builder, term.right).kind != IRK_AFFINE_CONSTANT) {
        return false;
    }
    *value = term_of(builder, term.right).left;
    return true;
}

/* Constants go last, symbols before them, and plain dimensions and symbols by position. */
static bool should_swap(const irk_affine_builder *builder, expression left, expression right) {
    irk_affine_term first = term_of(builder, left);
    irk_affine_term second = term_of(builder, right);
    bool are_alike = first.kind == second.kind && first.kind < IRK_AFFINE_ADD;
    return first.kind == IRK_AFFINE_CONSTANT || (are_alike && first.left > second.left) ||
           (facts_of(builder, left).is_symbolic && !facts_of(builder, right).is_symbolic);
}

/* `e * a + e * b` is `e * (a + b)`. */
static expression add_multiples(irk_affine_builder *builder, expression left, expression right) {
    int64_t factors[] = {1, 1};
    int64_t bases[] = {left, right};
    for (int i = 0; i < 2; i++) {
        irk_affine_term term = term_of(builder, bases[i]);
        bases[i] = has_constant(builder, term, IRK_AFFINE_MUL, &factors[i]) ? term.left : bases[i];
    }
    int64_t sum = 0;
    if (bases[0] != bases[1] || __builtin_add_overflow(factors[0], factors[1], &sum)) {
        return UNCHANGED;
    }
    return combine(builder, IRK_AFFINE_MUL, bases[0], constant(builder, sum));
}

/* `e - (e floordiv q) * q` is `e mod q`. */
static expression add_as_remainder(irk_affine_builder *builder, expression left, irk_affine_term right) {
    int64_t factor = 0;
    if (!has_constant(builder, right, IRK_AFFINE_MUL, &factor)) {
        return UNCHANGED;
    }
    irk_affine_term inner = term_of(builder, right.left);
    bool is_negated_product = factor == -1 && inner.kind == IRK_AFFINE_MUL;
    irk_affine_term quotient = is_negated_product ? term_of(builder, inner.left) : inner;
    if (quotient.kind != IRK_AFFINE_FLOOR_DIV || quotient.left != left) {
        return UNCHANGED;
    }
    int64_t divisor = 0;
    bool cancels = is_negated_product ? quotient.right == inner.right
                                      : has_constant(builder, quotient, IRK_AFFINE_FLOOR_DIV, &divisor) &&
                                            divisor > 0 && factor == -divisor;
    return cancels ? combine(builder, IRK_AFFINE_MOD, left, quotient.right) : UNCHANGED;
}

static bool fold(int64_t kind, int64_t left, int64_t right, int64_t *result) {
    return kind == IRK_AFFINE_ADD ? !__builtin_add_overflow(left, right, result)
                                  : !__builtin_mul_overflow(left, right, result);
}

static expression simplify_commutative(irk_affine_builder *builder, irk_affine_kind kind, expression left,
                                       expression right) {
    irk_affine_term first = term_of(builder, left);
    irk_affine_term second = term_of(builder, right);
    bool is_add = kind == IRK_AFFINE_ADD;
    bool is_by_constant = second.kind == IRK_AFFINE_CONSTANT;
    int64_t value = 0;
    if (is_by_constant && first.kind == IRK_AFFINE_CONSTANT) {
        return fold(kind, first.left, second.left, &value) ? constant(builder, value) : UNCHANGED;
    }
    if (should_swap(builder, left, right)) {
        return combine(builder, kind, right, left);
    }
    if (is_by_constant && (second.left == 0 || (!is_add && second.left == 1))) {
        return is_add || second.left ? left : right;
    }
    bool ends_in_constant = has_constant(builder, first, kind, &value);
    if (ends_in_constant && is_by_constant) {
        return fold(kind, value, second.left, &value)
                   ? combine(builder, kind, first.left, constant(builder, value))
                   : UNCHANGED;
    }
    expression multiple = is_add ? add_multiples(builder, left, right) : UNCHANGED;
    if (multiple != UNCHANGED) {
        return multiple;
    }
    if (ends_in_constant) {
        return combine(builder, kind, combine(builder, kind, first.left, right), first.right);
    }
    return is_add ? add_as_remainder(builder, left, second) : UNCHANGED;
}

static bool is_multiple(const irk_affine_builder *builder, int64_t term, int64_t divisor) {
    return facts_of(builder, term).divisor % magnitude(divisor) == 0;
}

static expression simplify_quotient(irk_affine_builder *builder, irk_affine_kind kind, expression left,
                                    expression right) {
    irk_affine_term first = term_of(builder, left);
    int64_t divisor = term_of(builder, right).left;
    int64_t value = first.left;
    bool is_constant = first.kind == IRK_AFFINE_CONSTANT;
    bool is_product = has_constant(builder, first, IRK_AFFINE_MUL, &value);
    if (divisor == 1) {
        return left;
    }
    if (value == INT64_MIN && divisor == -1) {
        return UNCHANGED;
    }
    if (is_constant) {
        bool is_positive = (value < 0) == (divisor < 0);
        int64_t step = kind == IRK_AFFINE_CEIL_DIV ? is_positive : -!is_positive;
        return constant(builder, value / divisor + (value % divisor ? step : 0));
    }
    if (is_product && value % divisor == 0) {
        return combine(builder, IRK_AFFINE_MUL, first.left, constant(builder, value / divisor));
    }
    if (kind == IRK_AFFINE_FLOOR_DIV && first.kind == IRK_AFFINE_ADD &&
        (is_multiple(builder, first.left, divisor) || is_multiple(builder, first.right, divisor))) {
        expression head = combine(builder, kind, first.left, right);
        return combine(builder, IRK_AFFINE_ADD, head, combine(builder, kind, first.right, right));
    }
    return UNCHANGED;
}

static expression simplify_remainder(irk_affine_builder *builder, expression left, expression right) {
    irk_affine_term first = term_of(builder, left);
    int64_t divisor = term_of(builder, right).left;
    if (first.kind == IRK_AFFINE_CONSTANT) {
        int64_t remainder = first.left % divisor;
        return constant(builder, remainder < 0 ? remainder + divisor : remainder);
    }
    if (is_multiple(builder, left, divisor)) {
        return constant(builder, 0);
    }
    if (first.kind == IRK_AFFINE_ADD && is_multiple(builder, first.left, divisor)) {
        return combine(builder, IRK_AFFINE_MOD, first.right, right);
    }
    int64_t inner = 0;
    if ((first.kind == IRK_AFFINE_ADD && is_multiple(builder, first.right, divisor)) ||
        (has_constant(builder, first, IRK_AFFINE_MOD, &inner) && inner > 0 && inner % divisor == 0)) {
        return combine(builder, IRK_AFFINE_MOD, first.left, right);
    }
    return UNCHANGED;
}

irk_affine_expression irk_affine_binary(irk_affine_builder *builder, irk_affine_kind kind,
                                        irk_affine_expression left, irk_affine_expression right) {
    irk_affine_term second = term_of(builder, right);
    bool is_by_constant = second.kind == IRK_AFFINE_CONSTANT;
    expression simple = UNCHANGED;
    if (kind == IRK_AFFINE_ADD || kind == IRK_AFFINE_MUL) {
        simple = simplify_commutative(builder, kind, left, right);
    } else if (kind == IRK_AFFINE_MOD && is_by_constant && second.left > 0) {
        simple = simplify_remainder(builder, left, right);
    } else if (kind != IRK_AFFINE_MOD && is_by_constant && second.left != 0) {
        simple = simplify_quotient(builder, kind, left, right);
    }
    return simple != UNCHANGED ? simple : intern_term(builder, (irk_affine_term){kind, left, right});
}

void irk_affine_add_result(irk_affine_builder *builder, irk_affine_expression term, bool is_equality) {
    if (!irk_vector_push(builder->module->context, &builder->results,
                         (irk_affine_result){term, is_equality})) {
        builder->status = IRK_NO_MEMORY;
    }
}

/* Copies a term behind its operands to `terms`, unless it is there, and returns its position. */
static int64_t pack_term(irk_affine_builder *builder, int64_t index, irk_affine_term *terms,
                         uint32_t *count) {
    struct irk_affine_facts *facts = &builder->facts.items[index];
    if (!facts->packed) {
        irk_affine_term term = builder->terms.items[index];
        if (term.kind >= IRK_AFFINE_ADD) {
            term.left = pack_term(builder, term.left, terms, count);
            term.right = pack_term(builder, term.right, terms, count);
        }
        terms[*count] = term;
        facts->packed = ++*count;
    }
    return facts->packed - 1;
}

static irk_entry intern_packed(irk_affine_builder *builder, irk_entry_kind kind, irk_affine map,
                               int64_t *numbers) {
    numbers[0] = map.dimension_count;
    numbers[1] = map.symbol_count;
    numbers[2] = map.result_count;
    irk_affine_result *results = (irk_affine_result *)(numbers + 3);
    irk_affine_term *terms = (irk_affine_term *)(results + map.result_count);
    for (uint32_t i = 0; i < map.result_count; i++) {
        results[i] = builder->results.items[i];
        results[i].term = pack_term(builder, results[i].term, terms, &map.term_count);
    }
    map.results = results;
    map.terms = terms;
    irk_buffer text = {.context = builder->module->context};
    irk_affine_spell(&map, kind == IRK_ATTRIBUTE_INTEGER_SET, &text);
    irk_node key = {.kind = (uint8_t)kind,
                    .numbers = numbers,
                    .number_count = 3 + 2 * map.result_count + 3 * map.term_count,
                    .bytes = irk_buffer_string(&text)};
    irk_entry entry = text.failed ? 0 : irk_intern(builder->module, &key);
    irk_buffer_free(&text);
    return entry;
}

irk_attribute irk_affine_finish(irk_affine_builder *builder, irk_entry_kind kind, uint32_t dimension_count,
                                uint32_t symbol_count) {
    irk_context *context = builder->module->context;
    irk_affine map = {.dimension_count = dimension_count,
                      .symbol_count = symbol_count,
                      .result_count = builder->results.count};
    irk_number_vector numbers = {0};
    irk_attribute attribute = {0};
    if (builder->status == IRK_OK &&
        irk_vector_resize(context, &numbers, 3 + 2ULL * map.result_count + 3ULL * builder->terms.count)) {
        attribute.id = intern_packed(builder, kind, map, numbers.items);
    }
    irk_vector_free(context, &numbers);
    irk_affine_builder_free(builder);
    return attribute;
}

void irk_affine_builder_free(irk_affine_builder *builder) {
    irk_context *context = builder->module->context;
    irk_vector_free(context, &builder->terms);
    irk_vector_free(context, &builder->facts);
    irk_vector_free(context, &builder->results);
    irk_map_free(context, &builder->known);
}
