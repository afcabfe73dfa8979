#include "character/overhang.h"

#include "character/bearings.h"
#include "physics/measure.h"
#include "props/layers.h"

/* These are on a person's scale. Nobody fits under what is lower than the first. */
#define LOWEST_OVERHANG 0.2f
#define TOO_NEAR 0.15f
#define FAR_ENOUGH 0.25f
#define HELD_DOWN 0.04f

/* A way out is looked for in so many steps of this length, and in so many directions. */
#define STEP 0.1f
#define STEPS 18
#define DIRECTIONS 16

/* In seconds: the longest that they slide for; and when someone who is pinned slips free, and is trapped. */
#define LONGEST_SLIDE 4.5f
#define WEDGED_SECONDS 0.7f
#define LONGEST_STRUGGLE 6.0f

static void open_chart(const cast *troupe, const character *self, chart *map)
{
    bearings_chart(troupe, self, bearings_place(troupe, self), map);
}

static bool hangs(const character *self, const footprint *print)
{
    return print->low.y > self->state.root.position.y + LOWEST_OVERHANG * self->build.size;
}

/* One that is within `range` of the way up from a point. `away` may be NULL. */
static bool find_above(const chart *map, const character *self, tac_vec3 point, float range, tac_vec3 *away)
{
    for (size_t i = 0, count = chart_count(map); i < count; i++) {
        const footprint *print = chart_print(map, i);
        if (print && hangs(self, print) && point.y < print->high.y &&
            footprint_distance(print, point, away) < range * self->build.size)
            return true;
    }
    return false;
}

static bool lacks_height(const chart *map, const character *self, tac_vec3 shift, float range)
{
    const tac_pose *joints = self->state.joints;
    /* With the chin on a table's edge, only what is between the chest and the head is under it. */
    tac_vec3 chest = joints[TAC_BONE_CHEST].position, head = joints[TAC_BONE_HEAD].position;
    const tac_vec3 points[] = {self->state.root.position, joints[TAC_BONE_HIPS].position, chest,
                               vec3_lerp(chest, head, 0.5f), head};
    for (size_t i = 0; i < COUNT_OF(points); i++)
        if (find_above(map, self, vec3_add(points[i], shift), range, NULL))
            return true;
    return false;
}

/* The hips and the head come no nearer to what stands on the floor than is too near, or than they are. */
static bool can_slide(const chart *map, const character *self, tac_vec3 shift)
{
    static const tac_bone bones[] = {TAC_BONE_HIPS, TAC_BONE_HEAD};
    for (size_t k = 0; k < COUNT_OF(bones); k++) {
        tac_vec3 from = self->state.joints[bones[k]].position, to = vec3_add(from, shift);
        for (size_t i = 0, count = chart_count(map); i < count; i++) {
            const footprint *print = chart_print(map, i);
            if (print && !hangs(self, print) &&
                footprint_line_distance(print, from, to) <
                    0.9f * fminf(TOO_NEAR * self->build.size, footprint_distance(print, from, NULL)))
                return false;
        }
        if (!chart_covers(map, to))
            return false;
    }
    return true;
}

static bool is_rising(const character_state *state)
{
    return state->owner == REGIME_LADDER && state->climb.goal == TAC_RUNG_STANDING && !state->handled.gripped;
}

tac_vec3 overhang_way_out(const cast *troupe, const character *self)
{
    chart map;
    if (!is_rising(&self->state) || bearings_is_aloft(troupe, self) ||
        self->state.climb.clearing_seconds > LONGEST_SLIDE)
        return VEC3_ZERO;
    open_chart(troupe, self, &map);
    if (!lacks_height(&map, self, VEC3_ZERO, TOO_NEAR))
        return VEC3_ZERO;
    for (int step = 1; step <= STEPS; step++)
        for (int i = 0; i < DIRECTIONS; i++) {
            tac_vec3 shift = vec3_scale(ahead_of(2 * PI * (float)i / DIRECTIONS), STEP * (float)step);
            if (!lacks_height(&map, self, shift, FAR_ENOUGH) && can_slide(&map, self, shift))
                return shift;
        }
    return VEC3_ZERO;
}

static bool is_pinned(const cast *troupe, const character *self, tac_vec3 *away)
{
    const character_state *state = &self->state;
    const footwork *walk = &state->upright.walk;
    tac_vec3 hips = state->joints[TAC_BONE_HIPS].position;
    float usual = self->def->avatar->standing[TAC_BONE_HIPS].position.y;
    bool catching = walk->phase != FEET_STILL && walk->purpose == STEP_CATCHING;
    if (state->owner != REGIME_STANDING || catching || state->handled.touched ||
        hips.y - state->root.position.y > usual - HELD_DOWN * self->build.size)
        return false;
    chart map;
    open_chart(troupe, self, &map);
    hips.y = state->root.position.y;
    return find_above(&map, self, hips, 0.8f * TOO_NEAR, away);
}

/* A thin edge wedges in the crease between two colliders, where flesh would give. */
static void slip_thighs(const cast *troupe, const character *self)
{
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        physics_body thigh = self->state.doll.parts[segment_on(side, SEGMENT_LEFT_THIGH)].body;
        physics_hit hit;
        if (physics_find_near_body(troupe->engine, thigh, body_pose(troupe->engine, thigh), 2 * TOUCH_DEPTH,
                                   (physics_filter){.mask = LAYER_STATIC}, &hit, 1))
            passes_add(troupe->holding->open, (pass){thigh, hit.body, WEDGED_SECONDS});
    }
}

void overhang_step_clear(const cast *troupe, character *self, float seconds)
{
    standing *upright = &self->state.upright;
    tac_vec3 away;
    bool pinned = is_pinned(troupe, self, &away);
    upright->task.pinned_seconds = pinned ? upright->task.pinned_seconds + seconds : 0;
    if (!pinned)
        return;
    if (upright->task.pinned_seconds > WEDGED_SECONDS)
        slip_thighs(troupe, self);
    errand_step_away(&upright->task, away);
    upright->task.heading = footwork_yaw(&upright->walk, &self->model);
}

bool overhang_has_trapped(const cast *troupe, const character *self)
{
    const character_state *state = &self->state;
    float pinned = state->owner == REGIME_STANDING ? state->upright.task.pinned_seconds : 0;
    bool rising = is_rising(state);
    if (pinned <= 0 && !rising)
        return false;
    chart map;
    open_chart(troupe, self, &map);
    bool covered = find_above(&map, self, state->joints[TAC_BONE_HIPS].position, 0, NULL);
    return rising ? covered && vec3_equal(overhang_way_out(troupe, self), VEC3_ZERO)
                  : covered || pinned > LONGEST_STRUGGLE;
}
