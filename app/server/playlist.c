#include "server/playlist.h"

#include "speech/audio.h"

#include <math.h>
#include <opus.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define AHEAD_SECONDS 1.0  /* that a piece may be sent early, which a stall of the network or the page can use up */
#define LATE_SECONDS 1.0   /* after which it isn't sent */
#define LINGER_SECONDS 2.0 /* that a sentence is kept after its end, for a microphone's sound that is late */

/* Positions are at a rate that both divide, so that sentences join exactly. */
#define FINE_RATE 48000
#define VOICE_STEP ((int64_t)FINE_RATE / VOICE_RATE)
#define MICROPHONE_STEP ((int64_t)FINE_RATE / MICROPHONE_RATE)

struct soundbite {
    atomic_int owners;
    char character[TAC_NAME_SIZE];
    double start;
    OpusEncoder *encoder;
    jtext opus; /* as far as it has been encoded */
    size_t count;
    int16_t samples[];
};

soundbite *soundbite_create(const char *character, const int16_t *samples, size_t count, double now)
{
    soundbite *self = calloc(1, sizeof *self + count * sizeof *samples);
    if (!self)
        return NULL;
    atomic_init(&self->owners, 1);
    snprintf(self->character, sizeof self->character, "%s", character);
    self->start = now;
    self->count = count;
    if (count > 0)
        memcpy(self->samples, samples, count * sizeof *samples);
    return self;
}

void soundbite_release(soundbite *self)
{
    if (!self || --self->owners > 0)
        return;
    opus_encoder_destroy(self->encoder);
    jtext_free(&self->opus);
    free(self);
}

/* Its transform coder alone, at a constant rate: that takes under a millisecond for a piece. */
static bool start_encoder(soundbite *self)
{
    self->encoder = opus_encoder_create(VOICE_RATE, 1, OPUS_APPLICATION_RESTRICTED_LOWDELAY, NULL);
    return self->encoder && opus_encoder_ctl(self->encoder, OPUS_SET_VBR(0)) == OPUS_OK &&
           opus_encoder_ctl(self->encoder, OPUS_SET_BITRATE(OPUS_BITRATE_MAX)) == OPUS_OK &&
           opus_encoder_ctl(self->encoder, OPUS_SET_COMPLEXITY(2)) == OPUS_OK;
}

/* Returns the size of the packets that hold the samples up to `end`, or zero if they can't be made. */
static size_t encode_until(soundbite *self, size_t end)
{
    size_t size = (end + PACKET_OPUS_LENGTH - 1) / PACKET_OPUS_LENGTH * PACKET_OPUS_SIZE;
    self->opus.failed |= !self->encoder && !start_encoder(self);
    while (!self->opus.failed && self->opus.size < size) {
        int16_t samples[PACKET_OPUS_LENGTH] = {0};
        size_t first = self->opus.size / PACKET_OPUS_SIZE * PACKET_OPUS_LENGTH, left = self->count - first;
        memcpy(samples, self->samples + first,
               (left < PACKET_OPUS_LENGTH ? left : PACKET_OPUS_LENGTH) * sizeof *samples);
        unsigned char *at = (unsigned char *)jtext_extend(&self->opus, PACKET_OPUS_SIZE);
        self->opus.failed =
            !at || opus_encode(self->encoder, samples, PACKET_OPUS_LENGTH, at, PACKET_OPUS_SIZE) != PACKET_OPUS_SIZE;
    }
    return self->opus.failed ? 0 : size;
}

static bool write_as_opus(voice_packet *piece, soundbite *bite, double lead, size_t first, size_t count)
{
    _Static_assert(PACKET_MAX_VOICE % PACKET_OPUS_LENGTH == 0, "a piece begins with a packet");
    size_t start = first / PACKET_OPUS_LENGTH * PACKET_OPUS_SIZE, end = encode_until(bite, first + count);
    if (end > 0)
        packet_write_opus(piece, PACKET_OPUS_VOICE, bite->character, (uint16_t)lround(1000 * fmax(lead, 0)),
                          bite->opus.data + start, end - start);
    return end > 0;
}

static double time_of(const soundbite *bite, size_t sample)
{
    return bite->start + (double)sample / VOICE_RATE;
}

static void drop(playlist *self, size_t index)
{
    soundbite_release(self->entries[index].bite);
    self->count--;
    memmove(self->entries + index, self->entries + index + 1, (self->count - index) * sizeof *self->entries);
}

void playlist_add(playlist *self, soundbite *bite)
{
    if (self->count == PLAYLIST_SIZE)
        drop(self, 0);
    bite->owners++;
    self->entries[self->count++] = (playlist_entry){.bite = bite, .opus = self->opus};
}

void playlist_hush(playlist *self, hushed_voices which)
{
    for (size_t i = self->count; i-- > 0;)
        if (which & (self->entries[i].bite->character[0] ? HUSH_CHARACTERS : HUSH_COMPUTER))
            drop(self, i);
}

static void pass_time(playlist *self, double now)
{
    for (size_t i = self->count; i-- > 0;) {
        playlist_entry *each = &self->entries[i];
        while (each->sent < each->bite->count && time_of(each->bite, each->sent) < now - LATE_SECONDS)
            each->sent += PACKET_MAX_VOICE;
        if (time_of(each->bite, each->bite->count) < now - LINGER_SECONDS)
            drop(self, i);
    }
}

/* As a client plays it: straight after an earlier sentence in the same voice, or else when it comes. */
static void line_up(playlist *self, playlist_entry *entry)
{
    int64_t wait = 0;
    for (const playlist_entry *earlier = self->entries; earlier < entry; earlier++) {
        int64_t left = VOICE_STEP * (int64_t)earlier->bite->count - earlier->position;
        if (earlier->begun && left > wait && strcmp(earlier->bite->character, entry->bite->character) == 0)
            wait = left;
    }
    entry->begun = true;
    entry->position = VOICE_STEP * (int64_t)entry->sent - wait;
}

void playlist_take(playlist *self, double now, voice_packet *piece)
{
    pass_time(self, now);
    playlist_entry *next = NULL;
    double due = now + AHEAD_SECONDS;
    for (playlist_entry *each = self->entries; each < self->entries + self->count; each++) {
        if (each->sent < each->bite->count && time_of(each->bite, each->sent) < due) {
            next = each;
            due = time_of(each->bite, each->sent);
        }
    }
    piece->size = 0;
    if (!next)
        return;
    if (!next->begun)
        line_up(self, next);
    size_t left = next->bite->count - next->sent, count = left < PACKET_MAX_VOICE ? left : PACKET_MAX_VOICE;
    if (!next->opus || !write_as_opus(piece, next->bite, due - now, next->sent, count))
        packet_write_voice(piece, next->bite->character, due - now, next->bite->samples + next->sent, count);
    next->sent += count;
}

/* ---- What a microphone may hear of it ---- */

/* Half of a low-pass filter for 7 kHz, at the fine rate: a sinc in a Hamming window. */
static const float TAPS[] = {0.58333f, 0.50060f, 0.29670f, 0.07491f,  -0.06886f, -0.10043f, -0.05372f, 0.00748f,
                             0.03721f, 0.02942f, 0.00600f, -0.01002f, -0.01139f, -0.00470f, 0.00135f,  0.00348f};

static float resample_at(const soundbite *bite, int64_t position)
{
    const int64_t reach = sizeof TAPS / sizeof *TAPS - 1;
    int64_t first = position > reach ? (position - reach + VOICE_STEP - 1) / VOICE_STEP : 0;
    float sum = 0;
    for (int64_t i = first; VOICE_STEP * i <= position + reach && i < (int64_t)bite->count; i++)
        sum += TAPS[llabs(VOICE_STEP * i - position)] * (float)bite->samples[i];
    return sum;
}

void playlist_catch_up(playlist *self, double now)
{
    for (playlist_entry *each = self->entries; each < self->entries + self->count; each++)
        each->position = llround((now - each->bite->start) * FINE_RATE);
}

void playlist_echo(playlist *self, int16_t *reference, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        float sum = 0;
        for (playlist_entry *each = self->entries; each < self->entries + self->count; each++) {
            sum += each->begun ? resample_at(each->bite, each->position) : 0;
            each->position += MICROPHONE_STEP;
        }
        reference[i] = (int16_t)lrintf(fmaxf(INT16_MIN, fminf(sum, INT16_MAX)));
    }
}
