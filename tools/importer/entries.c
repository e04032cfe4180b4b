/* Imports enums, and the attributes and types of a dialect. */
#include "tools/importer/importer.h"

#include <inttypes.h>

enum {
    CASES_ON_A_LINE = 6,
};

const char *irk_import_dialect_name(const irk_importer *importer, const json_t *record, const char *field) {
    return irk_td_text(irk_td_record(importer, record, field), "name");
}

const char *irk_import_entry_name(irk_importer *importer, const json_t *entry) {
    const char *mnemonic = irk_td_text(entry, "mnemonic");
    const char *dialect = irk_import_dialect_name(importer, entry, "dialect");
    if (!*mnemonic || !*dialect || strcmp(dialect, "builtin") == 0) {
        return NULL;
    }
    return irk_td_format(importer, "%c%s.%s", irk_td_is(entry, "TypeDef") ? '!' : '#', dialect, mnemonic);
}

static const json_t *case_at(const irk_importer *importer, const json_t *enumeration, size_t position) {
    return irk_td_resolve(importer, json_array_get(json_object_get(enumeration, "enumerants"), position));
}

const char *irk_import_enum(irk_importer *importer, const json_t *enumeration) {
    bool is_anonymous = json_is_true(json_object_get(enumeration, "!anonymous"));
    const char *name = irk_td_text(enumeration, is_anonymous ? "className" : "!name");
    if (json_object_get(importer->output[IRK_IMPORTED_ENUMS], name)) {
        return name;
    }
    int64_t width = irk_td_number(enumeration, "bitwidth");
    /* Before release 21 only the C++ type tells the width. */
    static const irk_td_rewrite widths[] = {{"*int#_t", "%2"}, {"*", "32"}, {0}};
    const char *text =
        width ? irk_td_format(importer, " width=%" PRId64, width)
              : irk_td_field(importer, "width",
                             irk_td_translate(importer, irk_td_text(enumeration, "underlyingType"), widths));
    if (json_object_get(enumeration, "validBits")) {
        text = irk_td_format(importer, "%s%s%s%s", text,
                             irk_td_field(importer, "bits", irk_td_text(enumeration, "separator")),
                             irk_td_number(enumeration, "printBitEnumPrimaryGroups") ? " groups" : "",
                             irk_td_number(enumeration, "printBitEnumQuoted") ? " quoted" : "");
    }
    for (size_t i = 0; case_at(importer, enumeration, i); i++) {
        const json_t *item = case_at(importer, enumeration, i);
        const char *value = irk_td_format(importer, "%" PRIu64, (uint64_t)irk_td_number(item, "value"));
        text = irk_td_format(importer, "%s%s%s", text, i % CASES_ON_A_LINE ? "" : "\n",
                             irk_td_field(importer, value, irk_td_text(item, "str")));
    }
    irk_td_set(importer, importer->output[IRK_IMPORTED_ENUMS], name, irk_td_format(importer, "%s\n", text));
    return name;
}

const json_t *irk_import_enum_case(irk_importer *importer, const json_t *enumeration, const char *code) {
    const char *colon = strrchr(code, ':');
    const char *symbol = colon ? colon + 1 : code;
    bool is_zero = strcmp(symbol, "{}") == 0 || strcmp(symbol, "0") == 0 || strstr(symbol, "()");
    for (size_t i = 0; case_at(importer, enumeration, i); i++) {
        const json_t *item = case_at(importer, enumeration, i);
        if (is_zero ? irk_td_number(item, "value") == 0 : strcmp(irk_td_text(item, "symbol"), symbol) == 0) {
            return item;
        }
    }
    return NULL;
}

/* The C++ type of a parameter, which is a string or a record. */
static const char *cpp_type_of(irk_importer *importer, const json_t *parameter) {
    const json_t *value = json_array_get(parameter, 0);
    return json_is_string(value) ? irk_td_tidy(importer, json_string_value(value))
                                 : irk_td_code(importer, irk_td_resolve(importer, value), "cppType");
}

static const json_t *class_in(irk_importer *importer, const json_t *entry, const char *name) {
    const char *scope = irk_td_code(importer, irk_td_record(importer, entry, "dialect"), "cppNamespace");
    return irk_td_find_class(importer, importer->classes, name, scope);
}

static bool is_enum(const json_t *record) {
    return json_object_get(record, "enumerants") != NULL;
}

const char *irk_import_entry_value(irk_importer *importer, const json_t *entry, const char *code) {
    static const irk_td_rewrite forms[] = {
        {"`<`$@`>`", "bracketed"}, {"`<`params`>`", "bracketed"}, {"$@", "bare"}, {0}};
    const json_t *parameters = irk_td_arguments(entry, "parameters");
    const char *dialect = irk_import_dialect_name(importer, entry, "dialect");
    const char *mnemonic = irk_td_text(entry, "mnemonic");
    const json_t *enumeration =
        class_in(importer, entry, cpp_type_of(importer, json_array_get(parameters, 0)));
    const json_t *item = irk_import_enum_case(importer, enumeration, code);
    const char *form = irk_td_translate(importer, irk_td_code(importer, entry, "assemblyFormat"), forms);
    if (json_array_size(parameters) != 1 || !item || !form) {
        return NULL;
    }
    const char *value = irk_td_text(item, "str");
    return strcmp(form, "bare") == 0 ? irk_td_format(importer, "#%s<%s %s>", dialect, mnemonic, value)
                                     : irk_td_format(importer, "#%s.%s<%s>", dialect, mnemonic, value);
}

static const char *storage_of(irk_importer *importer, const char *cpp_type) {
    static const irk_td_rewrite kinds[] = {
        {"bool", "bool"},
        {"int", "integer"},
        {"unsigned", "integer"},
        {"int#_t", "integer"},
        {"uint#_t", "integer"},
        {"size_t", "integer"},
        {"APInt", "integer"},
        {"float", "float"},
        {"double", "float"},
        {"APFloat", "float"},
        {"StringRef", "string"},
        {"std::string", "string"},
        {"*Type", "type"},
        {"*TypeInterface", "type"},
        {"AffineMap", "affine-map"},
        {"*Attr", "attribute"},
        {"*Attribute", "attribute"},
        {"*AttrInterface", "attribute"},
        {"*Loc", "attribute"},
        {0},
    };
    const char *storage = irk_td_translate(importer, cpp_type, kinds);
    return storage ? storage : "any";
}

static const char *default_of(irk_importer *importer, const char *code, const char *storage,
                              const json_t *enumeration) {
    static const irk_td_rewrite values[] = {
        {"#", "%1"},    {"true", "true"},    {"false", "false"}, {"bool()", "false"}, {"\"*\"", "\"%1\""},
        {"int()", "0"}, {"unsigned()", "0"}, {"int#_t()", "0"},  {"uint#_t()", "0"},  {0},
    };
    if (enumeration) {
        const json_t *item =
            strstr(code, "optional") ? NULL : irk_import_enum_case(importer, enumeration, code);
        return item ? irk_td_text(item, "str") : NULL;
    }
    return strcmp(storage, "attribute") == 0 ? NULL : irk_td_translate(importer, code, values);
}

static const char *style_of(irk_importer *importer, const json_t *parameter, const char *cpp_type,
                            const json_t *enumeration) {
    static const irk_td_rewrite wide[] = {{"uint64_t", " unsigned"}, {"size_t", " unsigned"}, {0}};
    if (irk_td_is(parameter, "AttributeSelfTypeParameter")) {
        return " self";
    }
    /* An EnumParameter has a printer of its own, which writes no quotes. */
    if (enumeration && irk_td_number(enumeration, "printBitEnumQuoted") &&
        !*irk_td_text(parameter, "printer")) {
        return " quoted";
    }
    const char *sign = irk_td_translate(importer, cpp_type, wide);
    return sign ? sign : "";
}

static const char *parameter_line(irk_importer *importer, const json_t *entry, const json_t *parameter) {
    static const irk_td_rewrite lists[] = {{"ArrayRef<*>", "%1"}, {"SmallVector<*>", "%1"}, {0}};
    static const irk_td_rewrite optionals[] = {{"std::optional<*>", "%1"}, {0}};
    const json_t *record = irk_td_resolve(importer, json_array_get(parameter, 0));
    const char *type = cpp_type_of(importer, parameter);
    const char *element = irk_td_translate(importer, type, lists);
    const char *inner = element ? element : irk_td_translate(importer, type, optionals);
    type = inner ? inner : type;
    const json_t *class_record = class_in(importer, entry, type);
    const json_t *enumeration = is_enum(class_record) ? class_record : NULL;
    const char *storage = enumeration ? "integer" : storage_of(importer, type);
    bool has_own_syntax = *irk_td_text(record, "parser") && !enumeration && strcmp(storage, "string") != 0;
    const char *code = irk_td_code(importer, record, "defaultValue");
    const char *name = json_string_value(json_array_get(parameter, 1));
    return irk_td_format(
        importer, " parameter %s %s%s%s%s%s%s%s\n", name ? name : "_", has_own_syntax ? "any" : storage,
        element ? " list" : "", *code ? " optional" : "", style_of(importer, record, type, enumeration),
        irk_td_field(importer, "default",
                     *code && !element ? default_of(importer, code, storage, enumeration) : NULL),
        irk_td_field(importer, "enum", enumeration ? irk_import_enum(importer, enumeration) : NULL),
        irk_td_field(importer, "is", irk_import_entry_name(importer, class_record)));
}

void irk_import_entry(irk_importer *importer, const json_t *entry) {
    const char *name = irk_import_entry_name(importer, entry);
    if (!name || json_object_get(importer->output[IRK_IMPORTED_ENTRIES], name)) {
        return;
    }
    const char *text = "\n";
    const json_t *parameters = irk_td_arguments(entry, "parameters");
    for (size_t i = 0; i < json_array_size(parameters); i++) {
        text =
            irk_td_join(importer, text, "", parameter_line(importer, entry, json_array_get(parameters, i)));
    }
    if (!irk_td_number(entry, "hasCustomAssemblyFormat")) {
        text = irk_td_join(importer, text, "",
                           irk_td_line(importer, "format", irk_td_text(entry, "assemblyFormat")));
    }
    irk_td_set(importer, importer->output[IRK_IMPORTED_ENTRIES], name, text);
}
