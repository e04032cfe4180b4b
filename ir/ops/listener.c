#include "ir/ops/listener.h"

void irk_body_add_listener(irk_body *body, irk_listener *listener) {
    if (body) {
        irk_body_remove_listener(body, listener); /* Adding it twice would make the list a ring. */
        listener->next = body->listeners;
        body->listeners = listener;
    }
}

void irk_body_remove_listener(irk_body *body, irk_listener *listener) {
    if (!body) {
        return;
    }
    for (irk_listener **link = &body->listeners; *link; link = &(*link)->next) {
        if (*link == listener) {
            *link = listener->next;
            return;
        }
    }
}

bool irk_body_is_heard(const irk_body *body) {
    while (body && !body->listeners) {
        body = body->owner.body;
    }
    return body != NULL;
}

#define NOTIFY(edited_body, callback, ...)                                                                   \
    for (const irk_body *body = (edited_body); body; body = body->owner.body) {                              \
        for (const irk_listener *listener = body->listeners; listener; listener = listener->next) {          \
            if (listener->callback) {                                                                        \
                listener->callback(listener->user, __VA_ARGS__);                                             \
            }                                                                                                \
        }                                                                                                    \
    }

void irk_notify_inserted(irk_op op) {
    NOTIFY(op.body, inserted, op)
}

void irk_notify_modified(irk_op op) {
    NOTIFY(op.body, modified, op)
}

void irk_notify_replacing(irk_op op, const irk_value *values, uint32_t count) {
    NOTIFY(op.body, replacing, op, values, count)
}

void irk_notify_replacing_value(irk_value value, irk_value replacement) {
    NOTIFY(value.body, replacing_value, value, replacement)
}

void irk_notify_erasing(irk_op op) {
    NOTIFY(op.body, erasing, op)
}

void irk_notify_moved(irk_op from, irk_op to) {
    NOTIFY(from.body, moved, from, to)
}
