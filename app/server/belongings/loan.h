/* A stream that reads bytes in memory, and lets go of them when it is closed. It can seek. */
#ifndef APP_SERVER_BELONGINGS_LOAN_H
#define APP_SERVER_BELONGINGS_LOAN_H

#include <stdio.h>

/* `release` is given `lender`, also if this fails and returns NULL. */
FILE *loan_open(const char *bytes, size_t size, void (*release)(void *lender), void *lender);

#endif
