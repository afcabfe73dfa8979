#include "voice/pointing.h"

#include "tactus/tactus.h"
#include "voice/gaze.h"

#include <math.h>

#define STEADY_SECONDS 0.6f
#define LINGER_SECONDS 4.0f
#define CLOSE 0.6f /* metres from the hand, within which it reaches for a thing */

/* From the shoulder to the middle of the hand, as a share of the length to the wrist. */
#define HELD_OUT 0.85f
#define STRAIGHT 1.0f
#define USUAL_ARM 0.35f /* of the height of the eyes */

/* Cosines of 7 and 25 degrees. */
#define STEADY 0.9925f
#define AGREES 0.906f

/* Sines of the arm's slope: lower it hangs, higher it is raised. */
#define LOWEST (-0.68f)
#define HIGHEST 0.77f
#define DROOPING (-0.36f)

static const tac_vec3 FAR_AHEAD = {0, 0, -100};

bool pointing_find_joint(const tac_world *world, tac_player who, tac_bone bone, tac_pose *pose)
{
    static const struct {
        tac_bone bone;
        tac_vec3 from_eyes;
    } UPRIGHT[] = {
        {TAC_BONE_HIPS, {0, -0.68f, 0.09f}},
        {TAC_BONE_CHEST, {0, -0.36f, 0.09f}},
        {TAC_BONE_NECK, {0, -0.17f, 0.09f}},
        {TAC_BONE_LEFT_UPPER_ARM, {-0.18f, -0.23f, 0.09f}},
        {TAC_BONE_RIGHT_UPPER_ARM, {0.18f, -0.23f, 0.09f}},
    };
    if (tac_player_get_joint(world, who, bone, pose))
        return true;
    tac_player_state state = TAC_DEF(tac_player_state);
    if (!tac_player_get_state(world, who, &state) || !state.has_head)
        return false;
    for (size_t i = 0; i < sizeof UPRIGHT / sizeof *UPRIGHT; i++) {
        if (UPRIGHT[i].bone == bone) {
            *pose = gaze_compose(gaze_level(state.head), (tac_pose){UPRIGHT[i].from_eyes, {0, 0, 0, 1}});
            return true;
        }
    }
    return false;
}

/* The hand's own aim is the finer guide, where it goes the arm's way. */
static bool find_line(const tac_world *world, tac_player who, tac_side side, tac_pose *line)
{
    tac_hand_state hand = TAC_DEF(tac_hand_state);
    tac_interactor_state reach = TAC_DEF(tac_interactor_state);
    tac_profile measures = TAC_DEF(tac_profile);
    tac_pose shoulder;
    if (!tac_hand_get_state(world, who, side, &hand) || !hand.tracked || hand.touching || hand.holding.generation ||
        hand.holding_character.generation || !tac_player_get_profile(world, who, &measures) ||
        !tac_interactor_get_state(world, who, side, &reach) ||
        !pointing_find_joint(world, who, side == TAC_LEFT ? TAC_BONE_LEFT_UPPER_ARM : TAC_BONE_RIGHT_UPPER_ARM,
                             &shoulder))
        return false;
    /* An arm that hasn't been measured is guessed long, so that it never holds a hand back. */
    float arm = fminf(measures.arm_length, USUAL_ARM * measures.eye_height);
    float length = gaze_distance(shoulder, hand.pose.position);
    float slope = (hand.pose.position.y - shoulder.position.y) / fmaxf(length, 1e-3f);
    *line = (tac_pose){hand.pose.position, gaze_toward(shoulder.position, hand.pose.position).rotation};
    bool agrees = gaze_alignment(*line, gaze_apply(reach.aim, FAR_AHEAD)) > AGREES;
    if (agrees)
        *line = reach.aim;
    /* Hands wait low and ahead, so an arm that droops must be straight, and aimed along itself. */
    if (slope < DROOPING)
        return agrees && slope > LOWEST && length > STRAIGHT * arm;
    return slope < HIGHEST && length > HELD_OUT * arm;
}

static bool is_reaching(const tac_world *world, tac_pose line)
{
    tac_footing met = TAC_DEF(tac_footing);
    if (tac_world_cast_ray(world, line.position, gaze_apply(line, (tac_vec3){0, 0, -CLOSE}), (tac_body){0}, &met))
        return true;
    for (tac_character each = {0}; (each = tac_character_next(world, each)).generation;) {
        tac_character_state state = TAC_DEF(tac_character_state);
        tac_character_get_state(world, each, &state);
        if (fminf(gaze_distance(line, state.centre), gaze_distance(line, state.eyes.position)) < CLOSE)
            return true;
    }
    return false;
}

static void follow_arm(pointing_arm *self, const tac_world *world, tac_player who, tac_side side, float seconds)
{
    tac_pose line;
    self->left = fmaxf(self->left - seconds, 0);
    if (!find_line(world, who, side, &line)) {
        self->steady = 0;
        self->anchor = (tac_pose){0};
    } else if (!gaze_is_tracked(self->anchor) || gaze_alignment(self->anchor, gaze_apply(line, FAR_AHEAD)) < STEADY) {
        self->steady = 0;
        self->anchor = line;
    } else if ((self->steady += seconds) >= STEADY_SECONDS) {
        /* Taken once: an arm that starts to drop is still within the cone, and would drag it along. */
        if (self->steady - seconds < STEADY_SECONDS || self->left <= 0)
            self->ray = line;
        self->left = is_reaching(world, line) ? 0 : LINGER_SECONDS;
    }
}

void pointing_follow(pointing_arms *self, const tac_world *world)
{
    double time = tac_world_get_time(world);
    if (time < self->time)
        *self = (pointing_arms){.time = time};
    float seconds = (float)(time - self->time);
    self->time = time;
    for (tac_player who = {0}; seconds > 0 && (who = tac_player_next(world, who)).generation;) {
        size_t slot = who.index % TAC_MAX_PLAYERS;
        for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
            if (self->players[slot].generation != who.generation)
                self->players[slot].arms[side] = (pointing_arm){0};
            follow_arm(&self->players[slot].arms[side], world, who, side, seconds);
        }
        self->players[slot].generation = who.generation;
        /* Two arms that are held out alike push, carry or steer. */
        pointing_arm *arms = self->players[slot].arms;
        if (arms[0].steady > 0 && arms[1].steady > 0 &&
            gaze_alignment(arms[0].anchor, gaze_apply(arms[1].anchor, FAR_AHEAD)) > AGREES)
            arms[0].left = arms[1].left = 0;
    }
}

bool pointing_find(const pointing_arms *self, tac_player who, tac_side side, tac_pose *ray)
{
    size_t slot = who.index % TAC_MAX_PLAYERS;
    const pointing_arm *arms = self->players[slot].arms;
    if (side == TAC_NO_SIDE)
        side = arms[TAC_LEFT].left > arms[TAC_RIGHT].left ? TAC_LEFT : TAC_RIGHT;
    bool points = who.generation && self->players[slot].generation == who.generation && arms[side].left > 0;
    *ray = points ? arms[side].ray : (tac_pose){0};
    return points;
}
