#include "player/hand.h"

#include "hold/consent.h"
#include "hold/grab.h"
#include "physics/measure.h"
#include "props/layers.h"

#define SKIN_FRICTION 0.8f

/* A controller points this far below the line of its handle. */
#define AIM_PITCH (-45 * DEGREES)

/* A camera that tracks a bare hand sometimes puts it somewhere else for a frame. No arm changes speed this fast. */
#define GLITCH_ACCELERATION 400.0f

#define LOOSE_TRIGGER 0.6f

/* A hand this near a character takes hold of them, even with a prop in reach. */
#define LIMB_BEFORE_PROP 0.02f

const field hand_fields[] = {
    FIELD_AS("holder", player_hand, hold.state, holder_state, holder_fields),
    FIELD_AS("interactor", player_hand, reach.state, interactor_state, interactor_fields),
    FIELD_OF(player_hand, track, tracking, tracking_fields),
    FIELD(player_hand, aim, FIELD_FLOATS),
    FIELD_OF(player_hand, feel, haptics, haptics_fields),
    FIELD_OF(player_hand, fingers, finger_poses, finger_fields),
    FIELD(player_hand, is_bare, FIELD_BOOL),
    FIELD_OF(player_hand, bare, bare_hand, bare_fields),
    FIELD(player_hand, gripping, FIELD_BOOL),
    FIELD(player_hand, squeeze, FIELD_FLOATS),
    FIELD(player_hand, trigger, FIELD_FLOATS),
    FIELD(player_hand, stuck_seconds, FIELD_FLOATS),
    FIELD_OF(player_hand, clasping, clasp, clasp_fields),
    {0},
};

/* ---- Coming and going ---- */

static bool make_body(holds *all, player_hand *own, tac_error *error)
{
    tac_part palm = palm_part(VEC3_ZERO);
    physics_body_def shape = {
        .parts = &palm, .part_count = 1, .rounding = PALM_ROUNDING, .friction = SKIN_FRICTION, .reshapable = true};
    if (!holds_add(all, &own->hold, shape, error))
        return false;
    if (own->is_bare)
        bare_reshape(all->engine, own->hold.state.body, &own->bare);
    return true;
}

bool hand_restore(holds *all, player_hand *own, tac_error *error)
{
    if (hand_is_present(own) && !(make_body(all, own, error) && grab_restore(all, &own->hold, error)))
        return false;
    return interactor_restore(all, &own->reach, error);
}

void hand_remove(holds *all, player_hand *own)
{
    if (!hand_is_present(own))
        return;
    interactor_release(all, &own->reach, TAC_REASON_HOLDER_REMOVED);
    holds_remove(all, &own->hold);
}

static bool appear(holds *all, player_hand *own, const hand_sample *input, tac_pose origin)
{
    tac_pose pose = pose_mul(origin, input->pose);
    own->hold.state = (holder_state){.motion.pose = pose, .goal = pose, .target = pose};
    own->track = (tracking){.tracked = true, .wanted = input->pose};
    own->is_bare = input->bare;
    if (!make_body(all, own, NULL))
        return false;
    passes_add_overlaps(all->open, own->hold.state.body, LAYER_PROP | LAYER_HAND);
    own->reach.state.present = true;
    return true;
}

/* ---- Following the input ---- */

static void follow(holds *all, player_hand *own, const hand_sample *input, float dt)
{
    bool swapped = own->is_bare != (input->bare != 0);
    bool glitched = input->bare && tracking_acceleration(&own->track, input->pose, dt) > GLITCH_ACCELERATION;
    tracking_follow(&own->track, input->pose, swapped || glitched, own->hold.tuning, dt);
    own->aim = is_tracked(input->aim) ? pose_relative(input->pose, input->aim)
                                      : (tac_pose){VEC3_ZERO, quat_about(VEC3_X, AIM_PITCH)};
    own->squeeze = input->grip;
    own->trigger = input->trigger;

    own->is_bare = input->bare;
    if (swapped)
        own->bare = (bare_hand){0};
    if (own->is_bare)
        bare_track(&own->bare, input, own->hold.tuning);
    else if (swapped)
        bare_reshape(all->engine, own->hold.state.body, NULL);
}

void hand_track(holds *all, player_hand *own, const hand_sample *input, tac_pose origin, tac_vec3 body_step, float dt)
{
    bool tracked = is_tracked(input->pose);
    if (!hand_is_present(own) && !(tracked && appear(all, own, input, origin)))
        return;
    if (tracked != own->track.tracked)
        events_add_for(all->events, tracked ? TAC_EVENT_TRACKING_FOUND : TAC_EVENT_TRACKING_LOST, own->hold.who);
    if (tracked)
        follow(all, own, input, dt);
    else
        tracking_keep(&own->track, body_step);

    holder_state *state = &own->hold.state;
    if (own->is_bare) {
        bare_move_parts(&own->bare, !own->gripping, dt);
        bare_reshape(all->engine, state->body, &own->bare);
    }
    /* An empty hand that far away snaps instead of travelling. */
    if (!held_body(&own->hold) && vec3_length(own->track.gap) > own->hold.tuning->snap_far_distance)
        own->track = (tracking){.tracked = true, .wanted = input->pose};
    state->loose = !own->is_bare && own->trigger >= LOOSE_TRIGGER;
}

/* From the simulated hand, so that a tracked one that is through a wall aims at nothing behind it. An aim that starts
 * far from the hand, as a mouse's does, is the tracked one as long as the head can see where it starts. */
static void aim(const holds *all, player_hand *own, const tac_pose *head)
{
    const float hand_length = 0.2f;
    const holder_state *state = &own->hold.state;
    bool apart = head && vec3_length(own->aim.position) > hand_length;
    tac_pose ray = pose_mul(apart ? state->goal : state->motion.pose, own->aim);
    tac_vec3 eye = apart ? head->position : state->motion.pose.position;
    if (!vec3_equal(eye, ray.position) &&
        !props_in_sight(all->scenery, eye, ray.position, own->reach.state.held.body, 0))
        ray.position = eye;
    own->reach.state.aim = ray;
}

void hand_set_goal(const holds *all, player_hand *own, tac_pose origin, const tac_pose *head)
{
    holder_state *state = &own->hold.state;
    state->last_goal = state->goal;
    state->goal = pose_mul(origin, tracking_goal(&own->track));
    aim(all, own, head);
}

static tac_vec3 in_hand(const player_hand *own, tac_pose pose, tac_vec3 on_right)
{
    on_right.x *= -palm_normal(own->hold.who.side).x;
    return pose_apply(pose, vec3_add(on_right, own->bare.palm));
}

tac_vec3 hand_wrist(const player_hand *own, tac_pose pose)
{
    return in_hand(own, pose, own->is_bare ? RIGHT_WRIST : RIGHT_GRIPPING_WRIST);
}

tac_vec3 hand_drawn_wrist(const player_hand *own, tac_pose pose)
{
    return in_hand(own, pose, RIGHT_WRIST);
}

static bool has_room_at(const holds *all, const player_hand *own, tac_pose pose)
{
    physics_hit overlaps[8];
    size_t count =
        physics_find_near_body(all->engine, own->hold.state.body, pose, -TOUCH_DEPTH,
                               (physics_filter){.mask = LAYERS_SCENERY | LAYERS_PLAYER}, overlaps, COUNT_OF(overlaps));
    for (size_t i = 0; i < count; i++) {
        uint32_t tag = physics_body_get_tag(all->engine, overlaps[i].body);
        /* It passes through its own body, and through shoes, which have no tag. */
        if (tag_kind_of(tag) != TAG_NONE && tag != tag_make(TAG_TORSO, own->hold.who.player.index))
            return false;
    }
    return true;
}

void hand_unstick(holds *all, player_hand *own, float dt)
{
    const tac_tuning *tuning = own->hold.tuning;
    const holder_state *state = &own->hold.state;
    float distance = held_body(&own->hold) || state->tether.slack > 0
                         ? 0
                         : vec3_distance(state->motion.pose.position, state->goal.position);
    own->stuck_seconds = distance > tuning->snap_distance ? own->stuck_seconds + dt : 0;

    bool due = own->stuck_seconds > tuning->snap_seconds || distance > tuning->snap_far_distance;
    if (!due || !has_room_at(all, own, state->goal))
        return;
    holder_place(all, &own->hold);
    own->stuck_seconds = 0;
    events_add_for(all->events, TAC_EVENT_SNAPPED, own->hold.who);
}

/* ---- Gripping ---- */

bool hand_take(holds *all, player_hand *own)
{
    holder *hold = &own->hold;
    prop *item = grab_find(all, hold, GRAB_PROP);
    limb_grip grip;
    if (all->limbs.find(all->limbs.owners, hold, &grip) && (!item || vec3_length(grip.gap) < LIMB_BEFORE_PROP))
        return grab_begin_limb(all, hold, grip);
    handle_fit fit;
    /* Drawing a prop onto a grab point would wrench it in the other person's hand. */
    bool authored = item && !(item->holders > 0 && (consent_owners(all, item) & ~PLAYER_BIT(hold->who.player.index))) &&
                    handles_nearest(item, hold->who.side, hold->state.motion.pose, hold->tuning->palm_offset, &fit);
    if (!item || !grab_begin(all, hold, item, authored ? &fit : NULL))
        return false;
    haptics_grab(all, hold, item);
    hold->state.held.felt = true;
    return true;
}

grip_edge hand_read_grip(player_hand *own)
{
    const tac_tuning *tuning = own->hold.tuning;
    bool was_gripping = own->gripping;
    bool deliberate = own->bare.pinching || own->squeeze >= (was_gripping ? tuning->grip_off : tuning->grip_on);
    own->gripping = deliberate || own->bare.fist;
    if (own->gripping == was_gripping)
        return GRIP_SAME;
    if (was_gripping)
        return GRIP_OPENED;
    /* People close their hands as they swing their arms. */
    return deliberate || vec3_length(own->track.velocity) <= tuning->fist_speed ? GRIP_CLOSED : GRIP_SAME;
}

/* After the grips, since a release must cancel the drift that the prop already has, not the drift to come. */
void hand_note_drift(player_hand *own)
{
    tac_quat to_world = quat_mul(own->hold.state.goal.rotation, quat_inverse(tracking_goal(&own->track).rotation));
    own->hold.state.drift = quat_rotate(to_world, own->track.drift);
    own->hold.state.drift_spin = quat_rotate(to_world, own->track.drift_spin);
}

/* ---- What is felt and shown ---- */

static bool shows_tracked_joints(const player_hand *own)
{
    return own->is_bare && !held_body(&own->hold);
}

void hand_sense(holds *all, player_hand *own, float dt)
{
    /* A prop that was pulled in arrives without a grip. */
    if (held_body(&own->hold) && !own->hold.state.held.felt)
        haptics_grab(all, &own->hold, held_prop(all, &own->hold));
    own->hold.state.held.felt = held_body(&own->hold) != 0;
    haptics_strain(all, &own->hold, &own->feel, dt);
    if (shows_tracked_joints(own))
        own->fingers.wrapped = 0;
    else
        fingers_update(all, &own->hold, &own->fingers, own->bare.palm, own->squeeze, own->trigger, dt);
}

tac_vec3 hand_fingertip(const player_hand *own, int finger)
{
    if (shows_tracked_joints(own))
        return own->bare.joints[finger_tip(finger)].position;
    tac_vec3 places[4];
    finger_places(own->hold.who.side, finger, own->fingers.shown[finger], places);
    return vec3_add(own->bare.palm, places[3]);
}

void hand_get_joints(const player_hand *own, tac_pose joints[TAC_HAND_JOINTS])
{
    hand_model_pose(own->hold.who.side, own->fingers.shown, joints);
    for (int i = 0; i < TAC_HAND_JOINTS; i++)
        joints[i] = shows_tracked_joints(own) ? own->bare.joints[i] : pose_mul(pose_at(own->bare.palm), joints[i]);
}
