#include "player/feet.h"

#include "physics/measure.h"
#include "player/cues.h"
#include "player/ground.h"
#include "props/layers.h"

/* A leg swings as a pendulum does, unless the other can't wait for it. */
#define SWING_SECONDS 0.42f
#define QUICKEST_SWING 0.13f

/* As shares of the leg: how far ahead of the body a foot lands in a full stride, how far behind it the foot leaves
 * the ground, and how far behind it can stay at most. */
#define LANDS_AHEAD 0.38f
#define LEAVES_BEHIND 0.42f
#define FURTHEST_BEHIND 0.55f

#define STRAIGHTEST 0.999f
#define MOST_HEEL (55 * DEGREES)
#define MOST_TURN (40 * DEGREES)

#define WALKING_SPEED 0.45f

/* How fast the end of a step moves, for someone who isn't going anywhere, and how many times their speed is added. */
#define AIM_SPEED 3.0f
#define AIM_GAIN 4.0f

/* Hands that part faster than this are swinging with the stride. */
#define ARM_SWING_SPEED 0.25f

/* A leg follows its arm after this long, and one whose arm has turned back comes down within this. */
#define ARM_LEAD_SECONDS 0.06f
#define HURRIED_SWING 0.2f

/* A swinging foot clears the ground by a share of the leg, and its heel kicks up by a share of the step. */
#define CLEARANCE 0.045f
#define HEEL_KICK 0.17f

/* Someone who has come to rest brings their feet under them after this long. */
#define SETTLE_SECONDS 0.8f

const field foot_fields[] = {
    FIELD(foot, mode, FIELD_UINTS),    FIELD(foot, at, FIELD_FLOATS),       FIELD(foot, from, FIELD_FLOATS),
    FIELD(foot, to, FIELD_FLOATS),     FIELD(foot, progress, FIELD_FLOATS), FIELD(foot, heel, FIELD_FLOATS),
    FIELD(foot, offset, FIELD_FLOATS), FIELD(foot, seconds, FIELD_FLOATS),  {0},
};

/* ---- Reaching ---- */

static tac_pose rolled(tac_pose flat, float heel, const proportions *size)
{
    if (heel == 0)
        return flat;
    tac_quat rotation = quat_mul(flat.rotation, quat_about(VEC3_X, -heel));
    return (tac_pose){vec3_sub(pose_apply(flat, size->toes), quat_rotate(rotation, size->toes)), rotation};
}

tac_pose foot_ankle(const foot *own, const proportions *size)
{
    return rolled(own->at, own->heel, size);
}

static bool reaches(const gait *body, tac_side side, tac_pose flat, float heel)
{
    return vec3_distance(rolled(flat, heel, body->size).position, body->hips[side]) <= STRAIGHTEST * body->size->leg;
}

static bool can_reach(const gait *body, tac_side side, tac_pose flat)
{
    return reaches(body, side, flat, 0) || (body->on_sole && reaches(body, side, flat, MOST_HEEL));
}

/* The least that lets the leg reach. */
static float heel_needed(const gait *body, tac_side side, tac_pose flat)
{
    if (!body->on_sole || reaches(body, side, flat, 0))
        return 0;
    float low = 0;
    float high = MOST_HEEL;
    for (int i = 0; i < 12; i++) {
        float middle = (low + high) / 2;
        *(reaches(body, side, flat, middle) ? &high : &low) = middle;
    }
    return high;
}

/* Puts a place on the ground that is there, if that is within a step of it. */
static bool find_ground(const gait *body, tac_pose *place)
{
    tac_part ray = sphere_probe(vec3_mad(place->position, VEC3_UP, STEP_HEIGHT - body->size->ankle), 0);
    physics_hit hit;
    if (!physics_cast(body->engine, &ray, vec3(0, -2 * STEP_HEIGHT, 0), (physics_filter){.mask = LAYER_STATIC}, &hit))
        return false;
    if (hit.distance > 0 && hit.normal.y > 0.7f)
        place->position.y = hit.point.y + body->size->ankle;
    return true;
}

/* A foot doesn't go down a step that the leg can't follow it down. */
static tac_pose grounded(const gait *body, tac_side side, tac_pose place)
{
    tac_pose found = place;
    if (!body->on_sole || !find_ground(body, &found))
        return place;
    float drop = body->hips[side].y - found.position.y;
    return found.position.y < place.position.y && drop > 1.06f * body->size->leg && !body->airborne ? place : found;
}

/* ---- Stepping ---- */

static float speed_of(const gait *body)
{
    return vec3_length(body->velocity);
}

/* How far a foot is behind its place, along the way that the body goes. */
static float trail_of(const foot *own, const gait *body, tac_side side)
{
    return vec3_dot(vec3_sub(body->places[side].position, own->at.position), vec3_direction(body->velocity, VEC3_ZERO));
}

/* How much further the body can go before a planted foot is out of reach, even on its toes. */
static float spare_of(const foot *own, const gait *body, tac_side side)
{
    tac_vec3 way = vec3_direction(body->velocity, VEC3_X);
    tac_vec3 leg = vec3_sub(body->hips[side], rolled(own->at, MOST_HEEL, body->size).position);
    return run_of(0.99f * body->size->leg, vec3_length(vec3_reject(leg, way))) - vec3_dot(leg, way);
}

/* A leg swings with the opposite arm: 1 if the arms say that it is this one's turn, -1 if the other's, else 0. */
static int turn_of(const gait *body, tac_side side)
{
    float arms = side == TAC_LEFT ? body->arm_swing : -body->arm_swing;
    return (arms > ARM_SWING_SPEED) - (arms < -ARM_SWING_SPEED);
}

static float swing_seconds(const gait *body)
{
    float stride = (LANDS_AHEAD + FURTHEST_BEHIND - 0.1f) * body->size->leg;
    return clamp(stride / fmaxf(speed_of(body), 0.01f), QUICKEST_SWING, SWING_SECONDS);
}

static tac_pose landing(const foot feet[2], const gait *body, tac_side side, float seconds_left)
{
    tac_pose place = body->places[side];
    /* No further ahead than the leg will reach. The hips dip as a foot lands, and further in a real walk. */
    float dip = turn_of(body, side) > 0 ? 0.065f : 0.035f;
    float reach = run_of(body->size->leg, body->hips[side].y - place.position.y - dip);
    reach = clamp(reach, 0.2f * body->size->leg, LANDS_AHEAD * body->size->leg);
    tac_vec3 lead = vec3_limit(vec3_scale(body->velocity, 0.6f * SWING_SECONDS), reach);
    place.position = vec3_add(vec3_mad(place.position, body->velocity, seconds_left), lead);

    /* Not on the other foot. */
    tac_vec3 apart = level(vec3_sub(place.position, feet[!side].at.position));
    float room = 0.6f * body->size->hip_width;
    if (body->on_sole && vec3_length(apart) < room)
        place.position = vec3_mad(place.position, vec3_direction(apart, VEC3_X), room - vec3_length(apart));
    return grounded(body, side, place);
}

/* A foot that turns over, as for a kneel, points down on the way. Its toes stay as high as at either end. */
static tac_pose with_toes_up(tac_pose between, tac_pose from, tac_pose to, const proportions *size)
{
    float lowest = fminf(pose_apply(from, size->toes).y, pose_apply(to, size->toes).y);
    between.position.y += fmaxf(lowest - pose_apply(between, size->toes).y, 0);
    return between;
}

static void advance_step(foot feet[2], const gait *body, tac_side side)
{
    foot *own = &feet[side];
    float left = (1 - own->progress) * swing_seconds(body);
    if (feet[!side].mode == FOOT_PLANTED && speed_of(body) > WALKING_SPEED) {
        float spare = spare_of(&feet[!side], body, !side);
        left = clamp(spare / speed_of(body), (1 - own->progress) * QUICKEST_SWING, left);
    }
    if (turn_of(body, side) < 0)
        left = fminf(left, (1 - own->progress) * HURRIED_SWING);
    /* A foot that is coming down keeps its aim, or it would skid. */
    if (own->progress < 0.75f) {
        tac_pose aim = landing(feet, body, side, left);
        /* A change of posture moves the place at once, and a foot in the air mustn't jump with it. */
        tac_vec3 shift = vec3_sub(aim.position, own->to.position);
        if (own->progress > 0) {
            float furthest = (AIM_SPEED + AIM_GAIN * speed_of(body)) * body->dt;
            tac_pose part_way = {vec3_add(own->to.position, vec3_limit(shift, furthest)), aim.rotation};
            aim = with_toes_up(part_way, own->to, aim, body->size);
        }
        own->to = aim;
    }
    float before = own->progress;
    own->progress = left > body->dt ? before + (1 - before) * body->dt / left : 1;
    own->heel *= (1 - smoothstep(own->progress)) / fmaxf(1 - smoothstep(before), 1e-6f);
    if (own->progress >= 1) {
        *own = (foot){.mode = FOOT_PLANTED, .at = own->to};
        return;
    }

    /* It is clear of the ground before it travels, and over its place before it comes down. */
    own->at = pose_lerp(own->from, own->to, smoothstep(ramp(own->progress, 0.04f, 0.94f)));
    tac_vec3 way = vec3_sub(own->to.position, own->from.position);
    float arc = fmaxf(sinf(PI * own->progress), 0);
    own->at.position.y += (CLEARANCE * body->size->leg + 0.6f * fabsf(way.y)) * sqrtf(arc) +
                          HEEL_KICK * fminf(vec3_length(way), 1.5f) * (1 - own->progress) * arc;
    own->at = with_toes_up(own->at, own->from, own->to, body->size);
}

static void begin_step(foot feet[2], const gait *body, tac_side side)
{
    foot *own = &feet[side];
    own->mode = FOOT_STEPPING;
    own->from = own->at;
    own->progress = 0;
    advance_step(feet, body, side);
}

/* Above 1, a planted foot should step. */
static float urge_of(const foot feet[2], const gait *body, tac_side side)
{
    const foot *own = &feet[side];
    tac_pose place = body->places[side];
    float speed = speed_of(body);
    float turned = quat_angle(own->at.rotation, place.rotation) / MOST_TURN;
    tac_vec3 miss = vec3_sub(place.position, own->at.position);
    if (fabsf(miss.y) > STEP_HEIGHT + 0.05f || !can_reach(body, side, own->at))
        return 10;
    if (speed < WALKING_SPEED || !body->on_sole) {
        bool settled = speed < 0.05f && fminf(own->seconds, feet[!side].seconds) > SETTLE_SECONDS;
        float sunk = fabsf((speed < 0.2f ? grounded(body, side, own->at) : own->at).position.y - own->at.position.y);
        float height =
            body->on_sole ? fmaxf(sunk / 0.03f, miss.y / (0.5f * STEP_HEIGHT) * settled) : fabsf(miss.y) / 0.04f;
        return fmaxf(fmaxf(turned, height), vec3_length(level(miss)) / (settled ? 0.55f * body->slack : body->slack));
    }

    float behind = trail_of(own, body, side);
    float due = fminf(0.3f * speed, LEAVES_BEHIND * body->size->leg);
    if (turn_of(body, side) > 0 && body->arm_seconds > ARM_LEAD_SECONDS)
        due *= 0.1f;
    else if (turn_of(body, side) < 0)
        return 0;
    /* From a standstill the first foot must go at once, for the other will be far behind when it lands. One that has
     * landed before its arm goes on further, which keeps the legs in time with the arms. */
    float other = trail_of(&feet[!side], body, !side);
    if (feet[!side].mode == FOOT_PLANTED && (behind > other - 0.1f || turn_of(body, side) > 0))
        behind += fmaxf(other + 0.05f, 0) * 2;
    float aside = vec3_length(vec3_reject(level(miss), vec3_direction(body->velocity, VEC3_X)));
    return fmaxf(fmaxf(0.6f * turned, behind / due), aside / (1.5f * body->slack));
}

/* ---- In the air ---- */

static bool can_stand(const gait *body, tac_side side, tac_pose place)
{
    tac_pose ground = place;
    return can_reach(body, side, place) && (!body->airborne || (body->on_sole && find_ground(body, &ground)));
}

static void dangle(foot *own, const gait *body, tac_side side, tac_pose place)
{
    own->offset = vec3_scale(own->offset, 1 - smoothing(body->dt, 0.08f));
    own->at.rotation = quat_slerp(own->at.rotation, place.rotation, smoothing(body->dt, 0.08f));
    own->at.position = vec3_add(place.position, own->offset);
    bool stands = can_stand(body, side, place);
    if (stands && own->offset.y < 0.01f && can_reach(body, side, own->at)) {
        *own = (foot){.mode = FOOT_PLANTED, .at = own->at};
        own->at.position.y = place.position.y;
        own->at.rotation = place.rotation;
        return;
    }
    /* The leg draws it up. */
    tac_vec3 from_hip = vec3_sub(rolled(own->at, body->on_sole ? MOST_HEEL : 0, body->size).position, body->hips[side]);
    own->at.position = vec3_add(own->at.position, vec3_sub(vec3_limit(from_hip, 0.998f * body->size->leg), from_hip));
}

void feet_place(foot feet[2], const gait *body)
{
    for (int side = 0; side < 2; side++) {
        tac_pose place = grounded(body, side, body->places[side]);
        feet[side] = (foot){.at = place};
        dangle(&feet[side], body, side, place);
        feet[side].heel = heel_needed(body, side, feet[side].at);
    }
}

void feet_update(foot feet[2], const gait *body)
{
    float urges[2] = {0};
    for (int side = 0; side < 2; side++) {
        foot *own = &feet[side];
        tac_pose place = grounded(body, side, body->places[side]);
        bool stays = own->mode == FOOT_PLANTED && !body->airborne && can_reach(body, side, own->at);
        if (own->mode != FOOT_LOOSE && !stays && !can_stand(body, side, place)) {
            own->mode = FOOT_LOOSE;
            own->offset = vec3_sub(own->at.position, place.position);
        }
        own->seconds += body->dt;
        if (own->mode == FOOT_LOOSE)
            dangle(own, body, side, place);
        else if (own->mode == FOOT_STEPPING)
            advance_step(feet, body, side);
    }
    for (int side = 0; side < 2; side++)
        urges[side] = feet[side].mode == FOOT_PLANTED ? urge_of(feet, body, side) : 0;

    /* Both leave the ground only in a run, or to save a leg from being torn off. */
    tac_side first = urges[TAC_RIGHT] > urges[TAC_LEFT] ? TAC_RIGHT : TAC_LEFT;
    for (int turn = 0; turn < 2; turn++) {
        tac_side side = turn == 0 ? first : !first;
        if (urges[side] > 1 && (feet[!side].mode != FOOT_STEPPING || !can_reach(body, side, feet[side].at)))
            begin_step(feet, body, side);
    }
    for (int side = 0; side < 2; side++) {
        float needed = heel_needed(body, side, feet[side].at);
        feet[side].heel = feet[side].mode == FOOT_STEPPING && feet[side].progress < 0.25f
                              ? fmaxf(feet[side].heel, needed)
                              : fmaxf(needed, feet[side].mode == FOOT_STEPPING ? feet[side].heel : 0);
    }
}

void feet_carry(foot feet[2], tac_pose move)
{
    for (int side = 0; side < 2; side++) {
        foot *own = &feet[side];
        own->at = pose_mul(move, own->at);
        own->from = pose_mul(move, own->from);
        own->to = pose_mul(move, own->to);
        own->offset = quat_rotate(move.rotation, own->offset);
    }
}
