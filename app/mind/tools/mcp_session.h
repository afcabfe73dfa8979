/* One connection to an MCP server: JSON-RPC over a child's pipes or HTTP. All of it is for one thread, and blocks. */
#ifndef APP_MIND_TOOLS_MCP_SESSION_H
#define APP_MIND_TOOLS_MCP_SESSION_H

#include "mind/tools/mcp_file.h"

#include <pthread.h>
#include <stdatomic.h>

#define MCP_MESSAGE_LIMIT ((size_t)16 << 20) /* bytes */
#define MCP_NUMBERS JSON_REAL_PRECISION(15)  /* so that 0.1 is sent and shown as the model wrote it */

typedef enum mcp_outcome {
    MCP_ANSWERED,
    MCP_FAILED, /* this request did */
    MCP_TIMED_OUT,
    MCP_CANCELLED,
    MCP_EXPIRED, /* the server has forgotten the session, and didn't act */
    MCP_BROKEN,  /* the session is over */
} mcp_outcome;

typedef struct mcp_session mcp_session;

typedef struct mcp_transport {
    bool (*open)(mcp_session *session);
    /* `awaited` is for a request, whose answer may be delivered before it returns. */
    void (*send)(mcp_session *session, const char *message, bool awaited);
    /* Delivers what comes in the next few milliseconds. */
    void (*listen)(mcp_session *session);
    /* The handshake is over. May be NULL. */
    void (*settle)(mcp_session *session);
    void (*close)(mcp_session *session);
} mcp_transport;

extern const mcp_transport MCP_STDIO, MCP_HTTP;

struct mcp_session {
    const mcp_entry *entry;
    const atomic_bool *halt;
    const mcp_transport *transport;
    void *link; /* the transport's */
    char version[16];
    bool has_tools;
    atomic_bool tools_changed;

    pthread_mutex_t lock; /* guards the inbox */
    json_t *inbox;

    /* The latest request. */
    json_int_t id;
    double deadline;
    const atomic_bool *abandon;
    json_t *answer;
    bool waiting;
    mcp_outcome outcome;
    tac_error error; /* with no secret in it */
};

/* `halt` ends every wait. Close it whether or not this works. */
bool mcp_open(mcp_session *self, const mcp_entry *entry, const atomic_bool *halt);
void mcp_close(mcp_session *self);

/* A new result, or NULL with the session's outcome and error. `params` and `abandon` may be NULL. */
json_t *mcp_request(mcp_session *self, const char *method, json_t *params, double seconds, const atomic_bool *abandon);

/* Answers the server for a few milliseconds. False once the session is over. */
bool mcp_idle(mcp_session *self);

bool mcp_is_over(const mcp_session *self);

/* For transports. */

/* From any thread. False if it isn't JSON-RPC. A NUL must follow the text. */
bool mcp_deliver(mcp_session *self, const char *text, size_t size);

/* Deals with what has been delivered. Whether the latest request should still be waited for. */
bool mcp_attend(mcp_session *self);

/* Ends the request with `what`, followed by the server's own `words`, which may be NULL. */
void mcp_fail(mcp_session *self, mcp_outcome outcome, const char *what, const char *words);

#endif
