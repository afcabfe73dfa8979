/* Seeded random play for as long as you like: nothing is reset, memory doesn't grow, and the hands stay as accurate.
 *
 *     TACTUS_HOURS=24 TACTUS_SEED=1 TACTUS_PLACE=0,0 build/tests/world.endurance
 *
 * Without a place it plays at the origin and then 1 km away, and without hours for a few seconds. TACTUS_DAYS starts
 * the world's clock at that age. SIGINT or SIGTERM ends a run early, with its checks. A fault is reported and counted,
 * and the first few leave a recording of the 20 to 40 s before them in the working directory, for `tactus run`.
 */
#include "base/text.h"
#include "support/accuracy.h"
#include "support/cast.h"
#include "support/figure.h"
#include "support/heap.h"
#include "support/place.h"
#include "support/romp_party.h"

#include <inttypes.h>
#include <jansson.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define RATE 90
#define HOUR ((uint64_t)3600 * RATE)
#define MOST_RECORDINGS 8
#define KB 1024.0

/* Lists keep the room that their fullest moment needed, and a fuller one may come at any time. One leaked pointer for
 * each prop that a day spawns would be three times this. */
#define HEAP_SLACK (128 * KB)
#define RESIDENT_SLACK (2048 * KB)

/* ---- What has happened ---- */

/* clang-format off */
#define DEEDS(X) X(grabs) X(bare_grabs) X(far_grabs) X(throws) X(switches) X(sockets) X(spawns) X(removals) X(jumps) \
    X(metres) X(losses) X(touches) X(holds) X(led_seconds) X(steps) X(falls) X(rises) X(arrivals) X(sits) X(lies) \
    X(gestures) X(joins) X(meetings) X(visits)
/* clang-format on */
#define AS_FIELD(name) double name;
#define AS_NAME(name) #name,

typedef union tally {
    struct {
        DEEDS(AS_FIELD)
    };
    double all[24];
} tally;

static const char *const DEED_NAMES[] = {DEEDS(AS_NAME)};
_Static_assert(COUNT_OF(DEED_NAMES) * sizeof(double) == sizeof(tally), "each deed has a count");

typedef struct checkup {
    accuracy hands;
    double heap, resident; /* bytes */
} checkup;

typedef struct soak {
    stage set;
    party all;
    uint64_t seed;
    tally done; /* since the last checkup */
    tac_mode mode;
    uint32_t jumps;
    uint64_t let_go[64]; /* by a body's index: when it last was */
    int faults;
} soak;

/* Outside the test, so that it outlives a failed assertion. */
static soak run;
static volatile sig_atomic_t stopping;

static double setting(const char *name, double usual)
{
    const char *text = getenv(name);
    return text ? strtod(text, NULL) : usual;
}

static void report_fault(const char *what, const char *whose)
{
    uint64_t now = tac_world_get_tick(run.set.world);
    tac_vec3 place = run.all.play.place;
    print_message("FAULT with seed %" PRIu64 " at %g,%g in tick %" PRIu64 ": %s%s\n", run.seed, (double)place.x,
                  (double)place.z, now, whose, what);
    tac_buffer recording;
    if (++run.faults > MOST_RECORDINGS || !tac_world_save_recording(run.set.world, &recording, NULL))
        return;
    char path[96];
    text_format(path, sizeof path, "fault-%" PRIu64 "-%.0f-%" PRIu64 ".jsonl", run.seed, (double)place.x, now);
    FILE *file = fopen(path, "w");
    bool written = file && fwrite(recording.data, 1, recording.size, file) == recording.size;
    print_message(file && fclose(file) == 0 && written ? "  recorded in %s\n" : "  %s couldn't be written\n", path);
    tac_buffer_free(&recording);
}

static void count_event(const tac_event *event, tally *done)
{
    tac_event_type type = event->type;
    bool took = type == TAC_EVENT_GRABBED;
    done->grabs += took && event->body.generation;
    done->bare_grabs += took && event->hand < TAC_HEAD && run.set.hands[event->hand].joints;
    done->holds += took && event->character.generation;
    done->far_grabs += type == TAC_EVENT_ACQUIRED;
    done->throws += type == TAC_EVENT_THROWN;
    done->switches += type == TAC_EVENT_SWITCHED;
    done->sockets += type == TAC_EVENT_SOCKETED;
    done->spawns += type == TAC_EVENT_SPAWNED;
    done->removals += type == TAC_EVENT_REMOVED;
    done->losses += type == TAC_EVENT_TRACKING_LOST;
    done->touches += type == TAC_EVENT_TOUCH_BEGAN;
    done->steps += type == TAC_EVENT_STEPPED;
    done->arrivals += type == TAC_EVENT_ARRIVED;
    done->gestures += type == TAC_EVENT_ACTION_BEGAN && strcmp(event->action, "wave") == 0;
    done->joins += type == TAC_EVENT_JOINED;
    done->meetings += type == TAC_EVENT_CONTACT_BEGAN;
    done->visits += type == TAC_EVENT_CHARACTER_ADDED;
}

static void read_events(void)
{
    for (size_t i = 0; i < run.set.events.count; i++) {
        const tac_event *event = &run.set.events.items[i];
        count_event(event, &run.done);
        assert_in_range(event->body.index, 0, COUNT_OF(run.let_go) - 1);
        if (event->body.generation && (event->type == TAC_EVENT_RELEASED || event->type == TAC_EVENT_UNSOCKETED))
            run.let_go[event->body.index] = event->tick;
        if (event->type == TAC_EVENT_RESET)
            report_fault(" was reset", event->body.generation        ? event->body_name
                                       : event->character.generation ? event->character_name
                                                                     : event->player_name);
        if (event->type == TAC_EVENT_DIAGNOSTIC && event->character.generation)
            report_fault(event->text, "");
    }
    run.set.events.count = 0;
}

static void count_states(tally *done)
{
    const stage *set = &run.set;
    tac_mode mode = character_of(set, run.all.kai).mode;
    if (mode != run.mode) {
        done->falls += mode == TAC_MODE_FALLING;
        done->rises += run.mode == TAC_MODE_GETTING_UP && mode <= TAC_MODE_WALKING;
        done->sits += mode == TAC_MODE_SEATED;
        done->lies += mode == TAC_MODE_LYING;
    }
    run.mode = mode;
    if (mode == TAC_MODE_WALKING && run.all.errand == ERRAND_LEAD &&
        hand_of(set, run.all.side).holding_character.generation)
        done->led_seconds += set->dt;
    tac_locomotion_state moving = locomotion_of(set);
    done->metres += vec3_length(moving.velocity) * set->dt;
    done->jumps += moving.jumps != run.jumps;
    run.jumps = moving.jumps;
}

static bool is_carried(tac_body body, const tac_body_state *state)
{
    tac_interactor_state reach = TAC_DEF(tac_interactor_state);
    for (tac_player who = {0}; (who = tac_player_next(run.set.world, who)).generation;)
        for (tac_side side = TAC_LEFT; side <= TAC_HEAD; side++)
            if (tac_interactor_get_state(run.set.world, who, side, &reach) &&
                reach.holding.generation == body.generation)
                return true;
    return state->holders > 0 || state->socketed;
}

/* A teleport may leave a carried prop in a wall or beyond it. Nothing may get there by itself. */
static void check_prop(tac_body body, uint64_t now)
{
    tac_body_state state = body_of(&run.set, body);
    const tac_body_def *def = tac_body_get_def(run.set.world, body);
    const char *name = def->name;
    tac_quat turn = state.pose.rotation;
    if (!(fabsf(turn.x * turn.x + turn.y * turn.y + turn.z * turn.z + turn.w * turn.w - 1) < 1e-4f))
        report_fault("'s rotation isn't of unit length", name);
    if (def->mass == 0 || def->joint_count > 0)
        return;
    /* A prop's origin needn't be inside its shape. One that is let go by a wall may be in it. */
    float margin = now == run.let_go[body.index] ? -0.12f : 0.12f;
    if (party_contains(&run.all, state.pose.position, margin) || is_carried(body, &state))
        return;
    if (now > run.let_go[body.index] + 2 * (uint64_t)RATE)
        report_fault(" has left the room by itself", name);
    party_tidy(&run.set, &run.all, body);
}

static void play(uint64_t ticks)
{
    for (uint64_t i = 0; i < ticks && !stopping; i++) {
        party_tick(&run.set, &run.all);
        read_events();
        count_states(&run.done);
        for (tac_body body = {0}; (body = tac_body_next(run.set.world, body)).generation;)
            check_prop(body, tac_world_get_tick(run.set.world));
    }
}

/* ---- Checkups ---- */

static double resident_bytes(void)
{
    char text[128] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    assert_true(file && fgets(text, sizeof text, file) && fclose(file) == 0);
    return strtod(text + strcspn(text, " "), NULL) * (double)sysconf(_SC_PAGESIZE);
}

static void print_checkup(const checkup *now, double hours)
{
    struct rusage used;
    getrusage(RUSAGE_SELF, &used);
    print_message("%6.3f h: %d faults; heap %.1f KB, resident %.0f KB, at most %ld KB;", hours, run.faults,
                  now->heap / KB, now->resident / KB, used.ru_maxrss);
    for (int i = 0; i < ACCURACY_FIGURES; i++)
        print_message(" %s %.3f %s", ACCURACY_LIMITS[i].name, (double)now->hands.figures[i], ACCURACY_LIMITS[i].unit);
    for (size_t i = 0; hours > 0 && i < COUNT_OF(DEED_NAMES); i++)
        print_message("%s %.0f %s", i ? "," : ";", run.done.all[i], DEED_NAMES[i]);
    print_message("\n");
}

/* Memory is measured with the same things in the world each time, and without the recording, whose size depends on the
 * last seconds' play. */
static checkup check_up(double hours)
{
    party_pause(&run.set, &run.all);
    checkup now = {.hands = measure_accuracy(&run.set, vec3_add(run.all.play.place, PARTY_BOOTH))};
    tell(&run.set, TAC_COMMAND_SET_RIG, (tac_command){.rig = TAC_RIG_FULL});
    tally played = run.done;
    read_events();
    run.done = played;
    array_free(&run.set.events);
    assert_true(tac_world_start_recording(run.set.world, 0, NULL));
    (void)malloc_trim(0);
    now.resident = resident_bytes();
    now.heap = (double)heap.bytes;
    print_checkup(&now, hours);
    for (int i = 0; i < ACCURACY_FIGURES; i++)
        if (!(now.hands.figures[i] <= ACCURACY_LIMITS[i].most))
            report_fault(" is past its limit", ACCURACY_LIMITS[i].name);
    assert_true(tac_world_start_recording(run.set.world, TAC_RECENT_SECONDS, NULL));
    return now;
}

static void assert_as_accurate(const accuracy *first, const accuracy *last)
{
    for (int i = 0; i < ACCURACY_FIGURES; i++)
        check_range(last->figures[i], 0, first->figures[i] + ACCURACY_LIMITS[i].most / 20, ACCURACY_LIMITS[i].name,
                    __FILE__, __LINE__);
}

static void assert_did_everything(const tally *done)
{
    for (size_t i = 0; i < COUNT_OF(DEED_NAMES); i++)
        check_range(done->all[i], 1, INFINITY, DEED_NAMES[i], __FILE__, __LINE__);
}

/* ---- The test ---- */

static void set_age(tac_world *world, double ticks)
{
    tac_error error;
    tac_buffer saved;
    assert_ok(tac_world_save(world, &saved, &error), &error);
    json_t *json = json_loads(saved.data, 0, NULL);
    json_t *counters = json_object_get(json_object_get(json, "world"), "counters");
    json_object_set_new(counters, "tick", json_real(ticks));
    json_object_set_new(counters, "clock", json_real(ticks / RATE));
    char *text = json_dumps(json, JSON_COMPACT);
    assert_ok(text && tac_world_restore(world, text, strlen(text), &error), &error);
    assert_near(tac_world_get_tick(world), ticks, 0);
    free(text);
    json_decref(json);
    tac_buffer_free(&saved);
}

static void begin(tac_vec3 place, double days)
{
    run = (soak){.set = stage_open(RATE, NULL), .seed = (uint64_t)setting("TACTUS_SEED", 1)};
    set_age(run.set.world, floor(days * 24 * HOUR));
    run.all = party_begin(&run.set, run.seed, place);
    print_message("Seed %" PRIu64 " at %g,%g, from day %g\n", run.seed, (double)place.x, (double)place.z, days);
}

/* There is a checkup every hour, or four in a shorter run. Memory is compared with the first that comes after ten
 * minutes, when everything has happened once. */
static void endure(tac_vec3 place, double days)
{
    uint64_t ticks = (uint64_t)(setting("TACTUS_HOURS", 8.0 / 3600) * HOUR), played = 0;
    uint64_t period = ticks >= 4 * HOUR ? HOUR : ticks >= HOUR / 60 ? (ticks + 3) / 4 : ticks;
    begin(place, setting("TACTUS_DAYS", days));
    checkup first = check_up(0), warm = first, last = first;
    while (played < ticks && !stopping) {
        uint64_t start = tac_world_get_tick(run.set.world);
        run.done = (tally){0};
        play(period);
        uint64_t length = tac_world_get_tick(run.set.world) - start;
        played += length;
        last = check_up((double)played / HOUR);
        warm = played - length < HOUR / 6 ? last : warm;
        if (length == HOUR)
            assert_did_everything(&run.done);
    }
    stage_close(&run.set);
    run.set.world = NULL;
    assert_int_equal(run.faults, 0);
    assert_as_accurate(&first.hands, &last.hands);
    assert_below(last.heap - warm.heap, HEAP_SLACK);
    assert_below(last.resident - warm.resident, RESIDENT_SLACK);
    if (stopping)
        fail_msg("stopped after %.3f hours, with nothing wrong so far", (double)played / HOUR);
}

TEST(random_play_resets_nothing_and_leaves_memory_and_hands_as_they_were)
{
    endure(chosen_place(VEC3_ZERO), 0);
}

/* Its count of ticks passes 32 bits a few seconds in. */
TEST(and_so_it_does_1_km_away_in_a_world_that_is_a_year_and_a_half_old)
{
    if (getenv("TACTUS_PLACE") || stopping)
        skip();
    endure(FAR_PLACE, (UINT32_MAX - 8.0 * RATE) / (24 * HOUR));
}

static int report_failed_assertion(__attribute__((unused)) void **state)
{
    if (run.set.world)
        report_fault("an assertion failed", "");
    run.set.world = NULL;
    return 0;
}

static void stop(__attribute__((unused)) int signal_number)
{
    stopping = 1;
}

int main(void)
{
    (void)signal(SIGINT, stop);
    (void)signal(SIGTERM, stop);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(random_play_resets_nothing_and_leaves_memory_and_hands_as_they_were,
                                  report_failed_assertion),
        cmocka_unit_test_teardown(and_so_it_does_1_km_away_in_a_world_that_is_a_year_and_a_half_old,
                                  report_failed_assertion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
