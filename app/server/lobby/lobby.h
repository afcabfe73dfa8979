/* The server's rooms: which there are, who may come, and which are running. docs/sharing.md has the rules.
 *
 *     if (lobby_admits(rooms, who, id) < STANDING_HOST)
 *         return refuse();
 *     venue *held = lobby_hold(rooms, id, &error);
 *     room_visit(held->room, visitor, user);
 *     lobby_release(held);
 *
 * A room is built when it is first needed, and put away when nobody has held it for a while. MAIN_ROOM always runs.
 */
#ifndef APP_SERVER_LOBBY_LOBBY_H
#define APP_SERVER_LOBBY_LOBBY_H

#include "server/lobby/standing.h"
#include "store/store.h"
#include "wire/jtext.h"

typedef struct lobby lobby;
struct caller;

/* A running room, with what is its alone. It doesn't change while it is held. */
typedef struct venue {
    char id[ROOM_ID_SIZE];
    store_user owner;
    struct room *room;
    struct keeper *places;
} venue;

/* ---- For any thread. These answer from memory. ---- */

room_standing lobby_admits(lobby *self, const struct caller *who, const char *id);

/* For somebody who isn't the one asking. */
bool lobby_would_admit(lobby *self, store_user whom, const char *id);

bool lobby_mutes(lobby *self, store_user whom, const char *id);

/* Zero if there is no such room. */
store_user lobby_get_owner(lobby *self, const char *id);

/* False if there is no such room. */
bool lobby_get_title(lobby *self, const char *id, char title[ROOM_TITLE_SIZE]);

/* For a member who has opened a room's invitation. It is written soon. Fails for one who is kept out. */
bool lobby_give_entry(lobby *self, const char *id, store_user whom, tac_error *error);

/* NULL unless the room is running. */
venue *lobby_hold_running(lobby *self, const char *id);

/* Allowed for NULL. */
void lobby_release(venue *held);

/* Calls `found` for each running room of `owner`, or of anybody for zero. It is held meanwhile, and no lock is. */
void lobby_each_running(lobby *self, store_user owner, void (*found)(venue *held, void *user), void *user);

/* An array of the rooms that they own, for their export. */
void lobby_export_user(lobby *self, store_user owner, jtext *text);

#define TICK_BUCKETS 8

/* Seconds: the upper bound of each bucket but the last. */
extern const double tick_bounds[TICK_BUCKETS - 1];

typedef struct lobby_figures {
    size_t rooms, running, people, threads;
    /* Since the server started. A late tick began more than a whole tick after it was due. */
    uint64_t ticks, late_ticks, bytes_sent, frames_skipped;
    uint64_t tick_counts[TICK_BUCKETS]; /* each tick is in one */
    double tick_seconds;
} lobby_figures;

lobby_figures lobby_get_figures(lobby *self);

/* ---- For any worker's thread but the estate's, which these may wait for. ---- */

/* Builds the room if it isn't running. NULL on failure: TAC_ERROR_NOT_FOUND, or TAC_ERROR_LIMIT if too many run. */
venue *lobby_hold(lobby *self, const char *id, tac_error *error);

/* Call it before deleting an account's row. It deletes their rooms, and waits a few seconds for those to be let go. */
void lobby_forget_user(lobby *self, store_user gone);

#endif
