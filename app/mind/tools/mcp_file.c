#include "mind/tools/mcp_file.h"

#include "wire/failure.h"

#include <string.h>

#define FILE_VERSION 1

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

static void blank(char *from, const char *to)
{
    for (; from < to; from++)
        *from = *from == '\n' ? '\n' : ' ';
}

static char *skip_string(char *at)
{
    for (at++; *at && *at != '"'; at++)
        at += *at == '\\' && at[1];
    return at + (*at != '\0');
}

/* Editors' files of this kind have comments and trailing commas. Blanking them keeps the lines' numbers. */
static void blank_extras(char *at)
{
    for (char *comma = NULL; *at;) {
        char *close = at[0] == '/' && at[1] == '*' ? strstr(at + 2, "*/") : NULL;
        if (close || (at[0] == '/' && at[1] == '/')) {
            blank(at, close ? close + 2 : at + strcspn(at, "\r\n"));
        } else if (strchr(" \t\r\n", *at)) {
            at++;
        } else {
            if (comma && (*at == '}' || *at == ']'))
                *comma = ' ';
            comma = *at == ',' ? at : NULL;
            at = *at == '"' ? skip_string(at) : at + 1;
        }
    }
}

static json_t *parse_json(const char *text, size_t size, tac_error *error)
{
    spool copy = {0};
    spool_add(&copy, text, size);
    if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0 && copy.data)
        spool_drop(&copy, strlen(BYTE_ORDER_MARK));
    if (copy.data)
        blank_extras(copy.data);
    json_error_t problem = {0};
    bool empty = strspn(spool_text(&copy), " \t\r\n") == copy.size;
    json_t *root = empty ? json_object() : json_loadb(copy.data, copy.size, JSON_REJECT_DUPLICATES, &problem);
    spool_free(&copy);
    if (root)
        return root;
    /* What jansson says next quotes the file, which has secrets. */
    char *quote = strstr(problem.text, " near ");
    if (quote)
        *quote = '\0';
    if (memchr(text, '\0', size) || json_error_code(&problem) == json_error_invalid_utf8)
        failure(error, TAC_ERROR_INVALID, "it isn't UTF-8. Save it as that");
    else
        failure(error, TAC_ERROR_INVALID, "line %d, column %d: %s", problem.line, problem.column, problem.text);
    return NULL;
}

static bool check_servers(const json_t *root, json_t *servers, tac_error *error)
{
    if (json_number_value(json_object_get(root, "version")) > FILE_VERSION)
        return failure(error, TAC_ERROR_UNSUPPORTED, "it is for a newer version of Tactus");
    if (!json_is_object(servers))
        return failure(error, TAC_ERROR_INVALID,
                       "it must be an object, whose \"mcpServers\" is an object of servers by name");
    if (json_object_size(servers) > MCP_SERVER_LIMIT)
        return failure(error, TAC_ERROR_LIMIT, "it lists more than %d servers", MCP_SERVER_LIMIT);
    for (void *at = json_object_iter(servers); at; at = json_object_iter_next(servers, at))
        if (!*json_object_iter_key(at) || strlen(json_object_iter_key(at)) >= MCP_NAME_SIZE)
            return failure(error, TAC_ERROR_LIMIT, "a server's name must have from 1 to %d bytes", MCP_NAME_SIZE - 1);
    return true;
}

json_t *mcp_file_parse(const char *text, size_t size, tac_error *error)
{
    if (size > MCP_FILE_LIMIT) {
        failure(error, TAC_ERROR_LIMIT, "it is larger than %d KiB", MCP_FILE_LIMIT >> 10);
        return NULL;
    }
    json_t *root = parse_json(text, size, error);
    if (!root || (json_is_object(root) && json_object_size(root) == 0))
        return root;
    json_t *servers = json_object_get(root, "mcpServers");
    servers = servers ? servers : json_object_get(root, "servers");
    servers = check_servers(root, servers, error) ? json_incref(servers) : NULL;
    json_decref(root);
    return servers;
}
