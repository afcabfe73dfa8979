/* What libFuzzer and the ordinary test of mutations both do with a model's bytes. */
#ifndef TESTS_FUZZ_MODEL_TARGET_H
#define TESTS_FUZZ_MODEL_TARGET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "tactus/core.h"

/* libFuzzer sets it. Targets then only read most inputs, since simulating one takes fifty times as long. */
extern bool fuzz_in_haste;

/* Whether the bytes are among one in so many, chosen by their hash. */
bool is_one_in(uint32_t count, const uint8_t *data, size_t size);

/* Aborts, with the promise and the error's message, unless it holds. */
void require(bool promise, const char *what, const tac_error *error);
void ignore_warning(void *user, const char *message);

/* Whether it loads. Aborts if a promise of the API is broken. */
bool try_model(const uint8_t *data, size_t size);

/* Replaces a number in the text with one that readers tend to trip on, and gives the new size. Changing bytes at random
 * mostly just breaks the JSON. */
size_t replace_number(uint8_t *data, size_t size, size_t room, uint32_t seed);

#endif
