#include "speech/ears/spectrum.h"

#include <math.h>
#include <pthread.h>
#include <string.h>

const int BAND_STARTS[BAND_COUNT + 1] = {4, 8, 12, 17, 22, 28, 35, 43, 52, 63, 76, 91, 108, 127, 148, 171, 196, 224};

static float complex turns[HISTORY_LENGTH / 2];
static float taper[FRAME_LENGTH]; /* Hann's, whose squares add up to one */
static pthread_once_t tables_once = PTHREAD_ONCE_INIT;

static void make_tables(void)
{
    for (int i = 0; i < HISTORY_LENGTH / 2; i++)
        turns[i] = (float complex)cexp(-2 * M_PI * I * i / HISTORY_LENGTH);
    for (int i = 0; i < FRAME_LENGTH; i++)
        taper[i] = (float)((1 - cos(2 * M_PI * (i + 0.5) / FRAME_LENGTH)) / sqrt(1.5 * FRAME_LENGTH));
}

static void reverse_bits(float complex *values, int count)
{
    for (int i = 1, j = 0; i < count; i++) {
        int bit = count / 2;
        for (; j & bit; bit /= 2)
            j ^= bit;
        j ^= bit;
        if (i < j) {
            float complex kept = values[i];
            values[i] = values[j];
            values[j] = kept;
        }
    }
}

void fourier_transform(float complex *values, int count, bool inverse)
{
    pthread_once(&tables_once, make_tables);
    for (int i = 0; inverse && i < count; i++)
        values[i] = conjf(values[i]) / (float)count;
    reverse_bits(values, count);
    for (int half = 1, stride = HISTORY_LENGTH / 2; half < count; half *= 2, stride /= 2) {
        for (int first = 0; first < count; first += 2 * half) {
            for (int i = first, turn = 0; i < first + half; i++, turn += stride) {
                float complex turned = values[i + half] * turns[turn], kept = values[i];
                values[i] = kept + turned;
                values[i + half] = kept - turned;
            }
        }
    }
    for (int i = 0; inverse && i < count; i++)
        values[i] = conjf(values[i]);
}

void spectrum_take(const sound_history *sound, int ago, float complex bins[BIN_COUNT])
{
    pthread_once(&tables_once, make_tables);
    float complex frame[FOURIER_LENGTH] = {0};
    for (int i = 0; i < FRAME_LENGTH; i++)
        frame[i] = taper[i] * history_get(sound, ago + FRAME_LENGTH - 1 - i);
    fourier_transform(frame, FOURIER_LENGTH, false);
    memcpy(bins, frame, BIN_COUNT * sizeof *bins);
}

void spectrum_play(const float complex bins[BIN_COUNT], float overlap[FRAME_LENGTH], float samples[HOP])
{
    float complex frame[FOURIER_LENGTH];
    for (int k = 0; k < FOURIER_LENGTH; k++)
        frame[k] = k < BIN_COUNT ? bins[k] : conjf(bins[FOURIER_LENGTH - k]);
    fourier_transform(frame, FOURIER_LENGTH, true);
    for (int i = 0; i < FRAME_LENGTH; i++)
        overlap[i] = (i + HOP < FRAME_LENGTH ? overlap[i + HOP] : 0) + HOP * taper[i] * crealf(frame[i]);
    memcpy(samples, overlap, HOP * sizeof *samples);
}

float band_sum(const float powers[BIN_COUNT], int band)
{
    float sum = 0;
    for (int k = BAND_STARTS[band]; k < BAND_STARTS[band + 1]; k++)
        sum += powers[k];
    return sum;
}
