#include "character/mouthing.h"

#include "base/vecmath.h"
#include "character/vowels.h"

#include <string.h>

/* Lips lag by this long, so they take each key that much early. */
#define LIP_SECONDS 0.03f
#define SHUT 0.01f

/* A last key that isn't closed is held for this long. */
#define LAST_SHAPE_SECONDS 0.1f

static const field track_fields[] = {
    FIELD(mouth_track, count, FIELD_UINTS),
    FIELD(mouth_track, seconds, FIELD_FLOATS),
    FIELD(mouth_track, keys, FIELD_SOME_FLOATS),
    {0},
};

const field mouthing_fields[] = {
    FIELD_OF(mouthing, track, mouth_track, track_fields),
    FIELD(mouthing, time, FIELD_FLOATS),
    FIELD(mouthing, passed, FIELD_UINTS),
    FIELD(mouthing, shapes, FIELD_FLOATS),
    FIELD(mouthing, talking, FIELD_FLOATS),
    FIELD(mouthing, loud, FIELD_FLOATS),
    FIELD(mouthing, was_loud, FIELD_FLOATS),
    {0},
};

bool mouthing_is_sound(const mouthing *lips)
{
    return lips->track.count <= TAC_MAX_VISEMES && lips->passed <= lips->track.count;
}

static void hush(mouthing *lips)
{
    memset(&lips->track, 0, sizeof lips->track);
    lips->time = 0;
    lips->passed = 0;
}

void mouthing_begin(mouthing *lips, const tac_command *command)
{
    mouth_track *track = &lips->track;
    hush(lips);
    if (!command->text)
        return;
    if (command->viseme_count == 0) {
        vowels_guess(command->text, command->seconds, track);
        return;
    }
    for (const tac_viseme *key = command->visemes; track->count < command->viseme_count; key++) {
        track->keys[track->count++] = (mouth_key){key->time, (float)key->shape, key->weight};
        track->seconds = key->time + (key->weight > 0 ? LAST_SHAPE_SECONDS : 0);
    }
    if (command->seconds > 0)
        track->seconds = command->seconds;
}

void mouthing_update(mouthing *lips, float dt)
{
    const mouth_track *track = &lips->track;
    if (track->seconds > 0)
        lips->time += dt;
    if (track->count > 0 && lips->time >= track->seconds)
        hush(lips);
    while (lips->passed < track->count && track->keys[lips->passed].time <= lips->time + LIP_SECONDS)
        lips->passed++;

    mouth_key now = lips->passed ? track->keys[lips->passed - 1] : (mouth_key){0};
    float open = 0;
    for (int i = 0; i < MOUTH_SHAPES; i++) {
        float wanted = now.shape == (float)(TAC_EXPRESSION_AA + i) ? now.weight : 0;
        float next = lerp(lips->shapes[i], wanted, smoothing(dt, LIP_SECONDS));
        open += lips->shapes[i] = wanted == 0 && next < SHUT ? 0 : next;
    }
    lips->talking = move_toward(lips->talking, track->count > 0, dt / 0.5f);
    lips->loud = lips->talking > 0 ? lerp(lips->loud, open, smoothing(dt, 0.15f)) : 0;
    lips->was_loud = lips->talking > 0 ? lerp(lips->was_loud, open, smoothing(dt, 0.6f)) : 0;
}

static float swaying(double time, double period)
{
    return sinf(2 * PI * (float)fmod(time / period, 1));
}

void mouthing_bear(const mouthing *lips, double time, float size, keyframe *bearing)
{
    float share = size * smoothstep(lips->talking);
    bearing->head.bend += share * (12 * (lips->loud - lips->was_loud) + swaying(time, 1.3));
    bearing->head.turn += share * (1.6f * swaying(time, 3.7) + 0.8f * swaying(time, 1.7));
    bearing->head.lean += share * 1.5f * swaying(time, 4.9);
}
