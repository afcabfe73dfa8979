/* Warnings on standard error whose words, or number, somebody else chooses. For any thread.
 *
 * Each is one line of plain text. Past 20 at once, one is written every 10 s, and says how many were left out.
 */
#ifndef APP_SERVER_LOGBOOK_H
#define APP_SERVER_LOGBOOK_H

#include "server/allowance.h"

#include <pthread.h>

typedef struct logbook {
    pthread_mutex_t lock;
    allowance lines;
    unsigned long left_out;
} logbook;

void logbook_init(logbook *self);
void logbook_destroy(logbook *self);

__attribute__((format(printf, 2, 3))) void logbook_warn(logbook *self, const char *format, ...);

#endif
