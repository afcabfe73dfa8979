/* A folder that keeps, under each avatar's hash, its measured skin and the edits to it. Without one, these do nothing.
 */
#ifndef TAC_IMPORT_AVATAR_STORE_H
#define TAC_IMPORT_AVATAR_STORE_H

#include "import/avatar/avatar.h"

/* The measurement is only a cache: one that is missing, old or damaged gives NULL, and a failed write a warning. */
skin *store_find_skin(const tac_avatar *avatar, const location *at);
void store_keep_skin(const tac_avatar *avatar, const location *at);

/* Edits that can't be read give a warning and an empty list. Fails only if memory runs out. */
bool store_find_edits(const tac_avatar *avatar, stroke_list *strokes, const location *at);

#endif
