#include "character/limbs.h"

#include "base/error.h"
#include "base/text.h"
#include "character/character.h"

#include <string.h>

/* The second is for an arm that goes with a press, and for a held leg, whose muscles are stronger. */
#define HELD_TONE 0.2f
#define YIELDING_TONE 0.05f

/* With less damping, an arm would coast away from the hand. */
#define YIELDING_DRAG 0.7f
#define STAY_SECONDS 2.0f
#define RELAXING_SECONDS 1.2f
#define LOOSENING_SECONDS 0.08f
#define FIRMING_SECONDS 0.4f

static const field saved_fields[] = {
    FIELD(saved_pose, name, FIELD_UINTS),
    FIELD(saved_pose, parts, FIELD_UINTS),
    FIELD(saved_pose, turns, FIELD_FLOATS),
    {0},
};

const field limbs_fields[] = {
    FIELD(limbs, loose, FIELD_FLOATS),
    FIELD(limbs, keeping, FIELD_FLOATS),
    FIELD(limbs, stay, FIELD_FLOATS),
    FIELD(limbs, kept, FIELD_FLOATS),
    FIELD(limbs, held, FIELD_UINTS),
    FIELD(limbs, struck, FIELD_UINTS),
    FIELD(limbs, hold_mode, FIELD_BOOL),
    FIELD_OF(limbs, saved, saved_pose, saved_fields),
    {0},
};

/* Legs that they stand on belong to the footwork, and nothing is kept through a fall. */
static bool can_keep(const character_state *state, segment part)
{
    return state->owner != REGIME_FALLING && (part < SEGMENT_LEFT_THIGH || state->owner != REGIME_STANDING);
}

static void update(character_state *state, segment part, float dt)
{
    limbs *posable = &state->posable;
    segment_set limb = segment_limb(part), bit = SEGMENT_BIT(part);
    bool held = state->handled.gripped & limb;
    bool arm = part > SEGMENT_HEAD && part < SEGMENT_LEFT_THIGH;
    bool pressed = arm && ((posable->loose[part] > 0.5f ? state->handled.touched : state->handled.pressed) & limb);
    bool firm = posable->keeping[part] > 0 && !held;
    posable->loose[part] = held || (pressed && !firm) ? lesser(posable->loose[part] + dt / LOOSENING_SECONDS, 1)
                                                      : greater(posable->loose[part] - dt / FIRMING_SECONDS, 0);
    if (held) {
        posable->struck &= ~bit;
        posable->keeping[part] = move_toward(posable->keeping[part], 0, dt / FIRMING_SECONDS);
    } else if ((posable->held & bit) && can_keep(state, part)) {
        posable->kept[part] = ragdoll_turn(&state->doll, part);
        posable->keeping[part] = 1;
        posable->stay[part] = STAY_SECONDS;
        posable->loose[part] = 0;
    } else if (posable->struck & bit && can_keep(state, part)) {
        posable->keeping[part] = move_toward(posable->keeping[part], 1, dt / RELAXING_SECONDS);
    } else if (posable->stay[part] > 0 && can_keep(state, part)) {
        posable->stay[part] = posable->hold_mode ? STAY_SECONDS : posable->stay[part] - dt;
    } else {
        posable->stay[part] = 0;
        posable->keeping[part] = move_toward(posable->keeping[part], 0, dt / RELAXING_SECONDS);
    }
    posable->held = held ? posable->held | bit : posable->held & ~bit;
}

void limbs_yield(character *self, effort efforts[SEGMENTS], float dt)
{
    const limbs *posable = &self->state.posable;
    for (segment part = SEGMENT_HEAD; part < SEGMENTS; part++) {
        update(&self->state, part, dt);
        bool held = posable->held & SEGMENT_BIT(part);
        float slack = held && part < SEGMENT_LEFT_THIGH ? HELD_TONE : YIELDING_TONE;
        efforts[part].tone = lerp(efforts[part].tone, lesser(efforts[part].tone, slack), posable->loose[part]);
        efforts[part].drag = held ? 0 : YIELDING_DRAG * posable->loose[part];
        efforts[part].keeping = smoothstep(posable->keeping[part]);
        efforts[part].kept = quat_normalize(posable->kept[part]);
    }
}

float limbs_freedom(const limbs *posable, segment part)
{
    return posable->held & SEGMENT_BIT(part) ? 1 : posable->keeping[part];
}

void limbs_relax_parts(limbs *posable, segment_set parts)
{
    posable->struck &= ~parts;
    for (segment part = 0; part < SEGMENTS; part++)
        if (parts & SEGMENT_BIT(part))
            posable->stay[part] = 0;
}

void limbs_relax(limbs *posable, bool at_once)
{
    limbs_relax_parts(posable, ALL_SEGMENTS);
    if (!at_once)
        return;
    posable->held = 0;
    memset(posable->keeping, 0, sizeof posable->keeping);
}

segment_set limbs_lasting(const limbs *posable)
{
    segment_set parts = posable->struck;
    for (segment part = SEGMENT_HEAD; part < SEGMENTS && posable->hold_mode; part++)
        parts |= posable->stay[part] > 0 ? SEGMENT_BIT(part) : 0;
    return parts & ~posable->held;
}

void limbs_keep(character *self, const saved_pose *pose)
{
    limbs *posable = &self->state.posable;
    for (segment part = SEGMENT_HEAD; part < SEGMENTS; part++) {
        if (!(pose->parts & SEGMENT_BIT(part)) || !can_keep(&self->state, part))
            continue;
        posable->kept[part] = pose->turns[part];
        posable->keeping[part] = 1;
        if (posable->hold_mode)
            posable->stay[part] = STAY_SECONDS;
        else
            posable->struck |= SEGMENT_BIT(part);
    }
}

/* ---- Saved poses ---- */

static saved_pose *find(limbs *posable, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(posable->saved); i++)
        if (strncmp((const char *)posable->saved[i].name, name, sizeof posable->saved[i].name) == 0)
            return &posable->saved[i];
    return NULL;
}

bool limbs_save(limbs *posable, const char *name, tac_error *error)
{
    if (!name || !name[0])
        return error_set(error, TAC_ERROR_INVALID, "saving a pose needs a \"target\": its name");
    saved_pose *pose = find(posable, name) ? find(posable, name) : find(posable, "");
    if (!pose)
        return error_set(error, TAC_ERROR_LIMIT, "a character keeps at most %d poses", TAC_MAX_SAVED_POSES);
    saved_pose made = {0};
    text_copy((char *)made.name, sizeof made.name, name);
    for (segment part = SEGMENT_HEAD; part < SEGMENTS; part++) {
        made.parts |= posable->keeping[part] >= 1 ? SEGMENT_BIT(part) : 0;
        made.turns[part] = posable->kept[part];
    }
    if (!made.parts)
        return error_set(error, TAC_ERROR_INVALID, "no limb of theirs has been put in a pose");
    *pose = made;
    return true;
}

bool limbs_strike(limbs *posable, const char *name, tac_error *error)
{
    const saved_pose *pose = name && name[0] ? find(posable, name) : NULL;
    if (!pose)
        return error_set(error, TAC_ERROR_NOT_FOUND, "they have no pose named \"%s\"", name ? name : "");
    limbs_relax(posable, false);
    posable->struck = pose->parts;
    for (segment part = SEGMENT_HEAD; part < SEGMENTS; part++)
        if (pose->parts & SEGMENT_BIT(part))
            posable->kept[part] = pose->turns[part];
    return true;
}
