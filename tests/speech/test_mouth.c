#include "speech/mouth.h"
#include "support/check.h"
#include "wire/clock.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LONG_LINE                                                                                                      \
    "This goes on for long enough to be cut short, however busy the machine is, since it counts 777777777777, and "    \
    "then "                                                                                                            \
    "777777777777 once more."

typedef struct audience {
    mouth *lips;
    atomic_int count;
    struct {
        uint64_t tag;
        double time, seconds;
        char warning[sizeof(synth_speech)];
    } heard[4];
} audience;

static void note(void *user, const mouth_line *line, const synth_speech *speech)
{
    audience *self = user;
    self->heard[self->count].tag = line->tag;
    self->heard[self->count].time = clock_now();
    self->heard[self->count].seconds = (double)speech->sound.count / VOICE_RATE;
    snprintf(self->heard[self->count].warning, sizeof self->heard->warning, "%s", speech->warning);
    self->count++;
}

static void gather(audience *self)
{
    tac_error error;
    self->lips = mouth_create(&(mouth_def){.user = self, .begin = note}, &error);
    assert_ok(self->lips, &error);
}

static void say(audience *self, const char *speaker, const char *text, uint64_t tag)
{
    assert_true(mouth_say(self->lips, &(mouth_line){speaker, NULL, text, tag}));
}

static void wait_for(audience *self, int count)
{
    for (double end = clock_now() + 60; self->count < count && clock_now() < end;)
        clock_sleep_until(clock_now() + 0.002);
    assert_int_equal(self->count, count);
}

TEST(sentences_come_in_order_and_never_over_each_other)
{
    audience all = {0};
    gather(&all);
    say(&all, "kai", "Hi.", 1);
    say(&all, "rose", "Oh.", 2);
    wait_for(&all, 2);
    assert_int_equal(all.heard[1].tag, 2);
    assert_above(all.heard[0].seconds, 0.1);
    assert_above(all.heard[1].time - all.heard[0].time, all.heard[0].seconds - 0.01);
    assert_false(mouth_is_speaking(all.lips, "kai"));
    mouth_destroy(all.lips);
}

TEST(a_hush_drops_only_that_speakers_lines_and_says_how_far_they_got)
{
    audience all = {0};
    gather(&all);
    say(&all, "kai", LONG_LINE, 1);
    say(&all, "kai", "Two.", 2);
    say(&all, "kai", "Three.", 3);
    say(&all, "rose", LONG_LINE, 4);
    wait_for(&all, 1);
    assert_false(mouth_hush(all.lips, "nobody").happened);
    assert_true(mouth_is_speaking(all.lips, "kai"));

    mouth_cut cut = mouth_hush(all.lips, "kai");
    assert_true(cut.happened);
    assert_int_equal(cut.tag, 1);
    assert_below(cut.share * all.heard[0].seconds, clock_now() - all.heard[0].time + 0.01);
    assert_false(mouth_is_speaking(all.lips, "kai"));
    assert_true(mouth_is_speaking(all.lips, NULL));
    wait_for(&all, 2);
    assert_int_equal(all.heard[1].tag, 4);

    say(&all, "kai", "Never heard.", 5);
    mouth_destroy(all.lips);
    assert_int_equal(all.count, 2);
}

TEST(without_a_synthesiser_a_line_still_has_its_turn_and_the_cause)
{
    setenv("PATH", "/nowhere", 1);
    audience all = {0};
    gather(&all);
    say(&all, "kai", "Hello.", 1);
    wait_for(&all, 1);
    assert_near(all.heard[0].seconds, 0, 0);
    assert_contains(all.heard[0].warning, "espeak-ng: no such program is installed");
    mouth_destroy(all.lips);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sentences_come_in_order_and_never_over_each_other),
        cmocka_unit_test(a_hush_drops_only_that_speakers_lines_and_says_how_far_they_got),
        cmocka_unit_test(without_a_synthesiser_a_line_still_has_its_turn_and_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
