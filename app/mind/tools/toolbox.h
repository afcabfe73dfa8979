/* The tools of the MCP servers that mcp.json, in the data folder, lists. docs/tools.md describes that file.
 *
 *     toolbox *tools = toolbox_create(data_folder, kept, owner, &error);
 *     json_t *offered = toolbox_list(tools, &stop);
 *     ...
 *     tool_result result;
 *     toolbox_call(tools, &(tool_call){.name = name, .arguments = arguments, .approver = ask, .user = self}, &result);
 *     json_array_append_new(messages, model_tool_message(id, result.text));
 *     tool_result_free(&result);
 *
 * toolbox_call is the only way to run a tool. Each server that is on has a thread. All but destroy are for any thread.
 */
#ifndef APP_MIND_TOOLS_TOOLBOX_H
#define APP_MIND_TOOLS_TOOLBOX_H

#include "store/store.h"
#include "wire/jtext.h"

#include <jansson.h>
#include <stdatomic.h>

#define TOOLBOX_FILE "mcp.json"

typedef struct toolbox toolbox;

typedef enum tool_approval {
    TOOL_DENY,
    TOOL_ONCE,
    TOOL_ALWAYS, /* and allow this tool from now on */
} tool_approval;

/* Blocks until the user has answered. `arguments` is the JSON object that will be sent, exactly. */
typedef tool_approval tool_approver(void *user, const char *server, const char *tool, const char *arguments);

typedef struct tool_call {
    const char *name;        /* as toolbox_list gave it */
    const char *arguments;   /* as the model wrote them */
    tool_approver *approver; /* NULL denies whatever isn't allowed */
    void *user;
    const atomic_bool *cancel; /* noticed within 20 ms, once the approver has returned */
    size_t limit;              /* bytes of the result's text, which is cut to fit; by default 8,000 */
} tool_call;

typedef enum tool_outcome {
    TOOL_DONE,
    TOOL_FAILED,  /* the tool or its server gave an error, or died */
    TOOL_INVALID, /* no such tool, or the arguments aren't a JSON object. Nobody was asked */
    TOOL_DENIED,
    TOOL_TIMED_OUT,
    TOOL_CANCELLED,
} tool_outcome;

typedef struct tool_result {
    tool_outcome outcome;
    char *text;                 /* never NULL: what to tell the model, whatever the outcome */
    char server[64], tool[132]; /* empty if there is no such tool */
} tool_result;

/* Reads the file, and starts the servers that are on. A missing or bad file isn't an error: what is wrong goes to
 * standard error and to toolbox_write. `data_folder` may be NULL. The store must outlive it. */
toolbox *toolbox_create(const char *data_folder, store *kept, store_user owner, tac_error *error);

/* Ends the servers. No call may be under way. Allowed for NULL. */
void toolbox_destroy(toolbox *self);

/* A new array of OpenAI tools, perhaps empty. It refreshes, and gives servers that are just starting a few seconds.
 * Every name has "__" in it, as "files__read", so none is the same as one of the caller's that hasn't. */
json_t *toolbox_list(toolbox *self, const atomic_bool *cancel);

/* Blocks. Asks the approver, unless the user has allowed the tool. The result must be freed. True for TOOL_DONE. */
bool toolbox_call(toolbox *self, const tool_call *call, tool_result *result);

void tool_result_free(tool_result *result);

/* Reads the file again, if it has changed. It waits for the file, but not for a server. */
void toolbox_refresh(toolbox *self);

/* The rest never wait. */

/* An object, with no secret in it:
 * {file, error, servers: [{name, transport: stdio|http, target, on, state: off|starting|ready|failed, error,
 *                          tools: [{name, description, allowed}]}]}. An error is null if there is none. */
void toolbox_write(toolbox *self, jtext *text);

/* Both last. Switching on a server that has failed starts it again. TAC_ERROR_NOT_FOUND for an unknown name. */
bool toolbox_switch(toolbox *self, const char *server_name, bool on, tac_error *error);
bool toolbox_allow(toolbox *self, const char *server_name, const char *tool_name, bool allowed, tac_error *error);

#endif
