/* The app's server: the network's event loop on the calling thread, rooms on a pool of threads, and workers. */
#ifndef APP_SERVER_SERVER_H
#define APP_SERVER_SERVER_H

#include "server/certificate.h"
#include "server/guard.h"
#include "store/store.h"
#include "tactus/scene.h"

typedef struct server server;

/* Its pointers are kept. */
typedef struct server_def {
    const tac_scene *scene;
    const char *scene_path; /* or the scan's */
    const tac_room *scan;   /* NULL, or what is shown in place of the scene, with its players and characters */
    const char *web_folder;
    const char *data_folder; /* may be NULL without `lan` */
    store *saved;
    const char *store;   /* that the scene was loaded with; may be NULL */
    size_t model_memory; /* the most bytes of added models that are kept */
    size_t avatar_space; /* likewise, of added avatars */
    size_t threads;      /* that rooms tick on; zero is one for each core */
    double idle_seconds; /* for which an empty room keeps running; zero is 300 */
    int port;
    bool lan;
    const char *public_url; /* NULL without a proxy */
} server_def;

/* Connections are queued from now on. It blocks SIGINT and SIGTERM, so call it before any other thread starts. */
server *server_create(const server_def *def, tac_error *error);
void server_destroy(server *self);

/* Serves until SIGINT or SIGTERM. */
void server_run(server *self);

struct lobby *server_get_lobby(const server *self);
const guard *server_get_guard(const server *self);
const certificate *server_get_certificate(const server *self);

#endif
