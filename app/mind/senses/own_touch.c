/* Where a player's hand is on their own body. Nothing measures that, so it goes by nearness to their estimated limbs.
 */
#include "mind/senses/senses_parts.h"

#include <math.h>

#define STAYS_SECONDS 0.7f
#define AWAY_SECONDS 0.25f
#define WINDOW_SECONDS 0.12f
#define SMOOTHING_SECONDS 0.4f

/* Metres from the middle of a hand to the skin that it lies on, and how much further once it is there. */
#define HAND_REACH 0.06f
#define CLING 0.025f

/* m/s across the body. Faster than PASSING, it is on its way somewhere else. */
#define RUB_STARTS 0.07f
#define RUB_STOPS 0.04f
#define PASSING 0.6f

/* Named for the hand's own side, for the other one, or for neither. */
typedef enum part_side {
    MIDDLE,
    OTHER_SIDE,
    SAME_SIDE,
} part_side;

/* A capsule between two joints, or a ball at an offset from one. Sided bones are the left ones. */
typedef struct own_part {
    const char *names[2]; /* by the side of the part */
    part_side side;
    tac_bone from, to;
    tac_vec3 offset;
    float radius;
    bool seated; /* a hanging hand is beside it, so it counts only off their feet */
} own_part;

#define EYES TAC_NO_BONE
#define NO_END TAC_NO_BONE

static const own_part PARTS[] = {
    {{"face"}, MIDDLE, EYES, NO_END, {0, -0.04f, 0.03f}, 0.075f, false},
    {{"head"}, MIDDLE, EYES, NO_END, {0, 0.03f, 0.09f}, 0.105f, false},
    {{"neck"}, MIDDLE, TAC_BONE_NECK, NO_END, {0, 0.02f, 0}, 0.06f, false},
    {{"chest"}, MIDDLE, TAC_BONE_CHEST, NO_END, {0, 0.02f, -0.01f}, 0.125f, false},
    {{"belly"}, MIDDLE, TAC_BONE_HIPS, NO_END, {0, 0.15f, -0.02f}, 0.11f, false},
    {{"left shoulder", "right shoulder"}, OTHER_SIDE, TAC_BONE_LEFT_UPPER_ARM, NO_END, {0, 0, 0}, 0.06f, false},
    {{"left upper arm", "right upper arm"},
     OTHER_SIDE,
     TAC_BONE_LEFT_UPPER_ARM,
     TAC_BONE_LEFT_LOWER_ARM,
     {0, 0, 0},
     0.045f,
     false},
    {{"left forearm", "right forearm"},
     OTHER_SIDE,
     TAC_BONE_LEFT_LOWER_ARM,
     TAC_BONE_LEFT_HAND,
     {0, 0, 0},
     0.035f,
     false},
    {{"left hand", "right hand"}, OTHER_SIDE, TAC_BONE_LEFT_HAND, NO_END, {0, 0, 0}, 0.03f, false},
    {{"left hip", "right hip"}, SAME_SIDE, TAC_BONE_LEFT_UPPER_LEG, NO_END, {0, 0.16f, 0}, 0.055f, false},
    {{"left knee", "right knee"}, SAME_SIDE, TAC_BONE_LEFT_LOWER_LEG, NO_END, {0, 0, 0}, 0.08f, true},
    {{"left thigh", "right thigh"},
     SAME_SIDE,
     TAC_BONE_LEFT_UPPER_LEG,
     TAC_BONE_LEFT_LOWER_LEG,
     {0, 0, 0},
     0.07f,
     true},
};

static bool find_frame(const tac_world *world, tac_player who, tac_bone bone, tac_side side, tac_pose *pose)
{
    if (bone == EYES) {
        tac_player_state state = TAC_DEF(tac_player_state);
        tac_player_get_state(world, who, &state);
        *pose = state.head;
        return state.has_head;
    }
    if (bone == TAC_BONE_LEFT_HAND) {
        *pose = tac_hand_get_pose(world, who, side);
        return gaze_is_tracked(*pose);
    }
    if (side == TAC_RIGHT && bone >= TAC_BONE_LEFT_UPPER_LEG)
        bone += bone >= TAC_BONE_LEFT_SHOULDER ? TAC_BONE_RIGHT_SHOULDER - TAC_BONE_LEFT_SHOULDER
                                               : TAC_BONE_RIGHT_UPPER_LEG - TAC_BONE_LEFT_UPPER_LEG;
    return pointing_find_joint(world, who, bone, pose);
}

static tac_side side_of_part(const own_part *part, tac_side hand)
{
    return part->side == MIDDLE ? TAC_LEFT : part->side == SAME_SIDE ? hand : (tac_side)(1 - hand);
}

/* From the part's skin; infinite if they lack it. `local` is the hand in a frame that moves with the part. */
static float find_gap(const tac_world *world, tac_player who, const own_part *part, tac_side side, tac_vec3 hand,
                      tac_vec3 *local)
{
    tac_pose from, to = {0};
    if (!find_frame(world, who, part->from, side, &from) ||
        (part->to != NO_END && !find_frame(world, who, part->to, side, &to)))
        return INFINITY;
    *local = gaze_locate(from, hand);
    tac_vec3 nearest = part->offset;
    if (part->to != NO_END) {
        /* Its ends are left to the parts that are there. */
        tac_vec3 end = gaze_locate(from, to.position);
        float along = (end.x * local->x + end.y * local->y + end.z * local->z) /
                      fmaxf(end.x * end.x + end.y * end.y + end.z * end.z, 1e-6f);
        along = fminf(fmaxf(along, 0.2f), 0.75f);
        nearest = (tac_vec3){along * end.x, along * end.y, along * end.z};
    }
    return gaze_span(*local, nearest) - part->radius;
}

static int encode(size_t part, tac_side side)
{
    return 1 + 2 * (int)part + side;
}

static int find_part(const own_touch *self, const tac_world *world, tac_player who, tac_side side, tac_vec3 *local)
{
    tac_hand_state hand = TAC_DEF(tac_hand_state);
    if (!tac_hand_get_state(world, who, side, &hand) || !hand.tracked || hand.holding.generation ||
        hand.holding_character.generation)
        return 0;
    tac_estimate_state body = TAC_DEF(tac_estimate_state);
    tac_estimate_get_state(world, who, &body);
    bool seated = body.posture == TAC_POSTURE_SITTING || body.posture == TAC_POSTURE_ON_HEELS;
    int best = 0;
    float least = HAND_REACH;
    for (size_t i = 0; i < COUNT(PARTS); i++) {
        tac_side its = side_of_part(&PARTS[i], side);
        tac_vec3 at = {0};
        float gap =
            PARTS[i].seated && !seated ? INFINITY : find_gap(world, who, &PARTS[i], its, hand.target.position, &at);
        gap -= encode(i, its) == self->part ? CLING : 0;
        if (gap < least) {
            least = gap;
            best = encode(i, its);
            *local = at;
        }
    }
    return best;
}

void own_touch_follow(own_touch *self, const tac_world *world, tac_player who, tac_side side, float seconds)
{
    tac_vec3 local = {0};
    int part = find_part(self, world, who, side, &local);
    if (!part) {
        if ((self->away += seconds) > AWAY_SECONDS || self->seconds < STAYS_SECONDS)
            *self = (own_touch){0};
        return;
    }
    /* A hand that slides on to the next part is still on them. */
    if (part != self->part) {
        self->part = part;
        self->mark = local;
        self->since_mark = 0;
    }
    self->away = 0;
    self->seconds += seconds;
    if ((self->since_mark += seconds) < WINDOW_SECONDS)
        return;
    float speed = gaze_span(local, self->mark) / self->since_mark;
    /* Its landing isn't rubbing. */
    if (self->seconds > STAYS_SECONDS / 2)
        self->speed -= (speed - self->speed) * expm1f(-self->since_mark / SMOOTHING_SECONDS);
    self->rubbing = self->speed > (self->rubbing ? RUB_STOPS : RUB_STARTS);
    self->mark = local;
    self->since_mark = 0;
    if (speed > PASSING)
        *self = (own_touch){0};
}

const char *own_touch_name(const own_touch *self)
{
    return self->part && self->seconds >= STAYS_SECONDS ? PARTS[(self->part - 1) / 2].names[(self->part - 1) % 2]
                                                        : NULL;
}
