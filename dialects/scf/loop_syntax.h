/* The custom forms of the loops. */
#ifndef IRK_DIALECTS_SCF_LOOP_SYNTAX_H
#define IRK_DIALECTS_SCF_LOOP_SYNTAX_H

#include "ir/text/format/form.h"

void irk_scf_parse_for(irk_parser *parser);
bool irk_scf_print_for(const irk_form_writer *writer);
void irk_scf_parse_parallel(irk_parser *parser);
bool irk_scf_print_parallel(const irk_form_writer *writer);
void irk_scf_parse_forall(irk_parser *parser);
bool irk_scf_print_forall(const irk_form_writer *writer);

/* What became `scf.forall` in release 17. */
void irk_scf_parse_foreach_thread(irk_parser *parser);
bool irk_scf_print_foreach_thread(const irk_form_writer *writer);

#endif
