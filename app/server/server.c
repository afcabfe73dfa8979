#include "server/server.h"

#include "mind/tools/toolbox.h"
#include "server/http.h"
#include "server/mind_routes.h"
#include "server/socket.h"
#include "wire/failure.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/signalfd.h>
#include <unistd.h>

#define ROOM_NAME "main"
#define MAX_CONNECTIONS 512
#define OWN_DESCRIPTORS 8      /* the listeners, the signals and libwebsockets' own */
#define MAX_HEADER_BYTES 16384 /* cookies of every other program on localhost come too */

struct server {
    site site;
    certificate certificate;
    struct lws_context *context;
    struct lws_vhost *vhost;
    struct lws *sockets[TAC_MAX_PLAYERS];
    size_t socket_count;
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

static const lws_retry_bo_t ping_policy = {.secs_since_valid_ping = 5, .secs_since_valid_hangup = 15};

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

static bool open_socket(server *self, struct lws *wsi, connection *state)
{
    state->socket = socket_open(wsi, self->site.room);
    if (state->socket)
        self->sockets[self->socket_count++] = wsi;
    return state->socket != NULL;
}

static void close_connection(server *self, struct lws *wsi, connection *state)
{
    for (size_t i = 0; i < self->socket_count; i++)
        if (self->sockets[i] == wsi)
            self->sockets[i] = self->sockets[--self->socket_count];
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
        return open_socket(server_of(wsi), wsi, state);
    case LWS_CALLBACK_RECEIVE:
        if (state->socket)
            socket_receive(state->socket, in, size);
        return true;
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return !state->socket || socket_send(state->socket);
    case LWS_CALLBACK_EVENT_WAIT_CANCELLED:
        for (size_t i = 0; i < server_of(wsi)->socket_count; i++)
            lws_callback_on_writable(server_of(wsi)->sockets[i]);
        return true;
    case LWS_CALLBACK_HTTP_DROP_PROTOCOL:
    case LWS_CALLBACK_CLOSED_HTTP:
    case LWS_CALLBACK_CLOSED:
        if (state)
            close_connection(server_of(wsi), wsi, state);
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
        self->stopping = true;
        return 0;
    }
    int accepted = network_accept(lws_get_socket_fd(wsi));
    struct lws *adopted = accepted >= 0 ? lws_adopt_socket_vhost(self->vhost, accepted) : NULL;
    if (adopted) {
        lws_set_opaque_user_data(adopted, self); /* marks it as counted */
        count_connections(self, self->connection_count + 1);
    }
    return 0;
}

static void wake(void *user)
{
    lws_cancel_service(((server *)user)->context);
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
    bool ok = guard_init(rules, bound.port, def->lan, error) &&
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

static bool open_site(server *self, const server_def *def, tac_error *error)
{
    site *served = &self->site;
    served->web_folder = def->web_folder;
    served->saved = def->saved;
    served->tools = toolbox_create(def->data_folder, def->saved, STORE_LOCAL_USER, error);
    served->models = served->tools ? assets_create(def->scene, def->model_memory, error) : NULL;
    served->dresser = served->models ? worker_create(error) : NULL;
    const wardrobe_def avatars = {def->scene, def->data_folder, def->store, def->avatar_space, served->dresser};
    served->avatars = served->dresser ? wardrobe_create(&avatars, error) : NULL;
    const keeper_def places = {def->scene,     def->scene_path, def->scan,      def->saved,
                               served->models, served->avatars, served->dresser, .owner = STORE_LOCAL_USER};
    served->places = served->avatars ? keeper_create(&places, error) : NULL;
    place *first = served->places ? keeper_prepare_first(served->places, error) : NULL;
    const room_def only_room = {ROOM_NAME,      def->scene, served->avatars,  wake,         self, def->saved,
                                served->places, first,      def->data_folder, served->tools};
    served->room = first ? room_create(&only_room, error) : NULL;
    if (served->room)
        keeper_attach(served->places, served->room);
    served->writer = served->room ? worker_create(error) : NULL;
    served->loader = served->writer ? worker_create(error) : NULL;
    served->desk = served->loader ? mind_desk_create(error) : NULL;
    return served->desk != NULL;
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

/* Workers wait for the room's thread, which reminds the dresser and wakes the loop, whose closing connections leave the
 * room: hence the order. */
void server_destroy(server *self)
{
    self->stopping = true;
    mind_desk_destroy(self->site.desk);
    worker_destroy(self->site.loader);
    worker_destroy(self->site.writer);
    keeper_finish(self->site.places);
    worker_stop(self->site.dresser);
    room_stop(self->site.room);
    worker_destroy(self->site.dresser);
    if (self->context)
        lws_context_destroy(self->context);
    room_destroy(self->site.room);
    toolbox_destroy(self->site.tools);
    keeper_destroy(self->site.places);
    wardrobe_destroy(self->site.avatars);
    assets_destroy(self->site.models);
    free(self);
}

void server_run(server *self)
{
    while (!self->stopping && lws_service(self->context, 0) >= 0)
        continue;
}

const guard *server_get_guard(const server *self)
{
    return &self->site.guard;
}

const certificate *server_get_certificate(const server *self)
{
    return &self->certificate;
}
