/* A server in Node for a C test. It prints its address, and ends with its input. */
#ifndef TESTS_NET_NODE_SERVER_H
#define TESTS_NET_NODE_SERVER_H

#include "net/child.h"
#include "net/url.h"
#include "support/check.h"

#include <poll.h>
#include <string.h>
#include <unistd.h>

typedef struct node_server {
    child program;
    char url[URL_SIZE];
} node_server;

static inline void node_server_start(node_server *self, const child_def *def)
{
    tac_error error;
    assert_ok(child_start(&self->program, def, &error), &error);
    size_t size = 0;
    do {
        assert_int_equal(poll(&(struct pollfd){self->program.output, POLLIN, 0}, 1, 60000), 1);
        assert_int_equal(read(self->program.output, self->url + size, 1), 1);
    } while (self->url[size++] != '\n');
    self->url[size - 1] = '\0';
}

#endif
