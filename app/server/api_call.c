#include "server/api_call.h"

#include "server/access/gatehouse.h"
#include "server/access/reception.h"
#include "server/spill.h"
#include "store/folder.h"
#include "wire/failure.h"
#include "wire/fields.h"

#include <stdarg.h>
#include <string.h>

#define MAX_CALLS 512 /* that hold memory */
#define LARGE_BODY (1 << 20)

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
    if (folder_is_full(&self->error))
        return 507;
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

/* They may have been signed out or demoted while the body came, or while the call waited. */
static bool check_caller(api_call *self)
{
    gatehouse_catch_up(self->served->gate);
    gatehouse_refresh(self->served->gate, &self->who);
    if (self->who.user.role >= self->way->least)
        return true;
    return self->who.user.role == ROLE_STRANGER ? api_refuse(self, 401, "Sign in first.")
                                                : api_refuse(self, 403, "Your role no longer allows this.");
}

static bool read_body(api_call *self)
{
    const parcel *sent = &self->sent;
    if (self->spilled)
        return spill_check(self->spilled, &self->error);
    if (self->way->raw)
        return true;
    self->body = sent->received > 0 ? fields_parse(sent->file, sent->received, &self->error) : json_object();
    return self->body != NULL;
}

static void drop_stream(api_call *self)
{
    if (self->stream)
        fclose(self->stream);
    self->stream = NULL;
}

static void close_reply(api_call *self, int status)
{
    if (self->warns) {
        parcel_reply(&self->sent, status);
        return;
    }
    jtext_close(self->reply, '}');
    task_reply_json(&self->sent.work, status, self->reply);
}

static void write_refusal(api_call *self)
{
    if (self->status == 401)
        snprintf(self->headers, sizeof self->headers, REPLY_CHALLENGE);
    drop_stream(self);
    jtext_clear(self->reply);
    jtext_open(self->reply, '{');
    jtext_string(jtext_key(self->reply, "error"), self->error.message);
    if (self->field)
        jtext_string(jtext_key(self->reply, "field"), self->field);
    close_reply(self, status_of(self));
}

static void write_reply(api_call *self)
{
    static char nothing[1];
    task *work = &self->sent.work;
    if (!self->type) {
        close_reply(self, self->status);
        return;
    }
    work->head = (reply_head){
        .status = self->status, .type = self->type, .size = self->reply->size, .immutable = self->immutable};
    work->body = self->reply->failed ? NULL : self->reply->data ? self->reply->data : nothing;
    if (self->stream && fseeko(self->stream, 0, SEEK_END) == 0)
        work->head.size = (size_t)ftello(self->stream);
}

static void leave_lane(api_call *self)
{
    if (self->load)
        --*self->load;
    self->load = NULL;
}

static void run(task *work)
{
    api_call *self = (api_call *)work;
    jtext_open(self->reply, '{');
    /* What the handler left to be written soon is on the disk before the reply says that it is. */
    if (check_caller(self) && read_body(self) && self->handler(self) &&
        (self->way->method == METHOD_GET || store_flush(self->served->saved, &self->error)))
        write_reply(self);
    else
        write_refusal(self);
    work->head.headers = self->headers;
    json_decref(self->body);
    leave_lane(self);
}

static void destroy(task *work)
{
    api_call *self = (api_call *)work;
    leave_lane(self);
    drop_stream(self);
    spill_release(self->spilled);
    parcel_destroy(work);
}

static api_call *create_call(const request *asked, const api_def *def, const parcel_def *body)
{
    api_call *self = parcel_create(body, sizeof *self, run);
    if (!self)
        return NULL;
    self->sent.work.destroy = destroy;
    self->served = asked->served;
    self->way = asked->way;
    self->handler = def->handler;
    self->who = asked->who;
    memcpy(self->peer, asked->peer, sizeof self->peer);
    self->address = asked->address;
    self->reply = &self->sent.answer;
    self->status = 200;
    self->warns = def->file != NULL;
    if (self->way->header)
        header_read_named(asked->wsi, self->way->header, self->header, sizeof self->header);
    if (def->spill_folder)
        self->spilled =
            spill_create(def->spill_folder, asked->body_size, reception_get_spiller(self->served->reception));
    if (!def->spill_folder || self->spilled)
        return self;
    task_release(&self->sent.work);
    return NULL;
}

bool request_call(const request *asked, const api_def *def)
{
    site *served = asked->served;
    size_t size = def->spill_folder ? 0 : asked->body_size;
    bool large = size > LARGE_BODY;
    parcel_def body = {large ? &served->parcel_count : &served->call_count, .size = size};
    if (*body.count >= (large ? PARCEL_MAX_COUNT : MAX_CALLS))
        return reply_text(&asked->state->reply, asked->wsi, 503, "Retry-After: 1\r\n",
                          "The server is busy. Try again in a moment.");
    api_call *self = create_call(asked, def, def->file ? def->file : &body);
    if (!self)
        return request_answer_text(asked, 503, "The server ran out of memory.");
    exchange *state = asked->state;
    state->call = self;
    state->work = &self->sent.work;
    state->runner =
        def->runner ? def->runner : reception_choose_worker(served->reception, self->way->lane, &self->load);
    state->receiving = size > 0 || self->spilled;
    return state->receiving || http_start_work(state, asked->wsi);
}
