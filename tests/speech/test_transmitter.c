/* What comes out of a decoder, for a microphone's sound. */
#include "speech/audio.h"
#include "speech/transmitter.h"
#include "support/check.h"
#include "wire/clock.h"

#include <opus.h>
#include <stdatomic.h>
#include <string.h>

enum {
    PACKET = MICROPHONE_RATE / 50,
    LENGTH = 3 * MICROPHONE_RATE,
    ENDING = MICROPHONE_RATE / 2, /* a loud note, by which the end is known */
};

static int16_t heard[LENGTH + ENDING], played[LENGTH + ENDING], decoded[LENGTH + ENDING];
static atomic_int last_number;
static int packets; /* before the ending */

static void take_packet(void *user, uint16_t number, const unsigned char *opus, size_t size)
{
    int first = number * PACKET;
    packets += opus_decode(user, opus, (int)size, decoded + first, PACKET, 0) == PACKET && first < LENGTH;
    last_number = number;
}

static int16_t note_at(int sample, double hertz)
{
    return (int16_t)(8000 * sin(2 * M_PI * hertz * sample / MICROPHONE_RATE));
}

static void transmit_all(void)
{
    for (int i = LENGTH; i < LENGTH + ENDING; i++)
        heard[i] = (int16_t)(3 * note_at(i, 700));
    memset(decoded, 0, sizeof decoded);
    last_number = packets = 0;
    OpusDecoder *decoder = opus_decoder_create(MICROPHONE_RATE, 1, NULL);
    transmitter *live = transmitter_create(take_packet, decoder);
    transmitter_feed(live, heard, played, LENGTH + ENDING);
    for (double deadline = clock_now() + 60; last_number < LENGTH / PACKET && clock_now() < deadline;)
        clock_sleep_until(clock_now() + 0.002);
    transmitter_destroy(live);
    opus_decoder_destroy(decoder);
    assert_true(last_number >= LENGTH / PACKET);
}

/* Of the last second before the ending, in decibels. */
static double level_of(const int16_t *sound)
{
    double sum = 1;
    for (int i = LENGTH - MICROPHONE_RATE; i < LENGTH; i++)
        sum += (double)sound[i] * sound[i];
    return 10 * log10(sum);
}

TEST(a_held_note_keeps_its_pitch_and_loudness)
{
    for (int i = 0; i < LENGTH; i++)
        heard[i] = note_at(i, 440);
    transmit_all();
    int crossings = 0;
    for (int i = LENGTH - MICROPHONE_RATE; i < LENGTH; i++)
        crossings += decoded[i - 1] < 0 && decoded[i] >= 0;
    assert_near(crossings, 440, 2);
    assert_near(level_of(decoded), level_of(heard), 1.5);
}

TEST(a_quiet_room_sends_nothing)
{
    uint32_t noise = 1;
    for (int i = 0; i < LENGTH; i++)
        heard[i] = (int16_t)((int)((noise = noise * 1664525U + 1013904223U) >> 25) - 64);
    transmit_all();
    assert_int_equal(packets, 0);
}

/* Syllables whose pitch glides, 120 ms late and at half the strength. */
TEST(the_loudspeakers_echo_is_not_sent_back)
{
    const int lag = MICROPHONE_RATE * 12 / 100;
    double phase = 0;
    for (int i = 0; i < LENGTH; i++) {
        double time = (double)i / MICROPHONE_RATE, sum = 0;
        phase += 2 * M_PI * (140 + 40 * sin(7 * time) + 15 * sin(17 * time)) / MICROPHONE_RATE;
        for (int harmonic = 1; harmonic < 16; harmonic++)
            sum += sin(harmonic * phase) / harmonic;
        played[i] = (int16_t)(6000 * sum * fmax(sin(22 * time) + 0.3, 0));
        heard[i] = (int16_t)(i < lag ? 0 : played[i - lag] / 2);
    }
    transmit_all();
    print_message("%d packets, and the last second is %.0f dB down\n", packets, level_of(heard) - level_of(decoded));
    assert_below(level_of(decoded), level_of(heard) - 30);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_held_note_keeps_its_pitch_and_loudness),
        cmocka_unit_test(a_quiet_room_sends_nothing),
        cmocka_unit_test(the_loudspeakers_echo_is_not_sent_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
