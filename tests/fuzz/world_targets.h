/* The targets that end in a world. Each says whether all of its bytes were taken, and aborts if a promise is broken. */
#ifndef TESTS_FUZZ_WORLD_TARGETS_H
#define TESTS_FUZZ_WORLD_TARGETS_H

#include "model_target.h"
#include "tactus/tactus.h"

bool try_scene(const uint8_t *data, size_t size);

/* Input lines or an IWER recording, for the player "ada" among a few props. */
bool try_input(const uint8_t *data, size_t size);

/* A saved world, such as opens a recording. */
bool try_save(const uint8_t *data, size_t size);

/* A command on each line, in a room with props, the players "ada" and "bob", and the character "kai". */
bool try_command(const uint8_t *data, size_t size);

/* The worlds that those two leave, as seeds for try_save. Each is for tac_buffer_free. */
tac_buffer save_after_input(const char *text);
tac_buffer save_after_commands(const char *text);

/* That room. It is never freed. */
const tac_scene *fuzz_room_scene(void);

#endif
