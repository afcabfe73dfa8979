#include "character/ladder.h"

#include "character/conduct.h"
#include "character/posing.h"
#include "touch/flesh.h"

#define LEAST_PRESS (FIRM_PRESS / 2)
#define PRESS_SECONDS 0.75f
#define REST_SECONDS 1.0f

/* An upward pull of this force on an arm raises them. */
#define RAISING_PULL 30.0f

/* From however they landed into a lying posture. */
#define GATHERING_SECONDS 1.0f

/* In legs: kept this far from their pose, they shuffle toward where they are; and at this, they fall. */
#define SHUFFLING_STRAY 0.04f
#define FALLING_STRAY 0.6f

const field ladder_fields[] = {
    FIELD(ladder, from, FIELD_UINTS),
    FIELD(ladder, to, FIELD_UINTS),
    FIELD(ladder, goal, FIELD_UINTS),
    FIELD(ladder, share, FIELD_FLOATS),
    FIELD(ladder, rested_seconds, FIELD_FLOATS),
    FIELD(ladder, pressed_seconds, FIELD_FLOATS),
    FIELD(ladder, leaning, FIELD_FLOATS),
    {0},
};

rung ladder_rung(const ladder *climb)
{
    return climb->from == RUNG_STANDING ? climb->to : climb->from;
}

tac_mode ladder_mode(const ladder *climb)
{
    if (climb->goal == RUNG_STANDING)
        return TAC_MODE_GETTING_UP;
    return climb->from == climb->to && (climb->to == RUNG_SUPINE || climb->to == RUNG_PRONE) ? TAC_MODE_LYING
                                                                                             : TAC_MODE_FLOOR;
}

/* Where the hands on them would take them from a rung. */
static rung pressed_toward(const handling *handled, rung from)
{
    bool weight = handled->latched >= LEAST_PRESS, chest = handled->on_chest >= LEAST_PRESS;
    if (from != RUNG_STANDING && handled->led.held && handled->pull.y >= RAISING_PULL)
        return RUNG_STANDING;
    switch (from) {
    case RUNG_STANDING:
    case RUNG_HALF_KNEELING:
        return weight ? RUNG_KNEELING : from;
    case RUNG_KNEELING:
        return handled->on_back >= LEAST_PRESS ? RUNG_HANDS_AND_KNEES : weight || chest ? RUNG_ON_HEELS : from;
    case RUNG_ON_HEELS:
    case RUNG_SITTING:
        return chest ? RUNG_ON_ARMS : from;
    case RUNG_ON_ARMS:
    case RUNG_ON_ELBOWS:
        return chest ? rung_toward(from, RUNG_SUPINE) : from;
    default:
        return from;
    }
}

static void feel_pressing(character *self, float dt)
{
    ladder *climb = &self->state.climb;
    rung next = pressed_toward(&self->state.handled, climb->to);
    climb->pressed_seconds = next != climb->to ? climb->pressed_seconds + dt : 0;
    if (climb->pressed_seconds >= PRESS_SECONDS) {
        climb->goal = next;
        climb->pressed_seconds = 0;
    }
}

bool ladder_wants_them(character *self, float dt)
{
    feel_pressing(self, dt);
    return self->state.climb.goal != RUNG_STANDING;
}

void ladder_begin_standing(character *self)
{
    /* The left foot stays where it is. */
    character_state *state = &self->state;
    footing left = state->upright.walk.feet[TAC_LEFT];
    tac_quat facing = quat_about(VEC3_UP, left.yaw);
    state->root = (tac_pose){
        vec3_sub(left.place, quat_rotate(facing, level(self->def->avatar->standing[TAC_BONE_LEFT_FOOT].position))),
        facing};
    state->climb = (ladder){.to = rung_toward(RUNG_STANDING, state->climb.goal), .goal = state->climb.goal};
    state->upright.task.going = false;
    conduct_hand_over(self, REGIME_LADDER);
}

static tac_vec3 spine_of(const tac_pose joints[BONES])
{
    return level(vec3_sub(joints[TAC_BONE_HEAD].position, joints[TAC_BONE_HIPS].position));
}

void ladder_begin_lying(character *self, float ground)
{
    character_state *state = &self->state;
    tac_vec3 facing = vec3_add(quat_rotate(state->joints[TAC_BONE_HIPS].rotation, VEC3_FORWARD),
                               quat_rotate(state->joints[TAC_BONE_CHEST].rotation, VEC3_FORWARD));
    rung start = facing.y > 0.3f ? RUNG_SUPINE : RUNG_PRONE;
    state->climb = (ladder){.from = start, .to = start, .goal = state->climb.goal};
    tac_pose lying[BONES];
    posture_pose(self->def->avatar, start, start, 0, lying, state->climb.leaning);
    tac_quat turn = quat_about(VEC3_UP, yaw_toward(spine_of(state->joints)) - yaw_toward(spine_of(lying)));
    tac_vec3 place =
        level(vec3_sub(state->joints[TAC_BONE_HIPS].position, quat_rotate(turn, lying[TAC_BONE_HIPS].position)));
    state->root = (tac_pose){vec3_mad(place, VEC3_UP, ground), turn};
    conduct_hand_over(self, REGIME_LADDER);
    acting_ease_over(self, GATHERING_SECONDS);
}

static void climb_on(character *self, float dt)
{
    ladder *climb = &self->state.climb;
    if (climb->from != climb->to) {
        climb->share += dt / rung_seconds(self->def->avatar, climb->from, climb->to);
        if (climb->share < 1)
            return;
        *climb = (ladder){.from = climb->to, .to = climb->to, .goal = climb->goal};
        self->state.handled.latched = 0;
    }
    climb->rested_seconds += dt;
    if (climb->to == climb->goal && climb->rested_seconds > REST_SECONDS)
        feel_pressing(self, dt);
    if (self->state.owned_seconds >= GATHERING_SECONDS)
        climb->to = rung_toward(climb->from, climb->goal);
}

static void decide(cast *troupe, character *self, float dt)
{
    character_state *state = &self->state;
    tac_vec3 stray = conduct_stray(self);
    float over = vec3_length(level(stray)) - SHUFFLING_STRAY * self->model.leg;
    if (over > 0)
        state->root.position =
            vec3_mad(state->root.position, vec3_direction(level(stray), VEC3_ZERO), over * smoothing(dt, 0.05f));
    climb_on(self, dt);
    if (vec3_length(stray) > FALLING_STRAY * self->model.leg) {
        falling_begin(self);
    } else if (state->climb.from == RUNG_STANDING && state->climb.to == RUNG_STANDING) {
        if (!standing_begin(troupe, self))
            falling_begin(self);
    }
}

static void pose(character *self, float dt)
{
    (void)dt;
    ladder *climb = &self->state.climb;
    acting_pose(self, false, self->meant);
    posture_pose(self->def->avatar, climb->from, climb->to, climb->share, self->meant, climb->leaning);
    pose_move(self->meant, self->state.root);
}

static void drive(cast *troupe, character *self, float dt)
{
    ragdoll_set_weight(troupe->engine, &self->state.doll,
                       self->state.act.fade > 0 && self->state.climb.from != RUNG_STANDING ? DOLL_RISING
                                                                                           : DOLL_SUPPORTED);
    float eased = 1 - self->state.act.fade;
    conduct_follow(troupe, self,
                   (const float[2]){eased * self->state.climb.leaning[0], eased * self->state.climb.leaning[1]}, dt);
}

static float tone(const character *self, segment part)
{
    bool at_rest = self->state.climb.from == self->state.climb.to && self->state.act.fade <= 0;
    if (part <= SEGMENT_CHEST)
        return 2;
    return part >= SEGMENT_LEFT_THIGH ? 10 : at_rest ? 2 : 6;
}

const regime_rules LADDER_RULES = {decide, pose, NULL, drive, tone};
