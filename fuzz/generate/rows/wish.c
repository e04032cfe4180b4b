/* Reads a constraint as a description: takes one branch of each `or`, and notes what the tests ask for. What
 * `not` and `unknown` leave out is found by trying. */
#include "fuzz/generate/rows/plan.h"
#include "ir/definitions/file.h"

static void conjoin(irk_conjunction *constraints, const irk_constraint *constraint) {
    if (constraints->count < IRK_MOST_CONJUNCTS) {
        constraints->items[constraints->count++] = constraint;
    }
}

static void narrow(irk_wished_range *range, const irk_constraint *constraint) {
    range->least = range->is_set ? IRK_MAX(range->least, constraint->numbers[0]) : constraint->numbers[0];
    range->most = range->is_set ? IRK_MIN(range->most, constraint->numbers[1]) : constraint->numbers[1];
    range->is_set = true;
}

static void note_range(irk_wish *wish, irk_string word, const irk_constraint *constraint) {
    if (irk_word_is(word, "width")) {
        narrow(&wish->width, constraint);
    } else if (irk_word_is(word, "rank")) {
        narrow(&wish->rank, constraint);
    } else {
        narrow(irk_word_is(word, "count") ? &wish->count : &wish->value, constraint);
    }
}

static void note_word(irk_wish *wish, irk_string word) {
    static const char *const signs[] = {
        [IRK_SIGNLESS] = "signless", [IRK_SIGNED] = "signed", [IRK_UNSIGNED] = "unsigned"};
    static const struct {
        const char *word;
        irk_entry_kind kind;
    } kinds[] = {{"scalable", IRK_TYPE_VECTOR},
                 {"flat-symbol-ref", IRK_ATTRIBUTE_SYMBOL_REF},
                 {"location", IRK_LOCATION_UNKNOWN},
                 {"elements", IRK_ATTRIBUTE_DENSE_ELEMENTS}};
    for (uint32_t i = 0; i < IRK_COUNT_OF(signs); i++) {
        if (irk_word_is(word, signs[i])) {
            wish->kind = IRK_TYPE_INTEGER;
            wish->signedness = (irk_signedness)i;
            wish->has_signedness = true;
        }
    }
    for (uint32_t i = 0; i < IRK_COUNT_OF(kinds); i++) {
        wish->kind = irk_word_is(word, kinds[i].word) ? kinds[i].kind : wish->kind;
    }
    wish->is_scalable |= irk_word_is(word, "scalable");
    wish->is_static |= irk_word_is(word, "static");
    wish->is_shaped |= wish->is_static || irk_word_is(word, "shaped") || irk_word_is(word, "ranked");
    wish->is_power_of_two |= irk_word_is(word, "power-of-two");
    wish->is_foreign |= irk_word_is(word, "foreign");
}

/* NOLINTNEXTLINE(misc-no-recursion): the depth of a constraint is limited. */
static void note(irk_wish *wish, irk_choices *choices, const irk_constraint *constraint) {
    const irk_test *test = constraint->test;
    irk_string word = irk_string_of(test->word);
    if (!test->decide) {
        wish->kind = test->kind;
    } else if (irk_word_is(word, "or")) {
        note(wish, choices, &constraint->children[irk_choose(choices, constraint->count)]);
    } else if (irk_word_is(word, "and")) {
        for (uint32_t i = 0; i < constraint->count; i++) {
            note(wish, choices, &constraint->children[i]);
        }
    } else if (irk_word_is(word, "element")) {
        conjoin(&wish->element, constraint->children);
    } else if (irk_word_is(word, "type")) {
        conjoin(&wish->type, constraint->children);
    } else if (irk_word_is(word, "each")) {
        conjoin(&wish->each, constraint->children);
    } else if (test->takes == IRK_TAKES_RANGE) {
        note_range(wish, word, constraint);
    } else if (test->takes == IRK_TAKES_NUMBERS) {
        wish->shape = constraint;
    } else if (test->takes == IRK_TAKES_NAME) {
        wish->name = constraint->name;
    } else {
        note_word(wish, word);
    }
}

irk_wish irk_wish_for(irk_choices *choices, const irk_conjunction *constraints) {
    irk_wish wish = {0};
    for (uint32_t i = 0; i < constraints->count; i++) {
        note(&wish, choices, constraints->items[i]);
    }
    return wish;
}

int64_t irk_choose_in(irk_choices *choices, irk_wished_range range, uint32_t spread, int64_t fallback) {
    if (!range.is_set) {
        return fallback;
    }
    int64_t least = range.least < 0 && range.most >= 0 ? 0 : range.least;
    least = least == INT64_MIN ? range.most : least;
    uint64_t room = range.most > least ? (uint64_t)range.most - (uint64_t)least : 0;
    return least + irk_choose(choices, (uint32_t)IRK_MIN(room, spread - 1) + 1);
}

static bool is_only_unknown(const irk_constraint *constraint) {
    return strcmp(constraint->test->word, "unknown") == 0;
}

bool irk_conjunction_holds(irk_module *module, const irk_conjunction *constraints, irk_entry entry) {
    const irk_node *node = irk_resolve(module, entry);
    bool holds = entry != 0;
    for (uint32_t i = 0; i < constraints->count && holds; i++) {
        const irk_constraint *constraint = constraints->items[i];
        holds = irk_node_is_foreign(node) && constraint->test->decide && !is_only_unknown(constraint)
                    ? constraint->test->decide(module, constraint, node) == IRK_HOLDS
                    : irk_constraint_allows(module, constraint, node);
    }
    return holds;
}
