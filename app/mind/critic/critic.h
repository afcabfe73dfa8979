/* Checks what a sentence claims against what the body has sensed and done, before it is spoken. Instant, for any
 * thread.
 *
 *     critic_verdict verdict;
 *     if (!critic_check(now, "I love how you're stroking my hair.", &verdict))
 *         ask_again(verdict.correction);
 */
#ifndef APP_MIND_CRITIC_CRITIC_H
#define APP_MIND_CRITIC_CRITIC_H

#include "mind/model/model.h"
#include "mind/senses/snapshot.h"
#include "store/personas.h"

typedef enum critic_fault {
    FAULT_NONE,
    FAULT_TOUCH,     /* nobody did that to them, or not there */
    FAULT_POSTURE,   /* they aren't so */
    FAULT_DEED,      /* they haven't done that */
    FAULT_FURNITURE, /* it isn't here */
} critic_fault;

typedef struct critic_verdict {
    critic_fault fault;
    char correction[512]; /* the truth, for the main model, in the second person */
} critic_verdict;

/* Adds what the persona felt and did in earlier runs to the snapshot's `ever`, and keeps that. It waits for the file.
 */
bool critic_remember(persona_ref who, senses_snapshot *now, tac_error *error);

/* True if it may be said. It reads English, and passes what it can't read. */
bool critic_check(const senses_snapshot *now, const char *text, critic_verdict *verdict);

/* For a whole reply that has been spoken: if it isn't in English, the fast model judges it. That blocks, for a few
 * seconds at most. False if it found a fault, whose correction is for the next turn. */
bool critic_review(model_client *models, const senses_snapshot *now, const char *text, const atomic_bool *cancel,
                   critic_verdict *verdict);

#endif
