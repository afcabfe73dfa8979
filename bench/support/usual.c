#include "support/usual.h"

#include "base/vecmath.h"
#include "rig/hand_model.h"
#include "support/measure.h"

#include <stdio.h>

enum {
    TABLE_PROPS = 20,
    SETTLING_TICKS = 2 * TRACK_RATE, /* the right hand comes in during the second half */
};

static const tac_vec3 TABLE_TOP = {-0.85f, 0.9f, -0.2f};
static const tac_vec3 CHARACTER_PLACE = {0.12f, 0, -0.62f};

/* How far under the skin the stroking palm is aimed. */
#define PRESS 0.015f

static tac_vec3 prop_place(int index)
{
    if (index < TABLE_PROPS)
        return vec3_add(TABLE_TOP, vec3(0.15f * (float)(index % 4) - 0.225f, 0, 0.15f * (float)(index >> 2) - 0.3f));
    /* The spiral's middle is left out, for the people and the table. */
    return spiral_point(index + 200, 0.2f);
}

static void add_prop(tac_world *world, int index)
{
    const tac_part shapes[] = {
        TAC_DEF(tac_part, .kind = TAC_PART_BOX, .size = {0.08f, 0.08f, 0.08f}),
        TAC_DEF(tac_part, .kind = TAC_PART_SPHERE, .radius = 0.04f),
        TAC_DEF(tac_part, .kind = TAC_PART_CYLINDER, .radius = 0.04f, .height = 0.08f),
    };
    char name[TAC_NAME_SIZE];
    (void)snprintf(name, sizeof name, "prop%d", index);
    tac_body_def def = TAC_DEF(tac_body_def, .name = name, .parts = &shapes[index % 3], .mass = 0.3f,
                               .pose.position = vec3_mad(prop_place(index), VEC3_UP, 0.04f));
    tac_error error;
    require(tac_body_create(world, &def, &error).generation, &error);
}

static void add_table(tac_world *world)
{
    tac_body_def def = TAC_DEF(tac_body_def, .name = "table", .pose.position = vec3_mad(TABLE_TOP, VEC3_UP, -0.02f),
                               .parts = &TAC_DEF(tac_part, .size = {0.7f, 0.04f, 0.9f}));
    tac_error error;
    require(tac_body_create(world, &def, &error).generation, &error);
}

static tac_character add_character(tac_world *world, int index)
{
    char name[TAC_NAME_SIZE];
    (void)snprintf(name, sizeof name, index ? "kai%d" : "kai", index);
    tac_vec3 place =
        index ? vec3(2 * cosf(0.6f * (float)index - 1), 0, 2 * sinf(0.6f * (float)index - 1)) : CHARACTER_PLACE;
    tac_character_def def = TAC_DEF(tac_character_def, .name = name,
                                    .pose = upright_pose(place, index ? yaw_toward(vec3_scale(place, -1)) : PI));
    tac_error error;
    tac_character made = tac_character_create(world, &def, &error);
    require(made.generation, &error);
    return made;
}

/* Along the outside of the upper arm that is on the player's right. */
static void find_stroke(usual *scene)
{
    tac_pose shoulder, elbow;
    tac_character_get_joint(scene->world, scene->character, TAC_BONE_LEFT_UPPER_ARM, &shoulder);
    tac_character_get_joint(scene->world, scene->character, TAC_BONE_LEFT_LOWER_ARM, &elbow);
    for (int end = 0; end < 2; end++) {
        tac_vec3 beside = vec3_mad(vec3_lerp(shoulder.position, elbow.position, end ? 0.7f : 0.1f), VEC3_X, 0.1f);
        tac_skin_hit hit = TAC_DEF(tac_skin_hit);
        tac_character_probe(scene->world, scene->character, beside, &hit);
        scene->stroke[end] = vec3_mad(hit.point, VEC3_X, PALM_SIZE.x / 2 - PRESS);
    }
}

track_sample usual_sample(const usual *scene, uint64_t tick)
{
    track_sample sample = track_at(scene->def.played, tick);
    if (scene->def.unscripted || !scene->def.characters)
        return sample;
    float along = 0.5f - 0.5f * cosf(PI * (float)(tick % (2 * (uint64_t)TRACK_RATE)) / TRACK_RATE);
    float away = 0.2f * smoothstep(2 - 2 * (float)tick / SETTLING_TICKS);
    tac_vec3 place = vec3_mad(vec3_lerp(scene->stroke[0], scene->stroke[1], along), VEC3_X, away);
    sample.hands[TAC_RIGHT] = (tac_pose){place, quat_about(VEC3_X, PI / 2)};
    sample.grips[TAC_RIGHT] = 0;
    return sample;
}

void usual_give_input(const usual *scene)
{
    track_sample sample = usual_sample(scene, tac_world_get_tick(scene->world));
    track_give(scene->world, scene->player, &sample);
}

bool usual_is_touched(const usual *scene)
{
    return tac_character_get_touch(scene->world, scene->character, 0, &TAC_DEF(tac_touch));
}

bool usual_has_event(const usual *scene, tac_event_type type)
{
    tac_events events = tac_world_get_events(scene->world);
    for (size_t i = 0; i < events.count; i++)
        if (events.items[i]->type == type)
            return true;
    return false;
}

usual usual_create(const usual_def *def)
{
    tac_error error;
    usual scene = {.def = *def,
                   .world =
                       tac_world_create(&TAC_DEF(tac_world_def, .tick_rate = TRACK_RATE, .room = def->room), &error)};
    require(scene.world, &error);
    add_table(scene.world);
    for (int i = 0; i < def->props; i++)
        add_prop(scene.world, i);
    for (int i = def->characters - 1; i >= 0; i--)
        scene.character = add_character(scene.world, i);
    scene.player = tac_player_create(scene.world, &TAC_DEF(tac_player_def, .name = "ada", .rig = TAC_RIG_FULL), &error);
    require(scene.player.generation, &error);
    while (tac_world_get_tick(scene.world) < SETTLING_TICKS / 2)
        tac_world_tick(scene.world);
    if (def->characters)
        find_stroke(&scene);
    while (tac_world_get_tick(scene.world) < SETTLING_TICKS) {
        usual_give_input(&scene);
        tac_world_tick(scene.world);
    }
    return scene;
}
