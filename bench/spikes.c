/* The dearest tick when something happens in the usual scene: spikes RECORDING SCAN RUNS [HAPPENING] */
#include "base/vecmath.h"
#include "support/costs.h"
#include "support/measure.h"
#include "support/usual.h"
#include "tactus/tactus.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct happening {
    const char *name;
    /* Before each tick, at this many seconds. It gives commands, or changes the input. */
    void (*direct)(const usual *scene, float time, track_sample *input);
    float seconds;
    tac_event_type proof; /* which it must cause */
    bool indoors;
} happening;

static bool is_at(float time, float when)
{
    return fabsf(time - when) < 0.5f / TRACK_RATE;
}

static void order(const usual *scene, tac_command command)
{
    tac_error error;
    command.struct_size = sizeof command;
    require(tac_world_submit(scene->world, &command, &error), &error);
}

static void act(const usual *scene, const char *action, const char *target)
{
    order(scene, (tac_command){.kind = TAC_COMMAND_ACT, .character = "kai", .action = action, .target = target});
}

static void nothing(const usual *scene, float time, track_sample *input)
{
    (void)scene, (void)time, (void)input;
}

static void spawn(const usual *scene, float time, track_sample *input)
{
    (void)input;
    const tac_part mug[] = {
        TAC_DEF(tac_part, .kind = TAC_PART_CYLINDER, .radius = 0.04f, .height = 0.1f),
        TAC_DEF(tac_part, .size = {0.03f, 0.06f, 0.01f}, .pose.position = {0.055f, 0, 0}),
    };
    tac_body_def def = TAC_DEF(tac_body_def, .name = "mug", .parts = mug, .part_count = 2, .mass = 0.3f,
                               .pose.position = {-0.85f, 1.3f, -0.2f});
    if (is_at(time, 0))
        order(scene, (tac_command){.kind = TAC_COMMAND_SPAWN, .body_def = &def});
    if (is_at(time, 1.5f))
        order(scene, (tac_command){.kind = TAC_COMMAND_REMOVE, .body = "mug"});
}

/* The left hand goes to the nearest prop, takes it, lifts it and throws it. */
static void grab(const usual *scene, float time, track_sample *input)
{
    (void)scene;
    tac_pose over = {{-0.6f, 1.04f, -0.2f}, quat_mul(quat_about(VEC3_FORWARD, PI / 2), quat_about(VEC3_X, PI / 2))};
    tac_pose hand = pose_lerp(input->hands[TAC_LEFT], over, smoothstep(time));
    hand.position.y += 0.3f * smoothstep(time - 1.5f) - 0.04f * smoothstep(4 * (time - 1));
    hand.position = vec3_mad(hand.position, vec3(-0.1f, 0.15f, 0.45f), smoothstep(4 * (time - 2.7f)));
    input->hands[TAC_LEFT] = hand;
    input->grips[TAC_LEFT] = time > 1.3f && time < 2.84f ? 1 : 0;
}

static void push(const usual *scene, float speed)
{
    tac_character_state state = TAC_DEF(tac_character_state);
    tac_character_get_state(scene->world, scene->character, &state);
    order(scene, (tac_command){.kind = TAC_COMMAND_PUSH,
                               .character = "kai",
                               .bone = TAC_BONE_CHEST,
                               .impulse = vec3_scale(vec3(0.3f, 0, -0.95f), speed * state.mass)});
}

static void stumble(const usual *scene, float time, track_sample *input)
{
    (void)input;
    if (is_at(time, 0))
        push(scene, 1);
}

static void fall(const usual *scene, float time, track_sample *input)
{
    (void)input;
    if (is_at(time, 0))
        push(scene, 3);
    if (is_at(time, 3))
        act(scene, "get_up", NULL);
}

static void wave(const usual *scene, float time, track_sample *input)
{
    (void)input;
    if (is_at(time, 0))
        act(scene, "wave", NULL);
}

static const char *couch_of(const usual *scene)
{
    const tac_room_info *info = tac_room_get_info(scene->def.room);
    for (size_t i = 0; i < info->surface_count; i++)
        if (info->surfaces[i]->label == TAC_LABEL_COUCH)
            return info->surfaces[i]->id;
    return "couch";
}

/* The player draws their hands back, to let the character go. */
static void make_way(float time, track_sample *input)
{
    for (int side = 0; side < 2; side++) {
        input->hands[side].position.z += 0.35f * smoothstep(time);
        input->grips[side] = 0;
    }
}

static void route(const usual *scene, float time, track_sample *input)
{
    make_way(time, input);
    if (is_at(time, 1))
        act(scene, "walk_to", couch_of(scene));
}

static void sit(const usual *scene, float time, track_sample *input)
{
    make_way(time, input);
    if (is_at(time, 1))
        act(scene, "sit_on", couch_of(scene));
}

static const happening HAPPENINGS[] = {
    {"nothing", nothing, 8, TAC_EVENT_TOUCH_CHANGED, false},
    {"spawn", spawn, 2, TAC_EVENT_REMOVED, false},
    {"grab", grab, 4, TAC_EVENT_THROWN, false},
    {"stumble", stumble, 3, TAC_EVENT_STEPPED, false},
    {"fall", fall, 12, TAC_EVENT_ACTION_ENDED, false},
    {"wave", wave, 3, TAC_EVENT_ACTION_BEGAN, false},
    {"route", route, 10, TAC_EVENT_ARRIVED, true},
    {"sit", sit, 16, TAC_EVENT_ARRIVED, true},
};

static void tell_refusals(const tac_world *world)
{
    tac_events events = tac_world_get_events(world);
    for (size_t i = 0; i < events.count; i++)
        if (events.items[i]->type == TAC_EVENT_REFUSED)
            (void)fprintf(stderr, "%s\n", events.items[i]->text);
}

static void run(const usual_def *def, const happening *what, costs *ticks)
{
    usual scene = usual_create(def);
    bool happened = false;
    for (size_t tick = 0; (float)tick < what->seconds * TRACK_RATE; tick++) {
        track_sample sample = usual_sample(&scene, tac_world_get_tick(scene.world));
        double began = cpu_seconds();
        what->direct(&scene, (float)tick / TRACK_RATE, &sample);
        track_give(scene.world, scene.player, &sample);
        tac_world_tick(scene.world);
        costs_note(ticks, tick, cpu_seconds() - began);
        tell_refusals(scene.world);
        happened = happened || usual_has_event(&scene, what->proof);
    }
    tac_error error = {0};
    (void)snprintf(error.message, sizeof error.message, "\"%s\" didn't happen", what->name);
    require(happened, &error);
    tac_world_destroy(scene.world);
}

static void report(const happening *what, const costs *ticks, bool first)
{
    size_t dearest = costs_dearest(ticks);
    printf("%s\"%s\": {\"dearest\": %g, \"median\": %g, \"tick\": %zu}", first ? "{" : ",\n", what->name,
           ticks->least[dearest], costs_median(ticks), dearest);
}

int main(int argc, char **argv)
{
    require(argc == 4 || argc == 5, &(tac_error){.message = "usage: spikes RECORDING SCAN RUNS [HAPPENING]"});
    track played = track_load(argv[1]);
    static costs all[COUNT_OF(HAPPENINGS)];
    for (long runs = strtol(argv[3], NULL, 10); runs > 0; runs--) {
        for (size_t i = 0; i < COUNT_OF(HAPPENINGS); i++) {
            if (argc == 5 && strcmp(argv[4], HAPPENINGS[i].name) != 0)
                continue;
            /* Loaded each time, so that no run finds anything that an earlier one worked out. */
            tac_error error;
            tac_room *room = HAPPENINGS[i].indoors ? tac_room_load(argv[2], NULL, &error) : NULL;
            require(room || !HAPPENINGS[i].indoors, &error);
            run(&(usual_def){&played, .props = 20, .characters = 1, .room = room}, &HAPPENINGS[i], &all[i]);
            tac_room_release(room);
        }
    }
    for (size_t i = 0, shown = 0; i < COUNT_OF(HAPPENINGS); i++)
        if (all[i].count)
            report(&HAPPENINGS[i], &all[i], shown++ == 0);
    puts("}");
    array_free(&played);
    return 0;
}
