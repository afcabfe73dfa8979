/* Which hand a set of tracked joints is. */
#include "base/vecmath.h"
#include "tactus/player.h"

/* In WebXR's order. */
enum {
    WRIST = 0,
    THUMB_PROXIMAL = 2,
    THUMB_TIP = 4,
    INDEX_KNUCKLE = 6,
    LITTLE_KNUCKLE = 21
};

/* The sine of the least angle between the thumb and the palm's plane that tracking noise doesn't explain. */
#define LEAST_OPPOSITION 0.08f

tac_side tac_hand_find_side(const tac_pose *joints)
{
    if (!joints)
        return TAC_NO_SIDE;
    tac_vec3 wrist = joints[WRIST].position;
    tac_vec3 index = vec3_sub(joints[INDEX_KNUCKLE].position, wrist);
    tac_vec3 little = vec3_sub(joints[LITTLE_KNUCKLE].position, wrist);
    tac_vec3 thumb = vec3_sub(vec3_lerp(joints[THUMB_PROXIMAL].position, joints[THUMB_TIP].position, 0.5f), wrist);

    /* This leaves a right hand by its palm, which is the side that the thumb is on. */
    tac_vec3 normal = vec3_direction(vec3_cross(index, little), VEC3_ZERO);
    float triple = vec3_dot(normal, vec3_direction(thumb, VEC3_ZERO));
    /* In a flat hand it is in neither, but the wrist's -Y leaves by the palm too. */
    if (fabsf(triple) < LEAST_OPPOSITION && pose_is_valid(joints[WRIST]))
        triple = -0.5f * vec3_dot(normal, quat_rotate(quat_normalize(joints[WRIST].rotation), VEC3_UP));
    return triple >= LEAST_OPPOSITION ? TAC_RIGHT : triple <= -LEAST_OPPOSITION ? TAC_LEFT : TAC_NO_SIDE;
}
