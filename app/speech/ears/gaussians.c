#include "speech/ears/gaussians.h"

#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <string.h>

#define LEAST_VARIANCE 1e-4f /* pocketsphinx's own */
#define FRAMES_TO_FIT 30

static const int32_t SHAPE[] = {MODEL_BYTE_ORDER, PHONE_COUNT,   STREAM_COUNT,  MIXTURE_SIZE,
                                CEPSTRUM_SIZE,    CEPSTRUM_SIZE, CEPSTRUM_SIZE, GAUSSIAN_VALUES};

FILE *model_file_open(const char *folder, const char *name)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return fopen(path, "rb");
}

static bool read_values(float *values, const char *folder, const char *name)
{
    char text[256];
    FILE *file = model_file_open(folder, name);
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

void scorer_prepare(gaussian_scorer *self, const gaussians *from)
{
    for (int each = 0; each < PHONE_COUNT * STREAM_COUNT * MIXTURE_SIZE; each++) {
        int phone = each / MIXTURE_SIZE / STREAM_COUNT, stream = each / MIXTURE_SIZE % STREAM_COUNT,
            i = each % MIXTURE_SIZE;
        struct scorer_mixture *mixture = &self->mixtures[phone][stream];
        size_t at = gaussian_at(phone, stream, i);
        double volume = 1;
        for (int k = 0; k < CEPSTRUM_SIZE; k++) {
            mixture->means[k][i] = from->means[at + k];
            mixture->weights[k][i] = 0.5f / from->variances[at + k];
            volume *= from->variances[at + k];
        }
        mixture->heights[i] = (float)(-0.5 * log(volume));
    }
}

/* Sanitisers would make this, the innermost loop of hearing, ten times slower. */
__attribute__((no_sanitize("address", "undefined"))) void scorer_fit_mixture(const gaussian_scorer *self, int phone,
                                                                             int stream,
                                                                             const float values[CEPSTRUM_SIZE],
                                                                             float fits[restrict MIXTURE_SIZE])
{
    const struct scorer_mixture *mixture = &self->mixtures[phone][stream];
    memcpy(fits, mixture->heights, sizeof mixture->heights);
    for (int k = 0; k < CEPSTRUM_SIZE; k++) {
        for (int i = 0; i < MIXTURE_SIZE; i++) {
            float off = values[k] - mixture->means[k][i];
            fits[i] -= off * off * mixture->weights[k][i];
        }
    }
}

static float fit_frame(const gaussian_scorer *self, const cepstra *speech, int at)
{
    float streams[STREAM_COUNT][CEPSTRUM_SIZE], fits[MIXTURE_SIZE], total = 0;
    cepstra_get_streams(speech, at, streams);
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        float best = -INFINITY;
        for (int phone = 0; phone < PHONE_COUNT; phone++) {
            scorer_fit_mixture(self, phone, stream, streams[stream], fits);
            for (int i = 0; i < MIXTURE_SIZE; i++)
                best = fits[i] > best ? fits[i] : best;
        }
        total += best;
    }
    return total;
}

/* Silence says nothing of the voice, so it takes only louder frames. */
float scorer_fit_speech(const gaussian_scorer *self, const cepstra *speech)
{
    float total = 0, frames = 0;
    for (int at = 0; at < speech->count; at += 1 + speech->count / (2 * FRAMES_TO_FIT)) {
        if (speech->frames[at][0] >= speech->mean[0]) {
            total += fit_frame(self, speech, at);
            frames++;
        }
    }
    return frames > 0 ? total / frames : 0;
}
