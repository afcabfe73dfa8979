#include "player/hand.h"

#include "hold/grab.h"
#include "hold/passes.h"
#include "physics/measure.h"
#include "props/layers.h"

#define SKIN_FRICTION 0.8f

/* How far the fingers of a hand at ease are curled, and how fast a finger's joint turns. */
#define RELAXED_CURL 0.16f
#define FINGER_SPEED 18.0f

const field hand_fields[] = {
    {"holder", FIELD_STRUCT, offsetof(player_hand, hold.state), sizeof(holder_state), holder_fields,
     sizeof(holder_state)},
    FIELD_OF(player_hand, track, tracking, tracking_fields),
    FIELD_OF(player_hand, feel, haptics, haptics_fields),
    FIELD(player_hand, bare, FIELD_BOOL),
    FIELD(player_hand, gripping, FIELD_BOOL),
    FIELD(player_hand, stuck_seconds, FIELD_FLOATS),
    FIELD(player_hand, fingers, FIELD_FLOATS),
    {0},
};

static bool make_body(holds *all, player_hand *own, tac_error *error)
{
    tac_part palm = {.kind = TAC_PART_BOX, .pose = POSE_IDENTITY, .size = PALM_SIZE};
    physics_body_def shape = {.parts = &palm, .part_count = 1, .rounding = PALM_ROUNDING, .friction = SKIN_FRICTION};
    return holds_add(all, &own->hold, shape, error);
}

bool hand_restore(holds *all, player_hand *own, tac_error *error)
{
    return !hand_is_present(own) || (make_body(all, own, error) && grab_restore(all, &own->hold, error));
}

static bool appear(holds *all, player_hand *own, const hand_sample *input, tac_pose origin)
{
    tac_pose pose = pose_mul(origin, input->pose);
    own->hold.state = (holder_state){.motion.pose = pose, .goal = pose, .target = pose};
    own->track = (tracking){.tracked = true, .wanted = input->pose};
    own->bare = input->bare;
    if (!make_body(all, own, NULL))
        return false;
    passes_add_overlaps(all, own->hold.state.body, LAYER_PROP | LAYER_HAND);
    return true;
}

void hand_track(holds *all, player_hand *own, const hand_sample *input, tac_pose origin, tac_vec3 body_step, float dt)
{
    bool tracked = is_tracked(input->pose);
    if (!hand_is_present(own) && !(tracked && appear(all, own, input, origin)))
        return;
    if (tracked != own->track.tracked)
        events_add_for(all->events, tracked ? TAC_EVENT_TRACKING_FOUND : TAC_EVENT_TRACKING_LOST, own->hold.who);

    holder_state *state = &own->hold.state;
    if (tracked) {
        tracking_follow(&own->track, input->pose, own->bare != (input->bare != 0), own->hold.tuning, dt);
        own->bare = input->bare;
    } else {
        tracking_keep(&own->track, body_step);
    }
    /* An empty hand that far away snaps instead of travelling. */
    if (!state->held.body && vec3_length(own->track.gap) > own->hold.tuning->snap_far_distance)
        own->track = (tracking){.tracked = true, .wanted = input->pose};

    state->last_goal = state->goal;
    state->goal = pose_mul(origin, tracking_goal(&own->track));
}

static bool has_room_at(const holds *all, const player_hand *own, tac_pose pose)
{
    physics_hit overlap;
    return !physics_find_near_body(all->engine, own->hold.state.body, pose, -TOUCH_DEPTH,
                                   (physics_filter){.mask = LAYERS_ALL}, &overlap, 1);
}

void hand_unstick(holds *all, player_hand *own, float dt)
{
    const tac_tuning *tuning = own->hold.tuning;
    const holder_state *state = &own->hold.state;
    float distance = state->held.body ? 0 : vec3_distance(state->motion.pose.position, state->goal.position);
    own->stuck_seconds = distance > tuning->snap_distance ? own->stuck_seconds + dt : 0;

    bool due = own->stuck_seconds > tuning->snap_seconds || distance > tuning->snap_far_distance;
    if (!due || !has_room_at(all, own, state->goal))
        return;
    holder_place(all, &own->hold);
    own->stuck_seconds = 0;
    events_add_for(all->events, TAC_EVENT_SNAPPED, own->hold.who);
}

static void close_on_prop(holds *all, player_hand *own)
{
    holder *hold = &own->hold;
    tac_vec3 palm = vec3_scale(palm_normal(hold->who.side), hold->tuning->palm_offset);
    const prop *item = grab_find(all, hold, pose_apply(hold->state.motion.pose, palm));
    if (item && grab_begin(all, hold, item->state.body))
        haptics_grab(all, hold, item);
}

void hand_grip(holds *all, player_hand *own, const hand_sample *input)
{
    const tac_tuning *tuning = own->hold.tuning;
    bool was_gripping = own->gripping;
    if (own->track.tracked)
        own->gripping = input->grip >= (was_gripping ? fminf(tuning->grip_off, tuning->grip_on) : tuning->grip_on);
    if (own->gripping && !was_gripping)
        close_on_prop(all, own);
    else if (was_gripping && !own->gripping)
        grab_release(all, &own->hold, TAC_REASON_DROPPED);

    /* Set after the release, which must cancel the drift that the prop already has, not the drift to come. */
    tac_quat to_world = quat_mul(own->hold.state.goal.rotation, quat_inverse(tracking_goal(&own->track).rotation));
    own->hold.state.drift = quat_rotate(to_world, own->track.drift);
    own->hold.state.drift_spin = quat_rotate(to_world, own->track.drift_spin);
}

void hand_pose_fingers(player_hand *own, const hand_sample *input, float dt)
{
    if (!own->track.tracked)
        return;
    for (int finger = 0; finger < FINGERS; finger++) {
        float squeeze = finger == FINGER_INDEX ? fmaxf(input->grip, input->trigger) : input->grip;
        finger_angles wanted = finger_curl(finger, lerp(RELAXED_CURL, 1, squeeze));
        for (int i = 0; i < 3; i++)
            own->fingers[finger].joint[i] =
                move_toward(own->fingers[finger].joint[i], wanted.joint[i], FINGER_SPEED * dt);
    }
}
