/* What waits to be sent to one client. Any thread may use it: its lock is held only to copy. */
#ifndef APP_SERVER_RELAY_OUTBOX_H
#define APP_SERVER_RELAY_OUTBOX_H

#include "server/playlist.h"
#include "server/relay/pace.h"

#include <pthread.h>

/* RFC 6455's registry calls it "try again later". */
#define OUTBOX_BEHIND 1013

/* In a run of messages, a text one is ended by a newline. A binary one is a zero, a uint32_t of its size, and itself.
 */
#define OUTBOX_BINARY_HEAD (1 + sizeof(uint32_t))

typedef struct outbox_counts {
    uint64_t skipped; /* frames */
    uint64_t bytes;
} outbox_counts;

typedef struct outbox {
    pthread_mutex_t lock; /* guards the rest */
    jtext messages;
    jtext people; /* their voices, which may be dropped */
    playlist voices;
    frame_pace pacing;
    outbox_counts counts;
    bool frame_waiting, decodes_opus;
    int close_code; /* zero while it is open */
    char close_reason[124];
} outbox;

/* The binary message is what is appended between these two. The second takes what the first returns. */
size_t outbox_begin_binary(jtext *messages);
void outbox_end_binary(jtext *messages, size_t start);

/* For a zeroed one. */
void outbox_init(outbox *self);
void outbox_destroy(outbox *self);

void outbox_post(outbox *self, const jtext *messages, bool has_frame);
void outbox_post_person(outbox *self, const void *packet, size_t size);
void outbox_play(outbox *self, soundbite *bite);

/* `message` tells the client. */
void outbox_hush(outbox *self, hushed_voices which, const jtext *message);

/* Once for each tick. There is none while the last is still here. */
bool outbox_wants_frame(outbox *self, uint64_t tick, double tick_rate, bool budgeted);

/* See pace_note_receipt. */
bool outbox_note_receipt(outbox *self, uint32_t count);

/* Replaces `messages` with those that are waiting. Returns the code to close with after them, or zero. */
int outbox_take(outbox *self, jtext *messages);

void outbox_close(outbox *self, int code, const char *reason);
bool outbox_is_closed(outbox *self);

/* Since it was last asked. */
outbox_counts outbox_take_counts(outbox *self);

/* Characters' voices then go as Opus, while there is a budget. */
void outbox_use_opus(outbox *self);

/* For the playlist's functions of the same names. */
void outbox_echo(outbox *self, int16_t *reference, size_t count);
void outbox_catch_up(outbox *self);

#endif
