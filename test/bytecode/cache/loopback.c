#include "test/bytecode/cache/loopback.h"

#include <arpa/inet.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static pid_t server;

void stop_server(void) {
    if (server > 0) {
        kill(server, SIGKILL);
        waitpid(server, NULL, 0);
    }
    server = 0;
}

void bypass_proxies(void) {
    setenv("no_proxy", "*", true);
}

static struct sockaddr_in loopback(int port) {
    return (struct sockaddr_in){AF_INET, htons((uint16_t)port), {htonl(INADDR_LOOPBACK)}, {0}};
}

int listen_anywhere(int *port) {
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    struct sockaddr_in address = loopback(0);
    socklen_t size = sizeof address;
    cr_assert(bind(listener, (struct sockaddr *)&address, size) == 0 && listen(listener, 8) == 0 &&
              getsockname(listener, (struct sockaddr *)&address, &size) == 0);
    *port = ntohs(address.sin_port);
    return listener;
}

int free_port(void) {
    int port = 0;
    close(listen_anywhere(&port));
    return port;
}

bool is_forked_server(void) {
    server = fork();
    cr_assert_geq(server, 0);
    return server == 0 && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0;
}

void start_server(int port, const char *command) {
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

void check_sharing(const char *url) {
    put_noise("large", 3000000, 1);
    SHELL("{ echo more; cat large; } > longer && irkit cache put large large --cache %s && irkit cache put "
          "longer longer --cache %s",
          url, url);
    SHELL("irkit cache get large --cache %s | cmp - large", url);
    SHELL("irkit cache get longer --cache near,%s | cmp - longer && irkit cache get longer --cache near | "
          "cmp - longer",
          url);
    SHELL("rm $(ls near/*/*.irkchunk | head -3) && irkit cache get longer --cache near,%s | cmp - longer && "
          "irkit cache verify --cache near",
          url);
}
