/* The target for what clients send on their sockets. */
#ifndef TESTS_FUZZ_SOCKET_TARGET_H
#define TESTS_FUZZ_SOCKET_TARGET_H

#include "model_target.h"

/* Each line is a message to a server that lasts from one call to the next: binary if its first byte is below 8, and
 * otherwise text. "bob", a visitor, sends those that have his name as their "player", and the host "ada" the rest.
 * Says whether none got an `error`. Aborts if the server sends text that isn't JSON. */
bool try_socket(const uint8_t *data, size_t size);

#endif
