/* The minds of the characters in one world, which docs/mind.md describes. Each thinks on a thread of its own.
 *
 *     minds *cast = minds_create(&(minds_def){.saved = kept, .ears = ears, .send = send}, &error);
 *     minds_welcome(cast, "ada", true);
 *     tac_world_tick(world);
 *     listener_hear(ears, NULL);
 *     minds_after_tick(cast, world);
 *
 * They learn what is said from the listener, and change the world only by commands. Nothing here waits for a file or
 * a model, but for creating and destroying.
 */
#ifndef APP_MIND_MINDS_H
#define APP_MIND_MINDS_H

#include "store/store.h"
#include "voice/listener.h"

/* "on", the default, or "off": whether characters ever speak unasked. */
#define MINDS_INITIATIVE_SETTING "mind.initiative"

typedef struct minds minds;
struct toolbox;

/* The callbacks come from any thread, perhaps with a lock held: they must be quick, and may not call back in here. */
typedef struct minds_def {
    store *saved;          /* kept */
    store_user owner;      /* of the personas and the settings */
    listener *ears;        /* kept; destroy it after the minds */
    struct toolbox *tools; /* kept; NULL for none */
    bool only_answers;     /* they never speak unasked, whatever the setting */
    bool at_terminal;      /* the players have no gaze or hands to tell of */
    void *user;
    /* One message of docs/protocol.md: a JSON object with its "type", and no envelope. No `player` is everybody. */
    void (*send)(void *user, const char *player, const char *json, size_t size);
    /* A sentence, at VOICE_RATE, to be played from now. NULL for no voice. */
    void (*play)(void *user, const char *character, const int16_t *samples, size_t count);
    /* What was given to `play` is to stop now. May be NULL. */
    void (*hush)(void *user);
    /* For the log: a failure, with no key in it. May be NULL. */
    void (*warn)(void *user, const char *text);
    const char *room; /* its id, kept; NULL for "main" */
} minds_def;

typedef struct minds_person {
    const char *player;
    const char *called; /* their display name; NULL for none */
    store_user user;    /* anybody but the owner is a visitor */
    bool host;
} minds_person;

typedef enum minds_answer {
    MINDS_DENY,
    MINDS_ONCE,
    MINDS_ALWAYS,
} minds_answer;

minds *minds_create(const minds_def *def, tac_error *error);

/* Ends every turn. What is unanswered stays in the store. Call it once the world has stopped. Allowed for NULL. */
void minds_destroy(minds *self);

/* For the world's thread, after listener_hear and before the frame is written, since it adds events. */
void minds_after_tick(minds *self, tac_world *world);

/* ---- For any thread ---- */

/* Sends them `minds`, the recent lines unless they are a visitor, and if they are the host any open `approval`. Call it
 * again if that or their name changes. */
void minds_admit(minds *self, const minds_person *person);

/* The same, for one who uses the owner's account. */
void minds_welcome(minds *self, const char *player, bool host);
void minds_farewell(minds *self, const char *player);

/* Someone has begun to speak: every voice stops, and a reply that has begun ends there. */
void minds_interrupt(minds *self);

/* Whether anybody is in the middle of saying something to them. A reply that hasn't begun waits for the end of it. */
void minds_note_talking(minds *self, bool talking);

/* The `chat` message's two. Without a `character`, they are for all. The first also ends a turn that has said nothing.
 */
void minds_stop(minds *self, const char *character);
void minds_retry(minds *self, const char *character);

/* False, and nothing is done, unless `player` is the host and that approval is open. */
bool minds_approve(minds *self, const char *player, int64_t id, minds_answer answer);

/* Words that a passive microphone has picked up. */
void minds_overhear(minds *self, const char *player, const char *text);

/* Whether every mind has answered, or failed to answer, all that it has heard. */
bool minds_are_quiet(minds *self);

#endif
