/* What the director is told. Each returns a new value. */
#ifndef APP_MIND_DIRECTOR_BRIEFING_H
#define APP_MIND_DIRECTOR_BRIEFING_H

#include "mind/director/director.h"
#include "mind/director/vocabulary.h"

json_t *briefing_messages(const director_question *question, const action_offer *offer);

/* Holds the action to those offered. */
json_t *briefing_schema(const action_offer *offer);

#endif
