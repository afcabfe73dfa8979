/* What a room's files share. room.c and room_seats.c leave requests, and room_thread.c serves them and ticks. The rest
 * each have a part of it: its place, people, props, load, text, words to the computer, and talk with characters. */
#ifndef APP_SERVER_ROOM_PARTS_H
#define APP_SERVER_ROOM_PARTS_H

#include "mind/minds.h"
#include "server/clerk.h"
#include "server/lobby/addon.h"
#include "server/lobby/rights.h"
#include "server/room.h"
#include "server/worker.h"

#include <pthread.h>

#define MAX_REQUESTS 64 /* that wait for any one member */
#define MAX_LOANS 256
#define HOST_SEAT 0

typedef enum request_kind {
    REQUEST_JOIN,
    REQUEST_LEAVE,
    REQUEST_UPDATE,
    REQUEST_LET_GO,
    REQUEST_CLEAR_AFTER,
    REQUEST_COMMAND,
    REQUEST_AVATAR,
    REQUEST_RESET,
    REQUEST_DISPLAY,
    REQUEST_TALK,
    REQUEST_TEXT,
    REQUEST_IGNORE,
    REQUEST_ADDON,
    REQUEST_VISIT,
} request_kind;

typedef struct request {
    struct request *next;
    request_kind kind;
    member *who;
    intercom *wired; /* theirs, on joining and leaving */
    size_t seat;
    occupant person;
    bool returning, same_page; /* to their last seat, not long after; with its key */
    owned_command command;
    avatar_choice choice;
    display_news display;
    member_talk talk;
    typed_text typed;
    people_order order;
    size_t addon;
    json_t *message;
    room_visitor *visitor;
    void *user;
    bool visited; /* guarded by the lock. A visit's request is on its caller's stack */
} request;

/* The network thread's half of a seat. */
typedef struct booking {
    request *join;  /* until they are let in */
    request *leave; /* made on joining, so that leaving can't fail; NULL for a free seat */

    /* Of whoever has it, or had it last. */
    store_user user; /* zero without accounts */
    char key[REJOIN_KEY_SIZE];
    bool muted, removed;
    double left;
    allowance joins, paces[PACE_COUNT];
} booking;

/* The room thread's half. */
typedef struct seat {
    member *seated;
    intercom *wired;
    occupant person;
    tac_pose spawn;
    char avatar[ASSET_HASH_SIZE]; /* that people were last told of */
    uint64_t passive_seats;       /* that they were last told of */
    allowance pushes;             /* in N s */
    uint64_t warned; /* the ticket of whoever here was last told that the room is overloaded, or else zero */

    /* These change under the audience's lock. */
    member *attending; /* the same as `seated`, once they have been welcomed */
    room_name name;
    uint64_t reader; /* the scribe's: the ticket of whoever here has had the earlier text */

    uint64_t arrived, departed; /* of whoever has it or had it last, by the room's `movements` */

    /* For when they come back. */
    tac_pose origin;
    bool has_origin;
    double settled; /* seconds of their sound */
    char ignored[MEMBER_MAX_IGNORED][TAC_NAME_SIZE];
    size_t ignored_count;
} seat;

/* A room's task on a worker that all rooms share. */
typedef struct room_chore {
    task work;
    room *of;
    bool ending;
} room_chore;

/* A prop that a visitor has added. */
typedef struct prop_loan {
    tac_body body;
    store_user user;
} prop_loan;

typedef struct letter letter;

struct room {
    pool_job job; /* first, so that it leads back here */
    room_def def;
    const tac_scene *scene;
    store *saved;
    booking bookings[TAC_MAX_PLAYERS];
    seat seats[TAC_MAX_PLAYERS];
    minds *minds;
    room_chore sweeping, scribing;
    logbook microphone_log, mind_log, text_log; /* apart, so that a page's complaints can't crowd out a model's */
    pthread_mutex_t audience_lock;              /* for other threads, to send to whoever is attending */
    atomic_uint_fast64_t tick_count;

    /* The room's thread owns these. */
    tac_world *world;
    place *present;
    uint32_t environment_revision; /* that the members and the store have */
    bool store_was_behind, people_changed;
    cast cast;
    listener *ears;
    clerk *clerk;
    allowance reports;
    size_t member_count;
    uint64_t movements; /* arrivals and departures so far */
    uint64_t bookmark;  /* the store's, so that a mute or a ban is written before people are told of it */
    broadcast shared;
    jtext answers; /* one member's */
    prop_loan loans[MAX_LOANS];
    size_t loan_count;
    double stalled; /* seconds of processor time, in ticks that were each far too long */
    void *addons[MAX_ADDONS];

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t visited;
    request *requests;
    request *departures; /* that have been carried out, for the sweeper */
    letter *letters;
};

/* The pool's job. */
bool room_run(pool_job *job, double due);

/* NULL if memory runs out. */
request *room_copy_request(request job);

/* False if its member already has `limit` waiting. Otherwise the first takes it over; the second copies it. */
bool room_enqueue(room *self, request *job, size_t limit);
bool room_ask(room *self, request job, size_t limit);

/* room_people.c. Those that find give NULL or zero for a player who isn't here. */
const char *seat_get_player(const seat *where);
seat *room_find_seat(room *self, const char *player);
store_user room_find_user(void *user, const char *player);
void room_seat(room *self, const request *job);
void room_unseat(room *self, seat *where);
void room_note_person(room *self, seat *where, const occupant *person);
void room_note_ignored(room *self, seat *where, const char *player, bool ignored);
void room_release_grips(room *self, const seat *where);
void room_tell_of_people(room *self);

/* Clear of everybody else. With `all_move`, it is being called for each seat in turn, and they are all to go there. */
void room_choose_spawn(room *self, size_t index, bool all_move);

/* room_heirs.c. Call it before seating a newcomer. */
void room_disinherit(room *self, const seat *taken, const request *join);

/* room_text.c. Without `typed`, it is their arrival. The second is the scribe's chore; the last stores what is left. */
void room_post_letter(room *self, const seat *from, const typed_text *typed);
void room_write_letters(task *work);
void room_finish_letters(room *self);

/* room_load.c. Ticks the world, and notes what that took. */
void room_tick_world(room *self);

/* room_props.c. The first removes a visitor's props, and the second those of whoever may no longer come. */
void room_recall_props(room *self, store_user user);
void room_review_props(room *self);
bool room_take_command(room *self, seat *from, const owned_command *given, tac_error *error);

bool room_reset_now(room *self, tac_error *error);

/* Passes any edit on to the members and the store. */
void room_keep_edits(room *self);

/* For when a member has gone. */
void room_note_leaving(room *self, uint64_t ticket);

/* room_words.c. The last answers what was said in the tick. */
bool room_start_listening(room *self, tac_error *error);
void room_stop_listening(room *self);
void room_listen(room *self);

/* The listener's events that are this account's. They last until the next call. */
const jtext *room_get_answers(room *self, const seat *to);

/* room_talk.c. A tick begins by hearing the microphones, and greets newcomers once they have their `welcome`. */
bool room_start_minds(room *self, tac_error *error);
intercom *room_make_intercom(room *self, member *who);
void room_hear_microphones(room *self);
void room_greet_newcomers(room *self);
void room_end_attendance(room *self, seat *where);
void room_take_talk(room *self, const member_talk *talk, const seat *from);
void room_admit_to_minds(room *self, const seat *where);
void room_speak_answer(void *user, const char *player, const char *text, bool spoken);

/* NULL if there is none, or if the next isn't a command and `commands_only` is set. */
request *room_take_request(room *self, bool commands_only);
void room_free_request(request *job);

/* The sweeper's chore. */
void room_sweep(task *chore);

#endif
