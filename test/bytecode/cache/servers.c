/* Real servers and faulty stand-ins, all on the loopback address. */
#include "test/bytecode/cache/loopback.h"

#include <sys/socket.h>
#include <unistd.h>

TestSuite(servers, .init = bypass_proxies, .fini = stop_server);

static const char *start_redis(void) {
    int port = free_port();
    start_server(
        port, test_format("redis-server --bind 127.0.0.1 --port %d --save '' --requirepass " SECRET, port));
    return test_format("redis://127.0.0.1:%d/2", port);
}

/* `settings` follow the port of `listen`. */
static const char *start_nginx(const char *settings) {
    int port = free_port();
    test_put_file("users", IRK_LITERAL("builder:{PLAIN}" SECRET "\n"));
    test_put_file(
        "nginx.conf",
        irk_string_of(test_format(
            "daemon off; master_process off; pid nginx.pid; user %s; events {}\n"
            "http { access_log requests; client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t;\n"
            "uwsgi_temp_path t; scgi_temp_path t; server { listen 127.0.0.1:%d %s; root served;\n"
            "auth_basic cache; auth_basic_user_file users; dav_methods PUT; create_full_put_path on; } }",
            SHELL("id -un | tr -d '\\n'").out.data, port, settings)));
    start_server(port, "nginx -e stderr -p . -c nginx.conf");
    return test_format("http%s://127.0.0.1:%d/ac", strstr(settings, "ssl") ? "s" : "", port);
}

static void check_server(const char *url, const char *user) {
    const char *login = test_format("export IRKIT_CACHE_USER=%s IRKIT_CACHE_SECRET=" SECRET " &&", user);
    test_result miss = test_run(IRK_LITERAL(""), "%s irkit cache get key --cache %s", login, url);
    cr_assert_str_eq(miss.err.data, "irkit: remark: the cache has nothing under 'key'\n");
    SHELL("%s echo no | irkit cache put key - --cache %s --cache-read-only", login, url);
    cr_assert_eq(test_run(IRK_LITERAL(""), "%s irkit cache get key --cache %s", login, url).status, 1);
    test_result put =
        SHELL("%s head -c 200000 /dev/urandom | tee artifact | irkit cache put key - --cache %s", login, url);
    cr_assert_str_eq(put.err.data, "");
    SHELL("%s irkit cache get key --cache front,%s | cmp - artifact", login, url);

    test_result refused = test_run(
        IRK_LITERAL(""), "%s IRKIT_CACHE_SECRET=wrong-" SECRET " irkit cache put key artifact --cache %s",
        login, url);
    cr_assert_eq(refused.status, 1);
    TEST_ASSERT_CONTAINS(refused.err.data, "warning: going on without the cache server");
    TEST_ASSERT_LACKS(refused.err.data, SECRET);

    stop_server();
    cr_assert_str_eq(SHELL("irkit cache get key --cache front,%s | cmp - artifact", url).err.data, "");
}

Test(servers, redis_stores_entries_and_fills_the_directory_in_front) {
    check_server(start_redis(), "");
}

Test(servers, nginx_stores_entries_and_fills_the_directory_in_front) {
    check_server(start_nginx(""), "builder");
}

static void log_in(const char *user) {
    setenv("IRKIT_CACHE_USER", user, true);
    setenv("IRKIT_CACHE_SECRET", SECRET, true);
}

static const char *redis_command(const char *url, const char *command) {
    return SHELL("REDISCLI_AUTH=" SECRET " redis-cli -u %s %s", url, command).out.data;
}

Test(servers, redis_shares_chunks) {
    const char *url = start_redis();
    log_in("");
    check_sharing(url);
    const char *count =
        strstr(redis_command(url, "info commandstats"), "cmdstat_set:calls=") + strlen("cmdstat_set:calls=");
    cr_assert_leq(strtol(count, NULL, 10), NUMBER("ls near/*/*.irkchunk | wc -l") + 4);
}

Test(servers, redis_is_reached_again_after_it_closed_the_connection) {
    const char *url = start_redis();
    irk_cache *cache = NULL;
    cr_assert_eq(irk_cache_open(test_context(), url, &cache), IRK_OK);
    irk_cache_set_credentials(cache, NULL, SECRET);
    cr_assert_null(fetched(cache, "key"));
    cr_assert_str_eq(redis_command(url, "client kill type normal"), "1\n");
    cr_assert_eq(irk_cache_put(cache, IRK_LITERAL("key"), IRK_LITERAL("artifact")), IRK_OK);
    cr_assert_str_eq(redis_command(url, "dbsize"), "1\n");
    cr_assert_str_eq(test_diagnostics(), "");
    irk_cache_destroy(cache);
}

Test(servers, nginx_gets_only_the_chunks_that_it_lacks_or_has_damaged) {
    const char *url =
        start_nginx("; error_page 404 =403 /forbidden; location /forbidden { return 403; } autoindex off");
    log_in("builder");
    check_sharing(url);
    cr_assert_gt(NUMBER("grep -c 'GET.* 403 ' requests"), 0);
    long put_count = NUMBER("grep -c PUT requests");
    cr_assert_leq(put_count, NUMBER("ls near/*/*.irkchunk | wc -l") + 4);
    SHELL("echo harm > $(ls served/ac/*$(basename $(ls near/*/*.irkchunk | head -1) .irkchunk)) && ! irkit "
          "cache get longer --cache %s",
          url);
    SHELL("irkit cache put longer longer --cache %s && irkit cache get longer --cache %s | cmp - longer", url,
          url);
    cr_assert_eq(NUMBER("grep -c PUT requests"), put_count + 2);
}

Test(servers, a_long_transfer_is_no_stall) {
    const char *url = start_nginx("; limit_rate 50k; output_buffers 1 4k");
    log_in("builder");
    put_noise("a", 120000, 1);
    SHELL("irkit cache put a a --cache %s && irkit cache get a --cache %s --cache-timeout 1500 | cmp - a",
          url, url);
}

Test(servers, a_private_authority_is_trusted_only_if_it_is_named) {
    SHELL("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=test "
          "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem");
    const char *url = start_nginx("ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem");
    log_in("builder");
    SHELL("! env -u SSL_CERT_FILE irkit cache put a cert.pem --cache %s && test ! -e served", url);
    SHELL("export SSL_CERT_FILE=cert.pem && irkit cache put a cert.pem --cache %s && irkit cache get a "
          "--cache %s | cmp - cert.pem",
          url, url);
}

Test(servers, a_directory_that_refuses_an_artifact_does_not_keep_its_older_one) {
    const char *url = start_redis();
    log_in("");
    put_noise("new", 300000, 1);
    SHELL("export IRKIT_CACHE=c,%s && echo old | irkit cache put key - && irkit cache put key new "
          "--cache-size 1K && "
          "irkit cache get key | cmp - new",
          url);
}

Test(servers, a_passing_error_is_tried_again_and_no_put_waits_for_leave) {
    const char *replies[] = {"HTTP/1.1 503 Slow Down\r\nConnection: close\r\n\r\n", "",
                             "HTTP/1.1 201 Created\r\nConnection: close\r\n\r\n"};
    int port = 0;
    int listener = listen_anywhere(&port);
    if (is_forked_server()) {
        for (size_t i = 0; i < IRK_COUNT_OF(replies); i++) {
            int client = accept(listener, NULL, NULL);
            char request[4096] = "";
            bool is_plain = recv(client, request, sizeof request - 1, 0) > 0 && !strstr(request, "Expect");
            send(client, replies[i], is_plain ? strlen(replies[i]) : 0, MSG_NOSIGNAL);
            close(client);
        }
        _exit(0);
    }
    close(listener);
    cr_assert_str_eq(SHELL("echo x | irkit cache put key - --cache http://127.0.0.1:%d", port).err.data, "");
}

/* Answers each connection with `reply` and then, if it drips, with a byte now and then for a minute. */
static int start_faulty_server(const char *reply, bool drips) {
    int port = 0;
    int listener = listen_anywhere(&port);
    if (is_forked_server()) {
        for (int served = 0; served < 8; served++) {
            int client = accept(listener, NULL, NULL);
            char request[4096];
            bool is_open = recv(client, request, sizeof request, 0) > 0 &&
                           send(client, reply, strlen(reply), MSG_NOSIGNAL) >= 0;
            for (int sent = 0; drips && is_open && sent < 3000; sent++) {
                usleep(20000);
                is_open = send(client, "x", 1, MSG_NOSIGNAL) == 1;
            }
            close(client);
        }
        _exit(0);
    }
    close(listener);
    return port;
}

static void check_fault(const char *scheme, int port, const char *cause) {
    test_put_file("in", test_mlir_opt(IRK_LITERAL("module {}"), "--emit-bytecode"));
    test_result result =
        SHELL("timeout 30 irkit opt in -o out --cache %s://127.0.0.1:%d --cache-timeout 300 && cmp in out",
              scheme, port);
    TEST_ASSERT_CONTAINS(result.err.data, test_format("%s://127.0.0.1:%d: warning: ", scheme, port));
    TEST_ASSERT_CONTAINS(result.err.data, cause);
    cr_assert_eq(strchr(result.err.data, '\n'), result.err.data + result.err.size - 1, "one warning");
    stop_server();
}

Test(servers, one_that_is_down_costs_a_warning) {
    check_fault("redis", free_port(), "Connection refused");
    check_fault("http", free_port(), "connect to server");
}

Test(servers, one_that_drips_bytes_is_given_up_on) {
    check_fault("redis", start_faulty_server("$1000000\r\n", true), "timed out");
    check_fault("http", start_faulty_server("HTTP/1.1 200 OK\r\nContent-Length: 1000000\r\n\r\n", true),
                "Timeout");
}

Test(servers, garbage_is_never_taken_for_an_entry) {
    check_fault("redis", start_faulty_server("\1\2\3", false), "Protocol error");
    check_fault("redis", start_faulty_server("$4\r\njunk\r\n", false), "is damaged");
    check_fault("http", start_faulty_server("\1\2\3", false), "going on without");
    check_fault("http", start_faulty_server("HTTP/1.1 200 OK\r\nContent-Length: 4\r\n\r\njunk", false),
                "is damaged");
}

Test(servers, credentials_in_a_url_are_refused_and_not_repeated) {
    test_result result =
        test_run(IRK_LITERAL(""), "irkit cache get key --cache redis://me:" SECRET "@127.0.0.1");
    cr_assert_eq(result.status, 2);
    TEST_ASSERT_LACKS(result.err.data, SECRET);
}
