#include "ir/definitions/constraint.h"

#include "ir/entries/attribute.h"
#include "irkit/string_view.h"

/* NOLINTBEGIN(misc-unused-parameters): all tests have one signature. */
#define TEST(name)                                                                                           \
    static irk_verdict name(__attribute__((unused)) irk_module *module,                                      \
                            __attribute__((unused)) const irk_constraint *constraint,                        \
                            __attribute__((unused)) const irk_node *node)
/* NOLINTEND(misc-unused-parameters) */

static irk_verdict verdict_of(bool holds) {
    return holds ? IRK_HOLDS : IRK_FAILS;
}

/* For a node that lacks what a test looks at, as far as irkit can see. */
static irk_verdict lacking(const irk_node *node) {
    return irk_node_is_foreign(node) ? IRK_MAY_HOLD : IRK_FAILS;
}

static irk_verdict decide(irk_module *module, const irk_constraint *constraint, const irk_node *node) {
    const irk_test *test = constraint->test;
    return test->decide ? test->decide(module, constraint, node) : verdict_of(node->kind == test->kind);
}

TEST(all_hold) {
    irk_verdict verdict = IRK_HOLDS;
    for (uint32_t i = 0; i < constraint->count && verdict != IRK_FAILS; i++) {
        irk_verdict part = decide(module, &constraint->children[i], node);
        verdict = IRK_MIN(verdict, part);
    }
    return verdict;
}

TEST(one_holds) {
    irk_verdict verdict = IRK_FAILS;
    for (uint32_t i = 0; i < constraint->count && verdict != IRK_HOLDS; i++) {
        irk_verdict part = decide(module, &constraint->children[i], node);
        verdict = IRK_MAX(verdict, part);
    }
    return verdict;
}

TEST(does_not_hold) {
    return (irk_verdict)(IRK_HOLDS - decide(module, constraint->children, node));
}

TEST(is_unknown) {
    return IRK_MAY_HOLD;
}

TEST(holds_for_element) {
    const irk_node *element = irk_type_node(module, irk_type_element(module, (irk_type){node->id}));
    return irk_node_is_type(node) && element != node ? decide(module, constraint->children, element)
                                                     : lacking(node);
}

TEST(holds_for_type) {
    bool is_dense_array = node->kind == IRK_ATTRIBUTE_DENSE_ARRAY;
    irk_type type =
        is_dense_array ? irk_node_type(node, 0) : irk_attribute_type(module, (irk_attribute){node->id});
    if (type.id) {
        return decide(module, constraint->children, irk_type_node(module, type));
    }
    return node->kind == IRK_ATTRIBUTE_STRING ? IRK_MAY_HOLD : lacking(node);
}

TEST(holds_for_each) {
    irk_verdict verdict = verdict_of(node->kind == IRK_ATTRIBUTE_ARRAY);
    for (uint32_t i = 0; i < node->child_count && verdict != IRK_FAILS; i++) {
        irk_verdict part = decide(module, constraint->children, irk_node_child(module, node, i));
        verdict = IRK_MIN(verdict, part);
    }
    return verdict;
}

static irk_verdict is_called(irk_module *module, const irk_node *node, irk_string name) {
    if (!irk_node_is_foreign(node)) {
        return verdict_of(node->kind == IRK_TYPE_FLOAT && irk_string_equal(node->bytes, name));
    }
    irk_string mnemonic = irk_string_drop(name, 1);
    irk_string dialect = irk_string_split(&mnemonic, '.');
    if (!mnemonic.size || !irk_string_equal(irk_node_dialect(module, node), dialect)) {
        return IRK_FAILS;
    }
    irk_string actual = irk_node_mnemonic(node);
    return actual.size ? verdict_of(irk_string_equal(actual, mnemonic)) : IRK_MAY_HOLD;
}

TEST(has_name) {
    return is_called(module, node, constraint->name);
}

TEST(is_foreign) {
    return verdict_of(irk_node_is_foreign(node));
}

TEST(is_shaped) {
    return irk_node_is_shaped(node) ? IRK_HOLDS : lacking(node);
}

TEST(is_ranked) {
    return irk_node_is_ranked(node) ? IRK_HOLDS : lacking(node);
}

TEST(is_static) {
    for (uint32_t i = 0; irk_node_is_ranked(node) && i < node->number_count; i++) {
        if (node->numbers[i] == IRK_DYNAMIC) {
            return IRK_FAILS;
        }
    }
    return is_ranked(module, constraint, node);
}

TEST(is_scalable) {
    return verdict_of(node->kind == IRK_TYPE_VECTOR && node->bytes.size);
}

static irk_verdict has_signedness(const irk_node *node, irk_signedness signedness) {
    return verdict_of(node->kind == IRK_TYPE_INTEGER && node->numbers[1] == signedness);
}

TEST(is_signless) {
    return has_signedness(node, IRK_SIGNLESS);
}

TEST(is_signed) {
    return has_signedness(node, IRK_SIGNED);
}

TEST(is_unsigned) {
    return has_signedness(node, IRK_UNSIGNED);
}

TEST(is_flat_symbol) {
    return verdict_of(node->kind == IRK_ATTRIBUTE_SYMBOL_REF && node->child_count == 1);
}

TEST(is_location) {
    return irk_node_is_location(node) ? IRK_HOLDS : lacking(node);
}

TEST(is_elements) {
    bool is_builtin =
        node->kind >= IRK_ATTRIBUTE_DENSE_ELEMENTS && node->kind <= IRK_ATTRIBUTE_SPARSE_ELEMENTS;
    return is_builtin ? IRK_HOLDS : lacking(node);
}

TEST(is_typed) {
    bool is_scalar = node->kind == IRK_ATTRIBUTE_INTEGER || node->kind == IRK_ATTRIBUTE_FLOAT ||
                     node->kind == IRK_ATTRIBUTE_STRING;
    return is_scalar ? IRK_HOLDS : is_elements(module, constraint, node);
}

static irk_verdict in_range(const irk_constraint *constraint, int64_t number) {
    return verdict_of(number >= constraint->numbers[0] && number <= constraint->numbers[1]);
}

TEST(has_width) {
    bool is_scalar = node->kind == IRK_TYPE_INTEGER || node->kind == IRK_TYPE_FLOAT;
    return is_scalar ? in_range(constraint, irk_type_width(module, (irk_type){node->id})) : IRK_FAILS;
}

TEST(has_rank) {
    return irk_node_is_ranked(node) ? in_range(constraint, node->number_count) : lacking(node);
}

TEST(has_count) {
    if (node->kind == IRK_ATTRIBUTE_ARRAY || node->kind == IRK_ATTRIBUTE_DENSE_ARRAY) {
        return in_range(constraint, irk_attribute_count(module, (irk_attribute){node->id}));
    }
    int64_t count = irk_node_is_ranked(node) ? irk_type_element_count(module, (irk_type){node->id}) : -1;
    return count >= 0 ? in_range(constraint, count) : lacking(node);
}

TEST(has_shape) {
    if (!irk_node_is_ranked(node)) {
        return lacking(node);
    }
    return verdict_of(node->number_count == constraint->count &&
                      memcmp(node->numbers, constraint->numbers, constraint->count * sizeof(int64_t)) == 0);
}

TEST(has_sizes) {
    for (uint32_t i = 0; irk_node_is_ranked(node) && i < node->number_count; i++) {
        if (node->numbers[i] != IRK_DYNAMIC && in_range(constraint, node->numbers[i]) == IRK_FAILS) {
            return IRK_FAILS;
        }
    }
    return is_shaped(module, constraint, node);
}

TEST(has_value) {
    if (node->kind != IRK_ATTRIBUTE_INTEGER) {
        return IRK_FAILS;
    }
    bool is_wide = irk_type_width(module, irk_node_type(node, 0)) > 64;
    return is_wide ? IRK_MAY_HOLD
                   : in_range(constraint, irk_attribute_integer(module, (irk_attribute){node->id}));
}

TEST(is_power_of_two) {
    uint32_t bits = 0;
    for (uint32_t i = 0; i < node->number_count; i++) {
        bits += (uint32_t)__builtin_popcountll((uint64_t)node->numbers[i]);
    }
    return verdict_of(node->kind == IRK_ATTRIBUTE_INTEGER && bits == 1);
}

static const irk_test tests[] = {
    {"and", IRK_TAKES_CONSTRAINTS, .decide = all_hold},
    {"or", IRK_TAKES_CONSTRAINTS, .decide = one_holds},
    {"not", IRK_TAKES_CONSTRAINT, .decide = does_not_hold},
    {"element", IRK_TAKES_CONSTRAINT, .decide = holds_for_element},
    {"type", IRK_TAKES_CONSTRAINT, .decide = holds_for_type},
    {"each", IRK_TAKES_CONSTRAINT, .decide = holds_for_each},
    {"is", IRK_TAKES_NAME, .decide = has_name},
    {"width", IRK_TAKES_RANGE, .decide = has_width},
    {"rank", IRK_TAKES_RANGE, .decide = has_rank},
    {"count", IRK_TAKES_RANGE, .decide = has_count},
    {"sizes", IRK_TAKES_RANGE, .decide = has_sizes},
    {"value", IRK_TAKES_RANGE, .decide = has_value},
    {"shape", IRK_TAKES_NUMBERS, .decide = has_shape},
    {"unknown", .decide = is_unknown},
    {"foreign", .decide = is_foreign},
    {"signless", .decide = is_signless},
    {"signed", .decide = is_signed},
    {"unsigned", .decide = is_unsigned},
    {"shaped", .decide = is_shaped},
    {"ranked", .decide = is_ranked},
    {"static", .decide = is_static},
    {"scalable", .decide = is_scalable},
    {"flat-symbol-ref", .decide = is_flat_symbol},
    {"location", .decide = is_location},
    {"elements", .decide = is_elements},
    {"typed", .decide = is_typed},
    {"power-of-two", .decide = is_power_of_two},
    {"integer", .kind = IRK_TYPE_INTEGER},
    {"index", .kind = IRK_TYPE_INDEX},
    {"float", .kind = IRK_TYPE_FLOAT},
    {"none", .kind = IRK_TYPE_NONE},
    {"complex", .kind = IRK_TYPE_COMPLEX},
    {"function", .kind = IRK_TYPE_FUNCTION},
    {"tuple", .kind = IRK_TYPE_TUPLE},
    {"vector", .kind = IRK_TYPE_VECTOR},
    {"tensor", .kind = IRK_TYPE_TENSOR},
    {"unranked-tensor", .kind = IRK_TYPE_UNRANKED_TENSOR},
    {"memref", .kind = IRK_TYPE_MEMREF},
    {"unranked-memref", .kind = IRK_TYPE_UNRANKED_MEMREF},
    {"array", .kind = IRK_ATTRIBUTE_ARRAY},
    {"dictionary", .kind = IRK_ATTRIBUTE_DICTIONARY},
    {"string", .kind = IRK_ATTRIBUTE_STRING},
    {"symbol-ref", .kind = IRK_ATTRIBUTE_SYMBOL_REF},
    {"type-attribute", .kind = IRK_ATTRIBUTE_TYPE},
    {"unit", .kind = IRK_ATTRIBUTE_UNIT},
    {"integer-attribute", .kind = IRK_ATTRIBUTE_INTEGER},
    {"float-attribute", .kind = IRK_ATTRIBUTE_FLOAT},
    {"dense-array", .kind = IRK_ATTRIBUTE_DENSE_ARRAY},
    {"dense-elements", .kind = IRK_ATTRIBUTE_DENSE_ELEMENTS},
    {"affine-map", .kind = IRK_ATTRIBUTE_AFFINE_MAP},
    {"integer-set", .kind = IRK_ATTRIBUTE_INTEGER_SET},
};

const irk_test *irk_test_find(irk_string word) {
    for (size_t i = 0; i < IRK_COUNT_OF(tests); i++) {
        if (irk_string_is(word, tests[i].word)) {
            return &tests[i];
        }
    }
    return NULL;
}

bool irk_constraint_allows(irk_module *module, const irk_constraint *constraint, const irk_node *node) {
    return !constraint || decide(module, constraint, node) != IRK_FAILS;
}

const char *irk_constraint_broken_rule(irk_module *module, const irk_constraint *constraint,
                                       const irk_node *node) {
    for (uint32_t i = 0; constraint->is_joined && i < constraint->count; i++) {
        if (!irk_constraint_allows(module, &constraint->children[i], node)) {
            return constraint->children[i].description;
        }
    }
    return constraint->description;
}

bool irk_node_may_be(irk_module *module, const irk_node *node, irk_string name) {
    return is_called(module, node, name) != IRK_FAILS;
}
