#include "player/calibration.h"

#include "base/vecmath.h"
#include "player/heading.h"
#include "rig/proportions.h"
#include "rig/sphere_fit.h"

#define STRAIGHT_SECONDS 2.0f
#define STRAIGHT_PATIENCE_SECONDS 12.0f
#define STILL_DISTANCE 0.03f
#define LEVEL_GAZE (20 * DEGREES)

#define CIRCLES_SECONDS 8.0f
#define SAMPLE_SECONDS (2 * CIRCLES_SECONDS / CALIBRATION_SAMPLES)

/* A hand that has moved less than this adds nothing. */
#define SAMPLE_SPACING 0.015f

#define FEWEST_SAMPLES 50
#define LEAST_ON_SHARE 0.7f

/* The length may be as unsure as one sample is, and no more. */
#define MOST_RADIUS_SLACK 1.0f

/* An average adult. */
#define SHOULDER_WIDTH 0.37f
#define SHOULDER_DROP 0.22f
#define DROP_SHARE (SHOULDER_DROP / 1.6f)
#define EYES_FOR_ARM 2.9f

const field calibration_fields[] = {
    FIELD(calibration, step, FIELD_UINTS),
    FIELD(calibration, seated, FIELD_BOOL),
    FIELD(calibration, seconds, FIELD_FLOATS),
    FIELD(calibration, waited, FIELD_FLOATS),
    FIELD(calibration, head, FIELD_FLOATS),
    FIELD(calibration, count, FIELD_UINTS),
    FIELD(calibration, wrists, FIELD_FLOATS),
    FIELD(calibration, last, FIELD_FLOATS),
    {0},
};

tac_profile profile_completed(tac_profile known, float eyes)
{
    known.eye_height = known.eye_height > 0 ? known.eye_height : eyes;
    known.arm_length = known.arm_length > 0 ? known.arm_length : clamp(0.46f * known.eye_height, 0.5f, 0.72f);
    known.shoulder_width = known.shoulder_width > 0 ? known.shoulder_width : SHOULDER_WIDTH;
    known.shoulder_drop =
        known.shoulder_drop > 0 ? known.shoulder_drop : clamp(DROP_SHARE * known.eye_height, 0.12f, 0.28f);
    known.hip_height = known.hip_height > 0 ? known.hip_height : HIP_SHARE * known.eye_height;
    known.shin_length = known.shin_length > 0 ? known.shin_length : SHIN_SHARE * known.eye_height;
    return known;
}

float calibration_progress(const calibration *run)
{
    return clamp(run->seconds / (run->step == TAC_CALIBRATION_STRAIGHT ? STRAIGHT_SECONDS : CIRCLES_SECONDS), 0, 1);
}

static void hold_straight(calibration *run, tac_pose head, float dt)
{
    bool level = is_tracked(head) && fabsf(quat_rotate(head.rotation, VEC3_FORWARD).y) < sinf(LEVEL_GAZE);
    if (!level || vec3_distance(head.position, run->head.position) > STILL_DISTANCE) {
        run->seconds = 0;
        run->head = pose_normalize(head);
        return;
    }
    run->seconds += dt;
    run->head = pose_lerp(run->head, head, dt / run->seconds);
    if (run->seconds >= STRAIGHT_SECONDS) {
        run->step = TAC_CALIBRATION_CIRCLES;
        run->seconds = 0;
    }
}

/* From the neck, and facing as they did at the start: people turn their heads to watch their hands. */
static void sample_wrists(calibration *run, tac_pose head, const tac_vec3 *wrists[2])
{
    tac_pose neck = {pose_apply(head, NECK_PIVOT), quat_about(VEC3_UP, quat_heading(run->head.rotation))};
    for (int side = 0; side < 2 && run->count < CALIBRATION_SAMPLES; side++) {
        if (!wrists[side] || vec3_distance(*wrists[side], run->last[side]) < SAMPLE_SPACING)
            continue;
        run->last[side] = *wrists[side];
        tac_vec3 wrist = pose_unapply(neck, *wrists[side]);
        run->wrists[run->count++] = vec3(side == TAC_LEFT ? -wrist.x : wrist.x, wrist.y, wrist.z);
    }
}

/* Returns advice, or NULL if the circles were good. */
static const char *measure(const calibration *run, tac_profile *profile)
{
    if (run->count < FEWEST_SAMPLES || run->count > CALIBRATION_SAMPLES)
        return "Your hands hardly moved, or were out of sight. Keep drawing circles until the bar is full.";
    sphere_fit arm = fit_sphere(run->wrists, run->count, vec3(SHOULDER_WIDTH / 2, -SHOULDER_DROP - NECK_PIVOT.y, 0));
    if (arm.on_share < LEAST_ON_SHARE)
        return "Keep your elbows straight and your body still, and move your arms from the shoulders.";
    if (!(arm.radius_slack < MOST_RADIUS_SLACK))
        return "Draw bigger circles, in more directions: ahead, out to the sides, up and down.";

    *profile = TAC_DEF(tac_profile, .arm_length = arm.radius, .shoulder_width = 2 * arm.centre.x,
                       .shoulder_drop = -arm.centre.y - NECK_PIVOT.y,
                       .eye_height = run->seated ? EYES_FOR_ARM * arm.radius : run->head.position.y);
    if (arm.radius < 0.3f || arm.radius > 0.9f || profile->shoulder_width < 0.15f || profile->shoulder_width > 0.6f ||
        profile->shoulder_drop < 0.08f || profile->shoulder_drop > 0.4f)
        return "Those circles weren't round your shoulders. Straighten your arms fully, and keep facing the same way.";
    if (profile->eye_height < 1.9f * arm.radius || profile->eye_height > 2.5f)
        return "Your eyes aren't at standing height. Choose seated, or set the headset's floor again.";
    return NULL;
}

bool calibration_update(calibration *run, tac_pose head, const tac_vec3 *wrists[2], float dt, tac_profile *profile,
                        const char **advice)
{
    if (run->step == TAC_CALIBRATION_NONE)
        return false;
    run->waited += dt;
    if (run->step == TAC_CALIBRATION_STRAIGHT) {
        hold_straight(run, head, dt);
        if (run->step != TAC_CALIBRATION_STRAIGHT || run->waited < STRAIGHT_PATIENCE_SECONDS)
            return false;
        *advice = "Hold your head still and look straight ahead for two seconds.";
    } else {
        if (is_tracked(head) && fmodf(run->seconds, SAMPLE_SECONDS) < dt)
            sample_wrists(run, head, wrists);
        run->seconds += dt;
        if (run->seconds < CIRCLES_SECONDS)
            return false;
        *advice = measure(run, profile);
    }
    *run = (calibration){0};
    return true;
}
