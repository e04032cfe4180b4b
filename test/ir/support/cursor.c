#include "ir/support/cursor.h"
#include "test/support/fixture.h"

static irk_cursor cursor_over(const void *bytes, size_t size, irk_read_error *error) {
    *error = (irk_read_error){0};
    return (irk_cursor){.file = bytes, .end = size, .error = error};
}

Test(cursor, a_cut_varint_keeps_its_offset_and_silences_later_reads) {
    const uint8_t file[] = {0xB2, 0x04, 0x04, 0x03}; /* 300, then two bytes of a three-byte number. */
    irk_read_error error;
    irk_cursor cursor = cursor_over(file, sizeof file, &error);
    cr_assert_eq(irk_read_varint(&cursor), 300);
    cr_assert_eq(irk_read_varint(&cursor), 0);
    cr_assert_eq(irk_read_varint(&cursor), 0, "0x03 would read as 1 if the error did not stick");
    cr_assert_eq(error.status, IRK_TRUNCATED);
    cr_assert_eq(error.offset, 3);
}

Test(cursor, varints_of_every_width_read_back_with_the_size_that_the_format_gives) {
    for (unsigned bits = 1; bits <= 64; bits++) {
        uint64_t value = UINT64_MAX >> (64 - bits);
        char bytes[2 * IRK_MAX_VARINT_SIZE] = {0};
        size_t size = (size_t)(irk_put_varint(bytes, value) - bytes);
        cr_assert_eq(size, bits > 56 ? 9 : (bits + 6) / 7);
        for (size_t room = size; room <= sizeof bytes;
             room += sizeof bytes - size) { /* The slow and the fast path. */
            irk_read_error error;
            irk_cursor cursor = cursor_over(bytes, room, &error);
            cr_assert_eq(irk_read_varint(&cursor), value);
            cr_assert_eq(cursor.position, size);
        }
    }
}

Test(cursor, signed_numbers_are_zigzag_coded) {
    irk_buffer bytes = {.context = test_context()};
    irk_write_signed(&bytes, -2);
    irk_write_signed(&bytes, INT64_MIN);
    cr_assert_eq(bytes.data[0], 3 << 1 | 1);
    irk_read_error error;
    irk_cursor cursor = cursor_over(bytes.data, bytes.size, &error);
    cr_assert_eq(irk_read_signed(&cursor), -2);
    cr_assert_eq(irk_read_signed(&cursor), INT64_MIN);
    irk_buffer_free(&bytes);
}

Test(cursor, a_count_larger_than_the_bytes_left_is_refused) {
    const uint8_t file[] = {4 << 1 | 1, 1, 1, 1};
    irk_read_error error;
    irk_cursor cursor = cursor_over(file, sizeof file, &error);
    cr_assert_eq(irk_read_count(&cursor, "things"), 0);
    cr_assert_eq(error.offset, 0);
    cr_assert_str_eq(error.cause, "4 things cannot fit in the 3 bytes that remain");
}
