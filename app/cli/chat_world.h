/* The world behind `tactus chat`, in which the user stands still and faces the character. */
#ifndef APP_CLI_CHAT_WORLD_H
#define APP_CLI_CHAT_WORLD_H

#include "tactus/tactus.h"

/* From a scene or a scan, or for NULL the stage. It has one player, and at least one character. Prints why if it
 * returns NULL. */
tac_world *chat_world_create(const char *path, const char *data_folder);

#endif
