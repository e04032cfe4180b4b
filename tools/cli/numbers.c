/* The values of options that take a count or a size. */
#include "tools/cli/command.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <strings.h>

/* 1 for K, 2 for M and so on; 0 for a letter that is not among `prefixes`. */
static unsigned power_of(char letter, const char *prefixes) {
    const char *found = letter ? strchr(prefixes, letter) : NULL;
    return found ? (unsigned)(found - prefixes) + 1 : 0;
}

/* Returns what follows the digits, or NULL if there are none or too many. */
static const char *read_digits(const char *text, uint64_t *number) {
    char *end = NULL;
    errno = 0;
    *number = strtoumax(text, &end, 10);
    return isdigit((unsigned char)text[0]) && !errno ? end : NULL;
}

bool irk_tool_number(const irk_tool *tool, const char *name, uint64_t most, uint64_t *number) {
    const char *text = irk_tool_value(tool, name);
    if (!text) {
        return true;
    }
    uint64_t parsed = 0;
    const char *end = read_digits(text, &parsed);
    unsigned shift = end ? 10 * power_of(*end, "KMG") : 0;
    if (!end || end[shift ? 1 : 0] || parsed > most >> shift) {
        irk_tool_usage_error(tool, "--%s takes a whole number up to %" PRIu64 ", not '%s'", name, most, text);
        return false;
    }
    *number = parsed << shift;
    return true;
}

/* As in GNU's tools, `M` and `MiB` are 1024 K, and `MB` is a million. 0 if `text` is no unit. */
static uint64_t unit_size(const char *text) {
    unsigned power = power_of((char)toupper((unsigned char)text[0]), "KMGT");
    const char *rest = text + (power != 0);
    bool is_decimal = strcasecmp(rest, "B") == 0;
    bool is_binary = !*rest || (power && (strcasecmp(rest, "i") == 0 || strcasecmp(rest, "iB") == 0));
    uint64_t size = is_decimal || is_binary;
    while (power--) {
        size *= is_decimal ? 1000 : 1024;
    }
    return size;
}

static bool read_size(const char *text, uint64_t *size) {
    uint64_t whole = 0;
    const char *point = read_digits(text, &whole);
    if (!point) {
        return false;
    }
    size_t fraction_size = *point == '.' ? strspn(point + 1, "0123456789") : 0;
    const char *end = fraction_size ? point + 1 + fraction_size : point;
    uint64_t unit = unit_size(end + (end[0] == ' ' && end[1]));
    uint64_t part = 0;
    for (size_t i = fraction_size; i > 0; i--) {
        part = (part + unit * (uint64_t)(point[i] - '0')) / 10;
    }
    return unit > (fraction_size ? 1 : 0) && !__builtin_mul_overflow(whole, unit, size) &&
           !__builtin_add_overflow(*size, part, size);
}

bool irk_tool_size(const irk_tool *tool, const char *name, uint64_t *size) {
    const char *text = irk_tool_value(tool, name);
    if (text && (!read_size(text, size) || *size > INT64_MAX)) {
        irk_tool_usage_error(
            tool, "--%s takes a size below 8 EiB, such as 4096, 512MB, 1GiB or 1.5G, not '%s'", name, text);
        return false;
    }
    return true;
}
