#include "server/playlist.h"
#include "speech/audio.h"
#include "support/check.h"

#include <math.h>

#define START 100.0 /* on the clock */
#define HERTZ 1000.0

/* A tone. */
static void add(playlist *list, const char *character, double start, double seconds)
{
    static int16_t samples[10 * VOICE_RATE];
    size_t count = (size_t)(seconds * VOICE_RATE);
    for (size_t i = 0; i < count; i++)
        samples[i] = (int16_t)lround(10000 * sin(2 * M_PI * HERTZ * (double)i / VOICE_RATE));
    soundbite *bite = soundbite_create(character, samples, count, start);
    playlist_add(list, bite);
    soundbite_release(bite);
}

/* The samples of this kind that are sent at `now`. */
static size_t drain(playlist *list, double now, packet_kind kind)
{
    static voice_packet piece;
    size_t count = 0;
    for (playlist_take(list, now, &piece); piece.size > 0; playlist_take(list, now, &piece))
        count += piece.bytes[0] == kind ? (piece.size - 4 - piece.bytes[1]) / 2 : 0;
    return count;
}

static void a_long_sentence_goes_whole_and_never_far_ahead(void **state)
{
    (void)state;
    playlist list = {0};
    add(&list, "rose", START, 9.9);
    size_t sent = 0;
    for (int tick = 0; tick < 13 * 90; tick++) {
        sent += drain(&list, START + tick / 90.0, PACKET_CHARACTER_VOICE);
        double ahead = (double)sent / VOICE_RATE - tick / 90.0;
        assert_true(ahead <= 1.25 && (ahead >= 0.99 || tick > 8 * 90));
    }
    assert_int_equal(sent, 99 * VOICE_RATE / 10);
    assert_int_equal(list.count, 0);
}

static void a_slow_client_skips_what_is_long_past(void **state)
{
    (void)state;
    playlist list = {0};
    add(&list, "rose", START, 10);
    assert_near((double)drain(&list, START + 6, PACKET_CHARACTER_VOICE), 2 * VOICE_RATE, PACKET_MAX_VOICE);
    for (int i = 0; i < 100; i++)
        add(&list, "rose", START + 10 + i, 1);
    assert_int_equal(drain(&list, START + 110, PACKET_CHARACTER_VOICE), VOICE_RATE);
    playlist_hush(&list, HUSH_ALL);
}

static void hushing_one_kind_of_voice_leaves_the_other(void **state)
{
    (void)state;
    playlist list = {0};
    add(&list, "rose", START, 0.5);
    add(&list, "", START, 0.5);
    playlist_hush(&list, HUSH_CHARACTERS);
    assert_int_equal(list.count, 1);
    assert_int_equal(drain(&list, START, PACKET_COMPUTER_VOICE), VOICE_RATE / 2);
    playlist_hush(&list, HUSH_ALL);
}

static void the_reference_is_the_voice_without_a_gap_until_a_hush(void **state)
{
    (void)state;
    playlist list = {0};
    static int16_t reference[MICROPHONE_RATE];
    add(&list, "rose", START, 0.5);
    drain(&list, START, PACKET_CHARACTER_VOICE);
    playlist_echo(&list, reference, 7000);
    add(&list, "rose", START + 0.5, 2);
    drain(&list, START + 1, PACKET_CHARACTER_VOICE);
    playlist_echo(&list, reference + 7000, MICROPHONE_RATE - 7000);
    for (int i = 8; i < MICROPHONE_RATE; i++)
        assert_true(fabs(reference[i] - 10000 * sin(2 * M_PI * HERTZ * i / MICROPHONE_RATE)) < 100);

    playlist_hush(&list, HUSH_ALL);
    playlist_echo(&list, reference, 1600);
    for (int i = 0; i < 1600; i++)
        assert_int_equal(reference[i], 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_sentence_goes_whole_and_never_far_ahead),
        cmocka_unit_test(a_slow_client_skips_what_is_long_past),
        cmocka_unit_test(hushing_one_kind_of_voice_leaves_the_other),
        cmocka_unit_test(the_reference_is_the_voice_without_a_gap_until_a_hush),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
