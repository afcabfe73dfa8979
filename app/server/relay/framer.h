/* Makes one client's frames, and keeps the events of those that it skips. For the room's thread. All zeros is new. */
#ifndef APP_SERVER_RELAY_FRAMER_H
#define APP_SERVER_RELAY_FRAMER_H

#include "wire/messages.h"
#include "wire/packed/packer.h"

typedef enum frame_format {
    FRAMES_UNKNOWN,
    FRAMES_PACKED,
    FRAMES_JSON,
} frame_format;

/* What a room's clients share. The first who needs a tick's frame writes it. All zeros is empty. */
typedef struct frame_source {
    packer packed;
    jtext json;
    uint64_t json_tick;
} frame_source;

typedef struct framer {
    baseline *held; /* the source's */
    jtext events;
    jtext whole; /* a frame as JSON */
} framer;

void frame_source_free(frame_source *self);

/* It needs nothing of the source, which may have gone. */
void framer_free(framer *self);

/* For a client who leaves while the source goes on. */
void framer_leave(framer *self);

/* Once for each tick. It takes the world's events that `player` may know of, and then `answers`. */
void framer_gather(framer *self, const tac_world *world, const char *player, const jtext *answers);

/* Appends a message with what has been gathered, as outbox_post takes it. */
void framer_write(framer *self, frame_source *source, const tac_world *world, frame_format format, message_address to,
                  int64_t seq, jtext *messages);

#endif
