/* Tells an MP4 or WebM file by its outline. What is inside is left to the browser. */
#ifndef APP_SERVER_BOARDS_CONTAINER_H
#define APP_SERVER_BOARDS_CONTAINER_H

#include "store/boards.h"

/* Fills in the video's `size` and `webm`, or fails with TAC_ERROR_UNSUPPORTED and says what is wrong. */
bool container_examine(const char *path, kept_video *video, tac_error *error);

#endif
