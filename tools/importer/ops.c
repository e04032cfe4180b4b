/* Imports the record of an op. */
#include "tools/importer/importer.h"

enum {
    /* The last release in which no dialect had properties, and segment sizes had other names. */
    RELEASE_BEFORE_PROPERTIES = 16,
};

typedef struct {
    irk_importer *importer;
    const json_t *op;
    const char *name;
    irk_imported_traits traits;
} op_import;

const json_t *irk_import_constraint_of(const irk_importer *importer, const json_t *argument) {
    const json_t *record = irk_td_resolve(importer, json_array_get(argument, 0));
    return irk_td_is(record, "OpVariable") ? irk_td_record(importer, record, "constraint") : record;
}

static const char *name_of(const json_t *argument) {
    const char *name = json_string_value(json_array_get(argument, 1));
    return name && *name ? name : "_";
}

static void add_effects(op_import *import, const json_t *argument, const char *part) {
    irk_importer *importer = import->importer;
    const json_t *decorators =
        json_object_get(irk_td_resolve(importer, json_array_get(argument, 0)), "decorators");
    const char *lines = irk_import_effects(importer, decorators, part);
    import->traits.declares_effects = import->traits.declares_effects || *lines;
    import->traits.effects = irk_td_join(importer, import->traits.effects, "", lines);
}

static const char *value_group_line(irk_importer *importer, const char *keyword, const char *name,
                                    const json_t *type) {
    const char *arity = irk_td_is(type, "Optional") ? " optional" : "";
    arity = irk_td_is(type, "Variadic") ? " variadic" : arity;
    const char *sizes = irk_td_text(type, "segmentAttrName");
    const json_t *element = *arity ? irk_td_record(importer, type, "baseType") : type;
    /* The field had another name before release 20. */
    const char *field = json_object_get(type, "cppType") ? "cppType" : "cppClassName";
    const char *entry = irk_import_generated_type(importer, irk_td_code(importer, type, field));
    const char *fields =
        irk_td_format(importer, "%s%s%s", irk_td_field(importer, "rule", irk_import_rule(importer, type)),
                      irk_td_field(importer, "type", irk_import_fixed_type(importer, element)),
                      irk_td_field(importer, "is", entry));
    return irk_td_format(importer, " %s %s%s%s%s%s\n", keyword, name, arity,
                         irk_td_field(importer, "sizes", *sizes ? sizes : NULL), *fields ? " |" : "", fields);
}

static const char *value_groups(op_import *import, const char *field, const char *keyword) {
    irk_importer *importer = import->importer;
    const json_t *arguments = irk_td_arguments(import->op, field);
    const char *lines = "";
    uint32_t position = 0;
    for (size_t i = 0; i < json_array_size(arguments); i++) {
        const json_t *argument = json_array_get(arguments, i);
        const json_t *type = irk_import_constraint_of(importer, argument);
        const char *name = name_of(argument);
        if (irk_td_is(type, "TypeConstraint")) {
            lines = irk_td_join(importer, lines, "", value_group_line(importer, keyword, name, type));
            name = strcmp(name, "_") != 0 ? name : irk_td_format(importer, "%s:%u", keyword, position);
            position++;
        }
        add_effects(import, argument, name);
    }
    return lines;
}

static const char *block_groups(op_import *import, const char *field, const char *keyword) {
    static const irk_td_rewrite block_counts[] = {
        {"*hasNItems($_self,#)*", " | least-blocks=%2 most-blocks=%2"},
        {"*hasNItemsOrMore($_self,#)*", " | least-blocks=%2"},
        {"*hasNItemsOrLess($_self,#)*", " | most-blocks=%2"},
        {0},
    };
    irk_importer *importer = import->importer;
    const json_t *arguments = irk_td_arguments(import->op, field);
    const char *lines = "";
    for (size_t i = 0; i < json_array_size(arguments); i++) {
        const json_t *argument = json_array_get(arguments, i);
        const json_t *record = irk_import_constraint_of(importer, argument);
        const char *test = irk_td_code(importer, irk_td_record(importer, record, "predicate"), "predExpr");
        const char *counts = irk_td_translate(importer, test, block_counts);
        bool is_variadic = irk_td_is(record, "VariadicRegion") || irk_td_is(record, "VariadicSuccessor");
        lines = irk_td_format(importer, "%s %s %s%s%s\n", lines, keyword, name_of(argument),
                              is_variadic ? " variadic" : "", counts ? counts : "");
    }
    return lines;
}

static const char *segment_slots(const op_import *import) {
    bool is_old = import->importer->release == RELEASE_BEFORE_PROPERTIES;
    const char *suffix = is_old ? "_segment_sizes" : "SegmentSizes";
    const char *lines = "";
    if (import->traits.has_operand_segments) {
        lines = irk_td_format(import->importer, " slot operand%s operand-segments dense-array type=i32\n",
                              suffix);
    }
    if (import->traits.has_result_segments) {
        lines = irk_td_format(import->importer, "%s slot result%s result-segments dense-array type=i32\n",
                              lines, suffix);
    }
    return lines;
}

/* Attributes by name, native properties as declared, then segment sizes. NULL if the blob cannot be read. */
static const char *slots(op_import *import) {
    irk_importer *importer = import->importer;
    const json_t *arguments = irk_td_arguments(import->op, "arguments");
    json_t *attributes = json_object();
    const char *natives = "";
    for (size_t i = 0; i < json_array_size(arguments) && natives; i++) {
        const json_t *record = irk_import_constraint_of(importer, json_array_get(arguments, i));
        const char *name = name_of(json_array_get(arguments, i));
        if (irk_td_is(record, "Attr")) {
            irk_td_set(importer, attributes, name, irk_import_attribute_slot(importer, record, name));
        } else if (irk_td_is(record, "Property")) {
            const char *line = irk_import_native_slot(importer, record, name);
            natives = line ? irk_td_join(importer, natives, "", line) : NULL;
        }
    }
    const char *lines = "";
    const char **names = irk_td_sorted_keys(importer, attributes);
    for (size_t i = 0; names && names[i]; i++) {
        lines = irk_td_join(importer, lines, "", irk_td_text(attributes, names[i]));
    }
    json_decref(attributes);
    return natives ? irk_td_format(importer, "%s%s%s", lines, natives, segment_slots(import)) : NULL;
}

static bool has_properties(const op_import *import) {
    const json_t *dialect = irk_td_record(import->importer, import->op, "opDialect");
    const json_t *setting = json_object_get(dialect, "usePropertiesForAttributes");
    return setting ? json_integer_value(setting) != 0
                   : import->importer->release != RELEASE_BEFORE_PROPERTIES;
}

/* ODS names the results of an op that has several, all with names, and no say of its own in the matter. */
static bool names_results(const op_import *import) {
    const json_t *results = irk_td_arguments(import->op, "results");
    for (size_t i = 0; i < json_array_size(results); i++) {
        if (strcmp(name_of(json_array_get(results, i)), "_") == 0) {
            return false;
        }
    }
    return json_array_size(results) > 1 && !strstr(import->traits.interfaces, "OpAsmOpInterface");
}

static const char *effects_word(const irk_imported_traits *traits) {
    if (traits->declares_effects) {
        return *traits->effects ? " declared-effects" : " no-effects";
    }
    return traits->codes_effects ? " coded-effects" : "";
}

static const char *traits_line(op_import *import, bool has_slots) {
    irk_importer *importer = import->importer;
    const irk_imported_traits *traits = &import->traits;
    const char *other =
        irk_td_format(importer, "%s%s%s", traits->other_words, names_results(import) ? " named-results" : "",
                      irk_td_number(import->op, "hasCustomAssemblyFormat") ? " custom-syntax" : "");
    const char *words =
        irk_td_format(importer, "%s%s%s%s%s", traits->lasting_words, effects_word(traits),
                      has_slots && !has_properties(import) ? " no-blob" : "", *other ? " | " : "", other);
    return irk_td_line(importer, "traits", *words ? words : NULL);
}

static const char *default_dialect(const op_import *import) {
    static const irk_td_rewrite getters[] = {{"*getDefaultDialect(){return\"@\";*", "%2"}, {0}};
    irk_importer *importer = import->importer;
    const char *code = irk_td_join(importer, irk_td_code(importer, import->op, "extraClassDeclaration"), "",
                                   irk_td_code(importer, import->op, "extraClassDefinition"));
    const char *name = irk_td_translate(importer, code, getters);
    return name || !import->traits.overrides_default_dialect ? name : importer->dialect;
}

/* Where operands and results need only be compatible, ODS still infers the results from the first operand and
 * demands just that type, unless the op has its own way. */
static const char *inferred_results(const op_import *import, const char *operands, const char *results) {
    irk_importer *importer = import->importer;
    const char *words = import->traits.other_words;
    bool has_own_way = strstr(words, "infers-types") || strstr(import->traits.interfaces, "InferShaped") ||
                       strstr(irk_td_text(import->op, "extraClassDeclaration"), "ReturnType");
    const char *groups = irk_td_join(importer, operands, "", results);
    bool varies = strstr(groups, " variadic") || strstr(groups, " optional");
    bool is_inferred =
        strstr(words, "same-types") && json_object_get(importer->records, "InferTypeOpInterface");
    return is_inferred && !has_own_way && !varies && *operands && *results ? " same type operand:0 result:0\n"
                                                                           : "";
}

static const char *line_unless_empty(irk_importer *importer, const char *keyword, const char *text) {
    return irk_td_line(importer, keyword, *text ? text : NULL);
}

void irk_import_op(irk_importer *importer, const json_t *op) {
    op_import import = {
        importer, op, irk_td_format(importer, "%s.%s", importer->dialect, irk_td_text(op, "opName")), {0}};
    if (json_object_get(importer->output[IRK_IMPORTED_OPS], import.name)) {
        return;
    }
    import.traits = irk_import_traits(importer, op);
    const char *slot_lines = irk_td_number(op, "useCustomPropertiesEncoding") ? NULL : slots(&import);
    if (!slot_lines) {
        irk_td_warn(importer,
                    "'%s' is left out, and stays opaque: C++ that irkit cannot read encodes its properties",
                    import.name);
        importer->is_complete = false;
        return;
    }
    const char *operands = value_groups(&import, "arguments", "operand");
    const char *results = value_groups(&import, "results", "result");
    const irk_imported_traits *traits = &import.traits;
    const char *lines[] = {
        traits_line(&import, *slot_lines != '\0'),
        slot_lines,
        operands,
        results,
        block_groups(&import, "regions", "region"),
        block_groups(&import, "successors", "successor"),
        traits->effects,
        line_unless_empty(importer, "terminator", traits->terminator),
        traits->relations,
        inferred_results(&import, operands, results),
        line_unless_empty(importer, "parents", traits->parents),
        line_unless_empty(importer, "interfaces", traits->interfaces),
        irk_td_line(importer, "default-dialect", default_dialect(&import)),
        line_unless_empty(importer, "format", irk_td_text(op, "assemblyFormat")),
    };
    const char *text = "\n";
    for (size_t i = 0; i < IRK_COUNT_OF(lines); i++) {
        text = irk_td_join(importer, text, "", lines[i]);
    }
    irk_td_set(importer, importer->output[IRK_IMPORTED_OPS], import.name, text);
}
