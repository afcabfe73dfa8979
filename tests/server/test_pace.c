/* One client's frames over a simulated link, whose queue has no limit, as a proxy's nearly hasn't. */
#include "server/relay/pace.h"
#include "support/check.h"

#include <string.h>

#define RATE 90
#define TICKS (20 * RATE)

typedef struct link_def {
    double frames_a_second; /* that it can carry */
    double delay, jitter;   /* each way */
    double stall;           /* seconds from the fifth, in which the client reads nothing */
} link_def;

/* Of the second half. */
typedef struct link_result {
    double rate, oldest;
} link_result;

static double scatter(uint32_t index)
{
    return (double)(index * 2654435761U >> 16) / 65536;
}

static link_result carry_frames(link_def given)
{
    static frame_pace paced;
    static double receipts[TICKS];
    memset(&paced, 0, sizeof paced);
    link_result result = {0};
    double free_at = 0, arrival = 0;
    uint32_t answered = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        double now = (double)tick / RATE;
        for (; answered < paced.sent && receipts[answered] <= now; answered++)
            assert_true(answered % 2 == 0 || pace_note_receipt(&paced, answered + 1, now));
        if (!pace_has_room(&paced, now))
            continue;
        free_at = fmax(free_at, now) + 1 / given.frames_a_second;
        arrival = fmax(arrival, free_at + given.delay + given.jitter * scatter(paced.sent));
        arrival = arrival > 5 ? fmax(arrival, 5 + given.stall) : arrival;
        receipts[paced.sent] = arrival + given.delay + given.jitter * scatter(paced.sent + 7);
        pace_note_frame(&paced, now);
        if (tick >= TICKS / 2)
            result = (link_result){result.rate + 2.0 * RATE / TICKS, fmax(result.oldest, arrival - now)};
    }
    print_message("%.0f frames a second, at most %.0f ms old\n", result.rate, 1000 * result.oldest);
    return result;
}

TEST(a_distant_client_gets_every_frame)
{
    assert_near(carry_frames((link_def){1000, 0.1, 0.06, 0}).rate, RATE, 0.1);
    assert_near(carry_frames((link_def){1000, 0.4, 0.06, 0}).rate, RATE, 0.1);
}

TEST(a_thin_link_is_kept_full_and_its_frames_fresh)
{
    link_result third = carry_frames((link_def){30, 0.05, 0, 0});
    assert_near(third.rate, 30, 1);
    assert_below(third.oldest, 0.45);
}

TEST(a_client_that_stalled_gets_every_frame_again)
{
    assert_near(carry_frames((link_def){1000, 0.1, 0.03, 4}).rate, RATE, 0.1);
}

TEST(a_receipt_for_what_was_never_sent_is_refused)
{
    static frame_pace paced;
    pace_note_frame(&paced, 0);
    assert_false(pace_note_receipt(&paced, 2, 1));
    assert_true(pace_note_receipt(&paced, 1, 1));
    assert_false(pace_note_receipt(&paced, 0, 1));
}

TEST(no_second_has_a_megabit_until_frames_are_over_five_kilobytes)
{
    for (size_t size = 500; size <= 5000; size += 250) {
        frame_pace paced = {0};
        static double sums[TICKS + 1];
        int frames = 0;
        for (int tick = 0; tick < TICKS; tick++) {
            bool sent = pace_can_afford(&paced, (uint64_t)tick, RATE);
            size_t bytes = 250 + (sent ? size : 0); /* with seven voices */
            pace_spend(&paced, bytes);
            frames += sent;
            sums[tick + 1] = sums[tick] + 8.0 * (double)bytes;
            assert_below(sums[tick + 1] - sums[tick < RATE ? 0 : tick + 1 - RATE], 1e6);
        }
        assert_true(size > 900 || frames == TICKS);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_distant_client_gets_every_frame),
        cmocka_unit_test(a_thin_link_is_kept_full_and_its_frames_fresh),
        cmocka_unit_test(a_client_that_stalled_gets_every_frame_again),
        cmocka_unit_test(a_receipt_for_what_was_never_sent_is_refused),
        cmocka_unit_test(no_second_has_a_megabit_until_frames_are_over_five_kilobytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
