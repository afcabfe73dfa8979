/* Whose a prop is, on the room's thread: a visitor adds only a few, and removes only those. */
#include "server/room_parts.h"
#include "wire/failure.h"

#define MAX_EACH 24     /* that one visitor has added */
#define MAX_BODIES 2048 /* past which a host with an account adds no more */

static void forget_the_removed(room *self)
{
    for (size_t i = self->loan_count; i-- > 0;)
        if (!tac_body_get_def(self->world, self->loans[i].body))
            self->loans[i] = self->loans[--self->loan_count];
}

/* At once, so that the handle is known, and no other command can take the name in between. */
static bool submit_now(room *self, const tac_command *given, tac_error *error)
{
    tac_command command = *given;
    command.immediate = true;
    return tac_world_submit(self->world, &command, error);
}

static bool lend(room *self, store_user user, const tac_command *command, tac_error *error)
{
    forget_the_removed(self);
    size_t own = 0;
    for (size_t i = 0; i < self->loan_count; i++)
        own += self->loans[i].user == user;
    if (own >= MAX_EACH)
        return failure(error, TAC_ERROR_LIMIT, "a visitor may have at most %d props in a room", MAX_EACH);
    if (self->loan_count == MAX_LOANS)
        return failure(error, TAC_ERROR_LIMIT, "a room may have at most %d of its visitors' props", MAX_LOANS);
    const char *name = command->body_def->name;
    if (tac_body_find(self->world, name).generation)
        return failure(error, TAC_ERROR_INVALID, "there is already a body called \"%s\"", name);
    if (!submit_now(self, command, error))
        return false;
    self->loans[self->loan_count++] = (prop_loan){tac_body_find(self->world, name), user};
    return true;
}

static bool take_back(room *self, const seat *from, const tac_command *command, tac_error *error)
{
    tac_body body = tac_body_find(self->world, command->body);
    for (const prop_loan *each = self->loans; body.generation && each < self->loans + self->loan_count; each++)
        if (each->body.index == body.index && each->body.generation == body.generation &&
            each->user == from->person.asker.user.id)
            return submit_now(self, command, error);
    jtext text = {0};
    people_write_refusal(&text, "a visitor can remove only the props that they have added", NULL, true);
    room_send_once(from->seated, &text);
    return true;
}

static bool has_space(const tac_world *world, tac_error *error)
{
    size_t count = 0;
    for (tac_body each = tac_body_next(world, (tac_body){0}); each.generation; each = tac_body_next(world, each))
        count++;
    return count < MAX_BODIES || failure(error, TAC_ERROR_LIMIT, "a room may have at most %d bodies", MAX_BODIES);
}

bool room_take_command(room *self, const seat *from, const owned_command *given, tac_error *error)
{
    const tac_command *command = given->command;
    bool visiting = from->person.rank < STANDING_HOST;
    if (visiting && command->kind == TAC_COMMAND_SPAWN)
        return lend(self, from->person.asker.user.id, command, error);
    if (visiting && command->kind == TAC_COMMAND_REMOVE)
        return take_back(self, from, command, error);
    if (command->kind == TAC_COMMAND_SPAWN && !from->person.asker.alone && !has_space(self->world, error))
        return false;
    return cast_submit(&self->cast, self->world, from->seated, given, error);
}
