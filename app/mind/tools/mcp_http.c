/* MCP over Streamable HTTP, and over the HTTP with SSE that came before it. In both, messages are posted, and a thread
 * holds a stream open for what the server has to say. In the first, an answer comes in its POST's reply. */
#include "mind/tools/mcp_session.h"

#include "net/excerpt.h"
#include "net/fetch.h"
#include "net/sse.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    OWN_HEADERS = 4, /* with the NULL */
    HEADER_SIZE = 300,
    NOTICE_SECONDS = 5,
    REJOIN_SECONDS = 1,
};
#define PAUSE_SECONDS 0.01
#define FAREWELL_SECONDS 0.3

typedef struct http_link {
    bool legacy;
    char url[URL_SIZE];
    char session_header[HEADER_SIZE], version_header[HEADER_SIZE]; /* fixed once the thread has started */

    pthread_t thread;
    bool threaded;
    atomic_bool closing;
    /* The thread writes each of these before it sets the flag. */
    char endpoint[URL_SIZE];
    atomic_bool has_endpoint;
    tac_error stream_error;
    atomic_bool stream_ended;
} http_link;

typedef struct http_reading {
    mcp_session *session;
    sse_reader events;
    spool whole;
} http_reading;

static void take_event(void *user, const char *name, const char *data, size_t size)
{
    mcp_session *session = user;
    http_link *self = session->link;
    if (strcmp(name, "message") == 0)
        mcp_deliver(session, data, size);
    if (strcmp(name, "endpoint") != 0 || !self->legacy || self->has_endpoint)
        return;
    if (!url_follow(session->entry->url, data, self->endpoint))
        *self->endpoint = '\0';
    self->has_endpoint = true;
}

static fetch_flow take_data(void *user, const fetch_result *head, const char *data, size_t size)
{
    http_reading *reading = user;
    if (strcmp(head->type, "text/event-stream") == 0)
        return sse_feed(&reading->events, data, size) ? FETCH_MORE : FETCH_ENOUGH;
    spool_add(&reading->whole, data, size);
    return reading->whole.size > MCP_MESSAGE_LIMIT ? FETCH_ENOUGH : FETCH_MORE;
}

/* Delivers whatever comes back. */
static void call_server(mcp_session *session, fetch_def def, fetch_result *got)
{
    const http_link *self = session->link;
    const mcp_entry *entry = session->entry;
    const char *headers[MCP_LIST_LIMIT + OWN_HEADERS] = {0};
    size_t count = entry->headers.count;
    memcpy(headers, entry->headers.items, count * sizeof headers[0]);
    headers[count++] = def.json ? "Accept: application/json, text/event-stream" : "Accept: text/event-stream";
    if (*self->session_header)
        headers[count++] = self->session_header;
    if (*self->version_header)
        headers[count] = self->version_header;

    http_reading reading = {session, .events = {.on_event = take_event, .user = session}};
    def.url = def.url ? def.url : self->url;
    def.label = entry->target;
    def.headers = headers;
    def.secrets = entry->secrets.items;
    def.on_data = take_data;
    def.user = &reading;
    fetch(&def, got);
    sse_finish(&reading.events);
    mcp_deliver(session, spool_text(&reading.whole), reading.whole.size);
    sse_free(&reading.events);
    spool_free(&reading.whole);
}

/* The stream. */

static void *hold_stream(void *user)
{
    mcp_session *session = user;
    http_link *self = session->link;
    for (bool again = true; again;) {
        fetch_result got;
        call_server(session, (fetch_def){.cancel = &self->closing, .stall_seconds = INFINITY, .limit = SIZE_MAX}, &got);
        self->stream_error = got.error;
        again = !self->legacy && got.status == 200 && strcmp(got.type, "text/event-stream") == 0;
        fetch_result_free(&got);
        again = again && fetch_pause(REJOIN_SECONDS, &self->closing);
    }
    self->stream_ended = true;
    return NULL;
}

static void start_stream(mcp_session *session)
{
    http_link *self = session->link;
    self->threaded = pthread_create(&self->thread, NULL, hold_stream, session) == 0;
    if (!self->threaded)
        mcp_fail(session, MCP_BROKEN, "can't start a thread", NULL);
}

static void listen_to_stream(mcp_session *session)
{
    const http_link *self = session->link;
    fetch_pause(PAUSE_SECONDS, NULL);
    if (!self->legacy || !self->stream_ended)
        return;
    mcp_attend(session);
    mcp_fail(session, MCP_BROKEN, self->stream_error.code ? self->stream_error.message : "it closed its stream", NULL);
}

/* Posting. */

static bool keep_waiting(void *user, double seconds)
{
    (void)seconds;
    const http_reading *reading = user;
    return mcp_attend(reading->session);
}

static void post(mcp_session *session, const char *message, bool awaited, fetch_result *got)
{
    const http_link *self = session->link;
    fetch_def def = {.url = self->legacy ? self->endpoint : NULL, .json = message, .cancel = session->halt};
    def.on_pause = awaited ? keep_waiting : NULL;
    def.stall_seconds = awaited ? INFINITY : NOTICE_SECONDS;
    call_server(session, def, got);
}

static void send_legacy(mcp_session *session, const char *message, bool awaited)
{
    http_link *self = session->link;
    if (!self->threaded)
        start_stream(session);
    while (!self->has_endpoint && mcp_attend(session))
        listen_to_stream(session);
    if (!self->has_endpoint)
        return;
    if (!url_same_origin(self->endpoint, session->entry->url)) {
        mcp_fail(session, MCP_BROKEN, "it asked for messages to be sent to another host", NULL);
        return;
    }
    fetch_result got;
    post(session, message, awaited, &got);
    if (awaited && got.outcome != FETCH_DONE && mcp_attend(session))
        mcp_fail(session, MCP_BROKEN, got.error.message, NULL);
    fetch_result_free(&got);
}

static void judge_reply(mcp_session *session, const fetch_result *got)
{
    const http_link *self = session->link;
    /* The specification says 404, and the SDK's examples answer 400. */
    bool forgotten = got->status == 404 || (got->status == 400 && excerpt_find(spool_text(&got->body), "session"));
    if (forgotten && *self->session_header)
        mcp_fail(session, MCP_EXPIRED, got->error.message, NULL);
    else if (got->outcome == FETCH_UNREACHABLE || got->outcome == FETCH_BROKEN)
        mcp_fail(session, MCP_BROKEN, got->error.message, NULL);
    else if (got->outcome != FETCH_DONE)
        mcp_fail(session, MCP_FAILED, got->error.message, NULL);
    else if (got->status != 202)
        mcp_fail(session, MCP_FAILED, "its reply had no MCP answer in it, or too large a one", NULL);
}

static void fall_back(mcp_session *session, const char *message, const fetch_result *refused)
{
    http_link *self = session->link;
    self->legacy = true;
    send_legacy(session, message, true);
    if (self->has_endpoint || session->outcome != MCP_BROKEN)
        return;
    /* It is no older server either, so its first answer says more. */
    session->outcome = MCP_FAILED;
    mcp_fail(session, MCP_BROKEN, refused->error.message, NULL);
}

/* Python's servers redirect between /mcp and /mcp/. */
static bool switch_slash(http_link *self)
{
    char path[URL_SIZE + 1], before[URL_SIZE];
    memcpy(before, self->url, URL_SIZE);
    url_path(before, path);
    if (url_with_path(before, path, self->url) && strcmp(before, self->url) != 0)
        return true;
    memcpy(path + strlen(path), "/", 2);
    return url_with_path(before, path, self->url);
}

static void send_to_server(mcp_session *session, const char *message, bool awaited)
{
    http_link *self = session->link;
    if (self->legacy) {
        send_legacy(session, message, awaited);
        return;
    }
    bool greeting = !*session->version;
    if (!greeting && !*self->version_header)
        snprintf(self->version_header, HEADER_SIZE, "MCP-Protocol-Version: %s", session->version);
    fetch_result got;
    post(session, message, awaited, &got);
    if (greeting && awaited && (got.status == 307 || got.status == 308) && switch_slash(self)) {
        fetch_result_free(&got);
        post(session, message, awaited, &got);
    }
    if (greeting && awaited && *got.session && got.outcome != FETCH_REFUSED)
        snprintf(self->session_header, HEADER_SIZE, "Mcp-Session-Id: %s", got.session);
    if (greeting && awaited && (got.status == 400 || got.status == 404 || got.status == 405))
        fall_back(session, message, &got);
    else if (awaited && mcp_attend(session))
        judge_reply(session, &got);
    fetch_result_free(&got);
}

static bool open_link(mcp_session *session)
{
    http_link *self = session->link = calloc(1, sizeof *self);
    if (!self) {
        mcp_fail(session, MCP_BROKEN, "out of memory", NULL);
        return false;
    }
    self->legacy = session->entry->legacy;
    memcpy(self->url, session->entry->url, URL_SIZE);
    return true;
}

static void settle_link(mcp_session *session)
{
    const http_link *self = session->link;
    if (!self->threaded)
        start_stream(session);
}

static void close_link(mcp_session *session)
{
    http_link *self = session->link;
    self->closing = true;
    if (self->threaded)
        pthread_join(self->thread, NULL);
    if (*self->session_header && !mcp_is_over(session)) {
        fetch_result got;
        call_server(session, (fetch_def){.method = "DELETE", .stall_seconds = FAREWELL_SECONDS}, &got);
        fetch_result_free(&got);
    }
    free(self);
}

const mcp_transport MCP_HTTP = {open_link, send_to_server, listen_to_stream, settle_link, close_link};
