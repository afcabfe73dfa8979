#include "server/lobby/pool.h"
#include "support/check.h"
#include "wire/clock.h"

#include <stdatomic.h>

#define PERIOD 0.002
#define PATIENCE 60 /* seconds */

typedef struct counter {
    pool_job job;
    int limit;   /* of runs, after which it rests */
    double cost; /* seconds */
    atomic_int runs, inside, overlaps, early;
} counter;

static bool count_run(pool_job *job, double due)
{
    counter *self = (counter *)job;
    self->early += clock_now() < due;
    self->overlaps += self->inside++ > 0;
    if (self->cost > 0)
        clock_sleep_until(clock_now() + self->cost);
    self->inside--;
    return ++self->runs < self->limit;
}

static void wait_for_runs(const counter *job, int runs)
{
    for (double deadline = clock_now() + PATIENCE; job->runs < runs && clock_now() < deadline;)
        clock_sleep_until(clock_now() + PERIOD / 2);
    assert_true(job->runs >= runs);
}

static void each_room_is_on_one_thread_at_a_time_and_never_early(void **state)
{
    (void)state;
    pool *threads = pool_create(4, NULL);
    static counter jobs[6];
    for (size_t i = 0; i < 6; i++)
        jobs[i] =
            (counter){.job = {.run = count_run, .period = PERIOD}, .limit = 1000000, .cost = PERIOD * (double)i / 4};
    while (jobs[5].runs < 20) {
        for (size_t i = 0; i < 6; i++)
            pool_rouse(threads, &jobs[i].job);
        clock_sleep_until(clock_now() + PERIOD / 4);
    }
    for (size_t i = 0; i < 6; i++) {
        wait_for_runs(&jobs[i], 20);
        pool_remove(threads, &jobs[i].job);
        assert_int_equal(jobs[i].inside + jobs[i].overlaps + jobs[i].early, 0);
    }
    pool_destroy(threads);
}

static void an_empty_room_rests_until_it_is_roused_and_a_removed_one_for_ever(void **state)
{
    (void)state;
    pool *threads = pool_create(1, NULL);
    counter resting = {.job = {.run = count_run, .period = PERIOD}, .limit = 3},
            busy = {.job = {.run = count_run, .period = PERIOD}, .limit = 1000000};
    pool_rouse(threads, &resting.job);
    pool_rouse(threads, &busy.job);
    wait_for_runs(&busy, 15);
    assert_int_equal(resting.runs, 3);
    pool_rouse(threads, &resting.job);
    wait_for_runs(&resting, 4);

    pool_remove(threads, &resting.job);
    pool_rouse(threads, &resting.job);
    wait_for_runs(&busy, busy.runs + 10);
    assert_int_equal(resting.runs, 4);
    pool_remove(threads, &busy.job);
    pool_destroy(threads);
}

/* Ten light ticks fall due in each heavy one. Taking turns, or the most overdue first, they would get about one. */
static void an_overloaded_room_does_not_starve_another_on_its_thread(void **state)
{
    (void)state;
    pool *threads = pool_create(1, NULL);
    counter heavy = {.job = {.run = count_run, .period = PERIOD}, .limit = 1000000, .cost = 10 * PERIOD};
    counter light = {.job = {.run = count_run, .period = PERIOD}, .limit = 1000000};
    pool_rouse(threads, &heavy.job);
    wait_for_runs(&heavy, 6);
    pool_rouse(threads, &light.job);
    wait_for_runs(&heavy, heavy.runs + 10);
    pool_remove(threads, &heavy.job);
    pool_remove(threads, &light.job);
    assert_true(light.runs >= 70);
    pool_destroy(threads);
}

typedef struct hog {
    pool_job job;
    atomic_bool stuck, heavy, overloaded;
    atomic_int runs;
} hog;

static bool burn(pool_job *job, double due)
{
    (void)due;
    hog *self = (hog *)job;
    self->overloaded = job->overloaded;
    self->runs++;
    for (double began = pool_get_effort(); self->stuck || (self->heavy && pool_get_effort() - began < 10 * PERIOD);)
        continue;
    return true;
}

static void rooms_whose_ticks_never_end_do_not_hold_the_only_thread(void **state)
{
    (void)state;
    pool *threads = pool_create(1, NULL);
    static hog hogs[2];
    for (size_t i = 0; i < 2; i++) {
        hogs[i] = (hog){.job = {.run = burn, .period = PERIOD}, .stuck = true};
        pool_rouse(threads, &hogs[i].job);
    }
    counter light = {.job = {.run = count_run, .period = PERIOD}, .limit = 1000000};
    pool_rouse(threads, &light.job);
    wait_for_runs(&light, 10);
    for (size_t i = 0; i < 2; i++) {
        assert_int_equal(hogs[i].runs, 1);
        hogs[i].stuck = false;
        pool_remove(threads, &hogs[i].job);
    }
    pool_remove(threads, &light.job);
    pool_destroy(threads);
}

static void wait_for_load(const hog *job, bool overloaded)
{
    for (double deadline = clock_now() + PATIENCE; job->overloaded != overloaded && clock_now() < deadline;)
        clock_sleep_until(clock_now() + PERIOD);
    assert_int_equal(job->overloaded, overloaded);
}

static void a_room_is_overloaded_by_work_and_not_by_waiting_and_it_recovers(void **state)
{
    (void)state;
    pool *threads = pool_create(2, NULL);
    hog heavy = {.job = {.run = burn, .period = PERIOD}, .heavy = true};
    counter kept_waiting = {.job = {.run = count_run, .period = PERIOD}, .limit = 1000000, .cost = 20 * PERIOD};
    pool_rouse(threads, &heavy.job);
    pool_rouse(threads, &kept_waiting.job);
    wait_for_load(&heavy, true);
    heavy.heavy = false;
    wait_for_load(&heavy, false);
    wait_for_runs(&kept_waiting, 5);
    pool_remove(threads, &heavy.job);
    pool_remove(threads, &kept_waiting.job);
    assert_false(kept_waiting.job.overloaded);
    pool_destroy(threads);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_room_is_on_one_thread_at_a_time_and_never_early),
        cmocka_unit_test(an_empty_room_rests_until_it_is_roused_and_a_removed_one_for_ever),
        cmocka_unit_test(an_overloaded_room_does_not_starve_another_on_its_thread),
        cmocka_unit_test(rooms_whose_ticks_never_end_do_not_hold_the_only_thread),
        cmocka_unit_test(a_room_is_overloaded_by_work_and_not_by_waiting_and_it_recovers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
