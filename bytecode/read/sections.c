/* The header of a file, and the framing of its sections. */
#include "bytecode/read/reader.h"
#include "ir/support/diagnostic.h"

const char *irk_section_name(irk_section section) {
    static const char *const names[IRK_SECTION_COUNT] = {
        [IRK_SECTION_STRINGS] = "strings",
        [IRK_SECTION_DIALECTS] = "dialects",
        [IRK_SECTION_ENTRIES] = "attributes and types",
        [IRK_SECTION_ENTRY_OFFSETS] = "attribute and type offsets",
        [IRK_SECTION_IR] = "IR",
        [IRK_SECTION_RESOURCES] = "resources",
        [IRK_SECTION_RESOURCE_OFFSETS] = "resource offsets",
        [IRK_SECTION_DIALECT_VERSION] = "dialect version",
        [IRK_SECTION_PROPERTIES] = "properties",
    };
    return names[section];
}

uint32_t irk_read_alignment(irk_cursor *cursor) {
    size_t offset = cursor->position;
    uint64_t alignment = irk_read_varint(cursor);
    if (!alignment || (alignment & (alignment - 1)) || alignment > IRK_MAX_ALIGNMENT) {
        irk_cursor_fail(cursor, IRK_MALFORMED, offset, "the alignment %ju is not a power of two up to %d",
                        (uintmax_t)alignment, IRK_MAX_ALIGNMENT);
        return 1;
    }
    return (uint32_t)alignment;
}

void irk_skip_padding(irk_cursor *cursor, uint32_t alignment) {
    while (cursor->position % alignment && irk_cursor_ok(cursor)) {
        size_t offset = cursor->position;
        if (irk_read_byte(cursor) != IRK_PADDING) {
            irk_cursor_fail(cursor, IRK_MALFORMED, offset, "a padding byte is not 0xCB");
        }
    }
}

irk_cursor irk_read_section(irk_cursor *cursor, irk_section *section, bool *is_aligned) {
    size_t offset = cursor->position;
    unsigned head = irk_read_byte(cursor);
    unsigned id = head & ~(unsigned)IRK_SECTION_IS_ALIGNED;
    if (id >= IRK_SECTION_COUNT) {
        irk_cursor_fail(cursor, IRK_MALFORMED, offset, "there is no section with the id %u", id);
        id = 0;
    }
    *section = (irk_section)id;
    *is_aligned = head & IRK_SECTION_IS_ALIGNED;
    uint64_t size = irk_read_varint(cursor);
    if (*is_aligned) {
        irk_skip_padding(cursor, irk_read_alignment(cursor));
    }
    if (size > irk_cursor_left(cursor)) {
        irk_cursor_fail(cursor, IRK_TRUNCATED, offset,
                        "the %s section is cut short: it has %ju bytes and %zu remain",
                        irk_section_name(*section), (uintmax_t)size, irk_cursor_left(cursor));
    }
    return irk_read_span(cursor, size);
}

irk_cursor irk_read_inner_section(irk_cursor *cursor, irk_section wanted, bool *is_aligned) {
    size_t offset = cursor->position;
    irk_section section = wanted;
    irk_cursor content = irk_read_section(cursor, &section, is_aligned);
    if (section != wanted) {
        irk_cursor_fail(cursor, IRK_MALFORMED, offset, "a %s section stands where a %s section belongs",
                        irk_section_name(section), irk_section_name(wanted));
    }
    return content;
}

/* Returns the producer. */
static irk_string read_header(irk_cursor *cursor, uint32_t *format) {
    irk_read_bytes(cursor, strlen(IRK_MAGIC));
    size_t offset = cursor->position;
    uint64_t version = irk_read_varint(cursor);
    if (version > IRK_NEWEST_FORMAT) {
        irk_cursor_fail(cursor, IRK_UNSUPPORTED, offset,
                        "the bytecode format %ju is newer than irkit, which reads 0 to %d",
                        (uintmax_t)version, IRK_NEWEST_FORMAT);
    }
    *format = (uint32_t)version;
    size_t size = strnlen((const char *)cursor->file + cursor->position, irk_cursor_left(cursor));
    if (size == irk_cursor_left(cursor)) {
        irk_cursor_fail(cursor, IRK_TRUNCATED, cursor->position,
                        "the file is cut short in its producer string");
    }
    irk_string producer = irk_read_bytes(cursor, size);
    irk_read_byte(cursor);
    return producer;
}

static bool is_required(irk_section section, const irk_sections *sections, uint32_t format) {
    switch (section) {
    case IRK_SECTION_RESOURCES:
        return sections->of[IRK_SECTION_RESOURCE_OFFSETS].file != NULL;
    case IRK_SECTION_RESOURCE_OFFSETS:
        return sections->of[IRK_SECTION_RESOURCES].file != NULL;
    case IRK_SECTION_DIALECT_VERSION:
        return false;
    case IRK_SECTION_PROPERTIES:
        return format >= IRK_FORMAT_PROPERTIES;
    default:
        return true;
    }
}

static void read_sections(irk_cursor *cursor, uint32_t format, irk_sections *sections) {
    *sections = (irk_sections){0};
    while (irk_cursor_continues(cursor)) {
        size_t offset = cursor->position;
        irk_section section = IRK_SECTION_STRINGS;
        bool is_aligned = false;
        irk_cursor content = irk_read_section(cursor, &section, &is_aligned);
        if (sections->of[section].file || section == IRK_SECTION_DIALECT_VERSION) {
            irk_cursor_fail(cursor, IRK_MALFORMED, offset, "there is one %s section too many",
                            irk_section_name(section));
        }
        sections->of[section] = content;
    }
    for (irk_section section = 0; section < IRK_SECTION_COUNT; section++) {
        if (!sections->of[section].file && is_required(section, sections, format)) {
            irk_cursor_fail(cursor, IRK_TRUNCATED, cursor->end, "the file ends without its %s section",
                            irk_section_name(section));
        }
    }
}

bool irk_find_sections(irk_module *module, irk_sections *sections, irk_read_error *error) {
    error->status = IRK_OK;
    irk_cursor cursor = {.file = module->file.data, .end = module->file.size, .error = error};
    uint32_t format = 0;
    read_header(&cursor, &format);
    read_sections(&cursor, format, sections);
    return irk_cursor_ok(&cursor);
}

static bool read_content(irk_module *module, irk_sections *sections) {
    irk_cursor *resource_offsets = &sections->of[IRK_SECTION_RESOURCE_OFFSETS];
    return irk_read_tables(module, sections) &&
           (!resource_offsets->file ||
            irk_read_resources(module, resource_offsets, &sections->of[IRK_SECTION_RESOURCES])) &&
           irk_read_top_block(module, &sections->of[IRK_SECTION_IR]);
}

static irk_status refuse_release(const irk_module *module, uint32_t release) {
    irk_releases open = module->provenance.candidates;
    irk_buffer list = {.context = module->context};
    irk_spell_releases(open | (irk_may_be_interim(open) ? IRK_RELEASE(IRK_INTERIM_RELEASE) : 0), &list);
    irk_status status =
        irk_error(module->context, IRK_UNSUPPORTED, (irk_place){.file = irk_string_of(module->name)},
                  "cannot read the file as of release %u: its producer, '%.*s', stands for release %s",
                  release, IRK_SPELL(module->producer), irk_buffer_text(&list));
    irk_buffer_free(&list);
    return status;
}

irk_status irk_read_bytecode(irk_module *module, irk_string data, uint32_t release) {
    module->file.data = (const uint8_t *)data.data;
    module->file.size = data.size;
    module->load_body = irk_read_body;
    irk_read_error error;
    irk_cursor cursor = irk_file_cursor(&module->file, data, &error);
    irk_sections sections;
    module->producer = read_header(&cursor, &module->format);
    module->provenance = irk_provenance_of(module->producer, module->format);
    if (release && irk_cursor_ok(&cursor) && !irk_provenance_choose(&module->provenance, release)) {
        return refuse_release(module, release);
    }
    module->file.provenance = module->provenance;
    read_sections(&cursor, module->format, &sections);
    if (!irk_cursor_ok(&cursor) || !read_content(module, &sections)) {
        irk_module_fail_reading(module, &error);
    }
    return irk_module_status(module);
}
