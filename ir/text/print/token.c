/* Numbers, strings and names. */
#include "ir/number/integer.h"
#include "ir/text/float.h"
#include "ir/text/print/internal.h"
#include "ir/text/print/numerals.h"

#include <inttypes.h>

enum {
    /* Decimal conversion is quadratic, and the parser limits its digits. */
    MOST_DECIMAL_WORDS = IRK_MAX_DECIMAL_DIGITS / 20,
    /* Filling a fixed size takes no call. */
    USUAL_INDENT = 16,
};

void irk_print_mark(irk_printer *printer, irk_mark_kind kind, uint64_t value) {
    char mark[2 + sizeof value] = {'\0', (char)kind};
    memcpy(mark + 2, &value, sizeof value);
    irk_buffer_append(&printer->out, mark, sizeof mark);
}

void irk_print_indent(irk_printer *printer) {
    irk_buffer *out = &printer->out;
    uint32_t indent = printer->indent;
    if (irk_buffer_reserve(out, indent + USUAL_INDENT)) {
        char *at = out->data + out->size;
        out->size += indent;
        memset(at, ' ', USUAL_INDENT);
        if (indent > USUAL_INDENT) {
            memset(at, ' ', indent);
        }
    }
}

void irk_print_newline(irk_printer *printer) {
    irk_print_char(printer, '\n');
    irk_print_indent(printer);
}

void irk_print_unsigned(irk_printer *printer, uint64_t value) {
    irk_buffer *out = &printer->out;
    if (irk_buffer_reserve(out, IRK_MOST_NUMERALS)) {
        out->size = (size_t)(irk_write_decimal(out->data + out->size, value) - out->data);
    }
}

void irk_print_integer(irk_printer *printer, int64_t value) {
    if (value < 0) {
        irk_print_char(printer, '-');
    }
    irk_print_unsigned(printer, value < 0 ? 0 - (uint64_t)value : (uint64_t)value);
}

void irk_print_hex(irk_printer *printer, irk_string bytes) {
    if (bytes.size && irk_buffer_reserve(&printer->out, 2 * bytes.size)) {
        irk_write_hex(printer->out.data + printer->out.size, bytes);
        printer->out.size += 2 * bytes.size;
    }
}

void irk_print_hex_later(irk_printer *printer, const irk_string *bytes) {
    if (printer->tables->uses_marks) {
        irk_print_mark(printer, IRK_MARK_HEX, (uintptr_t)bytes);
    } else {
        irk_print_hex(printer, *bytes);
    }
}

void irk_print_quoted(irk_printer *printer, irk_string string) {
    irk_print_char(printer, '"');
    size_t plain = 0;
    for (size_t i = 0; i < string.size; i++) {
        uint8_t byte = (uint8_t)string.data[i];
        if (byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\') {
            continue;
        }
        irk_print_string(printer, (irk_string){string.data + plain, i - plain});
        irk_print_text(printer, byte == '\\' ? "\\\\" : "\\");
        irk_print_hex(printer, (irk_string){string.data + i, byte != '\\'});
        plain = i + 1;
    }
    irk_print_string(printer, irk_string_drop(string, plain));
    irk_print_char(printer, '"');
}

void irk_print_name(irk_printer *printer, irk_string name) {
    if (name.size && irk_identifier_end(name.data, irk_string_end(name)) == irk_string_end(name)) {
        irk_print_string(printer, name);
    } else {
        irk_print_quoted(printer, name);
    }
}

void irk_print_symbol_name(irk_printer *printer, irk_string name) {
    irk_print_char(printer, '@');
    irk_print_name(printer, name);
}

void irk_print_dimensions(irk_printer *printer, const int64_t *shape, uint32_t rank) {
    for (uint32_t i = 0; i < rank; i++) {
        irk_print_text(printer, i ? "x" : "");
        if (shape[i] == IRK_DYNAMIC) {
            irk_print_char(printer, '?');
        } else {
            irk_print_integer(printer, shape[i]);
        }
    }
}

/* Divides in place by 10^19, and returns the remainder. */
static uint64_t take_digits(uint64_t *words, uint32_t *count) {
    const uint64_t divisor = 10000000000000000000U;
    irk_uint128 rest = 0;
    for (uint32_t i = *count; i-- > 0;) {
        rest = rest << 64U | words[i];
        words[i] = (uint64_t)(rest / divisor);
        rest %= divisor;
    }
    *count -= !words[*count - 1];
    return (uint64_t)rest;
}

/* `words` has room for as many again and one more behind `count`. */
static void print_magnitude(irk_printer *printer, uint64_t *words, uint32_t count) {
    while (count > 1 && !words[count - 1]) {
        count--;
    }
    if (count > MOST_DECIMAL_WORDS) {
        for (uint32_t i = count; i-- > 0;) {
            irk_buffer_format(&printer->out, i == count - 1 ? "0x%" PRIX64 : "%016" PRIX64, words[i]);
        }
        return;
    }
    uint64_t *groups = words + count;
    uint32_t group_count = 0;
    while (count) {
        groups[group_count++] = take_digits(words, &count);
    }
    for (uint32_t i = group_count; i-- > 0;) {
        irk_buffer_format(&printer->out, i == group_count - 1 ? "%" PRIu64 : "%019" PRIu64, groups[i]);
    }
}

static void print_wide_integer(irk_printer *printer, irk_string bits, uint32_t width, bool is_signed) {
    uint32_t count = (uint32_t)(bits.size + 7) / 8;
    uint64_t *words = irk_allocate(printer->module->context, 2 * (size_t)count + 1, sizeof *words);
    if (!irk_printer_check(printer, words != NULL)) {
        return;
    }
    memcpy(words, bits.data, bits.size);
    irk_bits number = {words, IRK_MIN(width, 64 * count)};
    irk_bits_trim(number);
    if (is_signed && irk_bits_test(number, width - 1)) {
        irk_print_char(printer, '-');
        irk_bits_negate(number);
    }
    print_magnitude(printer, words, count);
    irk_free(printer->module->context, words);
}

bool irk_print_number(irk_printer *printer, const irk_node *type, irk_string bits) {
    uint64_t words[2] = {0};
    if (bits.size == sizeof(uint32_t)) {
        uint32_t word = 0; /* The usual size, which so takes no call. */
        memcpy(&word, bits.data, sizeof word);
        words[0] = word;
    } else {
        memcpy(words, bits.data, IRK_MIN(bits.size, sizeof words));
    }
    if (type->kind == IRK_TYPE_FLOAT) {
        return irk_float_spell((irk_float_format)type->numbers[0], words, &printer->out);
    }
    uint32_t width = type->kind == IRK_TYPE_INTEGER ? (uint32_t)type->numbers[0] : 64;
    bool is_signed = type->kind != IRK_TYPE_INTEGER || type->numbers[1] != IRK_UNSIGNED;
    if (width > 64) {
        print_wide_integer(printer, bits, width, is_signed);
    } else if (is_signed && width) {
        irk_print_integer(printer, (int64_t)(words[0] << (64 - width)) >> (64 - width));
    } else {
        irk_print_unsigned(printer, width ? words[0] << (64 - width) >> (64 - width) : 0);
    }
    return true;
}
