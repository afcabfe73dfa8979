#include "support/stand_in.h"

#include "support/check.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define REQUEST_SIZE (1 << 20)

/* Ends the head, and finds the body. False if the client hangs up first. */
static bool read_request(stand_in *self, int connection, char *request)
{
    size_t size = 0;
    for (ssize_t got; (got = read(connection, request + size, REQUEST_SIZE - 1 - size)) > 0;) {
        request[size += (size_t)got] = '\0';
        char *end = strstr(request, "\r\n\r\n"), *length = strstr(request, "Content-Length:");
        self->body_size = end ? size - (size_t)(end + 4 - request) : 0;
        if (end && self->body_size >= (length ? strtoul(strchr(length, ':') + 1, NULL, 10) : 0)) {
            *end = '\0';
            self->body = end + 4;
            return true;
        }
    }
    return false;
}

static void answer(stand_in *self, int connection, char *request)
{
    if (!read_request(self, connection, request))
        return;
    json_t *body = json_loads(self->body, 0, NULL);
    stand_in_reply given = self->answer(self->user, request, body);
    json_decref(body);
    if (!given.status) {
        while (read(connection, request, REQUEST_SIZE) > 0)
            continue;
        return;
    }
    size_t size = given.size ? given.size : strlen(given.body);
    snprintf(request, REQUEST_SIZE,
             "HTTP/1.1 %d -\r\nContent-Type: %s\r\nContent-Length: %zu\r\nConnection: close\r\n\r\n", given.status,
             given.type ? given.type : "application/json", size);
    /* The test may change the body as soon as it has the reply, which is before send() returns. */
    char *copy = memcpy(malloc(size + 1), given.body, size);
    send(connection, request, strlen(request), MSG_NOSIGNAL);
    send(connection, copy, size, MSG_NOSIGNAL);
    free(copy);
}

static void *serve(void *user)
{
    stand_in *self = user;
    char *request = malloc(REQUEST_SIZE);
    for (int connection; request && (connection = accept(self->listening, NULL, NULL)) >= 0; close(connection))
        answer(self, connection, request);
    free(request);
    return NULL;
}

void stand_in_start(stand_in *self)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    self->listening = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(bind(self->listening, (struct sockaddr *)&address, size), 0);
    assert_int_equal(listen(self->listening, 8), 0);
    assert_int_equal(getsockname(self->listening, (struct sockaddr *)&address, &size), 0);
    snprintf(self->url, sizeof self->url, "http://127.0.0.1:%d/v1", ntohs(address.sin_port));
    assert_int_equal(pthread_create(&self->thread, NULL, serve, self), 0);
}

void stand_in_stop(stand_in *self)
{
    shutdown(self->listening, SHUT_RDWR);
    pthread_join(self->thread, NULL);
    close(self->listening);
}
