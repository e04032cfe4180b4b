/* The clauses of OpenACC whose values each hold for one type of device. All have one grammar:
 *
 *   clause = nothing | `(` (`[` device, ... `]`)? `,`? group, ... `)`
 *   group  = (item | `{` `devnum:`? item, ... `}`) (`[` device `]`)?
 *   item   = (kind `=`)? %value `:` type | `dim:` attribute
 *
 * `roles` has a letter for each argument of the directive, and so says which parts the clause has:
 *
 *   o t  the operands and their types      v  the attributes of `dim:`, in their place
 *   d    the device of each group          k  the devices that have the keyword alone; brings the parentheses
 *   s    the sizes of groups, in braces    n  whether each group starts with `devnum:`
 *   a    the kind of each item */
#ifndef IRK_DIALECTS_ACC_DEVICE_CLAUSES_H
#define IRK_DIALECTS_ACC_DEVICE_CLAUSES_H

#include "dialects/common/clauses.h"

void irk_acc_parse_clause(irk_form_reader *reader, irk_directive_arguments arguments, const char *roles);
bool irk_acc_print_clause(const irk_form_writer *writer, irk_directive_arguments arguments,
                          const char *roles);

/* `[device]`, or nothing for the device `none`. Printing gives false for an attribute that is no device. */
irk_attribute irk_acc_parse_device(irk_parser *parser);
bool irk_acc_print_device(irk_printer *printer, irk_attribute device);

#endif
