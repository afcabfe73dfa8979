#include "player/stance.h"

#include "rig/arm.h"

#define TOE_OUT (8 * DEGREES)

/* A leg that lies straight has this share of its length. */
#define RELAXED 0.975f

/* A right foot's place: from the support under the hips, facing as the legs do. */
typedef struct placing {
    tac_vec3 ankle;
    float yaw, pitch, roll;
} placing;

static placing place_sitting(stance *legs, const proportions *size, tac_posture_variant variant, float hips)
{
    float half = size->hip_width / 2;
    if (variant == TAC_VARIANT_CROSSED) {
        legs->splay = 2.2f;
        return (placing){vec3(-0.6f * half, 0.7f * size->ankle, -0.36f * size->leg), 55 * DEGREES, 0, -50 * DEGREES};
    }
    if (variant == TAC_VARIANT_STRETCHED)
        return (placing){vec3(1.6f * half, 0.8f * size->ankle, -0.95f * size->leg), -TOE_OUT, 55 * DEGREES, 0};

    /* The shins hang from the knees, and from a high seat they don't reach the floor. */
    float ankle = fmaxf(size->ankle, hips - size->shin - 0.35f * size->thigh);
    legs->on_sole = ankle <= size->ankle;
    return (placing){vec3(1.4f * half, ankle, -run_of(size->thigh, hips - ankle - size->shin) - 0.04f), -TOE_OUT, 0, 0};
}

static placing place_lying(stance *legs, const proportions *size, tac_posture_variant variant)
{
    legs->slack = 0.06f;
    if (variant == TAC_VARIANT_BACK)
        return (placing){vec3(0.7f * size->hip_width, 0.8f * size->ankle, -RELAXED * size->leg), -TOE_OUT, 55 * DEGREES,
                         0};
    return (placing){vec3(0.6f * size->hip_width, 1.5f * size->ankle, RELAXED * size->leg), 0, -115 * DEGREES, 0};
}

/* One leg lies on the other, and both are a little drawn up. */
static void lie_on_side(stance *legs, const trunk *spine, const proportions *size, float support)
{
    for (int side = 0; side < 2; side++) {
        tac_vec3 hip = vec3_scale(arm_outward(side), size->hip_width / 2);
        tac_vec3 down = vec3_direction(level(quat_rotate(spine->pelvis, vec3(0, -1, -0.15f))), VEC3_X);
        tac_vec3 ankle = vec3_mad(spine->hips, down, 0.85f * size->leg);
        ankle.y = support + size->ankle + fmaxf(quat_rotate(spine->pelvis, hip).y, 0);
        legs->ankles[side] = (tac_pose){ankle, spine->pelvis};
    }
    legs->splay = 0;
}

stance stance_of(const trunk *spine, const proportions *size, const posture *pose, float support, float pace)
{
    stance legs = {.splay = 0.15f, .slack = 0.13f * size->leg};
    tac_pose base = {vec3(spine->hips.x, support, spine->hips.z), quat_about(VEC3_UP, spine->footing)};
    float hips = spine->hips.y - support;
    placing right;
    if (pose->variant == TAC_VARIANT_SIDE) {
        lie_on_side(&legs, spine, size, support);
        return legs;
    }
    if (pose->kind == TAC_POSTURE_LYING) {
        right = place_lying(&legs, size, pose->variant);
    } else if (pose->kind == TAC_POSTURE_SITTING) {
        right = place_sitting(&legs, size, pose->variant, hips);
    } else if (is_on_knees(pose)) {
        /* Hips that are low behind a level back are on their way to lying, so the knees are behind them. */
        float knee = run_of(size->thigh, hips - KNEE_RADIUS);
        bool crawls = pose->kind == TAC_POSTURE_HANDS_AND_KNEES;
        legs.splay = 0.05f;
        legs.slack = 0.08f * size->leg;
        right = (placing){vec3(0.55f * size->hip_width, size->ankle, size->shin + (crawls ? 0.5f : -1) * knee), 0,
                          -140 * DEGREES, 0};
    } else {
        base.position = vec3(spine->centre.x, support, spine->centre.z);
        legs.on_sole = true;
        legs.splay = lerp(0.05f, 0.3f, ramp(hips / size->leg, 0.9f, 0.4f));
        legs.slack = 0.22f * size->leg;
        right = (placing){vec3(lerp(0.62f, 0.35f, pace) * size->hip_width, size->ankle, 0), -TOE_OUT, 0, 0};
    }
    for (int side = 0; side < 2; side++) {
        float out = arm_outward(side).x;
        tac_quat tilt = quat_mul(quat_about(VEC3_X, right.pitch), quat_about(VEC3_FORWARD, -out * right.roll));
        tac_pose ankle = {vec3(out * right.ankle.x, right.ankle.y, right.ankle.z),
                          quat_mul(quat_about(VEC3_UP, out * right.yaw), tilt)};
        /* Crossed, one shin is in front of the other. */
        ankle.position.z += pose->variant == TAC_VARIANT_CROSSED ? 0.05f * out : 0;
        legs.ankles[side] = pose_mul(base, ankle);
    }
    return legs;
}
