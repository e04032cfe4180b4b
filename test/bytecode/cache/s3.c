#include "bytecode/cache/s3.h"
#include "test/bytecode/cache/loopback.h"

#include <unistd.h>

#define MINIO IRK_SOURCE_DIR "/build-tools/minio-server/bin/minio"
#define LONG_SECRET SECRET "/+" SECRET

static void set_variables(void) {
    const char *unset[] = {"AWS_SESSION_TOKEN", "AWS_REGION",          "AWS_DEFAULT_REGION",
                           "AWS_ENDPOINT_URL",  "AWS_ENDPOINT_URL_S3", "AWS_CA_BUNDLE"};
    for (size_t i = 0; i < IRK_COUNT_OF(unset); i++) {
        unsetenv(unset[i]);
    }
    setenv("AWS_ACCESS_KEY_ID", "builder", true);
    setenv("AWS_SECRET_ACCESS_KEY", LONG_SECRET, true);
    bypass_proxies();
}

TestSuite(s3, .init = set_variables, .fini = stop_server);

/* The URL, or else the problem. Nothing is contacted. */
static const char *url_of(const char *place) {
    irk_s3_access access;
    const char *problem = irk_s3_access_find(test_context(), place, &access);
    const char *url = problem ? problem : test_keep(irk_buffer_string(&access.url)).data;
    irk_s3_access_free(&access);
    return url;
}

Test(s3, the_url_follows_the_bucket_and_the_variables) {
    cr_assert_str_eq(url_of("s3://models"), "https://models.s3.us-east-1.amazonaws.com/");
    setenv("AWS_DEFAULT_REGION", "cn-north-1", true);
    cr_assert_str_eq(url_of("s3://models/a//b c+?/"),
                     "https://models.s3.cn-north-1.amazonaws.com.cn/a/b%20c%2B%3F/");
    setenv("AWS_REGION", "eu-west-1", true);
    cr_assert_str_eq(url_of("s3://my.models/a"), "https://s3.eu-west-1.amazonaws.com/my.models/a/");
    setenv("AWS_ENDPOINT_URL", "http://127.0.0.1:1/", true);
    cr_assert_str_eq(url_of("s3://models/a"), "http://127.0.0.1:1/models/a/");
    setenv("AWS_ENDPOINT_URL_S3", "http://127.0.0.1:2", true);
    cr_assert_str_eq(url_of("s3://models/a"), "http://127.0.0.1:2/models/a/");
}

Test(s3, variables_that_cannot_work_are_named) {
    TEST_ASSERT_CONTAINS(url_of("s3://127.0.0.1:9000/models"), "goes in AWS_ENDPOINT_URL");
    setenv("AWS_ENDPOINT_URL", "127.0.0.1:1", true);
    TEST_ASSERT_CONTAINS(url_of("s3://models"), "AWS_ENDPOINT_URL must be");
    setenv("AWS_REGION", "a/b", true);
    TEST_ASSERT_CONTAINS(url_of("s3://models"), "AWS_REGION");
    setenv("AWS_SESSION_TOKEN", "a\nb", true);
    TEST_ASSERT_CONTAINS(url_of("s3://models"), "line break");
    unsetenv("AWS_SECRET_ACCESS_KEY");
    TEST_ASSERT_CONTAINS(url_of("s3://models"), "set AWS_ACCESS_KEY_ID");
}

static void start_minio(void) {
    if (access(MINIO, X_OK) != 0) {
        cr_skip_test("there is no " MINIO "; ./dev.sh test installs it");
    }
    int port = free_port();
    SHELL("mkdir -p data/models");
    setenv("AWS_ENDPOINT_URL", test_format("http://127.0.0.1:%d", port), true);
    setenv("AWS_REGION", "eu-west-1", true);
    start_server(port, test_format("env HOME=. MINIO_ROOT_USER=builder MINIO_ROOT_PASSWORD=" LONG_SECRET
                                   " MINIO_SITE_REGION=eu-west-1 "
                                   "MINIO_UPDATE=off MINIO_BROWSER=off " MINIO
                                   " server data --address 127.0.0.1:%d",
                                   port));
    SHELL("for i in $(seq 100); do echo | irkit cache put ready - --cache s3://models 2> said && exit; sleep "
          "0.2; done; cat said >&2; false");
}

static void check_refusal(const char *variables, const char *bucket, const char *cause) {
    test_result result =
        test_run(IRK_LITERAL(""), "%s irkit cache get ready --cache s3://%s", variables, bucket);
    cr_assert_eq(result.status, 1);
    TEST_ASSERT_CONTAINS(result.err.data, cause);
    TEST_ASSERT_LACKS(result.err.data, SECRET);
}

Test(s3, minio_takes_signed_requests_and_says_why_it_refuses_others) {
    start_minio();
    test_result miss = test_run(IRK_LITERAL(""), "irkit cache get key --cache s3://models/ci");
    cr_assert_str_eq(miss.err.data, "irkit: remark: the cache has nothing under 'key'\n");
    check_sharing("'s3://models/a b+c=d/ci'");
    cr_assert_leq(NUMBER("ls 'data/models/a b+c=d/ci' | wc -l"), NUMBER("ls near/*/*.irkchunk | wc -l") + 4);
    check_refusal("AWS_SECRET_ACCESS_KEY=wrong" SECRET, "models", "SignatureDoesNotMatch");
    check_refusal("AWS_ACCESS_KEY_ID=" SECRET, "models", "InvalidAccessKeyId");
    check_refusal("AWS_SESSION_TOKEN=" SECRET, "models", "InvalidToken");
    check_refusal("AWS_REGION=us-west-2", "models", "AuthorizationHeaderMalformed");
    check_refusal("", "misspelt", "NoSuchBucket");
}
