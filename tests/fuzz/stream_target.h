/* What libFuzzer and the ordinary test of mutations both do with a model's reply. */
#ifndef TESTS_FUZZ_STREAM_TARGET_H
#define TESTS_FUZZ_STREAM_TARGET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define STREAM_KEY "sk-test-4e1f09ab37c2d5"

/* What is read from it when it comes as `first` bytes and then `step` at a time, for the caller to free: the text,
 * then "|name(arguments)" for each call, and then "|done", "|cut", "|error" or "|broken". */
char *read_stream(const uint8_t *data, size_t size, size_t first, size_t step);

/* Whether it ends well. Aborts if a promise of the reader is broken. */
bool try_stream(const uint8_t *data, size_t size);

#endif
