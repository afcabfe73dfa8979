#include "support/cast.h"

#include "base/text.h"

#include <limits.h>
#include <string.h>

const tac_avatar *avatar_named(const char *name)
{
    static struct {
        const char *name;
        tac_avatar *avatar;
    } loaded[32];
    size_t i = 0;
    while (loaded[i].name && strcmp(loaded[i].name, name) != 0)
        i++;
    if (!loaded[i].name) {
        char path[PATH_MAX];
        tac_error error;
        text_format(path, sizeof path, "%s/%s", ROBOT_DIR, name);
        loaded[i].avatar = tac_avatar_load(strchr(name, '/') ? data_path(name) : path, NULL, &error);
        assert_ok(loaded[i].avatar, &error);
        loaded[i].name = name;
    }
    return loaded[i].avatar;
}

tac_character add_character(stage *set, tac_character_def def)
{
    tac_error error;
    def.struct_size = sizeof def;
    def.name = def.name ? def.name : "kai";
    tac_character made = tac_character_create(set->world, &def, &error);
    assert_ok(made.generation, &error);
    return made;
}

void direct(stage *set, tac_command_kind kind, tac_command command)
{
    command.kind = kind;
    command.character = "kai";
    submit(set, command);
}

tac_character_state character_of(const stage *set, tac_character who)
{
    tac_character_state state = TAC_DEF(tac_character_state);
    assert_true(tac_character_get_state(set->world, who, &state));
    return state;
}

tac_pose bone_of(const stage *set, tac_character who, tac_bone bone)
{
    tac_pose pose = POSE_IDENTITY;
    assert_true(tac_character_get_joint(set->world, who, bone, &pose));
    return pose;
}

tac_skin_hit skin_at(const stage *set, tac_character who, tac_vec3 point)
{
    tac_skin_hit hit = TAC_DEF(tac_skin_hit);
    assert_true(tac_character_probe(set->world, who, point, &hit));
    return hit;
}
