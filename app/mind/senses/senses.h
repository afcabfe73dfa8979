/* What the characters of one world sense, feel and have done. All of it is for the world's thread.
 *
 *     listener_hear(ears, NULL);
 *     senses_follow(sensed, world);                            after every advance
 *
 *     senses_take(sensed, world, "kai", "ada", told, now);     for a turn; `now` goes to the mind's thread
 *     told = now->serial;                                      only once the model has answered
 *
 * Characters are known by name, so they keep their mood and their news through a dismissal, a reset or another place.
 */
#ifndef APP_MIND_SENSES_SENSES_H
#define APP_MIND_SENSES_SENSES_H

#include "mind/senses/snapshot.h"

typedef struct senses senses;

/* NULL if memory runs out. */
senses *senses_create(void);
void senses_destroy(senses *self);

/* Call it after each tick, once all else has performed its commands, so that it sees their events. Twice does no harm.
 * It allocates only when it first meets a character. It performs `set_mood`, and has a drained character rest. */
void senses_follow(senses *self, tac_world *world);

/* Fills in how things are, with all news later than `told`: zero, or the `serial` of the last snapshot that a reply
 * came of. So a failed turn loses nothing. `addresser` is the player who is talking, or NULL; it may be someone who
 * isn't in the world. False if the character isn't there. */
bool senses_take(senses *self, const tac_world *world, const char *character, const char *addresser, uint32_t told,
                 senses_snapshot *now);

/* Whether something later than `told` deserves a word unasked: a fall, a push, a hug, or a touch that they decline. */
bool senses_have_news(const senses *self, const char *character, uint32_t told);

/* Words that were said to them, which may be kind or unkind. */
void senses_hear(senses *self, const char *character, const char *words);

/* At ease for someone who hasn't been met. */
emotion_state senses_get_emotion(const senses *self, const char *character);

/* For a mood that was kept from an earlier run, or another persona's. */
void senses_set_emotion(senses *self, const char *character, float valence, float energy);

#endif
