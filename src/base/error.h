/* Filling in a caller's tac_error, which may be NULL. Each function returns false, for `return error_set(...)`. */
#ifndef TAC_BASE_ERROR_H
#define TAC_BASE_ERROR_H

#include "tactus/core.h"

__attribute__((format(printf, 3, 4))) bool error_set(tac_error *error, tac_error_code code, const char *format, ...);

/* Puts a place, such as a file's name, in front of the message: "place: message". */
__attribute__((format(printf, 2, 3))) bool error_prefix(tac_error *error, const char *format, ...);

bool error_memory(tac_error *error);

#endif
