#include "world/meeting.h"

#include "physics/measure.h"
#include "player/torso_pose.h"
#include "props/layers.h"
#include "touch/flesh.h"

/* A hand this near is reported, and fingers keep out of skin that is this near the palm. */
#define NEAR_HAND 1.0f
#define FINGERS_REACH 0.11f

/* However fast a pad is, it looks no further ahead. */
#define FURTHEST_SWEEP 0.12f

/* A chest is only a guess, which may be this far out. */
#define CHEST_DOUBT 0.05f

#define HEAD_RADIUS 0.1f
#define BEHIND_EYES 0.07f

/* A hug: the head is this near the trunk's axis, and both hands are this near it and this far round. Little of it moves
 * them. */
#define HUG_HEAD 0.62f
#define HUG_HANDS 0.4f
#define HUG_ROUND 0.05f
#define HUG_FORCE 1.5f

/* A head this near may be cheek to cheek. */
#define HUG_CHEEK 0.3f

/* Once it has begun, it lasts until they are this much further back. */
#define HUG_LEEWAY 0.15f

/* Beside the flesh law, what a touching hand needs to follow its owner along the skin. */
#define FOLLOWING_FORCE 10.0f

typedef struct encounter {
    simulation *sim;
    character *self;
    player *person;
    bool hugging;
    float dt;
} encounter;

static bool probe(const encounter *meet, bone_set among, tac_vec3 point, float range, tac_skin_hit *hit)
{
    return skin_probe_near(meet->self->def->avatar->field, meet->self->state.joints, among, point, range, hit);
}

/* How far a pad may come toward the skin in this tick. */
static float sweep_of(const encounter *meet, tac_vec3 velocity, float toward_goal)
{
    float speed = vec3_length(velocity) + meet->self->state.activity;
    return CONTACT_RANGE + fminf(speed * meet->dt + fminf(toward_goal, 200 * meet->dt * meet->dt), FURTHEST_SWEEP);
}

static int add_toucher(const encounter *meet, toucher_kind kind, tac_pose pose, tac_vec3 velocity)
{
    return contacts_add_toucher(&meet->self->contacts,
                                (toucher){kind, meet->person->state.id, .name = meet->person->def->name,
                                          .place = pose.position, .rotation = pose.rotation, .velocity = velocity,
                                          .hugging = meet->hugging});
}

/* ---- Hands ---- */

typedef struct pressing {
    tac_vec3 to_goal;
    tac_vec3 normal; /* a sum, in which the nearest count most */
    float force;
    float least_gap;
} pressing;

static void add_pad(const encounter *meet, const pad_source *source, pressing *sum, tac_vec3 centre, float radius,
                    const tac_skin_hit *hit, int finger)
{
    float gap = hit->distance - radius, depth = fmaxf(-vec3_dot(sum->to_goal, hit->normal) - gap, 0);
    pads_add(&meet->sim->padding, source, centre, radius, hit, finger, source->most > 0 ? depth : 0);
    if (source->most <= 0 || gap > CONTACT_RANGE)
        return;
    float weight = 1 / (0.0005f + fmaxf(gap, 0));
    sum->normal = vec3_mad(sum->normal, hit->normal, weight * weight);
    sum->force = fmaxf(sum->force, flesh_force(depth, finger >= 0));
    sum->least_gap = fminf(sum->least_gap, gap);
}

/* The palm is a plate with round edges. Each ninth of it has a pad, which slides within it to where the skin is
 * nearest. */
static void add_palm(const encounter *meet, const pad_source *source, pressing *sum, tac_pose palm, bone_set among,
                     float sweep)
{
    const float radius = PALM_SIZE.x / 2, half_y = PALM_SIZE.y / 2 - radius, half_z = PALM_SIZE.z / 2 - radius;
    for (int row = -1; row <= 1; row++) {
        for (int column = -1; column <= 1; column++) {
            tac_vec3 local = {0, half_y * (float)row, half_z * (float)column};
            tac_skin_hit hit;
            if (!probe(meet, among, pose_apply(palm, local), radius + sweep + 0.004f, &hit))
                continue;
            tac_vec3 toward = pose_unapply(palm, hit.point);
            tac_vec3 slid = {0, clamp(clamp(toward.y, local.y - half_y / 2, local.y + half_y / 2), -half_y, half_y),
                             clamp(clamp(toward.z, local.z - half_z / 2, local.z + half_z / 2), -half_z, half_z)};
            if (vec3_distance(slid, local) > 0.003f && probe(meet, among, pose_apply(palm, slid), hit.distance, &hit))
                local = slid;
            add_pad(meet, source, sum, pose_apply(palm, local), radius, &hit, -1);
        }
    }
}

static void add_fingertips(const encounter *meet, pad_source source, pressing *sum, const player_hand *own,
                           bone_set among, float sweep)
{
    tac_pose joints[TAC_HAND_JOINTS];
    hand_get_joints(own, joints);
    float most = source.most;
    for (int finger = 0; finger < FINGERS; finger++) {
        tac_vec3 tip = joints[finger_tip(finger)].position;

        tac_skin_hit hit;
        tip = pose_apply(source.pose, tip);
        if (!probe(meet, among, tip, FINGER_RADIUS + sweep, &hit))
            continue;
        /* Fingers that aren't tracked keep out of the skin by themselves. */
        source.most = own->is_bare ? most : 0;
        add_pad(meet, &source, sum, tip, FINGER_RADIUS, &hit, finger);
    }
}

static float softened_force(const pressing *sum)
{
    return FOLLOWING_FORCE + 1.3f * flesh_force(vec3_length(sum->to_goal), false);
}

/* Only the force into the skin is limited by the law, but none may be much more, or a wedged hand would pry. */
static void soften(const encounter *meet, holder *hand, const pressing *sum, float towing)
{
    /* The whole body's, since a limb's own would feed back through the hand that moves it. */
    hand->soft.velocity = ragdoll_velocity(&meet->self->state.doll, &meet->self->build);
    hand->soft.press = vec3_scale(vec3_direction(sum->normal, VEC3_ZERO), -1);
    hand->soft.press_cap = sum->force + towing;
    hand->soft.cap = softened_force(sum) + towing;
    hand->soft.steadied = true;
    hand->soft.towing = towing > 0;
}

static tac_vec3 way_to_goal(const holder *hand)
{
    return vec3_sub(vec3_add(hand->state.goal.position, hand->state.lag), hand->state.motion.pose.position);
}

/* The most that a hand can give: its drive's force, and its momentum. A wrist that pries gives nothing more. */
static float strongest(const encounter *meet, const holder *hand, const pressing *sum)
{
    float momentum = holder_mass(&meet->sim->holding, hand) * vec3_length(hand->state.motion.velocity);
    return fminf(softened_force(sum), hand->tuning->hand_force) + 4 * momentum / meet->dt;
}

/* What a hand holds presses by the hand's law. */
static void soften_through_prop(const encounter *meet, holder *hand)
{
    physics *engine = meet->sim->engine;
    const prop *item = held_prop(&meet->sim->holding, hand);
    physics_hit hit;
    if (!item || !physics_find_near_body(engine, item->state.body, item->state.motion.pose, 0.003f,
                                         (physics_filter){.mask = LAYER_CHARACTER}, &hit, 1))
        return;
    tac_vec3 to_goal = way_to_goal(hand);
    float weight = holder_mass(&meet->sim->holding, hand) * GRAVITY;
    hand->soft.press = vec3_scale(hit.normal, -1);
    hand->soft.press_cap = flesh_force(-vec3_dot(to_goal, hit.normal), false) + weight * fmaxf(-hit.normal.y, 0);
}

static void meet_hand(const encounter *meet, player_hand *own)
{
    holder *hand = &own->hold;
    const physics_motion *motion = &hand->state.motion;
    const character *self = meet->self;
    if (vec3_distance(motion->pose.position, self->state.joints[TAC_BONE_CHEST].position) >
        NEAR_HAND + 0.8f * character_bones(self)->height)
        return;
    int index = add_toucher(meet, hand->who.side == TAC_LEFT ? TOUCHER_LEFT_HAND : TOUCHER_RIGHT_HAND, motion->pose,
                            motion->velocity);
    if (index < 0)
        return;
    if (cast_of_body(&meet->sim->troupe, held_body(hand), NULL) == self) {
        grips_soften(&meet->sim->holding, hand, self);
        return;
    }
    soften_through_prop(meet, hand);

    const bone_set all = ~(bone_set)0;
    tac_pose palm = pose_mul(motion->pose, pose_at(own->bare.palm));
    pressing sum = {way_to_goal(hand), .least_gap = INFINITY};
    float sweep = sweep_of(meet, motion->velocity, vec3_length(sum.to_goal));
    tac_skin_hit nearest;
    if (!probe(meet, all, palm.position, FINGERS_REACH + sweep, &nearest))
        return;

    /* A hand that has appeared inside them passes through until it is nearly out. */
    bool inside = nearest.distance < -PALM_SIZE.x / 8;
    pad_source source = {meet->self,
                         (uint32_t)index,
                         hand->state.body,
                         motion->pose,
                         &hand->state.touching,
                         inside          ? 0
                         : meet->hugging ? HUG_FORCE
                                         : strongest(meet, hand, &sum),
                         feeling_towing(&self->state.sense, &self->contacts.touchers[index])};
    add_palm(meet, &source, &sum, palm, all, sweep);
    add_fingertips(meet, source, &sum, own, all, sweep);
    if (sum.least_gap < INFINITY)
        soften(meet, hand, &sum, source.cling);
    if (!inside) {
        hand->soft.point = nearest.point;
        hand->soft.normal = nearest.normal;
    }
}

/* ---- The rest of a player ---- */

static void add_ball(const encounter *meet, pad_source source, tac_vec3 local, float radius, float sweep, float depth)
{
    tac_skin_hit hit;
    tac_vec3 centre = pose_apply(source.pose, local);
    if (!probe(meet, ~(bone_set)0, centre, radius + sweep, &hit))
        return;
    source.most = hit.distance > 0 ? source.most : 0;
    pads_add(&meet->sim->padding, &source, centre, radius, &hit, -1, depth);
}

/* The skin stops these as a wall does, and the character gets as much of that as the flesh law allows. */
static void meet_part(const encounter *meet, int index, int part)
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
    float sweep = sweep_of(meet, own->motion.velocity, 0), radius = TAC_CHEST_DEPTH / 2;
    for (int i = 0; part == PART_CHEST && i < 6; i++)
        add_ball(meet, source,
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
    for (int i = 0; i < 3 && !holds_limb(&meet->sim->holding, &state->hands[side].hold); i++)
        add_ball(meet, source,
                 vec3_scale(arm_outward(side),
                            upper ? arm.upper * (0.4f + 0.3f * (float)i) : arm.lower * (0.2f + 0.22f * (float)i)),
                 0.8f * (upper ? TAC_UPPER_ARM_RADIUS : TAC_FOREARM_RADIUS), sweep, depth);
}

static void meet_body(const encounter *meet, tac_pose head)
{
    const torso *body = &meet->person->state.body;
    const character *self = meet->self;
    if (vec3_length(level(vec3_sub(head.position, self->state.joints[TAC_BONE_CHEST].position))) >
        NEAR_HAND + 0.8f * character_bones(self)->height)
        return;
    int index = add_toucher(meet, TOUCHER_HEAD, head, body->parts[PART_CHEST].motion.velocity);
    if (index >= 0)
        add_ball(meet, (pad_source){meet->self, (uint32_t)index, .pose = head}, vec3(0, 0, BEHIND_EYES), HEAD_RADIUS,
                 CONTACT_RANGE, 0);
    index = torso_is_present(body) ? add_toucher(meet, TOUCHER_BODY, body->parts[PART_CHEST].motion.pose,
                                                 body->parts[PART_CHEST].motion.velocity)
                                   : -1;
    for (int part = 0; index >= 0 && part < PARTS; part++)
        meet_part(meet, index, part);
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

static bool is_hugging(const player *person, tac_vec3 head, const character *self)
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

/* ---- The stages ---- */

static void note_visitor(cast *troupe, const player *person)
{
    const player_state *state = &person->state;
    visitor *guest = &troupe->visitors[troupe->visitor_count++];
    *guest = (visitor){state->id, pose_mul(state->origin, state->head), .tracked = state->head.rotation};
    for (int side = 0; side < 2; side++) {
        const player_hand *own = &state->hands[side];
        if (own->track.tracked && !own->gripping && !held_body(&own->hold))
            guest->hands[side] = own->hold.state.goal;
    }
}

void meeting_aim(simulation *sim, float dt)
{
    cast *troupe = &sim->troupe;
    troupe->visitor_count = 0;
    FOR_EACH_HOLDER(hand, &sim->holding)
        hand->soft = (softness){0};
    FOR_EACH_CHARACTER(self, troupe)
        self->contacts.toucher_count = self->contacts.count = 0;
    FOR_EACH_PLAYER(person, &sim->people) {
        bool has_head = is_tracked(person->state.head);
        tac_pose head = has_head ? pose_mul(person->state.origin, person->state.head) : POSE_IDENTITY;
        if (has_head)
            note_visitor(troupe, person);
        FOR_EACH_CHARACTER(self, troupe) {
            if (self->state.stasis)
                continue;
            encounter meet = {sim, self, person, has_head && is_hugging(person, head.position, self), dt};
            for (int side = 0; side < 2; side++)
                if (hand_is_present(&person->state.hands[side]))
                    meet_hand(&meet, &person->state.hands[side]);
            if (has_head)
                meet_body(&meet, head);
        }
    }
    physics_touches_set(sim->engine, sim->padding.groups, sim->padding.group_count);
}

static void sense_hand(simulation *sim, character *self, uint32_t index)
{
    toucher *who = &self->contacts.touchers[index];
    const holder *hand = &players_get(&sim->people, who->player)
                              ->state.hands[who->kind == TOUCHER_LEFT_HAND ? TAC_LEFT : TAC_RIGHT]
                              .hold;
    who->place = hand->state.motion.pose.position;
    who->rotation = hand->state.motion.pose.rotation;
    who->lag = hand->state.lag;
    who->lag_turn = hand->state.lag_turn;
    who->tracked = vec3_add(hand->state.goal.position, hand->state.held.bias);
    who->gripping = cast_of_body(&sim->troupe, held_body(hand), NULL) == self;
    if (who->gripping)
        contacts_add(&self->contacts, grips_contact(sim->engine, hand, self, index));
}

void meeting_sense(simulation *sim)
{
    FOR_EACH_CHARACTER(self, &sim->troupe)
        for (uint32_t i = 0; i < self->contacts.toucher_count; i++)
            if (self->contacts.touchers[i].kind <= TOUCHER_RIGHT_HAND)
                sense_hand(sim, self, i);
    pads_report(&sim->padding, sim->engine);
}
