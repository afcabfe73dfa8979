#include "mind/emotion.h"

#include "mind/senses/english.h"

#include <math.h>
#include <stdio.h>

/* Time constants, in seconds. */
#define MOOD_FADES 120.0f
#define TOUCH_TELLS 20.0f

#define MOST_CLAUSES 24 /* that are weighed, since that is done on the world's thread */

#define DRAINED_BELOW 0.12f
#define RECOVERED_ABOVE 0.4f

static void keep_in_range(emotion_state *self)
{
    self->valence = fminf(fmaxf(self->valence, -1), 1);
    self->energy = fminf(fmaxf(self->energy, 0), 1);
    self->drained = self->energy < (self->drained ? RECOVERED_ABOVE : DRAINED_BELOW);
}

/* By a share of the way to an end of the range, so that the tenth kind word does less than the first. */
static float nudge(float value, float low, float share)
{
    return value + fabsf(share) * ((share < 0 ? low : 1) - value);
}

void emotion_stir(emotion_state *self, emotion_stir_kind kind, float strength)
{
    static const struct {
        float valence, energy;
    } EFFECTS[] = {
        [STIR_STARTLE] = {-0.1f, 0.25f},       [STIR_PUSH] = {-0.12f, 0.03f}, [STIR_BLOW] = {-0.25f, 0.08f},
        [STIR_FALL] = {-0.3f, -0.2f},          [STIR_HUG] = {0.3f, 0.03f},    [STIR_KIND_WORDS] = {0.2f, 0.06f},
        [STIR_UNKIND_WORDS] = {-0.3f, -0.05f},
    };
    self->valence = nudge(self->valence, -1, EFFECTS[kind].valence * strength);
    self->energy = nudge(self->energy, 0, EFFECTS[kind].energy * strength);
    keep_in_range(self);
}

/* 1 for kind, -1 for unkind, or 0. */
static int weigh_clause(const english_clause *part)
{
    static const struct {
        int sign;
        bool describes; /* so it counts only when said of them */
        const char *phrases;
    } TONES[] = {
        {-1, false,
         "hate/despise/dislike you|shut up|get lost|go to hell|you suck/stink|sick/tired of you|screw you|"
         "nobody likes/loves you|leave me alone|cant stand you"},
        {-1, true,
         "stupid/idiot/dumb/moron/useless/worthless/ugly/boring/annoying/pathetic/awful/terrible/horrible/"
         "disgusting/worst/fool/loser/creepy/clumsy"},
        {1, false,
         "love/like/adore/missed/miss/appreciate/thank/trust you|thanks|well done|good/great/nice job/work|"
         "proud of you|good/glad/happy/nice/great to see/meet you|sorry|care about you"},
        {1, true,
         "wonderful/amazing/lovely/kind/sweet/clever/smart/brilliant/beautiful/great/best/awesome/funny/"
         "helpful/fantastic/nice/cute/friend"},
    };
    for (size_t i = 0; i < COUNT(TONES); i++) {
        int at = english_find(part, 0, MAX_WORDS, TONES[i].phrases);
        if (at < 0 ||
            (TONES[i].describes &&
             english_find_before(part, (size_t)at, "you re/are/look/seem/sound?|youre/ur",
                                 "so/such/a/an/the/my/really/very/too/just/being/quite/pretty/truly/not/never/"
                                 "always/absolutely/completely/good") < 0))
            continue;
        /* "Not stupid" is no praise, but "I don't like you" is unkind. */
        bool negated = english_find(part, 0, (size_t)at, ENGLISH_NEGATIONS) >= 0;
        return !negated ? TONES[i].sign : TONES[i].sign > 0 && !english_has(part, 0, "enough/thank/thanks") ? -1 : 0;
    }
    return 0;
}

void emotion_hear(emotion_state *self, const char *words)
{
    int sum = 0;
    english_clause part = {.next = words};
    for (int i = 0; i < MOST_CLAUSES && english_next(&part); i++)
        sum += part.quoted ? 0 : weigh_clause(&part);
    if (sum != 0)
        emotion_stir(self, sum > 0 ? STIR_KIND_WORDS : STIR_UNKIND_WORDS, 1);
}

static float approach(float value, float goal, float rate, float seconds)
{
    return value - (goal - value) * expm1f(-rate * seconds);
}

void emotion_pass(emotion_state *self, emotion_drive drive, float seconds)
{
    static const struct {
        float goal, seconds;
    } ENERGY[] = {
        [EXERTION_NONE] = {0.5f, 240},
        [EXERTION_RESTING] = {0.6f, 90},
        [EXERTION_WALKING] = {0, 400},
        [EXERTION_HARD] = {0, 90},
    };
    float pull = drive.comfort / TOUCH_TELLS, rate = fabsf(pull) + 1 / MOOD_FADES;
    self->valence = approach(self->valence, pull / rate, rate, seconds);
    self->energy = approach(self->energy, ENERGY[drive.exertion].goal, 1 / ENERGY[drive.exertion].seconds, seconds);
    keep_in_range(self);
}

const char *emotion_describe(emotion_state self, char words[EMOTION_WORDS_SIZE])
{
    float v = self.valence, e = self.energy;
    const char *mood = v > 0.55f    ? "very happy"
                       : v > 0.15f  ? "content"
                       : v > -0.15f ? "calm"
                       : v > -0.55f ? "uneasy"
                                    : "upset";
    const char *vigour = self.drained ? "drained, and in need of rest"
                         : e < 0.3f   ? "tired"
                         : e < 0.62f  ? "alert"
                         : v < -0.15f ? "on edge"
                                      : "lively";
    snprintf(words, EMOTION_WORDS_SIZE, "%s and %s", mood, vigour);
    return words;
}
