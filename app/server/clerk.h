/* Writes reports on a worker, since no tick may wait for a file. */
#ifndef APP_SERVER_CLERK_H
#define APP_SERVER_CLERK_H

#include "server/worker.h"
#include "voice/listener.h"

typedef struct clerk clerk;

/* They go among their authors' files. Both pointers are kept. */
clerk *clerk_create(const char *data_folder, worker *writer, tac_error *error);

/* Writes what is waiting. Allowed for NULL. */
void clerk_destroy(clerk *self);

/* Takes over the report. False if too many are waiting, and it is lost. */
bool clerk_file(clerk *self, report *filed);

/* Tells players how their reports went. */
void clerk_tell(clerk *self, listener *ears);

#endif
