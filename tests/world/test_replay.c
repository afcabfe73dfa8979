/* Saving, restoring, recording and replaying, all to the bit. */
#include "import/codec.h"
#include "support/replaying.h"
#include "support/romp.h"

#include <string.h>

/* TACTUS_SOAK=20 runs the random tests twenty times as long. */
static uint64_t times_over(uint64_t usual)
{
    const char *factor = getenv("TACTUS_SOAK");
    return usual * (factor ? strtoull(factor, NULL, 10) : 1);
}

static tac_buffer save(const tac_world *world)
{
    tac_error error;
    tac_buffer saved;
    assert_ok(tac_world_save(world, &saved, &error), &error);
    return saved;
}

/* The same stage on a new world, of another rate so that the restore must bring its own. */
static stage restored_copy(const stage *set, const char *saved)
{
    tac_error error;
    stage copy = *set;
    memset(&copy.events, 0, sizeof copy.events);
    copy.world = tac_world_create(&TAC_DEF(tac_world_def, .tick_rate = 60), &error);
    assert_ok(tac_world_restore(copy.world, saved, strlen(saved), &error), &error);
    return copy;
}

static void assert_same_tick(const stage *a, const stage *b)
{
    assert_int_equal(tac_world_get_hash(a->world), tac_world_get_hash(b->world));
    tac_events first = tac_world_get_events(a->world);
    tac_events second = tac_world_get_events(b->world);
    assert_int_equal(first.count, second.count);
    for (size_t i = 0; i < first.count; i++) {
        assert_int_equal(first.items[i]->type, second.items[i]->type);
        assert_int_equal(first.items[i]->body.generation, second.items[i]->body.generation);
        assert_near(first.items[i]->strength, second.items[i]->strength, 0);
    }
}

/* What the events say is held. A prop that is pulled into a hand is acquired and then grabbed, and released once. */
typedef struct ledger {
    bool holding[3];
    size_t events_read;
} ledger;

/* By their type, in all the checked play so far. */
static size_t events_seen[64];

static size_t grabs_in_progress(const stage *set, ledger *book)
{
    for (; book->events_read < set->events.count; book->events_read++) {
        const tac_event *event = &set->events.items[book->events_read];
        events_seen[event->type]++;
        if (strcmp(event->body_name, "wall") == 0)
            continue;
        if (event->type == TAC_EVENT_RELEASED || event->type == TAC_EVENT_ACQUIRED)
            assert_int_equal(book->holding[event->hand], event->type == TAC_EVENT_RELEASED);
        if (event->type == TAC_EVENT_RELEASED || event->type == TAC_EVENT_ACQUIRED || event->type == TAC_EVENT_GRABBED)
            book->holding[event->hand] = event->type != TAC_EVENT_RELEASED;
    }
    return (size_t)book->holding[0] + book->holding[1] + book->holding[2];
}

/* Every test's random play is held to this, since playing is what takes the time. */
static void checked_tick(stage *set, romp *play, ledger *book)
{
    romp_tick(set, play);
    size_t holders = 0;
    for (tac_body body = {0}; (body = tac_body_next(set->world, body)).generation;) {
        tac_body_state prop = body_of(set, body);
        holders += prop.holders;
        assert_above(prop.pose.position.y, -0.05f);
        assert_below(vec3_length(prop.velocity), 40);
    }
    for (int side = TAC_LEFT; side <= TAC_HEAD; side++) {
        tac_interactor_state reach = TAC_DEF(tac_interactor_state);
        holders += tac_interactor_get_state(set->world, set->ada, side, &reach) && reach.holding.generation;
    }
    assert_int_equal(grabs_in_progress(set, book), holders);
}

TEST(world_saved_in_mid_play_continues_byte_for_byte)
{
    FOR_EACH_RATE(rate) {
        stage set = stage_open(rate, NULL);
        romp play = romp_begin(&set, rate, VEC3_ZERO);
        ledger book = {0};
        size_t saved_in_mid_grab = 0;
        for (int round = 0; round < (int)times_over(20); round++) {
            submit(&set, (tac_command){.kind = TAC_COMMAND_REMOVE, .body = "nothing"});
            if (round == 0)
                tick(&set);
            saved_in_mid_grab += grabs_in_progress(&set, &book) > 0;
            tac_buffer saved = save(set.world);
            stage copy = restored_copy(&set, saved.data);
            romp same_play = play;
            for (uint32_t i = 0; i < rate; i++) {
                checked_tick(&set, &play, &book);
                romp_tick(&copy, &same_play);
                assert_same_tick(&set, &copy);
            }
            tac_buffer ends[2] = {save(set.world), save(copy.world)};
            assert_string_equal(ends[0].data, ends[1].data);
            tac_buffer_free(&ends[0]);
            tac_buffer_free(&ends[1]);
            tac_buffer_free(&saved);
            stage_close(&copy);
        }
        assert_above(saved_in_mid_grab, 4);
        stage_close(&set);
    }
}

static stage hold_a_box(tac_body *box)
{
    stage set = stage_open(90, NULL);
    *box = add_box(&set, "box", vec3(0.1f, 0.1f, 0.1f), 1, vec3(0, 1, 0));
    grab_at(&set, TAC_RIGHT, pose_at(vec3(0.08f, 1, 0)), *box);
    move_hand(&set, TAC_RIGHT, vec3(0.2f, 0.1f, 0), 0.3f);
    return set;
}

TEST(world_saved_by_another_engine_keeps_its_poses_and_grabs)
{
    tac_body box;
    stage set = hold_a_box(&box);
    tac_buffer saved = save(set.world);
    strstr(saved.data, "jolt ")[0] = 'b';
    stage copy = restored_copy(&set, saved.data);
    wait_for(&set, 0.5f);
    wait_for(&copy, 0.5f);
    assert_true(is_holding(&copy, TAC_RIGHT, box));
    assert_below(vec3_distance(body_of(&set, box).pose.position, body_of(&copy, box).pose.position), 0.01f * MM);
    tac_buffer_free(&saved);
    stage_close(&copy);
    stage_close(&set);
}

TEST(bad_saved_world_is_refused_and_changes_nothing)
{
    tac_body box;
    stage set = hold_a_box(&box);
    tac_buffer saved = save(set.world);
    uint64_t hash = tac_world_get_hash(set.world);
    tac_error error;
    for (size_t size = 0; size < saved.size; size += 97) {
        assert_false(tac_world_restore(set.world, saved.data, size, &error));
        assert_contains(error.message, "saved world");
    }
    strstr(saved.data, "\"version\":1")[10] = '9';
    assert_false(tac_world_restore(set.world, saved.data, saved.size, &error));
    assert_contains(error.message, "needs a newer Tactus");
    assert_int_equal(tac_world_get_hash(set.world), hash);
    tac_buffer_free(&saved);
    stage_close(&set);
}

TEST(saved_world_with_any_digit_changed_never_crashes)
{
    tac_body box;
    stage set = hold_a_box(&box);
    tac_buffer saved = save(set.world);
    int outcomes[2] = {0};
    for (size_t i = 1; i < saved.size; i++) {
        /* The first digit of each key's value, and of the handles' second halves. */
        char digit = saved.data[i];
        if (digit < '0' || digit > '9' ||
            (saved.data[i - 1] != ':' && saved.data[i - 1] != '[' && saved.data[i + 1] != ']'))
            continue;
        saved.data[i] = digit == '7' ? '0' : '7';
        bool restored = tac_world_restore(set.world, saved.data, saved.size, NULL);
        outcomes[restored]++;
        if (restored)
            wait_for(&set, 0.03f);
        saved.data[i] = digit;
    }
    assert_above(outcomes[0], 3);
    assert_above(outcomes[1], 50);
    set.events.count = 0;
    tac_buffer_free(&saved);
    stage_close(&set);
}

TEST(recording_keeps_the_recent_past_and_replays_to_the_same_state)
{
    FOR_EACH_RATE(rate) {
        stage set = stage_open(rate, NULL);
        assert_true(tac_world_start_recording(set.world, 4, NULL));
        romp play = romp_begin(&set, 7 * (uint64_t)rate, VEC3_ZERO);
        ledger book = {0};
        size_t lines;
        for (int round = 1; round <= 5; round++) {
            for (uint32_t i = 0; i < 3 * rate; i++)
                checked_tick(&set, &play, &book);
            add_ball(&set, (char[]){(char)('a' + round), 0}, 0.1f, 1, vec3(5, (float)round, 0));
            assert_near(assert_replays(set.world, &lines), round == 1 ? 3 : 6, round == 1 ? 1e-9 : 2);
        }
        stage_close(&set);
    }
}

TEST(recording_of_uneven_advances_and_long_rests_replays_exactly)
{
    stage set = stage_open(90, NULL);
    add_box(&set, "box", vec3(0.1f, 0.1f, 0.1f), 1, vec3(0, 0.05f, 0));
    tac_world_advance(set.world, 0.016);
    assert_true(tac_world_start_recording(set.world, 100, NULL));
    for (int i = 0; i < 100; i++) {
        tac_hand_input right = TAC_DEF(tac_hand_input, .grip = (float)(i % 10 > 2));
        right.pose.position = vec3_add(vec3(0.1f, 0.1f, 0), random_vector(&set, 0.02f));
        right.pose.rotation = (tac_quat){-0.0f, random_between(&set, 0, 1), 0, 2};
        tac_player_set_input(set.world, set.ada, &TAC_DEF(tac_input, .hands[TAC_RIGHT] = &right));
        tac_world_advance(set.world, random_between(&set, 0, 0.04f));
        if (i % 25 == 0)
            tac_world_advance(set.world, 5);
    }
    size_t lines;
    assert_above(assert_replays(set.world, &lines), 21);
    assert_below(lines, 250);
    stage_close(&set);
}

TEST(random_play_balances_its_grabs_and_resets_nothing)
{
    const tac_event_type expected[] = {TAC_EVENT_GRABBED, TAC_EVENT_ACQUIRED, TAC_EVENT_THROWN, TAC_EVENT_SOCKETED,
                                       TAC_EVENT_TRACKING_FOUND};
    for (uint64_t seed = 1; seed <= times_over(3); seed++) {
        stage set = stage_open(seed % 2 ? 72 : 120, NULL);
        romp play = romp_begin(&set, seed, VEC3_ZERO);
        ledger book = {0};
        for (uint32_t i = 0; i < 30 * set.rate; i++)
            checked_tick(&set, &play, &book);
        stage_close(&set);
    }
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_above(events_seen[expected[i]], 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(world_saved_in_mid_play_continues_byte_for_byte),
        cmocka_unit_test(world_saved_by_another_engine_keeps_its_poses_and_grabs),
        cmocka_unit_test(bad_saved_world_is_refused_and_changes_nothing),
        cmocka_unit_test(saved_world_with_any_digit_changed_never_crashes),
        cmocka_unit_test(recording_keeps_the_recent_past_and_replays_to_the_same_state),
        cmocka_unit_test(recording_of_uneven_advances_and_long_rests_replays_exactly),
        cmocka_unit_test(random_play_balances_its_grabs_and_resets_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
