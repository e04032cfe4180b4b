/* The attributes and types of dialects, by the names in their definitions (docs/entries.md). The rules of
 * irkit/attribute.h hold, and that has the two functions that read a parameter. A name is given in full, as
 * "#arith.fastmath" or "!llvm.array". */
#ifndef IRKIT_ENTRY_H
#define IRKIT_ENTRY_H

#include "irkit/attribute.h"

/* The dialect that a value belongs to, which may be "builtin". */
IRK_API irk_string irk_attribute_dialect(irk_module *module, irk_attribute attribute);
IRK_API irk_string irk_type_dialect(irk_module *module, irk_type type);

/* Empty for a value that has no parameters to read: a builtin one, or one that irkit keeps as text or bytes.
 */
IRK_API irk_string irk_attribute_name(irk_module *module, irk_attribute attribute);
IRK_API irk_string irk_type_name(irk_module *module, irk_type type);

/* Which attribute stands for the value of a parameter. */
typedef enum {
    IRK_TAKES_ATTRIBUTE,
    IRK_TAKES_TYPE,    /* A type attribute. */
    IRK_TAKES_INTEGER, /* An i64. */
    IRK_TAKES_ENUM,    /* An i64; to build, also a string of cases such as "nsw, nuw". */
    IRK_TAKES_BOOL,
    IRK_TAKES_FLOAT, /* An f64. */
    IRK_TAKES_STRING,
    IRK_TAKES_BYTES, /* An `array<i8>`. */
} irk_parameter_kind;

typedef struct {
    irk_string name;
    irk_parameter_kind kind;
    bool is_list; /* An array of such values. */
    bool is_required;
} irk_parameter_description;

/* Stores up to `capacity` of the parameters of a definition, and returns how many there are. Their names,
 * like those below, live as long as the context. */
IRK_API uint32_t irk_list_parameters(irk_context *context, irk_string name, irk_parameter_description *list,
                                     uint32_t capacity);

typedef struct {
    irk_string name;
    uint64_t value;
} irk_case_description;

/* The same for the cases of a parameter that is an enum. */
IRK_API uint32_t irk_list_cases(irk_context *context, irk_string name, irk_string parameter,
                                irk_case_description *list, uint32_t capacity);

/* Each builds a value from its parameters, in any order. One that is left out, or none, takes its default.
 * IRK_INVALID if the module's release has no such entry, or a parameter is unknown, repeated, missing or
 * wrong, or the entry's own checks fail. The result is then none, and the module stays sound. */
IRK_API irk_status irk_attribute_build(irk_module *module, irk_string name,
                                       const irk_named_attribute *parameters, uint32_t count,
                                       irk_attribute *attribute);
IRK_API irk_status irk_type_build(irk_module *module, irk_string name, const irk_named_attribute *parameters,
                                  uint32_t count, irk_type *type);

/* Whether it is an attribute whose one parameter is an enum; `*value` is that, or else 0. */
IRK_API bool irk_attribute_enum(irk_module *module, irk_attribute attribute, uint64_t *value);

/* The name of such an attribute's case; empty for a union of bits. */
IRK_API irk_string irk_attribute_case(irk_module *module, irk_attribute attribute);

/* Whether it has all the bits of the case with this name. */
IRK_API bool irk_attribute_has_flag(irk_module *module, irk_attribute attribute, const char *name);

#endif
