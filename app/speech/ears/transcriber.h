/* Finds a message's words: by the transcription endpoint if one is set and may be used, and otherwise by pocketsphinx.
 * It is for one thread, and a zeroed one with its first four members set is ready. */
#ifndef APP_SPEECH_EARS_TRANSCRIBER_H
#define APP_SPEECH_EARS_TRANSCRIBER_H

#include "net/spool.h"
#include "speech/ears/gatherer.h"
#include "speech/ears/recogniser.h"

typedef struct transcriber {
    const ears_def *def;
    const atomic_bool *cancel;
    void *user;
    void (*on_failure)(void *user, const char *why);

    atomic_bool keeps_local; /* for any thread: it holds for messages that were said earlier too */
    name_list names;

    recogniser sphinx;
    bool beside_base;    /* the endpoint answered at whisper.cpp's path */
    size_t woken_until;  /* the sound's clock, until which a message needs no wake word */
    spool text;          /* of the message, as far as `drafted` */
    size_t began;        /* which message that is */
    size_t drafted;      /* samples */
    size_t settled;      /* samples whose words won't be looked for again, */
    size_t settled_size; /* and the bytes of those */
} transcriber;

/* Loads pocketsphinx if it will be needed, so that the first message needn't wait and a fault shows at once. */
void transcriber_prepare(transcriber *self);

/* Never NULL, and valid until the next call. A message that isn't finished only gives it a head start. */
const char *transcriber_write(transcriber *self, const spoken *message);

void transcriber_close(transcriber *self);

#endif
