#include "character/face.h"

#include "character/character.h"
#include "rig/blink.h"

/* Seconds to go all the way. */
#define FEELING_SECONDS 0.25f
#define VISEME_SECONDS 0.06f
#define SACCADE_SECONDS 0.04f

/* Beyond this to the side, or up or down, the eyes give up. */
#define WIDEST_GAZE (70 * DEGREES)

const field face_fields[] = {
    FIELD(face, wanted, FIELD_FLOATS),
    FIELD(face, seconds, FIELD_DOUBLE),
    FIELD(face, reflex, FIELD_FLOATS),
    FIELD(face, eased, FIELD_FLOATS),
    FIELD(face, shown, FIELD_FLOATS),
    FIELD(face, gaze, FIELD_FLOATS),
    {0},
};

void face_express(face *look, tac_expression expression, float weight, float seconds)
{
    look->wanted[expression] = weight == TAC_ZERO ? 0 : weight;
    look->seconds[expression] = seconds;
}

bool face_is_speaking(const face *look)
{
    for (tac_expression viseme = TAC_EXPRESSION_AA; viseme <= TAC_EXPRESSION_OH; viseme++)
        if (look->shown[viseme] > 0)
            return true;
    return false;
}

static float mapped(const gaze_map *map, int way, float angle)
{
    return angle > 0 ? map->output[way] * clamp(angle / greater(map->input[way], 1e-3f), 0, 1) : 0;
}

static void turn_eyes(character *self)
{
    const gaze_map *map = &self->def->avatar->gaze;
    face *look = &self->state.look;
    float left = look->gaze[0], up = look->gaze[1];
    if (map->by_expression) {
        look->shown[TAC_EXPRESSION_LOOK_LEFT] += mapped(map, GAZE_OUTER, left);
        look->shown[TAC_EXPRESSION_LOOK_RIGHT] += mapped(map, GAZE_OUTER, -left);
        look->shown[TAC_EXPRESSION_LOOK_UP] += mapped(map, GAZE_UP, up);
        look->shown[TAC_EXPRESSION_LOOK_DOWN] += mapped(map, GAZE_DOWN, -up);
        return;
    }
    float pitch = mapped(map, GAZE_UP, up) - mapped(map, GAZE_DOWN, -up);
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        tac_bone eye = bone_on(side, TAC_BONE_LEFT_EYE);
        float yaw = mapped(map, side == TAC_LEFT ? GAZE_OUTER : GAZE_INNER, left) -
                    mapped(map, side == TAC_LEFT ? GAZE_INNER : GAZE_OUTER, -left);
        if (skeleton_has(character_bones(self), eye))
            self->state.joints[eye].rotation = quat_mul(self->state.joints[TAC_BONE_HEAD].rotation,
                                                        quat_mul(quat_about(VEC3_UP, yaw), quat_about(VEC3_X, pitch)));
    }
}

void face_move_lips(character *self)
{
    character_state *state = &self->state;
    for (tac_expression i = TAC_EXPRESSION_AA; i <= TAC_EXPRESSION_OH; i++)
        state->look.shown[i] = greater(greater(state->look.eased[i], state->act.expressions[i]),
                                       state->lips.shapes[i - TAC_EXPRESSION_AA]);
}

void face_update(character *self, const tac_vec3 *watched, double time, float dt)
{
    face *look = &self->state.look;
    for (tac_expression i = 0; i < (tac_expression)EXPRESSIONS; i++) {
        if (look->seconds[i] > 0 && look->seconds[i] <= dt)
            look->wanted[i] = 0;
        look->seconds[i] = fmax(look->seconds[i] - dt, 0);
        look->eased[i] = move_toward(look->eased[i], greater(look->wanted[i], look->reflex[i]),
                                     dt / (i < TAC_EXPRESSION_AA ? FEELING_SECONDS : VISEME_SECONDS));
        look->shown[i] = greater(look->eased[i], self->state.act.expressions[i]);
    }
    face_move_lips(self);
    mood_show(&self->state.mood, self->state.lips.talking, look->shown);
    look->shown[TAC_EXPRESSION_BLINK] = greater(look->shown[TAC_EXPRESSION_BLINK], blink_at(self->def->name, time));

    tac_vec3 seen = watched ? pose_unapply(character_eyes(self), *watched) : VEC3_FORWARD;
    if (vec3_angle(seen, VEC3_FORWARD) > WIDEST_GAZE)
        seen = VEC3_FORWARD;
    const float wanted[2] = {yaw_toward(seen), pitch_toward(seen)};
    for (int i = 0; i < 2; i++)
        look->gaze[i] = move_toward(look->gaze[i], wanted[i],
                                    greater(1e-4f, fabsf(wanted[i] - look->gaze[i]) * smoothing(dt, SACCADE_SECONDS)));
    turn_eyes(self);
    for (int i = 0; i < EXPRESSIONS; i++)
        look->shown[i] = clamp(look->shown[i], 0, 1);
}
