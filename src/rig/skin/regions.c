/* Which region a place is in. All is worked out in the T-pose, from the joints and a few sizes of the skin. */
#include "rig/skin/field.h"

/* Above the arm's joint, as a share of its distance from the midline. */
#define HIGHEST_SHOULDER 0.75f

static tac_region sided(float x, tac_region left)
{
    return x < 0 ? left : left + (TAC_REGION_RIGHT_EYE - TAC_REGION_LEFT_EYE);
}

static tac_vec3 place_on(const landmarks *marks, float x, tac_bone left)
{
    return marks->places[bone_on(x < 0 ? TAC_LEFT : TAC_RIGHT, left)];
}

/* The slope from the side of the neck to the arm's joint, whichever bone carries it. */
static bool tops_shoulder(const landmarks *marks, tac_vec3 place, tac_vec3 normal)
{
    tac_vec3 arm = place_on(marks, place.x, TAC_BONE_LEFT_UPPER_ARM);
    float above = place.y - arm.y, out = fabsf(place.x);
    if (above < -0.1f * fabsf(arm.x) || above > HIGHEST_SHOULDER * fabsf(arm.x) ||
        out < 0.7f * marks->neck_half_width || normal.y < -0.3f)
        return false;
    float ridge = lerp(marks->neck.z, arm.z, lesser(out / greater(fabsf(arm.x), 1e-6f), 1));
    float off_ridge = fabsf(place.z - ridge);
    return off_ridge < greater(above, 0) + (normal.y > 0.6f ? 0.4f : 0.15f) * fabsf(arm.x);
}

static tac_region on_neck(const landmarks *marks, tac_vec3 place, tac_vec3 normal)
{
    bool beside = normal.y > 0.3f || fabsf(place.x) > 1.3f * marks->neck_half_width;
    if (beside && tops_shoulder(marks, place, normal))
        return sided(place.x, TAC_REGION_LEFT_SHOULDER_TOP);
    return place.z < marks->neck.z ? TAC_REGION_THROAT : TAC_REGION_NAPE;
}

static tac_region on_head(const landmarks *marks, tac_vec3 place, tac_vec3 normal)
{
    tac_vec3 at = vec3_sub(vec3_sub(place, marks->places[TAC_BONE_HEAD]), marks->head_middle);
    float up = at.y / greater(marks->head_top - marks->head_middle.y, 1e-6f);
    float down = at.y / lesser(marks->chin - marks->head_middle.y, -1e-6f);
    float across = fabsf(at.x) / marks->head_half_width;
    bool front = -at.z > 0.35f * fabsf(at.x), back = at.z > 0.55f * fabsf(at.x);

    if (up > 0.65f)
        return TAC_REGION_CROWN;
    if (up > 0.18f)
        return front ? TAC_REGION_FOREHEAD : back ? TAC_REGION_BACK_OF_HEAD : TAC_REGION_CROWN;
    if (down > 1.1f || (down > 0.7f && !front))
        return on_neck(marks, place, normal);
    if (back)
        return TAC_REGION_BACK_OF_HEAD;
    if (!front)
        return sided(at.x, down < 0.5f ? TAC_REGION_LEFT_EAR : TAC_REGION_LEFT_CHEEK);
    if (down < 0.48f && across < 0.14f + 0.2f * down)
        return down < 0 ? TAC_REGION_FOREHEAD : TAC_REGION_NOSE;
    if (down < 0.16f && across < 0.72f)
        return sided(at.x, TAC_REGION_LEFT_EYE);
    if (down >= 0.75f && across < 0.5f)
        return TAC_REGION_CHIN;
    return down >= 0.48f && across < 0.36f ? TAC_REGION_LIPS : sided(at.x, TAC_REGION_LEFT_CHEEK);
}

static tac_region on_trunk(const landmarks *marks, tac_vec3 place, tac_vec3 normal)
{
    tac_vec3 arm = place_on(marks, place.x, TAC_BONE_LEFT_UPPER_ARM);
    float hip = place_on(marks, place.x, TAC_BONE_LEFT_UPPER_LEG).y, out = fabsf(place.x);
    float up = (place.y - hip) / greater(arm.y - hip, 1e-6f);
    if (place.y > marks->neck.y &&
        (out < 1.3f * marks->neck_half_width || place.y > arm.y + HIGHEST_SHOULDER * fabsf(arm.x)))
        return on_neck(marks, place, normal);
    if (tops_shoulder(marks, place, normal))
        return sided(place.x, TAC_REGION_LEFT_SHOULDER_TOP);
    if (place.y > marks->neck.y && out < 2 * marks->neck_half_width) /* the folds of a collar */
        return on_neck(marks, place, normal);
    if (up > 0.88f && out > 0.9f * fabsf(arm.x))
        return sided(place.x, up > 1 && normal.y > 0.5f ? TAC_REGION_LEFT_SHOULDER_TOP : TAC_REGION_LEFT_SHOULDER_SIDE);
    if (up < 0.2f)
        return TAC_REGION_HIPS;

    float blend = lesser(greater((up - 0.35f) / 0.35f, 0), 1);
    bool front = place.z < lerp(marks->trunk_z[0], marks->trunk_z[1], blend);
    bool side = out > 0.8f * lerp(marks->trunk_half_width[0], marks->trunk_half_width[1], blend);
    if (side && up < 0.88f)
        return sided(place.x, up < 0.48f ? TAC_REGION_LEFT_WAIST : TAC_REGION_LEFT_RIBS);
    if (!front)
        return up < 0.55f ? TAC_REGION_LOWER_BACK : TAC_REGION_UPPER_BACK;
    if (up > 0.97f)
        return sided(place.x, TAC_REGION_LEFT_COLLARBONE);
    return up < 0.55f ? TAC_REGION_BELLY : TAC_REGION_CHEST;
}

static tac_region on_arm(const landmarks *marks, tac_bone kind, float side, tac_vec3 place, tac_vec3 outward)
{
    tac_vec3 shoulder = place_on(marks, side, TAC_BONE_LEFT_UPPER_ARM);
    tac_vec3 elbow = place_on(marks, side, TAC_BONE_LEFT_LOWER_ARM), wrist = place_on(marks, side, TAC_BONE_LEFT_HAND);
    if (kind == TAC_BONE_LEFT_HAND || kind == TAC_BONE_LEFT_THUMB_METACARPAL) {
        /* A hand without finger bones still has fingers. */
        float palm = side * (place_on(marks, side, TAC_BONE_LEFT_MIDDLE_PROXIMAL).x - wrist.x);
        if (side * (place.x - wrist.x) > (palm > 0 ? 1.25f * palm : 0.42f * vec3_distance(elbow, wrist)))
            return TAC_REGION_LEFT_FINGERS;
        return outward.y < 0 ? TAC_REGION_LEFT_PALM : TAC_REGION_LEFT_BACK_OF_HAND;
    }
    if (kind > TAC_BONE_LEFT_HAND)
        return TAC_REGION_LEFT_FINGERS;

    float along = side * (place.x - shoulder.x) / greater(vec3_distance(shoulder, elbow), 1e-6f);
    if (along > 0.85f)
        return along < 1.15f ? TAC_REGION_LEFT_ELBOW : TAC_REGION_LEFT_FOREARM;
    float above = place.y - shoulder.y;
    /* With the arm down, what was inboard of its joint is on top. */
    if (along < 0.05f && above + greater(side * (shoulder.x - place.x), 0) > 0.5f * fabsf(place.z - shoulder.z))
        return TAC_REGION_LEFT_SHOULDER_TOP;
    return along < 0.3f ? TAC_REGION_LEFT_SHOULDER_SIDE : TAC_REGION_LEFT_UPPER_ARM;
}

static tac_region on_leg(const landmarks *marks, tac_bone kind, float side, tac_vec3 place, tac_vec3 normal,
                         tac_vec3 outward)
{
    tac_vec3 hip = place_on(marks, side, TAC_BONE_LEFT_UPPER_LEG), ankle = place_on(marks, side, TAC_BONE_LEFT_FOOT);
    tac_vec3 knee = place_on(marks, side, TAC_BONE_LEFT_LOWER_LEG);
    float thigh = hip.y - knee.y;
    if (kind >= TAC_BONE_LEFT_FOOT || place.y < ankle.y) {
        bool low = place.y < 0.6f * ankle.y;
        return low && normal.y < -0.5f ? TAC_REGION_LEFT_SOLE : TAC_REGION_LEFT_FOOT;
    }
    if (place.y > knee.y + 0.15f * thigh) {
        bool inner = side * (place.x - hip.x) < -0.5f * fabsf(place.z - hip.z);
        return inner ? TAC_REGION_LEFT_INNER_THIGH : TAC_REGION_LEFT_OUTER_THIGH;
    }
    if (place.y > knee.y - 0.15f * thigh)
        return TAC_REGION_LEFT_KNEE;
    return outward.z < 0 ? TAC_REGION_LEFT_SHIN : TAC_REGION_LEFT_CALF;
}

/* Unlike the normal, this takes no notice of folds in cloth. */
static tac_vec3 from_core(const grid *g, tac_vec3 point)
{
    return vec3_reject(vec3_sub(point, g->shape.frame.position), (quad_view){g->axes[1]}.vec3);
}

tac_region region_at(const skin *field, tac_bone bone, tac_vec3 point, tac_vec3 normal)
{
    const landmarks *marks = &field->marks;
    tac_vec3 place = vec3_add(marks->places[bone], point);
    tac_bone kind = bone_kind(bone);
    float side = bone_side(bone) == TAC_LEFT ? -1 : 1;
    if (kind > TAC_BONE_LEFT_SHOULDER)
        return sided(side, on_arm(marks, kind, side, place, from_core(field->grids[bone], point)));

    bool leg = kind >= TAC_BONE_LEFT_UPPER_LEG && kind < TAC_BONE_LEFT_SHOULDER;
    side = leg ? side : place.x < 0 ? -1 : 1;
    float hip = place_on(marks, side, TAC_BONE_LEFT_UPPER_LEG).y;
    float below_hip = (hip - place.y) / greater(hip - place_on(marks, side, TAC_BONE_LEFT_LOWER_LEG).y, 1e-6f);
    /* A skirt hangs from the hips, and covers the thighs. */
    if (below_hip > (leg ? 0.22f : 0.35f))
        return sided(side, on_leg(marks, leg ? kind : TAC_BONE_LEFT_UPPER_LEG, side, place, normal,
                                  from_core(field->grids[bone], point)));
    if (leg)
        return TAC_REGION_HIPS;

    /* Weights needn't follow anatomy: a round body may be all head, or have its face on the chest's bone. */
    float shoulders = place_on(marks, side, TAC_BONE_LEFT_UPPER_ARM).y, head = marks->places[TAC_BONE_HEAD].y;
    if (kind >= TAC_BONE_HEAD && kind <= TAC_BONE_JAW && place.y > lesser(shoulders, head + marks->chin))
        return on_head(marks, place, normal);
    if (place.y > head + greater(marks->head_middle.y, 0))
        return on_head(marks, place, normal);
    return on_trunk(marks, place, normal);
}
