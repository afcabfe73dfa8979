/* Makes assets/espeak.accent, which fits pocketsphinx's model to espeak-ng's voices: accent FILE
 *
 * Each round aligns sentences with their phones, and moves every Gaussian toward the frames that it won.
 */
#include "parts.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define BEAM 120.0f
#define MEAN_PRIOR 4.0 /* frames' worth of trust in the usual model */
#define VARIANCE_PRIOR 20.0

enum {
    LESSON_COUNT = 2400,
    MAX_FRAMES = 1000,
    MAX_STATES = MAX_PHONES * STATES_A_PHONE,
};

static const int ROUNDS[] = {150, 150, 300, 600, 1200, LESSON_COUNT, LESSON_COUNT}; /* lessons in each */

static gaussians usual, fitted;
static gaussian_scorer scorer;
static double won[GAUSSIAN_VALUES / CEPSTRUM_SIZE], sums[GAUSSIAN_VALUES], squares[GAUSSIAN_VALUES];

void insist(bool so, const char *otherwise)
{
    if (!so) {
        fprintf(stderr, "accent: %s\n", otherwise);
        exit(1);
    }
}

/* ---- Aligning ---- */

/* One frame under one phone's Gaussians, as odds against the best of each stream. */
typedef struct phone_odds {
    float odds[STREAM_COUNT][MIXTURE_SIZE], log_best;
    bool known;
} phone_odds;

static void weigh(int phone, float streams[STREAM_COUNT][CEPSTRUM_SIZE], phone_odds *out)
{
    *out = (phone_odds){.known = true};
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        float best = -INFINITY, *odds = out->odds[stream];
        scorer_fit_mixture(&scorer, phone, stream, streams[stream], odds);
        for (int i = 0; i < MIXTURE_SIZE; i++)
            best = odds[i] > best ? odds[i] : best;
        for (int i = 0; i < MIXTURE_SIZE; i++)
            odds[i] = odds[i] > best - 12 ? expf(odds[i] - best) : 0;
        out->log_best += best;
    }
}

static float mix(const phone_odds *of, int senone, int stream)
{
    const float *weights = phones_get_weights(senone, stream);
    float sum = 0;
    for (int i = 0; i < MIXTURE_SIZE; i++)
        sum += weights[i] * of->odds[stream][i];
    return sum;
}

static int senone_of(const lesson *each, int state)
{
    return each->phones[state / STATES_A_PHONE].senones[state % STATES_A_PHONE];
}

/* How many states back its best forerunner is. */
static int choose_step(const lesson *each, const float *scores, int state)
{
    int step = state > 0 && scores[state - 1] > scores[state], over_pause = STATES_A_PHONE + 1;
    bool skips =
        state % STATES_A_PHONE == 0 && state >= over_pause && each->phones[state / STATES_A_PHONE - 1].optional;
    return skips && scores[state - over_pause] > scores[state - step] ? over_pause : step;
}

/* One step of Viterbi's search. Returns the best score. */
static float advance(const lesson *each, int frame, float least, float *scores, uint8_t *steps)
{
    static phone_odds seen[PHONE_COUNT];
    float streams[STREAM_COUNT][CEPSTRUM_SIZE], best = -INFINITY;
    cepstra_get_streams(&each->sound, frame, streams);
    for (int i = 0; i < PHONE_COUNT; i++)
        seen[i].known = false;
    for (int state = each->count * STATES_A_PHONE; state-- > 0;) {
        steps[state] = (uint8_t)choose_step(each, scores, state);
        float score = scores[state - steps[state]];
        scores[state] = -INFINITY;
        if (score < least)
            continue;
        int phone = each->phones[state / STATES_A_PHONE].phone;
        if (!seen[phone].known)
            weigh(phone, streams, &seen[phone]);
        for (int stream = 0; stream < STREAM_COUNT; stream++)
            score += logf(mix(&seen[phone], senone_of(each, state), stream));
        scores[state] = score + seen[phone].log_best;
        best = fmaxf(best, scores[state]);
    }
    return best;
}

static void count_frame(const lesson *each, int frame, int state)
{
    float streams[STREAM_COUNT][CEPSTRUM_SIZE];
    int phone = each->phones[state / STATES_A_PHONE].phone, senone = senone_of(each, state);
    phone_odds seen;
    cepstra_get_streams(&each->sound, frame, streams);
    weigh(phone, streams, &seen);
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        float total = mix(&seen, senone, stream);
        for (int i = 0; i < MIXTURE_SIZE; i++) {
            double share = phones_get_weights(senone, stream)[i] * seen.odds[stream][i] / total;
            size_t at = gaussian_at(phone, stream, i);
            won[at / CEPSTRUM_SIZE] += share;
            for (int k = 0; share > 0 && k < CEPSTRUM_SIZE; k++) {
                sums[at + k] += share * streams[stream][k];
                squares[at + k] += share * streams[stream][k] * streams[stream][k];
            }
        }
    }
}

/* Returns its log likelihood for each frame, or zero if it can't be aligned. */
static float study(const lesson *each)
{
    static uint8_t steps[MAX_FRAMES][MAX_STATES];
    float scores[MAX_STATES], best = 0;
    for (int i = 0; i < MAX_STATES; i++)
        scores[i] = i ? -INFINITY : 0;
    int frames = each->sound.count < MAX_FRAMES ? each->sound.count : 0, state = each->count * STATES_A_PHONE - 1;
    for (int frame = 0; frame < frames; frame++)
        best = advance(each, frame, best - BEAM, scores, steps[frame]);
    float score = scores[state];
    if (isinf(score))
        return 0;
    for (int frame = frames; frame-- > 0; state -= steps[frame][state])
        count_frame(each, frame, state);
    return score / (float)frames;
}

/* ---- Estimating ---- */

/* One coefficient of a phone's Gaussians. Those that won few frames move as the rest do. */
static void estimate(size_t first)
{
    double shift = 0, frames = MEAN_PRIOR;
    size_t end = first + (size_t)MIXTURE_SIZE * CEPSTRUM_SIZE;
    for (size_t at = first; at < end; at += CEPSTRUM_SIZE) {
        shift += sums[at] - won[at / CEPSTRUM_SIZE] * usual.means[at];
        frames += won[at / CEPSTRUM_SIZE];
    }
    for (size_t at = first; at < end; at += CEPSTRUM_SIZE) {
        double count = won[at / CEPSTRUM_SIZE];
        double mean = (sums[at] + MEAN_PRIOR * (usual.means[at] + shift / frames)) / (count + MEAN_PRIOR);
        double scatter = squares[at] - 2 * mean * sums[at] + count * mean * mean;
        double variance = (scatter + VARIANCE_PRIOR * usual.variances[at]) / (count + VARIANCE_PRIOR);
        fitted.means[at] = (float)mean;
        fitted.variances[at] = fmaxf((float)variance, 0.3f * usual.variances[at]);
    }
}

static void train(const lesson *lessons, int count)
{
    scorer_prepare(&scorer, &fitted);
    for (size_t at = 0; at < GAUSSIAN_VALUES; at++)
        won[at / CEPSTRUM_SIZE] = sums[at] = squares[at] = 0;
    int aligned = 0;
    float total = 0;
    for (int i = 0; i < count; i++) {
        float score = study(&lessons[i]);
        aligned += score != 0;
        total += score;
    }
    insist(aligned > 0, "no sentence could be aligned");
    printf("%d of %d sentences aligned, at %.2f a frame\n", aligned, count, total / (float)aligned);
    for (int mixture = 0; mixture < PHONE_COUNT * STREAM_COUNT; mixture++)
        for (size_t k = 0; k < CEPSTRUM_SIZE; k++)
            estimate(gaussian_at(mixture / STREAM_COUNT, mixture % STREAM_COUNT, 0) + k);
}

static int8_t quantise(float steps)
{
    return (int8_t)lroundf(fmaxf(-127, fminf(127, steps)));
}

static void save(const char *path)
{
    static accent made;
    accent_head(made.heading, &usual);
    for (size_t at = 0; at < GAUSSIAN_VALUES; at++) {
        made.means[at] = quantise((fitted.means[at] - usual.means[at]) / sqrtf(usual.variances[at]) / ACCENT_MEAN_STEP);
        made.variances[at] = quantise(logf(fitted.variances[at] / usual.variances[at]) / ACCENT_VARIANCE_STEP);
    }
    FILE *file = fopen(path, "wb");
    insist(file && fwrite(&made, sizeof made, 1, file) == 1 && fclose(file) == 0, "the file can't be written");
}

int main(int argc, char **argv)
{
    static lesson lessons[LESSON_COUNT];
    insist(argc == 2, "usage: accent FILE");
    insist(gaussians_read(&usual, ACOUSTIC_MODEL), "pocketsphinx's US English model isn't installed");
    fitted = usual;
    phones_load();
    lessons_make(lessons, LESSON_COUNT);
    for (size_t i = 0; i < sizeof ROUNDS / sizeof *ROUNDS; i++)
        train(lessons, ROUNDS[i]);
    save(argv[1]);
    return 0;
}
