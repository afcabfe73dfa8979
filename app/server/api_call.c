#include "server/api_call.h"

#include "wire/failure.h"
#include "wire/fields.h"

#include <stdarg.h>
#include <string.h>

#define MAX_CALLS 128 /* that hold memory */

bool api_refuse(api_call *self, int status, const char *format, ...)
{
    char message[2 * sizeof self->error.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    self->status = status;
    return failure(&self->error, TAC_ERROR_INVALID, "%s", message);
}

bool api_send_bytes(api_call *self, const char *type, const void *bytes, size_t size)
{
    self->type = type;
    jtext_clear(self->reply);
    jtext_raw(self->reply, bytes, size);
    return true;
}

bool api_send_file(api_call *self, const char *type, FILE *stream)
{
    self->type = type;
    self->stream = stream;
    return true;
}

static int status_of(const api_call *self)
{
    if (self->status >= 400)
        return self->status;
    switch (self->error.code) {
    case TAC_ERROR_INVALID:
        return 400;
    case TAC_ERROR_NOT_FOUND:
        return 404;
    case TAC_ERROR_UNSUPPORTED:
        return 422;
    case TAC_ERROR_LIMIT:
        return 507;
    default:
        return 500;
    }
}

static bool read_body(api_call *self)
{
    const parcel *sent = &self->sent;
    if (self->way->raw || self->spilled)
        return true;
    self->body = sent->received > 0 ? fields_parse(sent->file, sent->received, &self->error) : json_object();
    return self->body != NULL;
}

static void run(task *work)
{
    api_call *self = (api_call *)work;
    jtext_open(self->reply, '{');
    bool ok = read_body(self) && self->handler(self);
    json_decref(self->body);
    if (!ok) {
        jtext_clear(self->reply);
        task_reply_pair(work, status_of(self), self->reply, "error", self->error.message);
    } else if (self->type) {
        work->head = (reply_head){.status = self->status, .type = self->type, .size = self->reply->size};
        work->body = self->reply->failed ? NULL : self->reply->data;
    } else {
        jtext_close(self->reply, '}');
        task_reply_json(work, self->status, self->reply);
    }
    work->head.headers = self->headers;
}

bool request_call(const request *asked, const api_def *def)
{
    site *served = asked->served;
    if (served->call_count >= MAX_CALLS)
        return request_answer_text(asked, 503, "The server is busy. Try again in a moment.");
    api_call *self = parcel_create(&(parcel_def){&served->call_count, .size = asked->body_size}, sizeof *self, run);
    if (!self)
        return request_await_parcel(asked, NULL, NULL);
    self->served = served;
    self->way = asked->way;
    self->handler = def->handler;
    self->who = asked->who;
    self->address = asked->address;
    self->reply = &self->sent.answer;
    self->status = 200;
    if (self->way->header)
        header_read_named(asked->wsi, self->way->header, self->header, sizeof self->header);
    worker *runner = def->runner ? def->runner : served->writer;
    return asked->body_size > 0 ? request_await_parcel(asked, &self->sent.work, runner)
                                : request_answer_later(asked, &self->sent.work, runner);
}
