/* The parts of OpenMP's syntax that have files of their own. */
#ifndef IRK_DIALECTS_OMP_SYNTAX_H
#define IRK_DIALECTS_OMP_SYNTAX_H

#include "dialects/common/clauses.h"

/* The clauses that name arguments of a region, and then the region, which is the first argument. The others
 * are the parts of the clauses, in their order, and are told apart by their names. */
void irk_omp_parse_region(irk_form_reader *reader, irk_directive_arguments arguments);
bool irk_omp_print_region(const irk_form_writer *writer, irk_directive_arguments arguments);

/* The handle of a canonical loop and its induction variable are named after the loop's place in its nest. */
void irk_omp_name_handle(irk_printer *printer, irk_op op);
void irk_omp_name_variable(irk_printer *printer, irk_region body);

#endif
