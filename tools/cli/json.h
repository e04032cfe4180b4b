/* What --json prints. Values are built without checks, and writing fails if any of them ran out of memory. */
#ifndef IRK_TOOLS_CLI_JSON_H
#define IRK_TOOLS_CLI_JSON_H

#include "tools/cli/command.h"

#include <jansson.h>

/* Call it before Jansson is used. */
void irk_json_start(void);

/* JSON holds only UTF-8. In other text, the first gives each byte past ASCII as `\XX`; the second gives null.
 */
json_t *irk_json_text(irk_string text);
json_t *irk_json_text_or_null(irk_string text);

json_t *irk_json_diagnostic(const irk_diagnostic *diagnostic);

/* Each takes the document over. */
irk_status irk_json_print(json_t *document, irk_buffer *out);
irk_status irk_tool_write_json(irk_tool *tool, const char *path, json_t *document);

#endif
