#ifndef APP_MIND_RECALL_QUESTION_H
#define APP_MIND_RECALL_QUESTION_H

#include <stdbool.h>

/* Whether words ask about the speaker, or somebody by name: "what do I drive" does, and "how are you?" doesn't. In
 * English it needs no question mark, which speech lacks. In another script any question counts. */
bool question_is_personal(const char *words);

#endif
