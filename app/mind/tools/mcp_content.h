/* An MCP server's tools and results, as a model is given them. */
#ifndef APP_MIND_TOOLS_MCP_CONTENT_H
#define APP_MIND_TOOLS_MCP_CONTENT_H

#include "mind/tools/mcp_file.h"

enum {
    MCP_TOOL_LIMIT = 128, /* in all, which is what OpenAI accepts */
    MCP_TOOL_NAME_LIMIT = 128,
};

/* Adds to `tools`, under its own name, the OpenAI "function" for each tool of a page of tools/list. */
void mcp_content_add_tools(const mcp_entry *entry, const json_t *page, json_t *tools);

void mcp_content_write_result(const json_t *result, spool *text);

#endif
