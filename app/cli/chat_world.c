#include "cli/chat_world.h"

#include "cli/cli.h"
#include "server/place.h"
#include "server/scenery.h"
#include "server/spawns.h"
#include "store/folder.h"

/* As in the playground, so that both have one conversation. */
#define PLAYER_NAME "player"
#define CHARACTER_NAME "kai"

#define EYE_HEIGHT 1.6f

static bool add_characters(const place *where, const char *skins, tac_world *world, tac_error *error)
{
    tac_avatar *builtin = NULL;
    bool ok = true;
    for (size_t i = 0; ok && i < where->role_count; i++) {
        tac_character_def def = where->roles[i].def;
        if (!def.avatar && !builtin)
            builtin = tac_avatar_load_builtin(&TAC_DEF(tac_load_options, .store = skins), error);
        def.avatar = def.avatar ? def.avatar : builtin;
        ok = def.avatar && tac_character_create(world, &def, error).generation;
    }
    tac_avatar_release(builtin);
    return ok;
}

static bool add_player(const place *where, const char *name, tac_world *world, tac_error *error)
{
    tac_character_state first = TAC_DEF(tac_character_state);
    tac_character_get_state(world, tac_character_next(world, (tac_character){0}), &first);
    tac_pose spawn = spawn_facing(where->spawns[0].position, first.centre);
    tac_player user = tac_player_create(world, &TAC_DEF(tac_player_def, .name = name, .pose = spawn), error);
    if (user.generation)
        tac_player_set_input(world, user, &TAC_DEF(tac_input, .head = {{0, EYE_HEIGHT, 0}, {0, 0, 0, 1}}));
    return user.generation != 0;
}

static tac_world *build(place *where, const tac_scene *scene, const tac_room *scan, const char *skins, tac_error *error)
{
    const tac_scene nothing = {0};
    if (scene)
        place_set_scene(where, scene);
    if (scan)
        place_set_scan(where, &nothing, scan, NULL);
    else if (where->role_count == 0 && where->room)
        where->roles[where->role_count++].def = TAC_DEF(tac_character_def, .name = CHARACTER_NAME);
    else if (where->role_count == 0)
        place_set_stage(where, &nothing);

    tac_world *world = tac_world_create(scene ? scene->world : &TAC_DEF(tac_world_def, .room = scan), error);
    const tac_command furnish = TAC_DEF(tac_command, .kind = TAC_COMMAND_SET_ROOM, .room = where->room,
                                        .no_floor = where->no_floor, .environment = scene ? scene->environment : NULL);
    if (world && (!furnish.environment || tac_world_perform(world, &furnish, error)) &&
        scenery_reset(where, world, error) && add_characters(where, skins, world, error) &&
        add_player(where, scene && scene->player_count > 0 ? scene->players[0]->name : PLAYER_NAME, world, error))
        return world;
    tac_world_destroy(world);
    return NULL;
}

/* The app's, which saves making each skin again. */
static const char *find_skins(const char *data_folder, char path[PATH_MAX])
{
    bool fits = data_folder && *data_folder && snprintf(path, PATH_MAX, "%s/skins", data_folder) < PATH_MAX;
    return fits && folder_make(path, NULL) ? path : NULL;
}

tac_world *chat_world_create(const char *path, const char *data_folder)
{
    char skins_path[PATH_MAX];
    const char *skins = find_skins(data_folder, skins_path);
    tac_room *scan = NULL;
    if (path && !cli_load_if_scan(path, &scan))
        return NULL;
    tac_scene *scene = path && !scan ? cli_load_scene(path, skins) : NULL;
    if (path && !scan && !scene)
        return NULL;
    tac_error error;
    place *where = place_create(PLACE_STAGE, "", &error);
    tac_world *world = where ? build(where, scene, scan, skins, &error) : NULL;
    if (!world)
        cli_fail("%s", error.message);
    place_destroy(where);
    tac_scene_destroy(scene);
    tac_room_release(scan);
    return world;
}
