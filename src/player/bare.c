#include "player/bare.h"

#include "physics/measure.h"

/* Curls, from straight at 0 to closed at 1. The whole fist closes and opens by its four fingers' mean. */
#define FIST_ON 0.6f
#define FIST_OFF 0.4f
#define POKING_CURL 0.4f

/* Solid parts move through the hand no faster than this, so that a misread finger flicks nothing. */
#define PART_SPEED 1.5f

const field bare_fields[] = {
    FIELD(bare_hand, joints, FIELD_FLOATS), FIELD(bare_hand, palm, FIELD_FLOATS), FIELD(bare_hand, tips, FIELD_FLOATS),
    FIELD(bare_hand, pinching, FIELD_BOOL), FIELD(bare_hand, fist, FIELD_BOOL),   {0},
};

/* From the bones' directions, which don't depend on the hand's size or the runtime's joint axes. */
static float curl_of(const tac_pose *joints, int finger)
{
    const float closed = 220 * DEGREES;
    const tac_pose *tip = &joints[finger_tip(finger)];
    float bend = 0;
    for (int i = -3; i < 0; i++)
        bend +=
            vec3_angle(vec3_sub(tip[i].position, tip[i - 1].position), vec3_sub(tip[i + 1].position, tip[i].position));
    return bend / closed;
}

void bare_track(bare_hand *bare, const hand_sample *input, const tac_tuning *tuning)
{
    for (int i = 0; i < TAC_HAND_JOINTS; i++)
        bare->joints[i] = pose_relative(input->pose, input->joints[i]);

    float curl = 0;
    for (int finger = FINGER_INDEX; finger < FINGERS; finger++)
        curl += curl_of(bare->joints, finger) / 4;
    bare->fist = curl > (bare->fist ? FIST_OFF : FIST_ON) &&
                 curl_of(bare->joints, FINGER_INDEX) > (bare->fist ? 0 : POKING_CURL);

    /* In a fist the thumb lies on the index finger, and that is no pinch. */
    float gap =
        vec3_distance(bare->joints[finger_tip(FINGER_THUMB)].position, bare->joints[finger_tip(FINGER_INDEX)].position);
    bare->pinching =
        bare->pinching ? gap < fmaxf(tuning->pinch_off, tuning->pinch_on) : gap < tuning->pinch_on && !bare->fist;
}

static tac_vec3 step_toward(tac_vec3 from, tac_vec3 to, float dt)
{
    /* Joints that are nowhere near the hand are a tracker's fault. */
    const float furthest = 0.25f;
    return vec3_add(from, vec3_limit(vec3_sub(vec3_limit(to, furthest), from), PART_SPEED * dt));
}

void bare_move_parts(bare_hand *bare, bool poke, float dt)
{
    /* A real palm is where the model's would be if their middle knuckles met. */
    int knuckle = finger_tip(FINGER_MIDDLE) - 3;
    bare->palm = step_toward(bare->palm, vec3_sub(bare->joints[knuckle].position, MIDDLE_KNUCKLE), dt);
    for (int finger = 0; finger < FINGERS; finger++) {
        bool solid = poke && curl_of(bare->joints, finger) < POKING_CURL;
        bare->tips[finger] =
            step_toward(bare->tips[finger], solid ? bare->joints[finger_tip(finger)].position : bare->palm, dt);
    }
}

tac_part palm_part(tac_vec3 centre)
{
    return (tac_part){.kind = TAC_PART_BOX, .pose = pose_at(centre), .size = PALM_SIZE};
}

void bare_reshape(physics *engine, physics_body body, const bare_hand *bare)
{
    tac_part parts[1 + FINGERS] = {palm_part(bare ? bare->palm : VEC3_ZERO)};
    for (int finger = 0; bare && finger < FINGERS; finger++)
        parts[1 + finger] = sphere_probe(bare->tips[finger], FINGER_RADIUS);
    physics_body_reshape(engine, body, parts, bare ? 1 + FINGERS : 1);
}
