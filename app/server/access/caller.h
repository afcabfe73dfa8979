/* Who is asking. It is a copy, for any thread to keep; gatehouse_refresh brings it up to date. All zeros is a stranger.
 *
 *     if (who->user.role >= ROLE_ADMIN || who->user.id == owner)
 */
#ifndef APP_SERVER_ACCESS_CALLER_H
#define APP_SERVER_ACCESS_CALLER_H

#include "store/accounts.h"

typedef struct caller {
    account user;
    int64_t session; /* zero when alone */
    bool alone;      /* the server has no accounts, and this is STORE_LOCAL_USER, with ROLE_OWNER */
} caller;

#endif
