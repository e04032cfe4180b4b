/* A cache directory needs no locks: objects appear by renaming, and any of them may vanish at any time.
 *
 *   DIRECTORY/xy/NAME.irkentry         xy are the first digits of NAME; its modification time is its last use
 *   DIRECTORY/xy/NAME.irkchunk         its modification time is when a put last needed it
 *   DIRECTORY/xy/NAME.irktemp-XXXXXX   on its way in
 *   DIRECTORY/usage.irkledger          see ledger.c */
#ifndef IRK_BYTECODE_CACHE_DIRECTORY_H
#define IRK_BYTECODE_CACHE_DIRECTORY_H

#include "bytecode/cache/store.h"

#include <sys/stat.h>

#define IRK_ENTRY_SUFFIX ".irkentry"
#define IRK_CHUNK_SUFFIX ".irkchunk"
#define IRK_TEMPORARY_SUFFIX ".irktemp-"

/* Writes the path of an object into PATH_MAX bytes. False, with errno set, if it is too long. */
bool irk_object_path(const irk_store *directory, irk_object_kind kind, irk_digest name, char *path);

/* Both are false, with errno set, on failure. */
bool irk_directory_stat(const irk_store *directory, irk_object_kind kind, irk_digest name,
                        struct stat *facts);
bool irk_directory_remove(const irk_store *directory, irk_object_kind kind, irk_digest name);

/* Notes that `size` bytes were added. Returns whether the directory is surely still within its limit. */
bool irk_ledger_add(const irk_store *directory, uint64_t size);

/* Replaces the ledger's estimate by a count. */
void irk_ledger_reset(const irk_store *directory, uint64_t size);

/* Counts the directory, and if it is over its limit deletes what was least recently used. The entry `newest`
 * goes last. */
void irk_directory_evict(irk_store *directory, irk_digest newest);

#endif
