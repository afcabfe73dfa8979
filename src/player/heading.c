#include "player/heading.h"

#include "base/vecmath.h"

#define HANDS_SHARE 0.6f
#define SMOOTHING_SECONDS 0.1f

/* Hands this far out, together, have their whole share. Hanging at the sides they have none. */
#define FULL_REACH 0.6f

/* Nobody's shoulders are turned further than this from their head. */
#define NECK_RANGE (80 * DEGREES)

static float yaw_of(tac_vec3 direction)
{
    return atan2f(-direction.x, -direction.z);
}

float head_yaw(tac_quat head)
{
    /* The line between the ears stays level in a nod, and the gaze does in a tilt. */
    tac_vec3 gaze = vec3_reject(quat_rotate(head, VEC3_FORWARD), VEC3_UP);
    tac_vec3 by_ears = vec3_cross(VEC3_UP, quat_rotate(head, VEC3_X));
    return yaw_of(vec3_mad(by_ears, gaze, vec3_dot(gaze, by_ears) < 0 ? 0 : 1));
}

float heading_wanted(tac_pose head, const hand_sample hands[2])
{
    float yaw = head_yaw(head.rotation);
    if (!is_tracked(hands[TAC_LEFT].pose) || !is_tracked(hands[TAC_RIGHT].pose))
        return yaw;
    tac_vec3 out = vec3_mad(vec3_add(hands[TAC_LEFT].pose.position, hands[TAC_RIGHT].pose.position), head.position, -2);
    out = vec3_reject(out, VEC3_UP);
    /* Hands behind the back say nothing, and their say fades so that the answer never jumps. */
    float turn = angle_wrap(yaw_of(out) - yaw);
    float say = clamp(vec3_length(out) / FULL_REACH, 0, 1) * clamp((PI * 0.75f - fabsf(turn)) / (PI / 4), 0, 1);
    return yaw + clamp(HANDS_SHARE * say * turn, -NECK_RANGE, NECK_RANGE);
}

float heading_follow(float heading, float wanted, float dt)
{
    return angle_wrap(heading + angle_wrap(wanted - heading) * smoothing(dt, SMOOTHING_SECONDS));
}
