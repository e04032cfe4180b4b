#include "fuzz/campaign/signature.h"

#include "fuzz/campaign/frames.h"
#include "fuzz/campaign/lines.h"

#include <signal.h>

enum {
    SHELL_SIGNAL_BASE = 128,
    LONGEST_MESSAGE = 200,
    OVERFLOW_FRAME_COUNT = 250, /* LLVM prints 256 at most. */
};

typedef enum {
    KEEPING_NUMBERS, /* For text from the source of the command. */
    HIDING_NUMBERS,
} number_rule;

static bool is_path_character(char character) {
    return irk_continues_suffix(character) || (uint8_t)character > '~' ||
           (character && strchr("/+~@%", character));
}

static size_t span_of(irk_string text, bool (*belongs)(char)) {
    size_t size = 0;
    while (size < text.size && belongs(text.data[size])) {
        size++;
    }
    return size;
}

static bool is_position_character(char character) {
    return irk_is_digit(character) || character == ':';
}

static bool is_source_file(irk_string name) {
    static const char *const suffixes[] = {".c",   ".cc",  ".cpp", ".cxx", ".h",
                                           ".hpp", ".inc", ".def", ".rs",  ".py"};
    for (size_t i = 0; i < IRK_COUNT_OF(suffixes); i++) {
        if (irk_ends_with(name, suffixes[i])) {
            return true;
        }
    }
    return false;
}

/* `a/b` may be a quotient or two choices. */
static bool is_path(irk_string word) {
    irk_string name = irk_file_name(word);
    return irk_string_contains(name, IRK_LITERAL(".mlir")) ||
           (name.size && name.size < word.size &&
            (strchr("/.~", *word.data) || irk_string_contains(name, IRK_LITERAL("."))));
}

static bool is_hexadecimal(char character) {
    return irk_hex_digit(character) < 16;
}

/* All the digits of an address may be missing its `0x`, and a size or a width may stand inside a word. */
static void append_word(irk_string word, number_rule rule, irk_buffer *out) {
    bool is_address = word.size >= 8 && span_of(word, is_hexadecimal) == word.size;
    while (word.size) {
        size_t size = is_address ? word.size : span_of(word, irk_is_digit);
        if (irk_string_starts_with(word, "0x")) {
            size = 2 + span_of(irk_string_drop(word, 2), is_hexadecimal);
            is_address = true;
        }
        size += !size && *word.data == '-' && word.size > 1 && irk_is_digit(word.data[1]) &&
                        rule == HIDING_NUMBERS
                    ? 1 + span_of(irk_string_drop(word, 1), irk_is_digit)
                    : 0;
        bool hides = size && (is_address || rule == HIDING_NUMBERS);
        irk_buffer_append_byte(out, (uint8_t)(hides ? 'N' : irk_printable(*word.data)));
        word = irk_string_drop(word, hides ? size : 1);
        is_address = false;
    }
}

/* Returns what follows the first word or character. A place in the command's source stays, without its
 * folder. */
static irk_string append_token(irk_string text, number_rule rule, irk_buffer *out) {
    irk_string word = {text.data, span_of(text, is_path_character)};
    if (!word.size) {
        irk_buffer_append_byte(out, (uint8_t)(irk_is_blank(*text.data) ? ' ' : irk_printable(*text.data)));
        return irk_string_drop(text, IRK_MAX(span_of(text, irk_is_blank), (size_t)1));
    }
    irk_string rest = irk_string_drop(text, word.size);
    irk_string position = {rest.data, span_of(rest, is_position_character)};
    position.size -= irk_ends_with(position, ":");
    if (is_source_file(word)) {
        append_word(irk_file_name(word), KEEPING_NUMBERS, out);
        irk_buffer_append_string(out, position);
    } else if (is_path(word)) {
        irk_buffer_append_text(out, "FILE");
    } else {
        append_word(word, rule, out);
        return rest;
    }
    return irk_string_drop(rest, position.size);
}

static void append_plain(irk_string text, number_rule rule, irk_buffer *out) {
    size_t end = out->size + LONGEST_MESSAGE;
    while (text.size && out->size < end && !out->failed) {
        text = append_token(text, rule, out);
    }
    out->size = IRK_MIN(out->size, end);
}

/* The first line that holds the mark; empty if there is none. */
static irk_string line_with(irk_string output, const char *mark) {
    irk_string rest = irk_from(output, mark);
    if (!rest.size) {
        return rest;
    }
    const char *start = memrchr(output.data, '\n', (size_t)(rest.data - output.data));
    return irk_trimmed(
        irk_between(start ? start + 1 : output.data, irk_string_end(irk_string_split(&rest, '\n'))));
}

static irk_string up_to(irk_string text, const char *part) {
    text.size -= irk_from(text, part).size;
    return text;
}

static irk_string sanitizer_line(irk_string output) {
    static const char *const marks[] = {
        "ERROR: AddressSanitizer: ",  "ERROR: HWAddressSanitizer: ", "ERROR: LeakSanitizer: ",
        "WARNING: MemorySanitizer: ", "WARNING: ThreadSanitizer: ",  "ERROR: UndefinedBehaviorSanitizer: "};
    for (size_t i = 0; i < IRK_COUNT_OF(marks); i++) {
        irk_string line = irk_from(line_with(output, marks[i]), marks[i]);
        if (line.size) {
            irk_string_split(&line, ' ');
            return up_to(up_to(up_to(line, " on "), " ("), ": memory ranges");
        }
    }
    return IRK_LITERAL("");
}

/* Its place tells the bug. What it says of the values changes with them. */
static irk_string undefined_behaviour_line(irk_string output) {
    irk_string line = line_with(output, ": runtime error: ");
    irk_string place = up_to(line, ": runtime error: ");
    return is_source_file(up_to(place, ":")) ? place : IRK_LITERAL("");
}

/* glibc writes "tool: /src/File.cpp:88: function: Assertion `condition' failed." The function tells apart the
 * uses of a template, unless the stack does. */
static bool append_assertion(irk_string output, bool has_stack, irk_buffer *out) {
    irk_string line = line_with(output, "Assertion ");
    line = line.size ? line : line_with(output, "Assertion: ");
    if (!irk_from(line, "failed").size) {
        return false;
    }
    irk_string claim = irk_from(line, "Assertion");
    irk_string context = up_to(line, "Assertion");
    irk_string place = IRK_LITERAL("");
    while (context.size && !is_source_file(up_to(place, ":"))) {
        place = irk_string_split(&context, ' ');
    }
    if (is_source_file(up_to(place, ":"))) {
        append_plain(place, KEEPING_NUMBERS, out);
        irk_buffer_append_byte(out, ' ');
    }
    append_plain(has_stack ? IRK_LITERAL("") : context, KEEPING_NUMBERS, out);
    irk_string detail = irk_from(claim, "' failed");
    append_plain(irk_between(claim.data, irk_string_end(claim) - detail.size),
                 detail.size ? KEEPING_NUMBERS : HIDING_NUMBERS, out);
    append_plain(detail, HIDING_NUMBERS, out);
    return true;
}

/* Appends what the command said as it gave up, if that has a known form. */
static bool append_message(irk_string output, bool has_stack, irk_buffer *out) {
    static const char *const marks[] = {"UNREACHABLE executed",    "LLVM ERROR: ",
                                        "Check failed: ",          "panicked at ",
                                        "terminate called",        "stack smashing detected",
                                        "buffer overflow detected"};
    static const char *const heap_marks[] = {"free(): ",
                                             "malloc(): ",
                                             "realloc(): ",
                                             "munmap_chunk(): ",
                                             "malloc_consolidate(): ",
                                             "double free or ",
                                             "corrupted size vs",
                                             "corrupted double-linked"};
    if (append_assertion(output, has_stack, out)) {
        return true;
    }
    for (size_t i = 0; i < IRK_COUNT_OF(marks); i++) {
        irk_string line = irk_from(line_with(output, marks[i]), marks[i]);
        if (line.size) {
            append_plain(line, HIDING_NUMBERS, out);
            return true;
        }
    }
    for (size_t i = 0; i < IRK_COUNT_OF(heap_marks); i++) {
        if (irk_from(output, heap_marks[i]).size) {
            irk_buffer_append_text(out, "corrupt heap");
            return true;
        }
    }
    return false;
}

/* With no other clue, the last words of the command are the best. A shell's remark on its death, and
 * diagnostics with the lines that they quote, are not its last words. */
static irk_string last_words(irk_string output) {
    static const char *const noise[] = {"Segmentation fault",
                                        "Aborted",
                                        "Bus error",
                                        "Illegal instruction",
                                        "Floating point exception",
                                        "Trace/breakpoint",
                                        "dumped core",
                                        "Killed",
                                        "Stack dump",
                                        "Program arguments",
                                        "PLEASE submit",
                                        "warning: ",
                                        "note: ",
                                        "remark: "};
    irk_string last = IRK_LITERAL("");
    bool is_quoting = false;
    while (output.size) {
        irk_string line = irk_string_split(&output, '\n');
        is_quoting = is_quoting && line.size && irk_is_blank(*line.data);
        for (size_t i = 0; i < IRK_COUNT_OF(noise); i++) {
            is_quoting |= irk_from(line, noise[i]).size != 0;
        }
        last = is_quoting || !irk_trimmed(line).size ? last : irk_trimmed(line);
    }
    return last;
}

/* A shell around the command passes its signal on as a status. */
static int fatal_signal(const irk_process *process) {
    if (process->end == IRK_SIGNALLED) {
        return process->code;
    }
    int number = process->code - SHELL_SIGNAL_BASE;
    return number == SIGILL || number == SIGTRAP || number == SIGABRT || number == SIGBUS ||
                   number == SIGFPE || number == SIGSEGV || number == SIGSYS
               ? number
               : 0;
}

static void append_place(const irk_stack *stack, uint32_t most, irk_buffer *signature) {
    if (stack->count) {
        irk_buffer_append_text(signature, " in ");
        irk_stack_spell_top(stack, most, signature);
    }
}

/* Returns whether the signature is vague. */
static bool sign_crash(irk_string output, int signal, const irk_stack *stack, irk_buffer *signature) {
    irk_string report = sanitizer_line(output);
    if (irk_ends_with(report, "stack-overflow") ||
        (signal != SIGABRT && !report.size && stack->printed_count >= OVERFLOW_FRAME_COUNT)) {
        irk_buffer_append_text(signature, "stack overflow");
        irk_stack_spell_cycle(stack, signature);
        return false;
    }
    if (append_message(output, stack->count, signature)) {
        append_place(stack, 1, signature);
        return false;
    }
    append_plain(report, HIDING_NUMBERS, signature);
    if (!report.size && signal) {
        irk_name_signal(signal, signature);
    } else if (!report.size) {
        irk_buffer_append_text(signature, "crash");
    }
    append_place(stack, 2, signature);
    irk_string words = stack->printed_count || report.size ? IRK_LITERAL("") : last_words(output);
    irk_buffer_append_text(signature, words.size ? ": " : "");
    append_plain(words, HIDING_NUMBERS, signature);
    return !stack->count && !words.size;
}

irk_diagnosis irk_diagnose(const irk_process *process, irk_buffer *signature) {
    if (process->end == IRK_TIMED_OUT || process->end == IRK_OUTGREW_MEMORY) {
        irk_buffer_append_text(signature, process->end == IRK_TIMED_OUT ? "hang" : "out of memory");
        return (irk_diagnosis){process->end == IRK_TIMED_OUT ? IRK_HUNG : IRK_RAN_OUT_OF_MEMORY, true};
    }
    irk_string output = irk_buffer_string(&process->errors.text);
    irk_string place = undefined_behaviour_line(output);
    if (place.size) {
        irk_buffer_append_text(signature, "undefined behaviour at ");
        append_plain(place, KEEPING_NUMBERS, signature);
        return (irk_diagnosis){IRK_CRASHED, false};
    }
    if (!process->code) {
        return (irk_diagnosis){IRK_PASSED, false};
    }
    /* A sanitizer exits with an ordinary status, and so does a pipe whose first command crashed. */
    int signal = fatal_signal(process);
    if (!signal && !sanitizer_line(output).size && !irk_from(output, "Stack dump:\n").size &&
        !irk_from(output, "' panicked at ").size) {
        return (irk_diagnosis){IRK_REFUSED, false};
    }
    irk_stack stack;
    irk_stack_read(output, &stack);
    return (irk_diagnosis){IRK_CRASHED, sign_crash(output, signal, &stack, signature)};
}
