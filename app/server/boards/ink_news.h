/* Keeps a room's onlookers up to date with its ink. Each one's progress is the last stroke that they have been sent,
 * and zero has them start afresh. */
#ifndef APP_SERVER_BOARDS_INK_NEWS_H
#define APP_SERVER_BOARDS_INK_NEWS_H

#include "server/boards/ink.h"
#include "server/boards/onlookers.h"

/* Each gets the changes to the strokes that they have. */
void ink_send_news(ink *drawn, onlookers *watching, uint64_t revision);

/* A full board would take most of a tick to write. This writes one part, for those who are furthest behind, unless
 * there is news to be sent first. */
void ink_send_part(const ink *drawn, onlookers *watching, uint64_t revision);

#endif
