/* What the toolbox's files share. */
#ifndef APP_MIND_TOOLS_TOOLBOX_PARTS_H
#define APP_MIND_TOOLS_TOOLBOX_PARTS_H

#include "mind/tools/mcp_server.h"
#include "mind/tools/toolbox.h"

typedef struct mcp_servers {
    mcp_server *items[MCP_SERVER_LIMIT];
    size_t count;
} mcp_servers;

struct toolbox {
    store *kept;
    store_user owner;
    char *path; /* NULL without a data folder */

    pthread_mutex_t file_lock; /* guards `all`, and is taken first */
    /* Every server that there has been. One that leaves the file is only switched off, since a call may hold it. */
    struct kept_server *all;

    pthread_mutex_t lock; /* guards the rest */
    mcp_servers listed;
    tac_error problem;
};

mcp_servers toolbox_servers(toolbox *self);

bool toolbox_is_allowed(toolbox *self, const mcp_entry *entry, const char *tool_name);
void toolbox_set_allowed(toolbox *self, const mcp_entry *entry, const char *tool_name, bool allowed);

#endif
