/* The custom forms of `affine.dma_start` and `affine.dma_wait`. */
#ifndef IRK_DIALECTS_AFFINE_DMA_SYNTAX_H
#define IRK_DIALECTS_AFFINE_DMA_SYNTAX_H

#include "ir/text/format/form.h"

void irk_affine_parse_dma(irk_parser *parser);
bool irk_affine_print_dma(const irk_form_writer *writer);

#endif
