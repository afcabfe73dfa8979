#include "mind/tools/mcp_session.h"

#include "net/excerpt.h"
#include "wire/clock.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    START_SECONDS = 60, /* npx and uvx may have to fetch the server first */
    INBOX_LIMIT = 256,
    NO_SUCH_METHOD = -32601,
};

/* The first is offered. They don't differ in how tools are listed and called. */
static const char *const VERSIONS[] = {"2025-06-18", "2025-11-25", "2025-03-26", "2024-11-05"};

bool mcp_is_over(const mcp_session *self)
{
    return self->outcome == MCP_BROKEN || self->outcome == MCP_EXPIRED;
}

void mcp_fail(mcp_session *self, mcp_outcome outcome, const char *what, const char *words)
{
    self->waiting = false;
    if (mcp_is_over(self))
        return;
    spool text = {0};
    spool_add_text(&text, what);
    spool_add_text(&text, words && *words ? ": " : NULL);
    spool_add_text(&text, words);
    mcp_entry_scrub(self->entry, &text);
    excerpt_line(self->error.message, sizeof self->error.message, spool_text(&text));
    spool_free(&text);
    self->error.code = TAC_ERROR_IO;
    self->outcome = outcome;
}

/* Takes the message. */
static void send_message(mcp_session *self, json_t *message, bool awaited)
{
    json_object_set_new(message, "jsonrpc", json_string("2.0"));
    char *text = json_dumps(message, JSON_COMPACT | MCP_NUMBERS);
    json_decref(message);
    if (text)
        self->transport->send(self, text, awaited);
    else
        mcp_fail(self, MCP_BROKEN, "out of memory", NULL);
    free(text);
}

static bool deliver_one(mcp_session *self, json_t *message)
{
    const char *method = json_string_value(json_object_get(message, "method"));
    if (method && strcmp(method, "notifications/tools/list_changed") == 0)
        self->tools_changed = true;
    if (!json_object_get(message, "jsonrpc"))
        return false;
    pthread_mutex_lock(&self->lock);
    if (json_object_get(message, "id") && (!method || json_array_size(self->inbox) < INBOX_LIMIT))
        json_array_append_new(self->inbox, json_deep_copy(message));
    pthread_mutex_unlock(&self->lock);
    return true;
}

bool mcp_deliver(mcp_session *self, const char *text, size_t size)
{
    json_t *parsed = excerpt_parse(text, size);
    bool understood = deliver_one(self, parsed);
    for (size_t i = 0; i < json_array_size(parsed); i++)
        understood |= deliver_one(self, json_array_get(parsed, i));
    json_decref(parsed);
    return understood;
}

/* A server can ask for nothing but a sign of life: not the model's words, the user's, or a folder. */
static void answer_server(mcp_session *self, json_t *id, const char *method)
{
    if (strcmp(method, "ping") == 0)
        send_message(self, json_pack("{sO s{}}", "id", id, "result"), false);
    else
        send_message(
            self, json_pack("{sO s{si ss}}", "id", id, "error", "code", NO_SUCH_METHOD, "message", "Method not found"),
            false);
}

static void take_message(mcp_session *self, const json_t *message)
{
    json_t *id = json_object_get(message, "id"), *result = json_object_get(message, "result");
    const char *method = json_string_value(json_object_get(message, "method"));
    if (method) {
        answer_server(self, id, method);
    } else if (self->waiting && json_number_value(id) == (double)self->id) {
        self->waiting = false;
        self->answer = json_is_object(result) ? json_incref(result) : NULL;
        if (!self->answer)
            mcp_fail(self, MCP_FAILED, "it answered with an error",
                     json_string_value(json_object_get(json_object_get(message, "error"), "message")));
    }
}

static json_t *next_message(mcp_session *self)
{
    pthread_mutex_lock(&self->lock);
    json_t *message = json_incref(json_array_get(self->inbox, 0));
    json_array_remove(self->inbox, 0);
    pthread_mutex_unlock(&self->lock);
    return message;
}

bool mcp_attend(mcp_session *self)
{
    json_t *message;
    for (int i = 0; i < INBOX_LIMIT && !*self->halt && (message = next_message(self)); i++) {
        take_message(self, message);
        json_decref(message);
    }
    if (self->waiting && (*self->halt || (self->abandon && *self->abandon)))
        mcp_fail(self, MCP_CANCELLED, "it was stopped", NULL);
    else if (self->waiting && clock_now() > self->deadline)
        mcp_fail(self, MCP_TIMED_OUT, "it timed out with no answer", NULL);
    return self->waiting;
}

bool mcp_idle(mcp_session *self)
{
    if (!mcp_is_over(self))
        self->transport->listen(self);
    mcp_attend(self);
    return !mcp_is_over(self);
}

json_t *mcp_request(mcp_session *self, const char *method, json_t *params, double seconds, const atomic_bool *abandon)
{
    if (mcp_is_over(self))
        return NULL;
    self->deadline = clock_now() + seconds;
    self->abandon = abandon;
    self->answer = NULL;
    self->outcome = MCP_ANSWERED;
    self->waiting = true;
    send_message(self, json_pack("{sI ss sO*}", "id", ++self->id, "method", method, "params", params), true);
    while (mcp_attend(self))
        self->transport->listen(self);

    /* The handshake is the one request that may not be cancelled. */
    if ((self->outcome == MCP_TIMED_OUT || self->outcome == MCP_CANCELLED) && *self->version)
        send_message(self,
                     json_pack("{ss s{sI ss}}", "method", "notifications/cancelled", "params", "requestId", self->id,
                               "reason", self->error.message),
                     false);
    return self->answer;
}

static void agree_version(mcp_session *self, const json_t *result)
{
    const char *version = json_string_value(json_object_get(result, "protocolVersion"));
    for (size_t i = 0; version && i < sizeof VERSIONS / sizeof VERSIONS[0]; i++)
        if (strcmp(version, VERSIONS[i]) == 0)
            snprintf(self->version, sizeof self->version, "%s", version);
    if (!*self->version)
        mcp_fail(self, MCP_BROKEN, "it speaks a version of MCP that Tactus doesn't", version);
}

bool mcp_open(mcp_session *self, const mcp_entry *entry, const atomic_bool *halt)
{
    *self = (mcp_session){entry, halt, entry->remote ? &MCP_HTTP : &MCP_STDIO, .inbox = json_array()};
    pthread_mutex_init(&self->lock, NULL);
    if (!self->transport->open(self))
        return false;
    json_t *params = json_pack("{ss s{} s{ss ss}}", "protocolVersion", VERSIONS[0], "capabilities", "clientInfo",
                               "name", "tactus", "version", tac_version());
    json_t *result = mcp_request(self, "initialize", params, START_SECONDS, NULL);
    json_decref(params);
    if (!result)
        return false;
    agree_version(self, result);
    self->has_tools = json_object_get(json_object_get(result, "capabilities"), "tools");
    json_decref(result);
    if (!*self->version)
        return false;
    send_message(self, json_pack("{ss}", "method", "notifications/initialized"), false);
    if (self->transport->settle)
        self->transport->settle(self);
    return !mcp_is_over(self);
}

void mcp_close(mcp_session *self)
{
    if (self->link)
        self->transport->close(self);
    json_decref(self->inbox);
    pthread_mutex_destroy(&self->lock);
}
