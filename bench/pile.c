/* What a hand costs in a pile of 200 props: the pile alone, with a hand pushed into it, and with a rod in that hand.
 *
 *     pile heap|stack
 *
 * Alone, a pile would sleep and cost nothing. So all three are kept awake, and otherwise left as they are: only the
 * hand sets props moving, and all that follows from that counts against it.
 */
#include "base/vecmath.h"
#include "props/layers.h"
#include "support/costs.h"
#include "support/measure.h"
#include "world/world.h"

#include <stdio.h>

enum {
    PROPS = 200,
    RATE = 90,
    TICKS = 2 * RATE,
    REPEATS = 2,
};

typedef enum intruder {
    NOBODY,
    HAND,
    ROD,
    INTRUDERS,
} intruder;

typedef struct scene {
    tac_world *world;
    tac_player ada;
    bool heap;
    intruder who;
    int pushing_ticks;
    float path; /* that the hand itself has gone while it pushed */
} scene;

static void add(tac_world *world, const char *kind, int index, tac_part part, float mass, tac_vec3 place)
{
    char name[TAC_NAME_SIZE];
    (void)snprintf(name, sizeof name, "%s%d", kind, index);
    tac_error error;
    tac_body_def def = TAC_DEF(tac_body_def, .name = name, .parts = &part, .mass = mass, .pose = pose_at(place));
    require(tac_body_create(world, &def, &error).generation, &error);
}

/* Boxes, balls and cans of 0.1 kg, poured into a bin 0.6 m square. */
static void add_heap(tac_world *world)
{
    for (int i = 0; i < 4; i++) {
        float out = i % 2 ? 0.35f : -0.35f;
        add(world, "wall", i, TAC_DEF(tac_part, .size = i < 2 ? vec3(0.1f, 0.6f, 0.8f) : vec3(0.8f, 0.6f, 0.1f)), 0,
            i < 2 ? vec3(out, 0.3f, 0) : vec3(0, 0.3f, out));
    }
    const tac_part shapes[] = {
        TAC_DEF(tac_part, .kind = TAC_PART_BOX, .size = {0.07f, 0.07f, 0.07f}),
        TAC_DEF(tac_part, .kind = TAC_PART_SPHERE, .radius = 0.04f),
        TAC_DEF(tac_part, .kind = TAC_PART_CYLINDER, .radius = 0.035f, .height = 0.07f),
    };
    for (int i = 0; i < PROPS; i++) {
        int layer = i / 25, row = i / 5 % 5;
        tac_vec3 place = vec3(0.1f * (float)(i % 5 - 2), 0.05f + 0.085f * (float)layer, 0.1f * (float)(row - 2));
        add(world, "prop", i, shapes[i % 3], 0.1f,
            vec3_mad(place, vec3(sinf(2.4f * (float)layer), 0, cosf(2.4f * (float)layer)), 0.04f));
    }
}

/* Cubes on the floor, 8 long, 5 wide and 5 high. */
static void add_stack(tac_world *world)
{
    for (int i = 0; i < PROPS; i++) {
        int layer = i / 40, row = i / 8 % 5;
        add(world, "prop", i, TAC_DEF(tac_part, .size = {0.08f, 0.08f, 0.08f}), 0.2f,
            vec3(0.082f * ((float)(i % 8) - 3.5f), 0.04f + 0.08f * (float)layer, 0.082f * (float)(row - 2)));
    }
}

/* The tracked hand goes in for a third of a metre, down into the heap or along the stack, and then stirs at 1 m/s. */
static tac_pose hand_at(const scene *set, int tick)
{
    float seconds = (float)tick / RATE, depth = smoothstep(seconds / 0.5f), turn = 7 * fmaxf(seconds - 0.5f, 0);
    float clear = set->who == ROD ? 0.25f : 0.1f, radius = 0.14f * smoothstep(turn);
    tac_vec3 stir = vec3(radius * cosf(turn), 0, radius * sinf(turn));
    if (set->heap)
        return (tac_pose){vec3_add(stir, vec3(0, 0.42f + clear - 0.33f * depth, 0)), quat_about(VEC3_X, -PI / 2)};
    return (tac_pose){vec3_add(stir, vec3(0.33f + clear - 0.33f * depth, 0.2f, 0)), quat_about(VEC3_UP, PI / 2)};
}

static void give_input(const scene *set, int tick, float grip)
{
    tac_hand_input hand = TAC_DEF(tac_hand_input, .pose = hand_at(set, tick), .grip = grip);
    tac_player_set_input(set->world, set->ada,
                         &TAC_DEF(tac_input, .head = pose_at(vec3(0.3f, 0.9f, 0.4f)), .hands[TAC_RIGHT] = &hand));
}

/* A change of layers wakes a body, and neither moves it nor loses its contacts. */
static void keep_awake(const scene *set)
{
    props *scenery = &set->world->sim->scenery;
    FOR_EACH_PROP(item, scenery)
        if (item->mass.mass > 0)
            props_set_mask(scenery, item, LAYERS_ALL);
}

static void bring_hand(scene *set)
{
    tac_error error;
    set->ada = tac_player_create(set->world, &TAC_DEF(tac_player_def, .name = "ada"), &error);
    require(set->ada.generation, &error);
    tac_pose start = hand_at(set, 0);
    tac_part rod = TAC_DEF(tac_part, .size = set->heap ? vec3(0.03f, 0.3f, 0.03f) : vec3(0.3f, 0.03f, 0.03f));
    give_input(set, 0, 0);
    if (set->who == ROD)
        add(set->world, "rod", 0, rod, 0.5f,
            vec3_add(start.position, set->heap ? vec3(0, -0.1f, 0) : vec3(-0.1f, 0, 0)));
}

static scene scene_open(bool heap, intruder who, const tac_buffer *settled)
{
    tac_error error;
    scene set = {tac_world_create(&TAC_DEF(tac_world_def), &error), .heap = heap, .who = who};
    require(set.world && tac_world_restore(set.world, settled->data, settled->size, &error), &error);
    if (who != NOBODY)
        bring_hand(&set);
    for (int i = 0; i < 10; i++) {
        if (who != NOBODY)
            give_input(&set, 0, who == ROD && i > 1);
        keep_awake(&set);
        tac_world_tick(set.world);
    }
    return set;
}

static tac_buffer settle(bool heap)
{
    tac_error error;
    tac_world *world = tac_world_create(&TAC_DEF(tac_world_def, .tick_rate = RATE), &error);
    require(world, &error);
    (heap ? add_heap : add_stack)(world);
    for (int i = 0; i < 2 * RATE; i++)
        tac_world_tick(world);
    tac_buffer saved;
    require(tac_world_save(world, &saved, &error), &error);
    tac_world_destroy(world);
    return saved;
}

static double run_tick(scene *set, int tick)
{
    if (set->who != NOBODY)
        give_input(set, tick, set->who == ROD);
    keep_awake(set);
    double start = cpu_seconds();
    tac_world_tick(set->world);
    double spent = cpu_seconds() - start;
    FOR_EACH_HOLDER(hand, &set->world->sim->holding) {
        set->pushing_ticks += hand->state.touching;
        set->path += hand->state.touching ? vec3_length(hand->state.motion.velocity) / RATE : 0;
        require(!held_body(hand) == (set->who != ROD), &(tac_error){.message = "the rod isn't held"});
    }
    return spent;
}

int main(int count, char **words)
{
    require(count == 2, &(tac_error){.message = "say which pile: heap or stack"});
    bool heap = strcmp(words[1], "heap") == 0;
    tac_buffer settled = settle(heap);
    static costs spent[INTRUDERS];
    scene sets[INTRUDERS];
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        for (intruder who = 0; who < INTRUDERS; who++)
            sets[who] = scene_open(heap, who, &settled);
        for (int first = 0; first < TICKS; first += 10)
            for (intruder who = 0; who < INTRUDERS; who++)
                for (int tick = first; tick < first + 10; tick++)
                    costs_note(&spent[who], (size_t)tick, run_tick(&sets[who], tick));
        for (intruder who = 0; who < INTRUDERS; who++)
            tac_world_destroy(sets[who].world);
    }
    for (intruder who = 0; who < INTRUDERS; who++) {
        printf("%s{\"pushing\": %d, \"path\": %.2f, \"ticks\": [", who ? ", " : "[", sets[who].pushing_ticks,
               (double)sets[who].path);
        for (int tick = 0; tick < TICKS; tick++)
            printf("%s%.0f", tick ? ", " : "", spent[who].least[tick] * 1e6);
        printf("]}");
    }
    printf("]\n");
    tac_buffer_free(&settled);
    return 0;
}
