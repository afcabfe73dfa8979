/* Reads mcp.json, which lists MCP servers as other clients' files do. docs/tools.md describes it. */
#ifndef APP_MIND_TOOLS_MCP_FILE_H
#define APP_MIND_TOOLS_MCP_FILE_H

#include "net/url.h"

#include <jansson.h>

enum {
    MCP_FILE_LIMIT = 256 << 10, /* bytes */
    MCP_SERVER_LIMIT = 32,
    MCP_LIST_LIMIT = 128, /* arguments, variables or headers */
    MCP_NAME_SIZE = 64,
};

typedef struct mcp_list {
    const char *items[3 * MCP_LIST_LIMIT + 1]; /* ended by NULL */
    size_t count;
} mcp_list;

typedef struct mcp_entry {
    char name[MCP_NAME_SIZE];
    json_t *source;
    tac_error problem; /* what is wrong with it, if anything. Then it never starts */

    bool enabled;
    double timeout;        /* seconds, for a call */
    const json_t *allowed; /* names of tools */
    char target[URL_SIZE]; /* its program or its origin, which may be shown */
    uint64_t identity;     /* of its name and what it runs, so that another under its name isn't trusted as it was */

    bool remote, legacy;
    char url[URL_SIZE];
    const char *folder;
    mcp_list arguments, environment, headers, secrets;
    json_t *strings; /* which those point into */
} mcp_entry;

/* A new object of the servers by name, or NULL. No error quotes a value. A NUL must follow the text. */
json_t *mcp_file_parse(const char *text, size_t size, tac_error *error);

void mcp_entry_read(mcp_entry *self, const char *name, json_t *source);
void mcp_entry_free(mcp_entry *self);

/* Takes its secrets out of an error; and only whole ones out of content. */
void mcp_entry_scrub(const mcp_entry *self, spool *text);
void mcp_entry_hide(const mcp_entry *self, spool *text);

/* Goes on from `hash`, which is zero at first. */
uint64_t mcp_hash(uint64_t hash, const char *text);

#endif
