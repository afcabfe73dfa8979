#include "character/gesture_choice.h"

#include "base/error.h"
#include "character/conduct.h"
#include "character/ground.h"
#include "character/leeway.h"
#include "character/overlay.h"
#include "character/seat_errand.h"
#include "rig/limb.h"

#include <string.h>

#define RAISED_SECONDS 8.0f

/* A limb that would be deeper than this in the room has no room. A cost is in metres of depth. */
#define DEEPEST 0.02f

/* What an arm rests on is at least this far above the seat, in arms, and this far from anyone else's head. */
#define LOWEST_REST 0.15f
#define PERSONAL_SPACE 0.4f

/* The most that a thigh comes up from the line of the pelvis. */
#define HIGHEST_KNEE (139 * DEGREES)

#define FURTHEST_LOOK (135 * DEGREES)

/* The best form so far. */
typedef struct audition {
    const cast *troupe;
    const character *self;
    tac_side side; /* that is being tried */
    float dislike; /* of that side */
    gesture_run best;
    gesture_slot taken;
    float cost;
} audition;

static void keep_if_better(audition *trial, gesture_slot which, const gesture_run *run, float cost)
{
    if (cost + trial->dislike >= trial->cost)
        return;
    trial->best = *run;
    trial->taken = which;
    trial->cost = cost + trial->dislike;
}

static void pose_at_share(const audition *trial, gesture_slot which, gesture_run run, float share,
                          tac_pose joints[BONES])
{
    memcpy(joints, trial->self->meant, BONES * sizeof *joints);
    run.share = share;
    overlay_pose_run(trial->self, which, &run, joints);
}

/* ---- Arms ---- */

/* An arm is nudged round what it meets, so it has no room only if that fails. */
static void try_arm(audition *trial, const gesture_run *run, float dislike)
{
    gesture_slot which = SLOT_LEFT_ARM + trial->side;
    tac_pose joints[BONES];
    pose_at_share(trial, which, *run, 0.5f, joints);
    float cost = dislike + leeway_of_arm(trial->troupe, trial->self, trial->side, joints).room / 4;
    pose_at_share(trial, which, *run, 1, joints);
    intrusion depth = leeway_of_arm(trial->troupe, trial->self, trial->side, joints);
    leeway_clear_arm(trial->troupe, trial->self, trial->side, 1, joints);
    if (leeway_of_arm(trial->troupe, trial->self, trial->side, joints).room < DEEPEST)
        keep_if_better(trial, which, run, cost + depth.body + depth.room);
}

static void try_raising(audition *trial, gesture_run run)
{
    static const hand_up forms[] = {{1, 0, 0, 0},          {1, 0.25f, 0, 0},   {1, 0.2f, 0.2f, 0},
                                    {0.8f, 0.5f, 0.1f, 0}, {0.6f, 1, 0.2f, 0}, {0.5f, 0.6f, 0.6f, 0},
                                    {0.3f, -0.3f, 0, 0}};
    bool lying = repose_of(trial->self) == REPOSE_SUPINE;
    float usual = (run.kind == TAC_GESTURE_WAVE ? 0.1f : 0.85f) + 1.2f * (mood_size(&trial->self->state.mood) - 1);
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        run.raised = forms[i];
        run.raised.height *= clamp(usual, 0, 1) * (lying ? 0.6f : 1);
        run.raised.ahead += lying ? 0.8f : 0;
        try_arm(trial, &run, 0.002f * (float)i);
    }
}

static bool is_in_reach(const character *self, tac_side side, hand_rest rest, const tac_pose joints[BONES])
{
    float distance = vec3_distance(rest.wrist, joints[bone_on(side, TAC_BONE_LEFT_UPPER_ARM)].position);
    return distance < self->shape.arm && distance > 0.35f * self->shape.arm;
}

static bool is_by_someone(const audition *trial, tac_vec3 point)
{
    for (size_t i = 0; i < trial->troupe->visitor_count; i++)
        if (level_distance(trial->troupe->visitors[i].head.position, point) < PERSONAL_SPACE &&
            !character_is_ridden_by(trial->self, trial->troupe->visitors[i].id))
            return true;
    FOR_EACH_CHARACTER(other, trial->troupe)
        if (other != trial->self && level_distance(character_eyes(other).position, point) < PERSONAL_SPACE)
            return true;
    return false;
}

/* On whatever is under a point that is `aside` and `behind` the shoulder, in arms. */
static void try_furniture(audition *trial, gesture_run run, float aside, float behind)
{
    const character *self = trial->self;
    const seat_spot *spot = &self->state.seat.taken.spot;
    float arm = self->shape.arm, out = trial->side == TAC_LEFT ? -1 : 1;
    tac_vec3 shoulder = self->meant[bone_on(trial->side, TAC_BONE_LEFT_UPPER_ARM)].position;
    tac_vec3 point = vec3_mad(shoulder, quat_rotate(spot->lip.rotation, vec3(out * aside, 0.15f, behind)), arm);
    float range = point.y - spot->lip.position.y - spot->height - LOWEST_REST * arm;
    if (range <= 0 || is_by_someone(trial, point) ||
        !ground_below(trial->troupe->engine, point, 0.01f, range, &point.y))
        return;
    bool back = behind > 0;
    tac_vec3 fingers = back ? vec3(out, 0, -0.25f) : vec3(0.15f * out, 0, -1);
    tac_vec3 elbow = back ? vec3(0, -0.15f, 1) : vec3(0.8f * out, -0.6f, 0.6f);
    run.where = RESTING_ON_FURNITURE;
    run.rest = hand_rest_on(&self->shape, point, VEC3_UP, quat_rotate(spot->lip.rotation, fingers),
                            quat_rotate(spot->lip.rotation, elbow));
    float stretch = vec3_distance(run.rest.wrist, shoulder) / arm;
    if (is_in_reach(self, trial->side, run.rest, self->meant))
        try_arm(trial, &run, 0.02f * fabsf(stretch - 0.85f) + (back ? 0.004f : 0));
}

static void try_own_body(audition *trial, gesture_run run, resting_place where, float dislike)
{
    const character *self = trial->self;
    run.where = where;
    if (is_in_reach(self, trial->side, limb_find_rest(self, trial->side, where, self->meant), self->meant))
        try_arm(trial, &run, dislike);
}

static void try_resting(audition *trial, gesture_run run)
{
    static const float armrests[] = {0.1f, 0.25f, 0.4f, 0.55f, 0.7f, 0.85f}, backrests[] = {0.15f, 0.28f, 0.42f, 0.56f};
    repose how = repose_of(trial->self);
    for (size_t i = 0; how == REPOSE_SEATED && i < COUNT_OF(armrests); i++) {
        try_furniture(trial, run, armrests[i], -0.6f);
        try_furniture(trial, run, armrests[i], -0.35f);
    }
    for (size_t i = 0; how == REPOSE_SEATED && i < COUNT_OF(backrests); i++) {
        try_furniture(trial, run, 1, backrests[i]);
        try_furniture(trial, run, 0.8f, backrests[i]);
    }
    if (how != REPOSE_SUPINE) {
        try_own_body(trial, run, RESTING_ON_KNEE,
                     trial->self->state.moves.runs[SLOT_LEFT_LEG + trial->side].on ? 0.04f : 0.05f);
        try_own_body(trial, run, RESTING_ON_LAP, 0.06f);
    }
    try_own_body(trial, run, RESTING_ON_BELLY, 0.08f);
    keep_if_better(trial, SLOT_LEFT_ARM + trial->side, &run, 0.13f);
}

/* ---- Legs ---- */

static void try_knee(audition *trial, gesture_run run)
{
    const character *self = trial->self;
    gesture_slot which = SLOT_LEFT_LEG + trial->side;
    tac_bone thigh = bone_on(trial->side, TAC_BONE_LEFT_UPPER_LEG);
    repose how = repose_of(self);
    intrusion resting = leeway_of_leg(trial->troupe, self, trial->side, self->meant);
    for (int step = how == REPOSE_SUPINE ? 2 : 0; step <= 10; step++) {
        tac_pose joints[BONES];
        float room = 0;
        run.reach = step < 10 ? (0.36f + 0.06f * (float)step) * self->model.leg : 0;
        run.where = RESTING_BY_SIDE;
        for (int stage = 1; stage <= 4; stage++) {
            pose_at_share(trial, which, run, (float)stage / 4, joints);
            room = fmaxf(room, leeway_of_leg(trial->troupe, self, trial->side, joints).room - resting.room);
        }
        float body = fmaxf(leeway_of_leg(trial->troupe, self, trial->side, joints).body - resting.body, 0);
        float high = vec3_angle(quat_rotate(joints[thigh].rotation, VEC3_UP),
                                quat_rotate(joints[TAC_BONE_HIPS].rotation, VEC3_UP));
        /* A hand that was in their lap goes up with the knee. */
        if (how <= REPOSE_SEATED &&
            is_in_reach(self, trial->side, limb_find_rest(self, trial->side, RESTING_ON_KNEE, joints), joints))
            run.where = RESTING_ON_KNEE;
        if (room < DEEPEST)
            keep_if_better(trial, which, &run,
                           room + body + 0.3f * fmaxf(high - HIGHEST_KNEE, 0) +
                               (step < 10 ? 0.006f * (float)step : 0.2f));
    }
}

/* ---- Choosing ---- */

/* They favour the side that is already at it, and then one that is idle, and then the right. */
static float dislike_of(const gesture_run *had, tac_gesture kind, tac_side side)
{
    if (had->on)
        return had->kind == kind ? -0.02f : 0.01f;
    return side == TAC_LEFT ? 0.003f : 0;
}

/* Returns why not, or NULL. */
static const char *choose_limb(audition *trial, const gesture_wish *wish, gesture_run run)
{
    character_state const *state = &trial->self->state;
    bool leg = wish->kind == TAC_GESTURE_DRAW_UP_KNEE;
    const char *why = NULL;
    for (trial->side = TAC_LEFT; trial->side <= TAC_RIGHT; trial->side++) {
        gesture_slot which = (leg ? SLOT_LEFT_LEG : SLOT_LEFT_ARM) + trial->side;
        if (wish->side != TAC_NO_SIDE && wish->side != trial->side)
            continue;
        const char *hindrance = gesturing_why_not(trial->self, which, wish->kind);
        why = hindrance ? hindrance : why ? why : "too close to something";
        trial->dislike = dislike_of(&state->moves.runs[which], wish->kind, trial->side);
        if (!hindrance)
            (leg ? try_knee : wish->kind == TAC_GESTURE_REST_ARM ? try_resting : try_raising)(trial, run);
    }
    return trial->cost < INFINITY ? NULL : why;
}

/* The posture alone, with any knee that they hold up. */
static void mean_posture(character *self)
{
    conduct_mean_posture(self);
    for (gesture_slot which = SLOT_LEFT_LEG; which <= SLOT_RIGHT_LEG; which++) {
        gesture_run knee = self->state.moves.runs[which];
        knee.share = knee.on;
        overlay_pose_run(self, which, &knee, self->meant);
    }
}

static void own_up(cast *troupe, const character *self, const gesture_run *run)
{
    tac_vec3 seen = pose_unapply(self->meant[TAC_BONE_HEAD], run->place);
    if (run->kind == TAC_GESTURE_REST_ARM && run->where == RESTING_BY_SIDE)
        seat_errand_excuse(troupe, self, "there is nothing in reach to rest an arm on", "leave it by their side");
    if (run->kind == TAC_GESTURE_TURN_TO && vec3_angle(seen, VEC3_FORWARD) > FURTHEST_LOOK)
        seat_errand_excuse(troupe, self, "that is behind them", "only look over their shoulder");
}

bool gesture_make(cast *troupe, character *self, const gesture_wish *wish, tac_error *error)
{
    static const char *const phrases[] = {"raise a hand",   "wave",        "nod", "shake their head",
                                          "draw up a knee", "rest an arm", "turn"};
    tac_gesture kind = wish->kind;
    gesture_run run = {.kind = kind,
                       .label = action_label_of(tac_gesture_name(kind), wish->target),
                       .place = wish->place,
                       .player = wish->player};
    run.seconds = wish->seconds == 0 && kind == TAC_GESTURE_RAISE_HAND ? RAISED_SECONDS : wish->seconds;
    audition trial = {troupe, self, .best = run, .taken = kind == TAC_GESTURE_TURN_TO ? SLOT_TRUNK : SLOT_HEAD,
                      .cost = INFINITY};
    if (repose_of(self) >= REPOSE_AFOOT)
        (kind == TAC_GESTURE_DRAW_UP_KNEE ? conduct_mean_posture : mean_posture)(self);
    bool of_head = kind == TAC_GESTURE_NOD || kind == TAC_GESTURE_SHAKE_HEAD || kind == TAC_GESTURE_TURN_TO;
    const char *why = of_head ? gesturing_why_not(self, trial.taken, kind) : choose_limb(&trial, wish, run);
    if (why)
        return error_set(error, TAC_ERROR_INVALID, "%s can't %s: they are %s", self->def->name, phrases[kind], why);
    gesturing_begin(troupe, self, trial.taken, trial.best);
    own_up(troupe, self, &trial.best);
    return true;
}
