#include "ir/definitions/facts_record.h"

#include "ir/definitions/structured_fact.h"
#include "ir/support/dialect.h"

/* Sets of the kinds of part that a field may name. */
enum {
    OPERAND = 1U << IRK_OPERAND_PART,
    RESULT = 1U << IRK_RESULT_PART,
    SLOT = 1U << IRK_SLOT_PART,
};

#define READ_CHOICE(draft, words, what) irk_read_choice((draft)->reader, words, IRK_COUNT_OF(words), what)
#define FLAG_OF(draft, word, words, what) flag_of(draft, word, words, IRK_COUNT_OF(words), what)

irk_part irk_read_part_name(irk_line_reader *lines, const irk_op_definition *row, irk_string name) {
    irk_part part = irk_part_find(row, name);
    irk_string digits = name;
    irk_string list = irk_string_split(&digits, ':');
    if (digits.size && (irk_string_is(list, "operand") || irk_string_is(list, "result"))) {
        part.kind = irk_string_is(list, "operand") ? IRK_OPERAND_PART : IRK_RESULT_PART;
        part.position = (uint32_t)irk_expect_number(lines, digits, IRK_MAX_GROUPS);
        part.kind = irk_part_group(row, part) ? part.kind : IRK_NO_PART;
    }
    if (part.kind == IRK_NO_PART || part.kind > IRK_SLOT_PART) {
        irk_line_error(lines, name.data, "no operand, result or slot '%.*s' stands above", IRK_SPELL(name));
    }
    return part;
}

static irk_line_reader *lines_of(const irk_facts_draft *draft) {
    return &draft->reader->lines;
}

static const char *spell_kinds(uint32_t kinds) {
    switch (kinds) {
    case OPERAND:
        return "an operand";
    case RESULT:
        return "a result";
    case SLOT:
        return "a slot";
    default:
        return kinds & RESULT ? "an operand, result or slot" : "an operand or a slot";
    }
}

static irk_part part_named(irk_facts_draft *draft, irk_string name, uint32_t kinds) {
    irk_part part = irk_read_part_name(lines_of(draft), draft->row, name);
    if (!(kinds & 1U << part.kind)) {
        irk_line_error(lines_of(draft), name.data, "expected %s, which '%.*s' is not", spell_kinds(kinds),
                       IRK_SPELL(name));
    }
    return part;
}

static irk_part read_part(irk_facts_draft *draft, uint32_t kinds) {
    return part_named(draft, irk_expect_word(lines_of(draft), spell_kinds(kinds)), kinds);
}

static void refuse_more(irk_facts_draft *draft) {
    irk_field field;
    if (irk_next_field(lines_of(draft), &field)) {
        irk_refuse_field(draft->reader, field);
    }
}

/* The bit at the word's position in `words`. */
static uint32_t flag_of(irk_facts_draft *draft, irk_string word, const char *const *words, size_t count,
                        const char *what) {
    for (uint32_t i = 0; i < count; i++) {
        if (irk_string_is(word, words[i])) {
            return 1U << i;
        }
    }
    irk_line_error(lines_of(draft), word.data, "expected %s, not '%.*s'", what, IRK_SPELL(word));
    return 0;
}

static irk_spaces spaces_named(irk_facts_draft *draft, irk_string list) {
    static const char *const words[] = {"global", "workgroup", "private", "output"};
    irk_spaces spaces = 0;
    do {
        irk_string word = {list.data, 0};
        word = list.size ? irk_string_split(&list, ',') : word;
        spaces |= irk_string_is(word, "any") ? IRK_ANY_MEMORY : FLAG_OF(draft, word, words, "a memory space");
    } while (list.size);
    return spaces;
}

static irk_spaces read_spaces(irk_facts_draft *draft) {
    return spaces_named(draft, irk_expect_word(lines_of(draft), "a list of memory spaces"));
}

/* Whether the op may have one more line of a kind of which it has `count`. */
static bool has_room(irk_facts_draft *draft, uint32_t count, uint32_t most) {
    if (count == most) {
        irk_line_error(lines_of(draft), lines_of(draft)->line.data,
                       "an op may have no more than %u lines of this kind", most);
    }
    return count < most;
}

static void require_parts(irk_facts_draft *draft, irk_field field, const char *names) {
    for (irk_string rest = irk_string_of(names); rest.size;) {
        irk_string name = irk_string_split(&rest, ',');
        if (irk_part_find(draft->row, name).kind == IRK_NO_PART) {
            irk_line_error(lines_of(draft), field.key.data, "'%.*s' needs a part '%.*s' above",
                           IRK_SPELL(field.key), IRK_SPELL(name));
        }
    }
}

static irk_coverage read_slice(irk_facts_draft *draft, irk_field field) {
    require_parts(draft, field, "offsets,sizes,strides,static_offsets,static_sizes,static_strides");
    return IRK_SLICE;
}

static void read_view(irk_facts_draft *draft) {
    irk_memory_fact view = {.result = read_part(draft, RESULT)};
    view.source = read_part(draft, OPERAND);
    for (irk_field field; irk_next_field(lines_of(draft), &field);) {
        if (irk_string_is(field.key, "same-indices")) {
            view.footprint.coverage = IRK_SAME_INDICES;
        } else if (irk_string_is(field.key, "inside")) {
            view.footprint.coverage = IRK_INSIDE;
        } else if (irk_string_is(field.key, "slice")) {
            view.footprint.coverage = read_slice(draft, field);
        } else if (irk_string_is(field.key, "from-byte")) {
            view.footprint = (irk_footprint){IRK_FROM_BYTE, .start = part_named(draft, field.value, OPERAND)};
        } else if (irk_string_is(field.key, "space")) {
            view.spaces = spaces_named(draft, field.value);
        } else if (irk_string_is(field.key, "distinct")) {
            view.is_distinct = true;
        } else {
            irk_refuse_field(draft->reader, field);
        }
    }
    draft->facts.memory = view;
}

static void read_memory(irk_facts_draft *draft) {
    irk_memory_fact memory = {.result = read_part(draft, RESULT)};
    for (irk_field field; irk_next_field(lines_of(draft), &field);) {
        if (irk_string_is(field.key, "symbol")) {
            memory.symbol = part_named(draft, field.value, SLOT);
        } else if (irk_string_is(field.key, "space")) {
            memory.spaces = spaces_named(draft, field.value);
        } else {
            irk_refuse_field(draft->reader, field);
        }
    }
    draft->facts.memory = memory;
}

static void read_access_field(irk_facts_draft *draft, irk_field field, irk_access_fact *access) {
    irk_footprint *footprint = &access->footprint;
    if (irk_string_is(field.key, "on")) {
        access->memory = part_named(draft, field.value, OPERAND);
    } else if (irk_string_is(field.key, "space")) {
        access->spaces = spaces_named(draft, field.value);
    } else if (irk_string_is(field.key, "data")) {
        footprint->data = part_named(draft, field.value, OPERAND | RESULT | SLOT);
    } else if (irk_string_is(field.key, "indices")) {
        footprint->start = part_named(draft, field.value, OPERAND);
        footprint->coverage = footprint->coverage ? footprint->coverage : IRK_AT_INDICES;
    } else if (irk_string_is(field.key, "map")) {
        footprint->map = part_named(draft, field.value, SLOT);
    } else if (irk_string_is(field.key, "transfer")) {
        require_parts(draft, field, "permutation_map,in_bounds");
        footprint->coverage = IRK_TRANSFER;
    } else if (irk_string_is(field.key, "slice")) {
        footprint->coverage = read_slice(draft, field);
    } else {
        irk_refuse_field(draft->reader, field);
    }
}

static void read_access(irk_facts_draft *draft) {
    static const char *const ways[] = {"read", "write", "update", "atomic"};
    static const uint32_t effects[] = {IRK_EFFECT_READ, IRK_EFFECT_WRITE, IRK_EFFECT_READ | IRK_EFFECT_WRITE,
                                       IRK_EFFECT_READ | IRK_EFFECT_WRITE};
    const char *place = lines_of(draft)->line.data;
    uint32_t way = READ_CHOICE(draft, ways, "'read', 'write', 'update' or 'atomic'");
    irk_access_fact access = {effects[way], .is_atomic = way == IRK_COUNT_OF(ways) - 1};
    for (irk_field field; irk_next_field(lines_of(draft), &field);) {
        read_access_field(draft, field, &access);
    }
    const irk_footprint *footprint = &access.footprint;
    if (!access.memory.kind && (!access.spaces || footprint->coverage)) {
        irk_line_error(lines_of(draft), place, "expected 'on=' with the operand that is accessed");
    }
    if (footprint->coverage && footprint->coverage != IRK_SLICE &&
        (!footprint->start.kind || !footprint->data.kind)) {
        irk_line_error(lines_of(draft), place, "expected both 'indices=' and 'data='");
    }
    if (has_room(draft, draft->facts.access_count, IRK_MAX_ACCESS_FACTS)) {
        draft->facts.accesses[draft->facts.access_count++] = access;
    }
}

static void read_barrier(irk_facts_draft *draft) {
    draft->facts.barrier = read_spaces(draft);
}

static void read_tally(irk_facts_draft *draft) {
    irk_tally tally = {.spaces = read_spaces(draft)};
    irk_field field;
    if (irk_next_field(lines_of(draft), &field)) {
        tally.count = part_named(draft, field.key, SLOT);
    }
    if (has_room(draft, draft->facts.tally_count, IRK_MAX_TALLIES)) {
        draft->facts.tallies[draft->facts.tally_count++] = tally;
    }
}

/* Whatever the traits said, the op is speculatable only under its conditions. */
static void add_condition(irk_facts_draft *draft, irk_condition condition) {
    draft->row->traits &= ~(IRK_TRAIT_SPECULATABLE | IRK_TRAIT_RECURSIVELY_SPECULATABLE);
    draft->row->traits |= IRK_TRAIT_CONDITIONALLY_SPECULATABLE;
    if (has_room(draft, draft->facts.condition_count, IRK_MAX_CONDITIONS)) {
        draft->facts.conditions[draft->facts.condition_count++] = condition;
    }
}

static void read_speculate(irk_facts_draft *draft) {
    static const char *const words[] = {
        [IRK_IF_NEVER] = "never",           [IRK_IF_CONSTANT] = "constant",
        [IRK_IF_NONZERO] = "nonzero",       [IRK_IF_SIGNED_DIVISOR] = "signed-divisor",
        [IRK_IF_POSITIVE] = "positive",     [IRK_IF_ONE] = "one",
        [IRK_IF_RANKED] = "ranked",         [IRK_IF_TOTAL_MAP] = "total-map",
        [IRK_IF_DIMENSION] = "dimension",   [IRK_IF_IN_BOUNDS] = "in-bounds",
        [IRK_IF_NO_MEMREFS] = "no-memrefs",
    };
    static const uint32_t parts[IRK_COUNT_OF(words)][2] = {
        [IRK_IF_CONSTANT] = {OPERAND},
        [IRK_IF_NONZERO] = {OPERAND | SLOT},
        [IRK_IF_SIGNED_DIVISOR] = {OPERAND | SLOT},
        [IRK_IF_POSITIVE] = {OPERAND | SLOT},
        [IRK_IF_ONE] = {OPERAND | SLOT},
        [IRK_IF_RANKED] = {OPERAND},
        [IRK_IF_TOTAL_MAP] = {SLOT},
        [IRK_IF_DIMENSION] = {OPERAND, OPERAND},
    };
    irk_condition condition = {.kind = READ_CHOICE(draft, words, "a condition")};
    for (uint32_t i = 0; i < 2 && parts[condition.kind][i]; i++) {
        condition.parts[i] = read_part(draft, parts[condition.kind][i]);
    }
    add_condition(draft, condition);
}

static void read_convergent(irk_facts_draft *draft) {
    draft->facts.is_convergent = true;
    add_condition(draft, (irk_condition){.kind = IRK_IF_NEVER});
}

static void read_range(irk_facts_draft *draft) {
    irk_range_fact range = {0};
    range.bounds[0] = read_part(draft, OPERAND | SLOT);
    range.bounds[1] = read_part(draft, OPERAND | SLOT);
    range.step = read_part(draft, OPERAND | SLOT);
    for (irk_field field; irk_next_field(lines_of(draft), &field);) {
        bool is_upper = irk_string_is(field.key, "upper-operands");
        if (is_upper || irk_string_is(field.key, "lower-operands")) {
            range.operands[is_upper] = part_named(draft, field.value, OPERAND);
        } else if (irk_string_is(field.key, "unsigned")) {
            range.unsigned_attribute = irk_keep_value(draft->reader, field);
        } else {
            irk_refuse_field(draft->reader, field);
        }
    }
    draft->facts.range = range;
}

static void read_arguments(irk_facts_draft *draft) {
    irk_argument_fact *arguments = &draft->facts.arguments;
    for (irk_field field; irk_next_field(lines_of(draft), &field);) {
        if (irk_string_is(field.key, "distinct")) {
            arguments->distinct_attribute = irk_keep_value(draft->reader, field);
        } else if (irk_string_is(field.key, "kernel")) {
            arguments->kernel_attribute = irk_keep_value(draft->reader, field);
        } else if (irk_string_is(field.key, "buffers")) {
            arguments->has_buffers = true;
        } else {
            irk_refuse_field(draft->reader, field);
        }
    }
}

static void read_computes(irk_facts_draft *draft) {
    static const char *const words[] = {"other", "sum", "difference", "product", "shift", "extension", "map"};
    draft->facts.computation = READ_CHOICE(draft, words, "what the op computes");
}

static void read_unit(irk_facts_draft *draft) {
    static const char *const units[] = {
        [IRK_ON_UNKNOWN] = "unknown",   [IRK_ON_NOTHING] = "free",
        [IRK_ON_UNIFORM] = "uniform",   [IRK_ON_ALU] = "alu",
        [IRK_ON_CONVERTER] = "convert", [IRK_ON_TRANSCENDENTAL] = "transcendental",
        [IRK_ON_MATRIX] = "matrix",     [IRK_ON_CROSSBAR] = "crossbar",
        [IRK_ON_HINT] = "hint",         [IRK_ON_PIN] = "pin",
    };
    static const char *const flags[] = {"packs", "chains", "sparse"};
    draft->facts.unit = READ_CHOICE(draft, units, "a functional unit");
    draft->facts.unit_flags = 0;
    for (irk_field field; irk_next_field(lines_of(draft), &field);) {
        draft->facts.unit_flags |= FLAG_OF(draft, field.key, flags, "'packs', 'chains' or 'sparse'");
    }
}

static void read_inline(irk_facts_draft *draft) {
    static const char *const words[] = {"moves", "moves-to-scope", "hosts", "hosts-pure", "call", "callee"};
    draft->facts.inlining = 0;
    for (irk_field field; irk_next_field(lines_of(draft), &field);) {
        if (!irk_string_is(field.key, "never")) {
            draft->facts.inlining |= FLAG_OF(draft, field.key, words, "a part in inlining");
        }
    }
}

static void read_poison(irk_facts_draft *draft) {
    static const char *const words[] = {"shift", "conversion"};
    draft->facts.poison = IRK_POISON_SHIFT + READ_CHOICE(draft, words, "'shift' or 'conversion'");
}

static void read_answer(irk_facts_draft *draft) {
    static const char *const words[] = {"exact", "open"};
    draft->facts.has_open_answer = READ_CHOICE(draft, words, "'exact' or 'open'");
}

static void read_tileable(irk_facts_draft *draft) {
    draft->facts.is_tileable = true;
}

static void read_loop_index(irk_facts_draft *draft) {
    draft->facts.loop_index = read_part(draft, SLOT);
}

static void read_structured(irk_facts_draft *draft) {
    draft->facts.structured = irk_read_structured_fact(draft->reader, draft->row, draft->facts.structured);
}

/* Upstream's dialects say in C++ what may be inlined, so theirs may not unless a line allows it. Any other
 * goes by its traits until a line says less. */
irk_facts_draft irk_facts_start(irk_record_reader *reader, irk_op_definition *row) {
    bool is_built_in = irk_dialect_find(reader->lines.context, reader->lines.file->dialect) != NULL;
    uint32_t freely = IRK_INLINE_MOVES | IRK_INLINE_HOSTS | IRK_INLINE_CALL | IRK_INLINE_CALLEE;
    return (irk_facts_draft){reader, row, {.inlining = is_built_in ? 0 : freely}};
}

bool irk_facts_read_line(irk_facts_draft *draft, irk_string keyword) {
    static const struct {
        const char *keyword;
        void (*read)(irk_facts_draft *draft);
    } readers[] = {
        {"inline", read_inline},
        {"unit", read_unit},
        {"view", read_view},
        {"memory", read_memory},
        {"access", read_access},
        {"barrier", read_barrier},
        {"tally", read_tally},
        {"speculate", read_speculate},
        {"convergent", read_convergent},
        {"range", read_range},
        {"arguments", read_arguments},
        {"computes", read_computes},
        {"poison", read_poison},
        {"answer", read_answer},
        {"tileable", read_tileable},
        {"structured", read_structured},
        {"loop-index", read_loop_index},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(readers); i++) {
        if (irk_string_is(keyword, readers[i].keyword)) {
            readers[i].read(draft);
            refuse_more(draft);
            return true;
        }
    }
    return false;
}
