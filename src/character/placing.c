#include "character/placing.h"

#include "physics/measure.h"
#include "props/layers.h"

enum {
    PLACES = 600,
};

/* The room that someone needs round them. */
#define ELBOW_ROOM 0.4f

static bool is_free(const cast *troupe, const character *self, tac_vec3 place)
{
    FOR_EACH_CHARACTER(other, troupe)
        if (other != self && vec3_length(vec3_reject(vec3_sub(other->state.joints[TAC_BONE_HIPS].position, place),
                                                     VEC3_UP)) < 2 * ELBOW_ROOM)
            return false;
    float low = 0.03f + ELBOW_ROOM, high = fmaxf(character_bones(self)->height - ELBOW_ROOM, low + 0.01f);
    tac_part body = capsule_probe(vec3_mad(place, VEC3_UP, low), vec3_mad(place, VEC3_UP, high), ELBOW_ROOM);
    tac_part feet = {
        .kind = TAC_PART_BOX, .pose = pose_at(vec3_mad(place, VEC3_UP, 0.23f)), .size = {0.5f, 0.4f, 0.5f}};
    physics_filter solid = {.mask = LAYERS_SCENERY | LAYERS_PLAYER};
    physics_hit hit;
    return !physics_find_near(troupe->engine, &body, 0, solid, &hit, 1) &&
           !physics_find_near(troupe->engine, &feet, 0, solid, &hit, 1);
}

tac_pose placing_find(const cast *troupe, const character *self)
{
    tac_pose given = self->def->pose;
    if (pose_is_valid(given))
        return (tac_pose){given.position, quat_about(VEC3_UP, quat_heading(given.rotation))};

    /* A sunflower's spiral covers the floor evenly, outward. */
    for (int i = 0; i < PLACES; i++) {
        tac_vec3 place = quat_rotate(quat_about(VEC3_UP, 2.39996f * (float)i), vec3(0, 0, -0.2f * sqrtf((float)i)));
        if (is_free(troupe, self, place))
            return pose_at(place);
    }
    return POSE_IDENTITY;
}
