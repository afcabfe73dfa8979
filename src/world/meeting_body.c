/* A player's head, chest and arms against a character, and when that is a hug. */
#include "player/torso_pose.h"
#include "touch/flesh.h"
#include "world/encounter.h"

/* A chest is only a guess, which may be this far out. */
#define CHEST_DOUBT 0.05f

#define HEAD_RADIUS 0.1f
#define BEHIND_EYES 0.07f

/* A hug: the head is this near the trunk's axis, and both hands are this near it and this far round. */
#define HUG_HEAD 0.62f
#define HUG_HANDS 0.4f
#define HUG_ROUND 0.05f

/* A head this near may be cheek to cheek. */
#define HUG_CHEEK 0.3f

/* Once it has begun, it lasts until they are this much further back. */
#define HUG_LEEWAY 0.15f

enum {
    CHEST_BALLS = 6,
    ARM_BALLS = 3,
    MAX_BALLS = 1 + CHEST_BALLS + (PARTS - 1) * ARM_BALLS,
};

typedef struct ball {
    pad_source source;
    float radius, depth;
} ball;

/* They are probed together. */
typedef struct ball_list {
    ball items[MAX_BALLS];
    skin_query queries[MAX_BALLS];
    size_t count;
} ball_list;

static void add_ball(ball_list *balls, pad_source source, tac_vec3 local, float radius, float sweep, float depth)
{
    balls->items[balls->count] = (ball){source, radius, depth};
    balls->queries[balls->count++] = (skin_query){pose_apply(source.pose, local), radius + sweep};
}

static void make_pads(const encounter *meet, ball_list *balls)
{
    tac_skin_hit hits[MAX_BALLS];
    encounter_probe_many(meet, balls->queries, balls->count, hits);
    for (size_t i = 0; i < balls->count; i++) {
        ball *each = &balls->items[i];
        if (hits[i].bone == TAC_NO_BONE)
            continue;
        each->source.most = hits[i].distance > 0 ? each->source.most : 0;
        pads_add(&meet->sim->padding, &each->source, balls->queries[i].point, each->radius, &hits[i], -1, each->depth);
    }
}

/* The skin stops these as a wall does, and the character gets as much of that as the flesh law allows. */
static void meet_part(const encounter *meet, ball_list *balls, int index, int part)
{
    player_state *state = &meet->person->state;
    limb *own = &state->body.parts[part];
    tac_side side = part < PART_RIGHT_UPPER ? TAC_LEFT : TAC_RIGHT;
    float depth = part == PART_CHEST
                      ? fmaxf(vec3_distance(state->body.goal.position, own->motion.pose.position) - CHEST_DOUBT, 0)
                      : vec3_length(way_to_goal(&state->hands[side].hold));
    pad_source source = {meet->self,     (uint32_t)index,
                         own->body,      own->motion.pose,
                         &own->touching, .most = meet->hugging ? HUG_FORCE : flesh_force(depth, false)};
    float sweep = encounter_sweep(meet, own->motion.velocity, 0), radius = TAC_CHEST_DEPTH / 2;
    for (int i = 0; part == PART_CHEST && i < CHEST_BALLS; i++)
        add_ball(balls, source,
                 vec3((TAC_CHEST_WIDTH / 2 - radius) * (i & 1 ? 1.0f : -1.0f),
                      (TAC_CHEST_HEIGHT / 2 - radius) * (float)((i >> 1) - 1), 0),
                 radius, sweep, depth);
    if (part == PART_CHEST)
        return;

    /* Arms are only a guess, so they are kept from stopping a hug or a grip. The last ball keeps back from the wrist.
     */
    source.most = meet->hugging ? 0 : source.most;
    bool upper = part == PART_LEFT_UPPER || part == PART_RIGHT_UPPER;
    arm_bones arm = torso_arm(meet->person, side);
    for (int i = 0; i < ARM_BALLS && !holds_limb(&meet->sim->holding, &state->hands[side].hold); i++)
        add_ball(balls, source,
                 vec3_scale(arm_outward(side),
                            upper ? arm.upper * (0.4f + 0.3f * (float)i) : arm.lower * (0.2f + 0.22f * (float)i)),
                 0.8f * (upper ? TAC_UPPER_ARM_RADIUS : TAC_FOREARM_RADIUS), sweep, depth);
}

void meet_body(const encounter *meet, tac_pose head)
{
    const torso *body = &meet->person->state.body;
    if (!encounter_is_near(meet, head.position))
        return;
    ball_list balls;
    balls.count = 0;
    int index = encounter_add_toucher(meet, TOUCHER_HEAD, head, body->parts[PART_CHEST].motion.velocity);
    if (index >= 0)
        add_ball(&balls, (pad_source){meet->self, (uint32_t)index, .pose = head}, vec3(0, 0, BEHIND_EYES), HEAD_RADIUS,
                 CONTACT_RANGE, 0);
    index = torso_is_present(body) ? encounter_add_toucher(meet, TOUCHER_BODY, body->parts[PART_CHEST].motion.pose,
                                                           body->parts[PART_CHEST].motion.velocity)
                                   : -1;
    for (int part = 0; index >= 0 && part < PARTS; part++)
        meet_part(meet, &balls, index, part);
    make_pads(meet, &balls);
}

/* How far round them a hand is, from someone on the side `toward`. One on top of a shoulder isn't round it. */
static float way_round(const character *self, const holder *hand, tac_vec3 toward)
{
    const tac_pose *joints = self->state.joints;
    tac_vec3 goal = hand->state.goal.position;
    tac_vec3 shoulders =
        vec3_lerp(joints[TAC_BONE_LEFT_UPPER_ARM].position, joints[TAC_BONE_RIGHT_UPPER_ARM].position, 0.5f);
    float round = vec3_dot(vec3_sub(joints[TAC_BONE_CHEST].position, goal), toward);
    if (hand->state.motion.pose.position.y > shoulders.y)
        round = fminf(round, vec3_dot(vec3_sub(shoulders, goal), toward) - HUG_ROUND);
    return round;
}

bool player_is_hugging(const player *person, tac_vec3 head, const character *self)
{
    const tac_pose *joints = self->state.joints;
    tac_vec3 axis = joints[TAC_BONE_CHEST].position, off = level(vec3_sub(head, axis));
    float leeway = self->state.handled.hugged ? HUG_LEEWAY : 0;
    bool hugging = vec3_length(off) < HUG_HEAD + leeway;

    /* A head that is beside theirs doesn't show which side its body is on, so their front or back counts too. */
    tac_vec3 toward = vec3_direction(off, VEC3_ZERO), ahead = quat_rotate(character_heading(self), VEC3_FORWARD);
    tac_vec3 square = vec3_scale(ahead, vec3_dot(off, ahead) < 0 ? -1.0f : 1.0f);
    bool beside = vec3_length(off) < HUG_CHEEK;
    for (int side = 0; hugging && side < 2; side++) {
        const player_hand *own = &person->state.hands[side];
        tac_vec3 hand = own->hold.state.goal.position;
        float round = fmaxf(way_round(self, &own->hold, toward), way_round(self, &own->hold, beside ? square : toward));
        hugging = hand_is_present(own) && !held_body(&own->hold) &&
                  vec3_length(level(vec3_sub(hand, axis))) < HUG_HANDS && round > HUG_ROUND - leeway &&
                  hand.y > joints[TAC_BONE_HIPS].position.y - 0.1f && hand.y < joints[TAC_BONE_HEAD].position.y + 0.1f;
    }
    return hugging;
}
