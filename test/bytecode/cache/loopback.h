/* Servers that a test starts on the loopback address, one at a time. */
#ifndef IRK_TEST_BYTECODE_CACHE_LOOPBACK_H
#define IRK_TEST_BYTECODE_CACHE_LOOPBACK_H

#include "test/bytecode/cache/support.h"

#define SECRET "hunter2"

/* For a suite's `init` and `fini`. */
void bypass_proxies(void);
void stop_server(void);

int listen_anywhere(int *port);
int free_port(void);

/* Forks. The child is the server, and ends with the test. */
bool is_forked_server(void);

/* Runs a command in the test's folder, and waits until it listens. */
void start_server(int port, const char *command);

/* Stores "large" and "longer", which have some 75 chunks in common, and gets them back with and without a
 * directory. */
void check_sharing(const char *url);

#endif
