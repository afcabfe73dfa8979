#include "player/tracking.h"

#include "base/vecmath.h"

/* A return gathers and loses its speed over this long, so that a hand with a load can follow it. */
#define EASE_SECONDS 0.08f

const field tracking_fields[] = {
    FIELD(tracking, tracked, FIELD_BOOL),
    FIELD(tracking, wanted, FIELD_FLOATS),
    FIELD(tracking, velocity, FIELD_FLOATS),
    FIELD(tracking, gap, FIELD_FLOATS),
    FIELD(tracking, gap_turn, FIELD_FLOATS),
    FIELD(tracking, return_seconds, FIELD_FLOATS),
    {0},
};

tac_pose tracking_goal(const tracking *track)
{
    return (tac_pose){vec3_add(track->wanted.position, track->gap),
                      quat_turned(track->wanted.rotation, track->gap_turn)};
}

static tac_vec3 velocity_to(const tracking *track, tac_pose pose, float dt)
{
    return vec3_scale(vec3_sub(pose.position, track->wanted.position), 1 / dt);
}

float tracking_acceleration(const tracking *track, tac_pose pose, float dt)
{
    /* Input that is slower than the ticks changes speed in steps, each of which took a camera frame. */
    const float camera_frame = 1.0f / 120;
    return vec3_distance(velocity_to(track, pose, dt), track->velocity) / fmaxf(dt, camera_frame);
}

static tac_vec3 return_step(tac_vec3 gap, float top_speed, float seconds, float dt)
{
    float acceleration = top_speed / EASE_SECONDS;
    float speed = fminf(acceleration * seconds, sqrtf(2 * acceleration * vec3_length(gap)));
    return vec3_limit(gap, fminf(speed, top_speed) * dt);
}

void tracking_follow(tracking *track, tac_pose pose, bool jumped, const tac_tuning *tuning, float dt)
{
    if (!track->tracked || jumped) {
        tac_pose goal = tracking_goal(track);
        track->gap = vec3_sub(goal.position, pose.position);
        track->gap_turn = quat_error(pose.rotation, goal.rotation);
        track->return_seconds = 0;
    }
    /* A jump keeps half of its speed, so that a hand that really is that fast is believed in the next ticks. */
    if (track->tracked)
        track->velocity = vec3_lerp(track->velocity, velocity_to(track, pose, dt), jumped ? 0.5f : 1);
    track->tracked = true;
    track->wanted = pose;

    track->return_seconds = fminf(track->return_seconds + dt, EASE_SECONDS);
    tac_vec3 step = return_step(track->gap, tuning->return_speed, track->return_seconds, dt);
    tac_vec3 turn = return_step(track->gap_turn, tuning->return_spin, track->return_seconds, dt);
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
