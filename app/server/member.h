/* A connected player: where the network's thread and the room's meet. Input goes one way, and messages the other.
 * Its lock is held only to copy, so neither thread waits for the other's work. */
#ifndef APP_SERVER_MEMBER_H
#define APP_SERVER_MEMBER_H

#include "wire/messages.h"

typedef struct member member;

/* Text that all the members of a room share in one tick. All zeros is empty. */
typedef struct broadcast {
    jtext frame; /* written by the first member who needs it */
    uint64_t tick;
} broadcast;

/* Keeps both pointers. */
member *member_create(const char *room, const tac_player_def *seat);
void member_destroy(member *self);

/* For either thread. */
message_address member_get_address(const member *self);
void member_send_error(member *self, const char *message);

/* For the network's thread. */
void member_push_input(member *self, const input_sample *sample);

/* Replaces `messages` with those that are waiting, each ended by a newline. False if the connection should close
 * after them. No further frame is made for the member until this has taken the last one. */
bool member_take_messages(member *self, jtext *messages);

/* For the room's thread. */
void member_enter(member *self, tac_world *world);
void member_exit(member *self, tac_world *world);
void member_feed(member *self, tac_world *world, double now);
void member_publish(member *self, const tac_world *world, broadcast *shared);

#endif
