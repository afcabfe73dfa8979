/* The avatars that people have added, each in their own folder: ASSET.glb, and its card as ASSET.json. A `data_folder`
 * may be NULL. */
#ifndef APP_SERVER_SHELF_H
#define APP_SERVER_SHELF_H

#include "server/card.h"
#include "store/store.h"

#include <limits.h>

/* Takes over the card. A holder's cards with a higher `order` were added later. */
typedef void shelf_reader(void *user, store_user holder, avatar_card *card, uint32_t order);

/* Reads only the cards. What is damaged is reported on standard error, and left as it is. */
void shelf_read_all(const char *data_folder, shelf_reader *found, void *user);

const char *shelf_glb_path(const char *data_folder, store_user holder, const char *asset, char path[PATH_MAX]);

bool shelf_put(const char *data_folder, store_user holder, const avatar_card *card, uint32_t order, const char *glb,
               tac_error *error);
bool shelf_remove(const char *data_folder, store_user holder, const char *asset, tac_error *error);

/* For a `store` of tac_load_options, which may be NULL. The second removes only what loading can make again. */
bool shelf_has_edits(const char *skins, const char *asset);
void shelf_drop_measurement(const char *skins, const char *asset);

#endif
