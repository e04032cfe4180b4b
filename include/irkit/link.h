/* Cuts symbols out of a module, and merges modules. See irkit/symbols.h for what a symbol and a use are. */
#ifndef IRKIT_LINK_H
#define IRKIT_LINK_H

#include "irkit/ir.h"

/* Erases from a table op all but the given symbols, which lie in it or in tables nested in it, the ops that
 * start by themselves, such as global constructors, and what all those refer to, directly or not. Only the
 * bodies that stay are decoded. Where uses are unknown it warns, and keeps all that might be used. The module
 * is then written without the names and resources of what was erased. */
IRK_API irk_status irk_extract(irk_op table, const irk_op *symbols, uint32_t count);

/* Copies the ops of the other modules behind those of the first. All are valid, of one context and release,
 * and have a `builtin.module` as their root.
 *
 * A declaration resolves to the public definition of its name, or merges with an equal declaration. Symbols
 * that have one of LLVM's linkages resolve by that. A definition that is not public is renamed, with its
 * uses, if its name is taken. Two public definitions of one name are refused, as are declarations and module
 * attributes that disagree. The other modules are edited on the way, and after a failure so may be the first.
 */
IRK_API irk_status irk_link(irk_module *const *modules, uint32_t count);

#endif
