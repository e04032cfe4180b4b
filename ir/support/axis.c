#include "ir/support/axis.h"

#include "ir/support/characters.h"

#include <stdio.h>

const irk_axis irk_mlir_axis = {.known = IRK_KNOWN_RELEASES};

bool irk_is_version_name(irk_string name) {
    bool follows_digit = false;
    for (size_t i = 0; i < name.size; i++) {
        if (!irk_is_digit(name.data[i]) && !(name.data[i] == '.' && follows_digit)) {
            return false;
        }
        follows_digit = name.data[i] != '.';
    }
    return follows_digit && name.size <= IRK_LONGEST_VERSION;
}

/* Without leading zeros, so that the longer one is the greater. */
static irk_string take_number(irk_string *name) {
    irk_string digits = irk_string_split(name, '.');
    while (irk_string_starts_with(digits, "0")) {
        digits = irk_string_drop(digits, 1);
    }
    return digits;
}

int irk_version_compare(irk_string name, irk_string listed) {
    int order = 0;
    while (listed.size && !order) {
        irk_string left = take_number(&name);
        irk_string right = take_number(&listed);
        order = (left.size > right.size) - (left.size < right.size);
        order = order ? order : irk_string_compare(left, right);
    }
    return order;
}

uint32_t irk_axis_floor(const irk_axis *axis, irk_string name) {
    for (uint32_t version = irk_newest_of(axis->known) + 1; irk_is_version_name(name) && version-- > 0;) {
        if (irk_version_compare(name, axis->names[version]) >= 0) {
            return version;
        }
    }
    return IRK_NO_VERSION;
}

uint32_t irk_axis_locate(const irk_axis *axis, irk_string name) {
    bool is_past = irk_version_compare(name, axis->names[irk_newest_of(axis->known)]) > 0;
    return is_past ? IRK_NO_VERSION : irk_axis_floor(axis, name);
}

irk_string irk_axis_stated_in(const irk_axis *axis, irk_string producer) {
    while (producer.size) {
        irk_string word = irk_string_split(&producer, ' ');
        irk_string name = irk_string_drop(word, axis->prefix.size);
        if (irk_is_version_name(name) && memcmp(word.data, axis->prefix.data, axis->prefix.size) == 0) {
            return name;
        }
    }
    return IRK_LITERAL("");
}

irk_version_title irk_axis_title(const irk_axis *axis, uint32_t version) {
    irk_version_title title;
    if (irk_axis_is_own(axis)) {
        (void)snprintf(title.text, sizeof title.text, "version %.*s", IRK_SPELL(axis->names[version]));
    } else {
        (void)snprintf(title.text, sizeof title.text, "release %u", version);
    }
    return title;
}
