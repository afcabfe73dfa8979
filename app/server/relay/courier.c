#include "server/relay/courier.h"

#include <libwebsockets.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>

#define PIECE_SIZE 16384

/* Bytes that the kernel may hold unsent. Left alone it would take megabytes, which is minutes of stale frames. */
#define MOST_UNSENT 4096

struct courier {
    struct lws *wsi;
    frame_format format;
    bool opus;
    member *who;
    intercom *wired;

    jtext sending; /* as from outbox_take */
    size_t sent;
    size_t end;  /* of the message that is under way; no further than `sent` between messages */
    bool binary; /* that message */
    int close_code;
};

static bool query_has(struct lws *wsi, const char *pair)
{
    char given[32];
    for (int i = 0; lws_hdr_fragment_length(wsi, WSI_TOKEN_HTTP_URI_ARGS, i) > 0; i++)
        if (lws_hdr_copy_fragment(wsi, given, sizeof given, WSI_TOKEN_HTTP_URI_ARGS, i) > 0 && !strcmp(given, pair))
            return true;
    return false;
}

courier *courier_create(struct lws *wsi)
{
    courier *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->wsi = wsi;
    self->format = query_has(wsi, "frames=json") ? FRAMES_JSON : FRAMES_PACKED;
    self->opus = query_has(wsi, "voices=opus");
    setsockopt(lws_get_socket_fd(wsi), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){MOST_UNSENT}, sizeof(int));
    return self;
}

void courier_destroy(courier *self)
{
    if (self)
        jtext_free(&self->sending);
    free(self);
}

void courier_serve(courier *self, member *who, intercom *wired)
{
    self->who = who;
    self->wired = wired;
    member_set_format(who, self->format);
    if (self->opus)
        outbox_use_opus(member_get_outbox(who));
}

void courier_receive(courier *self, const void *message, size_t size)
{
    microphone_packet sound;
    uint32_t count;
    tac_error error;
    if (!self->who)
        return;
    if (packet_read_receipt(message, size, &count)) {
        if (!outbox_note_receipt(member_get_outbox(self->who), count))
            member_send_error(self->who, "a receipt must count all the frames that have come, and no more");
    } else if (packet_read_microphone(message, size, &sound, &error)) {
        intercom_receive(self->wired, &sound);
    } else {
        member_send_error(self->who, error.message);
    }
}

static void begin_message(courier *self)
{
    const char *start = self->sending.data + self->sent;
    self->binary = *start == 0;
    if (!self->binary) {
        self->end = (size_t)((const char *)memchr(start, '\n', self->sending.size - self->sent) - self->sending.data);
        return;
    }
    uint32_t size;
    memcpy(&size, start + 1, sizeof size);
    self->sent += OUTBOX_BINARY_HEAD;
    self->end = self->sent + size;
}

/* libwebsockets allows one write each time that the connection is writeable. */
static bool write_piece(courier *self)
{
    bool first = self->sent >= self->end;
    if (first)
        begin_message(self);
    size_t left = self->end - self->sent, size = left < PIECE_SIZE ? left : PIECE_SIZE;
    unsigned char buffer[LWS_PRE + PIECE_SIZE];
    memcpy(buffer + LWS_PRE, self->sending.data + self->sent, size);
    self->sent += size + (size == left && !self->binary);
    int kind = lws_write_ws_flags(self->binary ? LWS_WRITE_BINARY : LWS_WRITE_TEXT, first, size == left);
    return lws_write(self->wsi, buffer + LWS_PRE, size, (enum lws_write_protocol)kind) >= 0;
}

bool courier_send(courier *self)
{
    if (!self->who)
        return true;
    outbox *waiting = member_get_outbox(self->who);
    if (self->sent == self->sending.size && !self->close_code) {
        self->close_code = outbox_take(waiting, &self->sending);
        self->sent = self->end = 0;
    }
    if (self->sent < self->sending.size) {
        lws_callback_on_writable(self->wsi);
        return write_piece(self);
    }
    /* The reason never changes once there is a code. */
    if (self->close_code)
        lws_close_reason(self->wsi, (enum lws_close_status)self->close_code, (unsigned char *)waiting->close_reason,
                         strlen(waiting->close_reason));
    return !self->close_code;
}
