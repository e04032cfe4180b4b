/* Modules: one program with its tables, and how it is read and written. */
#ifndef IRKIT_MODULE_H
#define IRKIT_MODULE_H

#include "irkit/context.h"

typedef struct irk_module irk_module;

/* Opens bytecode, text, the flatbuffer of JAX's `Exported.serialize()`, or any of them in a zstd frame, told
 * apart by content. `name` is what diagnostics and locations call the input. `release` is the MLIR release
 * that wrote it, among those that its producer leaves open; or 0, and text is then of release 22.
 * No bytes are an empty module, unless `name` ends in .mlirbc, .bc or .zst.
 *
 * The module borrows `context` and `data` until irk_module_destroy. Bodies, attributes and types of bytecode
 * are decoded on first use. On failure `*module` is NULL and nothing stays allocated. */
IRK_API irk_status irk_module_read(irk_context *context, const void *data, size_t size, const char *name,
                                   uint32_t release, irk_module **module);

/* Reads the file at `path` into memory that the module owns, and opens it as irk_module_read does. What
 * happens to the file afterwards does not touch the module. */
IRK_API irk_status irk_module_open(irk_context *context, const char *path, uint32_t release,
                                   irk_module **module);

/* Stands on a line of its own between the parts of a text. */
#define IRK_PART_MARKER "// -----"

/* Works on one part of an input. The module is destroyed when this returns. */
typedef irk_status irk_part_visitor(void *user, irk_module *module);

/* As irk_module_read, for text that holds several programs between `// -----` markers; bytecode is one part.
 * Lines count from the start of the whole input. A part that cannot be read, or that `visit` fails on, does
 * not stop the others. Returns the first failure. */
IRK_API irk_status irk_module_read_parts(irk_context *context, const void *data, size_t size,
                                         const char *name, uint32_t release, irk_part_visitor *visit,
                                         void *user);

/* Creates a module of the newest release that holds one empty `builtin.module` op. */
IRK_API irk_status irk_module_create(irk_context *context, irk_module **module);

/* Frees the module and ends all handles into it. Accepts NULL. */
IRK_API void irk_module_destroy(irk_module *module);

IRK_API irk_context *irk_module_context(const irk_module *module);

/* Accessors and builders return "none" instead of a status. When the cause is damage in a part that was
 * decoded late, or a lack of memory, the module keeps the first such status and can no longer be written. */
IRK_API irk_status irk_module_status(const irk_module *module);

/* What diagnostics call the module's input. */
IRK_API const char *irk_module_name(const irk_module *module);

/* Whether it was read from bytecode, and not from text or made by calls. */
IRK_API bool irk_module_is_bytecode(const irk_module *module);

/* The bytecode format that the module was read in, from 0 to 6. */
IRK_API uint32_t irk_module_format(const irk_module *module);

IRK_API irk_string irk_module_producer(const irk_module *module);

/* Of a module that came in JAX's flatbuffer, the program of its gradient, which may have one in turn; or
 * NULL. The module owns it, and writes it along with itself. */
IRK_API irk_module *irk_module_gradient(const irk_module *module);

/* The flatbuffer that the module came in; empty if there is none. */
IRK_API irk_string irk_module_flatbuffer(const irk_module *module);

/* Drops that flatbuffer, and the gradient with it. */
IRK_API void irk_module_unwrap(irk_module *module);

/* Puts the module's gradient in its place, and destroys the rest. IRK_INVALID if it has none. */
IRK_API irk_status irk_module_take_gradient(irk_module **module);

/* The MLIR release whose ops the module holds, or 0 if its producer names none that irkit knows. */
IRK_API uint32_t irk_module_release(const irk_module *module);

enum {
    /* Drops unused entries and resources, and numbers the rest by content alone. Needs a codec for every
     * binary entry. Without it tables are only appended to, and what was not changed keeps its bytes. */
    IRK_WRITE_CANONICAL = 1U << 0U,
    /* Wraps the bytecode in a zstd frame with a checksum. */
    IRK_WRITE_COMPRESSED = 1U << 1U,
    /* Drops, with a warning, what the format cannot hold, instead of refusing. */
    IRK_WRITE_ALLOW_LOSSY = 1U << 2U,
};

/* Once ops were cut out of a module, the writer leaves out their names and data. Where it lacks the codecs
 * for that it warns; after this call it refuses. */
IRK_API void irk_module_hide_removed(irk_module *module);

/* Writes bytecode of `format`, which is usually irk_module_format(module). Checks the structure of every
 * body, and calls `sink` only once nothing but `sink` can fail. A module that came in JAX's flatbuffer goes
 * into it again. */
IRK_API irk_status irk_module_write(irk_module *module, uint32_t format, uint32_t flags, irk_sink *sink,
                                    void *user);

#endif
