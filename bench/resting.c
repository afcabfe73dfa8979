/* What props at rest cost: the usual scene with 20 and with 2,000.
 *
 *     resting RECORDING CHARACTERS
 */
#include "base/vecmath.h"
#include "support/measure.h"
#include "support/usual.h"
#include "tactus/tactus.h"

#include <stdio.h>

enum {
    FEW = 20,
    MANY = 2000,
    TICKS = 6 * TRACK_RATE,
    REPEATS = 3,
    /* After those ticks, a prop is spawned in the left hand, grabbed, and dropped; then one at rest is removed. */
    SPAWN = TICKS,
    GRAB,
    DROP = GRAB + 10,
    REMOVAL = DROP + 10,
    ALL_TICKS = REMOVAL + 2 * TRACK_RATE,
};

/* Each tick's least time over the repeats, which all do the same. */
typedef double timings[ALL_TICKS];

static void expect(bool so, const char *what)
{
    tac_error error;
    (void)snprintf(error.message, sizeof error.message, "the scene is wrong: %s", what);
    require(so, &error);
}

static bool has_event(const usual *scene, tac_event_type type)
{
    tac_events events = tac_world_get_events(scene->world);
    for (size_t i = 0; i < events.count; i++)
        if (events.items[i]->type == type)
            return true;
    return false;
}

static int count_asleep(const tac_world *world)
{
    int count = 0;
    tac_body_state state = TAC_DEF(tac_body_state);
    for (tac_body each = {0}; (each = tac_body_next(world, each)).generation;)
        count += tac_body_get_state(world, each, &state) && state.asleep && tac_body_get_def(world, each)->mass > 0;
    return count;
}

static void give_input(const usual *scene, int tick)
{
    track_sample sample = usual_sample(scene, tac_world_get_tick(scene->world));
    if (tick >= SPAWN - 10)
        sample.grips[TAC_LEFT] = tick >= GRAB && tick < DROP;
    track_give(scene->world, scene->player, &sample);

    tac_body_def ball = TAC_DEF(tac_body_def, .name = "ball", .mass = 0.2f, .pose = sample.hands[TAC_LEFT],
                                .parts = &TAC_DEF(tac_part, .kind = TAC_PART_SPHERE, .radius = 0.04f));
    tac_command spawn = TAC_DEF(tac_command, .kind = TAC_COMMAND_SPAWN, .body_def = &ball);
    tac_command removal =
        TAC_DEF(tac_command, .kind = TAC_COMMAND_REMOVE, .body = scene->def.props == MANY ? "prop1000" : "prop10");
    tac_error error;
    if (tick == SPAWN || tick == REMOVAL)
        require(tac_world_submit(scene->world, tick == SPAWN ? &spawn : &removal, &error), &error);
}

static void run_tick(const usual *scene, int tick, double *least)
{
    give_input(scene, tick);
    double start = cpu_seconds();
    tac_world_tick(scene->world);
    double spent = cpu_seconds() - start;
    least[tick] = least[tick] > 0 ? fmin(least[tick], spent) : spent;
    expect(tick != GRAB || has_event(scene, TAC_EVENT_GRABBED), "nothing was grabbed");
    expect(tick != REMOVAL || has_event(scene, TAC_EVENT_REMOVED), "nothing was removed");
    expect(tick != TICKS - 1 || count_asleep(scene->world) >= scene->def.props - FEW, "the props aren't at rest");
}

/* By turns, a second at a time. */
static void run_both(const track *played, int characters, timings least[2])
{
    usual scenes[2];
    for (int i = 0; i < 2; i++)
        scenes[i] = usual_create(&(usual_def){played, .props = i ? MANY : FEW, .characters = characters});
    for (int first = 0; first < ALL_TICKS; first += TRACK_RATE)
        for (int i = 0; i < 2; i++)
            for (int tick = first; tick < first + TRACK_RATE && tick < ALL_TICKS; tick++)
                run_tick(&scenes[i], tick, least[i]);
    for (int i = 0; i < 2; i++)
        tac_world_destroy(scenes[i].world);
}

static void print_ticks(const char *key, const double *seconds, int count)
{
    printf("\"%s\": [", key);
    for (int i = 0; i < count; i++)
        printf("%s%.2f", i ? ", " : "", seconds[i] * 1e6);
    printf("]");
}

int main(int count, char **words)
{
    expect(count == 3, "give a recording and a number of characters");
    track played = track_load(words[1]);
    static timings least[2];
    for (int i = 0; i < REPEATS; i++)
        run_both(&played, (int)strtol(words[2], NULL, 10), least);
    printf("{");
    print_ticks("few", least[0], TICKS);
    printf(", ");
    print_ticks("many", least[1], TICKS);
    printf(", ");
    print_ticks("eventful", least[1] + TICKS, ALL_TICKS - TICKS);
    printf("}\n");
    array_free(&played);
    return 0;
}
