/* Changes to JSON, or to one line of JSON Lines, that leave it well formed. Changing bytes at random mostly just breaks
 * the syntax. Each gives the new size, or zero if the text isn't JSON or the result doesn't fit. */
#ifndef TESTS_FUZZ_JSON_MUTATOR_H
#define TESTS_FUZZ_JSON_MUTATOR_H

#include <jansson.h>
#include <stdint.h>

/* `words` is a list of the keys and names that the reader knows. */
size_t json_mutate(uint8_t *data, size_t size, size_t room, const json_t *words, uint32_t seed);

/* Puts a part of `donor` where it is likely to make sense. */
size_t json_graft(uint8_t *data, size_t size, size_t room, const uint8_t *donor, size_t donor_size, uint32_t seed);

#endif
