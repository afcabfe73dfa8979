/* pocketsphinx, in a process of its own: it calls exit on some errors, and can't be stopped in mid-sentence.
 *
 * That process is this same program again, so the `main` of any program that has ears begins with
 *
 *     recogniser_serve_if_asked(argc, argv);
 */
#ifndef APP_SPEECH_EARS_RECOGNISER_H
#define APP_SPEECH_EARS_RECOGNISER_H

#include "net/child.h"
#include "net/spool.h"

#define MAX_HEARD_NAMES 64

typedef struct name_list {
    char items[MAX_HEARD_NAMES][TAC_NAME_SIZE];
    size_t count;
} name_list;

/* What came before some speech. */
typedef enum speech_place {
    SPEECH_OPEN,
    SPEECH_WOKEN,     /* the wake word, alone */
    SPEECH_CONTINUED, /* more of the same message, so it is no command */
} speech_place;

/* A zeroed one is stopped. */
typedef struct recogniser {
    child process;
    name_list names; /* that it knows */
} recogniser;

typedef struct recogniser_job {
    const int16_t *samples;
    size_t count;
    speech_place where;
    const atomic_bool *cancel;
} recogniser_job;

/* Waits until it has loaded its models, unless it is running and knows the names. `models` may be NULL. */
bool recogniser_start(recogniser *self, const char *models, const name_list *names, const atomic_bool *cancel,
                      tac_error *error);

/* Waits, and adds the words to `text`. A failure stops it. */
bool recogniser_hear(recogniser *self, const recogniser_job *job, spool *text, tac_error *error);

void recogniser_stop(recogniser *self);

/* Doesn't return if the program was started by recogniser_start. */
void recogniser_serve_if_asked(int argc, char **argv);

#endif
