/* Turns one microphone's sound into messages, on threads of its own. docs/listening.md describes how.
 *
 *     ears *open = ears_create(&(ears_def){.saved = saved, .owner = owner, .heard = on_heard}, &error);
 *     ears_set_mode(open, EARS_TALK);
 *     ears_feed(open, microphone, played, 320);
 *
 * Time is counted in samples, so sound may come faster than it was spoken. It is never written to disk.
 * All but ears_destroy are for any thread, and never wait.
 */
#ifndef APP_SPEECH_EARS_H
#define APP_SPEECH_EARS_H

#include "speech/audio.h"
#include "store/store.h"

#define EARS_PAUSE_SECONDS 1.4  /* of silence end a message */
#define EARS_LONGEST_SECONDS 30 /* longer speech is parted into messages */
#define EARS_QUEUE_SECONDS 300  /* of sound may wait. More is dropped, and `failed` says so */

typedef struct ears ears;

typedef enum ears_mode {
    EARS_OFF,
    EARS_TALK,
    EARS_PASSIVE, /* no sound leaves this machine */
} ears_mode;

/* The callbacks come from its threads, two of them perhaps at once, and must be quick. Any may be NULL. */
typedef struct ears_def {
    store *saved; /* kept; for the transcription endpoint. May be NULL */
    store_user owner;
    const char *models; /* pocketsphinx's folder, kept; NULL for the one that came with it */
    void *user;
    /* Someone is speaking, and it isn't an echo: whoever they talk over should stop. It comes again if they go on after
     * a short pause. */
    void (*speech_began)(void *user);
    /* Once for each message, in order. `text` is UTF-8, and empty if there were no words in it. `mode` is EARS_PASSIVE
     * if any of it was said in that mode, and otherwise EARS_TALK. It ended when `until` samples had been fed, in any
     * mode. */
    void (*heard)(void *user, const char *text, ears_mode mode, uint64_t until);
    /* In a sentence for the user and the log. It keeps listening. */
    void (*failed)(void *user, const char *why);
} ears_def;

/* It starts as EARS_OFF, and loads nothing until that changes. */
ears *ears_create(const ears_def *def, tac_error *error);

/* Drops what hasn't been heard yet. No callback comes after it, and none may call it. It may take a few tens of
 * milliseconds. Allowed for NULL. */
void ears_destroy(ears *self);

/* For the sound that is fed from now on. A change ends the message that is under way, which is still heard. */
void ears_set_mode(ears *self, ears_mode mode);

/* The characters' names, which are copied. Setting the same ones again costs little. */
void ears_set_names(ears *self, const char *const *names, size_t count);

/* Any number of samples at MICROPHONE_RATE. `reference` is what the loudspeakers were given in the same instants, or
 * NULL for silence. Its echo may come up to half a second later, but not earlier. If sound stops coming, the message
 * ends as it would in silence. */
void ears_feed(ears *self, const int16_t *microphone, const int16_t *reference, size_t count);

/* Whether something that was fed has still to be listened to, or a message is under way or yet to be heard. */
bool ears_are_busy(ears *self);

#endif
