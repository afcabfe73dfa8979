/* The routes of docs/mind-routes.md. The desk has the workers that try a model or a voice. */
#ifndef APP_SERVER_MIND_ROUTES_H
#define APP_SERVER_MIND_ROUTES_H

#include "server/routes.h"

typedef struct mind_desk mind_desk;

mind_desk *mind_desk_create(tac_error *error);

/* Ends the tries under way, and waits for the workers. Allowed for NULL. */
void mind_desk_destroy(mind_desk *self);

#endif
