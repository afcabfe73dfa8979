#include "server/socket.h"

#include <stdlib.h>
#include <string.h>

#define PIECE_SIZE 16384

/* RFC 6455's registry calls it "try again later". */
#define CLOSE_TRY_LATER 1013

struct client {
    struct lws *wsi;
    room *room;
    member *member;
    intercom *wired;
    tac_reader *reader;

    jtext sending; /* messages, each ended by a newline */
    size_t sent;
    voice_packet voice; /* goes after them */
    bool closing;

    size_t received; /* of the message that is arriving */
    char incoming[MESSAGE_MAX_SIZE];
};

static bool close_with(struct lws *wsi, int status, const char *reason)
{
    /* A close frame has room for 123 bytes. */
    lws_close_reason(wsi, (enum lws_close_status)status, (unsigned char *)reason, strnlen(reason, 123));
    return false;
}

client *socket_open(struct lws *wsi, room *joined)
{
    tac_error error;
    client *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->wsi = wsi;
    self->room = joined;
    self->reader = message_create_reader(&error);
    self->member = self->reader ? room_join(joined, &self->wired, &error) : NULL;
    if (self->member)
        return self;
    close_with(wsi, CLOSE_TRY_LATER, error.message);
    socket_close(self);
    return NULL;
}

void socket_close(client *self)
{
    if (!self)
        return;
    if (self->member)
        room_leave(self->room, self->member);
    tac_reader_destroy(self->reader);
    jtext_free(&self->sending);
    free(self);
}

static void act_on_message(client *self, size_t size)
{
    client_message message;
    tac_error error;
    if (!message_read(self->reader, member_get_address(self->member), self->incoming, size, &message, &error))
        member_send_error(self->member, error.message);
    else if (message.type == MESSAGE_INPUT)
        member_push_input(self->member, &message.sample);
    else if (message.type == MESSAGE_COMMAND)
        room_submit(self->room, self->member, message.command);
    else if (message.type == MESSAGE_AVATAR)
        room_choose(self->room, self->member, message.choice);
    else if (message.type == MESSAGE_RESET)
        room_reset(self->room, self->member);
    else if (message.type == MESSAGE_OPEN)
        room_open(self->room, self->member, message.text);
    else if (message.type == MESSAGE_SAVE)
        room_save_scene(self->room, self->member, message.text);
    else if (message.type == MESSAGE_DISPLAY)
        room_note_display(self->room, self->member, &message.display);
    else if (message.type == MESSAGE_TALK)
        room_talk(self->room, self->member, &message.talk);
    else if (message.type == MESSAGE_MICROPHONE)
        intercom_set(self->wired, &message.setting);
}

static void act_on_packet(client *self, size_t size)
{
    microphone_packet sound;
    tac_error error;
    if (packet_read_microphone(self->incoming, size, &sound, &error))
        intercom_receive(self->wired, &sound);
    else
        member_send_error(self->member, error.message);
}

void socket_receive(client *self, const char *piece, size_t size)
{
    if (size > 0 && self->received + size <= MESSAGE_MAX_SIZE)
        memcpy(self->incoming + self->received, piece, size);
    self->received += size;
    if (!lws_is_final_fragment(self->wsi))
        return;

    if (self->received > MESSAGE_MAX_SIZE)
        member_send_error(self->member, "a message may have at most 64 KiB");
    else if (lws_frame_is_binary(self->wsi))
        act_on_packet(self, self->received);
    else
        act_on_message(self, self->received);
    self->received = 0;
}

/* libwebsockets allows one write each time that the connection is writeable. */
static bool write_piece(client *self, const void *bytes, size_t size, int kind)
{
    unsigned char buffer[LWS_PRE + PIECE_SIZE];
    memcpy(buffer + LWS_PRE, bytes, size);
    return lws_write(self->wsi, buffer + LWS_PRE, size, (enum lws_write_protocol)kind) >= 0;
}

static bool send_text(client *self)
{
    const char *start = self->sending.data + self->sent;
    size_t left = self->sending.size - self->sent;
    const char *end = memchr(start, '\n', left < PIECE_SIZE ? left : PIECE_SIZE);
    size_t size = end ? (size_t)(end - start) : PIECE_SIZE;
    int kind = lws_write_ws_flags(LWS_WRITE_TEXT, self->sent == 0 || start[-1] == '\n', end != NULL);
    self->sent += size + (end != NULL);
    return write_piece(self, start, size, kind);
}

static bool send_voice(client *self)
{
    _Static_assert(sizeof self->voice.bytes <= PIECE_SIZE, "it is written whole");
    size_t size = self->voice.size;
    self->voice.size = 0;
    return write_piece(self, self->voice.bytes, size, LWS_WRITE_BINARY);
}

static bool has_sent_all(const client *self)
{
    return self->sent == self->sending.size && self->voice.size == 0;
}

bool socket_send(client *self)
{
    if (has_sent_all(self)) {
        if (self->closing)
            return close_with(self->wsi, CLOSE_TRY_LATER, "the server couldn't keep this client up to date");
        self->closing = !member_take_messages(self->member, &self->sending, &self->voice);
        self->sent = 0;
        if (has_sent_all(self) && !self->closing)
            return true;
    }
    lws_callback_on_writable(self->wsi);
    return has_sent_all(self) || (self->sent < self->sending.size ? send_text(self) : send_voice(self));
}
