#include "ir/symbols/linkage.h"

#include "ir/analysis/effects.h"
#include "ir/definitions/file.h"
#include "ir/entries/parameters.h"

static irk_linkage linkage_called(irk_string name) {
    static const struct {
        const char *name;
        irk_linkage linkage;
    } linkages[] = {
        {"private", IRK_LOCAL},
        {"internal", IRK_LOCAL},
        {"extern_weak", IRK_WEAK_DECLARATION},
        {"available_externally", IRK_AVAILABLE_EXTERNALLY},
        {"linkonce", IRK_LINK_ONCE},
        {"linkonce_odr", IRK_LINK_ONCE},
        {"weak", IRK_WEAK},
        {"weak_odr", IRK_WEAK},
        {"common", IRK_COMMON},
        {"appending", IRK_APPENDING},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(linkages); i++) {
        if (irk_string_is(name, linkages[i].name)) {
            return linkages[i].linkage;
        }
    }
    return IRK_STRONG;
}

irk_linkage irk_symbol_linkage(irk_op symbol) {
    const irk_op_definition *row = irk_op_kind_of(symbol)->definition;
    bool has_linkage = row && row->symbols.linkage.kind == IRK_SLOT_PART;
    irk_linkage linkage = IRK_STRONG;
    if (has_linkage) {
        linkage = linkage_called(
            irk_attribute_case(irk_op_module(symbol), irk_op_slot(symbol, row->symbols.linkage.position)));
    }
    if (linkage != IRK_STRONG) {
        return linkage;
    }
    /* A declaration is private in form only: it names what another module defines. */
    if (irk_symbol_is_declaration(symbol)) {
        return IRK_DECLARATION;
    }
    return has_linkage || irk_symbol_visibility(symbol) == IRK_PUBLIC ? IRK_STRONG : IRK_LOCAL;
}

static bool has_start_value(irk_op symbol, const irk_symbol_facts *facts) {
    irk_string value =
        irk_attribute_string(irk_op_module(symbol), irk_op_slot(symbol, facts->start_slot.position));
    for (irk_string patterns = irk_string_of(facts->start_values); patterns.size;) {
        if (irk_name_matches(irk_string_split(&patterns, ','), value)) {
            return true;
        }
    }
    return false;
}

bool irk_op_starts_by_itself(irk_op op) {
    if (!irk_op_is_symbol(op)) {
        /* What has no results is there for its own sake, whatever its row says of memory. */
        return !irk_op_result_count(op) || !irk_op_is_removable(op);
    }
    const irk_op_definition *row = irk_op_kind_of(op)->definition;
    return row && ((row->symbols.start_values && has_start_value(op, &row->symbols)) ||
                   (row->symbols.linkage.kind == IRK_SLOT_PART && irk_symbol_linkage(op) == IRK_APPENDING));
}
