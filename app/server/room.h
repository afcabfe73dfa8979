/* A room: one world, which ticks by the clock while anybody is in it. "The room's thread" is whichever of the pool's
 * has it at the time.
 *
 * Unless a comment says otherwise, these are for the network's thread. None waits for a tick: each leaves a request for
 * the next one.
 */
#ifndef APP_SERVER_ROOM_H
#define APP_SERVER_ROOM_H

#include "server/access/caller.h"
#include "server/cast.h"
#include "server/intercom.h"
#include "server/keeper.h"
#include "server/lobby/pool.h"
#include "server/lobby/tally.h"

#define REJOIN_KEY_SIZE 33

typedef struct room room;

/* What all of a server's rooms share. */
typedef struct room_services {
    struct site *served;
    estate *shared;
    struct toolbox *tools;
    pool *threads;
    worker *sweeper; /* destroys those who have left, and writes reports */
    worker *scribe;  /* stores what people type */
    room_tally *tally;
    void (*wake)(void *user); /* called on a room's thread after each tick */
    void *user;
} room_services;

/* Its pointers are kept. */
typedef struct room_def {
    const char *id;
    store_user owner;
    const room_services *services;
    keeper *keeper;
    place *first; /* taken over, even if the room can't be made */
} room_def;

/* These three wait, so they are for a worker. The last two allow NULL. After the second it never ticks again, and
 * members may still leave. */
room *room_create(const room_def *def, tac_error *error);
void room_stop(room *self);
void room_destroy(room *self);

/* Who a member is, and what they are in this room. */
typedef struct occupant {
    caller asker;
    int64_t identity; /* their account's id; alone, a number that lasts as long as their rejoin key */
    room_standing rank;
    bool hosts; /* alone, everybody has the host's standing, and only the first seat has this */
    bool muted;
    char title[ROOM_TITLE_SIZE]; /* the room's; empty if it is deleted, or its owner is suspended */
} occupant;

static inline bool occupant_moderates(const occupant *person)
{
    return person->hosts || person->rank == STANDING_MODERATOR;
}

/* Whoever is here with this account or, alone, with this rejoin key. They must leave first. NULL if nobody is. */
member *room_find_double(room *self, const caller *asker, const char *key);

/* A client that is slow to read may miss its close code, and come back by itself with its key. The first gives the
 * code that it missed, or zero. */
close_code room_find_missed_code(room *self, const caller *asker, const char *key);
void room_note_removal(room *self, const member *who);

/* Takes the seat that they last had, or else a free one, and completes `person`. NULL if the room is full. Their
 * intercom lasts as long as they do. */
member *room_join(room *self, occupant *person, const char *key, intercom **wired, tac_error *error);

/* The room's thread has them only after this, which must follow room_join at once. */
void room_let_in(room *self, member *who);

/* False if memory runs out. */
bool room_update(room *self, member *who, const occupant *person);

/* One for each message_pace. They stay with the seat, so that rejoining doesn't fill them. */
allowance *room_get_paces(room *self, const member *who);

/* Opens their hands, for when their client has fallen silent. */
void room_let_go(room *self, member *who);

/* The caller must not use the member again. */
void room_leave(room *self, member *who);

/* These tell the member if they fail. The first takes over the command's owner. */
void room_submit(room *self, member *who, owned_command command);
void room_choose(room *self, member *who, avatar_choice choice);
void room_reset(room *self, member *who);
void room_note_display(room *self, member *who, const display_news *news);
void room_talk(room *self, member *who, const member_talk *talk);
void room_say(room *self, member *who, const typed_text *typed);
void room_ignore(room *self, member *who, const people_order *given);
void room_tell_addon(room *self, member *who, size_t index, json_t *message); /* takes it over */

/* For any thread. The keeper does these, and tells the member how they went. An empty `id` ends the member's live
 * scan, and a `name` that is empty or NULL is chosen. */
void room_open(room *self, member *who, const char *id);
void room_save_scene(room *self, member *who, const char *name);

/* For any thread. Has everybody told, after the text that is on its way to them. */
void room_retract(room *self, const people_retraction *deleted);

typedef struct room_name {
    char player[TAC_NAME_SIZE], called[ACCOUNT_DISPLAY_SIZE];
} room_name;

/* These too are for any thread. The first returns how many are here; `names` may be NULL. */
size_t room_list_people(room *self, room_name names[TAC_MAX_PLAYERS]);
uint64_t room_count_ticks(const room *self);

/* Sends the object that has been written, and frees the text. */
void room_send_once(member *who, jtext *text);

/* Runs on the room's thread between ticks, so it must be quick. Returns whether it changed the world. */
typedef bool room_visitor(tac_world *world, void *user);

/* For a worker's thread, which must end before the room is stopped. Waits until `visitor` has run. */
void room_visit(room *self, room_visitor *visitor, void *user);

/* The rest are for a visitor. */

cast *room_get_cast(room *self);
const place *room_get_place(const room *self);

/* By their player's name, or if that is NULL by their ticket. NULL if they aren't there. */
member *room_find_member(room *self, uint64_t ticket, const char *player);

/* Everybody goes to `*swapped`, which is then the place that the caller destroys: the last one, or itself. */
bool room_change_place(room *self, place **swapped, tac_error *error);

/* The same for another account of the present place. It changes only what a reset goes back to. */
void room_adopt_place(room *self, place **swapped);

/* Does nothing unless the present place has this row. */
void room_rename_place(room *self, int64_t row, const char *name);

#endif
