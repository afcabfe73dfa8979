#include "character/handling.h"

#include "character/character.h"
#include "touch/flesh.h"

#define SMOOTHING_SECONDS 0.04f

/* A push on one side of the trunk counts from this force. */
#define SIDE_PUSH 4.0f

/* One hand may simply rest on a shoulder with this much of its weight. */
#define RESTING_HAND FIRM_PRESS

#define NEAR_HAND 0.7f

/* A leading hand's velocity is smoothed over this long, and a jump of it is no faster than this. */
#define LEAD_SECONDS 0.2f
#define FASTEST_LEAD 3.0f

static const field lead_fields[] = {
    FIELD(lead, held, FIELD_BOOL),
    FIELD(lead, side, FIELD_UINTS),
    FIELD(lead, goal, FIELD_FLOATS),
    FIELD(lead, velocity, FIELD_FLOATS),
    FIELD(lead, strain, FIELD_FLOATS),
    FIELD(lead, reach, FIELD_FLOATS),
    {0},
};

const field handling_fields[] = {
    FIELD(handling, shove, FIELD_FLOATS),
    FIELD(handling, push, FIELD_FLOATS),
    FIELD(handling, pull, FIELD_FLOATS),
    FIELD(handling, haul, FIELD_FLOATS),
    FIELD(handling, load, FIELD_FLOATS),
    FIELD(handling, latched, FIELD_FLOATS),
    FIELD(handling, on_chest, FIELD_FLOATS),
    FIELD(handling, on_back, FIELD_FLOATS),
    FIELD(handling, wring, FIELD_FLOATS),
    FIELD(handling, two_sided, FIELD_BOOL),
    FIELD(handling, near, FIELD_BOOL),
    FIELD(handling, hugged, FIELD_BOOL),
    FIELD(handling, hugger, FIELD_FLOATS),
    FIELD(handling, touched, FIELD_UINTS),
    FIELD(handling, pressed, FIELD_UINTS),
    FIELD(handling, gripped, FIELD_UINTS),
    FIELD(handling, hip_grips, FIELD_UINTS),
    FIELD_OF(handling, led, lead, lead_fields),
    {0},
};

typedef struct tally {
    handling now;
    tac_vec3 sides[2]; /* the pushes on each side of the upper trunk */
    bool bearing;
    int bearers;
} tally;

static bool is_either(tac_region region, tac_region left)
{
    return region == left || region == left + (TAC_REGION_RIGHT_EYE - TAC_REGION_LEFT_EYE);
}

static bool bears_weight(tac_region region)
{
    return region == TAC_REGION_CROWN || is_either(region, TAC_REGION_LEFT_SHOULDER_TOP) ||
           is_either(region, TAC_REGION_LEFT_UPPER_ARM);
}

static void note_lead(const character *self, const toucher *hand, segment part, lead *led)
{
    tac_side side = bone_side(segment_bone(part));
    tac_bone upper = bone_on(side, TAC_BONE_LEFT_UPPER_ARM), bone = segment_bone(part);
    float reach = vec3_distance(self->state.joints[bone].position, hand->place);
    for (; bone > upper; bone--)
        reach += vec3_length(character_bones(self)->offsets[bone]);

    /* Of two, the one that is further past its reach leads. */
    float past = vec3_distance(self->state.joints[upper].position, hand->tracked) - reach;
    tac_vec3 other = self->state.joints[bone_on(led->side, TAC_BONE_LEFT_UPPER_ARM)].position;
    if (!led->held || past > vec3_distance(other, led->goal) - led->reach)
        *led = (lead){true, side, hand->tracked, VEC3_ZERO, vec3_sub(hand->tracked, hand->place), reach};
}

static void note_grip(const character *self, const toucher *hand, const contact *grip, tally *sum)
{
    segment part = segment_of(grip->bone);
    handling *now = &sum->now;
    now->gripped |= SEGMENT_BIT(part);
    now->pull = vec3_add(now->pull, grip->force);
    now->hip_grips += part == SEGMENT_PELVIS;
    if (part <= SEGMENT_HEAD)
        now->haul = vec3_add(now->haul, grip->force);
    else if (part < SEGMENT_LEFT_THIGH)
        note_lead(self, hand, part, &now->led);
}

static void note_press(const character *self, const contact *touch, tac_vec3 force, tally *sum)
{
    handling *now = &sum->now;
    segment part = segment_of(touch->bone);
    tac_pose chest = self->state.joints[TAC_BONE_CHEST];
    now->shove = vec3_add(now->shove, force);
    const toucher *source = &self->contacts.touchers[touch->toucher];
    if (touch->passed > 0 && (touch->depth > LIGHT_DEPTH || feeling_towing(&self->state.sense, source) > 0))
        now->pressed |= SEGMENT_BIT(part);
    if (part > SEGMENT_HEAD && segment_kind(part) != SEGMENT_LEFT_UPPER_ARM) {
        now->push = vec3_add(now->push, level(force));
        return;
    }
    tac_vec3 local = quat_unrotate(chest.rotation, force);
    /* Some avatars' hips carry skin as high as the chest. */
    bool high = part != SEGMENT_PELVIS || touch->region == TAC_REGION_CHEST || touch->region == TAC_REGION_UPPER_BACK;
    if (high && part != SEGMENT_HEAD && fabsf(local.z) > fabsf(local.y)) {
        now->on_chest += fmaxf(local.z, 0);
        now->on_back += fmaxf(-local.z, 0);
    }
    /* A hand that presses down on the slope of a shoulder doesn't mean to push. */
    if (-force.y > vec3_length(level(force)) * 0.6f)
        return;
    now->push = vec3_add(now->push, level(force));
    float aside = pose_unapply(chest, touch->point).x;
    if (part != SEGMENT_PELVIS && part != SEGMENT_HEAD)
        now->wring -= local.z * clamp(aside / (0.12f * self->build.size), -1, 1);
    tac_vec3 *side = &sum->sides[aside > 0];
    *side = vec3_add(*side, level(force));
}

static void note_toucher(const character *self, uint32_t index, tally *sum)
{
    const contact_list *list = &self->contacts;
    const toucher *who = &list->touchers[index];
    bool first = true, bearing = false;
    tac_vec3 whole = VEC3_ZERO;
    for (const contact *touch = list->contacts; touch < list->contacts + list->count; touch++) {
        if (touch->toucher != index)
            continue;
        sum->now.touched |= SEGMENT_BIT(segment_of(touch->bone));
        if (who->gripping && first)
            note_grip(self, who, touch, sum);
        else
            note_press(self, touch, vec3_scale(touch->force, touch->passed), sum);
        first = false;
        bearing = bearing || bears_weight(touch->region);
        if (segment_of(touch->bone) < SEGMENT_HEAD || bears_weight(touch->region) ||
            is_either(touch->region, TAC_REGION_LEFT_SHOULDER_SIDE))
            whole = vec3_add(whole, touch->force);
    }
    /* A player's arms are only a guess. A palm on a shoulder's top spills on to what is round it. */
    bearing = bearing && who->kind != TOUCHER_BODY;
    if (bearing && !who->hugging && -whole.y > 0.6f * vec3_length(level(whole)))
        sum->now.load -= whole.y;
    sum->bearing = sum->bearing || bearing;
    sum->bearers += bearing;
    if (who->kind <= TOUCHER_RIGHT_HAND &&
        vec3_length(level(vec3_sub(who->place, self->state.joints[TAC_BONE_CHEST].position))) < NEAR_HAND)
        sum->now.near = true;
    if (who->hugging && who->kind == TOUCHER_HEAD) {
        sum->now.hugged = true;
        sum->now.hugger = who->place;
    }
}

void handling_sense(character *self, float dt)
{
    tally sum = {0};
    for (uint32_t i = 0; i < self->contacts.toucher_count; i++)
        note_toucher(self, i, &sum);

    const handling *was = &self->state.handled;
    handling *now = &sum.now;
    float share = smoothing(dt, SMOOTHING_SECONDS);
    if (sum.bearers == 1)
        now->load = fmaxf(now->load - RESTING_HAND, 0);
    now->shove = vec3_lerp(was->shove, now->shove, share);
    now->push = vec3_lerp(was->push, now->push, share);
    now->pull = vec3_lerp(was->pull, now->pull, share);
    now->haul = vec3_lerp(was->haul, now->haul, share);
    now->load = lerp(was->load, now->load, share);
    now->on_chest = lerp(was->on_chest, now->on_chest, share);
    now->wring = lerp(was->wring, now->wring, share);
    now->on_back = lerp(was->on_back, now->on_back, share);
    if (now->led.held && was->led.held && now->led.side == was->led.side)
        now->led.velocity = vec3_lerp(
            was->led.velocity, vec3_limit(vec3_scale(vec3_sub(now->led.goal, was->led.goal), 1 / dt), FASTEST_LEAD),
            smoothing(dt, LEAD_SECONDS));
    /* No more is kept than sinking has taken from two palms, so a pat that comes to rest is no press. */
    float taken = self->state.owner == REGIME_STANDING ? 2 * PALM_STIFFNESS * self->state.upright.sink : INFINITY;
    now->latched = sum.bearing ? clamp(was->latched, now->load, now->load + taken) : 0;
    now->two_sided = fminf(vec3_length(sum.sides[0]), vec3_length(sum.sides[1])) > SIDE_PUSH &&
                     vec3_angle(sum.sides[0], sum.sides[1]) < PI / 2;
    self->state.handled = *now;
}
