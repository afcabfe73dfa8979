#include "server/lobby/addon.h"

const addon *const room_addons[MAX_ADDONS + 1] = {NULL};
