/* A Redis server as a cache. Its own `maxmemory` settings evict. */
#include "bytecode/cache/store.h"

#ifdef IRK_HIREDIS_LIBRARY

#include "ir/support/late_library.h"

#include <errno.h>
#include <hiredis/hiredis.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <time.h>

#define HIREDIS_FUNCTIONS(X)                                                                                 \
    X(freeReplyObject)                                                                                       \
    X(redisBufferRead)                                                                                       \
    X(redisConnectWithTimeout)                                                                               \
    X(redisFormatCommandArgv)                                                                                \
    X(redisFree)                                                                                             \
    X(redisFreeCommand)                                                                                      \
    X(redisGetReplyFromReader)

#define KEY_PREFIX "irkit:1:"

enum {
    DEFAULT_PORT = 6379,
    MAX_WORDS = 3,
    MILLISECONDS_PER_SECOND = 1000,
};

typedef struct {
    HIREDIS_FUNCTIONS(IRK_LATE_POINTER)
    redisContext *link;
    int64_t deadline;
} connection;

static int64_t milliseconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * MILLISECONDS_PER_SECOND + now.tv_nsec / 1000000;
}

/* hiredis limits each read and write, which a server that drips bytes would outlast. So the waiting is done
 * here, against one deadline. */
static bool wait_for(const connection *redis, short event) {
    int64_t left = redis->deadline - milliseconds_now();
    struct pollfd wanted = {.fd = redis->link->fd, .events = event};
    errno = ETIMEDOUT;
    return left > 0 && poll(&wanted, 1, (int)IRK_MIN(left, INT32_MAX)) > 0;
}

/* hiredis's own write would raise SIGPIPE if the server has gone. */
static bool send_command(const connection *redis, const irk_string *words, int count) {
    const char *starts[MAX_WORDS];
    size_t sizes[MAX_WORDS];
    for (int i = 0; i < count; i++) {
        starts[i] = words[i].data;
        sizes[i] = words[i].size;
    }
    char *command = NULL;
    long long size = redis->redisFormatCommandArgv(&command, count, starts, sizes);
    long long sent = 0;
    while (sent < size && wait_for(redis, POLLOUT)) {
        ssize_t more =
            send(redis->link->fd, command + sent, (size_t)(size - sent), MSG_NOSIGNAL | MSG_DONTWAIT);
        if (more < 0 && errno != EAGAIN) {
            break;
        }
        sent += IRK_MAX(more, 0);
    }
    redis->redisFreeCommand(command);
    return sent == size;
}

static redisReply *receive_reply(const connection *redis) {
    void *reply = NULL;
    while (redis->redisGetReplyFromReader(redis->link, &reply) == REDIS_OK && !reply &&
           wait_for(redis, POLLIN) && redis->redisBufferRead(redis->link) == REDIS_OK) {
    }
    return reply;
}

/* Appends a string that the server answers with to `answer`, if that is not NULL. */
static irk_store_result ask(irk_cache *cache, const irk_string *words, int count, irk_buffer *answer) {
    const connection *redis = cache->connection;
    redisReply *reply = send_command(redis, words, count) ? receive_reply(redis) : NULL;
    if (!reply) {
        return irk_server_fault(cache, "%s", redis->link->err ? redis->link->errstr : strerror(errno));
    }
    irk_store_result result = IRK_STORE_DONE;
    if (answer && reply->type == REDIS_REPLY_STRING) {
        irk_buffer_append(answer, reply->str, reply->len);
    } else if (answer && reply->type == REDIS_REPLY_NIL) {
        result = IRK_STORE_MISS;
    } else if (answer || reply->type != REDIS_REPLY_STATUS) {
        /* Only an error's code is shown: its text may repeat the command, and so a password. */
        const char *error = reply->type == REDIS_REPLY_ERROR ? reply->str : "";
        int code_size = (int)strspn(error, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
        result = irk_server_fault(cache, "it answers %.*s with %.*s%s", IRK_SPELL(words[0]), code_size, error,
                                  code_size ? "" : "something else than Redis would");
    }
    redis->freeReplyObject(reply);
    return result;
}

static redisContext *open_link(const irk_cache *cache, const connection *redis) {
    irk_string address = irk_server_address(cache);
    bool is_bracketed = address.data[0] == '[';
    irk_string rest = irk_string_drop(address, is_bracketed);
    char *host = irk_copy_string(cache->context, irk_string_split(&rest, is_bracketed ? ']' : ':'));
    rest = irk_string_drop(rest, is_bracketed);
    int port = rest.size ? (int)strtol(rest.data, NULL, 10) : DEFAULT_PORT;
    struct timeval timeout = {cache->timeout / MILLISECONDS_PER_SECOND,
                              cache->timeout % MILLISECONDS_PER_SECOND * 1000};
    redisContext *link = host ? redis->redisConnectWithTimeout(host, port, timeout) : NULL;
    irk_free(cache->context, host);
    return link;
}

static bool introduce(irk_cache *cache) {
    irk_string address = irk_server_address(cache);
    irk_string database = irk_string_drop(irk_string_of(address.data + address.size), 1);
    irk_string credentials[MAX_WORDS] = {IRK_LITERAL("AUTH")};
    int count = 1;
    if (cache->user) {
        credentials[count++] = irk_string_of(cache->user);
    }
    if (cache->secret) {
        credentials[count++] = irk_string_of(cache->secret);
    }
    return (!cache->secret || ask(cache, credentials, count, NULL) == IRK_STORE_DONE) &&
           (!database.size ||
            ask(cache, (irk_string[]){IRK_LITERAL("SELECT"), database}, 2, NULL) == IRK_STORE_DONE);
}

static bool connect_to_server(irk_cache *cache, connection *redis) {
    static const char *const names[] = {HIREDIS_FUNCTIONS(IRK_LATE_NAME) NULL};
    const char *problem = irk_late_library_load(IRK_HIREDIS_LIBRARY, names, redis);
    if (problem) {
        irk_server_fault(cache, "it needs hiredis (Debian: libhiredis0.14): %s", problem);
        return false;
    }
    redis->link = open_link(cache, redis);
    if (!redis->link || redis->link->err) {
        irk_server_fault(cache, "%s", redis->link ? redis->link->errstr : "out of memory");
        return false;
    }
    return introduce(cache);
}

/* Starts the clock, and connects if this is the first request. */
static bool start_request(irk_cache *cache) {
    bool is_first = !cache->connection;
    connection *redis = is_first ? irk_allocate(cache->context, 1, sizeof *redis) : cache->connection;
    if (!redis) {
        return false;
    }
    cache->connection = redis;
    redis->deadline = milliseconds_now() + cache->timeout;
    return !is_first || connect_to_server(cache, redis);
}

static void disconnect(irk_cache *cache) {
    connection *redis = cache->connection;
    if (redis->link) {
        redis->redisFree(redis->link);
    }
    irk_free(cache->context, redis);
}

/* A GET if `answer` is given, else a SET of `entry`. */
static irk_store_result request(irk_cache *cache, const char *name, irk_string entry, irk_buffer *answer) {
    char key[sizeof KEY_PREFIX + IRK_DIGEST_HEX_SIZE];
    (void)snprintf(key, sizeof key, KEY_PREFIX "%s", name);
    irk_string words[] = {irk_string_of(answer ? "GET" : "SET"), irk_string_of(key), entry};
    return start_request(cache) ? ask(cache, words, answer ? 2 : 3, answer) : IRK_STORE_FAULT;
}

static irk_store_result fetch(irk_cache *cache, const char *name, irk_buffer *entry) {
    return request(cache, name, IRK_LITERAL(""), entry);
}

static irk_store_result keep(irk_cache *cache, const char *name, irk_string entry) {
    return request(cache, name, entry, NULL);
}

const irk_server_protocol irk_redis_protocol = {.fetch = fetch, .keep = keep, .disconnect = disconnect};

#else

const irk_server_protocol irk_redis_protocol = {.missing = "hiredis: install libhiredis-dev"};

#endif
