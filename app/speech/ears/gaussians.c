#include "speech/ears/gaussians.h"

#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <string.h>

#define LEAST_VARIANCE 1e-4f /* pocketsphinx's own */
#define FRAMES_TO_FIT 48

static const int32_t SHAPE[] = {0x11223344,    PHONE_COUNT,   STREAM_COUNT,  MIXTURE_SIZE,
                                CEPSTRUM_SIZE, CEPSTRUM_SIZE, CEPSTRUM_SIZE, GAUSSIAN_VALUES};

static bool read_values(float *values, const char *folder, const char *name)
{
    char text[PATH_MAX];
    snprintf(text, sizeof text, "%s/%s", folder, name);
    FILE *file = fopen(text, "rb");
    if (!file)
        return false;
    bool headed = false;
    while (!headed && fgets(text, sizeof text, file))
        headed = strstr(text, "endhdr") != NULL;
    int32_t shape[sizeof SHAPE / sizeof *SHAPE];
    bool whole = headed && fread(shape, sizeof shape, 1, file) == 1 && memcmp(shape, SHAPE, sizeof shape) == 0 &&
                 fread(values, sizeof *values, GAUSSIAN_VALUES, file) == GAUSSIAN_VALUES;
    fclose(file);
    return whole;
}

bool gaussians_read(gaussians *self, const char *folder)
{
    if (!read_values(self->means, folder, "means") || !read_values(self->variances, folder, "variances"))
        return false;
    for (size_t i = 0; i < GAUSSIAN_VALUES; i++)
        self->variances[i] = fmaxf(self->variances[i], LEAST_VARIANCE);
    return true;
}

bool gaussians_write(const float *values, FILE *file)
{
    return fputs("s3\nversion 1.0\nendhdr\n", file) >= 0 && fwrite(SHAPE, sizeof SHAPE, 1, file) == 1 &&
           fwrite(values, sizeof *values, GAUSSIAN_VALUES, file) == GAUSSIAN_VALUES && fflush(file) == 0;
}

void accent_head(char heading[48], const gaussians *usual)
{
    uint32_t hash = 0;
    const unsigned char *bytes = (const unsigned char *)usual->means;
    for (size_t i = 0; i < sizeof usual->means; i++)
        hash = hash * 31 + bytes[i];
    memset(heading, 0, 48);
    snprintf(heading, 48, "tactus accent %d for %08" PRIx32 "\n", ACCENT_VERSION, hash);
}

bool gaussians_adapt(gaussians *self, const accent *change)
{
    char heading[sizeof change->heading];
    accent_head(heading, self);
    if (memcmp(heading, change->heading, sizeof heading) != 0)
        return false;
    for (size_t i = 0; i < GAUSSIAN_VALUES; i++) {
        self->means[i] += sqrtf(self->variances[i]) * ACCENT_MEAN_STEP * (float)change->means[i];
        self->variances[i] *= expf(ACCENT_VARIANCE_STEP * (float)change->variances[i]);
    }
    return true;
}

/* Keeps for each frame the least misfit so far, which is minus twice a log likelihood. */
static void fit_one(const gaussians *self, size_t at, float frames[CEPSTRUM_SIZE][FRAMES_TO_FIT], float *least)
{
    float misfits[FRAMES_TO_FIT] = {0};
    double volume = 1;
    for (int k = 0; k < CEPSTRUM_SIZE; k++) {
        float mean = self->means[at + k], weight = 1 / self->variances[at + k];
        volume *= self->variances[at + k];
        for (int i = 0; i < FRAMES_TO_FIT; i++)
            misfits[i] += (frames[k][i] - mean) * (frames[k][i] - mean) * weight;
    }
    float spread = (float)log(volume);
    for (int i = 0; i < FRAMES_TO_FIT; i++)
        least[i] = misfits[i] + spread < least[i] ? misfits[i] + spread : least[i];
}

/* Silence says nothing of the voice, so it takes frames evenly from among the louder ones. */
static void choose_frames(const cepstra *speech, float frames[STREAM_COUNT][CEPSTRUM_SIZE][FRAMES_TO_FIT])
{
    int loud = 0;
    for (int at = 0; at < speech->count; at++)
        loud += speech->frames[at][0] >= speech->mean[0];
    for (int at = 0, passed = 0, i = 0; at < speech->count; at++) {
        passed += speech->frames[at][0] >= speech->mean[0];
        for (; i < FRAMES_TO_FIT && i * loud < passed * FRAMES_TO_FIT; i++) {
            float streams[STREAM_COUNT][CEPSTRUM_SIZE];
            cepstra_get_streams(speech, at, streams);
            for (int k = 0; k < STREAM_COUNT * CEPSTRUM_SIZE; k++)
                frames[k / CEPSTRUM_SIZE][k % CEPSTRUM_SIZE][i] = streams[k / CEPSTRUM_SIZE][k % CEPSTRUM_SIZE];
        }
    }
}

float gaussians_fit(const gaussians *self, const cepstra *speech)
{
    float frames[STREAM_COUNT][CEPSTRUM_SIZE][FRAMES_TO_FIT] = {0}, total = 0;
    choose_frames(speech, frames);
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        float least[FRAMES_TO_FIT];
        for (int i = 0; i < FRAMES_TO_FIT; i++)
            least[i] = INFINITY;
        for (int each = 0; each < PHONE_COUNT * MIXTURE_SIZE; each++)
            fit_one(self, gaussian_at(each / MIXTURE_SIZE, stream, each % MIXTURE_SIZE), frames[stream], least);
        for (int i = 0; i < FRAMES_TO_FIT; i++)
            total += least[i];
    }
    return -0.5f * total / FRAMES_TO_FIT;
}
