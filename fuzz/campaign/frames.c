/* These are the lines of a trace; the parts in brackets may be missing.
 *
 *   LLVM                    #8 0x00007fcbe918f937 [name(parameters)] (/lib/libMLIR.so+0x618f937)
 *   with debug information  #8 0x00007fcbe918f937 name(parameters) /src/Pass.cpp:530:17
 *   without a symbolizer    8  libMLIR.so 0x00007efe5318f937 [name(parameters) + 983]
 *   a sanitizer             #0 0x55e4705458e6 [in name] /src/file.c:3, or (/bin/tool+0xc328e6) (BuildId: 11)
 */
#include "fuzz/campaign/frames.h"

#include "fuzz/campaign/lines.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    PAGE_DIGITS = 3,
    LEAST_REPEATS = 8,
    CYCLE_FRAME_COUNT = 3,
};

static const char *const system_modules[] = {"libc.so", "libc-",       "libpthread", "libstdc++",
                                             "libc++",  "libgcc_s",    "libasan",    "libubsan",
                                             "libtsan", "libclang_rt", "ld-linux",   NULL};

/* What lies between a fault and its report. */
static const char *const machinery[] = {"__",
                                        "_nl_",
                                        "_int_",
                                        "llvm::sys::",
                                        "llvm::report_",
                                        "llvm::reportFatal",
                                        "llvm::llvm_unreachable",
                                        "std::__throw",
                                        "std::terminate",
                                        "operator new",
                                        "operator delete",
                                        NULL};
static const char *const machinery_names[] = {"abort",
                                              "raise",
                                              "gsignal",
                                              "pthread_kill",
                                              "malloc",
                                              "calloc",
                                              "realloc",
                                              "free",
                                              "cfree",
                                              "malloc_printerr",
                                              "malloc_consolidate",
                                              "unlink_chunk",
                                              "tcache_get",
                                              "memcpy",
                                              "memmove",
                                              "memcmp",
                                              "memset",
                                              "strlen",
                                              "SignalHandler",
                                              "PrintStackTraceSignalHandler",
                                              NULL};

/* Code that all of a compiler uses. A crash in it is the fault of its caller. */
static const char *const utilities[] = {"std::",
                                        "llvm::AP",
                                        "llvm::Small",
                                        "llvm::Dense",
                                        "llvm::String",
                                        "llvm::function_ref",
                                        "llvm::detail::",
                                        "llvm::ilist",
                                        "llvm::cast",
                                        "llvm::dyn_cast",
                                        "llvm::isa",
                                        "llvm::hash",
                                        "llvm::raw_",
                                        "mlir::detail::",
                                        "mlir::Operation::",
                                        "mlir::Op::",
                                        "mlir::OpState::",
                                        "mlir::OpBuilder::",
                                        "mlir::Builder::",
                                        "mlir::RewriterBase::",
                                        "mlir::Block::",
                                        "mlir::Region::",
                                        "mlir::Value",
                                        "mlir::Type",
                                        "mlir::Attribute::",
                                        "mlir::OperandRange::",
                                        "mlir::ResultRange::",
                                        "mlir::StorageUniquer::",
                                        "mlir::AffineMap::",
                                        "mlir::AffineExpr::",
                                        NULL};

typedef struct {
    uint64_t number;
    irk_string function; /* With all that follows it on the line. */
    irk_string module;   /* Its file name, if the line has it. */
    irk_string address;
} frame_line;

static irk_string next_word(irk_string *rest) {
    *rest = irk_trimmed(*rest);
    return irk_string_split(rest, ' ');
}

/* Takes `(/path/module+0x12)` off the end of the function. The offset in it is better than the address. */
static void read_module(frame_line *frame) {
    irk_string from_offset = irk_from(frame->function, "+0x");
    const char *start = from_offset.size ? memrchr(frame->function.data, '(',
                                                   (size_t)(from_offset.data - frame->function.data))
                                         : NULL;
    if (start) {
        frame->module = irk_file_name(irk_between(start + 1, from_offset.data));
        frame->address = irk_string_drop(irk_string_split(&from_offset, ')'), strlen("+"));
        frame->function = irk_trimmed(irk_between(frame->function.data, start));
    }
}

static bool read_line(irk_string line, frame_line *frame) {
    irk_string number = next_word(&line);
    bool is_symbolized = irk_string_starts_with(number, "#");
    *frame = (frame_line){.module = is_symbolized ? IRK_LITERAL("") : next_word(&line)};
    frame->address = next_word(&line);
    number = irk_string_drop(number, is_symbolized);
    for (size_t i = 0; i < number.size; i++) {
        if (!irk_is_digit(number.data[i])) {
            return false;
        }
        frame->number = (frame->number * 10) + (uint64_t)(number.data[i] - '0');
    }
    line = irk_trimmed(line);
    frame->function = irk_string_drop(line, irk_string_starts_with(line, "in ") ? strlen("in ") : 0);
    read_module(frame);
    return number.size && irk_string_starts_with(frame->address, "0x");
}

/* Leaves out all in brackets, the type of the result, and what follows the parameters. */
static irk_frame name_of(irk_string function) {
    irk_frame frame = {{0}};
    size_t size = 0;
    uint32_t depth = 0;
    for (irk_string rest = function; rest.size; rest = irk_string_drop(rest, 1)) {
        char character = *rest.data;
        irk_string name = {frame.name, size};
        if (irk_string_starts_with(rest, "(anonymous namespace)::")) {
            rest = irk_string_drop(rest, strlen("(anonymous namespace):"));
        } else if (!depth && ((character == '(' && size && !irk_string_is(name, "decltype")) ||
                              irk_string_starts_with(rest, " + ") ||
                              (character == ' ' && !irk_string_contains(rest, IRK_LITERAL("("))))) {
            break;
        } else if (character == '<' || character == '(' || character == '[') {
            depth++;
        } else if (character == '>' || character == ')' || character == ']') {
            depth -= depth != 0;
        } else if (!depth && character == ' ' && !irk_ends_with(name, "operator")) {
            size = 0;
        } else if (!depth && size + 1 < sizeof frame.name) {
            frame.name[size++] = irk_printable(character);
        }
    }
    frame.name[size] = '\0';
    return frame;
}

static bool is_machinery(const frame_line *line, irk_string name) {
    for (const char *const *known = machinery_names; *known; known++) {
        if (irk_string_is(name, *known)) {
            return true;
        }
    }
    return irk_starts_with_any(line->module, system_modules) || irk_starts_with_any(name, machinery);
}

/* A call through a damaged pointer ends in data, at an address that is another in each run. */
static bool is_outside_code(const frame_line *line) {
    return irk_string_is(line->module, "(error)") ||
           irk_string_starts_with(line->function, "(<unknown module>)") ||
           (!line->module.size && !line->function.size);
}

void irk_stack_read(irk_string output, irk_stack *stack) {
    stack->count = stack->printed_count = 0;
    bool is_in_handler = false;
    while (output.size && stack->count < IRK_MOST_FRAMES) {
        frame_line line;
        if (!read_line(irk_string_split(&output, '\n'), &line)) {
            continue;
        }
        if (stack->printed_count++ && !line.number) {
            return;
        }
        irk_frame frame = name_of(line.function);
        irk_string name = irk_string_of(frame.name);
        /* The handler itself has no name in a stripped LLVM. It is the frame behind those of llvm::sys. */
        bool is_handler = is_in_handler && !name.size;
        is_in_handler = irk_string_starts_with(name, "llvm::sys::");
        if (is_handler || is_outside_code(&line) || is_machinery(&line, name)) {
            continue;
        }
        if (!name.size || strchr(frame.name, '/')) {
            irk_string digits = irk_string_drop(
                line.address, line.address.size - IRK_MIN(line.address.size, (size_t)PAGE_DIGITS));
            (void)snprintf(frame.name, sizeof frame.name, "+%c%c%c", irk_printable(digits.data[0]),
                           irk_printable(digits.data[1]), irk_printable(digits.data[digits.size - 1]));
        }
        stack->frames[stack->count++] = frame;
    }
}

/* MLIR's own attributes and types count too, such as mlir::IntegerAttr, and the creation of any op. */
static bool is_utility(const irk_frame *frame) {
    irk_string name = irk_string_of(frame->name);
    irk_string rest = irk_string_drop(name, strlen("mlir::"));
    irk_string owner = irk_string_split(&rest, ':');
    return irk_starts_with_any(name, utilities) || irk_ends_with(name, "Op::create") ||
           (irk_string_starts_with(name, "mlir::") && rest.size &&
            (irk_ends_with(owner, "Attr") || irk_ends_with(owner, "Type")));
}

/* A crash while a diagnostic is printed is the fault of who made it, wherever the printer comes to grief. */
static uint32_t behind_diagnostic(const irk_stack *stack) {
    static const char *const reporters[] = {"mlir::InFlightDiagnostic::", "mlir::Diagnostic",
                                            "mlir::Operation::emit", NULL};
    uint32_t position = stack->count;
    while (position && !irk_starts_with_any(irk_string_of(stack->frames[position - 1].name), reporters)) {
        position--;
    }
    return position;
}

void irk_stack_spell_top(const irk_stack *stack, uint32_t most, irk_buffer *out) {
    uint32_t first = behind_diagnostic(stack);
    while (first < stack->count && is_utility(&stack->frames[first])) {
        first++;
    }
    first = first < stack->count ? first : 0;
    if (first) {
        irk_buffer_format(out, "%s < ", stack->frames[first - 1].name);
    }
    for (uint32_t i = first;
         i < stack->count && i < first + most && (i == first || !is_utility(&stack->frames[i])); i++) {
        irk_buffer_format(out, "%s%s", i == first ? "" : " < ", stack->frames[i].name);
    }
}

static bool is_in_cycle(const irk_stack *stack, const irk_frame *frame) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < stack->count; i++) {
        count += strcmp(stack->frames[i].name, frame->name) == 0;
    }
    return count >= LEAST_REPEATS;
}

/* The last in the alphabet, where those without a name come first. */
void irk_stack_spell_cycle(const irk_stack *stack, irk_buffer *out) {
    const char *previous = NULL;
    for (uint32_t count = 0; count < CYCLE_FRAME_COUNT; count++) {
        const char *next = NULL;
        for (uint32_t i = 0; i < stack->count; i++) {
            const char *name = stack->frames[i].name;
            if ((!previous || strcmp(name, previous) < 0) && (!next || strcmp(name, next) > 0) &&
                is_in_cycle(stack, &stack->frames[i])) {
                next = name;
            }
        }
        if (!next) {
            return;
        }
        irk_buffer_format(out, "%s%s", previous ? ", " : " in ", next);
        previous = next;
    }
}
