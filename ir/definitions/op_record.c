/* Reads the record of an op. */
#include "ir/definitions/records.h"

#include "ir/definitions/derivation.h"
#include "ir/definitions/facts_record.h"
#include "ir/support/size_limits.h"

#include <ctype.h>

enum {
    MAX_RELATED_PARTS = 32,
};

/* A row under way. Its lists point into the vectors, so that later lines can name earlier parts. */
typedef struct {
    irk_record_reader *reader;
    irk_op_definition row;
    IRK_VECTOR(irk_slot) slots;
    IRK_VECTOR(irk_group) groups[IRK_SUCCESSOR_PART + 1];
    IRK_VECTOR(irk_relation) relations;
    IRK_VECTOR(irk_effect_rule) effects;
    irk_facts_draft facts;
} op_draft;

static const struct {
    const char *word;
    irk_traits trait;
} trait_words[] = {
    {"no-effects", IRK_TRAIT_NO_EFFECTS | IRK_TRAIT_DECLARED_EFFECTS},
    {"speculatable", IRK_TRAIT_SPECULATABLE},
    {"infers-types", IRK_TRAIT_INFERS_TYPES},
    {"elementwise", IRK_TRAIT_ELEMENTWISE},
    {"same-types", IRK_TRAIT_SAME_TYPES},
    {"commutative", IRK_TRAIT_COMMUTATIVE},
    {"isolated", IRK_TRAIT_ISOLATED},
    {"terminator", IRK_TRAIT_TERMINATOR},
    {"no-terminator", IRK_TRAIT_NO_TERMINATOR},
    {"single-block", IRK_TRAIT_SINGLE_BLOCK},
    {"graph-regions", IRK_TRAIT_GRAPH_REGIONS},
    {"symbol", IRK_TRAIT_SYMBOL},
    {"symbol-table", IRK_TRAIT_SYMBOL_TABLE},
    {"symbol-user", IRK_TRAIT_SYMBOL_USER},
    {"constant", IRK_TRAIT_CONSTANT},
    {"declared-effects", IRK_TRAIT_DECLARED_EFFECTS},
    {"coded-effects", IRK_TRAIT_CODED_EFFECTS},
    {"recursive-effects", IRK_TRAIT_RECURSIVE_EFFECTS},
    {"recursively-speculatable", IRK_TRAIT_RECURSIVELY_SPECULATABLE},
    {"conditionally-speculatable", IRK_TRAIT_CONDITIONALLY_SPECULATABLE},
    {"return-like", IRK_TRAIT_RETURN_LIKE},
    {"function", IRK_TRAIT_FUNCTION},
    {"callable", IRK_TRAIT_CALLABLE},
    {"call", IRK_TRAIT_CALL},
    {"custom-call", IRK_TRAIT_CUSTOM_CALL},
    {"loop", IRK_TRAIT_LOOP},
    {"branch", IRK_TRAIT_BRANCH},
    {"region-branch", IRK_TRAIT_REGION_BRANCH},
    {"cast", IRK_TRAIT_CAST},
    {"idempotent", IRK_TRAIT_IDEMPOTENT},
    {"involution", IRK_TRAIT_INVOLUTION},
    {"no-region-arguments", IRK_TRAIT_NO_REGION_ARGUMENTS},
    {"same-variadic-operands", IRK_TRAIT_SAME_VARIADIC_OPERANDS},
    {"same-variadic-results", IRK_TRAIT_SAME_VARIADIC_RESULTS},
    {"same-operand-types", IRK_TRAIT_SAME_TYPE_OPERANDS},
    {"same-shapes", IRK_TRAIT_SAME_SHAPES},
    {"same-elements", IRK_TRAIT_SAME_ELEMENT_TYPES},
    {"same-operand-shapes", IRK_TRAIT_SAME_OPERAND_SHAPES},
    {"same-operand-elements", IRK_TRAIT_SAME_OPERAND_ELEMENT_TYPES},
    {"custom-syntax", IRK_TRAIT_CUSTOM_SYNTAX},
    {"named-results", IRK_TRAIT_NAMED_RESULTS},
    {"transform", IRK_TRAIT_TRANSFORM},
    {"own-body-check", IRK_TRAIT_OWN_BODY_CHECK},
    {"affine-scope", IRK_TRAIT_AFFINE_SCOPE},
    {"allocation-scope", IRK_TRAIT_ALLOCATION_SCOPE},
    {"returns-results", IRK_TRAIT_RETURNS_RESULTS | IRK_TRAIT_RETURN_LIKE | IRK_TRAIT_TERMINATOR},
    {"by-name", IRK_TRAIT_BY_NAME},
    {"other-rules", IRK_TRAIT_OTHER_RULES},
};

static irk_traits trait_of(irk_string word) {
    for (size_t i = 0; i < IRK_COUNT_OF(trait_words); i++) {
        if (irk_word_is(word, trait_words[i].word)) {
            return trait_words[i].trait;
        }
    }
    return 0;
}

static void read_traits(op_draft *draft) {
    for (irk_field field; irk_next_field(&draft->reader->lines, &field);) {
        irk_traits trait = trait_of(field.key);
        draft->row.traits |= trait;
        if (irk_string_is(field.key, "no-blob")) {
            draft->row.has_no_blob = true;
        } else if (irk_string_is(field.key, "writes-names")) {
            draft->row.writes_names = true;
        } else if (irk_string_is(field.key, "later-readers")) {
            draft->row.has_later_readers = true;
        } else if (!trait) {
            irk_line_error(&draft->reader->lines, field.key.data, "there is no trait '%.*s'",
                           IRK_SPELL(field.key));
        }
    }
}

/* A name in lower case starts an expression; any other is that of a rule. */
static const irk_constraint *read_rule(irk_record_reader *reader, irk_field field) {
    return field.value.size && islower((unsigned char)field.value.data[0])
               ? irk_read_constraint(reader, field.value, IRK_LITERAL(""))
               : irk_read_reference(reader, IRK_RULE_RECORD, field.value);
}

/* The definition may stand in another dialect's file, or in none. */
static const irk_entry_definition *read_definition(irk_record_reader *reader, irk_field field) {
    irk_line_reader *lines = &reader->lines;
    if (irk_definition_file_find(lines->file, IRK_ENTRY_RECORD, field.value, IRK_ALL_RELEASES)) {
        return irk_read_reference(reader, IRK_ENTRY_RECORD, field.value);
    }
    return irk_library_find_entry(lines->context, reader->library, field.value, &lines->status);
}

/* Reads the name of a new part, of which the op has `count` so far. "_" stands for no name. */
static irk_string read_new_name(op_draft *draft, uint32_t count, uint32_t most) {
    irk_line_reader *lines = &draft->reader->lines;
    irk_string name = irk_expect_word(lines, "a name");
    if (irk_part_find(&draft->row, name).kind != IRK_NO_PART) {
        irk_line_error(lines, name.data, "the op has two parts named '%.*s'", IRK_SPELL(name));
    }
    if (count >= most) {
        irk_line_error(lines, name.data, "an op may have no more than %u parts of this kind", most);
    }
    return irk_string_is(name, "_") ? IRK_LITERAL("") : irk_keep_text(draft->reader, name);
}

static void read_slot_field(irk_record_reader *reader, irk_field field, irk_slot *slot) {
    if (irk_string_is(field.key, "default")) {
        slot->default_value = irk_keep_value(reader, field);
    } else if (irk_string_is(field.key, "added") && slot->encoding == IRK_SLOT_OPTIONAL) {
        slot->is_added = true;
        /* A default that was written out would be news to the versions that lack the slot. */
        slot->implied_value = slot->default_value ? slot->default_value : slot->implied_value;
        slot->default_value = NULL;
    } else if (irk_string_is(field.key, "implied")) {
        slot->implied_value = irk_keep_value(reader, field);
    } else if (irk_string_is(field.key, "type")) {
        slot->value_type = irk_keep_value(reader, field);
    } else if (irk_string_is(field.key, "enum")) {
        slot->enumeration = irk_read_reference(reader, IRK_ENUM_RECORD, field.value);
    } else if (irk_string_is(field.key, "rule")) {
        slot->constraint = read_rule(reader, field);
    } else if (irk_string_is(field.key, "is")) {
        slot->definition = read_definition(reader, field);
        if (slot->definition && slot->definition->parameter_count == 1) {
            slot->enumeration = slot->definition->parameters[0].enumeration;
        }
    } else {
        irk_refuse_field(reader, field);
    }
}

static void read_slot(op_draft *draft) {
    static const char *const encodings[] = {
        [IRK_SLOT_REQUIRED] = "required",
        [IRK_SLOT_OPTIONAL] = "optional",
        [IRK_SLOT_OPERAND_SEGMENTS] = "operand-segments",
        [IRK_SLOT_RESULT_SEGMENTS] = "result-segments",
        [IRK_SLOT_NATIVE_VARINT] = "native-varint",
        [IRK_SLOT_NATIVE_BYTE] = "native-bool",
        [IRK_SLOT_NATIVE_UNIT] = "native-unit",
        [IRK_SLOT_NATIVE_OPTIONAL_VARINT] = "native-optional-varint",
        [IRK_SLOT_NATIVE_STRING] = "native-string",
    };
    irk_record_reader *reader = draft->reader;
    irk_slot slot = {.name = read_new_name(draft, draft->slots.count, IRK_MAX_SLOTS)};
    slot.encoding = irk_read_choice(reader, encodings, IRK_COUNT_OF(encodings), "how the slot is stored");
    slot.storage = irk_read_storage(reader);
    for (irk_field field; irk_next_field(&reader->lines, &field);) {
        read_slot_field(reader, field, &slot);
    }
    irk_record_push(reader, &draft->slots, slot);
}

static void read_group_field(irk_record_reader *reader, irk_field field, irk_group *group) {
    if (irk_string_is(field.key, "optional")) {
        group->arity = IRK_OPTIONAL;
    } else if (irk_string_is(field.key, "variadic")) {
        group->arity = IRK_VARIADIC;
    } else if (irk_string_is(field.key, "recent")) {
        group->is_recent = true;
    } else if (irk_string_is(field.key, "sizes")) {
        group->subgroup_sizes = irk_keep_value(reader, field);
    } else if (irk_string_is(field.key, "rule")) {
        group->constraint = read_rule(reader, field);
    } else if (irk_string_is(field.key, "type")) {
        group->fixed_type = irk_keep_value(reader, field);
    } else if (irk_string_is(field.key, "is")) {
        group->definition = read_definition(reader, field);
    } else if (irk_string_is(field.key, "least-blocks")) {
        group->least_blocks = (uint32_t)irk_expect_number(&reader->lines, field.value, UINT32_MAX);
    } else if (irk_string_is(field.key, "most-blocks")) {
        group->most_blocks = (uint32_t)irk_expect_number(&reader->lines, field.value, UINT32_MAX);
    } else {
        irk_refuse_field(reader, field);
    }
}

static void read_group(op_draft *draft, irk_part_kind kind) {
    irk_group group = {.name = read_new_name(draft, draft->groups[kind].count, IRK_MAX_GROUPS),
                       .most_blocks = UINT32_MAX};
    for (irk_field field; irk_next_field(&draft->reader->lines, &field);) {
        read_group_field(draft->reader, field, &group);
    }
    irk_record_push(draft->reader, &draft->groups[kind], group);
}

static irk_part find_part(op_draft *draft, irk_string name) {
    return irk_read_part_name(&draft->reader->lines, &draft->row, name);
}

static irk_part read_part(op_draft *draft) {
    return find_part(draft, irk_expect_word(&draft->reader->lines, "an operand, result or slot"));
}

/* Relates each pair, since any of the parts may be absent from an op. */
static void read_same(op_draft *draft) {
    static const char *const kinds[] = {
        [IRK_SAME_TYPE] = "type", [IRK_SAME_ELEMENT_TYPE] = "element", [IRK_SAME_SHAPE] = "shape",
        [IRK_SAME_RANK] = "rank", [IRK_SAME_ELEMENT_COUNT] = "count",
    };
    irk_relation relation = {
        .kind = irk_read_choice(draft->reader, kinds, IRK_COUNT_OF(kinds), "what the parts have in common")};
    irk_part parts[MAX_RELATED_PARTS];
    uint32_t count = 0;
    for (irk_field field; irk_next_field(&draft->reader->lines, &field); count++) {
        if (count == MAX_RELATED_PARTS) {
            irk_line_error(&draft->reader->lines, field.key.data, "a line may relate no more than %u parts",
                           count);
            return;
        }
        relation.target = parts[count] = find_part(draft, field.key);
        for (uint32_t i = 0; i < count; i++) {
            relation.source = parts[i];
            irk_record_push(draft->reader, &draft->relations, relation);
        }
    }
}

static void read_derive(op_draft *draft) {
    irk_relation relation = {.kind = IRK_DERIVED_TYPE};
    relation.target = read_part(draft);
    irk_string name = irk_expect_word(&draft->reader->lines, "a derivation");
    relation.derivation = irk_derivation_find(name);
    if (!relation.derivation) {
        irk_line_error(&draft->reader->lines, name.data, "there is no derivation '%.*s'", IRK_SPELL(name));
    }
    relation.source = read_part(draft);
    irk_record_push(draft->reader, &draft->relations, relation);
}

static void read_effect(op_draft *draft) {
    static const char *const kinds[] = {"allocate", "free", "read", "write"};
    irk_record_reader *reader = draft->reader;
    uint32_t bit = irk_read_choice(reader, kinds, IRK_COUNT_OF(kinds), "a kind of effect");
    irk_effect_rule effect = {.kind = (irk_effect_kind)(1U << bit), .resource = "Default"};
    for (irk_field field; irk_next_field(&reader->lines, &field);) {
        if (irk_string_is(field.key, "on")) {
            effect.part = find_part(draft, field.value);
        } else if (irk_string_is(field.key, "resource")) {
            effect.resource = irk_keep_value(reader, field);
        } else {
            irk_refuse_field(reader, field);
        }
    }
    irk_record_push(reader, &draft->effects, effect);
}

/* `with SLOT FIELD...` says more about a slot that stands above. */
static void read_with(op_draft *draft) {
    irk_line_reader *lines = &draft->reader->lines;
    irk_string name = irk_expect_word(lines, "the name of a slot");
    irk_part part = irk_part_find(&draft->row, name);
    if (part.kind != IRK_SLOT_PART) {
        irk_line_error(lines, name.data, "no slot '%.*s' stands above", IRK_SPELL(name));
        return;
    }
    for (irk_field field; irk_next_field(lines, &field);) {
        read_slot_field(draft->reader, field, &draft->slots.items[part.position]);
    }
}

static void narrow(op_draft *draft, irk_part part, const irk_constraint *rule) {
    const irk_constraint **place = part.kind == IRK_SLOT_PART
                                       ? &draft->slots.items[part.position].constraint
                                       : &draft->groups[part.kind].items[part.position].constraint;
    *place = irk_join_constraints(draft->reader, *place, rule);
}

/* `require RULE PART...` narrows parts that stand above; without any, the groups that have a rule. */
static void read_require(op_draft *draft) {
    irk_line_reader *lines = &draft->reader->lines;
    const irk_constraint *rule =
        read_rule(draft->reader, (irk_field){.value = irk_expect_word(lines, "a rule")});
    bool has_parts = false;
    for (irk_field field; irk_next_field(lines, &field); has_parts = true) {
        irk_part part = find_part(draft, field.key);
        if (lines->status == IRK_OK) {
            narrow(draft, part, rule);
        }
    }
    for (irk_part_kind kind = IRK_OPERAND_PART; kind <= IRK_RESULT_PART && !has_parts; kind++) {
        for (uint32_t i = 0; i < draft->groups[kind].count && lines->status == IRK_OK; i++) {
            if (draft->groups[kind].items[i].constraint) {
                narrow(draft, (irk_part){kind, i}, rule);
            }
        }
    }
}

static void read_verified_from(op_draft *draft) {
    irk_line_reader *lines = &draft->reader->lines;
    draft->row.verified_from =
        (uint32_t)irk_expect_number(lines, irk_expect_word(lines, "a release"), IRK_UPCOMING_RELEASE);
}

static void read_format(op_draft *draft) {
    draft->row.format = irk_rest_of_line(&draft->reader->lines);
}

static irk_part_kind group_kind_of(irk_string keyword) {
    static const char *const keywords[] = {
        [IRK_OPERAND_PART] = "operand",
        [IRK_RESULT_PART] = "result",
        [IRK_REGION_PART] = "region",
        [IRK_SUCCESSOR_PART] = "successor",
    };
    for (size_t kind = 0; kind < IRK_COUNT_OF(keywords); kind++) {
        if (keywords[kind] && irk_word_is(keyword, keywords[kind])) {
            return (irk_part_kind)kind;
        }
    }
    return IRK_NO_PART;
}

/* The field of the row that a line of this keyword fills with the rest of its text, or NULL. */
static const char **text_field_of(irk_op_definition *row, irk_string keyword) {
    const struct {
        const char *keyword;
        const char **field;
    } fields[] = {
        {"result-names", &row->result_names},
        {"argument-name", &row->argument_name},
        {"directives", &row->directives},
        {"interfaces", &row->interfaces},
        {"parents", &row->parents},
        {"terminator", &row->implicit_terminator},
        {"default-dialect", &row->default_dialect},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(fields); i++) {
        if (irk_word_is(keyword, fields[i].keyword)) {
            return fields[i].field;
        }
    }
    return NULL;
}

static void read_line(op_draft *draft) {
    static const struct {
        const char *keyword;
        void (*read)(op_draft *draft);
    } readers[] = {
        {"traits", read_traits},   {"slot", read_slot},
        {"same", read_same},       {"derive", read_derive},
        {"effect", read_effect},   {"with", read_with},
        {"require", read_require}, {"verified-from", read_verified_from},
        {"format", read_format},
    };
    irk_line_reader *lines = &draft->reader->lines;
    irk_string keyword = irk_expect_word(lines, "a keyword");
    irk_part_kind group_kind = group_kind_of(keyword);
    if (group_kind != IRK_NO_PART) {
        read_group(draft, group_kind);
        return;
    }
    for (size_t i = 0; i < IRK_COUNT_OF(readers); i++) {
        if (irk_word_is(keyword, readers[i].keyword)) {
            readers[i].read(draft);
            return;
        }
    }
    const char **text = text_field_of(&draft->row, keyword);
    if (text) {
        *text = irk_keep_text(draft->reader, irk_rest_of_line(lines)).data;
    } else if (!irk_facts_read_line(&draft->facts, keyword) &&
               !irk_read_symbol_fact(draft->reader, keyword, &draft->row)) {
        irk_line_error(lines, keyword.data, "an op has no line '%.*s'", IRK_SPELL(keyword));
    }
}

static irk_groups groups_of(op_draft *draft, irk_part_kind kind, bool is_final) {
    irk_groups groups = {draft->groups[kind].items, draft->groups[kind].count};
    if (is_final) {
        groups.items = irk_keep_items(draft->reader, groups.items, groups.count, sizeof *groups.items);
    }
    return groups;
}

/* Points the row at the parts that were read so far, or at copies that last. */
static void show_parts(op_draft *draft, bool is_final) {
    irk_op_definition *row = &draft->row;
    row->operands = groups_of(draft, IRK_OPERAND_PART, is_final);
    row->results = groups_of(draft, IRK_RESULT_PART, is_final);
    row->regions = groups_of(draft, IRK_REGION_PART, is_final);
    row->successors = groups_of(draft, IRK_SUCCESSOR_PART, is_final);
    row->slot_count = draft->slots.count;
    row->slots = is_final
                     ? irk_keep_items(draft->reader, draft->slots.items, row->slot_count, sizeof(irk_slot))
                     : draft->slots.items;
}

static void add_missing_effect(op_draft *draft, irk_effect_kind kind, irk_part part) {
    for (uint32_t i = 0; i < draft->effects.count; i++) {
        const irk_effect_rule *rule = &draft->effects.items[i];
        if (rule->kind == kind && rule->part.kind == part.kind && rule->part.position == part.position) {
            return;
        }
    }
    irk_record_push(draft->reader, &draft->effects, ((irk_effect_rule){kind, "Default", part}));
}

/* Passes that go by effects alone must not miss an access or a barrier. */
static void follow_facts(op_draft *draft) {
    const irk_op_facts *facts = &draft->facts.facts;
    if (facts->barrier) {
        draft->row.traits &=
            ~(IRK_TRAIT_NO_EFFECTS | IRK_TRAIT_DECLARED_EFFECTS | IRK_TRAIT_RECURSIVE_EFFECTS);
    }
    for (uint32_t i = 0; i < facts->access_count && !(draft->row.traits & IRK_TRAIT_NO_EFFECTS); i++) {
        if (facts->accesses[i].effects & IRK_EFFECT_READ) {
            add_missing_effect(draft, IRK_EFFECT_READ, facts->accesses[i].memory);
        }
        if (facts->accesses[i].effects & IRK_EFFECT_WRITE) {
            add_missing_effect(draft, IRK_EFFECT_WRITE, facts->accesses[i].memory);
        }
    }
}

static void free_draft(irk_context *context, op_draft *draft) {
    irk_vector_free(context, &draft->slots);
    irk_vector_free(context, &draft->relations);
    irk_vector_free(context, &draft->effects);
    for (size_t kind = 0; kind < IRK_COUNT_OF(draft->groups); kind++) {
        irk_vector_free(context, &draft->groups[kind]);
    }
}

const irk_op_definition *irk_read_op_record(irk_record_reader *reader, const irk_record *record) {
    op_draft draft = {.reader = reader};
    irk_op_definition *row = &draft.row;
    draft.facts = irk_facts_start(reader, row);
    row->name = irk_keep_text(reader, record->name);
    row->file = reader->lines.file;
    row->axis = irk_file_axis(row->file);
    row->versions =
        irk_record_is_interim(row->file, record) ? record->releases : record->releases & row->axis->known;
    row->releases = irk_axis_is_own(row->axis) ? IRK_KNOWN_RELEASES : row->versions;
    row->sibling = record->parsed;
    while (irk_record_next_line(reader, record)) {
        read_line(&draft);
        show_parts(&draft, false);
    }
    show_parts(&draft, true);
    follow_facts(&draft);
    row->details = reader->holds;
    row->has_no_blob |= (row->traits & IRK_TRAIT_BY_NAME) != 0;
    row->relation_count = draft.relations.count;
    row->relations = irk_keep_items(reader, draft.relations.items, row->relation_count, sizeof(irk_relation));
    row->effect_count = draft.effects.count;
    row->effects = irk_keep_items(reader, draft.effects.items, row->effect_count, sizeof(irk_effect_rule));
    row->facts = irk_keep_items(reader, &draft.facts.facts, 1, sizeof *row->facts);
    free_draft(reader->lines.context, &draft);
    return irk_keep_items(reader, row, 1, sizeof *row);
}
