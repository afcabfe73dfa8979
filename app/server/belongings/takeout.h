/* All that is one account's, as the archive that docs/ownership.md describes. */
#ifndef APP_SERVER_BELONGINGS_TAKEOUT_H
#define APP_SERVER_BELONGINGS_TAKEOUT_H

#include "server/site.h"

#define TAKEOUT_NAME "tactus-account"

/* For a worker, which may abandon it. A stream that can seek, or NULL. */
FILE *takeout_open(site *served, store_user whose, const atomic_bool *abandoned, tac_error *error);

#endif
