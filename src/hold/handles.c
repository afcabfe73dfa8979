#include "hold/handles.h"

#include "base/vecmath.h"
#include "rig/hand_model.h"

/* Things lie across the palm just short of the knuckles, where fingers can close round them. */
#define SEAT_TOWARD_FINGERS 0.022f

/* In choosing among grab points, a radian of turning counts as this many metres. */
#define TURN_COST 0.04f

tac_vec3 palm_seat(tac_side side, float radius)
{
    return vec3_mad(vec3(0, -SEAT_TOWARD_FINGERS, 0), palm_normal(side), PALM_SKIN + radius);
}

static bool suits(const tac_grab_point *point, tac_side side)
{
    return point->hands == TAC_HANDS_BOTH || (point->hands == TAC_HANDS_LEFT) == (side == TAC_LEFT);
}

/* With the hand's rotation in the prop's frame, `along` the line from its middle. */
static handle_fit fit_at(const tac_grab_point *point, tac_side side, tac_quat rotation, float along)
{
    tac_vec3 axis = quat_rotate(point->pose.rotation, vec3(0, 0, 1));
    tac_vec3 centre = vec3_mad(point->pose.position, axis, along);
    tac_pose hand = {vec3_sub(centre, quat_rotate(rotation, palm_seat(side, point->radius))), rotation};
    return (handle_fit){pose_inverse(hand), {axis, -point->length / 2 - along, point->length / 2 - along, 0}};
}

bool handles_nearest(const prop *item, tac_side side, tac_pose hand, float palm_offset, handle_fit *fit)
{
    hand = pose_relative(item->state.motion.pose, hand);
    tac_vec3 palm = pose_apply(hand, vec3_scale(palm_normal(side), palm_offset));
    float least = INFINITY;
    for (size_t i = 0; i < item->def->grab_point_count; i++) {
        const tac_grab_point *point = &item->def->grab_points[i];
        float along = clamp(pose_unapply(point->pose, palm).z, -point->length / 2, point->length / 2);
        float distance = vec3_distance(palm, pose_apply(point->pose, vec3(0, 0, along)));

        tac_quat rotation = point->pose.rotation;
        if (point->length > 0) {
            tac_vec3 own = quat_rotate(hand.rotation, vec3(0, 0, 1));
            tac_vec3 shaft = quat_rotate(rotation, vec3(0, 0, 1));
            shaft = vec3_scale(shaft, vec3_dot(own, shaft) < 0 ? -1.0f : 1.0f);
            rotation = quat_normalize(quat_mul(quat_between(own, shaft), hand.rotation));
        }
        float cost = distance + TURN_COST * quat_angle(rotation, hand.rotation);
        if (suits(point, side) && distance <= point->reach && cost < least) {
            least = cost;
            *fit = fit_at(point, side, rotation, along);
        }
    }
    return !isinf(least);
}

const tac_grab_point *handles_first(const prop *item, tac_side side, handle_fit *fit)
{
    for (size_t i = 0; i < item->def->grab_point_count; i++) {
        const tac_grab_point *point = &item->def->grab_points[i];
        if (suits(point, side)) {
            *fit = fit_at(point, side, point->pose.rotation, 0);
            return point;
        }
    }
    return NULL;
}
