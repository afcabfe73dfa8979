#include "speech/ears/senones.h"

#include <math.h>
#include <string.h>

#define BEST_COUNT 4      /* Gaussians of each mixture that are added up */
#define WORST_MISFIT 9.8f /* below the best of all: one odd frame shouldn't rule a word out */

/* ---- Reading ---- */

static bool take(FILE *file, void *to, size_t size)
{
    return fread(to, 1, size, file) == size;
}

/* A length, and that many bytes. Returns the length, or a negative number. */
static int32_t pass_text(FILE *file)
{
    int32_t length;
    return take(file, &length, sizeof length) && fseek(file, length, SEEK_CUR) == 0 ? length : -1;
}

static bool read_names(senone_model *self, FILE *file)
{
    long size = 0;
    for (int phone = 0; phone < PHONE_COUNT; phone++) {
        size_t length = 0;
        do {
            if (length == sizeof *self->names || !take(file, &self->names[phone][length], 1))
                return false;
        } while (self->names[phone][length++]);
        size += (long)length;
    }
    return fseek(file, -size & 3, SEEK_CUR) == 0;
}

static bool find_phones(senone_model *self)
{
    for (int i = 0; i < self->triphone_count; i++) {
        const triphone *each = &self->triphones[i];
        for (int state = 0; state < STATES_A_PHONE; state++) {
            int phone = i < PHONE_COUNT ? i : each->phone;
            int senone =
                (uint32_t)each->sequence < MAX_SEQUENCES ? self->sequences[each->sequence][state] : SENONE_COUNT;
            if (senone >= SENONE_COUNT || phone >= PHONE_COUNT)
                return false;
            self->phone_of[senone] = (uint8_t)phone;
        }
    }
    return true;
}

static bool read_triphones(senone_model *self, FILE *file)
{
    struct {
        uint32_t phones, triphones, states, phone_senones, senones, matrices, sequences, contexts, tree_nodes, silence;
    } counts;
    if (fseek(file, 8, SEEK_SET) != 0 || pass_text(file) < 0 || !take(file, &counts, sizeof counts) ||
        counts.phones != PHONE_COUNT || counts.states != STATES_A_PHONE || counts.senones != SENONE_COUNT ||
        counts.triphones > MAX_TRIPHONES || counts.sequences > MAX_SEQUENCES)
        return false;
    self->silence = (int)counts.silence;
    self->triphone_count = (int)counts.triphones;
    return read_names(self, file) && fseek(file, 8L * counts.tree_nodes, SEEK_CUR) == 0 &&
           take(file, self->triphones, counts.triphones * sizeof *self->triphones) && fseek(file, 4, SEEK_CUR) == 0 &&
           take(file, self->sequences, counts.sequences * sizeof *self->sequences) && find_phones(self);
}

static bool read_costs(senone_model *self, FILE *file)
{
    for (size_t cost = 0; cost <= UINT8_MAX; cost++)
        self->weights[cost] = expf(-SCORE_UNIT * (float)cost);
    while (pass_text(file) > 0)
        continue;
    int32_t shape[2];
    return take(file, shape, sizeof shape) && shape[0] == MIXTURE_SIZE && shape[1] == SENONE_COUNT &&
           take(file, self->costs, sizeof self->costs);
}

bool senones_read(senone_model *self, const char *folder)
{
    FILE *triphones = model_file_open(folder, "mdef"), *costs = model_file_open(folder, "sendump");
    bool whole = triphones && costs && read_triphones(self, triphones) && read_costs(self, costs);
    if (triphones)
        fclose(triphones);
    if (costs)
        fclose(costs);
    return whole;
}

/* ---- Scoring ---- */

/* A mixture's best Gaussians for one frame, best first. */
typedef struct best_gaussians {
    int which[BEST_COUNT];
    float fits[BEST_COUNT];
} best_gaussians;

static best_gaussians find_best(const gaussian_scorer *voice, int phone, int stream, const float *values)
{
    float fits[MIXTURE_SIZE];
    scorer_fit_mixture(voice, phone, stream, values, fits);
    best_gaussians best = {.fits = {-INFINITY, -INFINITY, -INFINITY, -INFINITY}};
    for (int i = 0; i < MIXTURE_SIZE; i++) {
        int at = BEST_COUNT - 1;
        if (fits[i] <= best.fits[at])
            continue;
        for (; at > 0 && fits[i] > best.fits[at - 1]; at--) {
            best.fits[at] = best.fits[at - 1];
            best.which[at] = best.which[at - 1];
        }
        best.fits[at] = fits[i];
        best.which[at] = i;
    }
    return best;
}

/* Multiplies each senone's likelihood by this stream's. */
static void score_stream(const senone_model *self, const gaussian_scorer *voice, int stream, const float *values,
                         float likelihoods[SENONE_COUNT])
{
    best_gaussians best[PHONE_COUNT];
    float top = -INFINITY;
    for (int phone = 0; phone < PHONE_COUNT; phone++) {
        best[phone] = find_best(voice, phone, stream, values);
        top = fmaxf(top, best[phone].fits[0]);
    }
    for (int senone = 0, end = 0; senone < SENONE_COUNT;) {
        const best_gaussians *own = &best[self->phone_of[senone]];
        while (end < SENONE_COUNT && self->phone_of[end] == self->phone_of[senone])
            end++;
        const uint8_t *costs[BEST_COUNT];
        float odds[BEST_COUNT];
        for (int i = 0; i < BEST_COUNT; i++) {
            costs[i] = self->costs[stream][own->which[i]];
            odds[i] = expf(fmaxf(own->fits[i] - top, -WORST_MISFIT));
        }
        for (; senone < end; senone++)
            likelihoods[senone] *=
                odds[0] * self->weights[costs[0][senone]] + odds[1] * self->weights[costs[1][senone]] +
                odds[2] * self->weights[costs[2][senone]] + odds[3] * self->weights[costs[3][senone]];
    }
}

static void score_frame(const senone_model *self, const gaussian_scorer *voice, const cepstra *speech, int at,
                        int16_t costs[SENONE_COUNT])
{
    float streams[STREAM_COUNT][CEPSTRUM_SIZE], likelihoods[SENONE_COUNT], top = 0;
    cepstra_get_streams(speech, at, streams);
    for (int senone = 0; senone < SENONE_COUNT; senone++)
        likelihoods[senone] = 1e30f; /* so that the product stays in range */
    for (int stream = 0; stream < STREAM_COUNT; stream++)
        score_stream(self, voice, stream, streams[stream], likelihoods);
    for (int senone = 0; senone < SENONE_COUNT; senone++)
        top = likelihoods[senone] > top ? likelihoods[senone] : top;
    float best = logf(top);
    for (int senone = 0; senone < SENONE_COUNT; senone++)
        costs[senone] = (int16_t)((best - logf(likelihoods[senone])) * (1 / SCORE_UNIT));
}

bool senones_score(const senone_model *self, const gaussian_scorer *voice, const cepstra *speech, FILE *file)
{
    const int32_t byte_order = MODEL_BYTE_ORDER;
    fprintf(file, "s3\nversion 0.1\nn_sen %d\nlogbase 1.0001\nendhdr\n", SENONE_COUNT);
    fwrite(&byte_order, sizeof byte_order, 1, file);
    for (int at = 0; at < speech->count; at++) {
        int16_t row[1 + SENONE_COUNT];
        row[0] = SENONE_COUNT;
        score_frame(self, voice, speech, at, row + 1);
        fwrite(row, sizeof row, 1, file);
    }
    return fflush(file) == 0 && !ferror(file);
}
