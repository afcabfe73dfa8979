/* What a client's messages do, once its standing and its pace allow them. */
#include "server/room_props.h"
#include "server/socket_parts.h"
#include "wire/clock.h"
#include "wire/failure.h"

#include <string.h>

/* Used alone, a client is trusted with this many times as much. */
#define TRUST 50

/* So many at once, and then so many a second. Input that a stalled network has kept comes all together. */
static const struct {
    double at_once, each_second;
} PACES[PACE_COUNT] = {
    [PACE_USUAL] = {600, 300}, [PACE_INPUT] = {4000, 500}, [PACE_WORDS] = {20, 1},
    [PACE_COSTLY] = {40, 4},   [PACE_SPAWN] = {32, 4},     [PACE_ADDON] = {40, 10},
};

/* Returns false. */
static bool refuse(client *self, const json_t *root, const char *why, bool denied)
{
    bool is_text = root && json_object_get(root, "text");
    const json_t *key = is_text ? json_object_get(root, "key") : NULL;
    bool fits = json_string_length(key) < sizeof(typed_text){.text = ""}.key;
    jtext text = {0};
    people_write_refusal(&text, why, fits ? json_string_value(key) : NULL, denied);
    room_send_once(self->who, &text);
    return false;
}

static bool keeps_pace(client *self, message_pace pace)
{
    double share = self->person.asker.alone ? 1.0 / TRUST : 1;
    allowance *paces = room_get_paces(self->hall->room, self->who);
    return allowance_spend(&paces[pace], share, PACES[pace].at_once, PACES[pace].each_second, clock_now());
}

static bool check_rule(client *self, const json_t *root, const message_rule *rule)
{
    if (!keeps_pace(self, rule->pace))
        return refuse(self, root, "too many messages of that kind: wait a moment", false);
    if (rule->never)
        return refuse(self, root, rule->never, true);
    if (self->person.rank < rule->least)
        return refuse(self, root,
                      rule->least == STANDING_HOST ? "only the room's host can do that"
                                                   : "only the room's host, or an admin, can do that",
                      true);
    return !rule->speaks || !self->person.muted || refuse(self, root, "you are muted in this room", true);
}

/* ---- Moderation ---- */

static client *find_neighbour(const client *self, const char *player)
{
    for (client *each = self->all->first; each; each = each->next)
        if (each->who && each->hall == self->hall && strcmp(member_get_address(each->who).player, player) == 0)
            return each;
    return NULL;
}

/* Without accounts there is nobody to mark: a mute stays with their seat, and nobody can be kept out. */
static bool apply(client *target, people_verb verb, tac_error *error)
{
    lobby *rooms = target->all->served->rooms;
    occupant person = target->person;
    bool ok = true;
    if (!person.asker.alone && verb != PEOPLE_REMOVE)
        ok = lobby_mark(rooms, target->room_id, person.asker.user.id, verb == PEOPLE_UNMUTE ? MARK_MUTED : 0,
                        verb == PEOPLE_MUTE       ? MARK_MUTED
                        : verb == PEOPLE_KEEP_OUT ? MARK_KEPT_OUT
                                                  : 0,
                        error);
    person.muted = verb == PEOPLE_MUTE;
    if (verb == PEOPLE_REMOVE || verb == PEOPLE_KEEP_OUT) {
        room_clear_after(target->hall->room, target->who);
        room_note_removal(target->hall->room, target->who);
        socket_turn_out(target, CLOSE_REMOVED, REMOVED_REASON);
    } else if (ok) {
        socket_update(target, &person);
    }
    return ok;
}

static void moderate(client *self, const people_order *given)
{
    client *target = find_neighbour(self, given->who);
    tac_error error;
    if (!occupant_moderates(&self->person))
        refuse(self, NULL, "only the room's host can do that", true);
    else if (!target)
        refuse(self, NULL, "there is nobody of that name in the room", false);
    else if (target->person.hosts || (occupant_moderates(&target->person) && !self->person.hosts))
        refuse(self, NULL, "nobody can do that to the host, and only the host can to an admin", true);
    else if (!apply(target, given->verb, &error))
        refuse(self, NULL, error.message, false);
}

/* ---- The rest ---- */

/* The kind that was read is checked too, in case the table lacks its name. */
static void submit(client *self, const json_t *root, owned_command given)
{
    tac_error error;
    bool ok = rights_allow_command(given.command->kind, self->person.rank) ||
              failure(&error, TAC_ERROR_INVALID, "no client may send that command");
    if (ok && (self->person.rank == STANDING_HOST || rights_check_visitor(given.command, root, &error))) {
        room_submit(self->hall->room, self->who, given);
        return;
    }
    tac_reader_destroy(given.owner);
    refuse(self, NULL, error.message, true);
}

static void choose(client *self, avatar_choice choice)
{
    if (choice.character[0] && !rights_allow_command(TAC_COMMAND_SET_AVATAR, self->person.rank))
        refuse(self, NULL, "only the room's host can give a character an avatar", true);
    else
        room_choose(self->hall->room, self->who, choice);
}

static void act(client *self, const json_t *root, const client_message *message)
{
    room *in = self->hall->room;
    switch (message->type) {
    case MESSAGE_INPUT:
        member_push_input(self->who, &message->sample);
        break;
    case MESSAGE_COMMAND:
        submit(self, root, message->command);
        break;
    case MESSAGE_AVATAR:
        choose(self, message->choice);
        break;
    case MESSAGE_RESET:
        room_reset(in, self->who);
        break;
    case MESSAGE_OPEN:
        room_open(in, self->who, message->text);
        break;
    case MESSAGE_SAVE:
        room_save_scene(in, self->who, message->text);
        break;
    case MESSAGE_DISPLAY:
        room_note_display(in, self->who, &message->display);
        break;
    case MESSAGE_TALK:
        room_talk(in, self->who, &message->talk);
        break;
    case MESSAGE_MICROPHONE:
        intercom_set(self->wired, &message->setting);
        break;
    case MESSAGE_TEXT:
        room_say(in, self->who, &message->typed);
        break;
    case MESSAGE_MODERATE:
        moderate(self, &message->order);
        break;
    case MESSAGE_IGNORE:
        room_ignore(in, self->who, &message->order);
        break;
    case MESSAGE_UNKNOWN:
        break;
    }
}

void socket_take_message(client *self, size_t size)
{
    message_address from = member_get_address(self->who);
    message_rule rule;
    client_message message;
    tac_error error;
    json_t *root = message_parse(from, self->incoming, size, &error);
    if (!root) {
        refuse(self, NULL, error.message, false);
    } else if (rights_find(root, &rule) && check_rule(self, root, &rule)) {
        if (rule.for_addon) {
            room_tell_addon(self->hall->room, self->who, rule.addon, root);
            return;
        }
        if (message_read(self->reader, from, root, &message, &error))
            act(self, root, &message);
        else
            refuse(self, root, error.message, false);
    }
    json_decref(root);
}
