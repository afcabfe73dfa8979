/* A whole server with a database in memory, whose event loop never runs. This file stands in for libwebsockets under
 * two sockets, and ticks their room itself. */
#include "socket_target.h"

#include "server/access/gatehouse.h"
#include "server/room_parts.h"
#include "server/server.h"
#include "server/socket_parts.h"
#include "wire/clock.h"
#include "world_targets.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_MESSAGES = 16,
    FIRST_TEXT_BYTE = 8,
    SERVED_ONE_IN = 8,
};

struct lws {
    client *socket;
    bool binary, final; /* of the piece that is being received */
    bool writeable;
    jtext message; /* that is being sent, if it is text */
    bool sends_text;
};

static struct {
    store *saved;
    server *running;
    sockets all;
    venue *hall;
    struct lws ends[2];
    size_t errors;
} rig;

/* ---- In place of libwebsockets ---- */

int lws_is_final_fragment(struct lws *wsi)
{
    return wsi->final;
}

int lws_frame_is_binary(struct lws *wsi)
{
    return wsi->binary;
}

int lws_callback_on_writable(struct lws *wsi)
{
    wsi->writeable = true;
    return 1;
}

int lws_write(struct lws *wsi, unsigned char *buf, size_t len, enum lws_write_protocol protocol)
{
    if ((protocol & ~LWS_WRITE_NO_FIN) != LWS_WRITE_CONTINUATION)
        wsi->sends_text = (protocol & ~LWS_WRITE_NO_FIN) == LWS_WRITE_TEXT;
    if (wsi->sends_text)
        jtext_raw(&wsi->message, (const char *)buf, len);
    if (!wsi->sends_text || protocol & LWS_WRITE_NO_FIN)
        return (int)len;

    tac_error error = {0};
    json_t *sent = json_loadb(wsi->message.data, wsi->message.size, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, NULL);
    const char *type = json_string_value(json_object_get(sent, "type"));
    snprintf(error.message, sizeof error.message, "%.*s", (int)wsi->message.size, wsi->message.data);
    require(type, "the server sends JSON, in UTF-8", &error);
    rig.errors += type && strcmp(type, "error") == 0;
    json_decref(sent);
    jtext_clear(&wsi->message);
    return (int)len;
}

/* The visitor asks for frames as JSON, and the host gets them packed. */
int lws_hdr_fragment_length(struct lws *wsi, enum lws_token_indexes h, int frag_idx)
{
    return wsi == &rig.ends[1] && h == WSI_TOKEN_HTTP_URI_ARGS && frag_idx == 0;
}

int lws_hdr_copy_fragment(struct lws *wsi, char *dest, int len, enum lws_token_indexes h, int frag_idx)
{
    (void)wsi, (void)h, (void)frag_idx;
    return snprintf(dest, (size_t)len, "frames=json");
}

lws_sockfd_type lws_get_socket_fd(struct lws *wsi)
{
    (void)wsi;
    return -1;
}

void lws_set_timeout(struct lws *wsi, enum pending_timeout reason, int secs)
{
    (void)wsi, (void)reason, (void)secs;
}

/* NOLINTNEXTLINE(readability-non-const-parameter) */
void lws_close_reason(struct lws *wsi, enum lws_close_status status, unsigned char *buf, size_t len)
{
    (void)wsi, (void)status, (void)buf, (void)len;
}

/* The linker puts this in place of http_identify, which would read the request's headers. */
void identify_as_alone(struct lws *wsi, const site *served, caller *who) __asm__("__wrap_http_identify");
void identify_as_alone(struct lws *wsi, const site *served, caller *who)
{
    (void)wsi;
    *who = (caller){.alone = true};
    gatehouse_refresh(served->gate, who);
}

/* ---- The server ---- */

static void start_server(void)
{
    /* No endpoint that the environment names may be called. */
    extern char **environ;
    static char *nothing[1];
    environ = nothing;

    tac_error error = {0};
    sigset_t signals;
    pthread_sigmask(SIG_SETMASK, NULL, &signals);
    rig.saved = store_open(NULL, &error);
    const server_def def = {fuzz_room_scene(), "room.json", .web_folder = "", .saved = rig.saved, .threads = 1};
    rig.running = rig.saved ? server_create(&def, &error) : NULL;
    require(rig.running, "the server starts", &error);
    pthread_sigmask(SIG_SETMASK, &signals, NULL);

    rig.all.served = lws_container_of(server_get_guard(rig.running), site, guard);
    rig.hall = lobby_hold_running(rig.all.served->rooms, MAIN_ROOM);
    room_stop(rig.hall->room);
}

static void send_all(void)
{
    for (struct lws *end = rig.ends; end < rig.ends + 2; end++) {
        end->writeable = true;
        while (end->socket && end->writeable) {
            end->writeable = false;
            if (socket_send(end->socket))
                continue;
            socket_close(end->socket);
            end->socket = NULL;
        }
    }
}

static void tick(void)
{
    room_run(&rig.hall->room->job, clock_now());
    sockets_attend(&rig.all);
    send_all();
}

static bool has_requests(room *in)
{
    pthread_mutex_lock(&in->lock);
    bool any = in->requests != NULL;
    pthread_mutex_unlock(&in->lock);
    return any;
}

/* As the server reads a message, without acting on it. */
static void skim(const client *from, const char *text, size_t size)
{
    tac_error error;
    message_rule rule;
    client_message message;
    message_address address = member_get_address(from->who);
    json_t *root = message_parse(address, text, size, &error);
    if (root && rights_find(root, &rule) && message_read(from->reader, address, root, &message, &error) &&
        message.type == MESSAGE_COMMAND) {
        rights_check_visitor(message.command.command, root, &error);
        tac_reader_destroy(message.command.owner);
    }
    json_decref(root);
}

static void connect_both(void)
{
    for (struct lws *end = rig.ends; end < rig.ends + 2; end++) {
        if (!end->socket) {
            jtext_clear(&end->message);
            end->socket = socket_open(&rig.all, end);
            tick();
        }
        if (!end->socket || !end->socket->who)
            continue;
        /* Fuzzing is faster than any client is allowed to be. */
        end->socket->traffic = (allowance){0};
        memset(room_get_paces(rig.hall->room, end->socket->who), 0, PACE_COUNT * sizeof(allowance));
    }
}

static bool has_text(const char *message, size_t size, const char *part)
{
    for (size_t i = 0, length = strlen(part); i + length <= size; i++)
        if (message[i] == *part && memcmp(message + i, part, length) == 0)
            return true;
    return false;
}

/* In two pieces, as a long one comes. */
static void deliver(const char *message, size_t size, bool acts)
{
    struct lws *end = &rig.ends[has_text(message, size, "\"player\":\"bob\"")];
    if (!end->socket || !end->socket->who)
        return;
    sockets_check(&rig.all);
    if (end == &rig.ends[1])
        end->socket->person.rank = STANDING_VISITOR;
    end->binary = size > 0 && (uint8_t)*message < FIRST_TEXT_BYTE;
    if (!acts && !end->binary) {
        skim(end->socket, message, size);
        return;
    }
    end->final = false;
    socket_receive(end->socket, message, size / 2);
    end->final = true;
    socket_receive(end->socket, message + size / 2, size - size / 2);
    if (has_requests(rig.hall->room))
        tick();
}

bool try_socket(const uint8_t *data, size_t size)
{
    static const char reset[] = "{\"type\":\"reset\",\"version\":1,\"room\":\"main\",\"player\":\"ada\"}";
    if (!rig.running)
        start_server();
    connect_both();
    rig.errors = 0;
    bool acts = !fuzz_in_haste || is_one_in(SERVED_ONE_IN, data, size);
    for (size_t start = 0, end, count = 0; start < size && count < MOST_MESSAGES; start = end + 1, count++) {
        const uint8_t *ending = memchr(data + start, '\n', size - start);
        end = ending ? (size_t)(ending - data) : size;
        deliver((const char *)data + start, end - start, acts);
    }
    if (acts)
        tick();
    else
        send_all();
    bool taken = rig.errors == 0;
    if (acts && has_text((const char *)data, size, "\"command\""))
        deliver(reset, strlen(reset), true);
    return taken;
}
