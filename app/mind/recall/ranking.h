/* Scores texts by how well they match some words: each word counts for more the fewer texts have it, and for less the
 * more distant the match, from the same stem to another member of its category.
 *
 *     ranking *texts = ranking_create();
 *     ranking_add(texts, "Ada", fact, strlen(fact));
 *     const text_score *scores = ranking_score(texts, "What's my puppy called?", NULL);
 */
#ifndef APP_MIND_RECALL_RANKING_H
#define APP_MIND_RECALL_RANKING_H

#include "tactus/core.h"

typedef struct ranking ranking;

typedef struct text_score {
    float value;    /* zero for nothing in common */
    float coverage; /* of the words that matter, from 0 to 1; a distant match covers part of one */
    bool is_close;  /* it has one of the words themselves, a synonym, or a member of their category */
} text_score;

/* NULL if memory runs out. */
ranking *ranking_create(void);
void ranking_destroy(ranking *self);

/* `label`, such as whom it is about, counts as part of it. */
void ranking_add(ranking *self, const char *label, const char *text, size_t size);

/* Once, after the last text. A score for each in their order, which lasts as long as the ranking; NULL if memory ran
 * out. `context` counts for less than `words`. Either may be NULL. */
const text_score *ranking_score(ranking *self, const char *words, const char *context);

#endif
