/* The gate that every call of a tool goes through. */
#include "mind/tools/toolbox_parts.h"

#include "mind/tools/mcp_content.h"
#include "net/excerpt.h"
#include "net/providers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    RESULT_LIMIT = 8000,
    ARGUMENTS_LIMIT = 32 << 10, /* bytes. Nobody could read more to approve them */
    NOTE_SIZE = 64,
};

static char NO_TEXT[1];

/* How many have that name: the one that the model was given, or with `bare` the server's own. */
static int find_tools(toolbox *self, const char *name, bool bare, mcp_server **found, tool_result *result)
{
    int count = 0;
    mcp_servers servers = toolbox_servers(self);
    for (size_t i = 0; i < servers.count; i++) {
        json_t *tools = mcp_server_status(servers.items[i]).tools;
        for (void *at = json_object_iter(tools); at; at = json_object_iter_next(tools, at)) {
            const char *own = json_object_iter_key(at);
            const char *alias = json_string_value(json_object_get(json_object_iter_value(at), "name"));
            if (strcmp(name, bare ? own : alias) != 0 || count++ > 0)
                continue;
            *found = servers.items[i];
            snprintf(result->server, sizeof result->server, "%s", mcp_server_entry(*found)->name);
            snprintf(result->tool, sizeof result->tool, "%s", own);
        }
        json_decref(tools);
    }
    return count;
}

/* Small models drop the server's name. */
static mcp_server *find_tool(toolbox *self, const char *name, tool_result *result)
{
    mcp_server *found = NULL;
    if (name &&
        (find_tools(self, name, false, &found, result) > 0 || find_tools(self, name, true, &found, result) == 1))
        return found;
    *result->server = *result->tool = '\0';
    return NULL;
}

/* NULL unless it is an object, or a string that holds one. */
static json_t *read_arguments(const char *text)
{
    if (!text || !text[strspn(text, " \t\r\n")])
        return json_object();
    json_t *parsed = strlen(text) <= ARGUMENTS_LIMIT ? json_loads(text, JSON_DECODE_ANY, NULL) : NULL;
    json_t *inner = json_is_string(parsed) ? json_loads(json_string_value(parsed), 0, NULL) : json_incref(parsed);
    json_t *arguments = json_is_null(inner) ? json_object() : json_is_object(inner) ? json_incref(inner) : NULL;
    json_decref(parsed);
    json_decref(inner);
    return arguments;
}

static bool is_approved(toolbox *self, const mcp_entry *entry, const tool_call *call, const json_t *arguments,
                        const char *tool_name)
{
    if (toolbox_is_allowed(self, entry, tool_name))
        return true;
    /* Written again, so that a repeated key can't show the user one thing and the server another. */
    char *shown = call->approver ? json_dumps(arguments, JSON_COMPACT | MCP_NUMBERS) : NULL;
    tool_approval answer = shown ? call->approver(call->user, entry->name, tool_name, shown) : TOOL_DENY;
    free(shown);
    if (answer == TOOL_ALWAYS)
        toolbox_set_allowed(self, entry, tool_name, true);
    return answer == TOOL_ONCE || answer == TOOL_ALWAYS;
}

static tool_outcome run_tool(mcp_server *owner, json_t *params, const atomic_bool *cancel, spool *text)
{
    json_t *answer;
    tac_error error = {0};
    mcp_outcome outcome = mcp_server_call(owner, params, cancel, &answer, &error);
    if (outcome == MCP_CANCELLED) {
        spool_add_text(text, "The call was stopped before it finished.");
        return TOOL_CANCELLED;
    }
    if (outcome == MCP_TIMED_OUT) {
        char note[NOTE_SIZE];
        snprintf(note, sizeof note, "The tool timed out after %g s, and was told to stop.",
                 mcp_server_entry(owner)->timeout);
        spool_add_text(text, note);
        return TOOL_TIMED_OUT;
    }
    if (!answer) {
        spool_add_text(text, "The tool's server failed: ");
        spool_add_text(text, error.message);
        return TOOL_FAILED;
    }
    bool failed = json_is_true(json_object_get(answer, "isError"));
    spool_add_text(text, failed ? "The tool gave an error: " : NULL);
    mcp_content_write_result(answer, text);
    json_decref(answer);
    mcp_entry_hide(mcp_server_entry(owner), text);
    return failed ? TOOL_FAILED : TOOL_DONE;
}

static tool_outcome pass_gate(toolbox *self, const tool_call *call, json_t *arguments, tool_result *result, spool *text)
{
    mcp_server *owner = find_tool(self, call->name, result);
    if (!owner || !arguments) {
        spool_add_text(text, owner ? "The tool wasn't run: its arguments must be one JSON object, of at most 32 KiB."
                                   : "There is no such tool. Use only those that you were offered.");
        return TOOL_INVALID;
    }
    bool approved =
        !(call->cancel && *call->cancel) && is_approved(self, mcp_server_entry(owner), call, arguments, result->tool);
    if (!approved) {
        spool_add_text(text, "The call was denied: the user didn't approve it, so it didn't run.");
        return call->cancel && *call->cancel ? TOOL_CANCELLED : TOOL_DENIED;
    }
    json_t *params = json_pack("{ss sO}", "name", result->tool, "arguments", arguments);
    tool_outcome outcome = run_tool(owner, params, call->cancel, text);
    json_decref(params);
    return outcome;
}

/* A tool that reads files or runs commands can come upon them. */
static void hide_keys(toolbox *self, spool *text)
{
    provider each;
    for (provider_role role = 0; role < PROVIDER_ROLE_COUNT; role++)
        if (provider_get(self->kept, self->owner, role, &each))
            excerpt_hide(text, each.key);
    mcp_servers servers = toolbox_servers(self);
    for (size_t i = 0; i < servers.count; i++)
        mcp_entry_hide(mcp_server_entry(servers.items[i]), text);
}

static void fit_text(spool *text, size_t limit)
{
    if (text->size <= limit)
        return;
    char note[NOTE_SIZE];
    size_t size = (size_t)snprintf(note, sizeof note, "\n[Cut short: it had %zu bytes]", text->size);
    spool_cut(text, excerpt_fit(text->data, limit > size ? limit - size : limit));
    spool_add_text(text, limit > size ? note : NULL);
}

bool toolbox_call(toolbox *self, const tool_call *call, tool_result *result)
{
    *result = (tool_result){0};
    spool text = {0};
    json_t *arguments = read_arguments(call->arguments);
    result->outcome = pass_gate(self, call, arguments, result, &text);
    json_decref(arguments);
    hide_keys(self, &text);
    fit_text(&text, call->limit ? call->limit : RESULT_LIMIT);
    result->text = text.data ? text.data : NO_TEXT;
    return result->outcome == TOOL_DONE;
}

void tool_result_free(tool_result *result)
{
    if (result->text != NO_TEXT)
        free(result->text);
    result->text = NO_TEXT;
}
