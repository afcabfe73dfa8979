#include "server/relay/courier.h"

#include <libwebsockets.h>
#include <stdlib.h>
#include <string.h>

#define PIECE_SIZE 16384

struct courier {
    struct lws *wsi;
    member *who;
    intercom *wired;
    jtext sending; /* messages, each ended by a newline */
    size_t sent;
    voice_packet voice; /* goes after them */
    bool closing;
};

courier *courier_create(struct lws *wsi)
{
    courier *self = calloc(1, sizeof *self);
    if (self)
        self->wsi = wsi;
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
}

void courier_receive(courier *self, const void *message, size_t size)
{
    microphone_packet sound;
    tac_error error;
    if (!self->who)
        return;
    if (packet_read_microphone(message, size, &sound, &error))
        intercom_receive(self->wired, &sound);
    else
        member_send_error(self->who, error.message);
}

static bool say_farewell(courier *self)
{
    const char *reason;
    int code = member_get_farewell(self->who, &reason);
    lws_close_reason(self->wsi, (enum lws_close_status)code, (unsigned char *)reason, strlen(reason));
    return false;
}

/* libwebsockets allows one write each time that the connection is writeable. */
static bool write_piece(courier *self, const void *bytes, size_t size, int kind)
{
    unsigned char buffer[LWS_PRE + PIECE_SIZE];
    memcpy(buffer + LWS_PRE, bytes, size);
    return lws_write(self->wsi, buffer + LWS_PRE, size, (enum lws_write_protocol)kind) >= 0;
}

static bool send_text(courier *self)
{
    const char *start = self->sending.data + self->sent;
    size_t left = self->sending.size - self->sent;
    const char *end = memchr(start, '\n', left < PIECE_SIZE ? left : PIECE_SIZE);
    size_t size = end ? (size_t)(end - start) : PIECE_SIZE;
    int kind = lws_write_ws_flags(LWS_WRITE_TEXT, self->sent == 0 || start[-1] == '\n', end != NULL);
    self->sent += size + (end != NULL);
    return write_piece(self, start, size, kind);
}

static bool send_voice(courier *self)
{
    _Static_assert(sizeof self->voice.bytes <= PIECE_SIZE, "it is written whole");
    size_t size = self->voice.size;
    self->voice.size = 0;
    return write_piece(self, self->voice.bytes, size, LWS_WRITE_BINARY);
}

static bool has_sent_all(const courier *self)
{
    return self->sent == self->sending.size && self->voice.size == 0;
}

bool courier_send(courier *self)
{
    if (!self->who)
        return true;
    if (has_sent_all(self)) {
        if (self->closing)
            return say_farewell(self);
        self->closing = !member_take_messages(self->who, &self->sending, &self->voice);
        self->sent = 0;
        if (has_sent_all(self) && !self->closing)
            return true;
    }
    lws_callback_on_writable(self->wsi);
    return has_sent_all(self) || (self->sent < self->sending.size ? send_text(self) : send_voice(self));
}
