/* The targets for avatars and clips. Each says whether the bytes load, and aborts if a promise is broken. */
#ifndef TESTS_FUZZ_HUMANOID_TARGETS_H
#define TESTS_FUZZ_HUMANOID_TARGETS_H

#include "model_target.h"

bool try_avatar(const uint8_t *data, size_t size);
bool try_clip(const uint8_t *data, size_t size);
bool try_stored_clip(const uint8_t *data, size_t size);

#endif
