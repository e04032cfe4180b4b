/* A Redis server as a cache. Its own `maxmemory` settings evict. */
#include "bytecode/cache/store.h"

#ifdef IRK_HIREDIS_LIBRARY

#include "bytecode/cache/patience.h"
#include "ir/support/late_library.h"

#include <errno.h>
#include <hiredis/hiredis.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>

#define HIREDIS_FUNCTIONS(X)                                                                                 \
    X(freeReplyObject)                                                                                       \
    X(redisConnectWithTimeout)                                                                               \
    X(redisFormatCommandArgv) X(redisFree) X(redisFreeCommand) X(redisReaderFeed) X(redisReaderGetReply)

static const char *const key_prefixes[] = {[IRK_OBJECT_ENTRY] = "irkit:1:", [IRK_OBJECT_CHUNK] = "irkit:2:"};

enum {
    DEFAULT_PORT = 6379,
    MAX_WORDS = 3,
    MILLISECONDS_PER_SECOND = 1000,
    READ_SIZE = 1 << 16,
    /* Redis takes values of 512 MiB, and hiredis holds a whole answer. */
    MOST_ANSWER_SIZE = 513 << 20,
};

typedef struct {
    HIREDIS_FUNCTIONS(IRK_LATE_POINTER)
    redisContext *link;
    irk_patience patience;
} connection;

/* hiredis limits each read and write, which a server that drips bytes would outlast. So the waiting is done
 * here. */
static bool wait_for(const connection *redis, short event) {
    struct pollfd wanted = {.fd = redis->link->fd, .events = event};
    for (int left = irk_patience_left(&redis->patience); left; left = irk_patience_left(&redis->patience)) {
        if (poll(&wanted, 1, left) > 0) {
            return true;
        }
    }
    errno = ETIMEDOUT;
    return false;
}

/* Notes what a send or a receive has moved. False, with errno set, if the connection is lost. */
static bool note_moved(connection *redis, ssize_t size) {
    if (size > 0) {
        irk_patience_note_bytes(&redis->patience, (size_t)size);
    }
    errno = size ? errno : ECONNRESET;
    return size > 0 || errno == EAGAIN || errno == EINTR;
}

/* hiredis's own write would raise SIGPIPE if the server has gone. */
static bool send_command(connection *redis, const irk_string *words, int count) {
    const char *starts[MAX_WORDS];
    size_t sizes[MAX_WORDS];
    for (int i = 0; i < count; i++) {
        starts[i] = words[i].data;
        sizes[i] = words[i].size;
    }
    char *command = NULL;
    long long size = redis->redisFormatCommandArgv(&command, count, starts, sizes);
    long long sent = 0;
    for (bool is_open = true; is_open && sent < size && wait_for(redis, POLLOUT);) {
        ssize_t more =
            send(redis->link->fd, command + sent, (size_t)(size - sent), MSG_NOSIGNAL | MSG_DONTWAIT);
        is_open = note_moved(redis, more);
        sent += IRK_MAX(more, 0);
    }
    redis->redisFreeCommand(command);
    return sent == size;
}

static redisReply *receive_reply(connection *redis) {
    redisReader *reader = redis->link->reader;
    void *reply = NULL;
    size_t total = 0;
    while (redis->redisReaderGetReply(reader, &reply) == REDIS_OK && !reply && wait_for(redis, POLLIN)) {
        char piece[READ_SIZE];
        ssize_t size = recv(redis->link->fd, piece, sizeof piece, MSG_DONTWAIT);
        if (!note_moved(redis, size)) {
            return NULL;
        }
        total += (size_t)IRK_MAX(size, 0);
        if (total > MOST_ANSWER_SIZE) {
            errno = EMSGSIZE;
            return NULL;
        }
        redis->redisReaderFeed(reader, piece, (size_t)IRK_MAX(size, 0));
    }
    irk_patience_note_answer(&redis->patience);
    return reply;
}

static bool report_broken_link(irk_store *server) {
    const redisReader *reader = ((const connection *)server->connection)->link->reader;
    return irk_server_fault(server, "%s", reader->err ? reader->errstr : strerror(errno));
}

static void pass_on(irk_string value, irk_request *request) {
    request->is_found = true;
    while (value.size &&
           irk_buffer_sink(request->received, value.data, IRK_MIN(value.size, (size_t)READ_SIZE)) &&
           request->wants_more(request)) {
        value = irk_string_drop(value, READ_SIZE);
    }
}

/* Judges and frees the reply to a command. `fetched` is the request of a GET, and otherwise NULL. */
static bool take_reply(irk_store *server, redisReply *reply, const char *command, irk_request *fetched) {
    bool is_expected = fetched ? reply->type == REDIS_REPLY_STRING || reply->type == REDIS_REPLY_NIL
                               : reply->type == REDIS_REPLY_STATUS;
    if (!is_expected) {
        /* Only an error's code is shown: its text may repeat the command, and so a password. */
        const char *error = reply->type == REDIS_REPLY_ERROR ? reply->str : "";
        int code_size = (int)strspn(error, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
        irk_server_fault(server, "it answers %s with %.*s%s", command, code_size, error,
                         code_size ? "" : "something else than Redis would");
    } else if (reply->type == REDIS_REPLY_STRING) {
        pass_on((irk_string){reply->str, reply->len}, fetched);
    }
    ((const connection *)server->connection)->freeReplyObject(reply);
    return is_expected;
}

static bool tell(irk_store *server, const irk_string *words, int count) {
    redisReply *reply =
        send_command(server->connection, words, count) ? receive_reply(server->connection) : NULL;
    return reply ? take_reply(server, reply, words[0].data, NULL) : report_broken_link(server);
}

static redisContext *open_link(const irk_store *server) {
    const irk_cache *cache = server->cache;
    const connection *redis = server->connection;
    irk_string address = irk_server_address(server);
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

static bool introduce(irk_store *server) {
    const irk_cache *cache = server->cache;
    irk_string address = irk_server_address(server);
    irk_string database = irk_string_drop(irk_string_of(address.data + address.size), 1);
    irk_string credentials[MAX_WORDS] = {IRK_LITERAL("AUTH")};
    int count = 1;
    if (cache->user) {
        credentials[count++] = irk_string_of(cache->user);
    }
    if (cache->secret) {
        credentials[count++] = irk_string_of(cache->secret);
    }
    return (!cache->secret || tell(server, credentials, count)) &&
           (!database.size || tell(server, (irk_string[]){IRK_LITERAL("SELECT"), database}, 2));
}

static void close_link(connection *redis) {
    if (redis->link) {
        redis->redisFree(redis->link);
    }
    redis->link = NULL;
}

static bool connect_anew(irk_store *server) {
    connection *redis = server->connection;
    close_link(redis);
    redis->link = open_link(server);
    if (!redis->link || redis->link->err) {
        return irk_server_fault(server, "%s", redis->link ? redis->link->errstr : "out of memory");
    }
    redis->patience = irk_patience_start(server->cache->timeout);
    return introduce(server);
}

static bool set_up(irk_store *server) {
    static const char *const names[] = {HIREDIS_FUNCTIONS(IRK_LATE_NAME) NULL};
    server->connection = irk_allocate(server->cache->context, 1, sizeof(connection));
    const char *problem = server->connection
                              ? irk_late_library_load(IRK_HIREDIS_LIBRARY, names, server->connection)
                              : "out of memory";
    return problem ? irk_server_fault(server, "it needs hiredis (Debian: libhiredis0.14): %s", problem)
                   : connect_anew(server);
}

static void disconnect(irk_store *server) {
    close_link(server->connection);
    irk_free(server->cache->context, server->connection);
}

/* Sends all commands before it waits for the first reply, which it returns. NULL, with errno set, on failure.
 */
static redisReply *ask(irk_store *server, const irk_request *requests, size_t count, bool is_set) {
    connection *redis = server->connection;
    redis->patience = irk_patience_start(server->cache->timeout);
    for (size_t i = 0; i < count; i++) {
        char hex[IRK_DIGEST_HEX_SIZE + 1];
        char key[2 * IRK_DIGEST_HEX_SIZE];
        irk_digest_spell(requests[i].name, hex);
        (void)snprintf(key, sizeof key, "%s%s", key_prefixes[requests[i].kind], hex);
        irk_string words[] = {irk_string_of(is_set ? "SET" : "GET"), irk_string_of(key), requests[i].sent};
        if (!send_command(redis, words, is_set ? 3 : 2)) {
            return NULL;
        }
    }
    return receive_reply(redis);
}

static bool serve(irk_store *server, irk_request *requests, size_t count, bool is_set) {
    bool was_connected = server->connection;
    if (!was_connected && !set_up(server)) {
        return false;
    }
    redisReply *reply = ask(server, requests, count, is_set);
    /* A server, or something on the way to it, closes a connection that lay idle. */
    if (!reply && was_connected && (errno == ECONNRESET || errno == EPIPE)) {
        if (!connect_anew(server)) {
            return false;
        }
        reply = ask(server, requests, count, is_set);
    }
    for (size_t i = 0; i < count; i++) {
        reply = i ? receive_reply(server->connection) : reply;
        if (!reply) {
            return report_broken_link(server);
        }
        if (!take_reply(server, reply, is_set ? "SET" : "GET", is_set ? NULL : &requests[i])) {
            return false;
        }
    }
    return true;
}

static bool fetch(irk_store *server, irk_request *requests, size_t count) {
    return serve(server, requests, count, false);
}

static bool keep(irk_store *server, irk_request *requests, size_t count) {
    return serve(server, requests, count, true);
}

const irk_protocol irk_redis_protocol = {.fetch = fetch, .keep = keep, .disconnect = disconnect};

#else

const irk_protocol irk_redis_protocol = {.missing = "hiredis: install libhiredis-dev"};

#endif
