/* Which dialects and ops there are to draw from. */
#include "fuzz/generate/rows/rows.h"
#include "ir/definitions/records.h"
#include "ir/support/context.h"
#include "irkit/definition.h"

enum {
    MOST_DRAWN_DIALECTS = 4,
    /* Ops of a built-in dialect with no book often break rules that irkit does not know. */
    UNTRUSTED_ONE_IN = 12,
};

static void free_catalogs(irk_context *context, void *first) {
    for (irk_catalog *catalog = *(irk_catalog **)first; catalog;) {
        irk_catalog *next = catalog->next;
        irk_vector_free(context, &catalog->offers);
        irk_free(context, catalog->name);
        irk_free(context, catalog);
        catalog = next;
    }
}

static const irk_guidebook *book_of(irk_string dialect) {
    const irk_shelved_book *shelved = irk_guidebooks;
    while (shelved->dialect && !irk_string_is(dialect, shelved->dialect)) {
        shelved++;
    }
    return shelved->book;
}

static bool has_verifier(irk_context *context, irk_string dialect) {
    for (const irk_hook_table *const *tables = irk_dialect_tables(context, dialect); *tables; tables++) {
        for (size_t i = 0; i < (*tables)->op_count; i++) {
            const irk_op_hooks *hooks = (const void *)((const char *)(*tables)->ops + i * (*tables)->op_size);
            if (hooks->verify_signature || hooks->verify) {
                return true;
            }
        }
    }
    return false;
}

irk_catalog *irk_catalog_of(irk_context *context, irk_string dialect) {
    static const char key = 0;
    static const irk_guidebook no_book = {0};
    irk_catalog **first = irk_context_attachment(context, &key, sizeof *first, free_catalogs);
    for (irk_catalog *known = first ? *first : NULL; known; known = known->next) {
        if (irk_word_is(dialect, known->name)) {
            return known;
        }
    }
    const irk_definition_file *file = first ? irk_dialect_facts_of(context, dialect).file : NULL;
    char *name = file ? irk_copy_string(context, dialect) : NULL;
    irk_catalog *catalog = name ? irk_allocate(context, 1, sizeof *catalog) : NULL;
    if (!catalog) {
        irk_free(context, name);
        return NULL;
    }
    const irk_guidebook *book = book_of(dialect);
    *catalog = (irk_catalog){.name = name,
                             .book = book ? book : &no_book,
                             .has_book = book != NULL,
                             .is_built_in = irk_dialect_find(context, dialect) != NULL,
                             .file = file,
                             .next = *first};
    catalog->has_rules = irk_catalog_is_trusted(catalog) || has_verifier(context, dialect);
    return *first = catalog;
}

static const irk_guide *guide_of(const irk_guidebook *book, irk_string name) {
    irk_string_split(&name, '.');
    for (size_t i = 0; i < book->guide_count; i++) {
        for (irk_string rest = irk_string_of(book->guides[i].names); rest.size;) {
            if (irk_name_matches(irk_string_split(&rest, ','), name)) {
                return &book->guides[i];
            }
        }
    }
    return NULL;
}

typedef struct {
    irk_context *context;
    irk_catalog *catalog;
} listing;

static void list_op(void *user, irk_string name) {
    const listing *list = user;
    irk_offer offer = {irk_definition_find(list->context, name, IRK_NEWEST_RELEASE),
                       guide_of(list->catalog->book, name), list->catalog};
    if (offer.row) {
        (void)irk_vector_push(list->context, &list->catalog->offers, offer);
    }
}

bool irk_catalog_open(irk_context *context, irk_catalog *catalog) {
    if (!catalog->is_open) {
        uint32_t failures = context->failed_allocations;
        irk_context_visit_ops(context, irk_string_of(catalog->name), IRK_NEWEST_RELEASE, list_op,
                              &(listing){context, catalog});
        catalog->is_open = context->failed_allocations == failures;
        catalog->offers.count = catalog->is_open ? catalog->offers.count : 0;
    }
    return catalog->offers.count;
}

const irk_offer *irk_offer_find(irk_context *context, irk_string name) {
    irk_string rest = name;
    irk_catalog *catalog = irk_catalog_of(context, irk_string_split(&rest, '.'));
    uint32_t count = catalog && irk_catalog_open(context, catalog) ? catalog->offers.count : 0;
    for (uint32_t i = 0; i < count; i++) {
        if (irk_string_equal(catalog->offers.items[i].row->name, name)) {
            return &catalog->offers.items[i];
        }
    }
    return NULL;
}

void irk_repertoire_add(irk_repertoire *repertoire, irk_catalog *catalog) {
    bool is_new = catalog && repertoire->count < IRK_MOST_DIALECTS_IN_USE;
    for (uint32_t i = 0; i < repertoire->count && is_new; i++) {
        is_new = repertoire->items[i] != catalog;
    }
    if (is_new) {
        repertoire->items[repertoire->count++] = catalog;
        repertoire->brings |= catalog->book->brings;
    }
}

uint32_t irk_repertoire_bits(const irk_repertoire *repertoire) {
    uint32_t bits = 0;
    for (uint32_t i = 0; i < repertoire->count; i++) {
        bits |= irk_dialect_bit(irk_string_of(repertoire->items[i]->name));
    }
    return bits;
}

static irk_catalog *catalog_in(irk_context *context, irk_string dialect, uint32_t release) {
    bool is_there = irk_definition_releases(context, dialect) & IRK_RELEASE(release);
    irk_catalog *catalog = is_there ? irk_catalog_of(context, dialect) : NULL;
    return catalog && catalog->book->first_release <= release ? catalog : NULL;
}

/* The dialects of other projects state no release of MLIR. */
static irk_catalog *upstream_catalog(irk_context *context, const char *dialect, uint32_t release) {
    irk_string name = irk_string_of(dialect);
    return irk_dialect_facts_of(context, name).axis == &irk_mlir_axis ? catalog_in(context, name, release)
                                                                      : NULL;
}

void irk_repertoire_add_common(irk_context *context, irk_repertoire *repertoire, uint32_t release) {
    for (const irk_shelved_book *shelved = irk_guidebooks; shelved->dialect; shelved++) {
        if (shelved->book->is_common) {
            irk_repertoire_add(repertoire, catalog_in(context, irk_string_of(shelved->dialect), release));
        }
    }
}

static void add_loaded(irk_context *context, irk_repertoire *repertoire, uint32_t release) {
    const irk_library *library = irk_library_lock(context);
    if (!library) {
        return;
    }
    const irk_definition_file *loaded = library->loaded;
    irk_library_unlock(context);
    for (; loaded; loaded = loaded->next) {
        irk_repertoire_add(repertoire, catalog_in(context, loaded->dialect, release));
    }
}

static void add_trusted(irk_context *context, irk_repertoire *repertoire, uint32_t release) {
    add_loaded(context, repertoire, release);
    for (const irk_shelved_book *shelved = irk_guidebooks; shelved->dialect; shelved++) {
        irk_repertoire_add(repertoire, upstream_catalog(context, shelved->dialect, release));
    }
}

static void add_drawn(irk_context *context, irk_repertoire *repertoire, uint32_t release,
                      irk_choices *choices) {
    irk_repertoire loaded = {0};
    add_loaded(context, &loaded, release);
    if (irk_one_in(choices, 2)) {
        irk_repertoire_add(repertoire, loaded.items[irk_choose(choices, loaded.count)]);
    }
    irk_repertoire trusted = {0};
    add_trusted(context, &trusted, release);
    for (uint32_t left = 1 + irk_choose(choices, MOST_DRAWN_DIALECTS); left; left--) {
        irk_repertoire_add(repertoire, trusted.items[irk_choose(choices, trusted.count)]);
    }
    if (irk_one_in(choices, UNTRUSTED_ONE_IN)) {
        const char *name = context->dialects[irk_choose(choices, (uint32_t)context->dialect_count)].name;
        irk_repertoire_add(repertoire, upstream_catalog(context, name, release));
    }
}

irk_status irk_repertoire_read(irk_context *context, irk_repertoire *repertoire, const char *list,
                               uint32_t release, irk_choices *choices) {
    uint32_t failures = context->failed_allocations;
    for (irk_string rest = irk_string_of(list); rest.size;) {
        irk_string name = irk_string_split(&rest, ',');
        if (irk_string_is(name, "all")) {
            choices ? add_drawn(context, repertoire, release, choices)
                    : add_trusted(context, repertoire, release);
            continue;
        }
        irk_catalog *catalog = catalog_in(context, name, release);
        if (!catalog && context->failed_allocations == failures) {
            return irk_error(context, IRK_INVALID, (irk_place){0},
                             "cannot generate the dialect '%.*s': it has no definitions for release %u",
                             IRK_SPELL(name), release);
        }
        irk_repertoire_add(repertoire, catalog);
    }
    return context->failed_allocations == failures ? IRK_OK : IRK_NO_MEMORY;
}
