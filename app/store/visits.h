/* What a visitor leaves in other people's personas. All of these wait for the file. */
#ifndef APP_STORE_VISITS_H
#define APP_STORE_VISITS_H

#include "store/conversation.h"

/* The highest id that any line has had. */
bool store_get_last_line(store *self, int64_t *id, tac_error *error);

/* False ends the walk, with `error` filled in. */
typedef bool visit_reader(void *user, persona_ref visited, const kept_line *said, tac_error *error);

/* Gives each persona that `visitor` has spoken to, with what they said to it, oldest first. */
bool store_walk_visits(store *self, store_user visitor, visit_reader *found, void *user, tac_error *error);

#endif
