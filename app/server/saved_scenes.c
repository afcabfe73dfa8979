/* A row is {"version": 1, "staged": …, "spawns": […], "scene": {…}}, and its scene names avatars by hash. */
#include "server/saved_scenes.h"

#include "server/keeper_parts.h"
#include "wire/failure.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#define SAVED_VERSION 1
#define BUILTIN "builtin" /* in place of its hash, which may differ in another version */

/* Saving. */

typedef struct saving {
    keeper *self;
    uint64_t ticket;
    kept_place row;
    jtext content, summary;
    tac_avatar *builtin;
    kept_file *files;
    asset **models; /* that those point into */
    size_t model_count, file_count;
    place *swapped;
    tac_error *error;
    bool ok;
} saving;

static void add_file(saving *job, const char *hash, const char *bytes, size_t size)
{
    kept_file *added = &job->files[job->file_count];
    *added = (kept_file){job->file_count > 0 ? added - 1 : NULL, hash, bytes, size};
    job->file_count++;
}

/* The next run may have another scene, so the avatars of this one are saved too. */
static const char *name_avatar(void *user, const tac_avatar *avatar)
{
    saving *job = user;
    const char *hash = tac_avatar_get_info(avatar)->asset;
    const tac_scene *scene = job->self->scene;
    if (job->builtin && strcmp(tac_avatar_get_info(job->builtin)->asset, hash) == 0)
        return BUILTIN;
    for (size_t i = 0; i < scene->character_count + scene->player_count; i++) {
        const tac_avatar *own = i < scene->character_count ? scene->characters[i]->avatar
                                                           : scene->players[i - scene->character_count]->avatar;
        const tac_avatar_info *info = own ? tac_avatar_get_info(own) : NULL;
        if (info && strcmp(info->asset, hash) == 0) {
            add_file(job, info->asset, info->glb, info->glb_size);
            break;
        }
    }
    return hash;
}

static void add_model(saving *job, const char *hash)
{
    for (size_t i = 0; i < job->model_count; i++)
        if (strcmp(job->models[i]->hash, hash) == 0)
            return;
    asset *model = assets_find(job->self->models, hash);
    if (!model)
        return;
    job->models[job->model_count++] = model;
    add_file(job, model->hash, model->glb, model->size);
}

static void survey(saving *job, const tac_world *world)
{
    size_t props = 0;
    for (tac_body body = tac_body_next(world, (tac_body){0}); body.generation; body = tac_body_next(world, body)) {
        const tac_body_def *def = tac_body_get_def(world, body);
        props += def->mass > 0;
        if (def->look && def->look->asset)
            add_model(job, def->look->asset);
    }
    jtext *text = &job->summary;
    jtext_uint(jtext_key(text, "props"), props);
    jtext_open(jtext_key(text, "characters"), '[');
    for (tac_character each = tac_character_next(world, (tac_character){0}); each.generation;
         each = tac_character_next(world, each))
        jtext_string(text, tac_character_get_def(world, each)->name);
    jtext_close(text, ']');
    if (tac_world_get_room(world))
        jtext_float(jtext_key(text, "area"), tac_room_get_info(tac_world_get_room(world))->area);
}

static bool write_world(tac_world *world, void *user)
{
    saving *job = user;
    const place *present = room_get_place(job->self->served);
    const tac_scene_write_options options =
        TAC_DEF(tac_scene_write_options, .name_avatar = name_avatar, .user = job, .no_players = true, .no_paths = true);
    tac_buffer scene = {0};
    job->ok = tac_world_write_scene(world, &options, &scene, job->error);
    survey(job, world);

    jtext *text = &job->content;
    jtext_open(text, '{');
    jtext_uint(jtext_key(text, "version"), SAVED_VERSION);
    jtext_bool(jtext_key(text, "staged"), present->staged);
    jtext_open(jtext_key(text, "spawns"), '[');
    for (size_t i = 0; i < TAC_MAX_PLAYERS; i++)
        jtext_pose(text, present->spawns[i]);
    jtext_close(text, ']');
    jtext_raw(jtext_key(text, "scene"), scene.data, scene.size);
    jtext_close(text, '}');
    tac_buffer_free(&scene);
    return false;
}

static bool find_row(saving *job)
{
    kept_place *old;
    const kept_filter filter = {KEPT_SCENE, .name = job->row.name, .brief = true};
    if (!store_get_places(job->self->kept.saved, job->self->kept.owner, filter, &old, job->error))
        return false;
    job->row.id = old ? old->id : 0;
    store_free_places(old);
    return true;
}

static bool write_row(saving *job)
{
    job->files = calloc(TAC_MAX_BODIES + TAC_MAX_CHARACTERS, sizeof *job->files);
    job->models = calloc(TAC_MAX_BODIES, sizeof(asset *));
    if (!job->files || !job->models)
        return failure(job->error, TAC_ERROR_MEMORY, "out of memory");
    job->builtin = wardrobe_take(job->self->avatars, job->self->kept.owner, NULL, job->error);
    room_visit(job->self->served, write_world, job);
    tac_avatar_release(job->builtin);
    return job->ok && (job->row.content = jtext_finish(&job->content, job->error)) &&
           (job->row.summary = jtext_finish(&job->summary, job->error)) && find_row(job) &&
           store_put_place(job->self->kept.saved, job->self->kept.owner, &job->row,
                           job->file_count > 0 ? &job->files[job->file_count - 1] : NULL, job->error);
}

static bool conclude(tac_world *world, void *user)
{
    (void)world;
    saving *job = user;
    char id[PLACE_ID_SIZE];
    if (job->swapped)
        room_adopt_place(job->self->served, &job->swapped);
    member *who = room_find_member(job->self->served, job->ticket, NULL);
    if (who)
        member_send_saved(who, place_write_id(PLACE_SAVED, job->row.id, id), job->row.name);
    if (who && !store_is_lasting(job->self->kept.saved))
        member_send_error(who, "the scene " KEPT_FOR_NOW);
    return false;
}

bool saved_scene_save(keeper *self, const char *name, uint64_t ticket, tac_error *error)
{
    char chosen[PLACE_NAME_SIZE];
    saving job = {self, ticket, {.kind = KEPT_SCENE, .name = *name ? name : chosen, .edits = ""}, .error = error};
    bool ok = (*name || depot_choose_name(self->kept, KEPT_SCENE, "Scene", false, chosen, error)) && write_row(&job);
    /* If it is the present place, a reset must go back to what has just been saved. */
    if (ok && keeper_look(self).row == job.row.id)
        job.swapped = saved_scene_prepare(self, job.row.id, ticket, NULL);
    if (ok)
        room_visit(self->served, conclude, &job);

    place_destroy(job.swapped);
    for (size_t i = 0; i < job.model_count; i++)
        asset_release(job.models[i]);
    free(job.models);
    free(job.files);
    jtext_free(&job.content);
    jtext_free(&job.summary);
    return ok;
}

/* Opening. */

static tac_pose read_pose(const json_t *array)
{
    float n[7];
    for (size_t i = 0; i < 7; i++)
        n[i] = (float)json_number_value(json_array_get(array, i));
    return (tac_pose){{n[0], n[1], n[2]}, {n[3], n[4], n[5], n[6]}};
}

/* Takes the avatars' hashes out first, since they name no files. */
static bool read_scene(place *made, json_t *scene, tac_error *error)
{
    char hashes[TAC_MAX_CHARACTERS][ASSET_HASH_SIZE] = {{0}};
    const json_t *characters = json_object_get(scene, "characters");
    for (size_t i = 0; i < json_array_size(characters) && i < TAC_MAX_CHARACTERS; i++) {
        const char *hash = json_string_value(json_object_get(json_array_get(characters, i), "avatar"));
        snprintf(hashes[i], sizeof hashes[i], "%s", hash && strcmp(hash, BUILTIN) != 0 ? hash : "");
        json_object_del(json_array_get(characters, i), "avatar");
    }
    char *text = json_dumps(scene, JSON_COMPACT);
    if (!text)
        return failure(error, TAC_ERROR_INVALID, "%s is damaged: it has no scene", made->name);
    const tac_load_options options = TAC_DEF(tac_load_options, .name = made->name, .no_files = true);
    made->own_scene = tac_scene_parse(text, strlen(text), &options, error);
    free(text);
    if (!made->own_scene)
        return false;
    place_set_scene(made, made->own_scene);
    for (size_t i = 0; i < made->role_count; i++)
        memcpy(made->roles[i].asset, hashes[i], sizeof hashes[i]);
    return place_set_environment(made, made->own_scene->environment, error);
}

static bool read_content(place *made, const char *content, tac_error *error)
{
    json_error_t syntax;
    json_t *root = json_loads(content, JSON_DECODE_INT_AS_REAL, &syntax);
    if (!root)
        return failure(error, TAC_ERROR_INVALID, "%s is damaged: %s", made->name, syntax.text);
    bool ok = json_number_value(json_object_get(root, "version")) == SAVED_VERSION
                  ? read_scene(made, json_object_get(root, "scene"), error)
                  : failure(error, TAC_ERROR_UNSUPPORTED, "%s was saved by a newer version of Tactus", made->name);
    made->staged = json_is_true(json_object_get(root, "staged"));
    for (size_t i = 0; i < TAC_MAX_PLAYERS; i++)
        made->spawns[i] = read_pose(json_array_get(json_object_get(root, "spawns"), i));
    json_decref(root);
    return ok;
}

static bool is_model(const place *made, const char *hash)
{
    for (size_t i = 0; i < made->body_count; i++) {
        const tac_look *look = made->bodies[i]->look;
        if (look && look->asset && strcmp(look->asset, hash) == 0)
            return true;
    }
    return false;
}

static bool hold_models(keeper *self, place *made, const kept_file *files, tac_error *error)
{
    made->models = calloc(made->body_count + 1, sizeof(asset *));
    if (!made->models)
        return failure(error, TAC_ERROR_MEMORY, "out of memory");
    for (; files; files = files->next) {
        if (!is_model(made, files->hash))
            continue;
        asset *held = assets_hold(self->models, files->hash, files->bytes, files->size, error);
        if (!held)
            return false;
        made->models[made->model_count++] = held;
    }
    return true;
}

/* One that came with another run's scene joins the list. */
static bool load_avatar(keeper *self, const role *part, const kept_file *files)
{
    wardrobe *avatars = self->avatars;
    if (!part->asset[0] || wardrobe_load(avatars, self->kept.owner, part->asset))
        return true;
    while (files && strcmp(files->hash, part->asset) != 0)
        files = files->next;
    if (!files)
        return false;
    avatar_addition added = {self->kept.owner, files->bytes, part->def.name, files->size,
                             .options = TAC_DEF(tac_load_options, .no_files = true)};
    return wardrobe_add(avatars, &added, &(tac_error){0});
}

place *saved_scene_prepare(keeper *self, int64_t row, uint64_t ticket, tac_error *error)
{
    char id[PLACE_ID_SIZE];
    kept_file *files = NULL;
    kept_place *found = store_get_place(self->kept.saved, self->kept.owner, KEPT_SCENE, row, error);
    place *made = found ? place_create(place_write_id(PLACE_SAVED, row, id), found->name, error) : NULL;
    bool ok = made && read_content(made, found->content, error) && place_set_environment(made, found->edits, error) &&
              store_get_files(self->kept.saved, row, &files, error) && hold_models(self, made, files, error);
    for (size_t i = 0; ok && i < made->role_count; i++) {
        if (load_avatar(self, &made->roles[i], files))
            continue;
        tac_error warning;
        failure(&warning, TAC_ERROR_NOT_FOUND, "%s has the built-in avatar, since theirs is no longer on the server",
                made->roles[i].def.name);
        keeper_warn(self, ticket, warning.message);
    }
    store_free_files(files);
    store_free_places(found);
    if (!ok) {
        place_destroy(made);
        return NULL;
    }
    made->row = row;
    made->saved = true;
    return made;
}
