/* A scene's bodies in a room's world. */
#ifndef APP_SERVER_SCENERY_H
#define APP_SERVER_SCENERY_H

#include "tactus/scene.h"

/* Leaves the world with the scene's bodies as they started, and no others. */
bool scenery_reset(const tac_scene *scene, tac_world *world, tac_error *error);

#endif
