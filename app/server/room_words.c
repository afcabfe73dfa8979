/* Where a room meets its listener, on its thread. */
#include "server/room_parts.h"
#include "wire/clock.h"
#include "wire/failure.h"

#include <string.h>

static double read_clock(__attribute__((unused)) void *user)
{
    return clock_now();
}

static void file(void *user, report *filed)
{
    room *self = user;
    char player[TAC_NAME_SIZE];
    memcpy(player, filed->player, sizeof player);
    const char *title = report_title(filed->kind);
    if (!clerk_file(self->clerk, filed) && player[0])
        listener_tell(self->ears, player, "The %s wasn't saved: too many are waiting to be written.", title);
}

static void open_place(void *user, const char *player, const char *id)
{
    member *who = room_find_member(user, 0, player);
    if (who)
        room_open(user, who, id);
}

static void save_scene(void *user, const char *player, const char *name)
{
    member *who = room_find_member(user, 0, player);
    if (who)
        room_save_scene(user, who, name);
}

bool room_start_listening(room *self, tac_error *error)
{
    const char *folder = self->def.data_folder;
    bool keeps = folder && *folder;
    self->clerk = keeps ? clerk_create(folder, error) : NULL;
    if (keeps && !self->clerk)
        return false;
    const listener_def def = {self->def.saved, read_clock,        self, self->clerk ? file : NULL, open_place,
                              save_scene,      room_speak_answer, .acknowledged = NULL};
    self->ears = listener_create(&def, self->world);
    if (!self->ears)
        return failure(error, TAC_ERROR_MEMORY, "out of memory");
    self->shared.answers = listener_get_events(self->ears);
    return true;
}

void room_stop_listening(room *self)
{
    listener_destroy(self->ears);
    clerk_destroy(self->clerk);
}

void room_listen(room *self)
{
    listener_hear(self->ears, NULL);
    if (self->clerk)
        clerk_tell(self->clerk, self->ears);
}
