/* The director: a second, fast call that picks what the body does, from what this room and moment offer. Its calls
 * block, and are for a mind's thread.
 *
 *     director_answer answer;
 *     director_choose(&(director_question){.models = models, .now = now, .words = "come and sit with me"}, &answer);
 *     deeds_begin(sensed, world, "kai", &answer.chosen);       on the world's thread
 *
 * It always answers, within its patience: without a model that works, a parser reads the words.
 */
#ifndef APP_MIND_DIRECTOR_DIRECTOR_H
#define APP_MIND_DIRECTOR_DIRECTOR_H

#include "mind/director/choice.h"
#include "mind/model/model.h"
#include "mind/senses/snapshot.h"
#include "store/personas.h"

/* How asking again has gone lately. Zeroed at first, and for one thread. */
typedef struct director_record {
    int vain_retries; /* questions in a row that asking again didn't mend */
    double last_retry;
} director_record;

typedef struct director_question {
    model_client *models; /* NULL leaves it to the parser */
    const senses_snapshot *now;
    const char *words;        /* of the first player in the snapshot; may be NULL */
    const char *promise;      /* what the character has answered, if it is that which they are to do */
    const char *conversation; /* a few lines before those, as "Name: text"; may be NULL */
    persona_ref persona;      /* for habits and animations; may be zeroed */
    double patience;          /* seconds for all its tries together; 4 */
    director_record *record;  /* kept from one question to the next; may be NULL */
    const atomic_bool *cancel;
} director_question;

typedef struct director_answer {
    body_choice chosen;
    int calls;
    model_usage usage;
    char trouble[256]; /* why the parser had to choose, for a log; else empty */
} director_answer;

void director_choose(const director_question *question, director_answer *answer);

/* For someone who has settled: a follow-up, or none. If the body takes it up, call director_note_use. */
void director_follow_up(const director_question *question, director_answer *answer);

/* Adds to that habit's weight, durably. It ignores a choice that is no habit. */
bool director_note_use(const director_question *question, const body_choice *chosen, tac_error *error);

/* Whether a sentence of a reply says that they will move, or are moving: "I'll sit down", "*waves*". Instant. */
bool director_hears_promise(const char *text);

#endif
