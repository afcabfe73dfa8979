/* What props at rest cost: the usual scene with 20 and with 2,000.
 *
 *     resting RECORDING CHARACTERS
 */
#include "base/vecmath.h"
#include "support/costs.h"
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
    /* Then, with a character, a slab that is put under the floor wakes them all, and they fall asleep at once. */
    WAKING = REMOVAL + 2 * TRACK_RATE,
    ALL_TICKS = WAKING + TRACK_RATE * 2 / 3,
};

static void expect(bool so, const char *what)
{
    tac_error error;
    (void)snprintf(error.message, sizeof error.message, "the scene is wrong: %s", what);
    require(so, &error);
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
    tac_body_def slab = TAC_DEF(tac_body_def, .name = "slab", .pose.position.y = -0.06f,
                                .parts = &TAC_DEF(tac_part, .size = {40, 0.1f, 40}));
    tac_command command = TAC_DEF(tac_command, .kind = TAC_COMMAND_SPAWN, .body_def = tick == SPAWN ? &ball : &slab);
    if (tick == REMOVAL)
        command =
            TAC_DEF(tac_command, .kind = TAC_COMMAND_REMOVE, .body = scene->def.props > FEW ? "prop999" : "prop9");
    tac_error error;
    if (tick == SPAWN || tick == REMOVAL || tick == WAKING)
        require(tac_world_submit(scene->world, &command, &error), &error);
}

static void run_tick(const usual *scene, int tick, costs *spent)
{
    give_input(scene, tick);
    double start = cpu_seconds();
    tac_world_tick(scene->world);
    costs_note(spent, (size_t)tick, cpu_seconds() - start);
    expect(tick != GRAB || usual_has_event(scene, TAC_EVENT_GRABBED), "nothing was grabbed");
    expect(tick != REMOVAL || usual_has_event(scene, TAC_EVENT_REMOVED), "nothing was removed");
    expect(tick != WAKING || count_asleep(scene->world) <= FEW, "the props weren't woken");
    if (tick == 0 || tick == TICKS - 1 || tick == ALL_TICKS - 1)
        expect(count_asleep(scene->world) >= scene->def.props - FEW, "the props aren't at rest");
}

/* By turns, a second at a time. */
static void run_both(const track *played, int characters, costs spent[2])
{
    int end = characters ? ALL_TICKS : WAKING;
    usual scenes[2];
    for (int i = 0; i < 2; i++)
        scenes[i] = usual_create(&(usual_def){played, .props = i ? MANY : FEW, .characters = characters});
    for (int first = 0; first < end; first += TRACK_RATE)
        for (int i = 0; i < 2; i++)
            for (int tick = first; tick < first + TRACK_RATE && tick < end; tick++)
                run_tick(&scenes[i], tick, &spent[i]);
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
    static costs spent[2];
    for (int i = 0; i < REPEATS; i++)
        run_both(&played, (int)strtol(words[2], NULL, 10), spent);
    printf("{");
    print_ticks("few", spent[0].least, TICKS);
    printf(", ");
    print_ticks("many", spent[1].least, TICKS);
    printf(", ");
    print_ticks("eventful", spent[1].least + TICKS, WAKING - TICKS);
    printf(", ");
    print_ticks("dozing", spent[1].least + WAKING, (int)spent[1].count - WAKING);
    printf("}\n");
    array_free(&played);
    return 0;
}
