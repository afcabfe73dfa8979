/* A steady tick allocates nothing, whatever is going on in it. A tick that carries out a command may.
 *
 * Each test does something once to warm up, since lists grow to what their fullest moment needs, and then again while
 * every allocation is counted. For one that fails, `addr2line -fpe PROGRAM OFFSETS` names the stack that it prints. */
#include "physics/port.h"
#include "support/bare_hand.h"
#include "support/couple.h"
#include "support/doings.h"
#include "support/heap.h"
#include "support/rooms.h"
#include "support/watch.h"

#include <execinfo.h>
#include <unistd.h>

static void print_stack(void)
{
    void *frames[16];
    heap.watcher = NULL;
    backtrace_symbols_fd(frames, backtrace(frames, COUNT_OF(frames)), STDERR_FILENO);
}

/* Gives the input for a moment of something that repeats every second. */
typedef void (*mover)(stage *set, float phase);

/* Returns how many allocations there were. The stage's events are from these ticks alone. */
static size_t count_through(stage *set, mover move, float seconds, bool reporting)
{
    set->events.count = 0;
    assert_true(array_reserve(&set->events, 1024));
    size_t before = heap.allocations;
    heap.watcher = reporting ? print_stack : NULL;
    for (long i = 0; i < lroundf(seconds / set->dt); i++) {
        if (move)
            move(set, 2 * PI * (float)(tac_world_get_tick(set->world) % set->rate) * set->dt);
        tick(set);
    }
    heap.watcher = NULL;
    return heap.allocations - before;
}

static void warm_up(stage *set, mover move, float seconds)
{
    count_through(set, move, seconds, false);
}

#define assert_no_allocation(set, move, seconds) assert_int_equal(count_through((set), (move), (seconds), true), 0)

static void sway_hands(stage *set, float phase)
{
    for (int side = 0; side < 2; side++)
        set->hands[side].pose.position.y += 0.3f * cosf(phase) * set->dt;
}

TEST(the_count_includes_malloc_and_the_engine)
{
    size_t before = heap.allocations, bytes = heap.bytes;
    void *volatile block = malloc(1000);
    assert_int_equal(heap.allocations, before + 1);
    assert_near(heap.bytes - bytes, 1010, 10);
    free(block);
    assert_int_equal(heap.bytes, bytes);

    /* Its adapter uses operator new, and Jolt an allocator of its own. */
    physics *engine = physics_create(NULL);
    assert_above(heap.allocations - before, 10);
    assert_above(heap.bytes - bytes, 100000);
    physics_destroy(engine);
}

/* ---- Players and props ---- */

TEST(props_rest_roll_and_bounce)
{
    stage set = stage_open(90, NULL);
    add_table(&set);
    for (int i = 0; i < 12; i++)
        add_box(&set, (char[]){(char)('a' + i), 0}, vec3(0.1f, 0.1f, 0.1f), 1,
                vec3(0.15f * (float)(i >> 1) - 0.4f, TABLE_TOP + 0.05f + 0.1f * (float)(i % 2), 0));
    const tac_part ball = TAC_DEF(tac_part, .kind = TAC_PART_SPHERE, .radius = 0.1f);
    tac_body_def def = {.name = "rolling", .parts = &ball, .mass = 1, .pose.position = {2, 0.1f, 0}, .velocity.x = 3};
    tac_body rolling = add_body(&set, def);
    add_body(&set,
             (tac_body_def){
                 .name = "bouncing", .parts = &ball, .mass = 1, .restitution = 0.9f, .pose.position = {-2, 0.5f, 0}});
    warm_up(&set, NULL, 1);
    assert_no_allocation(&set, NULL, 2);
    assert_above(count_events(&set, TAC_EVENT_IMPACT, TAC_REASON_NONE), 2);
    assert_above(body_of(&set, rolling).velocity.x, 0.3f);
    assert_true(body_of(&set, tac_body_find(set.world, "a")).asleep);
    stage_close(&set);
}

static void sway_with_a_bare_fist(stage *set, float phase)
{
    static tac_pose joints[TAC_HAND_JOINTS];
    sway_hands(set, phase);
    bare_hand_joints(TAC_LEFT, set->hands[TAC_LEFT].pose, GESTURE_FIST, joints);
    set->hands[TAC_LEFT].joints = joints;
}

static tac_body hold_a_box(stage *set)
{
    tac_pose hand = set->hands[TAC_RIGHT].pose;
    tac_body box = add_box(set, "box", vec3(0.1f, 0.1f, 0.1f), 1, vec3_mad(hand.position, VEC3_X, -0.08f));
    grab_at(set, TAC_RIGHT, hand, box);
    return box;
}

TEST(a_player_knocks_a_held_box_on_a_table_and_holds_another_at_a_distance)
{
    stage set = figure_open(90, NULL);
    add_box(&set, "shelf", vec3(0.2f, 0.05f, 0.2f), 0, vec3(0.1f, 1.07f, -0.4f));
    tac_body box = hold_a_box(&set);
    add_ball(&set, "ball", 0.1f, 1, vec3(-1, 1.2f, -2));
    tell(&set, TAC_COMMAND_ACQUIRE, (tac_command){.hand = TAC_HEAD, .body = "ball"});
    warm_up(&set, sway_with_a_bare_fist, 2);
    assert_no_allocation(&set, sway_with_a_bare_fist, 1);
    tac_interactor_state reach = TAC_DEF(tac_interactor_state);
    assert_true(tac_interactor_get_state(set.world, set.ada, TAC_HEAD, &reach) && reach.holding.generation);
    assert_true(is_holding(&set, TAC_RIGHT, box) && hand_of(&set, TAC_LEFT).bare);
    assert_above(count_events(&set, TAC_EVENT_HAPTIC, TAC_REASON_CONTACT), 1);
    stage_close(&set);
}

TEST(two_hands_work_a_slider)
{
    stage set = figure_open(90, NULL);
    tac_body bar = add_body(
        &set, (tac_body_def){.name = "bar",
                             .parts = &TAC_DEF(tac_part, .size = {0.34f, 0.04f, 0.04f}),
                             .mass = 2,
                             .pose.position = {0, 1.15f, -0.3f},
                             .joints = &TAC_DEF(tac_joint, .kind = TAC_JOINT_SLIDER, .limits = {-0.03f, 0.0f})});
    set.hands[TAC_LEFT].grip = set.hands[TAC_RIGHT].grip = 1;
    warm_up(&set, sway_hands, 1.5f);
    assert_no_allocation(&set, sway_hands, 1);
    assert_int_equal(body_of(&set, bar).holders, 2);
    assert_above(count_events(&set, TAC_EVENT_SWITCHED, TAC_REASON_NONE), 1);
    stage_close(&set);
}

TEST(a_player_walks_and_turns_with_a_box_in_a_room)
{
    stage set = figure_open(90, &TAC_DEF(tac_tuning, .turning = TAC_TURNING_SMOOTH));
    tac_room *room = make_bedroom();
    submit(&set, (tac_command){.kind = TAC_COMMAND_SET_ROOM, .room = room, .immediate = true});
    tac_room_release(room);
    tac_body box = hold_a_box(&set);
    set.hands[TAC_LEFT].stick[1] = 0.5f;
    set.hands[TAC_RIGHT].stick[0] = -1;
    warm_up(&set, NULL, 3.2f);
    assert_no_allocation(&set, NULL, 2);
    assert_above(vec3_length(locomotion_of(&set).velocity), 0.2f);
    assert_true(is_holding(&set, TAC_RIGHT, box));
    stage_close(&set);
}

/* Their feet outrun the shoes with which they kick. */
TEST(a_player_runs)
{
    stage set = figure_open(90, &TAC_DEF(tac_tuning, .walk_speed = 4));
    set.hands[TAC_LEFT].stick[1] = 1;
    warm_up(&set, NULL, 1);
    assert_no_allocation(&set, NULL, 1);
    assert_near(vec3_length(locomotion_of(&set).velocity), 4, 0.1);
    stage_close(&set);
}

static couple both;

static void press_hands_together(stage *set, float phase)
{
    both.hands[TAC_LEFT].pose.position.z = -0.45f + 0.15f * sinf(phase);
    tac_player_set_input(set->world, both.bob,
                         &TAC_DEF(tac_input, .head = both.head, .hands = {&both.hands[0], &both.hands[1]}));
}

TEST(two_players_meet)
{
    both = couple_open(TWO_BODIES);
    assert_true(tac_world_start_recording(both.set.world, 0, NULL));
    couple_consent(&both, "ada", (tac_consent){.push = EVERYBODY});
    warm_up(&both.set, press_hands_together, 2);
    assert_no_allocation(&both.set, press_hands_together, 1);
    assert_above(events_of(&both, "ada", TAC_EVENT_CONTACT_BEGAN, TAC_REASON_NONE), 1);
    couple_close(&both);
}

/* ---- Characters ---- */

static watch open_in_bedroom(void)
{
    watch seen = watch_open(PEOPLE[0], 90);
    tac_room *room = make_bedroom();
    submit(&seen.set, (tac_command){.kind = TAC_COMMAND_SET_ROOM, .room = room, .immediate = true});
    tac_room_release(room);
    return seen;
}

static void begin(watch *seen, tac_command_kind kind, tac_command command)
{
    direct(&seen->set, kind, command);
    tick(&seen->set);
}

/* Gives a bit for each mode on their way to this one. */
static unsigned modes_without_allocation(watch *seen, tac_mode last)
{
    unsigned modes = 0;
    for (int i = 0; i < 40 && !(modes & 1U << last); i++) {
        modes |= 1U << mode_of(seen);
        assert_no_allocation(&seen->set, NULL, 0.5f);
    }
    assert_int_equal(mode_of(seen), last);
    return modes;
}

static void touch_the_back(watch *seen)
{
    tac_vec3 back = skin_toward(seen, place_of(seen, TAC_BONE_CHEST), vec3(0, 0, 1));
    seen->set.hands[TAC_RIGHT].pose = palm_at(TAC_RIGHT, back, VEC3_FORWARD, VEC3_UP, -0.005f);
}

TEST(a_character_is_stroked_and_speaks_and_gestures)
{
    watch seen = open_in_bedroom();
    touch_the_back(&seen);
    warm_up(&seen.set, sway_hands, 1.5f);
    begin(&seen, TAC_COMMAND_SPEAK, (tac_command){.text = "That is nice, but I have rather a lot to say about it."});
    begin(&seen, TAC_COMMAND_ACT, (tac_command){.action = "wave"});
    begin(&seen, TAC_COMMAND_ACT, (tac_command){.action = "nod"});
    assert_no_allocation(&seen.set, sway_hands, 1.5f);
    tac_character_state kai = character_of(&seen.set, seen.kai);
    assert_true(kai.speaking && (kai.gestures & TAC_GESTURE_BIT(TAC_GESTURE_WAVE)));
    assert_true(tac_character_get_touch(seen.set.world, seen.kai, 0, &TAC_DEF(tac_touch)));
    watch_close(&seen);
}

static void draw_away(stage *set, __attribute__((unused)) float phase)
{
    set->hands[TAC_LEFT].pose.position.z -= 0.5f * set->dt;
}

TEST(a_character_is_led_and_then_falls_and_gets_up)
{
    watch seen = watch_open(PEOPLE[0], 90);
    seen.set.hands[TAC_LEFT].pose = pose_at(vec3_mad(place_of(&seen, TAC_BONE_RIGHT_HAND), VEC3_X, 0.06f));
    seen.set.hands[TAC_LEFT].grip = 1;
    warm_up(&seen.set, draw_away, 1.5f);
    assert_no_allocation(&seen.set, draw_away, 1.5f);
    assert_int_equal(mode_of(&seen), TAC_MODE_WALKING);
    assert_true(hand_of(&seen.set, TAC_LEFT).holding_character.generation);

    seen.set.hands[TAC_LEFT].grip = 0;
    shove(&seen, vec3(4, 0, 0));
    warm_up(&seen.set, NULL, 1.5f);
    assert_in_range(mode_of(&seen), TAC_MODE_FALLING, TAC_MODE_DOWN);
    assert_true(modes_without_allocation(&seen, TAC_MODE_STANDING) & 1U << TAC_MODE_GETTING_UP);
    watch_close(&seen);
}

TEST(a_character_walks_to_a_bed_and_sits_and_lies_on_it)
{
    watch seen = open_in_bedroom();
    seen.set.head = (tac_pose){0};
    begin(&seen, TAC_COMMAND_ACT, (tac_command){.action = "place", .place = &(tac_vec3){1, 0, 1.3f}});
    begin(&seen, TAC_COMMAND_ACT, (tac_command){.action = "lie_on", .target = "bed"});
    warm_up(&seen.set, NULL, 1.5f);
    unsigned modes = modes_without_allocation(&seen, TAC_MODE_LYING);
    assert_true((modes & 1U << TAC_MODE_WALKING) && (modes & 1U << TAC_MODE_SEATED));
    watch_close(&seen);
}

/* ---- Recording ---- */

/* The two ticks that end a reel and begin the next aren't steady. A short recording has dropped a reel by then. */
TEST(a_world_is_being_recorded)
{
    for (int is_long = 0; is_long < 2; is_long++) {
        stage set = stage_open(30, NULL);
        set.hands[TAC_LEFT].pose = pose_at(vec3(0, 1, 0));
        float reel = is_long ? TAC_RECENT_SECONDS : 1;
        assert_true(tac_world_start_recording(set.world, is_long ? 600 : 1, NULL));
        warm_up(&set, sway_with_a_bare_fist, (is_long ? reel : 3 * reel) + set.dt);
        assert_no_allocation(&set, sway_with_a_bare_fist, reel - 2 * set.dt);
        stage_close(&set);
    }
}

int main(void)
{
    /* The first backtrace loads a library, which it can't do from inside malloc. */
    backtrace((void *[1]){0}, 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_count_includes_malloc_and_the_engine),
        cmocka_unit_test(props_rest_roll_and_bounce),
        cmocka_unit_test(a_player_knocks_a_held_box_on_a_table_and_holds_another_at_a_distance),
        cmocka_unit_test(two_hands_work_a_slider),
        cmocka_unit_test(a_player_walks_and_turns_with_a_box_in_a_room),
        cmocka_unit_test(a_player_runs),
        cmocka_unit_test(two_players_meet),
        cmocka_unit_test(a_character_is_stroked_and_speaks_and_gestures),
        cmocka_unit_test(a_character_is_led_and_then_falls_and_gets_up),
        cmocka_unit_test(a_character_walks_to_a_bed_and_sits_and_lies_on_it),
        cmocka_unit_test(a_world_is_being_recorded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
