/* Where a room meets its listener, on its thread. */
#include "server/access/gatehouse.h"
#include "server/room_parts.h"
#include "server/site.h"
#include "wire/clock.h"
#include "wire/failure.h"

#include <string.h>

/* With accounts, in each room: a report holds a whole world. */
#define REPORTS_AT_ONCE 8
#define REPORTS_EACH_SECOND (1.0 / 600)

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
    bool trusted = !gatehouse_has_accounts(self->def.services->served->gate);
    bool allowed = trusted || allowance_spend(&self->reports, 1, REPORTS_AT_ONCE, REPORTS_EACH_SECOND, clock_now());
    if (!allowed)
        report_destroy(filed);
    if (!allowed && player[0])
        listener_tell(self->ears, player, "The %s wasn't saved: too many have been made lately.", title);
    else if (allowed && !clerk_file(self->clerk, filed) && player[0])
        listener_tell(self->ears, player, "The %s wasn't saved: too many are waiting to be written.", title);
}

static bool allows(void *user, const char *player, tac_command_kind kind)
{
    const seat *from = room_find_seat(user, player);
    return from && rights_allow_command(kind, from->person.rank);
}

static void open_place(void *user, const char *player, const char *id)
{
    if (allows(user, player, TAC_COMMAND_EDIT_ROOM))
        room_open(user, room_find_seat(user, player)->seated, id);
}

static void save_scene(void *user, const char *player, const char *name)
{
    if (allows(user, player, TAC_COMMAND_EDIT_ROOM))
        room_save_scene(user, room_find_seat(user, player)->seated, name);
}

bool room_start_listening(room *self, tac_error *error)
{
    const char *folder = estate_get_def(self->def.services->shared)->data_folder;
    bool keeps = folder && *folder;
    self->clerk = keeps ? clerk_create(folder, self->def.services->sweeper, error) : NULL;
    if (keeps && !self->clerk)
        return false;
    const listener_def def = {.saved = self->saved,
                              .clock = read_clock,
                              .user = self,
                              .file = self->clerk ? file : NULL,
                              .open_place = open_place,
                              .save_scene = save_scene,
                              .answered = room_speak_answer,
                              .owner = self->def.owner,
                              .find_user = room_find_user,
                              .allows = allows};
    self->ears = listener_create(&def, self->world);
    return self->ears || failure(error, TAC_ERROR_MEMORY, "out of memory");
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

/* They are objects with commas between. One that names no player is everybody's. */
const jtext *room_get_answers(room *self, const seat *to)
{
    const jtext *all = listener_get_events(self->ears);
    if (to->person.asker.alone)
        return all;
    jtext_clear(&self->answers);
    for (size_t start = 0; start < all->size;) {
        json_error_t read;
        json_t *event = json_loadb(all->data + start, all->size - start, JSON_DISABLE_EOF_CHECK, &read);
        if (!event)
            break;
        const char *whose = json_string_value(json_object_get(event, "player"));
        if (!whose || !whose[0] || strcmp(whose, to->name.player) == 0)
            jtext_raw(&self->answers, all->data + start, (size_t)read.position);
        json_decref(event);
        start += (size_t)read.position + 1;
    }
    return &self->answers;
}
