/* Contexts, statuses and diagnostics: what every other irkit header builds on. */
#ifndef IRKIT_CONTEXT_H
#define IRKIT_CONTEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define IRK_API extern "C" __attribute__((visibility("default")))
#else
/* Marks the functions that the shared library exports. */
#define IRK_API __attribute__((visibility("default")))
#endif

/* Every status but IRK_OK comes after a diagnostic that names the cause and the place. */
typedef enum {
    IRK_OK,
    IRK_TRUNCATED,   /* The input ends too early. */
    IRK_MALFORMED,   /* The input breaks the rules of its format. */
    IRK_INVALID,     /* The program, or an argument, breaks the rules of the IR. */
    IRK_UNSUPPORTED, /* The request is well formed, but irkit cannot do it or would lose information. */
    IRK_LIMIT,       /* The input is past one of the limits in docs/limits.md. */
    IRK_NO_MEMORY,   /* The allocator or the memory budget ran out. */
    IRK_IO,          /* A file, a server or an output callback failed. */
    IRK_FAILED,      /* A script or a pass failed. */
} irk_status;

/* Borrowed bytes, not NUL-terminated. */
typedef struct {
    const char *data;
    size_t size;
} irk_string;

/* Borrows a NUL-terminated string. */
IRK_API irk_string irk_string_of(const char *text);

/* Holds op definitions, the allocator and the diagnostic handler. Contexts share no state. */
typedef struct irk_context irk_context;

/* Allocates if `block` is NULL, frees if `new_size` is 0, and otherwise resizes, as realloc does.
 * Called from several threads if the context has several. */
typedef void *irk_allocator(void *user, void *block, size_t old_size, size_t new_size);

/* Creates a context that knows the built-in dialects. `allocator` may be NULL for the C library's.
 * Returns NULL if there is no memory. */
IRK_API irk_context *irk_context_create(irk_allocator *allocator, void *user);

/* Frees the context. Its modules must have been destroyed. Accepts NULL. */
IRK_API void irk_context_destroy(irk_context *context);

/* Caps the bytes that the context and its modules hold at once; by default half of the machine's memory.
 * When an allocation fails, the modules that exist at that time fail for good (see irk_module_status). */
IRK_API void irk_context_set_memory_limit(irk_context *context, size_t size);

/* Sets how many threads may work on separate bodies at once; 1 by default. Results never depend on it. */
IRK_API void irk_context_set_thread_count(irk_context *context, uint32_t count);
IRK_API uint32_t irk_context_thread_count(const irk_context *context);

/* Is told of bytes that have been read and are not needed again soon, so that a caller who mapped its files
 * can give the pages back. The bytes may lie anywhere, and must stay readable. */
typedef void irk_page_releaser(void *user, const void *data, size_t size);

/* There is none by default. */
IRK_API void irk_context_set_page_releaser(irk_context *context, irk_page_releaser *release, void *user);

typedef enum {
    IRK_ERROR,
    IRK_WARNING,
    IRK_REMARK,
    IRK_NOTE,
} irk_severity;

/* A message with its place and notes. It and its strings live until the handler returns. */
typedef struct irk_diagnostic irk_diagnostic;

/* Receives diagnostics one at a time, in program order. It must not call back into the context. */
typedef void irk_diagnostic_handler(void *user, const irk_diagnostic *diagnostic);

/* Without a handler, diagnostics are dropped: the library never prints. */
IRK_API void irk_context_set_handler(irk_context *context, irk_diagnostic_handler *handler, void *user);

#define IRK_NO_OFFSET UINT64_MAX

IRK_API irk_severity irk_diagnostic_severity(const irk_diagnostic *diagnostic);

/* The cause, in words. */
IRK_API const char *irk_diagnostic_message(const irk_diagnostic *diagnostic);

/* The file of the op's location, or else the input's name; "" if there is neither. */
IRK_API const char *irk_diagnostic_file(const irk_diagnostic *diagnostic);

/* Counted from 1; 0 if unknown. */
IRK_API uint32_t irk_diagnostic_line(const irk_diagnostic *diagnostic);
IRK_API uint32_t irk_diagnostic_column(const irk_diagnostic *diagnostic);

/* The byte offset in a binary input, or IRK_NO_OFFSET. */
IRK_API uint64_t irk_diagnostic_offset(const irk_diagnostic *diagnostic);

/* The name of the op concerned, or "". */
IRK_API const char *irk_diagnostic_op_name(const irk_diagnostic *diagnostic);

/* The line of text input that `line` names, or "". */
IRK_API const char *irk_diagnostic_source_line(const irk_diagnostic *diagnostic);

/* The note that follows a diagnostic or another note, or NULL. */
IRK_API const irk_diagnostic *irk_diagnostic_next_note(const irk_diagnostic *diagnostic);

/* Takes the next piece of an output. Returning false stops the output with IRK_IO. */
typedef bool irk_sink(void *user, const void *data, size_t size);

/* The version of the library, such as "0.1.0". */
IRK_API const char *irk_version(void);

#endif
