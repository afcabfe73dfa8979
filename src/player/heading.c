#include "player/heading.h"

#include "player/cues.h"

#define HANDS_SHARE 0.6f
#define SMOOTHING_SECONDS 0.1f

/* Hands this far out, together, have their whole share. Hanging at the sides they have none. */
#define FULL_REACH 0.6f

/* Nobody's shoulders are turned further than this from their head. */
#define NECK_RANGE (80 * DEGREES)

float heading_wanted(tac_pose head, const hand_sample hands[2])
{
    float yaw = quat_heading(head.rotation);
    if (!is_tracked(hands[TAC_LEFT].pose) || !is_tracked(hands[TAC_RIGHT].pose))
        return yaw;
    tac_vec3 out = vec3_mad(vec3_add(hands[TAC_LEFT].pose.position, hands[TAC_RIGHT].pose.position), head.position, -2);
    out = vec3_reject(out, VEC3_UP);
    /* Hands behind the back say nothing, and their say fades so that the answer never jumps. */
    float turn = angle_wrap(yaw_toward(out) - yaw);
    float say = clamp(vec3_length(out) / FULL_REACH, 0, 1) * clamp((PI * 0.75f - fabsf(turn)) / (PI / 4), 0, 1);
    return yaw + clamp(HANDS_SHARE * say * turn, -NECK_RANGE, NECK_RANGE);
}

float heading_follow(float heading, float wanted, float dt)
{
    return angle_wrap(heading + angle_wrap(wanted - heading) * smoothing(dt, SMOOTHING_SECONDS));
}
