#include "server/jitter.h"
#include "support/check.h"

#include <stdlib.h>

#define TICK (1.0 / 90)
#define SERVER_START 5000.0

/* A client whose right hand moves along X at 1 m/s, so that a position tells the moment at which it was sampled. */
typedef struct feed {
    double rate;           /* samples a second */
    double drift;          /* what its clock gains each second */
    double delay, scatter; /* of the network: the least, and the most on top of that */
    double stall_start, stall_end;
    double jump_at, jump; /* of its clock */
    double seconds;
} feed;

/* Over the ticks from some moment on. */
typedef struct playback {
    double slowest, fastest; /* m/s */
    double greatest_lag;
} playback;

static input_sample hand_at(int64_t seq, double time, float x, float grip)
{
    input_sample sample = {.seq = seq, .time = time};
    sample.hands[TAC_RIGHT].input = TAC_DEF(tac_hand_input, .pose = {{x, 1, 0}, {0, 0, 0, 1}}, .grip = grip);
    return sample;
}

static void push(jitter *buffer, input_sample sample, double now)
{
    jitter_push(buffer, &sample, SERVER_START + now);
}

static tac_hand_input pull(jitter *buffer, double now)
{
    input_sample sample;
    jitter_pull(buffer, SERVER_START + now, &sample);
    return sample.hands[TAC_RIGHT].input;
}

static double arrival(feed client, int64_t seq)
{
    double share = (double)((uint32_t)seq * 2654435761U) / UINT32_MAX;
    double time = (double)seq / client.rate + client.delay + share * client.scatter;
    return time >= client.stall_start && time < client.stall_end ? client.stall_end : time;
}

static playback play(jitter *buffer, feed client, double from)
{
    playback seen = {.slowest = INFINITY};
    int64_t seq = 0;
    double arrived = 0, last_x = 0;
    *buffer = (jitter){0};
    for (int tick = 1; tick * TICK < client.seconds; tick++) {
        double now = tick * TICK;
        for (; arrival(client, seq) <= now; seq++) {
            double sampled = (double)seq / client.rate;
            double clock = 77 + sampled * (1 + client.drift) + (sampled >= client.jump_at ? client.jump : 0);
            arrived = fmax(arrived, arrival(client, seq));
            push(buffer, hand_at(seq, clock, (float)sampled, 0), arrived);
        }
        double x = pull(buffer, now).pose.position.x;
        if (now >= from) {
            seen.slowest = fmin(seen.slowest, (x - last_x) / TICK);
            seen.fastest = fmax(seen.fastest, (x - last_x) / TICK);
            seen.greatest_lag = fmax(seen.greatest_lag, now - x);
        }
        last_x = x;
    }
    return seen;
}

static int count_presses(jitter *buffer, double from, double to)
{
    int presses = 0;
    bool closed = false;
    for (int tick = 0; from + tick * TICK < to; tick++) {
        float grip = pull(buffer, from + tick * TICK).grip;
        presses += !closed && grip >= 0.6f;
        closed = closed ? grip >= 0.4f : grip >= 0.6f;
    }
    return presses;
}

TEST(steady_motion_stays_steady_at_any_rate_and_lags_by_one_sample)
{
    const double rates[] = {10, 30, 60, 72, 90, 120, 144};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        playback seen = play(*state, (feed){.rate = rates[i], .delay = 0.002, .seconds = 10}, 2);
        assert_near(seen.slowest, 1, 0.01);
        assert_near(seen.fastest, 1, 0.01);
        assert_below(seen.greatest_lag, 0.003 + 1 / rates[i]);
    }
}

TEST(uneven_delivery_is_smoothed_out)
{
    playback seen = play(*state, (feed){.rate = 72, .delay = 0.05, .scatter = 0.03, .seconds = 30}, 3);
    assert_near(seen.slowest, 1, 0.1);
    assert_near(seen.fastest, 1, 0.1);
    assert_below(seen.greatest_lag, 0.05 + 0.03 + 1.0 / 72);
}

TEST(a_drifting_clock_neither_starves_it_nor_adds_lag)
{
    for (int sign = -1; sign <= 1; sign += 2) {
        playback seen = play(*state, (feed){.rate = 72, .drift = sign * 0.001, .seconds = 300}, 3);
        assert_near(seen.slowest, 1, 0.05);
        assert_near(seen.fastest, 1, 0.05);
        assert_below(seen.greatest_lag, 0.002 + 1.0 / 72);
    }
}

TEST(a_burst_is_caught_up_with_and_never_jumped)
{
    feed client = {.rate = 90, .stall_start = 3, .stall_end = 3.2, .seconds = 8};
    playback throughout = play(*state, client, 2);
    assert_above(throughout.slowest, 0);
    assert_below(throughout.fastest, 2);
    assert_below(play(*state, client, 5).greatest_lag, 0.015);
}

TEST(the_lag_is_short_again_soon_after_a_long_stall)
{
    feed client = {.rate = 90, .stall_start = 3, .stall_end = 8, .seconds = 12};
    assert_below(play(*state, client, 8.1).greatest_lag, JITTER_MAX_DELAY + 0.001);
    assert_below(play(*state, client, 10).greatest_lag, 0.015);
}

TEST(a_clock_that_jumps_either_way_changes_nothing)
{
    const double jumps[] = {-3600, -0.5, 3600};
    for (size_t i = 0; i < sizeof jumps / sizeof *jumps; i++) {
        playback seen = play(*state, (feed){.rate = 72, .jump_at = 4, .jump = jumps[i], .seconds = 8}, 2);
        assert_near(seen.slowest, 1, 0.01);
        assert_near(seen.fastest, 1, 0.01);
    }
}

TEST(presses_shorter_than_a_tick_are_all_played)
{
    for (int i = 0; i < 12; i++)
        push(*state, hand_at(i, 0, 0, (float)(i % 2)), 0);
    assert_int_equal(count_presses(*state, 0, 1), 6);
}

TEST(gradual_presses_survive_a_burst_that_overflows_the_buffer)
{
    for (int i = 0; i < 1000; i++)
        push(*state, hand_at(i, i / 144.0, 0, 0.5f - 0.5f * cosf((float)i * 6.2831853f / 200)), 7);
    assert_int_equal(count_presses(*state, 7, 8), 5);
}

TEST(a_short_button_press_is_played)
{
    for (int i = 0; i < 3; i++) {
        input_sample sample = hand_at(i, 0, 0, 0);
        sample.hands[TAC_RIGHT].input.buttons = i == 1 ? TAC_BUTTON_MENU : 0;
        push(*state, sample, 0);
    }
    assert_int_equal(pull(*state, 0).buttons, TAC_BUTTON_MENU);
    assert_int_equal(pull(*state, TICK).buttons, 0);
}

TEST(silence_loses_tracking_and_the_return_is_not_blended)
{
    input_sample sample;
    assert_false(jitter_pull(*state, SERVER_START, &sample));
    push(*state, hand_at(7, 0, 1, 1), 0);
    assert_near(pull(*state, 0.24).pose.rotation.w, 1, 0);
    assert_near(pull(*state, 0.26).pose.rotation.w, 0, 0);
    assert_true(jitter_pull(*state, SERVER_START + 0.27, &sample));
    assert_int_equal(sample.seq, 7);

    push(*state, hand_at(8, 0.4, 5, 1), 0.4);
    assert_near(pull(*state, 0.4).pose.position.x, 5, 0);
}

TEST(rotations_blend_the_short_way_whatever_their_length)
{
    input_sample from = hand_at(0, 0, 0, 0), to = hand_at(1, 1, 1, 1);
    to.hands[TAC_RIGHT].input.pose.rotation = (tac_quat){0, -3 * sinf(0.8f), 0, -3 * cosf(0.8f)};
    to.head = (tac_pose){{0, 2, 0}, {0, 0, 0, 1}};
    sample_blend_poses(&from, &to, 0.25f);

    const tac_hand_input *hand = &from.hands[TAC_RIGHT].input;
    assert_near(hand->pose.rotation.y, sinf(0.2f), 1e-5);
    assert_near(hand->pose.rotation.w, cosf(0.2f), 1e-5);
    assert_near(hand->grip, 0, 0);
    assert_near(from.head.rotation.w, 0, 0);
}

static int create_buffer(void **state)
{
    *state = calloc(1, sizeof(jitter));
    return *state == NULL;
}

static int destroy_buffer(void **state)
{
    free(*state);
    return 0;
}

#define WITH_BUFFER(name) cmocka_unit_test_setup_teardown(name, create_buffer, destroy_buffer)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_BUFFER(steady_motion_stays_steady_at_any_rate_and_lags_by_one_sample),
        WITH_BUFFER(uneven_delivery_is_smoothed_out),
        WITH_BUFFER(a_drifting_clock_neither_starves_it_nor_adds_lag),
        WITH_BUFFER(a_burst_is_caught_up_with_and_never_jumped),
        WITH_BUFFER(the_lag_is_short_again_soon_after_a_long_stall),
        WITH_BUFFER(a_clock_that_jumps_either_way_changes_nothing),
        WITH_BUFFER(presses_shorter_than_a_tick_are_all_played),
        WITH_BUFFER(gradual_presses_survive_a_burst_that_overflows_the_buffer),
        WITH_BUFFER(a_short_button_press_is_played),
        WITH_BUFFER(silence_loses_tracking_and_the_return_is_not_blended),
        cmocka_unit_test(rotations_blend_the_short_way_whatever_their_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
