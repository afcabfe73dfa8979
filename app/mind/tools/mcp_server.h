/* A server of mcp.json, and the thread that keeps its session: it starts it, lists its tools, makes its calls one at a
 * time, and starts it again when it is next needed after a failure. All but destroy are for any thread. */
#ifndef APP_MIND_TOOLS_MCP_SERVER_H
#define APP_MIND_TOOLS_MCP_SERVER_H

#include "mind/tools/mcp_session.h"

typedef struct mcp_server mcp_server;

typedef enum mcp_state {
    MCP_OFF,
    MCP_STARTING,
    MCP_READY,
    MCP_DOWN,
} mcp_state;

typedef struct mcp_status {
    mcp_state state;
    bool due; /* it is starting, and worth waiting for */
    tac_error error;
    json_t *tools; /* as mcp_content_add_tools makes them, for the caller to release; the last that it had, or NULL */
} mcp_status;

/* It is off. NULL if memory ran out. */
mcp_server *mcp_server_create(const char *name, json_t *source);
void mcp_server_destroy(mcp_server *self);

const mcp_entry *mcp_server_entry(const mcp_server *self);
mcp_status mcp_server_status(mcp_server *self);

/* Switching on one that is down starts it again. */
void mcp_server_switch(mcp_server *self, bool on);

/* Starts it again if it is down, and has been for long enough. */
void mcp_server_wake(mcp_server *self);

/* Blocks. `result` is new, for MCP_ANSWERED. A call that may have reached the server is never sent again. */
mcp_outcome mcp_server_call(mcp_server *self, json_t *params, const atomic_bool *cancel, json_t **result,
                            tac_error *error);

#endif
