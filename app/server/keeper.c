#include "server/keeper_parts.h"
#include "server/saved_scenes.h"
#include "server/scans.h"
#include "wire/failure.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* Visits to the room. */

typedef struct visit {
    keeper *self;
    whereabouts seen;
    uint64_t ticket;
    const char *message;
    place *swapped;
    tac_error *error;
    bool ok;
} visit;

static bool look(tac_world *world, void *user)
{
    visit *call = user;
    const place *present = room_get_place(call->self->served);
    call->seen = (whereabouts){.row = present->row, .live = present->live};
    memcpy(call->seen.id, present->id, sizeof present->id);
    assets_mark_unused(call->self->models, world);
    return false;
}

whereabouts keeper_look(keeper *self)
{
    visit call = {.self = self};
    room_visit(self->served, look, &call);
    return call.seen;
}

static bool tell(tac_world *world, void *user)
{
    (void)world;
    visit *call = user;
    member *who = room_find_member(call->self->served, call->ticket, NULL);
    if (who)
        member_send_error(who, call->message);
    return false;
}

void keeper_warn(keeper *self, uint64_t ticket, const char *message)
{
    fprintf(stderr, "tactus: warning: %s\n", message);
    if (ticket)
        room_visit(self->served, tell, &(visit){.self = self, .ticket = ticket, .message = message});
}

static bool enter(tac_world *world, void *user)
{
    (void)world;
    visit *call = user;
    call->ok = room_change_place(call->self->served, &call->swapped, call->error);
    return true;
}

bool keeper_enter(keeper *self, place *next, tac_error *error)
{
    if (!next)
        return false;
    visit call = {.self = self, .swapped = next, .error = error};
    room_visit(self->served, enter, &call);
    place_destroy(call.swapped);
    return call.ok;
}

/* Preparing places. */

void place_write_row(jtext *text, const kept_place *row)
{
    char id[PLACE_ID_SIZE];
    jtext_string(jtext_key(text, "id"), place_write_id(row->kind == KEPT_SCAN ? PLACE_SCAN : PLACE_SAVED, row->id, id));
    jtext_string(jtext_key(text, "name"), row->name);
    jtext_string(jtext_key(text, "saved"), row->saved);
    jtext_raw(text, row->summary, strlen(row->summary));
}

void keeper_warn_of_edits(keeper *self, const tac_error *cause)
{
    tac_error warning;
    failure(&warning, cause->code, "edits to this place won't be saved: %s", cause->message);
    keeper_warn(self, 0, warning.message);
}

bool depot_choose_name(depot kept, kept_kind kind, const char *stem, bool bare, char name[PLACE_NAME_SIZE],
                       tac_error *error)
{
    kept_place *all;
    if (!store_get_places(kept.saved, kept.owner, (kept_filter){kind, .brief = true}, &all, error))
        return false;
    bool taken = true;
    for (int number = 1; taken; number++) {
        snprintf(name, PLACE_NAME_SIZE, bare && number == 1 ? "%s" : "%s %d", stem, number);
        taken = false;
        for (const kept_place *each = all; each; each = each->next)
            taken |= strcmp(each->name, name) == 0;
    }
    store_free_places(all);
    return true;
}

/* A scene whose file is given another environment starts from that again. */
static bool attach_plain_edits(keeper *self, place *made, const char *key, tac_error *error)
{
    kept_place *found;
    if (!store_get_places(self->kept.saved, self->kept.owner, (kept_filter){KEPT_PLAIN, .name = key}, &found, error))
        return false;
    kept_place row = {.id = found ? found->id : 0, .kind = KEPT_PLAIN, .name = key, .summary = "", .edits = ""};
    row.content = made->environment ? made->environment : "";
    bool ok = true;
    if (found && strcmp(found->content, row.content) == 0)
        ok = place_set_environment(made, found->edits, error);
    else if (!store_put_place(self->kept.saved, self->kept.owner, &row, NULL, error))
        keeper_warn_of_edits(self, error);
    made->row = row.id;
    store_free_places(found);
    return ok;
}

static bool fill_scene(keeper *self, place *made, tac_error *error)
{
    const tac_scene *scene = self->scene;
    const estate_def *all = estate_get_def(self->shared);
    if (all->scan) {
        tac_room *squared = scan_square_up(all->scan, error);
        if (squared)
            place_set_scan(made, scene, squared, NULL);
        tac_room_release(squared);
        return squared && scans_attach_edits(self, made, error);
    }
    place_set_scene(made, scene);
    if (made->room && !scene->environment)
        return scans_attach_edits(self, made, error);
    char path[PATH_MAX];
    const char *key = realpath(all->scene_path, path) ? path : all->scene_path;
    return place_set_environment(made, scene->environment, error) && attach_plain_edits(self, made, key, error);
}

place *keeper_prepare(keeper *self, const char *id, uint64_t ticket, tac_error *error)
{
    if (place_read_id(PLACE_SCAN, id))
        return scans_prepare(self, place_read_id(PLACE_SCAN, id), error);
    if (place_read_id(PLACE_SAVED, id))
        return saved_scene_prepare(self, place_read_id(PLACE_SAVED, id), ticket, error);
    bool staged = strcmp(id, PLACE_STAGE) == 0;
    if (!staged && strcmp(id, PLACE_SCENE) != 0) {
        failure(error, TAC_ERROR_NOT_FOUND, "there is no place called \"%s\"", id);
        return NULL;
    }
    place *made = place_create(id, staged ? STAGE_NAME : estate_get_scene_name(self->shared), error);
    if (made && staged)
        place_set_stage(made, self->scene);
    if (made && (staged ? attach_plain_edits(self, made, PLACE_STAGE, error) : fill_scene(self, made, error)))
        return made;
    place_destroy(made);
    return NULL;
}

/* Orders. */

static bool carry_out(keeper *self, const order *given, tac_error *error)
{
    if (given->kind == ORDER_SAVE)
        return saved_scene_save(self, given->text, given->ticket, error);
    whereabouts now = keeper_look(self);
    if (given->kind == ORDER_OPEN)
        return keeper_enter(self, keeper_prepare(self, given->text, given->ticket, error), error);
    return now.live != given->ticket || keeper_enter(self, keeper_prepare(self, now.id, 0, error), error) ||
           keeper_enter(self, keeper_prepare(self, PLACE_SCENE, 0, error), error);
}

/* One at a time, so that the worker's other tasks get their turns. */
static void do_chores(task *work)
{
    keeper *self = (keeper *)work;
    keeper_spread_edits(self);
    pthread_mutex_lock(&self->lock);
    bool idle = self->order_count == 0;
    order given = self->orders[0];
    pthread_mutex_unlock(&self->lock);
    if (idle)
        return;

    tac_error error;
    if (!carry_out(self, &given, &error))
        room_visit(self->served, tell, &(visit){.self = self, .ticket = given.ticket, .message = error.message});

    pthread_mutex_lock(&self->lock);
    memmove(self->orders, self->orders + 1, --self->order_count * sizeof given);
    pthread_cond_broadcast(&self->finished);
    pthread_mutex_unlock(&self->lock);
    worker_remind(estate_get_worker(self->shared), work);
}

/* There is always space for a live scan to end. */
bool keeper_order(keeper *self, const order *given)
{
    pthread_mutex_lock(&self->lock);
    bool repeated = false;
    for (size_t i = 1; i < self->order_count && given->kind == ORDER_END_LIVE; i++)
        repeated |= self->orders[i].kind == ORDER_END_LIVE && self->orders[i].ticket == given->ticket;
    bool fits = self->order_count < MAX_ORDERS + (given->kind == ORDER_END_LIVE ? TAC_MAX_PLAYERS : 0);
    if (fits && !repeated)
        self->orders[self->order_count++] = *given;
    pthread_mutex_unlock(&self->lock);
    worker_remind(estate_get_worker(self->shared), &self->chores);
    return fits || repeated;
}

void keeper_finish(keeper *self)
{
    if (!self)
        return;
    pthread_mutex_lock(&self->lock);
    while (self->order_count > 0)
        pthread_cond_wait(&self->finished, &self->lock);
    pthread_mutex_unlock(&self->lock);
}

/* The worker may still have its chores to do, and then it is the last to let go. */
static void free_keeper(task *work)
{
    keeper *self = (keeper *)work;
    assets_destroy(self->models);
    tac_buffer_free(&self->followed);
    pthread_cond_destroy(&self->finished);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

keeper *keeper_open(estate *shared, store_user owner, place **first, tac_error *error)
{
    const estate_def *all = estate_get_def(shared);
    keeper *self = malloc(sizeof *self);
    if (!self) {
        failure(error, TAC_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    *self = (keeper){.chores = {.run = do_chores, .destroy = free_keeper, .owners = 1},
                     .shared = shared,
                     .scene = all->scene,
                     .avatars = estate_get_wardrobe(shared),
                     .kept = {all->saved, owner},
                     .models = assets_create_own(estate_get_models(shared), error)};
    pthread_mutex_init(&self->lock, NULL);
    pthread_cond_init(&self->finished, NULL);
    bool ready = self->models && wardrobe_prepare(self->avatars, owner, error);
    *first = ready ? keeper_prepare(self, PLACE_SCENE, 0, error) : NULL;
    if (*first)
        return self;
    keeper_destroy(self);
    return NULL;
}

assets *keeper_get_models(const keeper *self)
{
    return self->models;
}

void keeper_attach(keeper *self, room *served)
{
    self->served = served;
}

void keeper_destroy(keeper *self)
{
    task_release((task *)self);
}
