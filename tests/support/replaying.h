#ifndef TESTS_SUPPORT_REPLAYING_H
#define TESTS_SUPPORT_REPLAYING_H

#include "support/check.h"
#include "tactus/tactus.h"

/* Plays a world's recording on a new world, asserts that it ends the same, and returns the seconds that it covered. */
double assert_replays(const tac_world *world, size_t *lines);

#endif
