/* Checks what a sentence claims against what the body has sensed and done, before it is spoken. Instant, for any
 * thread.
 *
 *     critic_verdict verdict;
 *     critic_frame frame = {0};
 *     critic_hear(&frame, "How are you?");
 *     if (!critic_check_next(now, &frame, "I love how you're stroking my hair.", &verdict))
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
    char admission[192];  /* the truth, for the character to say: "I'm standing, actually." */
} critic_verdict;

/* Whether a reply is speaking of the here and now, or is in a story, a draft or a game. Plain data, zeroed at first. */
typedef struct critic_frame {
    bool asked;   /* the last words asked for something made up or quoted */
    bool playing; /* a role-play has begun, and not ended */
    bool telling; /* the reply has opened something of the kind */
    bool writing; /* a letter, poem or translation, whose "you" may be anybody */
    bool citing;  /* the last clause introduced the next */
    bool cited;   /* the rest of this sentence is somebody's words */
    bool quoted;  /* a quotation is open */
} critic_frame;

/* Give it the users' last few lines, oldest first, before the reply. */
void critic_hear(critic_frame *frame, const char *words);

/* Adds what the persona felt and did in earlier runs to the snapshot's `ever`, and keeps that. It waits for the file.
 */
bool critic_remember(persona_ref who, senses_snapshot *now, tac_error *error);

/* True if it may be said. It reads English, and passes what it can't read. */
bool critic_check(const senses_snapshot *now, const char *text, critic_verdict *verdict);

/* The same for each sentence of a reply in turn. It moves the frame on, so give a copy for an unfinished one. */
bool critic_check_next(const senses_snapshot *now, critic_frame *frame, const char *text, critic_verdict *verdict);

/* For a whole reply that has been spoken: if it isn't in English, the fast model judges it. That blocks, for a few
 * seconds at most. False if it found a fault, whose correction is for the next turn. */
bool critic_review(model_client *models, const senses_snapshot *now, const char *text, const atomic_bool *cancel,
                   critic_verdict *verdict);

#endif
