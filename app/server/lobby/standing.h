/* What somebody is in one room. Each standing has the rights of those before it, so compare with >=. */
#ifndef APP_SERVER_LOBBY_STANDING_H
#define APP_SERVER_LOBBY_STANDING_H

#define MAIN_ROOM "main"

/* With their NULs. */
#define ROOM_ID_SIZE 16
#define ROOM_TITLE_SIZE 129

typedef enum room_standing {
    STANDING_NONE, /* they may not come, and aren't to learn that the room exists */
    STANDING_VISITOR,
    STANDING_MODERATOR, /* a visitor who is an admin */
    STANDING_HOST,      /* its owner, which is everybody while the server is used alone */
} room_standing;

/* "none", "visitor", "moderator" and "host" */
extern const char *const standing_names[STANDING_HOST + 1];

#endif
