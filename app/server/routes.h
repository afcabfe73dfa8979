/* What each address answers, and for whom. A module has a table, which route_tables.c lists:
 *
 *     const route note_routes[] = {
 *         {METHOD_GET, "/notes", ROLE_GUEST, .call = list_notes},
 *         {METHOD_POST, "/notes/#", ROLE_MEMBER, .call = change_note, .max_body = 64 << 10, .rate = RATE_WRITE},
 *         {METHOD_GET, "/notes/#.(svg|png)", ROLE_MEMBER, .answer = draw_note},
 *         {0},
 *     };
 *
 * The host, the origin, the role, the rate and the body's size are checked before a route's function runs. Whose a
 * thing is, is for that function to check. Those that return a bool return false when the connection should close now.
 */
#ifndef APP_SERVER_ROUTES_H
#define APP_SERVER_ROUTES_H

#include "server/access/caller.h"
#include "server/http.h"
#include "server/parcel.h"

#define PEER_SIZE 46
#define ADDRESS_PARTS 3
#define ADDRESS_WORD_SIZE 96
#define ADDRESS_QUERY_SIZE 4096

typedef enum route_method {
    METHOD_OTHER,
    METHOD_GET, /* and HEAD */
    METHOD_POST,
    METHOD_DELETE,
} route_method;

/* Each is an allowance for one account, or for a stranger's address. docs/accounts.md has the figures. */
typedef enum route_rate {
    RATE_USUAL,
    RATE_WRITE,  /* makes something that is kept, or that others see */
    RATE_UPLOAD, /* a file */
    RATE_COSTLY, /* an export, or a call to another server */
    RATE_SECRET, /* tries a password, a token or a code */
    RATE_COUNT
} route_rate;

/* Which workers run a call, so that none waits behind a slower kind. */
typedef enum route_lane {
    LANE_QUICK,    /* the database: one at a time, in order */
    LANE_SLOW,     /* seconds: large files, other servers, building a room */
    LANE_PASSWORD, /* hashes one */
    LANE_COUNT
} route_lane;

/* What an address holds besides its pattern. */
typedef struct route_address {
    int64_t ids[ADDRESS_PARTS];                   /* each '#' in order, and then zeros */
    char words[ADDRESS_PARTS][ADDRESS_WORD_SIZE]; /* each '{}' and '(a|b)' in order, and then empty */
    char query[ADDRESS_QUERY_SIZE];               /* decoded pairs, each ended by a NUL */
} route_address;

typedef struct request {
    struct lws *wsi;
    site *served;
    exchange *state;
    const char *path;
    const struct route *way;
    caller who;
    char peer[PEER_SIZE]; /* the client's address */
    route_address address;
    size_t body_size; /* its Content-Length, which is within the route's limit */
} request;

struct api_call;
typedef bool route_answer(const request *asked);
typedef bool api_handler(struct api_call *self);

typedef struct route {
    route_method method;
    /* '#' is a whole number above zero, '(a|b)' one of those, and '{}' any text up to a slash or the pattern's next
     * character. '{...}' is all the rest. The first route that fits is taken. */
    const char *pattern;
    account_role least;
    route_rate rate;
    route_lane lane;
    bool raw;       /* a call's body isn't read as JSON */
    bool linked;    /* a page, to which another site may link */
    bool unguarded; /* needs no --lan token, and may come through a proxy to a server without accounts */

    /* One of these. */
    api_handler *call;    /* on a worker: see api_call.h */
    route_answer *answer; /* on the network's thread, where it may wait for nothing */

    size_t max_body;    /* bytes; zero is 16 KiB */
    const char *header; /* one that a call is given, in lower case, such as "stripe-signature" */
} route;

/* route_tables.c. NULL ends it. */
extern const route *const route_tables[];

/* NULL if there is none: then `others` has the bit 1 << method for each that the path does take. */
const route *route_lookup(route_method method, const char *path, route_address *address, unsigned *others);

size_t route_get_max_body(const route *way);

/* A line of JSON for each. */
void routes_print(FILE *out);

/* NULL if the query lacks it. It may not be UTF-8. */
const char *address_get(const route_address *address, const char *key);

/* `?room=`, or "main". */
const char *address_get_room(const route_address *address);

/* A whole number of at most `most`. One that is absent leaves `value` as it is. */
bool address_get_count(const route_address *address, const char *key, int64_t most, int64_t *value, tac_error *error);

bool request_answer_text(const request *asked, int status, const char *text);

/* Sends what has been written in `asked->state->text`. */
bool request_answer_json(const request *asked);

/* Fills in `def`, or returns the status of a refusal and writes why. A name that `def` has already is the default. */
int request_read_parcel(const request *asked, bool has_query, const char *usage, parcel_def *def, char why[128]);

/* A header that is absent or too long reads as empty. `name` is in lower case. */
const char *header_read(struct lws *wsi, enum lws_token_indexes header, char *buffer, size_t size);
const char *header_read_named(struct lws *wsi, const char *name, char *buffer, size_t size);
bool header_exists(struct lws *wsi, enum lws_token_indexes header);

#endif
