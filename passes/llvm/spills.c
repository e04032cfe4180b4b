/* LLVM's C API says nothing of spills, so they are read from the metadata that it writes for each kernel.
 * That is YAML in assembly, and MessagePack in an object. */
#include "passes/llvm/spills.h"

#include "irkit/memory.h"

enum {
    LARGEST_FIXED_NUMBER = 0x7F,
    ONE_BYTE_NUMBER = 0xCC, /* The next two markers announce two bytes and four. */
    FOUR_BYTE_NUMBER = 0xCE,
};

static uint64_t read_decimal(irk_string text) {
    uint64_t number = 0;
    for (size_t i = 0; i < text.size && text.data[i] != '\n'; i++) {
        number = text.data[i] >= '0' && text.data[i] <= '9' ? 10 * number + (uint64_t)(text.data[i] - '0')
                                                            : number;
    }
    return number;
}

static uint64_t read_packed(irk_string bytes) {
    unsigned marker = bytes.size ? (unsigned char)bytes.data[0] : 0;
    if (marker < ONE_BYTE_NUMBER || marker > FOUR_BYTE_NUMBER) {
        return marker <= LARGEST_FIXED_NUMBER ? marker : 0;
    }
    uint64_t number = 0;
    for (size_t i = 1; i <= 1U << (marker - ONE_BYTE_NUMBER) && i < bytes.size; i++) {
        number = number << 8U | (unsigned char)bytes.data[i];
    }
    return number;
}

static uint64_t sum_values(irk_string code, const char *key) {
    bool is_object = irk_string_starts_with(code, "\177ELF");
    uint64_t sum = 0;
    for (const char *found; (found = memmem(code.data, code.size, key, strlen(key)));) {
        code = irk_string_drop(code, (size_t)(found - code.data) + strlen(key));
        sum += is_object ? read_packed(code) : read_decimal(code);
    }
    return sum;
}

uint64_t irk_count_spills(irk_string code) {
    uint64_t registers = sum_values(code, ".vgpr_spill_count") + sum_values(code, ".sgpr_spill_count");
    uint64_t words = sum_values(code, ".private_segment_fixed_size") / 4;
    return IRK_MAX(registers, words);
}
