/* Avatars for tests, and a stage with a character called "kai" on it. */
#ifndef TESTS_SUPPORT_CAST_H
#define TESTS_SUPPORT_CAST_H

#include "support/stage.h"

/* Loaded once, and kept until exit. A name with a slash is among other people's data; the rest are the robot's
 * variants. */
const tac_avatar *avatar_named(const char *name);

/* The definition needs no size and no name. */
tac_character add_character(stage *set, tac_character_def def);

/* Gives a command about "kai". */
void direct(stage *set, tac_command_kind kind, tac_command command);

tac_character_state character_of(const stage *set, tac_character who);
tac_pose bone_of(const stage *set, tac_character who, tac_bone bone);
tac_skin_hit skin_at(const stage *set, tac_character who, tac_vec3 point);

#endif
