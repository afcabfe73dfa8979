/* The sizes of a skin that its regions are laid out from. */
#include "rig/skin/field.h"

#define TRUNK (BONE_BIT(TAC_BONE_LEFT_EYE) - 1)

/* How far from a place of the T-pose the skin of some bones ends. */
static float reach_toward(const skin *field, const tac_pose joints[BONES], bone_set among, tac_vec3 from, tac_vec3 way)
{
    float stride = field->bones.height / 64, reach = 0;
    for (int i = 0; i < 64 && field_holds(field, joints, among, vec3_mad(from, way, reach + stride), 0); i++)
        reach += stride;
    for (int i = 0; i < 6; i++) {
        stride /= 2;
        if (field_holds(field, joints, among, vec3_mad(from, way, reach + stride), 0))
            reach += stride;
    }
    return reach;
}

/* Moves a place to halfway between the front and the back, and returns half the width there. */
static float centre(const skin *field, const tac_pose joints[BONES], tac_vec3 *place)
{
    place->z += (reach_toward(field, joints, TRUNK, *place, vec3(0, 0, 1)) -
                 reach_toward(field, joints, TRUNK, *place, VEC3_FORWARD)) /
                2;
    float width = reach_toward(field, joints, TRUNK, *place, VEC3_X) +
                  reach_toward(field, joints, TRUNK, *place, vec3(-1, 0, 0));
    return greater(width / 2, field->bones.height / 200);
}

static void measure_head(landmarks *marks, const skin *field, const tac_pose joints[BONES])
{
    tac_vec3 head = marks->places[TAC_BONE_HEAD], middle = vec3_add(head, vec3(0, field->bones.eyes.y, 0));
    marks->head_half_width = centre(field, joints, &middle);
    marks->head_middle = vec3_sub(middle, head);
    float above = reach_toward(field, joints, TRUNK, middle, VEC3_UP);
    marks->head_top = marks->head_middle.y + above;

    /* The chin is the lowest that the front of the face goes. */
    float depth = reach_toward(field, joints, TRUNK, middle, VEC3_FORWARD);
    float below =
        reach_toward(field, joints, BONE_BIT(TAC_BONE_HEAD), vec3_mad(middle, VEC3_FORWARD, 0.6f * depth), vec3(0, -1, 0));
    marks->chin = marks->head_middle.y - clamp(below, 0.3f * above, 1.5f * above);
}

void landmarks_find(landmarks *marks, const skin *field)
{
    for (tac_bone bone = 0; bone < (tac_bone)BONES; bone++)
        marks->places[bone] = skeleton_place(&field->bones, bone);
    tac_pose joints[BONES];
    field_t_pose(field, joints);
    measure_head(marks, field, joints);

    const tac_vec3 *places = marks->places;
    tac_vec3 arm = places[TAC_BONE_RIGHT_UPPER_ARM];
    marks->neck_half_width = 0.45f * fabsf(arm.x);
    for (int i = 0; i <= 3; i++) {
        tac_vec3 place = vec3_lerp(places[TAC_BONE_NECK], places[TAC_BONE_HEAD], i / 3.0f);
        if (field_holds(field, joints, TRUNK, place, 0))
            marks->neck_half_width = lesser(marks->neck_half_width, centre(field, joints, &place));
    }
    for (int i = 0; i < 2; i++) {
        tac_vec3 place = places[i ? TAC_BONE_CHEST : TAC_BONE_SPINE];
        place.y = lerp(places[TAC_BONE_RIGHT_UPPER_LEG].y, arm.y, i ? 0.7f : 0.35f);
        marks->trunk_half_width[i] = centre(field, joints, &place);
        marks->trunk_z[i] = place.z;
    }
}
