/* The transform ops that schedule a loop, with a strategy or with groups that the script lists. */
#include "passes/amdgpu/transform_ops.h"

#include "ir/ops/properties.h"
#include "passes/amdgpu/schedule.h"
#include "passes/transform/ops.h"

enum {
    /* Lists of groups inside one another. */
    DEEPEST_NESTING = 8,
};

typedef struct {
    irk_module *script;
    irk_schedule_options options;
    IRK_VECTOR(irk_schedule_group) groups;
    irk_arena strings;
    irk_buffer why;
} request;

/* Leaves `*text` alone if the attribute is none. */
static bool read_string(request *asked, irk_attribute attribute, const char *name, const char **text) {
    if (!attribute.id) {
        return true;
    }
    if (irk_attribute_kind(asked->script, attribute) != IRK_ATTRIBUTE_STRING) {
        irk_buffer_format(&asked->why, "'%s' must be a string", name);
        return false;
    }
    irk_string string = irk_attribute_string(asked->script, attribute);
    *text = irk_arena_copy(asked->script->context, &asked->strings, string.data, string.size);
    return *text != NULL;
}

static bool read_number(request *asked, irk_attribute attribute, const char *name, uint32_t *number) {
    int64_t value = irk_attribute_integer(asked->script, attribute);
    if (attribute.id && (irk_attribute_kind(asked->script, attribute) != IRK_ATTRIBUTE_INTEGER || value < 0 ||
                         value > UINT32_MAX)) {
        irk_buffer_format(&asked->why, "'%s' must be an integer from 0 to %u", name, UINT32_MAX);
        return false;
    }
    *number = attribute.id ? (uint32_t)value : *number;
    return true;
}

static bool add_group(request *asked, irk_schedule_group group) {
    if (asked->groups.count == IRK_MAX_SCHEDULING_GROUPS) {
        irk_buffer_format(&asked->why, "a pipeline may have at most %d groups", IRK_MAX_SCHEDULING_GROUPS);
        return false;
    }
    return irk_vector_push(asked->script->context, &asked->groups, group);
}

static bool read_group(request *asked, irk_attribute dictionary) {
    irk_schedule_group group = {.size = 1};
    bool is_valid = true;
    for (uint32_t i = 0; i < irk_attribute_count(asked->script, dictionary) && is_valid; i++) {
        irk_named_attribute field = irk_dictionary_entry(asked->script, dictionary, i);
        if (irk_string_is(field.name, "mask")) {
            is_valid = read_number(asked, field.value, "mask", &group.mask);
        } else if (irk_string_is(field.name, "size")) {
            is_valid = read_number(asked, field.value, "size", &group.size);
        } else if (irk_string_is(field.name, "sync_id")) {
            is_valid = read_number(asked, field.value, "sync_id", &group.sync_id);
        } else if (irk_string_is(field.name, "rules")) {
            is_valid = read_string(asked, field.value, "rules", &group.rules);
        } else {
            irk_buffer_format(&asked->why, "a group has 'mask', 'size', 'sync_id' and 'rules', but no '%.*s'",
                              IRK_SPELL(field.name));
            is_valid = false;
        }
    }
    return is_valid && add_group(asked, group);
}

static bool read_groups(request *asked, irk_attribute list, unsigned depth);

/* Reads `{repeat = N, groups = [...]}`. */
static bool read_repetition(request *asked, irk_attribute dictionary, unsigned depth) {
    irk_module *script = asked->script;
    irk_attribute repeat = irk_dictionary_find(script, dictionary, IRK_LITERAL("repeat"));
    uint32_t times = 0;
    if (!read_number(asked, repeat, "repeat", &times)) {
        return false;
    }
    if (!times || irk_attribute_count(script, dictionary) != 2 || depth == DEEPEST_NESTING) {
        irk_buffer_format(&asked->why,
                          "expected {repeat = N, groups = [...]} with N above 0, at most %d deep",
                          DEEPEST_NESTING);
        return false;
    }
    uint32_t first = asked->groups.count;
    bool is_valid =
        read_groups(asked, irk_dictionary_find(script, dictionary, IRK_LITERAL("groups")), depth + 1);
    uint64_t copies = (uint64_t)(asked->groups.count - first) * (times - 1);
    for (uint64_t i = 0; i < copies && is_valid; i++) {
        is_valid = add_group(asked, asked->groups.items[first + i]);
    }
    return is_valid;
}

static bool read_groups(request *asked, irk_attribute list, unsigned depth) {
    irk_module *script = asked->script;
    uint32_t count =
        irk_attribute_kind(script, list) == IRK_ATTRIBUTE_ARRAY ? irk_attribute_count(script, list) : 0;
    for (uint32_t i = 0; i < IRK_MAX(count, 1); i++) {
        irk_attribute entry = irk_array_element(script, list, i);
        if (irk_attribute_kind(script, entry) != IRK_ATTRIBUTE_DICTIONARY) {
            irk_buffer_append_text(&asked->why, "'groups' must be an array of one or more dictionaries");
            return false;
        }
        bool repeats = irk_dictionary_find(script, entry, IRK_LITERAL("repeat")).id != 0;
        if (!(repeats ? read_repetition(asked, entry, depth) : read_group(asked, entry))) {
            return false;
        }
    }
    return true;
}

static bool read_request(request *asked, irk_op op) {
    irk_schedule_options *options = &asked->options;
    bool takes_groups = irk_op_is(op, "transform.amdgpu.schedule_groups");
    if (!takes_groups && irk_op_attribute(op, "groups").id) {
        irk_buffer_append_text(&asked->why, "'groups' belongs to 'transform.amdgpu.schedule_groups'");
        return false;
    }
    bool is_valid =
        read_string(asked, irk_op_attribute(op, "mcpu"), "mcpu", &options->cpu) &&
        read_string(asked, irk_op_attribute(op, "strategy"), "strategy", &options->strategy) &&
        read_number(asked, irk_op_attribute(op, "branches"), "branches", &options->branch_budget) &&
        (!takes_groups || read_groups(asked, irk_op_attribute(op, "groups"), 0));
    options->groups = asked->groups.items;
    options->group_count = asked->groups.count;
    return is_valid && irk_schedule_check(options, &asked->why) == IRK_OK;
}

static irk_outcome schedule_target(irk_transform *state, irk_op op, irk_op target, request *asked) {
    if (!read_request(asked, op)) {
        return irk_transform_fail(state, IRK_DEFINITE_FAILURE, IRK_NO_PAYLOAD, "%s",
                                  irk_buffer_text(&asked->why));
    }
    irk_schedule_result result;
    irk_status status = irk_schedule_try_loop(target, &asked->options, &asked->why, &result);
    irk_module *module = irk_op_module(target);
    if ((status == IRK_FAILED || status == IRK_INVALID) && irk_module_status(module) == IRK_OK) {
        return irk_transform_fail(state, IRK_SILENCEABLE_FAILURE, target, "%s", irk_buffer_text(&asked->why));
    }
    if (status == IRK_OK && irk_op_result_count(op)) {
        irk_attribute param =
            irk_integer_attribute(module, irk_integer_type(module, 64, IRK_SIGNLESS), result.cycles_after);
        irk_transform_add_result(state, 0, (irk_payload){.param = param});
    }
    return irk_outcome_of(status);
}

static irk_outcome schedule(irk_transform *state, irk_op op, irk_op target) {
    irk_context *context = irk_op_context(op);
    request asked = {.script = irk_op_module(op), .why.context = context};
    irk_outcome outcome = schedule_target(state, op, target, &asked);
    irk_vector_free(context, &asked.groups);
    irk_arena_free(context, &asked.strings);
    irk_buffer_free(&asked.why);
    return outcome;
}

const irk_transform_op irk_amdgpu_ops[] = {
    {"transform.amdgpu.schedule", "o -> p?", .apply_each = schedule, .effects = IRK_MODIFIES_PAYLOAD},
    {"transform.amdgpu.schedule_groups", "o -> p?", .apply_each = schedule, .effects = IRK_MODIFIES_PAYLOAD},
    {0},
};
