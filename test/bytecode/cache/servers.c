/* Real servers and faulty stand-ins, all on the loopback address. */
#include "test/bytecode/cache/support.h"

#include <arpa/inet.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define SECRET "hunter2"

static pid_t server;

static void stop_server(void) {
    if (server > 0) {
        kill(server, SIGKILL);
        waitpid(server, NULL, 0);
    }
    server = 0;
}

static void bypass_proxies(void) {
    setenv("no_proxy", "*", true);
}

TestSuite(servers, .init = bypass_proxies, .fini = stop_server);

static struct sockaddr_in loopback(int port) {
    return (struct sockaddr_in){AF_INET, htons((uint16_t)port), {htonl(INADDR_LOOPBACK)}, {0}};
}

static int listen_anywhere(int *port) {
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    struct sockaddr_in address = loopback(0);
    socklen_t size = sizeof address;
    cr_assert(bind(listener, (struct sockaddr *)&address, size) == 0 && listen(listener, 8) == 0 &&
              getsockname(listener, (struct sockaddr *)&address, &size) == 0);
    *port = ntohs(address.sin_port);
    return listener;
}

static int free_port(void) {
    int port = 0;
    close(listen_anywhere(&port));
    return port;
}

static bool is_forked_server(void) {
    server = fork();
    cr_assert_geq(server, 0);
    return server == 0 && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0;
}

static void start_server(int port, const char *command) {
    const char *script =
        test_format("cd '%s' && PATH=$PATH:/usr/sbin exec %s >server.log 2>&1", test_path("."), command);
    if (is_forked_server()) {
        execlp("sh", "sh", "-c", script, NULL);
        _exit(1);
    }
    struct sockaddr_in address = loopback(port);
    for (int attempt = 0; attempt < 2000; attempt++) {
        int probe = socket(AF_INET, SOCK_STREAM, 0);
        bool is_up = connect(probe, (struct sockaddr *)&address, sizeof address) == 0;
        close(probe);
        if (is_up) {
            return;
        }
        usleep(10000);
    }
    cr_assert_fail("the server does not start: %s", test_get_file("server.log").data);
}

static const char *start_redis(void) {
    int port = free_port();
    start_server(
        port, test_format("redis-server --bind 127.0.0.1 --port %d --save '' --requirepass " SECRET, port));
    return test_format("redis://127.0.0.1:%d/2", port);
}

static const char *start_nginx(void) {
    int port = free_port();
    test_put_file("users", IRK_LITERAL("builder:{PLAIN}" SECRET "\n"));
    test_put_file(
        "nginx.conf",
        irk_string_of(test_format(
            "daemon off; master_process off; pid nginx.pid; user %s; events {}\n"
            "http { access_log off; client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t;\n"
            "uwsgi_temp_path t; scgi_temp_path t; server { listen 127.0.0.1:%d; root served;\n"
            "auth_basic cache; auth_basic_user_file users; dav_methods PUT; create_full_put_path on; } }",
            SHELL("id -un | tr -d '\\n'").out.data, port)));
    start_server(port, "nginx -e stderr -p . -c nginx.conf");
    return test_format("http://127.0.0.1:%d/ac", port);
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

    test_result refused =
        SHELL("%s IRKIT_CACHE_SECRET=wrong-" SECRET " irkit cache put key artifact --cache %s", login, url);
    TEST_ASSERT_CONTAINS(refused.err.data, "warning: going on without the cache server");
    TEST_ASSERT_LACKS(refused.err.data, SECRET);

    stop_server();
    cr_assert_str_eq(SHELL("irkit cache get key --cache front,%s | cmp - artifact", url).err.data, "");
}

Test(servers, redis_stores_entries_and_fills_the_directory_in_front) {
    check_server(start_redis(), "");
}

Test(servers, nginx_stores_entries_and_fills_the_directory_in_front) {
    check_server(start_nginx(), "builder");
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
        SHELL("timeout 30 irkit opt in -o out --cache %s://127.0.0.1:%d --cache-timeout 400 && cmp in out",
              scheme, port);
    TEST_ASSERT_CONTAINS(result.err.data, test_format("%s://127.0.0.1:%d: warning: ", scheme, port));
    TEST_ASSERT_CONTAINS(result.err.data, cause);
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
