/* Makes a definition file from the records that `llvm-tblgen --dump-json` writes.
 *
 * TableGen says much in fragments of C++. The importer recognises the usual ones by pattern, and leaves out a
 * fact that it cannot read, so that the result accepts too much and never too little. */
#ifndef IRK_TOOLS_IMPORTER_IMPORTER_H
#define IRK_TOOLS_IMPORTER_IMPORTER_H

#include "irkit/definition.h"
#include "irkit/diagnostic.h"
#include "irkit/vector.h"

#include <jansson.h>

typedef enum {
    IRK_IMPORTED_ENUMS,
    IRK_IMPORTED_RULES,
    IRK_IMPORTED_ENTRIES,
    IRK_IMPORTED_OPS,
    IRK_IMPORTED_KIND_COUNT,
} irk_imported_kind;

typedef struct {
    irk_context *context;
    irk_arena arena;       /* Holds every string. */
    bool is_out_of_memory; /* Strings have been empty since. */
    const char *dialect;
    uint32_t release;                        /* 0 for all. */
    bool is_complete;                        /* The dialect has no ops but those in the input. */
    const char *input;                       /* The name of the JSON file under way. */
    json_t *records;                         /* Its records, by name. */
    json_t *classes;                         /* Its enums, attributes and types, by their C++ names. */
    json_t *op_names;                        /* The names of the ops of all files, by their C++ names. */
    json_t *output[IRK_IMPORTED_KIND_COUNT]; /* The text of each record, by name. */
} irk_importer;

/* Imports the dialect from JSON objects, whose names in messages are `names`. Free it even after a failure.
 */
irk_status irk_importer_run(irk_importer *importer, json_t *const *inputs, const char *const *names,
                            uint32_t count);
void irk_importer_free(irk_importer *importer);

/* Writes the definition file. `base` and `base_name` are as in irk_dialect_records. */
irk_status irk_importer_write(irk_importer *importer, irk_string base, const char *base_name,
                              irk_buffer *out);

/* Reading records. A missing field, or one of another kind, reads as NULL, "", 0 or empty. */
const char *irk_td_text(const json_t *record, const char *field);
int64_t irk_td_number(const json_t *record, const char *field);
bool irk_td_is(const json_t *record, const char *class_name);
const json_t *irk_td_resolve(const irk_importer *importer, const json_t *reference);
const json_t *irk_td_record(const irk_importer *importer, const json_t *record, const char *field);

/* The pairs of a value and a name in a DAG. */
const json_t *irk_td_arguments(const json_t *record, const char *field);

/* Finds a C++ name in `map`, as it stands or as seen from inside the namespace `scope`. */
const json_t *irk_td_find_class(irk_importer *importer, const json_t *map, const char *name,
                                const char *scope);

/* Building strings. They live as long as the importer. */
const char *irk_td_format(irk_importer *importer, const char *format, ...) IRK_PRINTF(2, 3);
const char *irk_td_replace(irk_importer *importer, const char *text, const char *old,
                           const char *replacement);

/* Appends `item` to a list that has `separator` between its items. */
const char *irk_td_join(irk_importer *importer, const char *list, const char *separator, const char *item);

/* ` key=value`, quoted if need be; "" if `value` is NULL. */
const char *irk_td_field(irk_importer *importer, const char *key, const char *value);

/* A line with `keyword` and `text` made one line; "" if `text` is NULL. */
const char *irk_td_line(irk_importer *importer, const char *keyword, const char *text);

/* A field's C++ without white space and without the namespaces of MLIR and LLVM. */
const char *irk_td_code(irk_importer *importer, const json_t *record, const char *field);
const char *irk_td_tidy(irk_importer *importer, const char *code);

enum {
    IRK_MAX_CAPTURES = 3,
};

/* Matches all of `text`. In the pattern `*` stands for any text, `#` for a number and `@` for a C++ name, and
 * each leaves what it stood for in the next of `captures`, of which there must be enough. */
bool irk_td_match(irk_importer *importer, const char *text, const char *pattern,
                  const char *captures[IRK_MAX_CAPTURES]);

/* Lists of these end with one that has no pattern. In `result`, `%1` to `%3` stand for the captures. */
typedef struct {
    const char *pattern;
    const char *result;
} irk_td_rewrite;

/* The result of the first pattern that matches, or NULL. */
const char *irk_td_translate(irk_importer *importer, const char *text, const irk_td_rewrite *rewrites);

/* The keys of an object, bytewise in order and followed by NULL. NULL if memory ran out. */
const char **irk_td_sorted_keys(irk_importer *importer, json_t *object);

void irk_td_set(irk_importer *importer, json_t *object, const char *key, const char *text);
void irk_td_warn(irk_importer *importer, const char *format, ...) IRK_PRINTF(2, 3);

/* The parts of the import. What returns a string returns NULL if there is nothing to say. */

/* The name of the dialect in a record's field. */
const char *irk_import_dialect_name(const irk_importer *importer, const json_t *record, const char *field);

/* "#dialect.mnemonic" or "!dialect.mnemonic", for the record of an attribute or a type. */
const char *irk_import_entry_name(irk_importer *importer, const json_t *entry);

/* The spelling of the type that a C++ class stands for, without parameters. */
const char *irk_import_type_name(irk_importer *importer, const char *class_name);

/* The same for a dialect's type that TableGen defines. Only such a one prints without its name in an op. */
const char *irk_import_generated_type(irk_importer *importer, const char *class_name);

/* The spelling of the one type that a type constraint allows. */
const char *irk_import_fixed_type(irk_importer *importer, const json_t *type);

/* What `rule=` says for a type or attribute constraint. Adds the rule to the output if it has a name. */
const char *irk_import_rule(irk_importer *importer, const json_t *constraint);

/* Adds an enum to the output, and returns its name. */
const char *irk_import_enum(irk_importer *importer, const json_t *enumeration);

/* The case of an enum that a C++ expression names. */
const json_t *irk_import_enum_case(irk_importer *importer, const json_t *enumeration, const char *code);

/* The spelling of the value of a dialect's attribute that the C++ expression builds. */
const char *irk_import_entry_value(irk_importer *importer, const json_t *entry, const char *code);
void irk_import_entry(irk_importer *importer, const json_t *entry);

/* The `slot` line of an attribute, and that of a native property if irkit knows its codec. */
const char *irk_import_attribute_slot(irk_importer *importer, const json_t *attribute, const char *name);
const char *irk_import_native_slot(irk_importer *importer, const json_t *property, const char *name);

/* The `same` and `derive` lines for one of an op's traits, or "". */
const char *irk_import_relation(irk_importer *importer, const json_t *op, const json_t *trait);

/* An argument or a result of an op, without the wrapper that holds its effects. */
const json_t *irk_import_constraint_of(const irk_importer *importer, const json_t *argument);

/* What an op's traits say. The strings are lists or lines, and "" if empty. */
typedef struct {
    const char *lasting_words; /* Traits that part the releases that differ in them. */
    const char *other_words;
    const char *interfaces;
    const char *relations;
    const char *effects;
    const char *parents;
    const char *terminator;
    bool has_operand_segments;
    bool has_result_segments;
    bool declares_effects;
    bool codes_effects;
    bool overrides_default_dialect;
} irk_imported_traits;

irk_imported_traits irk_import_traits(irk_importer *importer, const json_t *op);

/* The `effect` lines for a list of records; `part` may be NULL. */
const char *irk_import_effects(irk_importer *importer, const json_t *effects, const char *part);

void irk_import_op(irk_importer *importer, const json_t *op);

#endif
