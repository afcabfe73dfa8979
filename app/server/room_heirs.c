/* Consent and ignoring go by a player's name, which can pass to somebody else: an account's once it is deleted, and
 * without accounts a seat's. This sees, on the room's thread, that they inherit neither. */
#include "server/room_parts.h"
#include "tactus/consent.h"

#include <string.h>

/* The command replaces the definition that has the names, so they are copied. */
typedef struct grantees {
    char text[TAC_MAX_EXCEPTIONS][TAC_NAME_SIZE];
    const char *names[TAC_MAX_EXCEPTIONS];
} grantees;

static bool grants_by_name(const tac_audience *given, const char *name)
{
    for (size_t i = 0; given->who != TAC_WHO_EVERYBODY && i < given->except_count; i++)
        if (strcmp(given->except[i], name) == 0)
            return true;
    return false;
}

/* What a scene grants is for a part in it, whoever plays that. All zeros leaves it as it is. */
static tac_audience strike_out(const tac_audience *given, const tac_audience *scripted, const char *name,
                               grantees *kept)
{
    if (!grants_by_name(given, name) || grants_by_name(scripted, name))
        return (tac_audience){0};
    size_t count = 0;
    for (size_t i = 0; i < given->except_count; i++) {
        if (strcmp(given->except[i], name) == 0)
            continue;
        snprintf(kept->text[count], TAC_NAME_SIZE, "%s", given->except[i]);
        kept->names[count] = kept->text[count];
        count++;
    }
    return (tac_audience){TAC_WHO_NOBODY, kept->names, count};
}

static void end_grants(room *self, size_t index, const char *name)
{
    const char *player = self->seats[index].name.player;
    const tac_player_def *def = tac_player_get_def(self->world, tac_player_find(self->world, player));
    if (!def)
        return;
    const tac_consent none = TAC_DEF(tac_consent), *given = def->consent;
    const tac_consent *scripted = index < self->scene->player_count ? self->scene->players[index]->consent : NULL;
    scripted = scripted ? scripted : &none;
    grantees kept[3];
    const tac_consent rest = TAC_DEF(tac_consent, .touch = strike_out(&given->touch, &scripted->touch, name, &kept[0]),
                                     .push = strike_out(&given->push, &scripted->push, name, &kept[1]),
                                     .grab = strike_out(&given->grab, &scripted->grab, name, &kept[2]));
    const tac_command command =
        TAC_DEF(tac_command, .kind = TAC_COMMAND_SET_CONSENT, .immediate = true, .player = player, .consent = &rest);
    if (rest.touch.who || rest.push.who || rest.grab.who)
        tac_world_submit(self->world, &command, NULL);
}

/* The room knows a name's last bearer only by their seat, so what they were granted also ends when that is taken. */
static void forget_bearer(room *self, seat *left, bool name_passes)
{
    for (size_t i = 0; i < TAC_MAX_PLAYERS; i++) {
        seat *other = &self->seats[i];
        if (other->seated && other->arrived < left->departed)
            end_grants(self, i, left->name.player);
        if (name_passes)
            room_note_ignored(self, other, left->name.player, false);
    }
    left->departed = 0;
}

void room_disinherit(room *self, const seat *taken, const request *join)
{
    const char *name = member_get_address(join->who).player;
    for (seat *each = self->seats; each < self->seats + TAC_MAX_PLAYERS; each++) {
        bool name_passes = strcmp(each->name.player, name) == 0;
        if (!each->seated && each->departed && each->person.identity != join->person.identity &&
            (name_passes || each == taken))
            forget_bearer(self, each, name_passes);
    }
}
