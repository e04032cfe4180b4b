#include "bytecode/release/entries.h"

#include "ir/definitions/changes.h"
#include "ir/definitions/file.h"
#include "ir/entries/builtin_codes.h"
#include "ir/entries/codec.h"
#include "ir/entries/parameters.h"
#include "ir/support/size_limits.h"

enum {
    RELEASE_WITH_POINTER_VECTORS = 21,
    LONGEST_SHOWN_TEXT = 100,
};

static bool refuse(irk_entry_checker *checker, const char *format, ...) IRK_PRINTF(2, 3);

static bool refuse(irk_entry_checker *checker, const char *format, ...) {
    irk_buffer_format(&checker->reason, "release %u ", checker->target);
    va_list arguments;
    va_start(arguments, format);
    irk_buffer_format_list(&checker->reason, format, arguments);
    va_end(arguments);
    return false;
}

static bool is_crossed(const irk_entry_checker *checker, uint32_t release) {
    irk_releases older = IRK_RELEASE(release) - 1;
    return (checker->sources & (checker->target >= release ? older : ~older)) != 0;
}

static bool check_case(irk_entry_checker *checker, const irk_node *node, const irk_enum *enumeration,
                       uint64_t value) {
    /* A value that irkit has no name for can only be written in binary, which the writer sees to. */
    if (!irk_enum_holds(enumeration, value) ||
        irk_enum_holds_in(enumeration, value, IRK_RELEASE(checker->target))) {
        return true;
    }
    refuse(checker, "has no %s with '", node->definition->name.data);
    irk_spell_enum(enumeration, value, false, &checker->reason);
    irk_buffer_append_byte(&checker->reason, '\'');
    return false;
}

static bool check_parameter(irk_entry_checker *checker, const irk_node *node, uint32_t position) {
    const char *name = node->definition->name.data;
    const irk_parameter *parameter = &node->definition->parameters[position];
    const irk_node *value = irk_node_child(checker->module, node, position);
    bool is_held = parameter->releases & IRK_RELEASE(checker->target);
    if (!value->id) {
        bool is_required = parameter->optional_from ? checker->target < parameter->optional_from
                                                    : irk_parameter_is_required(parameter);
        return !is_held || !is_required ||
               refuse(checker, "has no %s without '%s'", name, parameter->name.data);
    }
    if (!is_held && (parameter->flags & IRK_PARAMETER_RESTATED) && checker->refuses_unknown) {
        checker->has_met_restated = true;
        return true;
    }
    if (!is_held && value->id != irk_node_attribute(node, parameter->implied_by).id) {
        return refuse(checker, "has no %s with '%s'", name, parameter->name.data);
    }
    if (parameter->redefined_in && is_crossed(checker, parameter->redefined_in)) {
        return refuse(checker, "has another meaning for %s with '%s'", name, parameter->name.data);
    }
    bool fits = true;
    for (uint32_t i = 0; parameter->enumeration && i < value->number_count && fits; i++) {
        fits = check_case(checker, node, parameter->enumeration, (uint64_t)value->numbers[i]);
    }
    return fits;
}

/* The releases in which irkit knows whether the entry is there, and what it means. A list of them with an
 * open end says nothing of the upcoming one. */
static irk_releases releases_known_for(const irk_entry_checker *checker,
                                       const irk_entry_definition *definition) {
    irk_releases known = irk_definition_releases(checker->module->context, definition->dialect);
    bool is_open = irk_newest_of(definition->releases) > IRK_UPCOMING_RELEASE;
    irk_releases stated = is_open ? ~IRK_RELEASE(IRK_UPCOMING_RELEASE) : IRK_ALL_RELEASES;
    return definition->releases == IRK_ALL_RELEASES ? known : known | stated;
}

/* Those that must read a text alike. A producer that says nothing is not taken for the upcoming release. */
static irk_releases releases_involved(const irk_entry_checker *checker) {
    irk_releases up_to_likely = IRK_RELEASE(irk_likely_of(checker->sources) + 1) - 1;
    return (checker->sources & up_to_likely) | IRK_RELEASE(checker->target);
}

static bool is_moved(const irk_entry_checker *checker) {
    return checker->refuses_unknown && checker->sources != IRK_RELEASE(checker->target);
}

static bool check_definition(irk_entry_checker *checker, const irk_entry_definition *definition,
                             irk_releases readers) {
    if (!(definition->releases & IRK_RELEASE(checker->target))) {
        return refuse(checker, "has no %s", definition->name.data);
    }
    irk_releases unknown = is_moved(checker) ? readers & ~releases_known_for(checker, definition) : 0;
    if (unknown) {
        irk_buffer_format(&checker->reason, "irkit has no definition of %s in release %u",
                          definition->name.data, irk_newest_of(unknown));
    }
    return !unknown;
}

/* A lower bound of the size of an entry's text, in which a part that is shared stands each time. */
static uint64_t least_text_size(irk_entry_checker *checker, const irk_node *root) {
    irk_module *module = checker->module;
    irk_index_vector open = {0};
    bool is_whole =
        irk_map_get(&checker->text_sizes, root->id) || irk_vector_push(module->context, &open, root->id);
    while (is_whole && open.count) {
        uint32_t count = open.count;
        const irk_node *node = irk_resolve(module, open.items[count - 1]);
        uint64_t size = 1 + (node->definition ? node->definition->mnemonic.size : 0) +
                        (node->kind == IRK_ATTRIBUTE_STRING ? node->bytes.size : 0);
        for (uint32_t i = 0; i < node->child_count && is_whole; i++) {
            irk_entry child = irk_node_child(module, node, i)->id;
            uint64_t known = child ? irk_map_get(&checker->text_sizes, child) : 0;
            size = IRK_MIN(size + known, (uint64_t)UINT32_MAX);
            is_whole = !child || known || irk_vector_push(module->context, &open, child);
        }
        if (is_whole && open.count == count) {
            is_whole = irk_map_set(module->context, &checker->text_sizes, irk_vector_pop(&open), size);
        }
    }
    irk_vector_free(module->context, &open);
    return irk_map_get(&checker->text_sizes, root->id);
}

/* Binary entries share their parts, so the text that an older release needs can be far longer than the file.
 */
static bool check_text_size(irk_entry_checker *checker, const irk_node *node) {
    irk_releases binary = 0;
    for (uint32_t i = 0; i < node->definition->encoding_count; i++) {
        binary |= node->definition->encodings[i].releases;
    }
    return !binary || (binary & IRK_RELEASE(checker->target)) || !is_moved(checker) ||
           least_text_size(checker, node) <= IRK_MAX_EXPANDED_SIZE ||
           refuse(checker, "stores %s as text, which would take over %d MiB", node->definition->name.data,
                  IRK_MAX_EXPANDED_SIZE >> 20);
}

static bool check_structured(irk_entry_checker *checker, const irk_node *node) {
    bool fits = check_definition(checker, node->definition, IRK_RELEASE(checker->target)) &&
                check_text_size(checker, node);
    for (uint32_t i = 0; i < node->child_count && fits; i++) {
        fits = check_parameter(checker, node, i);
    }
    return fits;
}

static bool refuse_text(irk_entry_checker *checker, const irk_node *node) {
    irk_string start = {node->bytes.data, IRK_MIN(node->bytes.size, (size_t)LONGEST_SHOWN_TEXT)};
    return refuse(checker, "is not known to read %.*s%s", IRK_SPELL(start),
                  start.size < node->bytes.size ? "..." : "");
}

static bool follows_releases(const irk_entry_checker *checker, const irk_node *node) {
    return irk_dialect_facts_of(checker->module->context, irk_node_dialect(checker->module, node)).axis ==
           &irk_mlir_axis;
}

/* Builtin text that irkit cannot parse may have come with the upcoming release; the others share all of it.
 */
static bool check_undefined_text(irk_entry_checker *checker, const irk_node *node) {
    bool is_builtin = irk_string_is(irk_node_dialect(checker->module, node), "builtin");
    bool is_doubtful = is_builtin ? irk_likely_of(checker->sources) == IRK_UPCOMING_RELEASE
                                  : follows_releases(checker, node);
    return !is_moved(checker) || !is_doubtful || refuse_text(checker, node);
}

static bool check_text(irk_entry_checker *checker, const irk_node *node) {
    const irk_entry_definition *definition = irk_definition_of_text(checker->module, node);
    if (!definition) {
        return check_undefined_text(checker, node);
    }
    if (!check_definition(checker, definition, releases_involved(checker))) {
        return false;
    }
    if (is_moved(checker) && !(checker->sources & definition->releases)) {
        return refuse_text(checker, node);
    }
    /* A hook may leave a valid value as text, but a format leaves only what none of its releases spells. */
    return !definition->format || (definition->traits & IRK_ENTRY_IS_LENIENT) || refuse_text(checker, node);
}

/* Elements of a dialect's type stay opaque although every release has their code. */
static bool check_opaque(irk_entry_checker *checker, const irk_node *node) {
    irk_string dialect = irk_node_dialect(checker->module, node);
    if (!checker->refuses_unknown || !follows_releases(checker, node)) {
        return true;
    }
    irk_read_error error;
    irk_cursor cursor = irk_file_cursor(&checker->module->file, node->bytes, &error);
    uint64_t code = irk_read_varint(&cursor);
    bool is_elements = irk_string_is(dialect, "builtin") && !irk_node_is_type(node) &&
                       code >= IRK_CODE_DENSE_ELEMENTS && code <= IRK_CODE_SPARSE_ELEMENTS;
    return is_elements ||
           refuse(checker, "is not known to read a binary %s of the dialect '%.*s' with the code %ju",
                  irk_node_is_type(node) ? "type" : "attribute", IRK_SPELL(dialect), (uintmax_t)code);
}

static bool scales_only_last_dimensions(const irk_node *vector) {
    for (size_t i = 1; i < vector->bytes.size; i++) {
        if (vector->bytes.data[i - 1] && !vector->bytes.data[i]) {
            return false;
        }
    }
    return true;
}

static bool check_builtin(irk_entry_checker *checker, const irk_node *node) {
    uint32_t target = checker->target;
    if (node->kind == IRK_TYPE_FLOAT) {
        const irk_float_layout *layout = irk_float_layout_of((irk_float_format)node->numbers[0]);
        return target >= layout->first_release || refuse(checker, "has no %s", layout->name);
    }
    if (node->kind == IRK_TYPE_VECTOR && target < RELEASE_WITH_POINTER_VECTORS &&
        irk_node_is_foreign(irk_node_child(checker->module, node, 0))) {
        return refuse(checker, "has no vector of a dialect's type, such as pointers");
    }
    if (node->kind == IRK_TYPE_VECTOR && target < IRK_RELEASE_WITH_SCALABLE_FLAGS &&
        !scales_only_last_dimensions(node)) {
        return refuse(checker, "has no vector with a fixed dimension behind a scalable one");
    }
    return node->kind != IRK_ATTRIBUTE_DISTINCT || target >= IRK_RELEASE_WITH_DISTINCT ||
           refuse(checker, "has no `distinct` attribute");
}

static bool check_own_version(irk_entry_checker *checker, const irk_node *node) {
    const irk_axis *axis = irk_file_axis(checker->dialect);
    const irk_entry_definition *definition =
        irk_node_is_text(node) ? irk_definition_of_text(checker->module, node) : node->definition;
    if (!definition || irk_map_get(&checker->passed_definitions, (uintptr_t)definition)) {
        return true;
    }
    for (uint32_t version = irk_newest_of(axis->known); version > checker->target; version--) {
        const irk_changes *changes = irk_changes_find(checker->module->context, checker->dialect, version);
        for (uint32_t i = 0; i < changes->count; i++) {
            if (changes->items[i].kind == IRK_ADDED_ENTRIES &&
                irk_name_list_has(changes->items[i].ops, definition->name)) {
                irk_buffer_format(&checker->reason, "%s is new in %s", definition->name.data,
                                  irk_axis_title(axis, version).text);
                return false;
            }
        }
    }
    irk_map_set(checker->module->context, &checker->passed_definitions, (uintptr_t)definition, 1);
    return true;
}

static bool check_node(irk_entry_checker *checker, const irk_node *node) {
    if (checker->dialect) {
        return check_own_version(checker, node);
    }
    if (node->definition) {
        return check_structured(checker, node);
    }
    if (irk_node_is_opaque(node)) {
        return check_opaque(checker, node);
    }
    return irk_node_is_text(node) ? check_text(checker, node) : check_builtin(checker, node);
}

/* A node is marked before its children are checked, so a refusal takes back the marks of this call. */
bool irk_entry_fits_target_slowly(irk_entry_checker *checker, irk_entry entry) {
    irk_context *context = checker->module->context;
    checker->reason.size = 0;
    checker->pending.count = 0;
    checker->marked.count = 0;
    bool fits = irk_vector_push(context, &checker->pending, entry);
    while (fits && checker->pending.count) {
        const irk_node *node = irk_resolve(checker->module, irk_vector_pop(&checker->pending));
        if (irk_node_is_timeless(node) || irk_map_get(&checker->passed, node->id)) {
            continue;
        }
        fits = check_node(checker, node) && irk_vector_push(context, &checker->marked, node->id) &&
               irk_map_set(context, &checker->passed, node->id, 1);
        for (uint32_t i = 0; i < node->child_count && fits; i++) {
            fits = irk_vector_push(context, &checker->pending, node->children[i]);
        }
    }
    while (!fits && checker->marked.count) {
        irk_map_set(context, &checker->passed, irk_vector_pop(&checker->marked), 0);
    }
    return fits;
}

void irk_entry_checker_free(irk_entry_checker *checker) {
    irk_map_free(checker->module->context, &checker->passed);
    irk_map_free(checker->module->context, &checker->passed_definitions);
    irk_map_free(checker->module->context, &checker->text_sizes);
    irk_vector_free(checker->module->context, &checker->pending);
    irk_vector_free(checker->module->context, &checker->marked);
    irk_buffer_free(&checker->reason);
}
