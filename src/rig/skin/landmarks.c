/* The sizes of a skin that its regions are laid out from. */
#include "rig/skin/field.h"

#define TRUNK (BONE_BIT(TAC_BONE_LEFT_EYE) - 1)

/* Shares of the way from the eyes down to the chin. */
#define USUAL_NOSE 0.38f
#define LOWEST_NOSE 0.5f

enum {
    PROFILE_STEPS = 24,
};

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
    float width =
        reach_toward(field, joints, TRUNK, *place, VEC3_X) + reach_toward(field, joints, TRUNK, *place, vec3(-1, 0, 0));
    return greater(width / 2, field->bones.height / 200);
}

/* The lowest that the middle of the face goes, ahead of some depth. All in the head's frame. */
static float lowest_of_face(const skin *field, float half_width, float ahead_of)
{
    const grid *g = field->grids[TAC_BONE_HEAD];
    float lowest = INFINITY;
    for (int row = 0; g && row < g->rows; row++)
        for (int column = 0; column < g->shape.columns; column++) {
            tac_vec3 point = pose_apply(g->shape.frame, grid_point(g, row, column));
            if (fabsf(point.x) < half_width && point.z < ahead_of)
                lowest = lesser(lowest, point.y);
        }
    return lowest;
}

/* How far down from the eyes to the chin the face stands out most, if it has a tip there. Otherwise zero. */
static float find_nose(const skin *field, const tac_pose joints[BONES], tac_vec3 eyes, float to_chin)
{
    float profile[PROFILE_STEPS];
    int tip = 0;
    for (int i = 0; i < PROFILE_STEPS; i++) {
        tac_vec3 from = vec3_mad(eyes, VEC3_UP, -to_chin * i / PROFILE_STEPS);
        profile[i] = reach_toward(field, joints, BONE_BIT(TAC_BONE_HEAD), from, VEC3_FORWARD);
        tip = profile[i] > profile[tip] ? i : tip;
    }
    int span = PROFILE_STEPS / 6;
    bool stands_out = tip >= span && tip < PROFILE_STEPS * 2 / 3 &&
                      profile[tip] > greater(profile[tip - span], profile[tip + span]) + 0.04f * to_chin;
    return stands_out ? (float)tip / PROFILE_STEPS : 0;
}

static void measure_head(landmarks *marks, const skin *field, const tac_pose joints[BONES])
{
    tac_vec3 head = marks->places[TAC_BONE_HEAD], middle = vec3_add(head, vec3(0, field->bones.eyes.y, 0));
    marks->head_half_width = centre(field, joints, &middle);
    marks->head_middle = vec3_sub(middle, head);
    float above = reach_toward(field, joints, TRUNK, middle, VEC3_UP);
    marks->head_top = marks->head_middle.y + above;

    float depth = reach_toward(field, joints, TRUNK, middle, VEC3_FORWARD);
    float lowest = lowest_of_face(field, 0.2f * marks->head_half_width, marks->head_middle.z - 0.55f * depth);
    float to_chin = clamp(marks->head_middle.y - lowest, 0.3f * above, 1.8f * above);
    marks->chin = marks->head_middle.y - to_chin;

    /* Files often leave the viewpoint at an exporter's default, up in the forehead. */
    float nose = find_nose(field, joints, middle, to_chin);
    if (nose > LOWEST_NOSE)
        marks->head_middle.y = marks->chin + to_chin * (1 - nose) / (1 - USUAL_NOSE);
}

static void measure_neck(landmarks *marks, const skin *field, const tac_pose joints[BONES])
{
    tac_vec3 arm = marks->places[TAC_BONE_RIGHT_UPPER_ARM], base = marks->places[TAC_BONE_NECK];
    base.y = arm.y + clamp(base.y - arm.y, 0.2f * fabsf(arm.x), 0.4f * fabsf(arm.x));
    marks->neck = base;
    marks->neck_half_width = 0.45f * fabsf(arm.x);
    for (int i = 0; i <= 3; i++) {
        tac_vec3 place = vec3_lerp(base, marks->places[TAC_BONE_HEAD], i / 3.0f);
        float half_width = field_holds(field, joints, TRUNK, place, 0) ? centre(field, joints, &place) : INFINITY;
        if (half_width < marks->neck_half_width) {
            marks->neck_half_width = half_width;
            marks->neck.z = place.z;
        }
    }
}

void landmarks_find(landmarks *marks, const skin *field)
{
    for (tac_bone bone = 0; bone < (tac_bone)BONES; bone++)
        marks->places[bone] = skeleton_place(&field->bones, bone);
    tac_pose joints[BONES];
    field_t_pose(field, joints);
    measure_head(marks, field, joints);
    measure_neck(marks, field, joints);

    const tac_vec3 *places = marks->places;
    tac_vec3 arm = places[TAC_BONE_RIGHT_UPPER_ARM];
    for (int i = 0; i < 2; i++) {
        tac_vec3 place = places[i ? TAC_BONE_CHEST : TAC_BONE_SPINE];
        place.y = lerp(places[TAC_BONE_RIGHT_UPPER_LEG].y, arm.y, i ? 0.7f : 0.35f);
        marks->trunk_half_width[i] = centre(field, joints, &place);
        marks->trunk_z[i] = place.z;
    }
}
