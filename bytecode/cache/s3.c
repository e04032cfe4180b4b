#include "bytecode/cache/s3.h"

#include "bytecode/cache/store.h"

#include <stdio.h>

#define LOWER_CASE_AND_DIGITS "abcdefghijklmnopqrstuvwxyz0123456789"
#define UNRESERVED LOWER_CASE_AND_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZ-._~"

static const char *either_variable(const char *first, const char *second) {
    return irk_environment(first) ? irk_environment(first) : irk_environment(second);
}

static bool consists_of(irk_string text, const char *characters) {
    return strspn(text.data, characters) >= text.size;
}

static bool fits_in_header(const char *value) {
    return !value || !strpbrk(value, "\r\n");
}

/* The signature covers the path as it is sent, so that must be encoded exactly as S3 does it. */
static void append_path(irk_buffer *url, irk_string path) {
    while (path.size) {
        irk_string folder = irk_string_split(&path, '/');
        for (size_t i = 0; i < folder.size; i++) {
            irk_buffer_format(url, strchr(UNRESERVED, folder.data[i]) ? "%c" : "%%%02X",
                              (uint8_t)folder.data[i]);
        }
        irk_buffer_append_text(url, folder.size ? "/" : "");
    }
}

/* Amazon wants the bucket in the host's name, unless a dot in it would break the certificate's wildcard. */
static void append_amazon_url(irk_buffer *url, irk_string bucket, const char *region, irk_string prefix) {
    bool is_in_host = consists_of(bucket, LOWER_CASE_AND_DIGITS "-");
    irk_buffer_format(url, "https://%.*s%ss3.%s.amazonaws.com%s/", is_in_host ? (int)bucket.size : 0,
                      bucket.data, is_in_host ? "." : "", region,
                      irk_string_starts_with(irk_string_of(region), "cn-") ? ".cn" : "");
    append_path(url, is_in_host ? IRK_LITERAL("") : bucket);
    append_path(url, prefix);
}

static const char *find_url(const char *place, const char *region, irk_buffer *url) {
    irk_string path = irk_string_drop(irk_string_of(place), strlen("s3://"));
    irk_string prefix = path;
    irk_string bucket = irk_string_split(&prefix, '/');
    if (!consists_of(bucket, UNRESERVED)) {
        return "that is no name of a bucket; a server's address goes in AWS_ENDPOINT_URL";
    }
    const char *endpoint = either_variable("AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL");
    if (!endpoint) {
        append_amazon_url(url, bucket, region, prefix);
        return NULL;
    }
    irk_string start = irk_string_of(endpoint);
    if (!(irk_string_starts_with(start, "http://") || irk_string_starts_with(start, "https://")) ||
        strpbrk(endpoint, "@?#")) {
        return "AWS_ENDPOINT_URL must be http(s)://HOST[:PORT][/PATH]";
    }
    irk_buffer_format(url, "%s%s", endpoint, endpoint[start.size - 1] == '/' ? "" : "/");
    append_path(url, path);
    return NULL;
}

const char *irk_s3_access_find(irk_context *context, const char *place, irk_s3_access *access) {
    irk_buffer empty = {.context = context};
    *access = (irk_s3_access){empty, empty, empty, irk_environment("AWS_ACCESS_KEY_ID"),
                              irk_environment("AWS_SECRET_ACCESS_KEY")};
    const char *token = irk_environment("AWS_SESSION_TOKEN");
    const char *region = either_variable("AWS_REGION", "AWS_DEFAULT_REGION");
    region = region ? region : "us-east-1";
    if (!access->key_id || !access->secret_key) {
        return "set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY";
    }
    if (!fits_in_header(access->key_id) || !fits_in_header(token)) {
        return "AWS_ACCESS_KEY_ID or AWS_SESSION_TOKEN has a line break in it";
    }
    if (!consists_of(irk_string_of(region), UNRESERVED)) {
        return "AWS_REGION is no name of a region";
    }
    irk_buffer_format(&access->signing, "aws:amz:%s:s3", region);
    if (token) {
        irk_buffer_format(&access->token_header, "x-amz-security-token: %s", token);
    }
    return find_url(place, region, &access->url);
}

void irk_s3_access_free(irk_s3_access *access) {
    irk_buffer_free(&access->url);
    irk_buffer_free(&access->signing);
    irk_buffer_free(&access->token_header);
}

static bool has_code(irk_string body, const char *code) {
    char element[64];
    (void)snprintf(element, sizeof element, "<Code>%s</Code>", code);
    return irk_string_contains(body, irk_string_of(element));
}

const char *irk_s3_lasting_error(irk_string body) {
    static const char *const codes[] = {"AllAccessDisabled",    "AuthorizationHeaderMalformed",
                                        "ExpiredToken",         "InvalidAccessKeyId",
                                        "InvalidBucketName",    "InvalidToken",
                                        "InvalidTokenId",       "NoSuchBucket",
                                        "PermanentRedirect",    "RequestTimeTooSkewed",
                                        "SignatureDoesNotMatch"};
    for (size_t i = 0; i < IRK_COUNT_OF(codes); i++) {
        if (has_code(body, codes[i])) {
            return codes[i];
        }
    }
    return NULL;
}

bool irk_s3_is_passing_error(irk_string body) {
    return has_code(body, "RequestTimeout") || has_code(body, "OperationAborted");
}
