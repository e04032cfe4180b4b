/* Reads lists of releases and of versions. */
#include "ir/definitions/file.h"
#include "ir/support/characters.h"

static uint32_t expect_version(irk_line_reader *reader, const irk_axis *axis, irk_string name) {
    if (!irk_axis_is_own(axis)) {
        return (uint32_t)irk_expect_number(reader, name, IRK_MAX_VERSIONS - 1);
    }
    uint32_t version = irk_axis_floor(axis, name);
    if (version == IRK_NO_VERSION || !irk_string_equal(name, axis->names[version])) {
        irk_line_error(reader, name.data, "the axis has no version '%.*s'", IRK_SPELL(name));
        return 0;
    }
    return version;
}

static irk_releases expect_list(irk_line_reader *reader, const irk_axis *axis, irk_string list) {
    irk_releases versions = list.size ? 0 : IRK_ALL_RELEASES;
    while (list.size) {
        irk_string high = irk_string_split(&list, ',');
        bool is_open = high.size && high.data[high.size - 1] == '-';
        irk_string low = irk_string_split(&high, '-');
        uint32_t first = expect_version(reader, axis, low);
        uint32_t last = high.size ? expect_version(reader, axis, high) : first;
        irk_releases up_to_last = IRK_ALL_RELEASES >> (is_open ? 0 : IRK_MAX_VERSIONS - 1 - last);
        versions |= up_to_last & ~(IRK_RELEASE(first) - 1);
    }
    return versions;
}

irk_releases irk_expect_releases(irk_line_reader *reader, irk_string list) {
    return expect_list(reader, &irk_mlir_axis, list);
}

irk_releases irk_expect_versions(irk_line_reader *reader, irk_string list) {
    return expect_list(reader, irk_file_axis(reader->file), list);
}

irk_releases irk_accept_versions(irk_line_reader *reader) {
    irk_string line = reader->line = irk_rest_of_line(reader);
    irk_field field;
    if (line.size && irk_is_digit(line.data[0]) && irk_next_field(reader, &field) && !field.value.size) {
        return irk_expect_versions(reader, field.key);
    }
    reader->line = line;
    return IRK_ALL_RELEASES;
}

irk_releases irk_accept_line_versions(irk_line_reader *reader) {
    if (!irk_is_digit(reader->line.data[0])) {
        return IRK_ALL_RELEASES;
    }
    irk_string list = irk_expect_word(reader, "versions and a colon");
    if (list.data[--list.size] != ':') {
        irk_line_error(reader, list.data, "expected versions and a colon");
    }
    return irk_expect_versions(reader, list);
}
