/* What `s3://BUCKET/PREFIX` means in HTTP. All of it comes from the URL and the AWS_ variables: no file is
 * read, and no service is asked for credentials. */
#ifndef IRK_BYTECODE_CACHE_S3_H
#define IRK_BYTECODE_CACHE_S3_H

#include "irkit/buffer.h"

typedef struct {
    irk_buffer url;          /* Of the prefix, ending in a slash. */
    irk_buffer signing;      /* For CURLOPT_AWS_SIGV4. */
    irk_buffer token_header; /* Empty without a session token. */
    const char *key_id;
    const char *secret_key;
} irk_s3_access;

/* Returns NULL, or what is wrong with the URL or the variables. Free `access` either way. */
const char *irk_s3_access_find(irk_context *context, const char *place, irk_s3_access *access);
void irk_s3_access_free(irk_s3_access *access);

/* The code in the body of an error, if it says that no request will work; else NULL. The body itself is never
 * shown, for it repeats credentials. */
const char *irk_s3_lasting_error(irk_string body);

/* Whether the body of an error asks for another attempt, though its status does not. */
bool irk_s3_is_passing_error(irk_string body);

#endif
