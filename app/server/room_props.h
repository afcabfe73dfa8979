/* For the network's thread, as room.h's are. */
#ifndef APP_SERVER_ROOM_PROPS_H
#define APP_SERVER_ROOM_PROPS_H

#include "server/room.h"

/* Removes the props that a visitor has added. */
void room_clear_after(room *self, member *who);

#endif
