/* The inside of a tac_avatar. */
#ifndef TAC_IMPORT_AVATAR_AVATAR_H
#define TAC_IMPORT_AVATAR_AVATAR_H

#include "import/avatar/avatar_file.h"
#include "import/sha256.h"
#include "rig/anatomy.h"
#include "rig/floor/moves.h"

#include <stdatomic.h>

typedef ARRAY(skin_stroke) stroke_list;

struct tac_avatar {
    atomic_int users;
    tac_avatar_info info;
    char asset[SHA256_TEXT_SIZE], skin_name[SHA256_TEXT_SIZE];
    skeleton bones;
    gaze_map gaze;
    skin *field;

    /* An edited avatar borrows the file, and the measurement to undo to, from the one that has no edits. */
    const tac_avatar *unedited;
    stroke_list strokes;
    avatar_file file; /* empty in one that came out of a saved world */

    anatomy inside;
    float volume;
    tac_pose standing[BONES]; /* at ease, on the origin */
    floor_moves moves;

    _Atomic(json_t *) written; /* see assets.c */
};

/* With one user, and nothing else. NULL on failure. */
tac_avatar *avatar_create(tac_error *error);

/* Works out the rest, once it has its asset, bones, gaze, field and strokes. */
void avatar_complete(tac_avatar *avatar);

/* The same avatar with these edits instead of its own. NULL on failure. */
tac_avatar *avatar_with_edits(const tac_avatar *avatar, const skin_stroke *strokes, size_t count, tac_error *error);

/* Reads a file's bytes, with what the document's store has for them. */
tac_avatar *avatar_read(byte_span bytes, document *in);

/* The built-in avatar, without edits. It is measured on first use, and lasts for ever. NULL on failure. */
const tac_avatar *avatar_builtin(tac_error *error);
byte_span avatar_builtin_bytes(void);

#endif
