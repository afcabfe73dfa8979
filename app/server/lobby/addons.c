#include "server/lobby/addon.h"

extern const addon whiteboard_addon, screen_addon;

const addon *const room_addons[MAX_ADDONS + 1] = {&whiteboard_addon, &screen_addon, NULL};
