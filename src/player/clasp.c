#include "player/clasp.h"

#include "base/text.h"
#include "hold/consent.h"
#include "hold/grab.h"
#include "physics/measure.h"
#include "player/players.h"
#include "player/torso_pose.h"

/* From the hand's surface. An empty arm within the second comes before any prop. */
#define CLASP_REACH 0.06f
#define ARM_BEFORE_PROP 0.02f

/* The share of the holder's motion that a led hand follows. The rest lets its owner be felt. */
#define LEAD_SHARE 0.85f

/* A held hand gets free by moving this far away of its own accord. */
#define PULL_AWAY 0.15f

/* A grip slips when the tracked hands have moved this far apart, or the simulated one is this far off its place. */
#define LONGEST_LEAD 0.6f
#define SLIP 0.2f

#define LEASH_SLACK 0.0001f

const field clasp_fields[] = {
    FIELD(clasp, other, FIELD_UINTS),  FIELD(clasp, side, FIELD_UINTS),
    FIELD(clasp, part, FIELD_UINTS),   FIELD(clasp, place, FIELD_FLOATS),
    FIELD(clasp, apart, FIELD_FLOATS), FIELD(clasp, pulled, FIELD_FLOATS),
    FIELD(clasp, jumps, FIELD_UINTS),  {0},
};

tac_bone clasp_bone(const clasp *grip)
{
    tac_bone upper = grip->side == TAC_LEFT ? TAC_BONE_LEFT_UPPER_ARM : TAC_BONE_RIGHT_UPPER_ARM;
    return upper + (grip->part < CLASP_HAND ? grip->part : CLASP_HAND);
}

/* None if they have no such part. A saved world may name any. */
static physics_body body_held(const player *other, const clasp *grip)
{
    if ((uint32_t)grip->side > TAC_RIGHT || (uint32_t)grip->part > CLASP_HAND)
        return 0;
    return grip->part == CLASP_HAND ? other->state.hands[grip->side].hold.state.body
                                    : other->state.body.parts[upper_part(grip->side) + (int)grip->part].body;
}

static bool holds_arm(const clasp *grip, const player *person, tac_side side)
{
    return grip->other.generation == person->state.id.generation && grip->other.index == person->state.id.index &&
           grip->side == side;
}

player *clasp_find_holder(const players *people, const player *person, tac_side side)
{
    FOR_EACH_PLAYER(other, people)
        for (int own = 0; own < 2; own++)
            if (holds_arm(&other->state.hands[own].clasping, person, side))
                return other;
    return NULL;
}

static void tell(players *people, tac_event_type type, const player_hand *own, const player *other, tac_reason reason)
{
    tac_event *event = events_add_for(people->holding->events, type, own->hold.who);
    text_copy(event->other_name, sizeof event->other_name, other ? other->def->name : NULL);
    event->bone = clasp_bone(&own->clasping);
    event->reason = reason;
}

static bool is_allowed(const holds *all, const player *person, const player *other)
{
    return consent_allows(other->def, person->def, TAC_LIBERTY_GRAB) &&
           consent_to_meet(all, PLAYER_BIT(person->state.id.index), PLAYER_BIT(other->state.id.index));
}

/* A hand that climbs moves its player, and so is never led. */
static bool can_be_led(const player *other, tac_side side)
{
    return other->state.hands[side].track.tracked && other->state.moving.grips[side].kind == HAUL_NONE;
}

/* ---- Taking and letting go ---- */

static void find_on(const holds *all, const holder *hand, const player *other, tac_side side, float *nearest,
                    clasp *found)
{
    tac_pose pose = hand->state.motion.pose;
    for (clasp_part part = CLASP_UPPER_ARM; part <= CLASP_HAND; part++) {
        clasp grip = {.other = other->state.id, .side = side, .part = part};
        physics_body body = body_held(other, &grip);
        physics_hit hit;
        if (!body ||
            !physics_find_near_body(all->engine, hand->state.body, pose, *nearest, (physics_filter){.only = body}, &hit,
                                    1) ||
            !props_in_sight(all->scenery, pose.position, hit.point, held_body(&other->state.hands[side].hold), 0))
            continue;
        *nearest = hit.distance;
        /* The hand closes the gap. */
        grip.place =
            pose_unapply(body_pose(all->engine, body), vec3_mad(pose.position, hit.normal, -fmaxf(hit.distance, 0)));
        *found = grip;
    }
}

bool clasp_begin(players *people, player *person, tac_side side)
{
    holds *all = people->holding;
    player_hand *own = &person->state.hands[side];
    float nearest = CLASP_REACH;
    clasp found = {0};
    FOR_EACH_PLAYER(other, people)
        for (int arm = 0; other != person && arm < 2 && is_allowed(all, person, other); arm++)
            if (can_be_led(other, arm) && !clasp_find_holder(people, other, arm))
                find_on(all, &own->hold, other, arm, &nearest, &found);
    const player *other = players_get(people, found.other);
    if (!other)
        return false;
    const holder *held = &other->state.hands[found.side].hold;
    if ((nearest > ARM_BEFORE_PROP || held_body(held)) && grab_find(all, &own->hold, GRAB_PROP))
        return false;
    found.apart = vec3_sub(own->hold.state.goal.position, held->state.goal.position);
    found.jumps = person->state.moving.jumps + other->state.moving.jumps;
    own->clasping = found;
    tell(people, TAC_EVENT_GRABBED, own, other, TAC_REASON_NONE);
    haptics_grab(all, &own->hold, NULL);
    haptics_grab(all, held, NULL);
    return true;
}

bool clasp_end(players *people, player *person, tac_side side, tac_reason reason)
{
    if (side == TAC_HEAD || !person->state.hands[side].clasping.other.generation)
        return false;
    player_hand *own = &person->state.hands[side];
    tell(people, TAC_EVENT_RELEASED, own, players_get(people, own->clasping.other), reason);
    own->clasping = (clasp){0};
    return true;
}

void clasps_forget(players *people, player *person)
{
    FOR_EACH_PLAYER(each, people) {
        for (int side = 0; side < 2; side++) {
            if (each == person)
                clasp_end(people, each, side, TAC_REASON_HOLDER_REMOVED);
            else if (players_get(people, each->state.hands[side].clasping.other) == person)
                clasp_end(people, each, side, TAC_REASON_TARGET_INVALID);
        }
    }
}

/* ---- Holding ---- */

/* How far the holder's goal has moved, relative to the held hand's. */
static tac_vec3 lead_of(const clasp *grip, tac_pose own_goal, tac_pose held_goal)
{
    return vec3_sub(vec3_sub(own_goal.position, held_goal.position), grip->apart);
}

static tac_reason reason_to_release(const players *people, const player *person, player_hand *own)
{
    clasp *grip = &own->clasping;
    const player *other = players_get(people, grip->other);
    if (!other || !body_held(other, grip) || !hand_is_present(own))
        return TAC_REASON_TARGET_INVALID;
    const player_hand *held = &other->state.hands[grip->side];
    if (!is_allowed(people->holding, person, other))
        return TAC_REASON_CONSENT_WITHDRAWN;
    if (!own->track.tracked || !held->track.tracked)
        return TAC_REASON_TRACKING_LOST;
    if (!own->gripping || own->reach.state.held.body)
        return TAC_REASON_DROPPED;

    const holder_state *leader = &own->hold.state, *led = &held->hold.state;
    tac_vec3 lead = lead_of(grip, leader->goal, led->goal);
    float away = -vec3_dot(vec3_sub(led->goal.position, led->last_goal.position), vec3_direction(lead, VEC3_ZERO));
    grip->pulled = clamp(grip->pulled + away, 0, vec3_length(lead));
    if (grip->pulled > PULL_AWAY || !can_be_led(other, grip->side) ||
        grip->jumps != person->state.moving.jumps + other->state.moving.jumps)
        return TAC_REASON_PULLED_AWAY;
    tac_vec3 place = pose_apply(body_pose(people->holding->engine, body_held(other, grip)), grip->place);
    bool slipped = vec3_length(lead) > LONGEST_LEAD || vec3_distance(place, leader->motion.pose.position) > SLIP;
    return slipped ? TAC_REASON_DISTANCE_EXCEEDED : TAC_REASON_NONE;
}

void clasps_check(players *people)
{
    FOR_EACH_PLAYER(person, people) {
        for (int side = 0; side < 2; side++) {
            player_hand *own = &person->state.hands[side];
            tac_reason reason =
                own->clasping.other.generation ? reason_to_release(people, person, own) : TAC_REASON_NONE;
            if (reason != TAC_REASON_NONE)
                clasp_end(people, person, side, reason);
        }
    }
}

static void leash_to(holder_state *hand, tac_vec3 point, tac_vec3 velocity)
{
    if (hand->tether.slack == 0)
        hand->tether = (leash){point, velocity, LEASH_SLACK};
}

static void aim_clasp(players *people, player *person, tac_side side, float dt)
{
    const physics *engine = people->holding->engine;
    player_hand *own = &person->state.hands[side];
    const clasp *grip = &own->clasping;
    player *other = players_get(people, grip->other);
    physics_body body = other ? body_held(other, grip) : 0;
    if (!body)
        return;
    holder_state *leader = &own->hold.state, *led = &other->state.hands[grip->side].hold.state;

    /* In a handshake each leads the other halfway. */
    bool mutual = holds_arm(&other->state.hands[grip->side].clasping, person, side);
    float share = mutual ? 0.5f : LEAD_SHARE;
    tac_vec3 from = vec3_mad(led->last_goal.position, lead_of(grip, leader->last_goal, led->last_goal), share);
    tac_vec3 to = vec3_mad(led->goal.position, lead_of(grip, leader->goal, led->goal), share);
    leash_to(led, from, vec3_scale(vec3_sub(to, from), 1 / dt));
    if (mutual)
        return;
    physics_motion motion = physics_body_get_motion(engine, body);
    tac_vec3 place = pose_apply(motion.pose, grip->place);
    leash_to(leader, place, motion_at(motion, physics_body_get_mass(engine, body), place));
}

void clasps_aim(players *people, float dt)
{
    FOR_EACH_PLAYER(person, people)
        for (int side = 0; side < 2; side++)
            aim_clasp(people, person, side, dt);
}
