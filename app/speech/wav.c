#include "speech/wav.h"

#include "wire/failure.h"

#include <math.h>
#include <speex/speex_resampler.h>
#include <stdlib.h>
#include <string.h>

#define FORMAT_WHOLE 1
#define FORMAT_FLOAT 3
#define FORMAT_EXTENSIBLE 0xfffe

typedef struct wav_format {
    uint32_t kind, channels, rate, width; /* bytes in one channel's sample */
} wav_format;

static uint32_t read_number(const uint8_t *at, size_t width)
{
    uint32_t number = 0;
    while (width-- > 0)
        number = number << 8 | at[width];
    return number;
}

static wav_format read_format(const uint8_t *at, size_t size)
{
    if (size < 16)
        return (wav_format){0};
    wav_format format = {read_number(at, 2), read_number(at + 2, 2), read_number(at + 4, 4),
                         read_number(at + 14, 2) / 8};
    if (format.kind == FORMAT_EXTENSIBLE && size >= 26)
        format.kind = read_number(at + 24, 2);
    return format;
}

static bool is_readable(wav_format format)
{
    bool whole = format.kind == FORMAT_WHOLE && format.width >= 1 && format.width <= 4;
    return (whole || (format.kind == FORMAT_FLOAT && format.width == 4)) && format.channels >= 1 &&
           format.channels <= 8 && format.rate >= 8000 && format.rate <= 192000;
}

/* From -1 to 1. */
static float read_sample(const uint8_t *at, wav_format format)
{
    uint32_t bits = read_number(at, format.width);
    if (format.kind == FORMAT_FLOAT) {
        float value;
        memcpy(&value, &bits, sizeof value);
        return isfinite(value) ? fminf(fmaxf(value, -1), 1) : 0;
    }
    if (format.width == 1)
        return ((float)bits - 128) / 128;
    return (float)(int32_t)(bits << (32 - 8 * format.width)) / 2147483648.0f;
}

static bool read_samples(const uint8_t *at, size_t size, wav_format format, waveform *read, tac_error *error)
{
    if (!is_readable(format))
        return failure(error, TAC_ERROR_INVALID, "the WAV file isn't plain PCM at 8 to 192 kHz");
    size_t count = size / (format.width * format.channels);
    int16_t *samples = calloc(count + 1, sizeof *samples);
    if (!samples)
        return failure(error, TAC_ERROR_MEMORY, "out of memory");
    for (size_t i = 0; i < count; i++) {
        float sum = 0;
        for (uint32_t channel = 0; channel < format.channels; channel++, at += format.width)
            sum += read_sample(at, format);
        samples[i] = (int16_t)fminf(roundf(sum / (float)format.channels * 32768), INT16_MAX);
    }
    *read = (waveform){samples, count, format.rate};
    return true;
}

bool wav_read(const void *bytes, size_t size, waveform *read, tac_error *error)
{
    const uint8_t *file = bytes;
    if (size < 12 || memcmp(file, "RIFF", 4) != 0 || memcmp(file + 8, "WAVE", 4) != 0)
        return failure(error, TAC_ERROR_INVALID, "the sound isn't a WAV file");
    wav_format format = {0};
    for (size_t at = 12; at + 8 <= size;) {
        size_t stated = read_number(file + at + 4, 4), left = size - at - 8, length = stated < left ? stated : left;
        if (memcmp(file + at, "data", 4) == 0)
            return read_samples(file + at + 8, stated ? length : left, format, read, error);
        if (memcmp(file + at, "fmt ", 4) == 0)
            format = read_format(file + at + 8, length);
        at += 8 + length + length % 2;
    }
    return failure(error, TAC_ERROR_INVALID, "the WAV file ends before its samples");
}

bool wav_read_bare(const void *bytes, size_t size, uint32_t rate, waveform *read, tac_error *error)
{
    return read_samples(bytes, size, (wav_format){FORMAT_WHOLE, 1, rate, 2}, read, error);
}

bool waveform_resample(waveform *self, uint32_t rate)
{
    if (self->rate == rate)
        return true;
    size_t count = (size_t)((uint64_t)self->count * rate / self->rate);
    int16_t *samples = calloc(count + 1, sizeof *samples);
    SpeexResamplerState *filter = speex_resampler_init(1, self->rate, rate, SPEEX_RESAMPLER_QUALITY_DEFAULT, NULL);
    bool ok = samples && filter;
    if (ok) {
        /* The filter's delay is skipped at the start, and so its last samples need silence to push them out. */
        spx_uint32_t taken = (spx_uint32_t)self->count, made = (spx_uint32_t)count;
        speex_resampler_skip_zeros(filter);
        speex_resampler_process_int(filter, 0, self->samples, &taken, samples, &made);
        spx_uint32_t silence = (spx_uint32_t)speex_resampler_get_input_latency(filter) + 1;
        spx_uint32_t rest = (spx_uint32_t)count - made;
        speex_resampler_process_int(filter, 0, NULL, &silence, samples + made, &rest);
    }
    if (filter)
        speex_resampler_destroy(filter);
    free(ok ? self->samples : samples);
    if (ok)
        *self = (waveform){samples, count, rate};
    return ok;
}
