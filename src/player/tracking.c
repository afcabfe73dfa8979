#include "player/tracking.h"

#include "base/vecmath.h"

const field tracking_fields[] = {
    FIELD(tracking, tracked, FIELD_BOOL),
    FIELD(tracking, wanted, FIELD_FLOATS),
    FIELD(tracking, gap, FIELD_FLOATS),
    FIELD(tracking, gap_turn, FIELD_FLOATS),
    {0},
};

tac_pose tracking_goal(const tracking *track)
{
    return (tac_pose){vec3_add(track->wanted.position, track->gap),
                      quat_turned(track->wanted.rotation, track->gap_turn)};
}

void tracking_follow(tracking *track, tac_pose pose, bool jumped, const tac_tuning *tuning, float dt)
{
    if (!track->tracked || jumped) {
        tac_pose goal = tracking_goal(track);
        track->gap = vec3_sub(goal.position, pose.position);
        track->gap_turn = quat_error(pose.rotation, goal.rotation);
    }
    track->tracked = true;
    track->wanted = pose;

    tac_vec3 step = vec3_limit(track->gap, tuning->return_speed * dt);
    tac_vec3 turn = vec3_limit(track->gap_turn, tuning->return_spin * dt);
    track->gap = vec3_sub(track->gap, step);
    track->gap_turn = vec3_sub(track->gap_turn, turn);
    track->drift = vec3_scale(step, -1 / dt);
    track->drift_spin = vec3_scale(turn, -1 / dt);
}

void tracking_keep(tracking *track, tac_vec3 body_step)
{
    tac_pose place = tracking_goal(track);
    place.position = vec3_add(place.position, body_step);
    *track = (tracking){.wanted = place};
}
