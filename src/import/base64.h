/* Base64, with its padding. */
#ifndef TAC_IMPORT_BASE64_H
#define TAC_IMPORT_BASE64_H

#include "base/array.h"

#include <jansson.h>

/* As a string; NULL when memory runs out. */
json_t *base64_write(const void *data, size_t size);

bool base64_is_valid(const char *text);

/* Takes valid text, and appends to `bytes`. False when memory runs out. */
bool base64_decode(const char *text, byte_array *bytes);

#endif
