/* llvm's debug information and loop annotations. They are records in every release, also where the file has
 * them as text, so that equal ones are one node. */
#ifndef IRK_DIALECTS_LLVM_CODEC_H
#define IRK_DIALECTS_LLVM_CODEC_H

#include "dialects/common/record.h"
#include "ir/text/parser.h"

/* The codes of those whose text is no list of named parameters. */
enum {
    IRK_LLVM_OPERATION = 4,
    IRK_LLVM_EXPRESSION = 5,
    IRK_LLVM_FILE = 6,
};

enum {
    /* The one operation whose second argument is an encoding. */
    IRK_DWARF_CONVERT = 0x1001,
};

extern const irk_schemas irk_llvm_schemas;

/* The names of DWARF's constants. */
extern const irk_cases irk_dwarf_tags;
extern const irk_cases irk_dwarf_encodings;
extern const irk_cases irk_dwarf_languages;
extern const irk_cases irk_dwarf_conventions;
extern const irk_cases irk_dwarf_operations;

/* Leaves as text what it does not know, such as the parameters of another release. */
irk_entry irk_llvm_parse_record(irk_parser *parser, irk_string mnemonic, bool is_type);

#endif
