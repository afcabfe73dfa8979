/* All of an avatar that a simulation uses, as JSON for saved worlds and recordings. */
#ifndef TAC_IMPORT_AVATAR_SAVED_H
#define TAC_IMPORT_AVATAR_SAVED_H

#include "import/avatar/avatar.h"

/* What is read back behaves the same, bit for bit. */
json_t *avatar_write_saved(const tac_avatar *avatar);
tac_avatar *avatar_read_saved(const json_t *json, const location *at);

json_t *strokes_write(const stroke_list *strokes);
bool strokes_read(const json_t *json, stroke_list *strokes, const location *at);

#endif
