#include "world/snapshot.h"

#include "import/codec.h"
#include "import/defs.h"
#include "import/values.h"

#include <string.h>

/* Gives an empty array its own copy of some items. */
#define COPY_ITEMS(self, array, from, number)                                                                          \
    copy_items((self), &(array)->items, (from), ((array)->count = (number)) * sizeof *(array)->items)
#define COPY_ARRAY(self, array, from) COPY_ITEMS(self, array, (from).items, (from).count)

/* With no items to copy, it only makes the room. */
static bool copy_items(snapshot *self, void *items_address, const void *from, size_t size)
{
    void *items = malloc(size + 1);
    memcpy(items_address, (const void *)&items, sizeof items);
    if (items && from)
        memcpy(items, from, size);
    self->size += size;
    return items != NULL;
}

static shared_def *share_def(const prop *item, const snapped_prop *same_slot)
{
    if (same_slot && same_slot->state.id.generation == item->state.id.generation) {
        atomic_fetch_add(&same_slot->shared->users, 1);
        return same_slot->shared;
    }
    tac_body_def *def = body_def_copy(item->def, NULL);
    shared_def *made = def ? malloc(sizeof *made) : NULL;
    if (made)
        *made = (shared_def){1, def};
    else
        free(def);
    return made;
}

static bool take_bodies(snapshot *self, const props *scenery, const snapshot *earlier)
{
    bool ok = COPY_ITEMS(self, &self->bodies, NULL, scenery->all.used);
    size_t old = 0, old_count = earlier ? earlier->bodies.count : 0;
    self->bodies.count = 0;
    FOR_EACH_PROP(item, scenery) {
        while (old < old_count && earlier->bodies.items[old].state.id.index < item->state.id.index)
            old++;
        shared_def *shared = ok ? share_def(item, old < old_count ? &earlier->bodies.items[old] : NULL) : NULL;
        if (!shared)
            return false;
        self->bodies.items[self->bodies.count++] = (snapped_prop){item->state, shared};
    }
    return ok;
}

static bool take_people(snapshot *self, const simulation *sim)
{
    if (!COPY_ITEMS(self, &self->players, NULL, sim->people.all.used) ||
        !COPY_ITEMS(self, &self->characters, NULL, sim->troupe.all.used))
        return false;
    self->player_defs = json_array();
    player_state *next_player = self->players.items;
    FOR_EACH_PLAYER(person, &sim->people) {
        *next_player++ = person->state;
        self->player_defs = with_item(self->player_defs, codec_write_player_def(person->def));
    }
    self->character_defs = json_array();
    character_state *next_character = self->characters.items;
    FOR_EACH_CHARACTER(each, &sim->troupe) {
        *next_character++ = each->state;
        self->character_defs = with_item(self->character_defs, codec_write_character_def(each->def));
    }
    return self->player_defs && self->character_defs;
}

static bool take_page(snapshot *self, decor_page *copy, const decor_page *page)
{
    *copy = *page;
    return COPY_ARRAY(self, &copy->marks, page->marks);
}

static bool take_setting(snapshot *self, const decor *setting)
{
    decor *copy = &self->setting;
    copy->outside = setting->outside;
    bool ok = take_page(self, &copy->here, &setting->here) && COPY_ITEMS(self, &copy->away, NULL, setting->away.count);
    for (copy->away.count = 0; ok && copy->away.count < setting->away.count; copy->away.count++)
        ok = take_page(self, &copy->away.items[copy->away.count], &setting->away.items[copy->away.count]);
    return ok;
}

static bool take_queue(snapshot *self, const simulation *sim, bool wanted)
{
    self->commands = json_array();
    for (size_t i = 0; wanted && i < sim->queue.count; i++)
        self->commands = with_item(self->commands, codec_write_command(sim->queue.items[i]));
    return self->commands != NULL;
}

static bool take_engine(snapshot *self, physics *engine)
{
    size_t size;
    const void *state = physics_save(engine, &size);
    return state && COPY_ITEMS(self, &self->engine, state, size);
}

snapshot *snapshot_take(const simulation *sim, bool with_queue, const snapshot *earlier)
{
    snapshot *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    atomic_init(&self->users, 1);
    self->size = sizeof *self;
    self->def = sim->def;
    tac_room_retain(self->def.room);
    self->counters = (world_counters){(double)sim->tick, sim->clock, sim->scenery.all.made, sim->people.all.made,
                                      sim->troupe.all.made};
    if (take_bodies(self, &sim->scenery, earlier) && take_people(self, sim) && take_queue(self, sim, with_queue) &&
        COPY_ARRAY(self, &self->joints, sim->hinges.all) && COPY_ARRAY(self, &self->passes, sim->open.all) &&
        COPY_ARRAY(self, &self->impacts, sim->blows) && COPY_ARRAY(self, &self->near, sim->people.together.near) &&
        COPY_ARRAY(self, &self->cuts, sim->site.cuts) && COPY_ARRAY(self, &self->premises, sim->site.bodies) &&
        take_setting(self, &sim->setting) && take_engine(self, sim->engine))
        return self;
    snapshot_release(self);
    return NULL;
}

snapshot *snapshot_retain(snapshot *self)
{
    atomic_fetch_add(&self->users, 1);
    return self;
}

static void release_def(shared_def *shared)
{
    if (atomic_fetch_sub(&shared->users, 1) > 1)
        return;
    free(shared->def);
    free(shared);
}

void snapshot_release(snapshot *self)
{
    if (!self || atomic_fetch_sub(&self->users, 1) > 1)
        return;
    tac_room_release(self->def.room);
    for (size_t i = 0; i < self->bodies.count; i++)
        release_def(self->bodies.items[i].shared);
    array_free(&self->bodies);
    array_free(&self->players);
    array_free(&self->characters);
    json_decref(self->player_defs);
    json_decref(self->character_defs);
    json_decref(self->commands);
    array_free(&self->joints);
    array_free(&self->passes);
    array_free(&self->impacts);
    array_free(&self->near);
    array_free(&self->cuts);
    array_free(&self->premises);
    decor_free(&self->setting);
    array_free(&self->engine);
    free(self);
}
