/* Finding a humanoid in a tree of named joints, for avatars and for clips. */
#ifndef TAC_IMPORT_AVATAR_HUMANOID_H
#define TAC_IMPORT_AVATAR_HUMANOID_H

#include "import/avatar/bone_names.h"
#include "import/document.h"
#include "rig/skeleton.h"

typedef struct named_joint {
    bone_name name;
    int32_t parent; /* -1 for none. There are no cycles */
    bool deforms;   /* one that does is chosen before one of the same name that doesn't */
} named_joint;

/* Gives each bone's joint, or -1. No two share one. */
void humanoid_match(const named_joint *joints, size_t count, int32_t found[BONES]);

bone_set humanoid_present(const int32_t found[BONES]);

/* Fails with the name of the first required bone that is missing. */
bool humanoid_check(const int32_t found[BONES], const location *at);

/* The one of the six directions along the axes that is nearest. */
tac_vec3 nearest_axis(tac_vec3 direction);

/* Takes `up` to +Y, and then turns about that until `right` is toward +X. */
tac_quat turn_upright(tac_vec3 up, tac_vec3 right);

#endif
