/* What a room's files share: room_thread.c ticks, room_place.c has its place, and room.c leaves requests for them. */
#ifndef APP_SERVER_ROOM_PARTS_H
#define APP_SERVER_ROOM_PARTS_H

#include "mind/minds.h"
#include "server/clerk.h"
#include "server/room.h"
#include "server/worker.h"

#include <pthread.h>

#define MAX_REQUESTS 64 /* that wait for any one member */

typedef enum request_kind {
    REQUEST_JOIN,
    REQUEST_LEAVE,
    REQUEST_COMMAND,
    REQUEST_AVATAR,
    REQUEST_RESET,
    REQUEST_DISPLAY,
    REQUEST_TALK,
    REQUEST_VISIT,
} request_kind;

typedef struct request {
    struct request *next;
    request_kind kind;
    member *who;
    intercom *wired; /* theirs, on joining and leaving */
    size_t seat;
    owned_command command;
    avatar_choice choice;
    display_news display;
    member_talk talk;
    room_visitor *visitor;
    void *user;
    bool visited; /* guarded by the lock. A visit's request is on its caller's stack */
} request;

typedef struct seat {
    tac_player_def def;
    char guest_name[TAC_NAME_SIZE];
    request *leave; /* the network thread's: made on joining, so that leaving can't fail; NULL for a free seat */

    /* The room's thread owns these. */
    member *seated;
    intercom *wired;
    member *attending;      /* the same, once they have been welcomed. It changes under the audience's lock */
    uint64_t passive_seats; /* that they were last told of */
} seat;

/* Destroys those who have left, which waits for their recognisers and synthesisers. */
typedef struct sweeper {
    task chore;
    room *swept;
    worker *runner;
} sweeper;

struct room {
    room_def def;
    seat seats[TAC_MAX_PLAYERS];
    pthread_t thread;
    bool running;
    minds *minds;
    sweeper sweeper;
    logbook microphone_log, mind_log; /* apart, so that a page's complaints can't crowd out a model's */
    pthread_mutex_t audience_lock;    /* for other threads, to send to whoever is attending */

    /* The room's thread owns these. */
    tac_world *world;
    place *present;
    uint32_t environment_revision; /* that the members and the store have */
    bool store_was_behind;
    cast cast;
    listener *ears;
    clerk *clerk;
    size_t member_count;
    broadcast shared;

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t requested, visited;
    request *requests;
    request *departures; /* that have been carried out, for the sweeper */
    bool stopping;
};

/* The thread's function. */
void *room_run(void *user);

bool room_reset_now(room *self, tac_error *error);

/* Passes any edit on to the members and the store. */
void room_keep_edits(room *self);

/* For when a member has gone. */
void room_note_leaving(room *self, uint64_t ticket);

/* room_words.c. The last answers what was said in the tick. */
bool room_start_listening(room *self, tac_error *error);
void room_stop_listening(room *self);
void room_listen(room *self);

/* room_talk.c. A tick begins by hearing the microphones, and greets newcomers once they have their `welcome`. */
bool room_start_minds(room *self, tac_error *error);
intercom *room_make_intercom(room *self, member *who);
void room_hear_microphones(room *self);
void room_greet_newcomers(room *self);
void room_end_attendance(room *self, seat *where);
void room_take_talk(room *self, const member_talk *talk, member *who);
void room_speak_answer(void *user, const char *player, const char *text, bool spoken);

/* NULL if there is none, or if the next isn't a command and `commands_only` is set. */
request *room_take_request(room *self, bool commands_only);
void room_free_request(request *job);

/* The sweeper's chore. */
void room_sweep(task *chore);

#endif
