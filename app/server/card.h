/* What the server says about an avatar without having it in memory. */
#ifndef APP_SERVER_CARD_H
#define APP_SERVER_CARD_H

#include "server/thumbnail.h"
#include "tactus/avatar.h"
#include "wire/messages.h"

#define CARD_TITLE_SIZE 256

typedef struct avatar_card {
    char asset[ASSET_HASH_SIZE];
    char title[CARD_TITLE_SIZE]; /* its name, if its file gives none */
    size_t size;                 /* of its GLB */
    thumbnail picture;
    jtext description; /* as docs/protocol.md has it, less `removable`; the card's owner frees it */
} avatar_card;

bool card_make(avatar_card *card, const tac_avatar *avatar, const char *title, tac_error *error);

/* The description's keys, and `removable`, into an object that is open. */
void card_write(const avatar_card *card, bool removable, jtext *text);

#endif
