/* Imports the inherent attributes and native properties of an op. */
#include "tools/importer/importer.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    MAX_WRAPPERS = 16,
};

/* What an attribute constraint says, through the wrappers that make it optional, defaulted or confined. */
typedef struct {
    const char *storage;
    const char *value_type;
    const json_t *enumeration; /* Of an integer. */
    const json_t *entry;
} attribute_facts;

static const char *storage_of(irk_importer *importer, const char *storage_type) {
    static const irk_td_rewrite kinds[] = {
        {"UnitAttr", "unit"},
        {"BoolAttr", "bool"},
        {"IntegerAttr", "integer"},
        {"FloatAttr", "float"},
        {"StringAttr", "string"},
        {"*SymbolRefAttr", "symbol-ref"},
        {"TypeAttr", "type"},
        {"ArrayAttr", "array"},
        {"DictionaryAttr", "dictionary"},
        {"Dense*ArrayAttr", "dense-array"},
        {"*ElementsAttr", "elements"},
        {"AffineMapAttr", "affine-map"},
        {0},
    };
    const char *storage = irk_td_translate(importer, storage_type, kinds);
    return storage ? storage : "any";
}

static attribute_facts facts_of(irk_importer *importer, const json_t *attribute) {
    static const irk_td_rewrite array_elements[] = {
        {"DenseBoolArrayAttr", "i1"}, {"DenseI#ArrayAttr", "i%1"}, {"DenseF#ArrayAttr", "f%1"}, {0}};
    const char *storage_type = irk_td_code(importer, attribute, "storageType");
    attribute_facts facts = {storage_of(importer, storage_type),
                             irk_td_translate(importer, storage_type, array_elements), NULL, NULL};
    if (!facts.value_type) {
        facts.value_type = irk_import_fixed_type(importer, irk_td_record(importer, attribute, "valueType"));
    }
    if (facts.value_type && strcmp(facts.value_type, "none") == 0 && strcmp(facts.storage, "string") != 0) {
        facts.value_type = NULL;
    }
    const json_t *named_class = json_object_get(importer->classes, storage_type);
    facts.entry = irk_import_entry_name(importer, named_class) ? named_class : NULL;
    for (size_t i = 0; attribute && i < MAX_WRAPPERS; i++) {
        if (strcmp(irk_td_text(attribute, "!name"), "SymbolNameAttr") == 0) {
            facts.storage = "symbol-name";
        }
        if (json_object_get(attribute, "enumerants") && !facts.entry) {
            facts.enumeration = attribute;
            facts.storage = "integer";
        }
        attribute = irk_td_record(importer, attribute, "baseAttr");
    }
    facts.storage = facts.entry ? "dialect" : facts.storage;
    return facts;
}

static const char *spell_integer(irk_importer *importer, const char *code, const json_t *enumeration,
                                 const char *type) {
    static const irk_td_rewrite numbers[] = {{"static_cast<@>(#)", "%2"}, {"{}", "0"}, {0}};
    if (enumeration) {
        const json_t *item = irk_import_enum_case(importer, enumeration, code);
        return item ? irk_td_format(importer, "%" PRId64 " : %s", irk_td_number(item, "value"), type) : NULL;
    }
    const char *number = irk_td_translate(importer, code, numbers);
    number = number ? number : code;
    char *end = NULL;
    long long value = strtoll(number, &end, 0);
    return end != number && !*end ? irk_td_format(importer, "%lld : %s", value, type) : NULL;
}

/* Spells a float so that MLIR's lexer, which wants a point, takes it for one. */
static const char *spell_float(irk_importer *importer, const char *code, const char *type) {
    char *end = NULL;
    double value = strtod(code, &end);
    bool is_number = end != code && strspn(end, "fF") == strlen(end);
    return is_number ? irk_td_format(importer, "%.16e : %s", value, type) : NULL;
}

/* Defaults that need no number to be worked out, by storage and code. */
static const irk_td_rewrite plain_defaults[] = {
    {"bool true", "true"},
    {"bool false", "false"},
    {"array {}", "[]"},
    {"dictionary {}", "{}"},
    {"string \"*\"", "\"%1\""},
    {"string bufferization::MaterializeInDestinationOp::getOperationName()",
     "\"bufferization.materialize_in_destination\""},
    {"elements {static_cast<int64_t>(#)}", "dense<%1> : tensor<1xi64>"},
    {"elements {static_cast<int64_t>(#),static_cast<int64_t>(#)}", "dense<[%1, %2]> : tensor<2xi64>"},
    {"elements {static_cast<int64_t>(#),static_cast<int64_t>(#),static_cast<int64_t>(#)}",
     "dense<[%1, %2, %3]> : tensor<3xi64>"},
    {0},
};

static const char *spell_default(irk_importer *importer, const json_t *attribute,
                                 const attribute_facts *facts) {
    static const irk_td_rewrite empty_values[] = {
        {"ub::PoisonAttrInterface {}", "#ub.poison"}, {"*DIExpressionAttr {}", "#llvm.di_expression<>"}, {0}};
    const char *text = irk_td_text(attribute, "defaultValue");
    const char *code = *text == '"' && !strchr(text, '\n') ? text : irk_td_tidy(importer, text);
    const char *type = facts->value_type;
    const char *empty = irk_td_translate(
        importer, irk_td_join(importer, irk_td_code(importer, attribute, "storageType"), " ", code),
        empty_values);
    if (empty) {
        return empty;
    }
    if (facts->entry) {
        return irk_import_entry_value(importer, facts->entry, code);
    }
    if (type && strcmp(facts->storage, "integer") == 0) {
        return spell_integer(importer, code, facts->enumeration, type);
    }
    if (type && strcmp(facts->storage, "float") == 0) {
        return spell_float(importer, code, type);
    }
    if (type && strcmp(facts->storage, "dense-array") == 0 && strcmp(code, "{}") == 0) {
        return irk_td_format(importer, "array<%s>", type);
    }
    return irk_td_translate(importer, irk_td_join(importer, facts->storage, " ", code), plain_defaults);
}

static const char *details(irk_importer *importer, const char *fields) {
    return *fields ? irk_td_join(importer, " |", "", fields) : "";
}

const char *irk_import_attribute_slot(irk_importer *importer, const json_t *attribute, const char *name) {
    attribute_facts facts = facts_of(importer, attribute);
    bool is_optional = irk_td_number(attribute, "isOptional") != 0;
    bool has_default = *irk_td_text(attribute, "defaultValue") != '\0';
    const char *value = has_default ? spell_default(importer, attribute, &facts) : NULL;
    if (has_default && !is_optional && !value && strcmp(facts.storage, "unit") != 0) {
        irk_td_warn(importer, "the default of the attribute '%s', `%s`, is left out: irkit cannot read it",
                    name, irk_td_code(importer, attribute, "defaultValue"));
    }
    bool needs_rule = !facts.enumeration && !facts.entry;
    const char *fields = irk_td_format(
        importer, "%s%s%s",
        irk_td_field(importer, "enum",
                     facts.enumeration ? irk_import_enum(importer, facts.enumeration) : NULL),
        irk_td_field(importer, "is", irk_import_entry_name(importer, facts.entry)),
        irk_td_field(importer, "rule", needs_rule ? irk_import_rule(importer, attribute) : NULL));
    return irk_td_format(
        importer, " slot %s %s %s%s%s%s\n", name, is_optional || has_default ? "optional" : "required",
        facts.storage, irk_td_field(importer, "type", facts.entry ? NULL : facts.value_type),
        irk_td_field(importer, is_optional ? "implied" : "default", value), details(importer, fields));
}

/* The integer type that stands for a native property in the generic form. */
static const char *native_integer_type(irk_importer *importer, const json_t *property) {
    static const irk_td_rewrite converted[] = {{"*IntegerType::get($_ctxt,#)*", "i%2"}, {0}};
    static const irk_td_rewrite stored[] = {{"*int#_t*", "i%2"}, {0}};
    const char *type =
        irk_td_translate(importer, irk_td_code(importer, property, "convertToAttribute"), converted);
    type = type ? type : irk_td_translate(importer, irk_td_code(importer, property, "storageType"), stored);
    return type ? type : "i32";
}

static const char *native_varint_slot(irk_importer *importer, const json_t *property, const char *name) {
    const json_t *enumeration =
        json_object_get(importer->classes, irk_td_code(importer, property, "storageType"));
    enumeration = json_object_get(enumeration, "enumerants") ? enumeration : NULL;
    const char *type = native_integer_type(importer, property);
    const char *value =
        spell_integer(importer, irk_td_code(importer, property, "defaultValue"), enumeration, type);
    const char *fields =
        irk_td_field(importer, "enum", enumeration ? irk_import_enum(importer, enumeration) : NULL);
    return irk_td_format(
        importer, " slot %s native-varint integer type=%s%s%s\n", name, type,
        irk_td_field(importer, "default", value ? value : irk_td_join(importer, "0", " : ", type)),
        details(importer, fields));
}

const char *irk_import_native_slot(irk_importer *importer, const json_t *property, const char *name) {
    static const irk_td_rewrite codecs[] = {
        {"$_writer.writeVarInt($_storage)", "varint"},
        {"$_writer.writeVarInt(static_cast<uint64_t>($_storage))", "varint"},
        {"$_writer.writeOwnedBool($_storage)", "bool"},
        {"$_writer.writeOwnedString($_storage)", "string"},
        {"$_writer.writeOwnedBool($_storage.has_value())if($_storage.has_value()){$_writer.writeVarInt((?($_"
         "storage)))}",
         "optional"},
        {0},
    };
    const char *writer =
        irk_td_replace(importer, irk_td_code(importer, property, "writeToMlirBytecode"), ";", "");
    const char *codec = irk_td_translate(importer, irk_td_replace(importer, writer, "*", "?"), codecs);
    const char *code = irk_td_text(property, "defaultValue");
    if (!codec) {
        return NULL;
    }
    if (strcmp(codec, "varint") == 0) {
        return native_varint_slot(importer, property, name);
    }
    if (strcmp(codec, "optional") == 0) {
        return irk_td_format(importer, " slot %s native-optional-varint array type=%s default=[]\n", name,
                             native_integer_type(importer, property));
    }
    if (strcmp(codec, "string") == 0) {
        return irk_td_format(importer, " slot %s native-string string type=none%s\n", name,
                             irk_td_field(importer, "default", *code == '"' ? code : "\"\""));
    }
    if (strstr(irk_td_text(property, "convertToAttribute"), "UnitAttr")) {
        return irk_td_format(importer, " slot %s native-unit unit default=false\n", name);
    }
    return irk_td_format(importer, " slot %s native-bool bool type=i1 default=%s\n", name,
                         strcmp(code, "true") == 0 ? "true" : "false");
}
