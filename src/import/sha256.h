/* SHA-256 (FIPS 180-4), to name an asset by its content even where someone might try for a collision. */
#ifndef TAC_IMPORT_SHA256_H
#define TAC_IMPORT_SHA256_H

#include <stddef.h>

enum {
    SHA256_TEXT_SIZE = 65,
};

/* As lower-case hexadecimal digits. */
void sha256_text(const void *data, size_t size, char text[SHA256_TEXT_SIZE]);

#endif
