/* A request after its checks: receiving its body, and waiting for its worker. */
#include "server/access/reception.h"
#include "server/api_call.h"
#include "server/spill.h"
#include "wire/clock.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#define POLL_US 4000
#define WATCH_US 250000
#define GRACE_SECONDS 10.0 /* that a body may be behind the least rate, or be silent */
#define LEAST_RATE 8192.0  /* bytes a second */

/* Closing on a client that is still sending resets the connection, and it might never read why it was refused. */
#define LINGER_SECONDS 2.0

static bool wait_for(struct lws *wsi, lws_usec_t microseconds)
{
    lws_set_timeout(wsi, NO_PENDING_TIMEOUT, 0);
    lws_set_timer_usecs(wsi, microseconds);
    return true;
}

static void set_paused(exchange *self, struct lws *wsi, bool paused)
{
    if (self->paused != paused)
        lws_rx_flow_control(wsi, !paused);
    self->paused = paused;
}

/* What is left of the body is read and dropped, for a while. */
static bool stop_receiving(exchange *self, struct lws *wsi)
{
    self->receiving = false;
    self->reply.lingers = self->received < self->expected;
    self->deadline = clock_now() + LINGER_SECONDS;
    set_paused(self, wsi, false);
    if (self->reply.lingers && self->reply.begun)
        lws_set_timer_usecs(wsi, WATCH_US);
    return true;
}

bool http_start_work(exchange *self, struct lws *wsi)
{
    /* A call has been counted already, and one caller's many mustn't fill the queue against the others. Passwords are
     * slow and strangers send them, so a queue of those is kept short. */
    if (self->call->way->lane != LANE_PASSWORD)
        worker_remind(self->runner, self->work);
    else if (!worker_submit(self->runner, self->work))
        return reply_text(&self->reply, wsi, 503, "Retry-After: 1\r\n", "The server is busy. Try again in a moment.");
    return wait_for(wsi, POLL_US);
}

bool http_await_body(exchange *self, struct lws *wsi)
{
    if (!self->receiving)
        return stop_receiving(self, wsi);
    char expect[32];
    self->deadline = clock_now() + GRACE_SECONDS;
    return (strcasecmp(header_read(wsi, WSI_TOKEN_HTTP_EXPECT, expect, sizeof expect), "100-continue") != 0 ||
            reply_go_ahead(wsi)) &&
           wait_for(wsi, WATCH_US);
}

bool http_receive(exchange *self, struct lws *wsi, const void *piece, size_t size)
{
    size = size < self->expected - self->received ? size : self->expected - self->received;
    self->received += size;
    if (self->reply.lingers && self->received == self->expected) {
        self->reply.lingers = false;
        lws_callback_on_writable(wsi);
    }
    if (!self->receiving)
        return true;
    self->deadline = fmin(self->deadline + (double)size / LEAST_RATE, clock_now() + GRACE_SECONDS);
    spill *file = self->call->spilled;
    if (!file)
        return !parcel_receive(self->work, piece, size) || (stop_receiving(self, wsi) && http_start_work(self, wsi));
    spill_receive(file, piece, size);
    set_paused(self, wsi, spill_is_behind(file));
    return (!self->paused && self->received < self->expected) || wait_for(wsi, POLL_US);
}

static bool watch_body(exchange *self, struct lws *wsi)
{
    spill *file = self->call->spilled;
    if (file && spill_is_over(file))
        return stop_receiving(self, wsi) && http_start_work(self, wsi);
    set_paused(self, wsi, file && spill_is_behind(file));
    if (self->paused || self->received == self->expected) {
        self->deadline = clock_now() + GRACE_SECONDS;
        return wait_for(wsi, POLL_US);
    }
    if (clock_now() < self->deadline)
        return wait_for(wsi, WATCH_US);
    return reply_text(&self->reply, wsi, 408, NULL, "The request's body came too slowly.") && stop_receiving(self, wsi);
}

static bool send_result(exchange *self, struct lws *wsi)
{
    const task *work = self->work;
    FILE *stream = self->call->stream;
    if (stream) {
        self->call->stream = NULL;
        return reply_begin_file(&self->reply, wsi, work->head, stream);
    }
    FILE *body = work->body ? fmemopen(work->body, work->head.size, "rb") : NULL;
    if (!body)
        return reply_text(&self->reply, wsi, 503, NULL, "The server ran out of memory.");
    return reply_begin(&self->reply, wsi, work->head, body);
}

bool http_poll(exchange *self, struct lws *wsi)
{
    if (self->receiving)
        return watch_body(self, wsi);
    if (!self->reply.begun && self->work)
        return self->work->done ? send_result(self, wsi) && stop_receiving(self, wsi) : wait_for(wsi, POLL_US);
    if (!self->reply.lingers)
        return true;
    lws_set_timer_usecs(wsi, WATCH_US);
    return clock_now() < self->deadline;
}

void http_release(exchange *self)
{
    if (self->served)
        reception_see_off(self->served->reception, self->ticket, self->reply.status);
    reply_release(&self->reply);
    task_abandon(self->work);
    jtext_free(&self->text);
    *self = (exchange){0};
}
