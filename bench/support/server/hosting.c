#include "support/server/hosting.h"

#include "server/access/gatehouse.h"
#include "support/measure.h"
#include "wire/failure.h"

#include <stdlib.h>

static const char *name_builtin(void *user, const tac_avatar *avatar)
{
    (void)user, (void)avatar;
    return "builtin";
}

static tac_scene *scene_of(const tac_world *world)
{
    tac_error error;
    tac_buffer text;
    require(tac_world_write_scene(world, &TAC_DEF(tac_scene_write_options, .name_avatar = name_builtin), &text, &error),
            &error);
    tac_scene *scene = tac_scene_parse(text.data, text.size, NULL, &error);
    require(scene, &error);
    tac_buffer_free(&text);
    return scene;
}

hosting *hosting_create(const track *played, int props, size_t threads)
{
    tac_error error = {.message = "out of memory"};
    hosting *self = calloc(1, sizeof *self);
    require(self, &error);
    self->pattern = usual_create(&(usual_def){played, .props = props, .characters = 1});
    self->scene = scene_of(self->pattern.world);
    self->saved = store_open(NULL, &error);
    require(self->saved, &error);
    const server_def def = {self->scene, "usual.json", .web_folder = "", .saved = self->saved, .threads = threads};
    self->running = server_create(&def, &error);
    require(self->running, &error);
    self->rooms = server_get_lobby(self->running);
    return self;
}

guest *hosting_add_room(hosting *self)
{
    tac_error error = {.message = "a server runs no more rooms than this"};
    require(self->count < HOSTING_MOST_ROOMS, &error);
    char id[ROOM_ID_SIZE];
    (void)snprintf(id, sizeof id, "room%zu", self->count);
    pthread_mutex_lock(&self->rooms->editing);
    require(lobby_put(self->rooms, &(kept_room){id, id, STORE_LOCAL_USER, true}, &error), &error);
    pthread_mutex_unlock(&self->rooms->editing);
    guest *added = &self->guests[self->count];
    added->hall = lobby_hold(self->rooms, id, &error);
    require(added->hall, &error);

    occupant person = {.asker.alone = true};
    intercom *wired;
    gatehouse_refresh(self->rooms->def.served->gate, &person.asker);
    lobby_admit(self->rooms, id, &person);
    added->who = room_join(added->hall->room, &person, "", &wired, &error);
    require(added->who, &error);
    member_set_format(added->who, FRAMES_PACKED);
    room_let_in(added->hall->room, added->who);
    self->count++;
    return added;
}

void guest_send(const hosting *host, guest *self, uint64_t tick, double time)
{
    track_sample poses = usual_sample(&host->pattern, tick);
    input_sample sample = {.seq = (int64_t)tick, .time = time, .head = poses.head};
    for (int side = 0; side < 2; side++)
        sample.hands[side].input = TAC_DEF(tac_hand_input, .pose = poses.hands[side], .grip = poses.grips[side]);
    member_push_input(self->who, &sample);
}

size_t guest_receive(guest *self)
{
    tac_error error;
    outbox *waiting = member_get_outbox(self->who);
    require(outbox_take(waiting, &self->received) == 0 || failure(&error, TAC_ERROR_IO, "%s", waiting->close_reason),
            &error);
    return self->received.size;
}

bool world_is_touched(const tac_world *world)
{
    return tac_character_get_touch(world, tac_character_next(world, (tac_character){0}), 0, &TAC_DEF(tac_touch));
}
