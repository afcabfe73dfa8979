#include "mind/model/completion.h"

#include "net/excerpt.h"
#include "wire/fields.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#define ESCAPE_SIZE 6 /* of \uXXXX */

static void deliver(chat_completion *self)
{
    const char *fresh = sieve_take(&self->sieve);
    if (!*fresh || !self->on_text)
        return;
    self->delivered = true;
    self->on_text(self->user, fresh);
}

static void add_text(chat_completion *self, const json_t *text)
{
    if (json_string_length(text) == 0 || self->over)
        return;
    self->progressed = true;
    spool fitted = {0};
    spool_add(&fitted, json_string_value(text),
              excerpt_fit(json_string_value(text), COMPLETION_TEXT_LIMIT - self->length));
    sieve_add(&self->sieve, spool_text(&fitted));
    deliver(self);
    self->length += fitted.size;
    bool all = fitted.size == json_string_length(text);
    spool_free(&fitted);
    if (!all)
        self->over = self->finished = self->cut_short = true;
}

static void add_written_call(void *user, const char *json)
{
    chat_completion *self = user;
    json_t *call = excerpt_parse(json, strlen(json));
    call_drafts_add(&self->calls, call);
    json_decref(call);
}

static void read_content(chat_completion *self, const json_t *content)
{
    add_text(self, content);
    for (size_t i = 0; i < json_array_size(content); i++) {
        const json_t *part = json_array_get(content, i);
        const char *type = json_string_value(json_object_get(part, "type"));
        self->progressed = true;
        if (type && strcmp(type, "text") == 0)
            add_text(self, json_object_get(part, "text"));
    }
}

static void read_delta(chat_completion *self, const json_t *delta)
{
    const json_t *reasoning = json_object_get(delta, "reasoning_content"),
                 *calls = json_object_get(delta, "tool_calls");
    if (json_string_length(reasoning) > 0 || json_string_length(json_object_get(delta, "reasoning")) > 0) {
        self->progressed = self->sieve.thought = true;
        self->sieve.doubtful = false;
        spool_add_text(&self->reasoning, json_string_value(reasoning));
    }
    read_content(self, json_object_get(delta, "content"));
    add_text(self, json_object_get(delta, "refusal"));
    for (size_t i = 0; i < json_array_size(calls) && !self->over; i++) {
        self->progressed = true;
        if (!call_drafts_add(&self->calls, json_array_get(calls, i)))
            self->over = self->too_large = true;
    }
}

static void complain(chat_completion *self, json_t *complaint)
{
    self->complaint = complaint;
    self->over = true;
}

static void read_choice(chat_completion *self, const json_t *choice)
{
    const json_t *delta = json_object_get(choice, "delta"), *message = json_object_get(choice, "message");
    const char *finish = json_string_value(json_object_get(choice, "finish_reason"));
    bool begun = self->sieve.said.size > 0 || self->sieve.held.size > 0 || self->calls.count > 0;
    /* Some servers end a stream with the whole message again. */
    read_delta(self, json_object_size(delta) > 0 || begun ? delta : message);
    self->finished |= !self->streamed && json_is_object(message);
    if (!finish || !*finish)
        return;
    if (strcmp(finish, "error") == 0 || strcmp(finish, "abort") == 0) {
        complain(self, json_pack("{sO*}", "error", json_object_get(choice, "error")));
        return;
    }
    self->progressed |= !self->finished;
    self->finished = true;
    self->cut_short |= strcmp(finish, "length") == 0;
    if (strcmp(finish, "content_filter") == 0 && self->sieve.said.size == 0)
        complain(self,
                 json_pack("{s{si ss}}", "error", "code", 403, "message", "its content filter withheld the reply"));
}

static void read_count(const json_t *usage, const char *key, uint64_t *count)
{
    json_int_t given = json_integer_value(json_object_get(usage, key));
    if (given > 0 && given <= INT32_MAX)
        *count = (uint64_t)given;
}

static void read_chunk(chat_completion *self, json_t *chunk)
{
    const json_t *choices = json_object_get(chunk, "choices"), *usage = json_object_get(chunk, "usage");
    const json_t *error = json_object_get(json_is_array(chunk) ? json_array_get(chunk, 0) : chunk, "error");
    const char *kind = json_string_value(json_object_get(chunk, "object"));
    if (json_object_size(error) > 0 || json_string_length(error) > 0 || (kind && strcmp(kind, "error") == 0)) {
        complain(self, json_incref(chunk));
        return;
    }
    self->understood |= json_is_array(choices);
    read_count(usage, "prompt_tokens", &self->prompt_tokens);
    read_count(usage, "completion_tokens", &self->reply_tokens);
    read_choice(self, json_array_get(choices, 0));
}

static bool is_half(const char *escape, const char *digits)
{
    return strncasecmp(escape, "\\ud", 3) == 0 && escape[3] && strchr(digits, escape[3]) &&
           strnlen(escape, ESCAPE_SIZE) == ESCAPE_SIZE;
}

/* A server that cuts its text in UTF-16 may end one event with half of an emoji, and start the next with the rest. */
static void rejoin_pairs(chat_completion *self, const char *data, size_t size, spool *joined)
{
    const char *unwritten = data;
    for (const char *at = data; (at = strchr(at, '\\')) && at[1]; at += 2) {
        bool first = is_half(at, "89abAB") && at[ESCAPE_SIZE] == '"';
        bool second = is_half(at, "cdefCDEF") && at > data && at[-1] == '"';
        if ((!first && !second) || at < unwritten)
            continue;
        spool_add(joined, unwritten, (size_t)(at - unwritten));
        spool_add_text(joined, second ? self->half_pair : NULL);
        snprintf(self->half_pair, sizeof self->half_pair, "%.*s", first ? ESCAPE_SIZE : 0, at);
        unwritten = first ? at + ESCAPE_SIZE : at;
    }
    spool_add(joined, unwritten, size - (size_t)(unwritten - data));
}

static void read_event(void *user, const char *name, const char *data, size_t size)
{
    chat_completion *self = user;
    if (self->over)
        return;
    if (strncmp(data + strspn(data, " "), "[DONE]", strlen("[DONE]")) == 0) {
        self->over = self->finished = true;
        return;
    }
    if (!fields_is_within(data, size, EXCERPT_MOST_VALUES)) {
        self->over = self->too_large = true;
        return;
    }
    spool joined = {0};
    rejoin_pairs(self, data, size, &joined);
    json_t *chunk = excerpt_parse(spool_text(&joined), joined.size);
    spool_free(&joined);
    if (strcmp(name, "error") != 0)
        read_chunk(self, chunk);
    else if (json_object_get(chunk, "error"))
        complain(self, json_incref(chunk));
    else
        complain(self, json_pack("{so*}", "error", chunk ? json_incref(chunk) : json_string(data)));
    json_decref(chunk);
}

static void feed_events(chat_completion *self, const char *data, size_t size)
{
    if (!sse_feed(&self->events, data, size) && !self->over)
        self->over = self->too_large = true;
}

static void start_stream(chat_completion *self)
{
    self->streamed = true;
    self->events = (sse_reader){.on_event = read_event, .user = self, .eager = true};
    feed_events(self, spool_text(&self->whole), self->whole.size);
    spool_free(&self->whole);
}

bool completion_feed(chat_completion *self, const char *data, size_t size)
{
    self->sieve.on_call = add_written_call;
    self->sieve.user = self;
    self->progressed = false;
    if (self->streamed) {
        feed_events(self, data, size);
        return self->progressed;
    }
    /* The first byte tells the two forms apart, since servers mislabel both. */
    spool_add(&self->whole, data, size);
    self->blank += strspn(spool_text(&self->whole) + self->blank, " \t\r\n");
    if (self->blank == self->whole.size)
        return false;
    if (self->whole.data[self->blank] == '{' || self->whole.data[self->blank] == '[')
        return true;
    start_stream(self);
    return self->progressed;
}

void completion_finish(chat_completion *self)
{
    json_t *whole = self->streamed ? NULL : excerpt_parse(spool_text(&self->whole), self->whole.size);
    if (whole)
        read_chunk(self, whole);
    else if (!self->streamed)
        start_stream(self);
    json_decref(whole);
    if (self->streamed)
        sse_finish(&self->events);
    sieve_finish(&self->sieve, self->finished && !self->cut_short && !self->complaint);
    deliver(self);
}

void completion_free(chat_completion *self)
{
    sieve_free(&self->sieve);
    call_drafts_free(&self->calls);
    spool_free(&self->reasoning);
    json_decref(self->complaint);
    sse_free(&self->events);
    spool_free(&self->whole);
}
