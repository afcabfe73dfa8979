/* Deleting accounts, with all that is theirs. Its thread finishes any deletion that a crash or a fault has cut short,
 * and deletes the guests who have expired. */
#ifndef APP_SERVER_BELONGINGS_ERASURE_H
#define APP_SERVER_BELONGINGS_ERASURE_H

#include "server/site.h"

typedef struct erasure erasure;

/* Make it once the rest of the site is there. Destroy it, which allows NULL, after the workers that call it have
 * stopped and while the rooms still run. */
erasure *erasure_create(site *served, tac_error *error);
void erasure_destroy(erasure *self);

/* For a worker, but not the estate's, that holds no room. If it fails after it has locked them out, it is tried again.
 */
bool erasure_run(erasure *self, store_user user, tac_error *error);

#endif
