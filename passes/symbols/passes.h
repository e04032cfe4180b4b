/* The passes that work on whole symbol tables. */
#ifndef IRK_PASSES_SYMBOLS_PASSES_H
#define IRK_PASSES_SYMBOLS_PASSES_H

#include "irkit/pass.h"

extern const irk_pass irk_symbol_dce_pass;
extern const irk_pass irk_symbol_privatize_pass;
extern const irk_pass irk_inline_pass;

#endif
