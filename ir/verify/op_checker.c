#include "ir/verify/op_checker.h"

#include "ir/verify/checks.h"
#include "ir/verify/flow.h"

enum {
    /* The operands and results of the largest op whose signature is remembered. */
    MAX_REMEMBERED_TYPES = 8,
    FIRST_CACHE_SIZE = 64,
    LARGEST_CACHE_SIZE = 1 << 15,
    CACHE_GROWTH = 8,
    FEW_ATTRIBUTES = 4,
};

typedef struct irk_kind_checks {
    const irk_op_kind *kind; /* NULL until the kind is met. */
    irk_op_hooks hooks;      /* Empty unless it has details. */
    bool has_details;
    bool depends_on_place; /* There is more to check than the signature, even without regions and successors.
                            */
    uint32_t allowed_parent; /* The index of the last kind that passed as its parent. */
} kind_checks;

/* All that the checks of a signature depend on. Ids are not resolved: equal ones surely mean the same. */
typedef struct irk_passed_signature {
    uint64_t labels; /* The kind and the properties. */
    uint64_t counts; /* Of regions, successors, operands and all types, in 16 bits each. */
    irk_entry types[MAX_REMEMBERED_TYPES];
} signature;

void irk_op_checker_free(irk_op_checker *checker) {
    irk_context *context = checker->module->context;
    irk_vector_free(context, &checker->kinds);
    irk_vector_free(context, &checker->passed);
    irk_map_free(context, &checker->plain_dictionaries);
}

static kind_checks *meet_kind(irk_op_checker *checker, uint32_t index) {
    irk_module *module = checker->module;
    if (index >= checker->kinds.count && !irk_vector_resize(module->context, &checker->kinds, index + 1ULL)) {
        return NULL;
    }
    kind_checks *checks = &checker->kinds.items[index];
    const irk_op_kind *kind = irk_op_kind_at(module, index);
    *checks = (kind_checks){.kind = kind, .has_details = irk_kind_has_details(module, kind)};
    if (checks->has_details) {
        checks->hooks = kind->hooks;
    }
    checks->depends_on_place = checks->hooks.verify ||
                               (kind->traits & (IRK_TRAIT_TERMINATOR | IRK_TRAIT_SYMBOL)) ||
                               (checks->has_details && kind->definition->parents);
    return checks;
}

/* NULL if memory ran out. */
static inline kind_checks *checks_of(irk_op_checker *checker, uint32_t index) {
    bool is_known = index < checker->kinds.count && checker->kinds.items[index].kind;
    return is_known ? &checker->kinds.items[index] : meet_kind(checker, index);
}

static irk_status verify_signature(const kind_checks *checks, irk_op op) {
    irk_status status = irk_verify_parts(op, checks->has_details);
    if (status != IRK_OK || !checks->has_details) {
        return status;
    }
    status = irk_verify_types(op);
    if (status == IRK_OK && checks->hooks.verify_signature) {
        status = checks->hooks.verify_signature(op);
    }
    return status == IRK_OK ? irk_verify_inferred_types(op) : status;
}

/* Fills in the key and its hash, or returns false if the op is too large for one. */
IRK_ALWAYS_INLINE bool describe(irk_op op, signature *key, uint64_t *hash) {
    const irk_body_rows *rows = &op.body->rows;
    const irk_op_row *row = &rows->ops.items[op.index];
    const irk_structure_row *structure = &rows->structures.items[row->structure];
    if ((uint64_t)row->operand_count + row->result_count > MAX_REMEMBERED_TYPES ||
        (structure->region_count | structure->successor_count) > UINT16_MAX) {
        return false;
    }
    *key = (signature){irk_pair(row->kind, row->properties),
                       irk_pair(structure->region_count << 16U | structure->successor_count,
                                row->operand_count << 16U | (row->operand_count + row->result_count)),
                       {0}};
    uint64_t sum = 0;
    irk_entry *type = key->types;
    for (uint32_t i = 0; i < row->operand_count; i++, type++) {
        *type = rows->values.items[rows->operands.items[row->first_operand + i]].type.id;
        sum = sum * 31 + *type;
    }
    for (uint32_t i = 0; i < row->result_count; i++, type++) {
        *type = rows->values.items[row->first_result + i].type.id;
        sum = sum * 31 + *type;
    }
    /* Properties that are new in each op have ids that follow one another, and so do their places. */
    *hash = (irk_hash_mix((uint64_t)row->kind << 32U, sum) >> 32U) + row->properties;
    return true;
}

/* The cache starts small, so that a small program does not pay for clearing it. */
static bool grow_cache(irk_op_checker *checker) {
    uint32_t size = checker->passed.count ? checker->passed.count * CACHE_GROWTH : FIRST_CACHE_SIZE;
    checker->passed.count = 0;
    checker->miss_count = 0;
    return irk_vector_resize(checker->module->context, &checker->passed, size);
}

/* Word by word: a wide load of the key would stall on the narrow stores that just made it. */
static inline bool are_same(const signature *passed, const signature *key) {
    uint64_t difference = (passed->labels ^ key->labels) | (passed->counts ^ key->counts);
    for (uint32_t i = 0; i < (key->counts & UINT16_MAX); i++) {
        difference |= passed->types[i] ^ key->types[i];
    }
    return !difference;
}

void irk_op_checker_assume(irk_op_checker *checker, const irk_op *ops, uint32_t count) {
    /* Growing empties the cache, and two signatures that share a place leave one to be checked. */
    bool has_room = true;
    while (has_room && checker->passed.count < IRK_MIN(2ULL * count, LARGEST_CACHE_SIZE)) {
        has_room = grow_cache(checker);
    }
    for (uint32_t i = 0; i < count && has_room; i++) {
        signature key;
        uint64_t hash = 0;
        if (describe(ops[i], &key, &hash)) {
            checker->passed.items[hash & (checker->passed.count - 1)] = key;
        }
    }
}

IRK_ALWAYS_INLINE irk_status check_signature(irk_op_checker *checker, const kind_checks *checks, irk_op op) {
    signature key;
    uint64_t hash = 0;
    if (!describe(op, &key, &hash)) {
        return verify_signature(checks, op);
    }
    uint32_t size = checker->passed.count;
    if (size && are_same(&checker->passed.items[hash & (size - 1)], &key)) {
        return IRK_OK;
    }
    irk_status status = verify_signature(checks, op);
    /* A symbol's signature holds its name, and does not come again. */
    if (status != IRK_OK || (checks->kind->traits & IRK_TRAIT_SYMBOL)) {
        return status;
    }
    if (++checker->miss_count > size && size < LARGEST_CACHE_SIZE && !grow_cache(checker)) {
        return IRK_NO_MEMORY;
    }
    checker->passed.items[hash & (checker->passed.count - 1)] = key;
    return IRK_OK;
}

static irk_status check_parent(kind_checks *checks, irk_op op) {
    const char *parents = checks->kind->definition->parents;
    irk_op parent = irk_op_parent(op);
    uint32_t kind = parent.index ? irk_op_row_of(parent)->kind : 0;
    if (kind && (kind == checks->allowed_parent || irk_name_list_has(parents, irk_op_name(parent)))) {
        checks->allowed_parent = kind;
        return IRK_OK;
    }
    return irk_op_error(op, IRK_INVALID, "expects its parent to be %s'%s'",
                        strchr(parents, ',') ? "one of " : "", parents);
}

static irk_status check_place(kind_checks *checks, irk_op op) {
    const irk_op_kind *kind = checks->kind;
    if ((kind->traits & IRK_TRAIT_TERMINATOR) && irk_op_next(op).index) {
        return irk_op_error(op, IRK_INVALID, "must be the last operation in its block");
    }
    irk_status status = checks->has_details && kind->definition->parents ? check_parent(checks, op) : IRK_OK;
    if (status == IRK_OK && irk_op_successor_count(op)) {
        status = irk_verify_successors(op);
    }
    if (status == IRK_OK && irk_op_region_count(op)) {
        status = irk_verify_regions(op, checks->has_details);
    }
    if (status == IRK_OK && (kind->traits & IRK_TRAIT_SYMBOL)) {
        status = irk_symbol_verify(op);
    }
    if (status == IRK_OK && (kind->traits & IRK_TRAIT_RETURNS_RESULTS)) {
        status = irk_verify_return(op);
    }
    return status == IRK_OK && checks->hooks.verify ? checks->hooks.verify(op) : status;
}

/* Whether no name has a dialect. Of a few names, that is quicker seen than remembered. */
static bool is_small_and_plain(irk_module *module, irk_attribute dictionary) {
    const irk_node *node = irk_attribute_node(module, dictionary);
    bool is_plain = node->child_count <= 2 * FEW_ATTRIBUTES;
    for (uint32_t i = 0; i < node->child_count && is_plain; i += 2) {
        irk_string name = irk_node_child(module, node, i)->bytes;
        is_plain = !name.size || !memchr(name.data, '.', name.size);
    }
    return is_plain;
}

irk_status irk_check_discardable_attributes(irk_op_checker *checker, irk_op op) {
    irk_attribute dictionary = irk_op_row_of(op)->attributes;
    irk_module *module = checker->module;
    if (irk_map_get(&checker->plain_dictionaries, dictionary.id) ||
        irk_module_likely_release(module) < IRK_NEWEST_RELEASE || is_small_and_plain(module, dictionary)) {
        return IRK_OK;
    }
    bool is_plain = true;
    irk_status status = IRK_OK;
    for (uint32_t i = 0; i < irk_attribute_count(module, dictionary) && status == IRK_OK; i++) {
        irk_named_attribute attribute = irk_dictionary_entry(module, dictionary, i);
        irk_string rest = attribute.name;
        irk_string prefix = irk_string_split(&rest, '.');
        const irk_hook_table *const *tables = irk_dialect_tables(module->context, prefix);
        for (; rest.size && *tables && status == IRK_OK; tables++) {
            if ((*tables)->verify_attribute) {
                is_plain = false;
                status = (*tables)->verify_attribute(op, attribute);
            }
        }
    }
    return is_plain && !irk_map_set(module->context, &checker->plain_dictionaries, dictionary.id, 1)
               ? IRK_NO_MEMORY
               : status;
}

IRK_ALWAYS_INLINE irk_status check_halves(irk_op_checker *checker, irk_op op, bool has_signature,
                                          bool has_rest) {
    const irk_op_row *row = irk_op_row_of(op);
    kind_checks *checks = checks_of(checker, row->kind);
    if (!checks) {
        return IRK_NO_MEMORY;
    }
    irk_status status =
        has_signature && checks->kind->definition ? check_signature(checker, checks, op) : IRK_OK;
    if (has_rest && row->attributes.id && status == IRK_OK) {
        status = irk_check_discardable_attributes(checker, op);
    }
    return has_rest && (checks->depends_on_place || row->structure) && status == IRK_OK
               ? check_place(checks, op)
               : status;
}

irk_status irk_check_op(irk_op_checker *checker, irk_op op) {
    return check_halves(checker, op, true, true);
}

irk_status irk_check_signature(irk_op_checker *checker, irk_op op) {
    return check_halves(checker, op, true, false);
}

irk_status irk_check_past_signature(irk_op_checker *checker, irk_op op) {
    return check_halves(checker, op, false, true);
}

irk_status irk_check_op_after_regions(irk_op_checker *checker, irk_op op, bool only_changed,
                                      const irk_users_by_body *noted) {
    const kind_checks *checks = checks_of(checker, irk_op_row_of(op)->kind);
    irk_status status = checks ? irk_verify_region_ends(op) : IRK_NO_MEMORY;
    if (status == IRK_OK && irk_op_has_trait(op, IRK_TRAIT_SYMBOL_TABLE)) {
        status = irk_verify_symbol_table(op, only_changed, noted);
    }
    return status == IRK_OK && checks->hooks.verify_regions ? checks->hooks.verify_regions(op) : status;
}
