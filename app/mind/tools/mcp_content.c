#include "mind/tools/mcp_content.h"

#include "net/excerpt.h"
#include "wire/fields.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    ALIAS_LIMIT = 64, /* of a function's name, in OpenAI's API */
    PREFIX_LIMIT = 24,
    SUFFIX_SIZE = 9,
    DESCRIPTION_SIZE = 1024,
};

static bool is_plain(char letter)
{
    return (letter > 0 && isalnum(letter)) || letter == '-' || letter == '_';
}

/* "server__tool". If that has to be changed, it ends in a hash, so that it is the same whatever else is listed. */
static void make_alias(const char *server_name, const char *name, char *alias)
{
    size_t size = 0;
    if (*server_name < 0 || !isalpha(*server_name))
        alias[size++] = 's';
    /* The first "__" must be where the server's name ends, or one server could pose as another. */
    for (const char *at = server_name; *at && size < PREFIX_LIMIT; at++, size++)
        alias[size] = is_plain(*at) && (*at != '_' || (at[1] && at[1] != '_' && size + 1 < PREFIX_LIMIT)) ? *at : '-';
    alias[size++] = '_';
    alias[size++] = '_';
    for (const char *at = name; *at && size < ALIAS_LIMIT; at++)
        alias[size++] = is_plain(*at) ? *at : '_';
    alias[size] = '\0';

    char unchanged[MCP_NAME_SIZE + MCP_TOOL_NAME_LIMIT + 2];
    snprintf(unchanged, sizeof unchanged, "%s__%s", server_name, name);
    size = size < ALIAS_LIMIT - SUFFIX_SIZE ? size : ALIAS_LIMIT - SUFFIX_SIZE;
    if (strcmp(alias, unchanged) != 0)
        snprintf(alias + size, SUFFIX_SIZE + 1, "_%08x", (unsigned)(mcp_hash(mcp_hash(0, server_name), name) >> 32));
}

static json_t *make_parameters(const json_t *schema)
{
    json_t *parameters = json_is_object(schema) ? json_deep_copy(schema) : json_object();
    /* Gemini refuses the first, and OpenAI an object without the last. */
    json_object_del(parameters, "$schema");
    json_object_set_new(parameters, "type", json_string("object"));
    if (!json_is_object(json_object_get(parameters, "properties")))
        json_object_set_new(parameters, "properties", json_object());
    return parameters;
}

void mcp_content_add_tools(const mcp_entry *entry, const json_t *page, json_t *tools)
{
    const json_t *listed = json_object_get(page, "tools");
    for (size_t i = 0; i < json_array_size(listed) && json_object_size(tools) < MCP_TOOL_LIMIT; i++) {
        const json_t *tool = json_array_get(listed, i);
        const char *name = fields_text_at(tool, "name");
        char alias[ALIAS_LIMIT + 1], description[DESCRIPTION_SIZE];
        if (!name || !*name || strlen(name) > MCP_TOOL_NAME_LIMIT || json_object_get(tools, name))
            continue;
        /* The user reads the name to approve it, so it must be what it seems. */
        excerpt_line(description, sizeof description, name);
        if (strcmp(description, name) != 0)
            continue;
        make_alias(entry->name, name, alias);
        spool words = {0};
        spool_add_text(&words, fields_text_at(tool, "description") ? fields_text_at(tool, "description")
                                                                   : fields_text_at(tool, "title"));
        mcp_entry_hide(entry, &words);
        excerpt_line(description, sizeof description, spool_text(&words));
        spool_free(&words);
        json_object_set_new(tools, name,
                            json_pack("{ss ss so}", "name", alias, "description", description, "parameters",
                                      make_parameters(json_object_get(tool, "inputSchema"))));
    }
}

/* False if it is only described. */
static bool write_block(const json_t *block, spool *text)
{
    const json_t *resource = json_object_get(block, "resource"), *holder = resource ? resource : block;
    if (fields_text_at(holder, "text")) {
        spool_add_text(text, fields_text_at(holder, "text"));
        return true;
    }
    const char *details[] = {fields_text_at(holder, "name"), fields_text_at(holder, "uri"),
                             fields_text_at(holder, "mimeType")};
    spool_add_text(text, "[Not text, so not shown: ");
    spool_add_text(text, fields_text_at(block, "type"));
    for (size_t i = 0; i < sizeof details / sizeof details[0]; i++) {
        spool_add_text(text, details[i] ? ", " : NULL);
        spool_add_text(text, details[i]);
    }
    spool_add_text(text, "]");
    return false;
}

void mcp_content_write_result(const json_t *result, spool *text)
{
    const json_t *blocks = json_object_get(result, "content");
    size_t start = text->size;
    bool worded = false;
    for (size_t i = 0; i < json_array_size(blocks); i++) {
        spool_add_text(text, i > 0 ? "\n" : NULL);
        worded |= write_block(json_array_get(blocks, i), text);
    }
    char *structured =
        worded ? NULL
               : json_dumps(json_object_get(result, "structuredContent"), JSON_COMPACT | JSON_REAL_PRECISION(15));
    spool_add_text(text, structured && text->size > start ? "\n" : NULL);
    spool_add_text(text, structured);
    free(structured);
    if (text->size == start)
        spool_add_text(text, "(no output)");
}
