/* A hand on or near a character's skin. */
#include "physics/measure.h"
#include "props/layers.h"
#include "touch/flesh.h"
#include "world/encounter.h"
#include "world/meeting.h"

/* Fingers keep out of skin that is this near the palm. */
#define FINGERS_REACH 0.11f

/* Beside the flesh law, what a touching hand needs to follow its owner along the skin. */
#define FOLLOWING_FORCE 10.0f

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
#define PALM_RADIUS (PALM_SIZE.x / 2)

enum {
    PALM_PADS = 9,
    HAND_PADS = PALM_PADS + FINGERS,
};

typedef struct hand_pads {
    skin_query at[HAND_PADS]; /* the palm's, and then the fingertips */
    tac_skin_hit hits[HAND_PADS];
} hand_pads;

static tac_vec3 plate_half_size(void)
{
    return vec3(0, PALM_SIZE.y / 2 - PALM_RADIUS, PALM_SIZE.z / 2 - PALM_RADIUS);
}

static tac_vec3 ninth_of_palm(int index)
{
    int row = index / 3 - 1, column = index % 3 - 1;
    return vec3(0, plate_half_size().y * (float)row, plate_half_size().z * (float)column);
}

static float slide_within(float toward, float middle, float half)
{
    return clamp(clamp(toward, middle - half / 2, middle + half / 2), -half, half);
}

static void slide_pads(const encounter *meet, tac_pose palm, hand_pads *found)
{
    skin_query slid[PALM_PADS] = {0};
    tac_skin_hit hits[PALM_PADS];
    int which[PALM_PADS], count = 0;
    for (int i = 0; i < PALM_PADS; i++) {
        if (found->hits[i].bone == TAC_NO_BONE)
            continue;
        tac_vec3 toward = pose_unapply(palm, found->hits[i].point), middle = ninth_of_palm(i), half = plate_half_size();
        tac_vec3 local = {0, slide_within(toward.y, middle.y, half.y), slide_within(toward.z, middle.z, half.z)};
        slid[count] = (skin_query){pose_apply(palm, local), found->hits[i].distance};
        which[count] = i;
        count += vec3_distance(local, middle) > 0.003f;
    }
    encounter_probe_many(meet, slid, count, hits);
    for (int i = 0; i < count; i++)
        if (hits[i].bone != TAC_NO_BONE) {
            found->at[which[i]] = slid[i];
            found->hits[which[i]] = hits[i];
        }
}

static void add_pads(const encounter *meet, pad_source source, pressing *sum, const player_hand *own, tac_pose palm,
                     float sweep)
{
    hand_pads found;
    for (int i = 0; i < PALM_PADS; i++)
        found.at[i] = (skin_query){pose_apply(palm, ninth_of_palm(i)), PALM_RADIUS + sweep + 0.004f};
    for (int finger = 0; finger < FINGERS; finger++)
        found.at[PALM_PADS + finger] =
            (skin_query){pose_apply(source.pose, hand_fingertip(own, finger)), FINGER_RADIUS + sweep};
    encounter_probe_many(meet, found.at, HAND_PADS, found.hits);
    slide_pads(meet, palm, &found);

    for (int i = 0; i < HAND_PADS; i++) {
        int finger = i < PALM_PADS ? -1 : i - PALM_PADS;
        /* Fingers that aren't tracked keep out of the skin by themselves. */
        if (finger >= 0 && !own->is_bare)
            source.most = 0;
        if (found.hits[i].bone != TAC_NO_BONE)
            add_pad(meet, &source, sum, found.at[i].point, finger < 0 ? PALM_RADIUS : FINGER_RADIUS, &found.hits[i],
                    finger);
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

void meet_hand(const encounter *meet, player_hand *own)
{
    holder *hand = &own->hold;
    const physics_motion *motion = &hand->state.motion;
    const character *self = meet->self;
    if (!encounter_is_near(meet, motion->pose.position))
        return;
    int index = encounter_add_toucher(meet, hand->who.side == TAC_LEFT ? TOUCHER_LEFT_HAND : TOUCHER_RIGHT_HAND,
                                      motion->pose, motion->velocity);
    if (index < 0)
        return;
    if (cast_of_body(&meet->sim->troupe, held_body(hand), NULL) == self) {
        grips_soften(&meet->sim->holding, hand, self);
        return;
    }
    soften_through_prop(meet, hand);

    tac_pose palm = pose_mul(motion->pose, pose_at(own->bare.palm));
    pressing sum = {way_to_goal(hand), .least_gap = INFINITY};
    float sweep = encounter_sweep(meet, motion->velocity, vec3_length(sum.to_goal));
    tac_skin_hit nearest;
    if (!encounter_probe(meet, ~(bone_set)0, palm.position, FINGERS_REACH + sweep, &nearest))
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
    add_pads(meet, source, &sum, own, palm, sweep);
    if (sum.least_gap < INFINITY)
        soften(meet, hand, &sum, source.cling);
    if (!inside) {
        hand->soft.point = nearest.point;
        hand->soft.normal = nearest.normal;
    }
}
