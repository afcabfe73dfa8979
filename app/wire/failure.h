/* Fills in a tac_error from the program's side of the library's API. */
#ifndef APP_WIRE_FAILURE_H
#define APP_WIRE_FAILURE_H

#include "tactus/core.h"

/* Returns false, for `return failure(...)`. `error` may be NULL. */
__attribute__((format(printf, 3, 4))) bool failure(tac_error *error, tac_error_code code, const char *format, ...);

#endif
