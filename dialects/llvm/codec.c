#include "dialects/llvm/codec.h"

enum {
    RELEASE_WITH_RECORDS = 22,
};

static bool print_parameters(irk_printer *printer, const irk_record_view *record) {
    uint32_t printed_count = 0;
    bool is_spelled = true;
    irk_print_char(printer, '<');
    for (uint32_t i = 0; i < record->schema->field_count && is_spelled; i++) {
        const irk_field *field = &record->schema->fields[i];
        if (field->is_always_shown || !irk_field_is_blank(record, i)) {
            irk_print_comma(printer, printed_count++);
            irk_print_text(printer, field->name);
            irk_print_text(printer, " = ");
            is_spelled = irk_record_print_field(printer, record, i);
        }
    }
    irk_print_char(printer, '>');
    return is_spelled;
}

static bool print_operation(irk_printer *printer, const irk_record_view *record) {
    irk_field_values arguments = record->fields[1];
    if (record->fields[0].numbers[0] != IRK_DWARF_CONVERT || arguments.count != 2) {
        return irk_record_print_text(printer, record, "$0$?1($1)$.");
    }
    irk_record_print_text(printer, record, "$0(");
    irk_print_integer(printer, arguments.numbers[0]);
    irk_print_text(printer, ", ");
    return irk_print_case(printer, &irk_dwarf_encodings, (uint64_t)arguments.numbers[1]) &&
           irk_record_print_text(printer, record, ")");
}

static const irk_cases emission_kinds = {"", "None Full LineTablesOnly DebugDirectivesOnly"};
static const irk_cases name_table_kinds = {"", "Default GNU None Apple"};
static const irk_cases flags = {
    "",
    "Zero Public=3 Private=1 Protected Bit0=1 Bit1 FwdDecl=0x4 AppleBlock=0x8 ReservedBit4=0x10 Virtual=0x20 "
    "Artificial=0x40 Explicit=0x80 Prototyped=0x100 ObjcClassComplete=0x200 ObjectPointer=0x400 Vector=0x800 "
    "StaticMember=0x1000 LValueReference=0x2000 RValueReference=0x4000 ExportSymbols=0x8000 "
    "SingleInheritance=0x10000 MultipleInheritance=0x10000 VirtualInheritance=0x10000 "
    "IntroducedVirtual=0x40000 "
    "BitField=0x80000 NoReturn=0x100000 TypePassByValue=0x400000 TypePassByReference=0x800000 "
    "EnumClass=0x1000000 Thunk=0x2000000 NonTrivial=0x4000000 BigEndian=0x8000000 LittleEndian=0x10000000 "
    "AllCallsDescribed=0x20000000"};
static const irk_cases subprogram_flags = {
    "", "Virtual=1 PureVirtual LocalToUnit=4 Definition=8 Optimized=16 Pure=32 Elemental=64 Recursive=128 "
        "MainSubprogram=256 Deleted=512 ObjCDirect=2048"};

#define NUMBER(called) {.name = (called)}
#define BOOL(called) {.name = (called), .encoding = IRK_FIELD_BYTE, .style = IRK_SHOW_BOOL}
#define CASE(called, names) {.name = (called), .style = IRK_SHOW_CASE, .cases = &(names)}
#define FLAGS(called, names) {.name = (called), .style = IRK_SHOW_FLAGS, .cases = &(names)}
#define SHOWN(called, ...) {.name = (called), .is_always_shown = true, __VA_ARGS__}
#define SHOWN_NUMBER(called) SHOWN(called, .encoding = IRK_FIELD_UNSIGNED)
#define SHOWN_BOOL(called) SHOWN(called, .encoding = IRK_FIELD_BYTE, .style = IRK_SHOW_BOOL)
#define SHOWN_CASE(called, names) SHOWN(called, .style = IRK_SHOW_CASE, .cases = &(names))
#define REQUIRED(called) SHOWN(called, .encoding = IRK_FIELD_ATTRIBUTE)
#define REQUIRED_OF(called, kind) SHOWN(called, .encoding = IRK_FIELD_ATTRIBUTE, .definition = "#llvm." kind)
#define OPTIONAL(called) {.name = (called), .encoding = IRK_FIELD_OPTIONAL_ATTRIBUTE}
#define OPTIONAL_OF(called, kind)                                                                            \
    {.name = (called), .encoding = IRK_FIELD_OPTIONAL_ATTRIBUTE, .definition = "#llvm." kind}
#define LIST(called) {.name = (called), .encoding = IRK_FIELD_OPTIONAL_ATTRIBUTE, .count = IRK_ANNOUNCED_LIST}
#define TAG CASE("tag", irk_dwarf_tags)
#define SOURCE_FILE OPTIONAL_OF("file", "di_file")
#define EXPRESSION(called) OPTIONAL_OF(called, "di_expression")
#define PARAMETERS(mnemonic, ...) {mnemonic, IRK_FIELDS(__VA_ARGS__), .print = print_parameters}

static const irk_schema attributes[] = {
    PARAMETERS("di_basic_type", TAG, SHOWN("name", .encoding = IRK_FIELD_STRING), NUMBER("sizeInBits"),
               CASE("encoding", irk_dwarf_encodings)),
    PARAMETERS("di_compile_unit", REQUIRED("id"), SHOWN_CASE("sourceLanguage", irk_dwarf_languages),
               REQUIRED_OF("file", "di_file"), OPTIONAL("producer"), SHOWN_BOOL("isOptimized"),
               SHOWN_CASE("emissionKind", emission_kinds), CASE("nameTableKind", name_table_kinds),
               {.name = "splitDebugFilename", .encoding = IRK_FIELD_TEXT_ONLY_ATTRIBUTE}),
    PARAMETERS("di_composite_type", OPTIONAL("recId"), BOOL("isRecSelf"), TAG, OPTIONAL("name"), SOURCE_FILE,
               NUMBER("line"), OPTIONAL("scope"), OPTIONAL("baseType"), FLAGS("flags", flags),
               NUMBER("sizeInBits"), NUMBER("alignInBits"), EXPRESSION("dataLocation"), EXPRESSION("rank"),
               EXPRESSION("allocated"), EXPRESSION("associated"), LIST("elements")),
    PARAMETERS("di_derived_type", TAG, OPTIONAL("name"), OPTIONAL("baseType"), NUMBER("sizeInBits"),
               NUMBER("alignInBits"), NUMBER("offsetInBits"),
               {.name = "dwarfAddressSpace", .count = IRK_MAYBE}, OPTIONAL("extraData")),
    [IRK_LLVM_OPERATION] = {"di_expression_elem ",
                            IRK_FIELDS(CASE(NULL, irk_dwarf_operations), {.count = IRK_ANNOUNCED_LIST}),
                            .text = "DW_OP_", .print = print_operation},
    [IRK_LLVM_EXPRESSION] = {"di_expression",
                             IRK_FIELDS({.encoding = IRK_FIELD_OPTIONAL_ATTRIBUTE,
                                         .count = IRK_ANNOUNCED_LIST,
                                         .style = IRK_SHOW_BODY}),
                             .text = "<$?0[$0]$.>"},
    [IRK_LLVM_FILE] = {"di_file", IRK_FIELDS({.encoding = IRK_FIELD_STRING}, {.encoding = IRK_FIELD_STRING}),
                       .text = "<$0 in $1>"},
    PARAMETERS("di_global_variable", OPTIONAL("scope"), OPTIONAL("name"), OPTIONAL("linkageName"),
               REQUIRED_OF("file", "di_file"), SHOWN_NUMBER("line"), REQUIRED("type"), BOOL("isLocalToUnit"),
               BOOL("isDefined"), NUMBER("alignInBits")),
    PARAMETERS("di_global_variable_expression", REQUIRED_OF("var", "di_global_variable"), EXPRESSION("expr")),
    PARAMETERS("di_imported_entity", TAG, REQUIRED("scope"), REQUIRED("entity"), SOURCE_FILE, NUMBER("line"),
               OPTIONAL("name"), LIST("elements")),
    PARAMETERS("di_label", REQUIRED("scope"), OPTIONAL("name"), SOURCE_FILE, NUMBER("line")),
    PARAMETERS("di_lexical_block", REQUIRED("scope"), SOURCE_FILE, NUMBER("line"), NUMBER("column")),
    PARAMETERS("di_lexical_block_file", REQUIRED("scope"), SOURCE_FILE, SHOWN_NUMBER("discriminator")),
    PARAMETERS("di_local_variable", REQUIRED("scope"), OPTIONAL("name"), SOURCE_FILE, NUMBER("line"),
               NUMBER("arg"), NUMBER("alignInBits"), OPTIONAL("type"), FLAGS("flags", flags)),
    PARAMETERS("di_namespace", OPTIONAL("name"), OPTIONAL("scope"), SHOWN_BOOL("exportSymbols")),
    PARAMETERS("di_subprogram", OPTIONAL("recId"), BOOL("isRecSelf"), OPTIONAL("id"),
               OPTIONAL_OF("compileUnit", "di_compile_unit"), OPTIONAL("scope"), OPTIONAL("name"),
               OPTIONAL("linkageName"), SOURCE_FILE, NUMBER("line"), NUMBER("scopeLine"),
               FLAGS("subprogramFlags", subprogram_flags), OPTIONAL_OF("type", "di_subroutine_type"),
               LIST("retainedNodes"), LIST("annotations")),
    PARAMETERS("di_subrange", OPTIONAL("count"), OPTIONAL("lowerBound"), OPTIONAL("upperBound"),
               OPTIONAL("stride")),
    PARAMETERS("di_subroutine_type", CASE("callingConvention", irk_dwarf_conventions), LIST("types")),
    PARAMETERS("loop_annotation", OPTIONAL("disableNonforced"), OPTIONAL_OF("vectorize", "loop_vectorize"),
               OPTIONAL_OF("interleave", "loop_interleave"), OPTIONAL_OF("unroll", "loop_unroll"),
               OPTIONAL_OF("unrollAndJam", "loop_unroll_and_jam"), OPTIONAL_OF("licm", "loop_licm"),
               OPTIONAL_OF("distribute", "loop_distribute"), OPTIONAL_OF("pipeline", "loop_pipeline"),
               OPTIONAL_OF("peeled", "loop_peeled"), OPTIONAL_OF("unswitch", "loop_unswitch"),
               OPTIONAL("mustProgress"), OPTIONAL("isVectorized"), OPTIONAL("startLoc"), OPTIONAL("endLoc"),
               {.name = "parallelAccesses",
                .encoding = IRK_FIELD_OPTIONAL_ATTRIBUTE,
                .count = IRK_ANNOUNCED_LIST,
                .definition = "#llvm.access_group"}),
};

const irk_schemas irk_llvm_schemas = {
    .dialect = "llvm", .attributes = attributes, .attribute_count = IRK_COUNT_OF(attributes)};

static irk_entry decode(irk_entry_reader *reader, bool is_type) {
    return irk_record_decode(&irk_llvm_schemas, reader, is_type);
}

/* Text is what every release that the module may be of can read, unless the file itself was binary here. */
static irk_encoding encode(irk_entry_writer *writer, const irk_node *node) {
    const irk_module *module = writer->module;
    irk_entry origin = atomic_load(&node->origin);
    bool was_binary = origin && module->file.entries[irk_file_entry_row(&module->file, origin)].is_binary;
    bool is_binary = module->provenance.exact ? module->provenance.exact >= RELEASE_WITH_RECORDS : was_binary;
    return is_binary ? irk_record_encode(&irk_llvm_schemas, writer, node)
                     : irk_record_encode_as_text(writer, node);
}

static bool print(irk_printer *printer, const irk_node *node) {
    return irk_record_print(&irk_llvm_schemas, printer, node);
}

static irk_string alias(irk_module *module, const irk_node *node) {
    (void)module;
    const irk_schema *schema = &attributes[node->numbers[0]];
    bool is_short = node->numbers[0] == IRK_LLVM_OPERATION || node->numbers[0] == IRK_LLVM_EXPRESSION ||
                    strcmp(schema->mnemonic, "di_subrange") == 0;
    return irk_string_of(is_short ? "" : schema->mnemonic);
}

const irk_dialect_codec irk_llvm_codec = {
    .decode = decode, .encode = encode, .print = print, .parse = irk_llvm_parse_record, .alias = alias};
