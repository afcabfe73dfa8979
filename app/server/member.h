/* A connected player: where the network's thread and the room's meet. Input goes one way, and messages the other.
 * Its lock is held only to copy, so neither thread waits for the other's work. */
#ifndef APP_SERVER_MEMBER_H
#define APP_SERVER_MEMBER_H

#include "server/relay/framer.h"
#include "server/relay/outbox.h"

#define MEMBER_MAX_IGNORED 64

typedef struct member member;

/* Text that all the members of a room share in one tick. All zeros is empty. */
typedef struct broadcast {
    frame_source frames;
    const jtext *answers; /* the listener's events, for the member who is being published to */
    jtext place, environment;
    uint32_t place_count, environment_count; /* of their changes */
} broadcast;

void broadcast_free(broadcast *self);

/* Copies `room`, and `seat` with its name, which is the player's. What else `seat` points to is kept. */
member *member_create(const char *room, const tac_player_def *seat);
void member_destroy(member *self);

/* For any thread. */
message_address member_get_address(const member *self);
void member_send_error(member *self, const char *message);
void member_send_saved(member *self, const char *id, const char *name);
void member_send_microphone(member *self, const microphone_status *status, const player_names *passive);
void member_send_object(member *self, const char *json, size_t size);
void member_play(member *self, soundbite *bite);

/* The socket closes with this code once what is waiting has been sent, and nothing further is added to that. The first
 * call counts. A page doesn't come back after a code from 4000, and shows `reason`, which may have 123 bytes. */
void member_close(member *self, int code, const char *reason);
bool member_is_closed(member *self);

/* A muted member's microphone reaches nobody: no person, no character and not the computer. */
void member_set_muted(member *self, bool muted);
bool member_is_muted(member *self);

/* Whether they are spared that player's voice. False if they already ignore MEMBER_MAX_IGNORED. */
bool member_ignore(member *self, const char *player, bool ignored);
bool member_ignores(member *self, const char *player);

/* Passes on a packet from an intercom, unless it is their own, or they ignore `speaker`. */
void member_hear(member *self, member *speaker, const void *packet, size_t size);

/* None of those voices that was to be played before it is sent after it. */
void member_hush(member *self, hushed_voices which);

/* Since it was last asked. */
outbox_counts member_take_counts(member *self);
outbox *member_get_outbox(member *self);

/* Never zero, and never used again, so it may be kept after they have left. */
uint64_t member_get_ticket(const member *self);

/* For the network's thread. */

/* The welcome's `rejoin`, of at most 64 bytes. Set it before the room's thread has the member. */
void member_set_rejoin(member *self, const char *key);
void member_push_input(member *self, const input_sample *sample);

/* They get no frames until it is set. */
void member_set_format(member *self, frame_format format);

/* For the room's thread. */
void member_set_spawn(member *self, tac_pose spawn);
void member_enter(member *self, tac_world *world);
void member_exit(member *self, tac_world *world);
void member_feed(member *self, tac_world *world, double now);
void member_publish(member *self, const tac_world *world, broadcast *shared);

/* With `by_head` it is their head that goes there, rather than the middle of their tracking space. It unpins them. */
void member_go_to_spawn(member *self, tac_world *world, bool by_head);
void member_pin(member *self, tac_world *world, tac_pose origin);

#endif
