/* What the avatars' routes leave to a worker. Each returns NULL if memory runs out. */
#ifndef APP_SERVER_AVATAR_TASKS_H
#define APP_SERVER_AVATAR_TASKS_H

#include "server/parcel.h"
#include "server/room.h"

/* These two are for the wardrobe's worker. The first is a parcel. */
task *avatar_task_add(const parcel_def *sent, wardrobe *avatars);
task *avatar_task_remove(wardrobe *avatars, room *wearers, const char *asset);

/* Writes the shell and organs of the character whose skin has this hash. */
task *avatar_task_write_skin(room *wearers, const char *skin);

#endif
