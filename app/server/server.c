#include "server/server.h"

#include "mind/tools/toolbox.h"
#include "server/access/gatehouse.h"
#include "server/access/reception.h"
#include "server/belongings/erasure.h"
#include "server/boards/videos.h"
#include "server/http.h"
#include "server/lobby/lobby_parts.h"
#include "server/mind_routes.h"
#include "server/socket.h"
#include "wire/clock.h"
#include "wire/failure.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/signalfd.h>
#include <unistd.h>

#define IDLE_SECONDS 300
#define PARTING_SECONDS 1 /* for which stopping waits for the sockets to close */
#define MAX_CONNECTIONS 512
#define CROWDED_SECONDS 3      /* that a request's headers may take while half of those are in use */
#define OWN_DESCRIPTORS 8      /* the listeners, the signals and libwebsockets' own */
#define MAX_HEADER_BYTES 16384 /* cookies of every other program on localhost come too */

struct server {
    site site;
    certificate certificate;
    struct lws_context *context;
    struct lws_vhost *vhost;
    sockets clients;
    lws_sorted_usec_list_t beat;
    atomic_bool woken;
    struct lws *listeners[2];
    size_t connection_count;
    int signals;
    bool stopping;
};

/* libwebsockets gives each connection one, zeroed. */
typedef struct connection {
    exchange http;
    client *socket;
} connection;

static int on_connection(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in, size_t size);
static int on_descriptor(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in, size_t size);

/* HTTP, and a socket that names no subprotocol, go to the first. */
static const struct lws_protocols protocols[] = {
    {.name = "tactus", .callback = on_connection, .per_session_data_size = sizeof(connection), .tx_packet_size = 65536},
    {.name = "descriptor", .callback = on_descriptor},
    {0},
};

/* A ping each second, so that silence soon shows. */
static const lws_retry_bo_t ping_policy = {.secs_since_valid_ping = 1, .secs_since_valid_hangup = 15};

static server *server_of(struct lws *wsi)
{
    return lws_context_user(lws_get_context(wsi));
}

/* libwebsockets resets a connection that it has no place for. While none is accepted, the kernel queues them. */
static void count_connections(server *self, size_t count)
{
    bool was_open = self->connection_count < MAX_CONNECTIONS, open = count < MAX_CONNECTIONS;
    self->connection_count = count;
    for (size_t i = 0; i < 2 && open != was_open && !self->stopping; i++)
        if (self->listeners[i])
            lws_rx_flow_control(self->listeners[i], open);
}

static void close_connection(connection *state)
{
    socket_close(state->socket);
    state->socket = NULL;
    http_release(&state->http);
}

/* False closes the connection. */
static bool handle(struct lws *wsi, enum lws_callback_reasons reason, connection *state, void *in, size_t size)
{
    switch (reason) {
    case LWS_CALLBACK_HTTP:
        return http_answer(&state->http, wsi, &server_of(wsi)->site, in);
    case LWS_CALLBACK_HTTP_BODY:
        return !state || http_receive(&state->http, wsi, in, size);
    case LWS_CALLBACK_TIMER:
        return http_poll(&state->http, wsi);
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return !state || reply_continue(&state->http.reply, wsi);
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return http_allow_upgrade(wsi, &server_of(wsi)->site, in);
    case LWS_CALLBACK_ESTABLISHED:
        state->socket = socket_open(&server_of(wsi)->clients, wsi);
        return state->socket != NULL;
    case LWS_CALLBACK_RECEIVE_PONG:
        if (state->socket)
            socket_note_pong(state->socket);
        return true;
    case LWS_CALLBACK_RECEIVE:
        if (state->socket)
            socket_receive(state->socket, in, size);
        return true;
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return !state->socket || socket_send(state->socket);
    case LWS_CALLBACK_EVENT_WAIT_CANCELLED:
        server_of(wsi)->woken = false;
        if (server_of(wsi)->clients.first)
            sockets_attend(&server_of(wsi)->clients);
        return true;
    case LWS_CALLBACK_HTTP_DROP_PROTOCOL:
    case LWS_CALLBACK_CLOSED_HTTP:
    case LWS_CALLBACK_CLOSED:
        if (state)
            close_connection(state);
        return true;
    case LWS_CALLBACK_WSI_DESTROY:
        if (lws_get_opaque_user_data(wsi))
            count_connections(server_of(wsi), server_of(wsi)->connection_count - 1);
        return true;
    default:
        return true;
    }
}

/* Only a negative result closes the connection for every reason. */
static int on_connection(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in, size_t size)
{
    return handle(wsi, reason, user, in, size) ? 0 : -1;
}

/* A listener has a connection, or a signal has come. */
static int on_descriptor(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in, size_t size)
{
    (void)user, (void)in, (void)size;
    if (reason != LWS_CALLBACK_RAW_RX_FILE)
        return 0;
    server *self = server_of(wsi);
    if (lws_get_socket_fd(wsi) == self->signals) {
        struct signalfd_siginfo taken;
        self->stopping |= read(self->signals, &taken, sizeof taken) > 0;
        return 0;
    }
    int accepted = network_accept(lws_get_socket_fd(wsi));
    struct lws *adopted = accepted >= 0 ? lws_adopt_socket_vhost(self->vhost, accepted) : NULL;
    if (adopted) {
        lws_set_opaque_user_data(adopted, self); /* marks it as counted */
        count_connections(self, self->connection_count + 1);
        if (self->connection_count > MAX_CONNECTIONS / 2)
            lws_set_timeout(adopted, PENDING_TIMEOUT_HOLDING_AH, CROWDED_SECONDS);
    }
    return 0;
}

static void wake(void *user)
{
    server *self = user;
    if (!atomic_exchange(&self->woken, true))
        lws_cancel_service(self->context);
}

static void on_beat(lws_sorted_usec_list_t *timer)
{
    server *self = lws_container_of(timer, server, beat);
    sockets_beat(&self->clients);
    lws_sul_schedule(self->context, 0, timer, on_beat, (lws_usec_t)(SOCKETS_BEAT * LWS_US_PER_SEC));
}

/* The sockets are ours, because libwebsockets can't say why it failed to listen, or put two on one free port. */
static bool create_loop(server *self, bool tls, tac_error *error)
{
    struct lws_context_creation_info info = {
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = protocols,
        .user = self,
        .options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS | LWS_SERVER_OPTION_VALIDATE_UTF8 |
                   LWS_SERVER_OPTION_DISABLE_OS_CA_CERTS | (tls ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0),
        .ssl_cert_filepath = tls ? self->certificate.path : NULL,
        .ssl_private_key_filepath = tls ? self->certificate.key_path : NULL,
        .alpn = "http/1.1",
        .retry_and_idle_policy = &ping_policy,
        .fd_limit_per_thread = MAX_CONNECTIONS + OWN_DESCRIPTORS,
        .max_http_header_data = MAX_HEADER_BYTES,
        .uid = -1,
        .gid = -1,
    };
    /* What it logs is mostly a browser closing a connection, or declining the certificate. */
    lws_set_log_level(0, NULL);
    self->context = lws_create_context(&info);
    self->vhost = self->context ? lws_create_vhost(self->context, &info) : NULL;
    return self->vhost || failure(error, TAC_ERROR_IO, "can't start libwebsockets");
}

/* Takes over the descriptor. NULL on failure. */
static struct lws *watch(server *self, int descriptor, tac_error *error)
{
    lws_sock_file_fd_type file = {.filefd = descriptor};
    struct lws *wsi = lws_adopt_descriptor_vhost(self->vhost, LWS_ADOPT_RAW_FILE_DESC, file, protocols[1].name, NULL);
    if (!wsi)
        failure(error, TAC_ERROR_IO, "libwebsockets can't watch a descriptor");
    return wsi;
}

static bool watch_signals(server *self, tac_error *error)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    self->signals = signalfd(-1, &signals, SFD_NONBLOCK | SFD_CLOEXEC);
    if (self->signals < 0)
        return failure(error, TAC_ERROR_IO, "can't watch for signals: %s", strerror(errno));
    return watch(self, self->signals, error) != NULL;
}

static bool start_network(server *self, const server_def *def, tac_error *error)
{
    listeners bound;
    if (!network_listen(def->port, def->lan, &bound, error))
        return false;

    guard *rules = &self->site.guard;
    bool ok = guard_init(rules, bound.port, def->lan, def->public_url, error) &&
              (!def->lan ||
               certificate_prepare(def->data_folder, &rules->addresses, time(NULL), &self->certificate, error)) &&
              create_loop(self, def->lan, error) && watch_signals(self, error);
    for (int i = 0; i < 2 && bound.sockets[i] >= 0; i++) {
        if (ok)
            self->listeners[i] = watch(self, bound.sockets[i], error);
        else
            close(bound.sockets[i]);
        ok = self->listeners[i] != NULL;
    }
    return ok;
}

static bool open_rooms(server *self, const server_def *def, tac_error *error)
{
    site *served = &self->site;
    const estate_def shared = {def->scene,       def->scene_path, def->scan,         def->saved,
                               def->data_folder, def->store,      def->model_memory, def->avatar_space};
    const lobby_def rooms = {served, def->threads, def->idle_seconds > 0 ? def->idle_seconds : IDLE_SECONDS, wake,
                             self};
    served->videos = videos_create(def->saved, def->data_folder, error);
    served->shared = served->videos ? estate_create(&shared, error) : NULL;
    if (!served->shared || !lobby_create(&rooms, error))
        return false;
    estate_set_lobby(served->shared, served->rooms);
    served->erasure = erasure_create(served, error);
    return served->erasure != NULL;
}

static bool open_site(server *self, const server_def *def, tac_error *error)
{
    site *served = self->clients.served = &self->site;
    served->web_folder = def->web_folder;
    served->saved = def->saved;
    served->reception = reception_create(error);
    served->gate = served->reception ? gatehouse_create(def->saved, def->public_url != NULL, error) : NULL;
    served->tools = served->gate ? toolbox_create(def->data_folder, def->saved, STORE_LOCAL_USER, error) : NULL;
    served->writer = served->tools ? worker_create(error) : NULL;
    served->loader = served->writer ? worker_create(error) : NULL;
    served->desk = served->loader ? mind_desk_create(error) : NULL;
    if (!served->desk || !open_rooms(self, def, error))
        return false;
    gatehouse_watch(served->gate, wake, self);
    return true;
}

server *server_create(const server_def *def, tac_error *error)
{
    server *self = calloc(1, sizeof *self);
    if (!self) {
        failure(error, TAC_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    if (start_network(self, def, error) && open_site(self, def, error))
        return self;
    server_destroy(self);
    return NULL;
}

/* Workers wait for the rooms, which remind workers and wake the loop, whose closing connections leave the rooms: hence
 * the order. */
void server_destroy(server *self)
{
    site *served = &self->site;
    self->stopping = true;
    if (served->gate)
        gatehouse_watch(served->gate, NULL, NULL);
    lobby_close_doors(served->rooms);
    reception_stop(served->reception);
    erasure_destroy(served->erasure);
    mind_desk_destroy(served->desk);
    worker_stop(served->loader);
    worker_stop(served->writer);
    lobby_finish(served->rooms);
    estate_stop(served->shared);
    lobby_stop(served->rooms);
    lws_sul_cancel(&self->beat);
    if (self->context)
        lws_context_destroy(self->context);
    lobby_clear(served->rooms);
    worker_destroy(served->loader);
    worker_destroy(served->writer);
    toolbox_destroy(served->tools);
    videos_destroy(served->videos);
    estate_destroy(served->shared);
    lobby_destroy(served->rooms);
    reception_destroy(served->reception);
    gatehouse_destroy(served->gate);
    free(self);
}

void server_run(server *self)
{
    on_beat(&self->beat);
    while (!self->stopping && lws_service(self->context, 0) >= 0)
        continue;
    sockets_stop(&self->clients);
    double deadline = clock_now() + PARTING_SECONDS;
    while (self->clients.first && clock_now() < deadline && lws_service(self->context, 0) >= 0)
        continue;
}

struct lobby *server_get_lobby(const server *self)
{
    return self->site.rooms;
}

const guard *server_get_guard(const server *self)
{
    return &self->site.guard;
}

const certificate *server_get_certificate(const server *self)
{
    return &self->certificate;
}
