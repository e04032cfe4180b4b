/* A cache directory needs no locks: entries appear by renaming, and any of them may vanish at any time.
 *
 *   DIRECTORY/xy/NAME.irkentry         xy are the first digits of NAME; its modification time is its last use
 *   DIRECTORY/xy/NAME.irktemp-XXXXXX   on its way in
 *   DIRECTORY/usage.irkledger          see ledger.c */
#ifndef IRK_BYTECODE_CACHE_DIRECTORY_H
#define IRK_BYTECODE_CACHE_DIRECTORY_H

#include "bytecode/cache/store.h"

#define IRK_ENTRY_SUFFIX ".irkentry"
#define IRK_TEMPORARY_SUFFIX ".irktemp-"

/* Writes the path of an entry into PATH_MAX bytes. False, with errno set, if it is too long. */
bool irk_entry_path(const irk_cache *cache, const char *name, const char *suffix, char *path);

/* Appends a file's content. False, with errno set, on failure. */
bool irk_read_whole_file(const char *path, irk_buffer *content);

/* Notes that an entry of `size` bytes was added, and evicts if the directory may now be over its limit. */
void irk_ledger_add(irk_cache *cache, uint64_t size);

/* Replaces the ledger's estimate by a count. */
void irk_ledger_reset(const irk_cache *cache, uint64_t size);

/* Counts the directory, and deletes the least recently used entries if it is over its limit. */
void irk_directory_evict(irk_cache *cache);

#endif
