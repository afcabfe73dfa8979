/* Short codes that sign another device in as the session that asked for one. They are only in memory. For any thread.
 */
#ifndef APP_SERVER_ACCESS_PAIRING_H
#define APP_SERVER_ACCESS_PAIRING_H

#include "store/accounts.h"

#include <pthread.h>

#define PAIRING_LENGTH 8 /* 40 bits */
#define PAIRING_SECONDS 300
#define MAX_PAIRINGS 256

typedef struct pairings {
    pthread_mutex_t lock; /* guards the rest */
    struct pairing {
        secret_hash hash;
        store_user owner;
        int64_t session;
        double expires;
    } items[MAX_PAIRINGS];
} pairings;

/* It replaces the account's last, or else the oldest. */
void pairings_make(pairings *self, store_user owner, int64_t session, char code[PAIRING_LENGTH + 1]);

/* Uses it up, and returns its session; or zero. Capitals, spaces, dashes and look-alike letters are forgiven. */
int64_t pairings_take(pairings *self, const char *typed);

#endif
