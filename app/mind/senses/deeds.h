/* What characters do with their bodies, followed to how it really ends. For the world's thread.
 *
 *     deeds_begin(sensed, world, "kai", &chosen);
 *     senses_take(sensed, world, "kai", "ada", told, now);     has it as under way, or says why not
 *
 * senses_follow follows every `act`, whoever gave it. Each outcome becomes news, once.
 */
#ifndef APP_MIND_SENSES_DEEDS_H
#define APP_MIND_SENSES_DEEDS_H

#include "mind/director/choice.h"
#include "mind/senses/senses.h"

/* True if the body has set about it. Give it every choice but an ACTION_ANIMATE, also one with no action: a refusal or
 * an obstacle becomes news. */
bool deeds_begin(senses *self, tac_world *world, const char *character, const body_choice *chosen);

/* For a request that the grammar couldn't carry out, which gives no event. */
void deeds_note_refusal(senses *self, const char *character, const char *reason);

/* Whether something is under way that will end by itself. Following someone isn't. */
bool deeds_are_under_way(const senses *self, const char *character);

/* True once for each time that they have sat or lain down when asked, and been left in peace for a moment. That is when
 * to call director_follow_up. */
bool deeds_take_settled(senses *self, const char *character);

/* An outcome for people to read, without its subject: "sat down on the couch". */
typedef struct deed_line {
    char character[TAC_NAME_SIZE];
    char who[TAC_NAME_SIZE]; /* the player for whom NAME_MARK stands, if any */
    char text[NEWS_SIZE];
} deed_line;

/* Gives each once, oldest first. False if there is none. */
bool deeds_take_line(senses *self, deed_line *line);

/* Such as "Kai sat down beside Ada." `called` is the name of the line's `who`, or NULL to use that. */
void deed_line_write(const deed_line *line, const char *subject_name, const char *called, char *text, size_t size);

#endif
