/* The added avatars in the data folder. Each is ASSET.glb, and its card as ASSET.json. */
#ifndef APP_SERVER_SHELF_H
#define APP_SERVER_SHELF_H

#include "server/card.h"

#include <limits.h>

typedef struct shelf {
    char folder[PATH_MAX - 80]; /* empty without a data folder */
} shelf;

/* `data_folder` may be NULL. Touches nothing. */
void shelf_init(shelf *self, const char *data_folder);

/* Takes over the card. Cards with a higher `order` were added later. */
typedef void shelf_reader(void *user, avatar_card *card, uint32_t order);

/* Reads only the cards. What is damaged is reported on standard error, and left as it is. */
void shelf_read(const shelf *self, shelf_reader *found, void *user);

const char *shelf_glb_path(const shelf *self, const char *asset, char path[PATH_MAX]);

bool shelf_put(const shelf *self, const avatar_card *card, uint32_t order, const char *glb, tac_error *error);
bool shelf_remove(const shelf *self, const char *asset, tac_error *error);

#endif
